//! Characteristics that no rule fills, and rules that fill none.

use super::{Lint, own};
use crate::ontology::{Concept, ConceptId, Flag, Kind};
use crate::project::Snapshot;
use crate::rules::{Action, Fit, RuleId, RuleSet};
use crate::syntax::{Diagnostic, Place, closest};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "unusable-rule",
        summary: "No head of an `attach` rule can have any of its tails.",
        reason: "Each pattern matches something, but a value is linked only to a finding that has its characteristic. \
                 Give the characteristic to the head, or name one that it has with `as`.",
        bad: "symptom Cough\nsymptom Pain\n  characteristic Site\n    value Knee\n\
              attach site\n  head Cough\n  tail Pain/Site/*\n  via in\n",
        good: "symptom Cough\nsymptom Pain\n  characteristic Site\n    value Knee\n\
               attach site\n  head Pain\n  tail Pain/Site/*\n  via in\n",
        ..Lint::WARNING
    },
    Lint {
        name: "unreachable-characteristic",
        summary: "No rule links the values of a characteristic, and none of them can be linked without one.",
        reason: "No text can give it a value. Only numbers, implied values and words that can stand as an attribute \
                 need no rule. A project with no `attach` rule at all is left alone.",
        bad: "symptom Боль\n  characteristic Место\n    value Шея\n  characteristic Условие\n    value Ходьба\n\
              attach место\n  head Боль\n  tail Боль/Место/*\n  via в\n",
        good: "symptom Боль\n  characteristic Место\n    value Шея\n  characteristic Условие\n    value Ходьба\n\
               attach место\n  head Боль\n  tail Боль/*/*\n  via в | при\n",
        ..Lint::WARNING
    },
    Lint {
        name: "unruled-characteristic",
        summary: "No rule links the values of a characteristic, so they are found only as attributes and numbers.",
        reason: "That is all that \"severe\" needs, but \"exertion\" is then found in \"exertion pain\" and not in \
                 \"pain on exertion\". Turn this on to review them all, above all in English, where any noun can be \
                 an attribute.",
        bad: "symptom Pain\n  characteristic Site\n    value Knee\n  characteristic Trigger\n    value Exertion\n\
              attach site\n  head Pain\n  tail Pain/Site/*\n  via in\n",
        good: "symptom Pain\n  characteristic Site\n    value Knee\n  characteristic Trigger\n    value Exertion\n\
               attach site\n  head Pain\n  tail Pain/*/*\n  via in | on\n",
        ..Lint::OFF
    },
];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    if own::rules(snapshot).is_none() && own::concepts(snapshot).next().is_none() {
        return Vec::new();
    }
    let rules = snapshot.rules();
    let attaching: RuleSet = rules.ids().filter(|&id| rules[id].action == Action::Attach).collect();
    // A rule that is broken may be the one that was meant to reach it.
    let is_sound = rules.problems.is_empty() && snapshot.ontology().problems.is_empty();
    if attaching.iter().next().is_none() || !is_sound || !super::unmatched_pattern::check(snapshot).is_empty() {
        return Vec::new();
    }
    let fillers = fillers(snapshot, &attaching);
    let characteristics = own::concepts(snapshot).filter(|(_, concept)| concept.kind() == Kind::Characteristic);
    let unfilled = characteristics.filter(|(id, it)| fillers[id.index()].is_empty() && !it.has(Flag::Deprecated));
    let mut found: Vec<_> = unfilled.filter_map(|(id, concept)| unreachable(snapshot, id, concept)).collect();
    let idle = attaching.iter().filter(|id| !fillers.iter().flatten().any(|filler| filler == id));
    found.extend(idle.filter(|&id| own::has(snapshot, &rules[id].origin)).filter_map(|id| unusable(snapshot, id)));
    found
}

/// For each characteristic and simple symptom, the rules that can give it a value.
fn fillers(snapshot: &Snapshot, attaching: &RuleSet) -> Vec<Vec<RuleId>> {
    let (ontology, rules) = (snapshot.ontology(), snapshot.rules());
    let mut heads = vec![RuleSet::default(); ontology.ids().len()];
    let mut tails = heads.clone();
    for fit in ontology.ids().map(|id| rules.fit(id)) {
        fit.slots.iter().for_each(|(holder, rules)| tails[holder.index()].unite(rules));
        // A word such as "worse" is a head on behalf of its finding.
        let mut own = fit.heads.clone();
        fit.holders.iter().for_each(|&holder| own.unite(&rules.fit(holder).heads));
        fit.holders.iter().for_each(|holder| heads[holder.index()].unite(&own));
    }
    let fills = |holder: ConceptId, id: RuleId| match &rules[id].filed_as {
        Some(name) => name.key == ontology[holder].key(),
        None => tails[holder.index()].contains(id),
    };
    ontology.ids().map(|it| heads[it.index()].common(attaching).filter(|&id| fills(it, id)).collect()).collect()
}

fn unreachable(snapshot: &Snapshot, id: ConceptId, concept: &Concept) -> Option<Diagnostic> {
    let ontology = snapshot.ontology();
    let values = ontology.values(id);
    let is_attribute = |value: &Concept| {
        let mut phrases = own::labels(value).map(|(label, _)| label.phrase(snapshot.language()));
        phrases.any(|phrase| phrase.words.get(phrase.head).is_some_and(|head| head.word.grammar.is_adjective()))
    };
    let is_implied = || ontology.ids().flat_map(|it| ontology.implied(it)).any(|implied| implied.holder == id);
    let needs_no_rule = values.iter().map(|&it| &ontology[it]).any(|it| it.numeric().is_some() || is_attribute(it));
    let code = if needs_no_rule || is_implied() { "unruled-characteristic" } else { "unreachable-characteristic" };
    let message = format!("no rule links a value of `{}`", concept.name());
    (!values.is_empty()).then(|| Diagnostic::new(code, concept.place(), message))
}

/// The rule fills no characteristic, but it may link findings, or have a head that is no finding of ours.
fn unusable(snapshot: &Snapshot, id: RuleId) -> Option<Diagnostic> {
    let (ontology, rules) = (snapshot.ontology(), snapshot.rules());
    let (rule, fits) = (&rules[id], ontology.ids().map(|it| rules.fit(it)).collect::<Vec<&Fit>>());
    let (mut heads, mut tails) =
        (fits.iter().filter(|it| it.heads.contains(id)), fits.iter().filter(|it| it.tails.contains(id)));
    let links_whole_terms = rule.filed_as.is_none()
        && heads.clone().next().is_some()
        && tails.any(|tail| tail.is_finding || tail.kind == Kind::Characteristic);
    if links_whole_terms || heads.clone().any(|head| matches!(head.kind, Kind::Value | Kind::Term)) {
        return None;
    }
    let Some(name) = &rule.filed_as else {
        let lack = if heads.next().is_none() {
            "nothing fits all that is asked of its head"
        } else {
            "no head of it can have any of its tails"
        };
        let message = format!("`{}` links nothing: {lack}", rule.origin.name);
        return Some(Diagnostic::new("unusable-rule", rule.origin.place, message));
    };
    let place = Place { span: name.span, ..rule.origin.place };
    let guess = closest(&name.text, heads.flat_map(|head| &head.holders).map(|&holder| ontology[holder].name()));
    let message = format!("no head of `{}` has a characteristic `{}`", rule.origin.name, name.text);
    Some(Diagnostic::new("unusable-rule", place, message).with_guess(guess))
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    const PAIN: &str =
        "symptom Боль\n  characteristic Место\n    value Шея\n  characteristic Сила\n    value Сильный\n";

    #[test]
    fn adjectives_need_no_rule() {
        let text = format!("{PAIN}attach место\n  head Боль\n  tail Боль/Место/*\n  via в");
        assert_eq!(found("unreachable-characteristic", &text), [""; 0]);
    }

    #[test]
    fn a_misspelt_characteristic_fills_nothing() {
        let text = format!("{PAIN}attach место\n  head Боль\n  tail-kind unknown\n  as Мнсто\n  via в");
        assert_eq!(
            found("unusable-rule", &text),
            ["9 «Мнсто» no head of `место` has a characteristic `Мнсто`; did you mean `Место`?"]
        );
        assert_eq!(found("unreachable-characteristic", &text), ["2 «Место» no rule links a value of `Место`"]);
    }
}
