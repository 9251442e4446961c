//! The only way to the lexicon's words and scales. It notes what is asked, so that an edit of the lexicon costs only the
//! texts that asked about what it changed.

use std::cell::RefCell;
use std::ops::Deref;

use super::lexicon::{Lexicon, WordId};
use super::scale::Measure;
use crate::ontology::Concepts;
use crate::syntax::Key;
use crate::text::Typed;

pub(super) struct Inquiry<'a> {
    lexicon: &'a Lexicon,
    /// `None` if no one wants to know.
    asked: Option<RefCell<Questions>>,
}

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
        Self { lexicon, asked: noting.then(RefCell::default) }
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
        let mut concepts = Concepts::new();
        self.lexicon.scales.iter().filter(|scale| scale.takes(&measure)).for_each(|it| concepts.push(it.concept));
        concepts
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
