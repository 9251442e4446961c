//! `ontolens check`.

pub mod baseline;
pub mod explain;
mod forges;
pub mod human;
mod junit;
pub mod report;
mod sarif;
mod summary;
pub mod targets;
mod watch;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use self::baseline::Baseline;
use self::report::Report;
use self::summary::Summary;
use self::targets::Target;
use super::output::{json, unless_unread};
use super::{Outcome, write};
use crate::lint::{self, Problem, Severity, fix};

#[derive(clap::Args)]
pub struct Arguments {
    /// Projects, folders or files. A file is checked within its project
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print the problems
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Fail on more than errors
    #[arg(long, value_enum, value_name = "WHAT")]
    deny: Option<Deny>,
    /// Apply the fixes that keep a file's meaning
    #[arg(long)]
    fix: bool,
    /// Rewrite each failed expectation to what its sample now parses to
    #[arg(long)]
    accept: bool,
    /// Leave out the problems that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List the present problems in the baseline
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Check again whenever a file changes
    #[arg(long, conflicts_with_all = ["fix", "accept", "update_baseline"])]
    watch: bool,
    /// Describe a lint, or list them all
    #[arg(long, value_name = "LINT")]
    explain: Option<Option<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// With the lines of the file
    Human,
    /// One line each
    Concise,
    /// An array of problems
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations of GitHub Actions
    Github,
    /// A GitLab Code Quality report
    Gitlab,
    /// JUnit XML
    Junit,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Deny {
    #[value(alias = "warning")]
    Warnings,
    /// Notes and hints too
    All,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    if let Some(name) = &arguments.explain {
        write!(io::stdout(), "{}", name.as_deref().map_or_else(|| Ok(explain::list()), explain::named)?)?;
        return Ok(Outcome::Fine);
    }
    if arguments.watch { watch::run(arguments) } else { once(arguments) }
}

fn once(arguments: &Arguments) -> Result<Outcome> {
    let mut baseline =
        arguments.baseline.as_deref().map(|it| Baseline::read(it, arguments.update_baseline)).transpose()?;
    let mut targets = targets::find(&arguments.paths)?;
    let mut summary = Summary::default();
    if arguments.fix || arguments.accept {
        summary.fixed = mend(&mut targets, arguments)?;
    }
    let mut reports = Vec::new();
    for target in &targets {
        let (own, others): (Vec<_>, Vec<_>) = lint::check(&target.snapshot).into_iter().partition(|it| target.has(it));
        summary.errors_elsewhere += others.iter().filter(|problem| problem.severity == Severity::Error).count();
        reports.extend(own.into_iter().map(|problem| Report::new(&target.snapshot, problem)));
    }
    if let Some(baseline) = &mut baseline {
        if arguments.update_baseline {
            baseline.update(&targets, &reports)?;
        }
        (summary.known, summary.mended) = baseline.filter(&targets, &mut reports);
    }
    let failing = match arguments.deny {
        None => Severity::Error,
        Some(Deny::Warnings) => Severity::Warning,
        Some(Deny::All) => Severity::Hint,
    };
    unless_unread(print(arguments.format, &targets, &reports, failing, &summary.line(&targets, &reports)))?;
    Ok(Outcome::problems_if(reports.iter().any(|report| report.severity <= failing)))
}

/// Rewrites the files, and counts the fixes.
fn mend(targets: &mut [Target], arguments: &Arguments) -> Result<usize> {
    if arguments.accept {
        // A broken project parses wrongly, and that must not become the expectation.
        targets.iter().try_for_each(|target| super::source::refuse_errors(&target.snapshot))?;
    }
    let mut fixes = 0;
    for target in targets {
        let wanted = |problem: &Problem| {
            target.has(problem)
                && (arguments.fix && problem.has_safe_fix() || arguments.accept && problem.is_failed_expectation())
        };
        let mended = fix::mend(&target.snapshot, wanted);
        for file in target.snapshot.own_files() {
            write::text(file, &mended.snapshot.file(file.id).text.to_string())?;
        }
        (target.snapshot, fixes) = (mended.snapshot, fixes + mended.fixes);
    }
    Ok(fixes)
}

fn print(format: Format, targets: &[Target], reports: &[Report], failing: Severity, summary: &str) -> io::Result<()> {
    if format == Format::Human {
        let mut out = anstream::stdout().lock();
        reports.iter().try_for_each(|report| writeln!(out, "{}\n", human::render(report.snapshot, &report.problem)))?;
        return writeln!(out, "{summary}");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match format {
        Format::Human | Format::Concise => reports.iter().try_for_each(|it| writeln!(out, "{}", it.concise()))?,
        Format::Github => reports.iter().try_for_each(|report| writeln!(out, "{}", forges::github(report)))?,
        Format::Json => json(&mut out, &reports)?,
        Format::Sarif => json(&mut out, &sarif::log(reports))?,
        Format::Gitlab => json(&mut out, &forges::gitlab(reports))?,
        Format::Junit => junit::write(&mut out, targets, reports, failing)?,
    }
    out.flush()?;
    writeln!(io::stderr(), "{summary}")
}
