//! A text as the term miner sees it: known terms and unknown words, and what the parser made of them.

use std::ops::Range;

use itertools::Itertools;

use super::{LONGEST, Lemmas};
use crate::ontology::ConceptId;
use crate::parser::Parser;
use crate::syntax::Key;
use crate::terms::{Finder, Meaning, Repair, Term};
use crate::text::{Case, Pos, Token, TokenKind, normal, parts};

pub struct Text<'a> {
    text: &'a str,
    pub units: Vec<Unit>,
}

pub struct Unit {
    pub class: Class,
    pub concept: Option<ConceptId>,
    pub lemmas: Lemmas,
    /// The part of speech of its likeliest reading.
    pub pos: Pos,
    /// Its head is a word of the language, and no slip, abbreviation or rare name.
    pub is_real: bool,
    /// It is written as a dictionary would have it.
    pub is_citation: bool,
    /// The term of the parse that it became part of, and the term that this one hangs from.
    pub term: usize,
    pub head: Option<usize>,
    pub clause: u32,
    bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Known,
    /// It was taken for a misspelt or shortened term.
    Guessed,
    Unknown,
    Number,
    Preposition,
    Conjunction,
    Filler,
    Cue,
}

impl Class {
    pub fn is_content(self) -> bool {
        matches!(self, Self::Known | Self::Guessed | Self::Unknown)
    }

    fn of(term: &Term, head: Token) -> Self {
        match term.meaning {
            _ if head.kind != TokenKind::Word || term.quantity.as_ref().is_some_and(|it| !it.bare) => Self::Number,
            Meaning::Concept if term.repair != Repair::None && term.tokens.len() == 1 => Self::Guessed,
            Meaning::Concept => Self::Known,
            Meaning::Preposition(_) => Self::Preposition,
            Meaning::Conjunction => Self::Conjunction,
            Meaning::Filler => Self::Filler,
            Meaning::Cue => Self::Cue,
            Meaning::Unknown => Self::Unknown,
        }
    }
}

impl<'a> Text<'a> {
    pub fn read(finder: &mut Finder, parser: &mut Parser, text: &'a str) -> Self {
        let (found, tree, language) = (finder.find(text), parser.parse(text), parser.model().language());
        let own = tree.own_links();
        let unit = |term: &Term| {
            let (tokens, head) =
                (&found.tokens[term.own.start as usize..term.own.end as usize], found.tokens[term.head as usize]);
            let words = tokens.iter().filter(|it| it.kind == TokenKind::Word).flat_map(|it| parts(it.text(text)));
            let word = language.word(&normal(head.text(text)));
            let parsed = tree.term_near(term.own.start);
            let declines = word.grammar.is_adjective() && !word.grammar.is_noun();
            Unit {
                class: Class::of(term, head),
                concept: term.concepts.first().copied(),
                lemmas: words.map(|it| language.word(&normal(it)).readings[0].key).collect(),
                pos: word.readings[0].pos,
                is_citation: word.citation().lemma == word.text || declines && word.grammar.likely.has(Case::Nom),
                is_real: language.morphology().is_known(&word.text),
                term: parsed,
                head: own[parsed].map(|link| link.head),
                clause: term.clause,
                bytes: tokens[0].range().start..tokens[tokens.len() - 1].range().end,
            }
        };
        let mut units = found.terms.iter().map(unit).collect_vec();
        // The parts of a compound are one word, which the last part stands for.
        units.dedup_by(|last, kept| {
            let is_one_word = last.bytes == kept.bytes;
            if is_one_word {
                std::mem::swap(last, kept);
                kept.class = if kept.class == Class::Known { Class::Guessed } else { kept.class };
            }
            is_one_word
        });
        Self { text, units }
    }

    /// Every run of units in one clause that is short enough to be a term.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.units.len()).flat_map(move |start| {
            let ends = (start..self.units.len()).take(LONGEST);
            ends.take_while(move |&last| self.units[last].clause == self.units[start].clause)
                .map(move |last| start..last + 1)
        })
    }

    /// The units on either side of a run, if they are in its clause.
    pub fn neighbours(&self, run: &Range<usize>) -> [Option<&Unit>; 2] {
        let near = |at: Option<usize>| self.units.get(at?).filter(|it| it.clause == self.units[run.start].clause);
        [near(run.start.checked_sub(1)), near(Some(run.end))]
    }

    /// What stands to the left of a run, to its right, and on both sides.
    pub fn contexts(&self, run: &Range<usize>) -> [Context; 3] {
        let [left, right] = self.neighbours(run).map(|unit| unit.map(Unit::key));
        [Context::Left(left), Context::Right(right), Context::Both(left, right)]
    }

    pub fn written(&self, run: Range<usize>) -> String {
        self.text[self.units[run.start].bytes.start..self.units[run.end - 1].bytes.end].split_whitespace().join(" ")
    }
}

impl Unit {
    /// All numbers have the same.
    pub fn key(&self) -> Key {
        self.lemmas.last().copied().filter(|_| self.class != Class::Number).unwrap_or(Key::exact("0"))
    }
}

/// `None` is the edge of the clause.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Context {
    Left(Option<Key>),
    Right(Option<Key>),
    Both(Option<Key>, Option<Key>),
}
