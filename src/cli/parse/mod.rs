//! `ontolens parse`.

mod conllu;
mod tree;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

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
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let snapshot = arguments.source.load()?;
    let model = snapshot.model();
    let mut parser =
        Parser::with_strategy(model, arguments.strategy.unwrap_or(Strategy::default_for(model.language())));
    let mut out = Vec::new();
    let texts = arguments.text.iter().map(|text| ("1".to_owned(), text.clone()));
    for (id, text) in texts.chain(arguments.layout.corpus(&arguments.files)?) {
        let analysis = parser.analyze(&text);
        match arguments.format {
            Format::Tree => tree::write(&mut out, model, &text, &analysis)?,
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
