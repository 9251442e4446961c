//! `ontolens lsp`.

use anyhow::Result;

use super::Outcome;
use crate::lsp::{self, Ending};

#[derive(clap::Args)]
pub struct Arguments {
    /// Accepted because editors pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: &Arguments) -> Result<Outcome> {
    Ok(Outcome::problems_if(lsp::run()? == Ending::Abrupt))
}
