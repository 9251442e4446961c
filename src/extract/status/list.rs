//! How far the list goes that a cue speaks of.

use std::ops::Range;

use super::scope::{LONGEST_SCOPE, Scope};
use crate::rules::CueRole;
use crate::terms::Meaning;
use crate::text::{Case, Cells, Grammar, Pos};

/// How many terms ahead the conjunction of a list may stand.
const LONGEST_LIST: usize = 8;

impl Scope<'_> {
    /// A conjunction joins them, or a slash.
    pub fn is_conjoined(&self, first: usize, second: usize) -> bool {
        let is_slashed = self.is_finding(first) && self.is_one_word(first, second);
        is_slashed || self.term(first).clause == self.term(second).clause && self.has_conjunction(first..second)
    }

    /// `next` goes on the list that `member` is in, and begins no complaint of its own.
    pub fn is_listed(&self, member: usize, next: usize) -> bool {
        let (a, b) = (self.grammar(member), self.grammar(next));
        let (first, last) = (member.min(next), member.max(next));
        let cases = a.cells().any_gender();
        if self.is_conjoined(first, last) {
            return cases.is_empty() || b.cells().is_empty() || cases.meets(b.cells());
        }
        // A genitive depends on the noun before it: "без видимых очагов воспаления".
        if self.term(first).clause == self.term(last).clause && !self.is_finding(first) && b.cells().has(Case::Gen) {
            return true;
        }
        // The genitive shows that the complaints themselves are denied: "жалоб на кашель, одышку нет".
        let head = self.own[next].map(|link| self.term(link.head).grammar.cells());
        if next < member && head.is_some_and(|cells| cells.has(Case::Gen) && !cells.has(Case::Nom)) {
            return true;
        }
        let governed = if self.rule.cases.is_empty() { cases } else { self.rule.cases & cases };
        let is_cues_list = next > member && self.opens_sentence();
        let is_in_case = governed.meets(if is_cues_list { b.cells() } else { b.likely });
        if !is_in_case || (first + 1..last).any(|at| self.parts_list(at)) {
            return false;
        }
        // What "жалобы на" governs is complained of: "на слабость, тошноту отрицает".
        let complained = self.own[next].is_some() || self.is_governed(next);
        match b.likely.has(Case::Nom) {
            _ if b.likely == Cells::ALL && a.likely == Cells::ALL => self.is_closed(first, last),
            // It could as well begin a complaint, so it must be a bare name, or in a sentence that the cue opens.
            true => (self.is_bare(next) || is_cues_list) && !complained,
            false => !complained || !b.likely.has(Case::Acc),
        }
    }

    /// `next` follows `member` in a list that "or" closes: "kein Fieber, Husten oder Erbrechen".
    pub fn is_alternative(&self, member: usize, next: usize, end: u32) -> bool {
        self.term(member).clause + 1 == self.term(next).clause
            && !(member + 1..next).any(|at| self.parts_list(at))
            && self.is_closed_by_alternative(next, end)
    }

    /// A `through` word joins on a finding between this term and the token `end`, and no other cue comes first.
    pub fn is_closed_by_alternative(&self, at: usize, end: u32) -> bool {
        let start = self.term(at).own.start;
        let other = self.cues_in(start..end).iter().find(|it| it.role == CueRole::Before);
        let end = other.map_or(end, |other| other.tokens.start + 1);
        let names_finding = |next: usize| self.owner(next) >= next && self.is_finding(self.owner(next));
        self.marks(CueRole::Through, start..end).any(|word| self.tree.term_at(word + 1).is_some_and(names_finding))
    }

    /// The list could end before this term: it has one member, or a conjunction has closed it.
    pub fn may_end_list(&self, at: usize) -> bool {
        let before = self.clause_of(at - 1);
        let tokens = self.term(before.start).own.start..self.term(at).own.start;
        self.cues_in(tokens).iter().any(|it| it.role.looks_ahead()) || self.has_conjunction(before)
    }

    /// The term's clause says something of its own, as its `unless` word shows: "no fever, headache for two days".
    pub fn is_statement(&self, at: usize) -> bool {
        let clause = self.clause_of(at);
        // What follows the last member is said of the whole list: "no fever, chills and cough for two days".
        let closing = clause.clone().find(|&it| at >= self.terms.end && self.term(it).meaning == Meaning::Conjunction);
        let end = closing.map_or(self.term(clause.end - 1).own.end, |it| self.term(it).own.start);
        self.marks(CueRole::Unless, self.term(clause.start).own.start..end).next().is_some()
    }

    pub fn clause_of(&self, at: usize) -> Range<usize> {
        let (terms, clause) = (&self.tree.terms, self.term(at).clause);
        let start = terms[..at].partition_point(|it| it.clause < clause);
        let end = at + terms[at..].partition_point(|it| it.clause == clause);
        start.max(at.saturating_sub(LONGEST_SCOPE))..end.min(at + LONGEST_SCOPE)
    }

    fn has_conjunction(&self, mut terms: Range<usize>) -> bool {
        terms.any(|at| self.term(at).meaning == Meaning::Conjunction)
    }

    fn is_one_word(&self, first: usize, last: usize) -> bool {
        self.term(first).own.end > self.term(last).own.start
    }

    fn parts_list(&self, at: usize) -> bool {
        let term = self.term(at);
        term.meaning == Meaning::Cue || term.grammar.pos.contains(Pos::Verb) && !term.grammar.is_noun()
    }

    /// No noun or number after it is its value.
    fn is_bare(&self, finding: usize) -> bool {
        let is_own = |at: usize| {
            let term = self.term(at);
            self.own[at].is_some_and(|link| link.head == finding) && (term.grammar.is_noun() || term.quantity.is_some())
        };
        !(finding + 1..self.tree.terms.len()).take(3).any(is_own)
    }

    /// No finding stands before the cue in its sentence.
    fn opens_sentence(&self) -> bool {
        let sentence = self.term(self.terms.start).sentence;
        let before = (0..self.terms.start).rev().take(LONGEST_SCOPE);
        !before.take_while(|&at| self.term(at).sentence == sentence).any(|at| self.is_finding(at))
    }

    /// A term's grammar, less the cases that the adjective before it rules out.
    fn grammar(&self, at: usize) -> Grammar {
        let attribute = at.checked_sub(1).filter(|&before| self.own[before].is_some_and(|link| link.head == at));
        attribute.into_iter().fold(self.term(at).grammar, |noun, before| noun.after(self.term(before).grammar))
    }

    /// With no cases to go by, two terms are a list if they are one word, or a conjunction joins on the last member.
    fn is_closed(&self, first: usize, last: usize) -> bool {
        let end = if last < self.terms.start { self.terms.start } else { last + LONGEST_LIST };
        let rest = self.tree.terms[first..].iter().take(end - first);
        let mut rest = rest.take_while(|it| it.sentence == self.term(first).sentence);
        self.is_one_word(first, last) || rest.any(|it| it.meaning == Meaning::Conjunction)
    }
}
