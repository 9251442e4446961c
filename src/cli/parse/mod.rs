//! `ontolens parse`.

mod conllu;
mod destination;
mod html;
mod pipeline;
mod syntax;
mod tidy;
mod tree;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use self::destination::Destination;
use super::Outcome;
use super::records::{self, Layout, Raw, Raws};
use super::source::{Source, ensure_available};
use crate::extract::{Analysis, Record};
use crate::json;
use crate::parser::{Parser, Strategy};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders of records [default: stdin]
    files: Vec<PathBuf>,
    /// Parse this text
    #[arg(long, conflicts_with = "files", allow_hyphen_values = true)]
    text: Vec<String>,
    /// The format of the output [default: by the extension of --output, or else tree]
    #[arg(long, short, value_enum)]
    format: Option<Format>,
    /// Write to this file, which appears only when it is whole
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The parser [default: the best for the language]
    #[arg(long, value_enum)]
    strategy: Option<Strategy>,
    /// Say of each term why it was linked, or why not (tree format)
    #[arg(long)]
    explain: bool,
    /// How many trees to show of each sentence (syntax format)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=20))]
    best: u8,
    /// How many threads parse [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print no progress and no summary
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people: each record as a sample with its expectation
    Tree,
    /// One JSON object for each record
    Jsonl,
    /// A head for every word
    Conllu,
    /// A table with one row for each value
    Csv,
    /// A report to open in a browser
    Html,
    /// The hybrid parser's tags, chunks, repairs and constituent trees
    Syntax,
}

/// What has come of some records.
#[derive(Default)]
struct Yield {
    output: Vec<u8>,
    errors: Vec<String>,
    counts: Counts,
    tally: html::Tally,
}

/// What has come of all records so far.
struct Total {
    destination: Destination,
    progress: ProgressBar,
    counts: Counts,
    tally: html::Tally,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    records: u64,
    with_findings: u64,
    findings: u64,
    bad: u64,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let started = Instant::now();
    let format = arguments.format()?;
    ensure!(!arguments.explain || format == Format::Tree, "--explain goes with --format tree");
    let (raws, files) = arguments.input()?;
    // The threads may outlive this function, and the process ends with it.
    let model = Box::leak(Box::new(arguments.source.load()?)).model();
    let strategy = arguments.strategy.unwrap_or(Strategy::default_for(model.language()));
    ensure_available(model, strategy)?;
    ensure!(
        strategy == Strategy::Hybrid || format != Format::Syntax,
        "--format syntax needs German and the hybrid strategy"
    );
    let best = if format == Format::Syntax { arguments.best.into() } else { 1 };
    let jobs = arguments.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let mut destination = Destination::open(arguments.output.as_deref(), &files)?;
    let progress = arguments.progress();
    match format {
        Format::Csv => destination.write(tidy::HEADER.as_bytes())?,
        Format::Html => destination.write(html::opening(model.language()).as_bytes())?,
        _ => {}
    }
    let explain = arguments.explain;
    let worker = || {
        let has_relations = matches!(format, Format::Tree | Format::Jsonl);
        let mut parser = Parser::with_strategy(model, strategy).with_best(best).with_relations(has_relations);
        move |first, batch: &[Raw], done: &mut Yield| parse_batch(&mut parser, format, explain, first, batch, done)
    };
    let total = Total { destination, progress, counts: Counts::default(), tally: html::Tally::default() };
    let Total { mut destination, progress, counts, tally } = pipeline::run(raws, jobs, total, worker)?;
    if format == Format::Html {
        destination.write(html::closing(model, &counts, &tally).as_bytes())?;
    }
    destination.finish()?;

    progress.finish_and_clear();
    if !arguments.quiet && arguments.text.is_empty() {
        anstream::eprintln!("{counts}, in {:.2} s", started.elapsed().as_secs_f64());
    }
    Ok(Outcome::problems_if(counts.bad > 0))
}

impl Arguments {
    fn format(&self) -> Result<Format> {
        let extension = self.output.as_ref().and_then(|it| it.extension()?.to_str()).map(str::to_lowercase);
        match (self.format, extension.as_deref()) {
            (Some(format), _) => Ok(format),
            (None, None | Some("txt" | "samples")) => Ok(Format::Tree),
            (None, Some(extension)) => clap::ValueEnum::from_str(extension, true).map_err(|_| {
                anyhow!("there is no output format `{extension}`; name a .csv, .jsonl or .html file, or pass --format")
            }),
        }
    }

    /// The records, and the files that they come from.
    fn input(&self) -> Result<(Raws, Vec<PathBuf>)> {
        if !self.text.is_empty() {
            let raws: Vec<Raw> = self.text.iter().zip(1..).map(|(text, number)| Raw::literal(text, number)).collect();
            return Ok((Box::new(raws.into_iter().map(Ok)), Vec::new()));
        }
        if self.files.is_empty() && io::stdin().is_terminal() {
            anstream::eprintln!("Type a text on each line, and Ctrl-D to end.");
        }
        let files = if self.files.is_empty() { vec!["-".into()] } else { records::files(&self.files)? };
        Ok((self.layout.open(files.clone()), files))
    }

    /// It is drawn only on a terminal, and only if the output goes elsewhere.
    fn progress(&self) -> ProgressBar {
        if self.quiet || !io::stderr().is_terminal() || self.output.is_none() && io::stdout().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {human_pos} records, {per_sec:0}, {elapsed}");
        let progress = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        progress.enable_steady_tick(Duration::from_millis(200));
        progress
    }
}

/// `first` is how many records came before these.
fn parse_batch(
    parser: &mut Parser,
    format: Format,
    explain: bool,
    first: u64,
    batch: &[Raw],
    done: &mut Yield,
) -> Result<()> {
    let model = parser.model();
    for (raw, index) in batch.iter().zip(first..) {
        let (mut read, out) = (raw.read(), &mut done.output);
        let analysis = guarded(parser, &mut read, |parser, text| {
            let analysis = parser.analyze(text);
            // Trees are made when they are first asked for, and that too must be under the guard.
            if matches!(format, Format::Conllu | Format::Syntax) {
                analysis.tree.sentences.iter().for_each(|sentence| _ = sentence.readings());
            }
            analysis
        });
        let records::Record { id, text, .. } = read;
        let record = || {
            text.as_deref()
                .map_or_else(|error| Record::failed(&id, error), |text| Record::new(model, &id, text, &analysis))
        };
        let read = text.as_deref().map(|text| (text, &analysis)).map_err(String::as_str);
        match format {
            Format::Tree => tree::write(out, model, &id, read, explain)?,
            Format::Conllu => conllu::write(out, model, &id, read)?,
            Format::Syntax => syntax::write(out, model, text.as_deref().unwrap_or_default(), &analysis.tree)?,
            Format::Csv => tidy::write(out, &record())?,
            Format::Html => html::write(out, model, &id, read, index, &mut done.tally)?,
            Format::Jsonl => {
                json::write(out, &record())?;
                out.push(b'\n');
            }
        }
        let findings = analysis.findings.len() as u64;
        done.counts.add(Counts { records: 1, with_findings: findings.min(1), findings, bad: u64::from(text.is_err()) });
        done.errors.extend(text.err());
        parser.recycle(analysis);
    }
    Ok(())
}

/// A bug that one record runs into fails that record, and not the rest of the archive.
fn guarded<'a>(
    parser: &mut Parser<'a>,
    record: &mut records::Record,
    analyze: impl Fn(&mut Parser<'a>, &str) -> Analysis,
) -> Analysis {
    let Ok(text) = &record.text else { return Analysis::default() };
    catch_unwind(AssertUnwindSafe(|| analyze(parser, text))).unwrap_or_else(|_| {
        parser.forget();
        record.text = Err(format!("{}: the record ran into a bug in ontolens; please report it", record.place));
        Analysis::default()
    })
}

impl pipeline::Sink for Total {
    type Result = Yield;

    fn gather(&mut self, Yield { output, errors, counts, tally }: &mut Yield) -> Result<()> {
        errors.drain(..).for_each(|error| self.progress.suspend(|| anstream::eprintln!("error: {error}")));
        self.counts.add(std::mem::take(counts));
        self.tally.add(std::mem::take(tally));
        self.progress.set_position(self.counts.records);
        self.destination.write(output.drain(..).as_slice())
    }
}

impl Counts {
    fn add(&mut self, other: Self) {
        self.records += other.records;
        self.with_findings += other.with_findings;
        self.findings += other.findings;
        self.bad += other.bad;
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { records, with_findings, findings, bad } = *self;
        write!(
            f,
            "{} in {} of {}",
            counted(HumanCount(findings), "finding"),
            HumanCount(with_findings),
            counted(HumanCount(records), "record")
        )?;
        if bad > 0 { write!(f, "; {} could not be read", HumanCount(bad)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Snapshot;
    use crate::text::Language;

    #[test]
    fn a_panic_fails_only_its_own_record() {
        let pack = Snapshot::bundled(Language::English);
        let mut parser = Parser::new(pack.model());
        let raws = [1, 2].map(|line| Raw::literal("fever", line));
        let [mut first, mut second] = raws.each_ref().map(Raw::read);
        assert!(guarded(&mut parser, &mut first, |_, text| panic!("{text}")).findings.is_empty());
        assert_eq!(first.text.unwrap_err(), "--text:1: the record ran into a bug in ontolens; please report it");
        assert_eq!(guarded(&mut parser, &mut second, Parser::analyze).findings.len(), 1);
    }
}
