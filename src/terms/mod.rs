//! Finding terms in text: inflected, abbreviated, misspelt and packed ones (step 2 of Geltser et al.).

mod atom;
mod chance;
mod changes;
mod compound;
mod definition;
mod denied;
mod forms;
mod framed;
mod inquiry;
mod kept;
mod lexicon;
mod lists;
mod lookup;
mod matching;
mod nested;
mod packed;
mod quantity;
mod rewording;
mod scale;
mod sequence;
mod speller;
mod spelling;
mod walk;

use std::ops::Range;

pub use changes::Changes;
use enumset::EnumSet;
pub use kept::Kept;
pub use lexicon::Lexicon;
pub use nested::Nested;
pub use quantity::{Limits, Quantity, Unit};
use smallvec::SmallVec;

use crate::ontology::{ConceptId, Concepts, Kind};
use crate::rules::extract::Marks;
use crate::rules::{CueId, CueRole};
use crate::syntax::Key;
use crate::text::{Grammar, Token, tokenize_into};

/// A text as a sequence of terms. Every word and number is in one, and punctuation is in none.
#[derive(Clone, Debug, Default)]
pub struct Sequence {
    pub tokens: Vec<Token>,
    /// For each token, the symbols of `extract` rules that it may match.
    pub marks: Vec<Marks>,
    pub terms: Vec<Term>,
    pub cues: Vec<CueMatch>,
}

/// One word, or several that are joined into one.
#[derive(Clone, Debug)]
pub struct Term {
    pub meaning: Meaning,
    /// What it can name, the likeliest first.
    pub concepts: Concepts,
    /// The kinds of those, and perhaps more.
    pub kinds: EnumSet<Kind>,
    /// Which of them the parser chose.
    pub concept: Option<ConceptId>,
    /// What `join` rules added to it.
    pub qualifiers: Concepts,
    pub nested: Vec<Nested>,
    pub quantity: Option<Box<Quantity>>,
    /// Ascending. A packed term has some in common with its neighbours.
    pub tokens: SmallVec<[u32; 4]>,
    /// The tokens at its own place in the text.
    pub own: Range<u32>,
    /// The token whose grammar it has.
    pub head: u32,
    pub grammar: Grammar,
    pub repair: Repair,
    /// These count up through the text.
    pub clause: u32,
    pub sentence: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// It has concepts, or a quantity.
    Concept,
    Preposition(Key),
    Conjunction,
    Filler,
    /// It is a word of a cue, and nothing else.
    Cue,
    Unknown,
}

/// What had to be assumed to read a word, the mildest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    #[default]
    None,
    /// It is a part of a compound.
    Compound,
    /// It was run together with another.
    Split,
    Typo,
    /// It is cut short or contracted.
    Abbreviation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CueMatch {
    pub cue: CueId,
    pub role: CueRole,
    pub tokens: Range<u32>,
}

impl Term {
    /// What the parser took it for, or else its likeliest concept.
    pub fn likeliest(&self) -> Option<ConceptId> {
        self.concept.or(self.concepts.first().copied())
    }

    /// The first and the last token of each of its parts. Only a packed term has several.
    pub fn runs(&self) -> impl Iterator<Item = (u32, u32)> {
        runs(&self.tokens)
    }

    /// The byte range of each of its parts.
    pub fn spans(&self, tokens: &[Token]) -> impl Iterator<Item = Range<u32>> {
        self.runs().map(|(first, last)| tokens[first as usize].start..tokens[last as usize].end)
    }

    /// Its words as written, with ` ~ ` between the parts of a packed term.
    pub fn text(&self, tokens: &[Token], text: &str) -> String {
        let parts = self.spans(tokens).map(|it| &text[it.start as usize..it.end as usize]);
        itertools::Itertools::intersperse(parts, " ~ ").collect()
    }

    /// A word that is neither a term nor a function word, and could be the head of a phrase.
    pub fn is_unknown_noun(&self) -> bool {
        matches!(self.meaning, Meaning::Unknown) & self.grammar.is_noun()
    }
}

/// The first and the last of each run of neighbouring tokens.
pub fn runs(tokens: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    tokens.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1]))
}

/// Finds terms with one lexicon, and remembers the words that it has met. Each thread has its own.
pub struct Finder<'a> {
    lexicon: inquiry::Inquiry<'a>,
    forms: forms::Forms,
    /// Those of the latest text. They are kept for their room.
    atoms: Vec<atom::Atom>,
    scratch: matching::Scratch,
    matches: Vec<matching::Match>,
    spare: Sequence,
}

impl<'a> Finder<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        let lexicon = inquiry::Inquiry::new(lexicon, false);
        Self {
            lexicon,
            forms: forms::Forms::default(),
            atoms: Vec::new(),
            scratch: Default::default(),
            matches: Vec::new(),
            spare: Sequence::default(),
        }
    }

    /// One that notes what it asks the lexicon.
    pub fn noting(lexicon: &'a Lexicon) -> Self {
        Self { lexicon: inquiry::Inquiry::new(lexicon, true), ..Self::new(lexicon) }
    }

    /// Takes back a sequence, whose room the next one will use.
    pub fn recycle(&mut self, sequence: Sequence) {
        self.spare = sequence;
    }

    pub fn find(&mut self, text: &str) -> Sequence {
        let Self { lexicon, forms, atoms, scratch, matches, spare } = self;
        let Sequence { mut tokens, mut marks, mut terms, mut cues } = std::mem::take(spare);
        tokenize_into(text, &mut tokens);
        forms.read(lexicon, text, &tokens, atoms, &mut marks);
        atom::place(lexicon, text, &tokens, atoms);
        matching::find(lexicon, forms, atoms, scratch, matches, &mut cues);
        denied::restore(lexicon, atoms, matches, &mut cues);
        packed::restore(lexicon, atoms, matches);
        if lexicon.has_obo_terms {
            framed::restore(lexicon, atoms, matches);
            packed::restore_open(lexicon, atoms, matches);
        }
        sequence::terms(lexicon, forms, text, &tokens, atoms, matches, &mut terms);
        sequence::mark_cues(&cues, &mut terms);
        Sequence { tokens, marks, terms, cues }
    }
}
