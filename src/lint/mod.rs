//! The checks, one to a file. The editor and `check` run the same ones.

mod accept;
mod bad_unit;
mod colliding_terms;
mod deprecated_concept;
mod duplicate_code;
mod empty_concept;
mod failed_expectation;
pub mod fix;
#[cfg(test)]
mod fixture;
mod impossible_case;
mod near_duplicate;
mod obo;
mod overlapping_intervals;
mod own;
mod reading;
mod registry;
mod settings;
mod shadowed_rule;
mod stray_characters;
mod suppression;
mod unexercised_rule;
mod unmatched_pattern;
mod unreachable;
mod unused_values;

pub use accept::accept;
pub use failed_expectation::wrong_chunks;
pub use registry::{CHECKS, Check, Lint};

use crate::project::{Level, Snapshot};
use crate::syntax::Diagnostic;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema, strum::Display,
)]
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
    let is_on = |check: &&Check| check.lints.iter().any(|lint| lint.level(snapshot) != Level::Off);
    // The first checks need no rules, and run while a request for lenses compiles them.
    let checked: Vec<Diagnostic> = CHECKS.iter().filter(is_on).flat_map(|check| (check.run)(snapshot)).collect();
    let mut found: Vec<Diagnostic> = faults(snapshot).chain(checked).collect();
    found.retain(|diagnostic| blocks(diagnostic) || !snapshot.file(diagnostic.place.file).inherited);
    suppression::apply(snapshot, &mut found);
    found.sort_by_key(|diagnostic| (diagnostic.place, diagnostic.code));
    let rated = |diagnostic: Diagnostic| {
        let level = Lint::named(diagnostic.code).map_or(Level::Error, |lint| lint.level(snapshot));
        Some(Problem { severity: Severity::of(level)?, diagnostic })
    };
    found.into_iter().filter_map(rated).collect()
}

/// The errors for which `parse` refuses the project. A failed expectation is not one: parsing is how it is mended.
pub fn blockers(snapshot: &Snapshot) -> Vec<Problem> {
    faults(snapshot).filter(blocks).map(|diagnostic| Problem { severity: Severity::Error, diagnostic }).collect()
}

/// What reading the project and matching its patterns has found already.
fn faults(snapshot: &Snapshot) -> impl Iterator<Item = Diagnostic> {
    snapshot.problems().cloned().chain(unmatched_pattern::check(snapshot)).chain(snapshot.missing_models())
}

fn blocks(diagnostic: &Diagnostic) -> bool {
    Lint::named(diagnostic.code).is_none_or(|lint| lint.blocks)
}

impl Problem {
    pub fn has_safe_fix(&self) -> bool {
        self.diagnostic.fix.as_ref().is_some_and(|fix| fix.safe)
    }

    pub fn is_failed_expectation(&self) -> bool {
        self.diagnostic.code == "failed-expectation"
    }
}

impl Severity {
    pub fn of(level: Level) -> Option<Self> {
        match level {
            Level::Error => Some(Self::Error),
            Level::Warning => Some(Self::Warning),
            Level::Info => Some(Self::Info),
            Level::Hint => Some(Self::Hint),
            Level::Off => None,
        }
    }
}
