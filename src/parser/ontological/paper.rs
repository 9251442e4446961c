//! Steps 3 and 4 of Geltser et al., exactly. docs/parsing.md gives the choices made where the paper is silent.

use super::licence::{Head, Licence};
use crate::ontology::Kind;
use crate::parser::{Model, Reason, Tree};
use crate::rules::{Action, Preposition, RuleId, Side};
use crate::terms::{Meaning, Term};

/// A rule whose head has been met.
struct Candidate {
    head: Head,
    rule: RuleId,
    /// The index of the rule's `via` that this candidate stands for.
    via: usize,
    active: bool,
    /// The preposition that activated it, which every later tail reuses.
    preposition: Option<usize>,
}

pub fn paper(model: &Model, text: &str, tree: &mut Tree) {
    // 3a
    let mut candidates: Vec<Candidate> = Vec::new();
    // A preposition has suspended the candidates that need none, until the next noun.
    let mut awaits_noun = false;
    // 3b
    for at in 0..tree.terms.len() {
        if let Meaning::Preposition(key) = tree.terms[at].meaning {
            // 3e
            for candidate in candidates.iter_mut().filter(|it| model.rules[it.rule].via[it.via].takes(Some(key))) {
                (candidate.active, candidate.preposition) = (true, Some(at));
            }
            awaits_noun = true;
            continue;
        }
        let head = (tree.terms[at].meaning == Meaning::Concept)
            .then(|| connect(model, text, tree, &mut candidates, at, awaits_noun));
        candidates.extend(head.flatten().into_iter().flat_map(|head| candidates_of(model, head)));
        let is_tail = tree.links.last().is_some_and(|link| link.tail == at);
        awaits_noun &= !is_tail && !is_noun(&tree.terms, at) && tree.terms[at].quantity.is_none();
    }
    adjectives(model, tree);
}

/// 3c. Gives the term as a head of further ones.
fn connect(
    model: &Model,
    text: &str,
    tree: &mut Tree,
    candidates: &mut Vec<Candidate>,
    at: usize,
    awaits_noun: bool,
) -> Option<Head> {
    let applied = candidates.iter().enumerate().rev().find_map(|(index, candidate)| {
        let via = &model.rules[candidate.rule].via[candidate.via];
        let suspended = !candidate.active || awaits_noun && via.preposition == Preposition::None;
        let applies = !suspended && via.governs(tree.terms[at].grammar.cells());
        Some((
            index,
            applies.then(|| model.licence(text, tree, candidate.head, at, |rule, _, _| rule == candidate.rule))??,
        ))
    });
    let Some((index, licence)) = applied else {
        let term = &mut tree.terms[at];
        term.concept = model.finding_in(term).or(term.concepts.first().copied());
        return term.concept.map(|concept| Head::of(at, concept));
    };
    candidates.truncate(index + 1);
    let Candidate { head, preposition, .. } = candidates[index];
    tree.link(head.term, at, preposition, licence);
    let concept = licence.concept?;
    Some(Head { term: at, concept, owner: if model.rules.fit(concept).is_finding { concept } else { head.owner } })
}

/// 3d. The rules that need no preposition go in first, so that a link by a later rule does not remove them.
fn candidates_of(model: &Model, head: Head) -> Vec<Candidate> {
    let rules = model.rules.fit(head.concept).heads.iter().map(|id| (id, &model.rules[id]));
    let rules =
        rules.filter(|(_, it)| it.action == Action::Attach && it.filed_as.is_none() && it.order != Some(Side::Before));
    let candidate = |rule, via, active| Candidate { head, rule, via, active, preposition: None };
    let mut candidates: Vec<Candidate> = rules
        .flat_map(|(id, rule)| {
            rule.via.iter().enumerate().map(move |(via, it)| candidate(id, via, it.preposition == Preposition::None))
        })
        .collect();
    candidates.sort_by_key(|candidate| !candidate.active);
    candidates
}

/// Step 4.
fn adjectives(model: &Model, tree: &mut Tree) {
    let mut involved = vec![false; tree.terms.len()];
    tree.links.iter().for_each(|link| (involved[link.head], involved[link.tail]) = (true, true));
    let is_adjective = |at: usize, tree: &Tree| {
        let term = &tree.terms[at];
        !involved[at]
            && term.grammar.is_adjective()
            && model.finding_in(term).is_none()
            && model.concept_in(term, Kind::Value).is_some()
    };
    let nouns: Vec<usize> = (0..tree.terms.len())
        .filter(|&at| {
            tree.terms[at].grammar.is_noun() && tree.terms[at].meaning != Meaning::Filler && !is_adjective(at, tree)
        })
        .collect();
    for at in (0..tree.terms.len()).filter(|&at| is_adjective(at, tree)).collect::<Vec<_>>() {
        let next = nouns.partition_point(|&noun| noun < at);
        let (left, right) = (next.checked_sub(1).map(|left| nouns[left]), nouns.get(next).copied());
        let agrees = |noun: &usize| tree.terms[at].grammar.agrees_with(tree.terms[*noun].grammar);
        let Some(noun) = right.filter(agrees).or(left.filter(agrees)).or(right) else { continue };
        let value = tree.terms[noun]
            .concept
            .and_then(|owner| model.membership(owner, &tree.terms[at], Reason::Agreement, |_, _| true));
        let plain = Licence { reason: Reason::Agreement, concept: tree.terms[at].concept, holder: None };
        tree.link(noun, at, None, value.unwrap_or(plain));
    }
}

/// It is a noun, and not one that stands as the attribute of the next word.
fn is_noun(terms: &[Term], at: usize) -> bool {
    let attribute = terms
        .get(at + 1)
        .is_some_and(|next| terms[at].grammar.agrees_with(next.grammar) && next.clause == terms[at].clause);
    terms[at].grammar.is_noun() && !attribute
}
