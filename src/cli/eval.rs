//! `ontolens eval`.

pub(super) mod german;
pub(super) mod report;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use self::report::{Report, StrategyScores};
use super::Outcome;
use super::source::Source;
use crate::learn::eval::{Counts, Gold, Scores, score};
use crate::parser::{Parser, Strategy};
use crate::project::{Config, Format, Snapshot, disk};

#[derive(clap::Args)]
pub struct Arguments {
    /// Gold trees: JSON Lines, or samples with expectations
    #[arg(required_unless_present_any = ["treebank", "letters"], conflicts_with_all = ["treebank", "letters"])]
    gold: Vec<PathBuf>,
    /// The strategies to compare [default: the best for the language]
    #[arg(long, value_enum, value_delimiter = ',')]
    strategy: Vec<Strategy>,
    /// List every mistake, with the words of the text
    #[arg(long)]
    errors: bool,
    /// How to print the scores
    #[arg(long, short, value_enum, default_value = "human")]
    format: Output,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    german: german::Arguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    Human,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let snapshot = arguments.source.load()?;
    let model = snapshot.model();
    if !arguments.german.is_empty() {
        writeln!(std::io::stdout(), "{}", arguments.german.report(model, arguments.format)?)?;
        return Ok(Outcome::Fine);
    }
    let mut gold = Vec::new();
    for path in &arguments.gold {
        let read = read(&snapshot, path).with_context(|| format!("can't read {}", path.display()))?;
        ensure!(!read.is_empty(), "{} has no gold tree; a sample needs an expectation to be one", path.display());
        gold.extend(read);
    }
    let default = [Strategy::default_for(model.language())];
    let mut results = Vec::new();
    for &strategy in if arguments.strategy.is_empty() { &default[..] } else { &arguments.strategy } {
        super::source::ensure_available(model, strategy)?;
        results.push((strategy, score(&mut Parser::with_strategy(model, strategy), &gold)));
    }
    let report = match arguments.format {
        Output::Human => human(&results, arguments.errors),
        Output::Json => {
            let by_strategy = results
                .iter()
                .map(|(strategy, scores)| (strategy.to_string(), StrategyScores::new(scores, arguments.errors)));
            serde_json::to_string_pretty(&by_strategy.collect::<Report>())?
        }
    };
    writeln!(std::io::stdout(), "{report}")?;
    Ok(Outcome::Fine)
}

fn read(snapshot: &Snapshot, path: &Path) -> Result<Vec<Gold>> {
    if Format::of(path).is_none() {
        return Ok(Gold::from_jsonl(&super::read::text(path)?)?);
    }
    let config = Config::new(snapshot.language(), Some(Vec::new()));
    let samples = Snapshot::with_config(config, vec![disk::read(path.to_owned())?]);
    // A line that can't be read would be scored as the parser's mistake.
    if let Some(fault) = samples.own_files().flat_map(|file| &file.problems).next() {
        bail!("line {}: {}", fault.place.span.line + 1, fault.message);
    }
    Ok(samples.own_files().flat_map(|file| Gold::from_samples(snapshot.model(), file)).collect())
}

/// The causes of the mistakes, the commonest first.
fn causes(scores: &Scores) -> Vec<(&str, usize)> {
    let counts = scores.mistakes.iter().map(|mistake| mistake.cause.as_str()).counts();
    counts.into_iter().sorted_by_key(|&(cause, count)| (std::cmp::Reverse(count), cause)).collect()
}

fn human(results: &[(Strategy, Scores)], errors: bool) -> String {
    let figure = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.3}"));
    let three = |it: Counts| format!("{:>5} {:>5} {:>5}", figure(it.precision()), figure(it.recall()), figure(it.f1()));
    let row = |name: &str, gold: String, cell: &dyn Fn(&(Strategy, Scores)) -> String| {
        format!("{name:<16}{gold:>6}{}", results.iter().map(|it| format!("{:>21}", cell(it))).join(""))
    };
    let first = &results[0].1;
    let counted = |name: &str, counts: &dyn Fn(&Scores) -> Counts| {
        row(name, counts(first).gold.to_string(), &|it| three(counts(&it.1)))
    };
    let mut rows = vec![
        row("", "gold".into(), &|it| it.0.to_string()),
        row("UAS", first.links.total.to_string(), &|it| figure(it.1.links.value())),
        row("exact trees", first.trees.total.to_string(), &|it| figure(it.1.trees.value())),
        row("", String::new(), &|_| "P     R    F1".to_owned()),
        counted("findings", &|it| it.findings),
        counted("  absent", &|it| it.absent),
        counted("facts", &|it| it.facts),
    ];
    for role in results.iter().flat_map(|(_, scores)| scores.roles.keys()).sorted().dedup() {
        rows.push(counted(&format!("  {role}"), &|it| it.roles.get(role).copied().unwrap_or_default()));
    }
    for (strategy, scores) in results.iter().filter(|(_, scores)| !scores.mistakes.is_empty()) {
        rows.push(format!("\nMistakes of {strategy}"));
        for (cause, count) in causes(scores) {
            rows.push(format!("{count:>6}  {cause}"));
            let mistakes = scores.mistakes.iter().filter(|mistake| errors && mistake.cause == cause);
            rows.extend(
                mistakes.map(|it| format!("{:10}{}: {}", "", it.record, it.words).replace(char::is_control, " ")),
            );
        }
    }
    rows.join("\n")
}
