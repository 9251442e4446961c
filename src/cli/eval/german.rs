//! The scores of the German parser: tags, chunks and attachment against treebanks, and coverage of letters.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::Output;
use crate::cli::records::Layout;
use crate::cli::train::read_treebank;
use crate::learn::eval::Share;
use crate::learn::german::{coverage, score};
use crate::parser::{Model, Parser};
use crate::syntax::Key;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "German")]
pub struct Arguments {
    /// Score tags, chunks and attachment on these treebanks together, as far as they have them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    treebank: Vec<PathBuf>,
    /// Count the sentences of these letters that get a full parse
    #[arg(long, value_name = "FILE", num_args = 1..)]
    letters: Vec<PathBuf>,
    /// The sections of the letters that count
    #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "Diagnosen,Befund")]
    sections: Vec<String>,
    #[command(flatten)]
    layout: Layout,
}

/// Each measure that the files allow, by its name.
pub type Report = BTreeMap<String, Measure>;

#[derive(Serialize, JsonSchema)]
pub struct Measure {
    /// From 0 to 1.
    value: f64,
    /// How many were counted.
    total: usize,
}

impl Arguments {
    pub fn is_empty(&self) -> bool {
        self.treebank.is_empty() && self.letters.is_empty()
    }

    pub(super) fn report(&self, model: &Model, format: Output) -> Result<String> {
        let measures =
            self.measures(model)?.into_iter().filter_map(|(name, share)| Some((name, share.value()?, share)));
        Ok(match format {
            Output::Human => measures
                .map(|(name, value, it)| format!("{name:<26}{value:.4}  {} of {}", it.right, it.total))
                .join("\n"),
            Output::Json => {
                let entries = measures.map(|(name, value, it)| {
                    (name.to_lowercase().replace(' ', "_"), Measure { value, total: it.total })
                });
                serde_json::to_string_pretty(&entries.collect::<Report>())?
            }
        })
    }

    /// Each measure that the files allow, with its name.
    fn measures(&self, model: &Model) -> Result<Vec<(&'static str, Share)>> {
        ensure!(model.trained.is_some(), "--treebank and --letters are for German only");
        let mut parser = Parser::new(model);
        let treebanks = self.treebank.iter().map(|path| read_treebank(path)).collect::<Result<Vec<_>>>()?;
        let scores = score(&mut parser, &treebanks.concat());
        let mut measures = vec![
            ("tag accuracy", scores.tags),
            ("chunk F1", scores.chunks),
            ("attachment of chunk heads", scores.chunk_heads),
            ("attachment of all words", scores.words),
            ("labelled attachment", scores.labelled),
        ];
        if !self.letters.is_empty() {
            let sections: Vec<Key> = self.sections.iter().map(|name| Key::of(name)).collect();
            for (name, &key) in self.sections.iter().zip(&sections) {
                ensure!(
                    model.rules.sections.iter().any(|it| Key::of(&it.origin.name) == key),
                    "there is no section `{name}`"
                );
            }
            let letters = self.layout.corpus(&self.letters)?;
            measures.push(("full parses", coverage(&mut parser, letters.iter().map(|(_, text)| &**text), &sections)));
        }
        measures.retain(|(_, share)| share.total > 0);
        ensure!(
            !measures.is_empty(),
            "there is nothing to score: no tags, chunks or trees, and no sentence in the sections"
        );
        Ok(measures)
    }
}
