//! The list of all lints. The reference, `--explain` and the config's schema are made from it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::obo;
use super::{
    bad_unit, colliding_terms, deprecated_concept, duplicate_code, empty_concept, failed_expectation, impossible_case,
    near_duplicate, overlapping_intervals, reading, settings, shadowed_rule, stray_characters, suppression,
    unexercised_rule, unmatched_pattern, unreachable, unused_values,
};
use crate::project::{Level, Snapshot};
use crate::syntax::{Diagnostic, closest};

/// In the order of the reference.
pub const CHECKS: &[Check] = &[
    Check { topic: "Terms", lints: near_duplicate::LINTS, run: |it| it.of_ontology("near", near_duplicate::check) },
    Check { topic: "Terms", lints: stray_characters::LINTS, run: stray_characters::check },
    Check {
        topic: "Terms",
        lints: colliding_terms::LINTS,
        run: |it| it.of_ontology("colliding", colliding_terms::check),
    },
    Check { topic: "Structure", lints: reading::ONTOLOGY, run: reported_elsewhere },
    Check { topic: "Structure", lints: duplicate_code::LINTS, run: duplicate_code::check },
    Check { topic: "Structure", lints: empty_concept::LINTS, run: empty_concept::check },
    Check { topic: "Structure", lints: unused_values::LINTS, run: unused_values::check },
    Check { topic: "Structure", lints: bad_unit::LINTS, run: bad_unit::check },
    Check { topic: "Structure", lints: overlapping_intervals::LINTS, run: overlapping_intervals::check },
    Check { topic: "Structure", lints: deprecated_concept::LINTS, run: deprecated_concept::check },
    Check { topic: "Rules", lints: reading::RULES, run: reported_elsewhere },
    Check { topic: "Rules", lints: unmatched_pattern::LINTS, run: reported_elsewhere },
    Check { topic: "Rules", lints: shadowed_rule::LINTS, run: shadowed_rule::check },
    Check { topic: "Rules", lints: impossible_case::LINTS, run: impossible_case::check },
    Check { topic: "Rules", lints: unreachable::LINTS, run: unreachable::check },
    Check { topic: "Rules", lints: unexercised_rule::LINTS, run: unexercised_rule::check },
    Check { topic: "Samples", lints: failed_expectation::LINTS, run: failed_expectation::check },
    obo::REFERENCES,
    obo::DUPLICATES,
    obo::LABELS,
    obo::DEFINITIONS,
    obo::SYNONYMS,
    obo::OBSOLETE,
    obo::LOGIC,
    obo::PARENTS,
    obo::IDENTIFIERS,
    obo::DECLARATIONS,
    obo::HEADER,
    obo::CODES,
    Check { topic: "Settings", lints: reading::CONFIG, run: reported_elsewhere },
    Check { topic: "Settings", lints: settings::LINTS, run: settings::check },
    Check { topic: "Settings", lints: suppression::LINTS, run: reported_elsewhere },
];

/// One pass over a project, and the lints that it reports.
pub struct Check {
    /// Their heading in the reference.
    pub topic: &'static str,
    pub lints: &'static [Lint],
    /// It runs at every keystroke, unless all its lints are off.
    pub run: fn(&Snapshot) -> Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Lint {
    /// The `code` of its diagnostics. It never changes.
    pub name: &'static str,
    pub default: Level,
    /// What was read is not what was meant, so `parse` refuses the project. It is always an error, and can't be
    /// silenced. Its diagnostics must be among `Snapshot::problems`.
    pub blocks: bool,
    /// What it finds, in one sentence.
    pub summary: &'static str,
    /// Why that matters, and what to do.
    pub reason: &'static str,
    /// The name of the file that holds the examples.
    pub file: &'static str,
    /// A whole file that has the problem.
    pub bad: &'static str,
    /// The same file with no problem at all.
    pub good: &'static str,
}

impl Lint {
    /// To build on, with `..Lint::WARNING`.
    pub const WARNING: Self = Self {
        name: "",
        default: Level::Warning,
        blocks: false,
        summary: "",
        reason: "",
        file: "example.onto",
        bad: "",
        good: "",
    };
    pub const BLOCKER: Self = Self { blocks: true, ..Self::ERROR };
    pub const ERROR: Self = Self { default: Level::Error, ..Self::WARNING };
    pub const INFO: Self = Self { default: Level::Info, ..Self::WARNING };
    pub const HINT: Self = Self { default: Level::Hint, ..Self::WARNING };
    pub const OFF: Self = Self { default: Level::Off, ..Self::WARNING };

    pub fn all() -> impl Iterator<Item = &'static Self> {
        CHECKS.iter().flat_map(|check| check.lints)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, &Lint>> =
            LazyLock::new(|| Lint::all().map(|lint| (lint.name, lint)).collect());
        BY_NAME.get(name).copied()
    }

    /// The name that `typed` is a misspelling or a part of.
    pub fn guess(typed: &str) -> Option<&'static str> {
        let names = || Self::all().map(|lint| lint.name);
        closest(typed, names()).or_else(|| names().find(|name| typed.len() > 3 && name.contains(typed)))
    }

    /// The level that a project gives it.
    pub fn level(&self, snapshot: &Snapshot) -> Level {
        snapshot.config().lints.get(self.name).filter(|_| !self.blocks).copied().unwrap_or(self.default)
    }
}

/// For lints that come from reading the files, or from another step of `lint::check`.
fn reported_elsewhere(_: &Snapshot) -> Vec<Diagnostic> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::lint::fixture::{fixed, project};
    use crate::lint::{blockers, check};

    /// The example, with its lint turned on.
    fn example(lint: &Lint, text: &str) -> Snapshot {
        if lint.name == "unknown-code" {
            return project(&[(lint.file, text), ("hp.obo", "[Term]\nid: HP:0002315\n")]);
        }
        let plain = project(&[(lint.file, text)]);
        if lint.default != Level::Off {
            return plain;
        }
        let config = format!("language = \"{}\"\nlints.{} = \"warning\"", plain.language(), lint.name);
        project(&[(lint.file, text), ("ontolens.toml", &config)])
    }

    fn codes(snapshot: &Snapshot) -> Vec<&'static str> {
        check(snapshot).iter().map(|problem| problem.diagnostic.code).collect()
    }

    #[test]
    fn every_lint_is_documented_once() {
        assert_eq!(Lint::all().map(|lint| lint.name).duplicates().collect_vec(), [""; 0]);
        for lint in Lint::all() {
            assert!(lint.summary.ends_with('.') && lint.reason.ends_with('.'), "{}", lint.name);
        }
    }

    #[test]
    fn bad_examples_are_reported_and_good_ones_are_not() {
        let fault = |lint: &Lint| {
            let (bad, good) = (example(lint, lint.bad), example(lint, lint.good));
            let blocked = blockers(&bad).iter().any(|problem| problem.diagnostic.code == lint.name);
            let (bad, good) = (codes(&bad), codes(&good));
            // An OBO file with no warning at all needs a header and definitions, which would bury the point.
            let has_obo = !example(lint, lint.good).obo().documents().is_empty();
            let is_minor = |code: &&str| *code != lint.name && Lint::named(code).is_some_and(|it| !it.blocks);
            let is_clean = good.iter().all(|code| has_obo && is_minor(code));
            let sound = bad.contains(&lint.name) && is_clean && blocked == lint.blocks;
            let registered = bad.iter().all(|code| Lint::named(code).is_some());
            (!sound || !registered).then(|| format!("{}: bad {bad:?}, good {good:?}, blocked {blocked}", lint.name))
        };
        let faults = Lint::all().filter_map(fault).join("\n");
        assert!(faults.is_empty(), "{faults}");
    }

    #[test]
    fn safe_fixes_converge_and_add_no_problem() {
        for lint in Lint::all() {
            let bad = example(lint, lint.bad);
            let (before, after) = (codes(&bad), codes(&example(lint, &fixed(&bad, lint.file))));
            assert!(after.iter().all(|code| before.contains(code)), "{}: {after:?}", lint.name);
        }
    }
}
