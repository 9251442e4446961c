//! What a cue covers that stands after its findings: "fever and chills are absent".

use super::scope::{LONGEST_SCOPE, Scope};
use crate::rules::{CueRole, Reach};
use crate::terms::{CueMatch, Meaning, Term};
use crate::text::Case;
use crate::text::german::Tags;

impl Scope<'_> {
    pub fn preceding(&self) -> Vec<usize> {
        let mut covered = Vec::new();
        let Some(home) = self.home() else { return covered };
        let reach = if self.answers_row() { Reach::Sentence } else { self.rule.reach };
        let is_apart = |at: usize| self.term(at).clause != home.clause;
        // The last member of the cue's list, which may be a noun that the ontology lacks.
        let mut last: Option<usize> = None;
        for at in self.terms_before(home) {
            let term = self.term(at);
            let is_value = term.meaning == Meaning::Concept && !self.is_finding(at);
            // "иррадиации нет", "боли днём, ночью нет"
            let is_all_that_is_meant =
                || self.is_characteristic(at) || is_apart(self.owner(at)) && reach < Reach::Sentence;
            if last.is_none() && is_value && !is_apart(at) && is_all_that_is_meant() {
                covered.push(at);
                break;
            }
            if term.meaning == Meaning::Cue && (last.is_some() || is_apart(at)) {
                break;
            }
            if !self.is_finding(at) && !self.is_subject(at) {
                continue;
            }
            let is_member = match (reach, last) {
                (_, None) => !is_apart(at) || self.is_finding(at) && self.stands_alone(home),
                (_, Some(last)) if self.is_joined_through(at, last) => true,
                (Reach::Adjacent, Some(last)) => self.is_conjoined(at, last),
                _ if is_apart(at) && self.is_statement(at) => false,
                (Reach::Clause, Some(last)) => self.is_listed(last, at),
                (Reach::Sentence | Reach::Record, _) => true,
            };
            if !is_member {
                break;
            }
            covered.extend(self.is_finding(at).then_some(at));
            last = Some(at);
        }
        if self.rule.cases.has(Case::Nom) && last.is_some_and(|first| !self.is_first_noun(first)) {
            covered.clear();
        }
        covered
    }

    /// A `through` word stands between them.
    fn is_joined_through(&self, first: usize, second: usize) -> bool {
        let between = self.term(first).own.start..self.term(second).own.start;
        self.marks(CueRole::Through, between).next().is_some()
    }

    /// No noun and no preposition stands before it in its clause, as they do in "die Ursache der Schmerzen".
    fn is_first_noun(&self, at: usize) -> bool {
        let is_noun = |term: &Term| match self.tree.tagged(term.head) {
            Some(word) => word.tag.is(Tags::NOUN),
            None => term.grammar.is_noun() && !term.grammar.is_adjective(),
        };
        let before = (self.clause_of(at).start..at).filter(|&it| self.owner(it) != at).map(|it| self.term(it));
        let mut before = before.filter(|term| term.own.end <= self.term(at).own.start);
        !before.any(|term| matches!(term.meaning, Meaning::Preposition(_)) || is_noun(term))
    }

    /// The same words stand before a finding too, and are meant so: "nausea no vomiting", "cough, denies: fever".
    pub fn yields(&self) -> bool {
        if self.is_answer || self.terms.is_empty() {
            return false;
        }
        let Some(next) = self.tree.terms.get(self.terms.end) else { return false };
        let is_heading = self.leads_clause() && self.layout.sign(self.cue.tokens.end) == Some(':');
        // Otherwise it takes an earlier rule, and something to cover.
        let is_rival = |it: &CueMatch| {
            it.tokens == self.cue.tokens && it.role == CueRole::Before && (is_heading || it.cue.0 < self.cue.cue.0)
        };
        let leads = next.clause == self.term(self.terms.end - 1).clause
            && !matches!(next.meaning, Meaning::Preposition(_) | Meaning::Conjunction);
        (leads || self.opens_list()) && self.cues_in(self.cue.tokens.clone()).iter().any(is_rival)
    }

    /// The term whose clause the cue is in. An answer and a question mark belong to what they follow.
    fn home(&self) -> Option<&Term> {
        let start = self.cue.tokens.start;
        if self.terms.is_empty() && !self.is_open_question() {
            return None;
        }
        let follows = self.is_answer || self.layout.sign(start).is_some();
        self.tree.terms.get(self.terms.start.checked_sub(usize::from(follows))?)
    }

    /// The nearest first, up to the start of the sentence or a word that ends the scope.
    fn terms_before(&self, home: &Term) -> impl Iterator<Item = usize> {
        let start = self.cue.tokens.start;
        let end = self.marks(CueRole::Until, start.saturating_sub(LONGEST_SCOPE as u32)..start).next_back();
        (0..self.terms.start).rev().take(LONGEST_SCOPE).take_while(move |&at| {
            self.term(at).sentence == home.sentence && end.is_none_or(|end| self.term(at).own.start > end)
        })
    }

    /// A noun that the cue could speak of. One after a preposition is a circumstance.
    fn is_subject(&self, at: usize) -> bool {
        let term = self.term(at);
        matches!(term.meaning, Meaning::Unknown | Meaning::Concept)
            && term.grammar.is_noun()
            && self.owner(at) == at
            && !self.is_governed(at)
    }

    /// Nothing follows the cue in its clause, so it speaks of the clause before.
    fn stands_alone(&self, home: &Term) -> bool {
        self.tree.terms.get(self.terms.end).is_none_or(|next| next.clause != home.clause)
    }
}
