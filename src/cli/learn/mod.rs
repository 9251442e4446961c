//! `ontolens learn`.

mod government;
mod relations;
pub(super) mod terms;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::Outcome;
use super::records::Layout;
use super::source::Source;
use super::write::{self, Readers};
use crate::learn::Corpus;
use crate::parser::Model;
use crate::wording::counted;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Learn `extract` rules from a few known instances of a relation
    Relations(relations::Arguments),
    /// Learn `attach` rules: which prepositions and cases link which terms
    Government(government::Arguments),
    /// Rank the words and phrases that the ontology lacks
    Terms(terms::Arguments),
}

/// The flags that every miner has.
#[derive(clap::Args)]
#[group(skip)]
struct Shared {
    /// Files or folders of unlabelled records
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    corpus: Vec<PathBuf>,
    /// Write to this file, which must not exist yet [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Quote the corpus: give an example with each result
    #[arg(long)]
    examples: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    layout: Layout,
}

/// An example is cut after this many characters.
const LONGEST_EXAMPLE: usize = 300;

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    match arguments {
        Arguments::Relations(arguments) => relations::run(arguments),
        Arguments::Government(arguments) => government::run(arguments),
        Arguments::Terms(arguments) => terms::run(arguments),
    }
    .map(|()| Outcome::Fine)
}

impl Shared {
    /// Writes what `learn` makes of the project and the corpus, and shows how far it has read.
    fn run(&self, learn: impl FnOnce(&Model, Corpus) -> Result<(String, String)>) -> Result<()> {
        self.output.iter().try_for_each(|path| refuse_existing(path))?;
        let snapshot = self.source.load()?;
        let records = self.layout.corpus(&self.corpus)?;
        let texts = records.iter().map(|(_, text)| text.as_str()).collect_vec();
        let style = ProgressStyle::with_template("reading {wide_bar} {pos}/{len} records")?;
        let bar = ProgressBar::new(texts.len() as u64).with_style(style);
        let learned = learn(snapshot.model(), Corpus { texts: &texts, on_read: &|| bar.inc(1) });
        bar.finish_and_clear();
        let (result, summary) = learned?;
        match &self.output {
            Some(path) => create(if self.examples { Readers::Owner } else { Readers::Usual }, path, &result)?,
            None => std::io::stdout().write_all(result.as_bytes())?,
        }
        anstream::eprintln!("read {}; {summary}", counted(texts.len(), "record"));
        Ok(())
    }

    /// A sample line for a file of rules, if examples are wanted.
    fn sample(&self, text: &str) -> String {
        if self.examples { format!("> {}\n", example(text)) } else { String::new() }
    }
}

fn example(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty());
    words.collect_vec().join(" ").chars().take(LONGEST_EXAMPLE).collect()
}

fn refuse_existing(path: &Path) -> Result<()> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} exists, and learning overwrites nothing; name a new file",
        path.display()
    );
    Ok(())
}

fn create(readers: Readers, path: &Path, text: &str) -> Result<()> {
    refuse_existing(path)?;
    write::bytes_for(readers, path, text.as_bytes()).context("what was learned is not saved")
}
