//! The result of every parser: terms, and the links between them.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Model;
use super::hybrid::{Sentence, Word};
use crate::ontology::{ConceptId, Kind};
use crate::rules::RuleId;
use crate::rules::extract::Marks;
use crate::sift;
use crate::terms::{CueMatch, Term};
use crate::text::Token;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub tokens: Vec<Token>,
    /// For each token, the symbols of `extract` rules that it may match.
    pub marks: Vec<Marks>,
    /// In the order of the text.
    pub terms: Vec<Term>,
    pub cues: Vec<CueMatch>,
    /// They have no cycles. A tail has one link, and more only if several findings share it; its own comes first.
    pub links: Vec<Link>,
    /// The `join` rules that made its terms.
    pub joins: Vec<RuleId>,
    /// The syntax of each sentence. Only the hybrid strategy gives it.
    pub sentences: Vec<Sentence>,
}

/// Needs no allocation for the terms of most complaints.
pub type PerTerm<T> = SmallVec<[T; 48]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Indices of terms.
    pub head: usize,
    pub tail: usize,
    pub preposition: Option<usize>,
    /// The characteristic or simple symptom whose value the tail is, if it is a value.
    pub holder: Option<ConceptId>,
    pub reason: Reason,
    /// The tail belongs to this head because it belongs to the head's neighbour in a list.
    pub shared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Rule(RuleId),
    /// Step 4 of Geltser et al.: an adjective agrees with its noun.
    Agreement,
    /// A number fits a characteristic that no rule speaks of.
    Number,
}

impl Reason {
    pub fn name(self, model: &Model) -> &str {
        match self {
            Self::Rule(rule) => &model.rules[rule].origin.name,
            Self::Agreement => "agreement",
            Self::Number => "number",
        }
    }
}

impl Tree {
    /// The sentence that holds a token, if the strategy is hybrid.
    pub fn sentence_at(&self, token: u32) -> Option<&Sentence> {
        self.sentences.get(self.sentences.partition_point(|sentence| sentence.tokens.end <= token))
    }

    /// What the tagger says of a token, if the strategy is hybrid.
    pub fn tagged(&self, token: u32) -> Option<&Word> {
        self.sentence_at(token).map(|sentence| &sentence.words()[sentence.word_at(token)])
    }

    /// How many terms begin before a token, which is the index of the next one.
    pub fn next_term(&self, token: u32) -> usize {
        self.terms.partition_point(|term| term.own.start < token)
    }

    /// The terms that begin in these tokens.
    pub fn terms_in(&self, tokens: &Range<u32>) -> Range<usize> {
        self.next_term(tokens.start)..self.next_term(tokens.end)
    }

    /// The last term that begins at or before a token.
    pub fn term_before(&self, token: u32) -> Option<usize> {
        self.terms.partition_point(|term| term.own.start <= token).checked_sub(1)
    }

    /// The last term that begins at or before a token, or else the first.
    pub fn term_near(&self, token: u32) -> usize {
        self.term_before(token).unwrap_or(0)
    }

    /// The term that a token is in.
    pub fn term_at(&self, token: u32) -> Option<usize> {
        self.term_before(token).filter(|&at| self.terms[at].own.contains(&token))
    }

    /// The bytes of a term's own words.
    pub fn bytes(&self, term: usize) -> Range<u32> {
        let own = &self.terms[term].own;
        self.tokens[own.start as usize].start..self.tokens[own.end as usize - 1].end
    }

    /// Its concepts and qualifiers, each with the index of its term.
    pub fn concepts(&self) -> impl Iterator<Item = (ConceptId, usize)> {
        self.terms.iter().enumerate().flat_map(|(index, term)| {
            term.likeliest().into_iter().chain(term.qualifiers.iter().copied()).map(move |concept| (concept, index))
        })
    }

    /// For each term, its own link to its head.
    #[inline]
    pub fn own_links(&self) -> PerTerm<Option<&Link>> {
        let mut own = smallvec![None; self.terms.len()];
        self.links.iter().filter(|link| !link.shared).for_each(|link| own[link.tail] = Some(link));
        own
    }

    /// The terms that [are findings](Self::is_finding) by their [`own`](Self::own_links) links, with their concepts.
    pub fn findings(&self, model: &Model, own: &[Option<&Link>]) -> impl Iterator<Item = (usize, ConceptId)> {
        let likely = sift::places(&self.terms, |term| !term.kinds.is_disjoint(Kind::FINDINGS));
        likely.filter(|&at| self.is_finding(model, at, own[at])).filter_map(|at| Some((at, self.terms[at].concept?)))
    }

    /// It names a finding, and is not the value of another.
    pub fn is_finding(&self, model: &Model, term: usize, link: Option<&Link>) -> bool {
        let named = self.terms[term].concept.is_some_and(|concept| model.rules.fit(concept).is_finding);
        named && link.is_none_or(|link| link.holder.is_none())
    }
}
