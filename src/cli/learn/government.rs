//! `ontolens learn government`.

use anyhow::Result;
use itertools::Itertools;

use super::Shared;
use crate::learn;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// How often a preposition must be seen with a link
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_support: usize,
    #[command(flatten)]
    shared: Shared,
}

const HEADING: &str = "# Learned by `ontolens learn government`. Where two rules fit, the earlier one wins.\n";

pub fn run(Arguments { min_support, shared }: &Arguments) -> Result<()> {
    shared.run(|model, corpus| {
        let rules = learn::government(model, corpus, *min_support)?;
        let blocks =
            rules.iter().map(|rule| format!("\n{rule}{}", shared.sample(corpus.texts[rule.first_seen]))).join("");
        Ok((format!("{HEADING}{blocks}"), format!("learned {}", counted(rules.len(), "rule"))))
    })
}
