//! One cue in its text, and the questions that every kind of scope asks about the terms around it.

use std::ops::Range;

use super::layout::Layout;
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Link, Model, Tree};
use crate::rules::{Cue, CueRole, Status};
use crate::terms::{CueMatch, Meaning, Term};

/// How many terms a cue's scope can hold in one sentence.
pub const LONGEST_SCOPE: usize = 120;

pub struct Scope<'a> {
    pub model: &'a Model,
    pub tree: &'a Tree,
    pub layout: Layout<'a>,
    /// Each term's link to its head.
    pub own: &'a [Option<&'a Link>],
    pub cue: &'a CueMatch,
    pub rule: &'a Cue,
    /// The terms that the cue's own words are in. A question mark that ends its sentence is in none.
    pub terms: Range<usize>,
    /// It looks back, and is all that a form says of the label before it.
    pub is_answer: bool,
}

impl<'a> Scope<'a> {
    pub fn new(model: &'a Model, text: &'a str, tree: &'a Tree, own: &'a [Option<&'a Link>], index: usize) -> Self {
        let (cue, layout) = (&tree.cues[index], Layout { text, tokens: &tree.tokens });
        let (rule, terms) = (&model.rules[cue.cue], terms_of(tree, cue));
        let scope = Self { model, tree, layout, own, cue, rule, terms, is_answer: false };
        Self { is_answer: matches!(cue.role, CueRole::After | CueRole::Answer) && scope.answers(), ..scope }
    }

    pub fn term(&self, at: usize) -> &'a Term {
        &self.tree.terms[at]
    }

    pub fn denies(&self) -> bool {
        self.rule.status == Status::Absent
    }

    pub fn leads_clause(&self) -> bool {
        let mut around = self.tree.terms[self.terms.start.saturating_sub(1)..].iter().map(|it| it.clause);
        self.terms.start == 0 || around.next() != around.next()
    }

    /// It is a conjunction too, and so speaks of both sides: "pneumonia versus bronchitis".
    pub fn joins_findings(&self) -> bool {
        self.marks(CueRole::Through, self.cue.tokens.clone()).next().is_some()
    }

    pub fn status_of(&self, cue: &CueMatch) -> Status {
        self.model.rules[cue.cue].status
    }

    pub fn is_finding(&self, at: usize) -> bool {
        self.tree.is_finding(self.model, at, self.own[at])
    }

    pub fn has_finding(&self, tokens: Range<u32>) -> bool {
        tokens.filter_map(|token| self.tree.term_at(token)).any(|at| self.is_finding(at))
    }

    pub fn is_characteristic(&self, at: usize) -> bool {
        self.term(at).concept.is_some_and(|concept| self.model.rules.fit(concept).kind == Kind::Characteristic)
    }

    /// What a term is a value of.
    pub fn holder(&self, at: usize) -> Option<ConceptId> {
        self.own[at]?.holder
    }

    /// The finding that a term hangs from, or the term itself.
    pub fn owner(&self, at: usize) -> usize {
        let head = |&at: &usize| self.own[at].filter(|_| !self.is_finding(at)).map(|link| link.head);
        std::iter::successors(Some(at), head).last().unwrap_or(at)
    }

    /// A preposition stands before it in its clause.
    pub fn is_governed(&self, at: usize) -> bool {
        let is_near = |&it: &usize| self.term(it).clause == self.term(at).clause && !self.is_finding(it);
        (0..at).rev().take(3).take_while(is_near).any(|it| matches!(self.term(it).meaning, Meaning::Preposition(_)))
    }

    /// The tokens from a term to the end of its sentence.
    pub fn rest_of_sentence(&self, at: usize) -> Range<u32> {
        let rest = &self.tree.terms[at..];
        let last = &rest[rest.partition_point(|it| it.sentence == rest[0].sentence) - 1];
        rest[0].own.start..last.own.end
    }

    /// The cues of any rule that begin at these tokens.
    pub fn cues_in(&self, tokens: Range<u32>) -> &'a [CueMatch] {
        let rest = &self.tree.cues[self.tree.cues.partition_point(|it| it.tokens.start < tokens.start)..];
        &rest[..rest.partition_point(|it| it.tokens.start < tokens.end).min(4 * LONGEST_SCOPE)]
    }

    /// Where the words that the cue's own rule lists in this role begin.
    pub fn marks(&self, role: CueRole, tokens: Range<u32>) -> impl DoubleEndedIterator<Item = u32> {
        let is_own = move |it: &&CueMatch| it.role == role && it.cue == self.cue.cue;
        self.cues_in(tokens).iter().filter(is_own).map(|it| it.tokens.start)
    }
}

fn terms_of(tree: &Tree, cue: &CueMatch) -> Range<usize> {
    let first = tree.next_term(cue.tokens.start);
    // It may end a word that begins with its finding: "pain-free".
    let mut in_word = tree.terms[first..].iter().take_while(|term| term.own.start == cue.tokens.start);
    let first = first + in_word.position(|term| term.meaning == Meaning::Cue).unwrap_or(0);
    let words = tree.terms[first..].iter().take_while(|term| term.own.start < cue.tokens.end);
    // A cue may be run into its finding: "нетошнит".
    let is_own = |&(index, term): &(usize, &Term)| {
        index == 0 || term.own.start > cue.tokens.start || term.meaning != Meaning::Concept
    };
    first..first + words.enumerate().take_while(is_own).count()
}
