//! `ontolens train`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::Outcome;
use super::source::Source;
use crate::learn::train::{Training, train};
use crate::learn::treebank::{self, Sentence, Treebank};
use crate::project::{Format, Snapshot};
use crate::text::Language;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Treebanks: CoNLL-U, CoNLL-X, bracketed trees, or a word and its tag on each line
    #[arg(required = true, value_name = "TREEBANK")]
    treebanks: Vec<PathBuf>,
    /// A treebank that a program annotated, which counts for less
    #[arg(long, value_name = "TREEBANK")]
    automatic: Vec<PathBuf>,
    /// The model file to write. In a project, de.model takes the place of the bundled model
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The sources and licences to record in the model [default: the treebanks' names]
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
    /// Train no rescorer, so that the PCFG decides alone
    #[arg(long)]
    no_rescoring: bool,
    #[command(flatten)]
    source: Source,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let output = &arguments.output;
    ensure!(
        Format::of(output) == Some(Format::Model),
        "a model's name ends in .model, and {} doesn't",
        output.display()
    );
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {} to write the model in", folder.display());
    let snapshot = arguments.source.load_for_training()?;
    ensure!(
        snapshot.language() == Language::German,
        "only the German parser is trained; use --lang de or a German project"
    );

    let paths =
        arguments.treebanks.iter().map(|path| (path, false)).chain(arguments.automatic.iter().map(|path| (path, true)));
    let treebanks =
        paths.clone().map(|(path, is_automatic)| Ok(Treebank { sentences: read_treebank(path)?, is_automatic }));
    let treebanks: Vec<Treebank> = treebanks.collect::<Result<_>>()?;
    let names = || paths.filter_map(|(path, _)| path.file_name()).map(|name| name.to_string_lossy()).join(", ");
    let training = Training {
        treebanks: &treebanks,
        model: snapshot.model(),
        corrected: &corrected_samples(&snapshot),
        credit: arguments.credit.clone().unwrap_or_else(names),
        rescores: !arguments.no_rescoring,
    };
    let bytes = train(training, |stage| anstream::eprintln!("training the {stage}"))?.to_bytes();

    super::write::bytes(output, &bytes)?;
    let sentences = counted(treebanks.iter().map(|treebank| treebank.sentences.len()).sum::<usize>(), "sentence");
    anstream::eprintln!("wrote {} ({} KB) from {sentences}", output.display(), bytes.len().div_ceil(1024));
    Ok(Outcome::Fine)
}

pub fn read_treebank(path: &Path) -> Result<Vec<Sentence>> {
    let context = || format!("can't read the treebank {}", path.display());
    let sentences = treebank::read(&super::read::text(path).with_context(context)?).with_context(context)?;
    ensure!(!sentences.is_empty(), "there are no sentences in {}", path.display());
    Ok(sentences)
}

/// The text and the `chunks` line of each of the project's samples that has one.
fn corrected_samples(snapshot: &Snapshot) -> Vec<(String, String)> {
    let samples = snapshot.own_files().flat_map(|file| file.samples.iter().map(move |sample| (file, sample)));
    let corrected = samples.filter_map(|(file, sample)| {
        let chunks = file.outline()?.node(sample.place.span.line)?.expected_chunks()?;
        Some((sample.text.clone(), chunks.raw()?.text.split_whitespace().join(" ")))
    });
    corrected.collect()
}
