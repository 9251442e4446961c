//! What a cue covers that stands before its findings: "no fever or chills".

use super::scope::{LONGEST_SCOPE, Scope};
use crate::rules::{CueRole, Reach, Status};
use crate::terms::Meaning;
use crate::text::{Cells, Pos, is_hyphen};

impl Scope<'_> {
    pub fn following(&self) -> Vec<usize> {
        if self.terms.is_empty() {
            return Vec::new();
        }
        let Some(heading) = self.heading() else {
            let mut covered = self.in_sentence(self.limit(), false);
            covered.extend(covered.last().and_then(|&last| self.after_aside(last)).into_iter().flatten());
            return covered;
        };
        let limit = heading.block.as_ref().map_or(u32::MAX, |block| block.end).min(self.limit());
        [self.in_sentence(limit, true), self.under(&heading)].concat()
    }

    fn in_sentence(&self, limit: u32, is_heading: bool) -> Vec<usize> {
        let reach = if is_heading { Reach::Sentence } else { self.rule.reach };
        let sentence = self.cue.tokens.end..self.rest_of_sentence(self.terms.start).end;
        let end = self.marks(CueRole::Until, sentence.clone()).find(|&end| !self.is_object(end));
        let end = end.unwrap_or(sentence.end).min(limit);
        let terms = (self.terms.end..self.tree.terms.len()).take(LONGEST_SCOPE);
        // The last member of the cue's list, which may be a noun that the ontology lacks.
        let (mut covered, mut last) = (Vec::new(), None);
        for at in terms.take_while(|&at| self.term(at).own.start < end) {
            if !is_heading && self.opens_clause(at) && self.ends_at_clause(at, last, end) {
                break;
            }
            if last.is_none() && self.is_spent_on(at, limit) {
                covered.push(at);
                if reach < Reach::Sentence {
                    break;
                }
            }
            // When or where a relative fell ill is no illness: "die Mutter hat seit dem Urlaub Husten".
            let is_circumstance = || self.rule.status == Status::OtherPerson && self.is_governed(at);
            if !self.is_finding(at) && (!self.is_foreign_noun(at) || is_circumstance()) {
                continue;
            }
            let is_member = match (reach, last) {
                (Reach::Sentence | Reach::Record, _) => true,
                (Reach::Clause, None) => !self.follows_object(at),
                (Reach::Adjacent, None) => self.is_finding(at) || self.is_conjoined(self.terms.end - 1, at),
                (Reach::Adjacent, Some(last)) => self.is_conjoined(last, at) && self.is_listed(last, at),
                (Reach::Clause, Some(last)) => self.is_listed(last, at),
            };
            if !is_member && !last.is_some_and(|last| self.is_alternative(last, at, end)) {
                break;
            }
            covered.extend(self.is_finding(at).then_some(at));
            last = Some(at);
        }
        covered
    }

    /// The rest of a list that an aside has broken: "denies pain when she walks, palpitations or syncope".
    fn after_aside(&self, last: usize) -> Option<impl Iterator<Item = usize>> {
        let (clause, sentence) = (self.clause_of(last), self.rest_of_sentence(last));
        let next = self.tree.terms.get(clause.end).filter(|next| next.own.start < sentence.end)?.own.start;
        let aside = self.marks(CueRole::Until, sentence.start..next).next()?..next;
        let end = self.marks(CueRole::Until, next..sentence.end).next().unwrap_or(sentence.end);
        let goes_on = !self.has_finding(aside.clone())
            && !self.cues_in(aside).iter().any(|it| it.role.looks_ahead())
            && self.is_closed_by_alternative(clause.end, end);
        let rest = (clause.end..self.tree.terms.len()).take_while(move |&at| self.term(at).own.start < end);
        goes_on.then(|| rest.take(LONGEST_SCOPE).filter(|&at| self.is_finding(at)))
    }

    /// A colon or a dash follows the cue.
    pub fn opens_list(&self) -> bool {
        self.layout.sign(self.cue.tokens.end).is_some_and(|sign| sign == ':' || is_hyphen(sign))
    }

    fn opens_clause(&self, at: usize) -> bool {
        self.term(at).clause != self.term(at - 1).clause && !(at == self.terms.end && self.opens_list())
    }

    /// The clause that begins at a term is no longer the cue's.
    fn ends_at_clause(&self, at: usize, last: Option<usize>, end: u32) -> bool {
        match last {
            // The cue's own clause had nothing to cover. A doubt may still stand apart: "возможно, обморок".
            None if self.rule.reach < Reach::Sentence => self.denies() || at > self.terms.end,
            // "no fever, with cough"
            _ if self.rule.reach >= Reach::Sentence && self.denies() && self.is_preposition(at) => true,
            _ => self.may_end_list(at) && self.is_statement(at) && !self.is_closed_by_alternative(at, end),
        }
    }

    /// The cue governs the noun before the term, and can't govern the term: "без опоры шаткость".
    fn follows_object(&self, at: usize) -> bool {
        let (cases, cells) = (self.rule.cases, self.term(at).grammar.cells());
        let object = self.term(at - 1).grammar;
        at > self.terms.end && object.is_noun() && cases.meets(object.cells()) && !cases.meets(cells)
    }

    fn is_preposition(&self, at: usize) -> bool {
        matches!(self.term(at).meaning, Meaning::Preposition(_))
    }

    /// The cue speaks of a value and not of a finding: "не купируется", "not radiating", "nicht produktiver Husten".
    fn is_spent_on(&self, at: usize, limit: u32) -> bool {
        let (term, is_adjacent) = (self.term(at), self.rule.reach == Reach::Adjacent);
        let follows_particle = at == self.terms.end && self.term(at - 1).grammar.pos.contains(Pos::Part);
        if is_adjacent && follows_particle && self.is_attribute(at) {
            return true;
        }
        let owner = self.owner(at);
        let has_other_finding = owner < self.terms.start || owner != at && self.term(owner).own.start >= limit;
        term.meaning == Meaning::Concept
            && (has_other_finding || self.is_characteristic(at) && (owner == at || is_adjacent))
    }

    /// It can be nothing but an adjective of the next term.
    fn is_attribute(&self, at: usize) -> bool {
        let grammar = self.term(at).grammar;
        let next = self.tree.terms.get(at + 1).filter(|next| next.clause == self.term(at).clause);
        !self.is_finding(at)
            && grammar.pos.is_disjoint(Pos::Noun | Pos::Adv)
            && next.is_some_and(|next| grammar.agrees_with(next.grammar))
    }

    /// A noun that the ontology lacks, which takes a finding's place in a list.
    fn is_foreign_noun(&self, at: usize) -> bool {
        let term = self.term(at);
        // Where any word can be an adjective, an unknown one after "not" is more likely a verb.
        let modifies =
            term.grammar.is_adjective() && (self.rule.reach > Reach::Adjacent || term.grammar.noun != Cells::ALL);
        term.is_unknown_noun() && !modifies && self.owner(at) == at
    }

    /// A word that would end a long denial is what it denies if it comes first: "no reports of fever".
    pub fn is_object(&self, end: u32) -> bool {
        let clause = self.term(self.terms.end - 1).clause;
        let mut passed = self.tree.terms[self.terms.end..].iter().take_while(|it| it.own.start <= end);
        self.denies()
            && self.rule.reach == Reach::Sentence
            && end >= self.cue.tokens.end
            && passed.all(|it| it.clause == clause && (it.meaning == Meaning::Filler || it.own.start == end))
    }

    /// The token that no scope goes past: the end of the cue's brackets, or of the word whose prefix it is.
    fn limit(&self) -> u32 {
        let start = self.cue.tokens.start;
        let is_prefix = self.tree.terms.get(self.terms.start + 1).is_some_and(|next| next.own.start == start);
        if is_prefix && self.rule.reach == Reach::Adjacent {
            return self.cue.tokens.end;
        }
        let mut depth = 0;
        let closing = (start..self.rest_of_sentence(self.terms.start).end + 1).take(LONGEST_SCOPE).find(|&at| {
            let sign = self.layout.sign(at);
            depth += i32::from(sign == Some('(')) - i32::from(sign == Some(')'));
            depth < 0
        });
        closing.unwrap_or(u32::MAX)
    }
}
