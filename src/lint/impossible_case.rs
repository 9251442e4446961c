//! A preposition with a case that it never takes.

use itertools::Itertools;

use super::{Lint, own};
use crate::project::Snapshot;
use crate::rules::{Function, Rules};
use crate::syntax::{Body, Diagnostic, Name, Node};
use crate::text::Case;

pub const LINTS: &[Lint] = &[Lint {
    name: "impossible-case",
    summary: "A `via` line pairs a preposition with a case that it can't govern.",
    reason: "Correct text never has the pair, so the rule misses what it was written for. The cases of a preposition \
             are on the `governs` line under it.",
    bad: "symptom Боль\n  value Ходьба\nattach условие\n  head Боль\n  tail Боль/*\n  via при Case=Gen\n",
    good: "symptom Боль\n  value Ходьба\nattach условие\n  head Боль\n  tail Боль/*\n  via при Case=Loc\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let Some(rules) = own::rules(snapshot) else { return Vec::new() };
    let origins = rules.links.iter().map(|rule| &rule.origin).chain(rules.cues.iter().map(|cue| &cue.origin));
    let places = origins.filter(|origin| own::has(snapshot, origin)).map(|origin| origin.place);
    let nodes = places.filter_map(|place| snapshot.file(place.file).outline()?.node(place.span.line));
    nodes.flat_map(Node::children).flat_map(|field| faults(rules, field)).collect()
}

fn faults(rules: &Rules, field: Node) -> Vec<Diagnostic> {
    let Body::Via { prepositions, case: Some(written) } = &field.statement.body else { return Vec::new() };
    let Ok(case) = written.text.trim_start_matches("Case=").parse::<Case>() else { return Vec::new() };
    let fault = |name: &Name| {
        let listed = rules.words.iter().filter(|words| matches!(words.function, Function::Preposition(_)));
        let spelt = listed.filter(|words| words.phrases.iter().any(|phrase| phrase.key == name.key));
        let governed = spelt.flat_map(|words| &words.governs).collect_vec();
        if governed.is_empty() || governed.contains(&&case) {
            return None;
        }
        let message = format!("`{}` governs {}, and never {case}", name.text, governed.iter().join(" or "));
        let only = governed.iter().exactly_one().ok().filter(|_| prepositions.len() == 1);
        let impossible = Diagnostic::new("impossible-case", field.place(&written.columns), message);
        Some(impossible.with_guess(only.map(|case| format!("Case={case}"))))
    };
    prepositions.iter().filter_map(fault).collect()
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn each_preposition_of_a_line_is_checked() {
        let text = "symptom Боль\n  value Шея\nattach место\n  head Боль\n  tail Боль/*\n  via во | под | * Case=Loc";
        assert_eq!(found("impossible-case", text), ["6 «Case=Loc» `под` governs Acc or Ins, and never Loc"]);
    }
}
