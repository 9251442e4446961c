//! `ontolens learn terms`.

use anyhow::Result;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Shared, example};
use crate::learn::{self, LearnError, Placement};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 200)]
    limit: usize,
    /// How often a word or a phrase must occur
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_support: usize,
    /// How to print the list
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

#[derive(Serialize, JsonSchema)]
pub struct Row<'a> {
    /// As the corpus writes it.
    term: &'a str,
    /// How often it occurs, in any form.
    count: usize,
    /// How much it behaves like a term, from 0 to 1.
    score: f64,
    /// What it may be to `concept`. Both are null if there is no suggestion.
    placement: Option<Placement>,
    /// The path of a concept of the ontology.
    concept: Option<&'a str>,
    /// A text that has it; only with `--examples`.
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
}

pub fn run(Arguments { limit, min_support, format, shared }: &Arguments) -> Result<()> {
    shared.run(|model, corpus| {
        let proposals = learn::terms(model, corpus, *min_support, *limit)?;
        anyhow::ensure!(!proposals.is_empty() || *limit == 0, LearnError::TooLittle(*min_support));
        let rows = proposals.iter().map(|it| Row {
            term: &it.text,
            count: it.count,
            score: (f64::from(it.score) * 1000.0).round() / 1000.0,
            placement: it.suggestion.map(|it| it.placement),
            concept: it.suggestion.map(|it| model.path(it.concept)),
            example: shared.examples.then(|| example(corpus.texts[it.first_seen])),
        });
        let listing = match format {
            Format::Text => table(&rows.collect_vec()),
            Format::Jsonl => rows.map(|row| serde_json::to_string(&row).map(|it| it + "\n")).try_collect()?,
        };
        Ok((listing, format!("listed {}", counted(proposals.len(), "term"))))
    })
}

fn table(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.term.chars().count()).max().unwrap_or(0);
    let line = |row: &Row| {
        let place = row.placement.zip(row.concept).map_or(String::new(), |(placement, concept)| match placement {
            Placement::Synonym => format!("synonym of {concept}"),
            Placement::Under => format!("under {concept}"),
        });
        let line = format!("{:>5}  {:>5.3}  {:width$}  {place}", row.count, row.score, example(row.term));
        let example = row.example.iter().map(|text| format!("{:14}> {text}\n", "")).join("");
        format!("{}\n{example}", line.trim_end())
    };
    format!("count  score  {:width$}  suggestion\n{}", "term", rows.iter().map(line).join(""))
}
