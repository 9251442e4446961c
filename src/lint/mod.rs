//! The checks, one to a file. The editor and `check` run the same ones.

mod failed_expectation;
mod unmatched_pattern;

use crate::project::Snapshot;
use crate::syntax::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
    Hint,
}

/// A diagnostic, with the severity that the project gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub diagnostic: Diagnostic,
}

/// Every problem in the project's own files, by place.
pub fn check(snapshot: &Snapshot) -> Vec<Problem> {
    let mut problems = blockers(snapshot);
    problems.extend(failed_expectation::check(snapshot).into_iter().map(error));
    problems.sort_by_key(|problem| problem.diagnostic.place);
    problems
}

/// The errors for which `parse` refuses the project. A failed expectation is not one: parsing is how it is mended.
pub fn blockers(snapshot: &Snapshot) -> Vec<Problem> {
    snapshot
        .problems()
        .cloned()
        .chain(unmatched_pattern::check(snapshot))
        .chain(snapshot.missing_models())
        .map(error)
        .collect()
}

fn error(diagnostic: Diagnostic) -> Problem {
    Problem { severity: Severity::Error, diagnostic }
}
