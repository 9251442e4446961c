//! The only way to the lexicon's words and scales. It notes what is asked, so that an edit of the lexicon costs only the
//! texts that asked about what it changed.

use std::cell::RefCell;
use std::ops::Deref;

use rustc_hash::FxHashMap;

use super::lexicon::{Lexicon, WordId};
use super::scale::Measure;
use crate::ontology::Concepts;
use crate::syntax::Key;
use crate::text::Typed;

const REMEMBERED_MEASURES: usize = 4000;

pub(super) struct Inquiry<'a> {
    lexicon: &'a Lexicon,
    /// `None` if no one wants to know.
    asked: Option<RefCell<Questions>>,
    /// The scales of the quantities that it has been asked about.
    measured: RefCell<FxHashMap<Measured, Concepts>>,
}

/// A [`Measure`] with the bits of its numbers. They are reversed, since the hasher needs the low ones to differ.
type Measured = ([u64; 2], bool, Option<Key>);

/// What reading some text has asked.
#[derive(Debug, Default)]
pub(super) struct Questions {
    /// Is there this word, and what does it mean?
    pub(super) words: Vec<Key>,
    /// Which words begin so?
    pub(super) starts: Vec<Box<str>>,
    /// Which words are spelt nearly so?
    pub(super) typos: Vec<Box<str>>,
    /// Which scales is this on?
    pub(super) measures: Vec<Measure>,
}

impl Questions {
    pub(super) fn extend(&mut self, more: &Self) {
        self.words.extend(&more.words);
        self.starts.extend_from_slice(&more.starts);
        self.typos.extend_from_slice(&more.typos);
        self.measures.extend(&more.measures);
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(lexicon: &'a Lexicon, noting: bool) -> Self {
        Self { lexicon, asked: noting.then(RefCell::default), measured: RefCell::default() }
    }

    pub fn id(&self, key: Key) -> Option<WordId> {
        self.note(|asked| asked.words.push(key));
        self.lexicon.ids.get(&key).copied()
    }

    /// The words that `word` stands for.
    pub fn variants(&self, word: WordId) -> &'a [WordId] {
        let variants = &self.lexicon.entry(word).stands_for;
        self.note(|asked| asked.words.extend(variants.iter().map(|&it| self.entry(it).key)));
        variants
    }

    /// The words that begin with `start`, each with the rest of it.
    pub fn completions(&self, start: &str) -> impl Iterator<Item = (WordId, &'a str)> {
        self.note(|asked| asked.starts.push(start.into()));
        self.lexicon.speller().completions(start)
    }

    /// The few words of which `typed` could be a misspelt form.
    pub fn neighbours(&self, typed: &Typed) -> Vec<WordId> {
        self.note(|asked| asked.typos.push(typed.text.into()));
        self.lexicon.speller().neighbours(typed)
    }

    /// The concepts that a quantity can be.
    pub fn scales(&self, measure: Measure) -> Concepts {
        self.note(|asked| asked.measures.push(measure));
        let mut known = self.measured.borrow_mut();
        if known.len() >= REMEMBERED_MEASURES {
            known.clear();
        }
        let concepts =
            || self.lexicon.scales.iter().filter(|scale| scale.takes(&measure)).map(|it| it.concept).collect();
        known
            .entry((measure.ends.map(|it| it.to_bits().reverse_bits()), measure.is_single, measure.unit))
            .or_insert_with(concepts)
            .clone()
    }

    pub fn is_noting(&self) -> bool {
        self.asked.is_some()
    }

    pub fn note(&self, note: impl FnOnce(&mut Questions)) {
        if let Some(asked) = &self.asked {
            note(&mut asked.borrow_mut());
        }
    }

    /// What has been asked since this was last called.
    pub fn take(&self) -> Questions {
        self.asked.as_ref().map(RefCell::take).unwrap_or_default()
    }
}

impl Deref for Inquiry<'_> {
    type Target = Lexicon;

    fn deref(&self) -> &Lexicon {
        self.lexicon
    }
}
