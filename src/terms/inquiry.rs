//! The only way to the lexicon's words. It notes what is asked, so that an edit of the lexicon costs only the texts
//! that asked about what it changed.

use std::cell::RefCell;
use std::ops::Deref;

use super::lexicon::{Lexicon, WordId};
use super::speller;
use crate::syntax::Key;
use crate::text::{Letters, Typed};

pub(super) struct Inquiry<'a> {
    lexicon: &'a Lexicon,
    /// `None` if no one wants to know.
    asked: Option<RefCell<Vec<Question>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Is there this word, and what does it mean?
    Word(Key),
    /// Which words begin with this text?
    Start(Key),
    /// Which words have no letters but these among their first, save one?
    Near(Letters),
}

impl<'a> Inquiry<'a> {
    pub fn new(lexicon: &'a Lexicon, noting: bool) -> Self {
        Self { lexicon, asked: noting.then(RefCell::default) }
    }

    pub fn id(&self, key: Key) -> Option<WordId> {
        self.note([Question::Word(key)]);
        self.lexicon.ids.get(&key).copied()
    }

    /// The words that `word` stands for.
    pub fn variants(&self, word: WordId) -> &'a [WordId] {
        let variants = &self.lexicon.entry(word).stands_for;
        self.note(variants.iter().map(|&it| Question::Word(self.entry(it).key)));
        variants
    }

    /// The words that begin with `start`, each with the rest of it.
    pub fn completions(&self, start: &str) -> impl Iterator<Item = (WordId, &'a str)> {
        self.note([Question::Start(Key::exact(start))]);
        self.lexicon.speller().completions(start)
    }

    /// The few words of which `typed` could be a misspelt form.
    pub fn neighbours(&self, typed: &Typed) -> Vec<WordId> {
        self.note(speller::start(typed.letters.iter().copied()).subsets().map(Question::Near));
        self.lexicon.speller().neighbours(typed)
    }

    pub fn is_noting(&self) -> bool {
        self.asked.is_some()
    }

    pub fn note(&self, questions: impl IntoIterator<Item = Question>) {
        if let Some(asked) = &self.asked {
            asked.borrow_mut().extend(questions);
        }
    }

    /// What has been asked since this was last called.
    pub fn take(&self) -> Vec<Question> {
        self.asked.as_ref().map(RefCell::take).unwrap_or_default()
    }
}

impl Deref for Inquiry<'_> {
    type Target = Lexicon;

    fn deref(&self) -> &Lexicon {
        self.lexicon
    }
}
