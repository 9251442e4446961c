//! Definition and references.

use super::callee::Callee;
use super::mentions::{self, Use};
use super::parse::sample_at;
use super::{Position, declarations, obo, usage};
use crate::ontology::ConceptId;
use crate::project::Snapshot;
use crate::rules::Function;
use crate::syntax::{Body, Key, Place};
use crate::terms::Meaning;

/// Nothing for what only a bundled pack declares.
pub fn definition(snapshot: &Snapshot, at: Position) -> Vec<Place> {
    if let Some(places) = obo::definition(snapshot, at) {
        return places;
    }
    let mut places: Vec<Place> =
        concepts_at(snapshot, at).into_iter().flat_map(|it| declarations(snapshot, it)).collect();
    if places.is_empty() {
        places.extend(
            word_definition(snapshot, at)
                .or_else(|| Some(Callee::at(snapshot, at)?.place))
                .filter(|place| !snapshot.file(place.file).inherited),
        );
    }
    places
}

/// Those of a rule are its calls, and the samples that it fires in.
pub fn references(snapshot: &Snapshot, at: Position, with_declaration: bool) -> Vec<Place> {
    if let Some(places) = obo::references(snapshot, at, with_declaration) {
        return places;
    }
    let callee = Callee::at(snapshot, at);
    let Some(rule) = callee.as_ref().map(|it| it.place).or_else(|| usage::rule_at(snapshot, at)) else {
        return concept_references(snapshot, &concepts_at(snapshot, at), with_declaration);
    };
    let calls = callee.into_iter().flat_map(|it| it.calls(snapshot));
    with_declaration.then_some(rule).into_iter().chain(calls).chain(usage::fired_in(snapshot, rule)).collect()
}

pub fn concept_references(snapshot: &Snapshot, concepts: &[ConceptId], with_declaration: bool) -> Vec<Place> {
    let is_wanted = |usage| matches!(usage, Use::Path | Use::Text) || usage == Use::Declaration && with_declaration;
    let found = mentions::of(snapshot, concepts).into_iter().filter(|mention| is_wanted(mention.usage));
    let mut places: Vec<Place> = found.map(|mention| mention.place).collect();
    places.extend(concepts.iter().flat_map(|&id| obo::concept_uses(snapshot, id)));
    places.sort_unstable();
    places.dedup();
    places
}

/// Several only on a segment of a pattern that names several.
pub fn concepts_at(snapshot: &Snapshot, at: Position) -> Vec<ConceptId> {
    mentions::at(snapshot, at).iter().map(|mention| mention.concept).collect()
}

/// Where a preposition or a cue is declared.
fn word_definition(snapshot: &Snapshot, at: Position) -> Option<Place> {
    let (node, rules) = (at.node(snapshot)?, snapshot.rules());
    let preposition = |key: Key| {
        let prepositions = rules.words.iter().filter(|words| matches!(words.function, Function::Preposition(_)));
        prepositions.filter(|words| words.phrases.iter().any(|it| it.key == key)).map(|it| it.origin.place).next()
    };
    if let Body::Via { prepositions, .. } = &node.statement.body {
        return preposition(prepositions.iter().find(|name| at.touches(node.place(&name.columns)))?.key);
    }
    let (sample, analysis) = sample_at(snapshot, at)?;
    let term = &analysis.tree.terms[usage::term_at(sample, &analysis.tree, at)?.0];
    match (analysis.tree.cues.iter().find(|cue| cue.tokens.contains(&term.own.start)), term.meaning) {
        (Some(cue), _) => Some(rules[cue.cue].origin.place),
        (None, Meaning::Preposition(key)) => preposition(key),
        (None, _) => None,
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::ide::fixture::{self, shown};

    #[track_caller]
    fn check(feature: fn(&Snapshot, Position) -> Vec<Place>, text: &str, expected: &str) {
        let places = |snapshot: &Snapshot, at| feature(snapshot, at).iter().map(|&it| shown(snapshot, it)).join(", ");
        fixture::check("z.rules", text, places, expected);
    }

    #[test]
    fn every_kind_of_mention_leads_to_the_declaration() {
        check(definition, "> ache in the back$0bone", "base.onto:3 Spine");
        check(definition, "> ache\n  Pain\n    Intens$0ity: Significant", "base.onto:10 Intensity");
        check(definition, "attach a\n  tail **/Localization/Kn$0ee", "base.onto:2 Knee");
        check(definition, "symptom Rash\n  use Bo$0dy/Knee", "base.onto:1 Body");
    }

    #[test]
    fn of_two_namesakes_an_expectation_means_the_one_in_the_parse() {
        let text =
            "symptom Rash\n  characteristic Intensity\n    value Faint\n> faint rash\n  Rash\n    Int$0ensity: Faint";
        check(definition, text, "z.rules:2 Intensity");
    }

    #[test]
    fn function_words_lead_to_their_rules_unless_those_are_bundled() {
        check(definition, "cue hedge\n  status possible\n  before reportedly\n> rep$0ortedly ache", "z.rules:1 hedge");
        check(definition, "preposition athwart\nattach a\n  via ath$0wart", "z.rules:1 athwart");
        check(definition, "> n$0o ache", "");
    }

    #[test]
    fn references_reach_patterns_expectations_and_sample_text() {
        check(
            |snapshot, at| references(snapshot, at, true),
            "attach a\n  head Complaints/Nausea\n> feeling si$0ck\n  Nausea",
            "base.onto:5 Nausea, z.rules:2 Nausea, z.rules:3 feeling sick, z.rules:4 Nausea",
        );
    }

    #[test]
    fn a_rule_and_its_calls_lead_to_each_other() {
        let text = "extract a\n  match word\nextract b\n  match @$0a @a\nchunk c\n  match @a";
        check(definition, text, "z.rules:1 a");
        check(|snapshot, at| references(snapshot, at, true), text, "z.rules:1 a, z.rules:4 a, z.rules:4 a");
    }
}
