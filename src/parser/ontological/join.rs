//! `join` rules: "задней поверхности левого бедра" is one value, a thigh with qualifiers.

use crate::ontology::{ConceptId, Concepts, Flag};
use crate::parser::{Model, Tree};
use crate::rules::{Action, RuleId, Side};
use crate::terms::{Meaning, Term};
use crate::text::{Grammar, Pos};

/// No phrase has more parts than this, so a longer run of them is a list.
const MOST_PARTS: usize = 8;

pub fn neighbours(model: &Model, text: &str, tree: &mut Tree) {
    let pending = std::mem::take(&mut tree.terms);
    let mut terms: Vec<Term> = Vec::with_capacity(pending.len());
    // From right to left, so that "пальцев" meets "левой руки" whole. `terms` is in reverse.
    for term in pending.into_iter().rev() {
        terms.push(term);
        for _ in 0..MOST_PARTS {
            let Some(rule) = (Joiner { model, text, tree }).absorb(&mut terms) else { break };
            tree.joins.push(rule);
        }
    }
    terms.reverse();
    tree.terms = terms;
}

struct Joiner<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a Tree,
}

/// How two terms make one.
struct Join {
    rule: RuleId,
    /// The first of the two is the head.
    head_first: bool,
    heads: Concepts,
    part: ConceptId,
}

impl Joiner<'_> {
    /// Joins the leftmost term, which is the last in `terms`, with its neighbour.
    fn absorb(&self, terms: &mut Vec<Term>) -> Option<RuleId> {
        let first = terms.len() - 1;
        if terms[first].concepts.is_empty() {
            return None;
        }
        let (mut second, mut preposition) = (first, None);
        let second = loop {
            let next = second.checked_sub(1).filter(|&next| first - next <= 3)?;
            second = next;
            match terms[next].meaning {
                Meaning::Concept => break next,
                Meaning::Preposition(key) if preposition.is_none() => preposition = Some(key),
                Meaning::Conjunction if preposition.is_none() && next + 1 == first => {
                    self.distribute(terms, first, next.checked_sub(1));
                    return None;
                }
                Meaning::Filler if terms[next].grammar.pos == Pos::Det => {}
                Meaning::Unknown
                    if next > 0
                        && terms[next].grammar.agrees_with(terms[next - 1].grammar)
                        && !terms[next].grammar.is_noun() => {}
                _ => return None,
            }
        };
        if terms[first].clause != terms[second].clause {
            self.distribute(terms, first, Some(second).filter(|second| second + 1 == first));
            return None;
        }
        let join = self.join(&terms[first], &terms[second], preposition)?;
        let left = terms.pop().expect("the first term is there");
        let between: Vec<Term> = terms.drain(second + 1..).collect();
        let right = terms.pop().expect("the second term is there");
        terms.push(self.merge(left, &between, right, &join));
        Some(join.rule)
    }

    /// "правой и левой ноге": a part that is listed with the part of the next term takes that term's head too.
    fn distribute(&self, terms: &mut [Term], first: usize, next: Option<usize>) {
        let Some(next) = next
            .map(|next| &terms[next])
            .filter(|next| next.sentence == terms[first].sentence && next.tokens.len() > 1)
        else {
            return;
        };
        let (ontology, term) = (&self.model.ontology, &terms[first]);
        let Some(&other) = next.qualifiers.last().filter(|_| next.own.start < next.head) else { return };
        let alike = |part: &ConceptId| ontology.homes(*part).last() == ontology.homes(other).last();
        let parallel = term.quantity.is_some()
            || term.grammar.is_adjective() && term.grammar.adjective.any_gender().meets(next.grammar.cells());
        if !parallel || !term.qualifiers.is_empty() || term.concepts.iter().find(|part| alike(part)).is_none() {
            return;
        }
        let mut shared = next.clone();
        shared.qualifiers.pop();
        shared.tokens.remove(0);
        let Some(join) = self.join(term, &shared, None).filter(|join| !join.head_first) else { return };
        let place = (term.own.clone(), term.clause);
        let merged = self.merge(term.clone(), &[], shared, &join);
        terms[first] = Term { own: place.0, clause: place.1, ..merged };
    }

    fn join(&self, first: &Term, second: &Term, preposition: Option<crate::syntax::Key>) -> Option<Join> {
        let rules = &*self.model.rules;
        // An adjective that does not agree is the end of another phrase: "в руке правой ноги".
        let attribute = first.grammar.is_adjective() && !first.grammar.is_noun();
        let discord = attribute
            && second.grammar.is_noun()
            && !first.grammar.adjective.any_gender().meets(second.grammar.cells());
        let mut best: Option<Join> = None;
        for (head_first, head, tail) in [(false, second, first), (true, first, second)] {
            for (&concept, &part) in
                head.concepts.iter().flat_map(|concept| tail.concepts.iter().map(move |part| (concept, part)))
            {
                for id in rules.fit(concept).heads.common(&rules.fit(part).tails) {
                    let rule = &rules[id];
                    let fits = rule.action != Action::Attach
                        && (rules.fit(concept).is_finding || !self.names_complaint(head))
                        && rule.order != Some(if head_first { Side::Before } else { Side::After })
                        && (preposition.is_some() || !discord)
                        && rule.allows(preposition, second.grammar.cells())
                        && self.model.has_word(self.text, self.tree, &rule.head, head)
                        && self.model.has_word(self.text, self.tree, &rule.tail, tail);
                    match &mut best {
                        _ if !fits => {}
                        Some(join) if (join.rule, join.head_first) == (id, head_first) => {
                            join.heads.extend((!join.heads.contains(&concept)).then_some(concept));
                        }
                        Some(join) if join.rule <= id => {}
                        _ => best = Some(Join { rule: id, head_first, heads: smallvec::smallvec![concept], part }),
                    }
                }
            }
        }
        best
    }

    /// "редкий кашель" is no qualified trigger, since the cough may be a finding.
    fn names_complaint(&self, term: &Term) -> bool {
        self.model.finding_in(term).is_some_and(|it| !self.model.rules.fit(it).flags.contains(Flag::Neutral))
    }

    fn merge(&self, left: Term, between: &[Term], right: Term, join: &Join) -> Term {
        let mut tokens = left.tokens.clone();
        let signs = if between.is_empty() && right.own.start <= left.own.end + 2 && right.tokens[0] == right.own.start {
            left.own.end..right.own.start
        } else {
            0..0
        };
        tokens
            .extend(between.iter().flat_map(|term| term.own.clone()).chain(signs).chain(right.tokens.iter().copied()));
        tokens.sort_unstable();
        tokens.dedup();
        // The phrase declines as its first noun does, and an adjective with a frame is still an adjective.
        let attribute = left.grammar.agrees_with(right.grammar)
            && between.iter().all(|it| !matches!(it.meaning, Meaning::Preposition(_)));
        let grammar = match (attribute, join.head_first) {
            (true, true) => Grammar { noun: right.grammar.noun, ..left.grammar | right.grammar },
            (true, false) => right.grammar,
            (false, false) if !left.grammar.is_noun() && !left.grammar.pos.contains(Pos::Adp) => right.grammar,
            (false, _) => left.grammar,
        };
        let (own, repair) = (left.own.start..right.own.end.max(left.own.end), left.repair.max(right.repair));
        let (mut head, tail) = if join.head_first { (left, right) } else { (right, left) };
        if self.model.rules[join.rule].action == Action::JoinPart {
            head.qualifiers.extend(tail.qualifiers.iter().copied().chain([join.part]));
        } else {
            head.qualifiers.extend(tail.qualifiers);
        }
        if let Some(quantity) = &mut head.quantity {
            quantity.bare = false;
        }
        Term { concepts: join.heads.clone(), tokens, own, grammar, repair, ..head }
    }
}
