//! `ontolens diff`: what the working tree changes, against a git revision.

mod concepts;
mod findings;
mod git;
mod likeness;
mod pairing;
mod print;
mod rules;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Serialize;

use self::findings::{Change, Corpus};
use self::pairing::Pairing;
use super::Outcome;
use super::check::{human, targets};
use super::output::{json, unless_unread};
use super::records::Layout;
use crate::lint;
use crate::project::{CONFIG_FILE, Snapshot, disk};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// The git revision to compare the working tree with, such as HEAD or origin/main
    #[arg(value_name = "REV")]
    revision: String,
    /// Records to parse under both; may be repeated
    #[arg(long, value_name = "FILE")]
    corpus: Vec<PathBuf>,
    /// The project's folder [default: the project around the current folder, or the only one below it]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Exit with 1 if a record has a finding, a value or a relation that is lost, gained or changed
    #[arg(long, value_enum, value_name = "CHANGE", value_delimiter = ',', requires = "corpus")]
    fail_on: Vec<Change>,
    /// Print the words of the records too. This is patient text: keep it out of public logs
    #[arg(long, requires = "corpus")]
    show_text: bool,
    /// The most rows in a list, and records in a row; 0 for all. JSON always has all
    #[arg(long, value_name = "N", default_value = "50")]
    limit: usize,
    #[command(flatten)]
    layout: Layout,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    /// For a pull request
    Markdown,
    Json,
}

/// What the working tree changes.
#[derive(Serialize, JsonSchema)]
pub struct Diff {
    /// As it was given.
    revision: String,
    commit: String,
    /// What makes the comparison less than whole, such as errors in either version.
    warnings: Vec<String>,
    concepts: Vec<concepts::ConceptChange>,
    rules: Vec<rules::RuleChange>,
    /// Missing without `--corpus`.
    #[serde(skip_serializing_if = "Option::is_none")]
    corpus: Option<Corpus>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let diff = compare(arguments)?;
    let limit = if arguments.limit == 0 { usize::MAX } else { arguments.limit };
    let mut text = Vec::new();
    match arguments.format {
        Format::Human => print::human(&mut text, &diff, limit)?,
        Format::Markdown => print::markdown(&mut text, &diff, limit)?,
        Format::Json => json(&mut text, &diff)?,
    }
    unless_unread(anstream::stdout().write_all(&text))?;
    let mut rows = diff.corpus.iter().flat_map(|corpus| &corpus.changes);
    Ok(Outcome::problems_if(rows.any(|row| arguments.fail_on.contains(&row.subject.change))))
}

fn compare(arguments: &Arguments) -> Result<Diff> {
    let root = root(arguments)?;
    let new = disk::load(&root)?;
    ensure!(new.own_files().next().is_some(), "there is no project in {}; name one with --project", root.display());
    if new.find(&root.join(CONFIG_FILE)).is_some_and(|config| !config.problems.is_empty()) {
        super::source::refuse_errors(&new)?;
    }
    let commit = git::commit(&root, &arguments.revision)?;
    let inputs = git::inputs(&root, &commit)?;
    let mut warnings = Vec::from_iter(inputs.is_empty().then(|| "The revision doesn't have this project.".to_owned()));
    let old =
        if inputs.is_empty() { Snapshot::with_config(new.config().clone(), inputs) } else { Snapshot::new(inputs) };
    // A reviewer wants to know what a broken edit costs, and a broken revision must not block its own repair.
    for (snapshot, name) in [(&old, "The revision"), (&new, "The working tree")] {
        let errors = lint::blockers(snapshot);
        let count = counted(errors.len(), "error");
        warnings.extend(errors.first().map(|_| format!("{name} has {count}; what can't be read is left out.")));
    }
    lint::blockers(&new).iter().for_each(|error| anstream::eprintln!("{}\n", human::render(&new, error)));
    let pairing = Pairing::new(old.ontology(), new.ontology());
    let corpus = (!arguments.corpus.is_empty()).then(|| arguments.layout.corpus(&arguments.corpus)).transpose()?;
    ensure!(corpus.as_ref().is_none_or(|records| !records.is_empty()), "the corpus has no records");
    Ok(Diff {
        revision: arguments.revision.clone(),
        commit,
        warnings,
        concepts: concepts::changes(&pairing),
        rules: rules::changes(&old, &new),
        corpus: corpus.map(|it| findings::compare([old.model(), new.model()], &pairing, &it, arguments.show_text)),
    })
}

fn root(arguments: &Arguments) -> Result<PathBuf> {
    let folder = targets::resolve(arguments.project.as_deref().unwrap_or(".".as_ref()))?;
    ensure!(folder.is_dir(), "--project takes a folder, and {} is a file", folder.display());
    if let Some(root) = disk::root_of(&folder) {
        return Ok(root.to_owned());
    }
    let mut below = disk::projects_in(&folder)?;
    ensure!(below.len() < 2, "there are {} projects in {}; name one with --project", below.len(), folder.display());
    Ok(below.pop().unwrap_or(folder))
}
