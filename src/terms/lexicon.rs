//! Every phrase of a project, indexed by its rarest word.

mod build;

use std::sync::{Arc, OnceLock};

use enumset::EnumSet;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Unit;
use super::lists::Lists;
use super::scale::Scale;
use super::speller::Speller;
use crate::ontology::{ConceptId, Kind, Numeric};
use crate::rules::extract::Screen;
use crate::rules::{Bound, CueId, CueRole};
use crate::syntax::Key;
use crate::text::{Language, Word};

/// [`Changes`](super::Changes) must compare whatever in it decides how a text is read.
#[derive(Debug)]
pub struct Lexicon {
    pub(super) language: Language,
    pub(super) words: Vec<Entry>,
    /// While a text is read, only an [`Inquiry`](super::inquiry::Inquiry) may look here.
    pub(super) ids: FxHashMap<Key, WordId>,
    pub(super) phrases: Vec<Stored>,
    /// How many of the words and of the phrases are the ontology's. They come first.
    of_concepts: (usize, usize),
    /// What each word means on its own.
    senses: Lists<Sense>,
    /// The longer phrases whose rarest word it is.
    anchored: Lists<Anchored>,
    /// For each word, the [bits](WordId::bit) of all words in the phrases of concepts that it is in.
    companions: Vec<u64>,
    pub(super) screen: Arc<Screen>,
    pub(super) prepositions: Vec<Key>,
    /// By concept.
    pub(super) kinds: Vec<Kind>,
    pub has_obo_terms: bool,
    /// Each concept with the key of its name.
    pub(super) concepts: Vec<(ConceptId, Key)>,
    /// By concept.
    pub(super) identities: Vec<Key>,
    /// By concept: it is a finding that says nothing without a value.
    pub(super) neutral: Vec<bool>,
    pub(super) units: Vec<Unit>,
    pub(super) numerals: Vec<Numeric>,
    /// Intervals first, since they say more. As with `ids`, only an `Inquiry` may look here.
    pub(super) scales: Vec<Scale>,
    pub(super) speller: OnceLock<Speller>,
    /// How its words begin, if compounds are split.
    pub(super) onsets: OnceLock<FxHashSet<[char; 3]>>,
    pub(super) forms: super::forms::Shared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct WordId(pub u32);

impl WordId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place in a set of 64, which it shares with many.
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

#[derive(Debug)]
pub(super) struct Entry {
    pub key: Key,
    pub word: Arc<Word>,
    pub inflects: bool,
    /// How many phrases have it.
    pub uses: u32,
    /// The words that a `word` rule lets it stand for.
    pub stands_for: SmallVec<[WordId; 2]>,
    pub is_filler: bool,
    /// Its full stop ends no sentence.
    pub is_abbreviation: bool,
    /// It is declared with a hyphen before it, as "-itis" is, and so ends compounds whatever their first part.
    pub is_ending: bool,
}

impl Entry {
    /// A short one may be more than a filler in a label, as in "vitamin A".
    pub fn is_long_filler(&self) -> bool {
        self.is_filler && self.word.text.len() > 4
    }
}

#[derive(Clone, Copy, Debug)]
struct Anchored {
    phrase: u32,
    /// Its next rarest word. Most texts lack it, so the phrase itself need not be looked at.
    partner: WordId,
}

#[derive(Clone, Debug)]
pub(super) struct Stored {
    pub words: SmallVec<[WordId; 4]>,
    pub head: usize,
    pub anchor: usize,
    pub reorderable: bool,
    pub punctuated: bool,
    pub source: Source,
    /// A word of any kind may stand after an "of" or a "the" in it: "absence of the left kidney".
    pub is_loose: bool,
    /// It lacks two fillers of its label, so the text must have some other: "low zinc levels", but not "abnormal zinc".
    pub needs_filler: bool,
    pub sense: Sense,
}

/// Where a phrase is from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Name,
    Synonym,
    /// It is a synonym whose words name a term above its own too.
    Shared,
    /// It is a label without its filler.
    Shortened,
    /// A `word` rule made it.
    Reworded,
}

impl Stored {
    /// Of the phrases that fit a text, the least weak wins: the OBO label with the fewest words `changed` for others,
    /// and then a name, since a synonym is evidence only for its very words.
    pub fn weakness(&self, changed: usize) -> usize {
        match self.source {
            Source::Reworded => usize::MAX,
            _ if !self.is_loose => 0,
            Source::Name => 2 * changed,
            Source::Synonym if changed == 0 => 0,
            Source::Synonym | Source::Shared => 2 * changed + 1,
            Source::Shortened => 2 * changed + 3,
        }
    }
}

/// The numbers are indices into the lexicon's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Sense {
    Concept(ConceptId),
    Preposition(u32),
    Conjunction,
    #[default]
    Filler,
    Unit(u32),
    Numeral(u32),
    Bound(Bound),
    Cue(CueId, CueRole),
}

impl Sense {
    pub fn is_cue(self) -> bool {
        matches!(self, Self::Cue(..))
    }
}

impl Lexicon {
    pub fn language(&self) -> Language {
        self.language
    }

    pub(super) fn entry(&self, id: WordId) -> &Entry {
        &self.words[id.index()]
    }

    pub fn unit_of(&self, concept: ConceptId) -> Option<&Unit> {
        self.scales.iter().find(|scale| scale.concept == concept)?.unit.as_ref()
    }

    pub(super) fn kind(&self, sense: Sense) -> Option<Kind> {
        if let Sense::Concept(concept) = sense { Some(self.kinds[concept.index()]) } else { None }
    }

    pub(super) fn kinds_of(&self, concepts: &[ConceptId]) -> EnumSet<Kind> {
        concepts.iter().map(|concept| self.kinds[concept.index()]).collect()
    }

    /// The word is a finding on its own.
    pub(super) fn is_finding(&self, word: WordId) -> bool {
        self.senses(word).filter_map(|sense| self.kind(sense)).any(|kind| Kind::FINDINGS.contains(kind))
    }

    pub(super) fn is_cue(&self, word: WordId) -> bool {
        self.senses(word).any(|sense| matches!(sense, Sense::Cue(_, CueRole::Before | CueRole::After)))
    }

    /// Starts to load the phrases of a word, so that the processor waits for those of many words at once.
    pub(super) fn prefetch(&self, word: WordId) {
        self.anchored.prefetch(word);
    }

    /// Rules out most words that are in no concept's phrase with one of the `others`.
    pub(super) fn may_accompany(&self, words: &[WordId], others: &[WordId]) -> bool {
        let has = |word: WordId, other: WordId| self.companions[word.index()] & other.bit() != 0;
        words.iter().any(|&word| others.iter().any(|&other| has(word, other) & has(other, word)))
    }

    /// What the word means on its own.
    pub(super) fn senses(&self, word: WordId) -> impl Iterator<Item = Sense> {
        self.senses.of(word).iter().copied()
    }

    /// The longer phrases whose rarest word it is, and whose next rarest `is_there`.
    pub(super) fn anchored(&self, word: WordId, is_there: impl Fn(WordId) -> bool) -> impl Iterator<Item = &Stored> {
        let anchored = self.anchored.of(word).iter().filter(move |it| is_there(it.partner));
        anchored.map(|it| &self.phrases[it.phrase as usize])
    }
}
