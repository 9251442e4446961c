//! A rule that has no part in the parse of any sample.

use rustc_hash::FxHashSet;

use super::{Lint, own};
use crate::project::{File, Snapshot};
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[Lint {
    name: "unexercised-rule",
    summary: "No sample uses an `attach`, `join`, `cue`, `repair` or `extract` rule.",
    reason: "An edit could break the rule and no check would fail. Put a sample under it. A project is left alone \
             until one of its samples has an expectation.",
    bad: "symptom Cough\ncue denial\n  status absent\n  before no\n\n> cough\n  Cough\n",
    good: "symptom Cough\ncue denial\n  status absent\n  before no\n\n> no cough\n  absent: Cough\n",
    ..Lint::INFO
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let Some(rules) = own::rules(snapshot).filter(|_| snapshot.own_files().any(has_expectation)) else {
        return Vec::new();
    };
    let summaries = snapshot.own_files().flat_map(|file| snapshot.summaries(file.id));
    let exercised: FxHashSet<_> = summaries.flat_map(|(_, summary)| &summary.used).collect();
    let links = rules.links.iter().map(|rule| &rule.origin);
    let all = links.chain(rules.cues.iter().map(|it| &it.origin)).chain(rules.repairs.iter().map(|it| &it.origin));
    // A learned rule has its support in place of a sample, and an exception leaves no trace in one.
    let written = rules.extracts.iter().filter(|it| it.support.is_none() && !it.is_exception());
    let all = all.chain(written.map(|it| &it.origin));
    let idle = all.filter(|origin| own::has(snapshot, origin) && !exercised.contains(&origin.identity));
    idle.map(|it| Diagnostic::new("unexercised-rule", it.place, format!("no sample uses `{}`", it.name))).collect()
}

fn has_expectation(file: &File) -> bool {
    let mut samples = file.samples.iter().filter_map(|sample| file.outline()?.node(sample.place.span.line));
    samples.any(|sample| sample.expectation().next().is_some())
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    const RULES: &str = "attach site\n  head Pain\n  tail Pain/*\n  via in\njoin side\n  head Pain/*\n  part Sides/*\n\
                         symptom Pain\n  value Knee\nvalues Sides\n  value Left\n";

    #[test]
    fn links_and_joins_count() {
        let idle = |sample: &str| found("unexercised-rule", &format!("{RULES}> {sample}\n  Pain"));
        assert_eq!(idle("pain in the knee"), ["5 «side» no sample uses `side`"]);
        assert_eq!(idle("pain in the left knee"), [""; 0]);
    }

    #[test]
    fn a_project_with_no_expectation_is_left_alone() {
        assert_eq!(found("unexercised-rule", &format!("{RULES}> pain")), [""; 0]);
    }
}
