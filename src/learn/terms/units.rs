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
    /// The share of known terms among its content words.
    pub known_share: f32,
}

pub struct Unit {
    pub class: Class,
    pub concept: Option<ConceptId>,
    is_finding: bool,
    /// The top of its concept's tree.
    root: Option<ConceptId>,
    pub lemmas: Lemmas,
    /// The part of speech of its likeliest reading.
    pub pos: Pos,
    pub is_letter: bool,
    /// It is written as a dictionary would have it.
    pub is_citation: bool,
    /// The term of the parse that it became part of, and the term that this one hangs from.
    pub term: usize,
    pub head: Option<usize>,
    pub clause: u32,
    bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        let (found, tree, model) = (finder.find(text), parser.parse(text), parser.model());
        let (own, language) = (tree.own_links(), model.language());
        let unit = |term: &Term| {
            let (tokens, head) =
                (&found.tokens[term.own.start as usize..term.own.end as usize], found.tokens[term.head as usize]);
            let words = tokens.iter().filter(|it| it.kind == TokenKind::Word).flat_map(|it| parts(it.text(text)));
            let concept = term.concepts.first().copied();
            let word = language.word(&normal(head.text(text)));
            let parsed = tree.term_near(term.own.start);
            let declines = word.grammar.is_adjective() && !word.grammar.is_noun();
            Unit {
                class: Class::of(term, head),
                concept,
                is_finding: concept.is_some_and(|it| model.rules.fit(it).is_finding),
                root: concept.and_then(|it| model.ontology.homes(it).last()),
                lemmas: words.map(|it| language.word(&normal(it)).readings[0].key).collect(),
                pos: word.readings[0].pos,
                is_letter: word.text.chars().nth(1).is_none(),
                is_citation: word.citation().lemma == word.text || declines && word.grammar.likely.has(Case::Nom),
                term: parsed,
                head: own[parsed].map(|link| link.head),
                clause: term.clause,
                bytes: tokens[0].range().start..tokens[tokens.len() - 1].range().end,
            }
        };
        let mut units = found.terms.iter().map(unit).collect_vec();
        // The parts of a compound are one word, which the last part stands for.
        units.dedup_by(|last, kept| {
            let is_one_word = last.bytes.start == kept.bytes.start;
            if is_one_word {
                std::mem::swap(last, kept);
                kept.class = if kept.class == Class::Known { Class::Guessed } else { kept.class };
            }
            is_one_word
        });
        let content = units.iter().filter(|it| it.class.is_content());
        let known = content.clone().filter(|it| it.concept.is_some()).count();
        let known_share = (known as f32 + 0.5) / (content.count() as f32 + 1.0);
        Self { text, units, known_share }
    }

    /// Every run of units in one clause that is short enough to be a term.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.units.len()).flat_map(move |start| {
            let ends = (start..self.units.len()).take(LONGEST);
            ends.take_while(move |&last| self.units[last].clause == self.units[start].clause)
                .map(move |last| start..last + 1)
        })
    }

    /// The unit beside a run, in whatever clause.
    fn beside(&self, run: &Range<usize>, side: Side) -> Option<&Unit> {
        self.units.get(if side == Side::Left { run.start.checked_sub(1)? } else { run.end })
    }

    /// The unit beside a run, if it is in its clause.
    pub fn neighbour(&self, run: &Range<usize>, side: Side) -> Option<&Unit> {
        self.beside(run, side).filter(|it| it.clause == self.units[run.start].clause)
    }

    /// One context of each kind, in the order of their declaration.
    pub fn contexts(&self, run: &Range<usize>) -> [Context; 4] {
        let sides = [Side::Left, Side::Right];
        let [left, right] = sides.map(|side| self.neighbour(run, side).map(Unit::key));
        let before = |steps| run.start.checked_sub(steps).map(|at| self.units[at].key());
        let kind = |side| self.beside(run, side).map(|it| (it.kind(), self.neighbour(run, side).is_some()));
        [
            Context::Right(right, self.units[run.end - 1].pos as u8),
            Context::Both(left, right),
            Context::TwoBefore(before(2), before(1)),
            Context::Kinds(sides.map(kind)),
        ]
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

    fn kind(&self) -> Kind {
        match (self.root, self.class) {
            _ if self.is_finding => Kind::Finding,
            (Some(root), _) => Kind::Value(root),
            (None, Class::Preposition | Class::Conjunction) => Kind::Function(self.key()),
            (None, class) => Kind::Other(class),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// What two words may have in common. `None` is the edge of the clause, or of the text where clauses don't count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Context {
    /// With the word's own part of speech.
    Right(Option<Key>, u8),
    Both(Option<Key>, Option<Key>),
    TwoBefore(Option<Key>, Option<Key>),
    /// What stands on either side, and whether it is in the same clause.
    Kinds([Option<(Kind, bool)>; 2]),
}

/// A unit, as coarsely as still tells what may stand beside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Finding,
    /// By the top of its tree.
    Value(ConceptId),
    Function(Key),
    Other(Class),
}
