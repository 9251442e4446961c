//! Where a term may find its head, and which of two it takes.

use super::{Choice, Head, LOOK_BACK, Linker, Tail};
use crate::ontology::{Flag, Kind};
use crate::rules::{Reach, Side};
use crate::terms::Meaning;
use crate::text::Pos;

/// How many terms ahead a tail may look for its head.
const LOOK_AHEAD: usize = 16;

impl Linker<'_> {
    /// The open heads that the term can reach, the nearest first.
    pub(super) fn reachable(&self, at: usize) -> impl Iterator<Item = Head> {
        let term = self.term(at);
        let sentence = self.open.last().map(|head| self.term(head.term).sentence);
        let mut passed_own_clause = false;
        let open = self.open.iter().rev().take(if self.phrases[at].estranged { 0 } else { LOOK_BACK }).copied();
        open.filter(move |head| {
            !self.model.rules.fit(head.owner).flags.contains(Flag::Neutral)
                || self.term(head.term).clause == term.clause
        })
        .take_while(move |head| {
            let blocked = passed_own_clause;
            passed_own_clause |=
                self.term(head.term).clause == term.clause && self.phrases[head.term].finding.is_some();
            !blocked
                && (Some(self.term(head.term).sentence) == sentence
                    || self.phrases[head.term].finding.is_some()
                        && self.open.last().is_some_and(|top| self.phrases[top.term].finding.is_none()))
        })
    }

    pub(super) fn back(&self, tail @ Tail { at, preposition, .. }: Tail) -> Option<Choice> {
        let grammar = self.term(at).grammar;
        let by_rule = |head| self.by_rule(head, tail, |_, it| it.holder.is_some());
        let adjective = preposition.is_none() && grammar.is_adjective() && !grammar.is_noun();
        let agrees = |head: &Head| {
            grammar.agrees_with(self.term(head.term).grammar) && self.phrases[head.term].finding.is_some()
        };
        let agreeing = adjective.then(|| self.reachable(at).filter(agrees).find_map(by_rule)).flatten();
        agreeing.or_else(|| self.reachable(at).find_map(by_rule))
    }

    /// The terms after this one in its sentence.
    pub(super) fn ahead(&self, at: usize) -> impl Iterator<Item = usize> {
        (at + 1..self.tree.terms.len())
            .take(LOOK_AHEAD)
            .take_while(move |&next| self.term(next).sentence == self.term(at).sentence)
    }

    /// The next finding, or a word such as "worse" that ends the clause: "при ходьбе усиливается". None if
    /// the head `back` before the term is the likelier one.
    pub(super) fn forward(&self, tail @ Tail { at, .. }: Tail, back: Option<Choice>) -> Option<Choice> {
        let clause = self.term(at).clause;
        let is_foreign = |next: usize| self.phrases[next].estranged || self.term(next).is_unknown_noun();
        let mut ahead = self.ahead(at).take_while(|&next| self.term(next).clause == clause || !is_foreign(next));
        let head = ahead.find_map(|next| match self.phrases[next].finding {
            Some(finding) => Some(Head::of(next, finding)),
            None if self.term(next).clause == clause => self.closing_characteristic(tail, next),
            None => None,
        });
        self.by_rule(head.filter(|&head| self.prefers(at, head, back))?, tail, |_, it| it.holder.is_some())
    }

    /// `word` as a characteristic of the finding before the tail, if only fillers follow it in its clause or a rule
    /// expects the tail before it: "в ногу отдаёт при ходьбе".
    fn closing_characteristic(&self, tail: Tail, word: usize) -> Option<Head> {
        self.model.concept_in(self.term(word), Kind::Characteristic)?;
        let owner = self.reachable(tail.at).find(|head| self.phrases[head.term].finding.is_some())?.concept;
        let concept = *self.term(word).concepts.iter().find(|it| self.model.rules.fit(owner).holders.contains(it))?;
        let head = Head { term: word, concept, owner };
        let mut rest = self.ahead(word).take_while(|&after| self.term(after).clause == self.term(word).clause);
        let is_last = rest.all(|after| self.term(after).meaning == Meaning::Filler);
        (is_last || self.by_rule(head, tail, |rule, _| rule.order == Some(Side::Before)).is_some()).then_some(head)
    }

    /// Whether the term would rather take the head after it than the one before.
    pub(super) fn prefers(&self, at: usize, ahead: Head, back: Option<Choice>) -> bool {
        let term = self.term(at);
        let (next, distance) = (self.term(ahead.term), self.distance(at, ahead.term));
        let Some(behind) = back else {
            let first = self.open.last().is_none_or(|head| self.term(head.term).sentence != term.sentence);
            return first || distance <= Reach::Clause;
        };
        let before = self.term(behind.head.term);
        let starts_clause = before.clause != term.clause
            && self.last.is_none_or(|(head, last)| head.term > at || self.term(last.tail).clause != term.clause);
        let adverb = self.phrases[at].preposition.is_none() && term.grammar.pos.contains(Pos::Adv);
        if self.phrases[ahead.term].finding.is_none() {
            starts_clause
        } else if before.sentence != term.sentence {
            true
        } else if distance > Reach::Clause {
            term.grammar.agrees_with(next.grammar)
                && !term.grammar.is_noun()
                && !term.grammar.agrees_with(before.grammar)
        } else {
            let listed = (at + 1..ahead.term).any(|between| {
                self.term(between).meaning == Meaning::Conjunction
                    || self.phrases[ahead.term].preposition == Some(between) && self.term(at).grammar.is_noun()
            });
            !listed && (starts_clause || adverb && before.clause == term.clause && distance == Reach::Adjacent)
        }
    }
}
