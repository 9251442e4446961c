//! `ontolens parse`.

mod conllu;
mod syntax;
mod tree;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Outcome;
use super::records::Layout;
use super::source::Source;
use crate::extract::Record;
use crate::parser::{Parser, Strategy};

#[derive(clap::Args)]
pub struct Arguments {
    files: Vec<PathBuf>,
    #[arg(long)]
    text: Vec<String>,
    #[arg(long, value_enum, default_value = "tree")]
    format: Format,
    #[arg(long, value_enum)]
    strategy: Option<Strategy>,
    /// With --format syntax, how many trees to show of each sentence
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=20))]
    best: u8,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    layout: Layout,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Tree,
    Jsonl,
    Conllu,
    /// Tags, chunks, repairs and constituent trees; needs the hybrid strategy
    Syntax,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let snapshot = arguments.source.load()?;
    let model = snapshot.model();
    let strategy = arguments.strategy.unwrap_or(Strategy::default_for(model.language()));
    ensure!(strategy != Strategy::Hybrid || model.trained.is_some(), "the hybrid strategy is for German only");
    let shows_syntax = matches!(arguments.format, Format::Syntax);
    ensure!(strategy == Strategy::Hybrid || !shows_syntax, "--format syntax needs German and the hybrid strategy");
    let mut parser =
        Parser::with_strategy(model, strategy).with_best(if shows_syntax { arguments.best.into() } else { 1 });
    let mut out = Vec::new();
    let texts = arguments.text.iter().map(|text| ("1".to_owned(), text.clone()));
    for (id, text) in texts.chain(arguments.layout.corpus(&arguments.files)?) {
        let analysis = parser.analyze(&text);
        match arguments.format {
            Format::Tree => tree::write(&mut out, model, &text, &analysis)?,
            Format::Syntax => syntax::write(&mut out, model, &text, &analysis.tree)?,
            Format::Conllu => conllu::write(&mut out, model, &id, &text, &analysis)?,
            Format::Jsonl => {
                serde_json::to_writer(&mut out, &Record::new(model, &id, &text, &analysis))?;
                out.push(b'\n');
            }
        }
    }
    std::io::stdout().write_all(&out)?;
    Ok(Outcome::Fine)
}
