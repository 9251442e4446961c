//! Text before any ontology is known: tokens, their morphological readings, and numbers.

mod deprel;
mod english;
pub mod german;
mod grammar;
mod phrase;
mod points;
mod russian;
mod token;
mod typo;

use std::sync::{Arc, LazyLock, OnceLock};

pub use deprel::Deprel;
pub use grammar::{Case, Cells, Grammar, Pos, Reading};
pub use phrase::{Phrase, PhraseWord, is_capitals, is_hyphen, is_joiner, is_symbol, normal, parts};
pub use points::CodePoints;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
pub use token::{Gap, MINUS, Token, TokenKind, is_capital, is_letter, number, tokenize, tokenize_into};
pub use typo::{Letters, Typed};

use crate::syntax::Key;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::VariantNames,
)]
pub enum Language {
    #[serde(rename = "ru")]
    #[strum(serialize = "ru")]
    Russian,
    #[serde(rename = "en")]
    #[strum(serialize = "en")]
    English,
    #[serde(rename = "de")]
    #[strum(serialize = "de")]
    German,
}

/// What a language knows of its words. Every word given to it is folded.
pub trait Morphology: Sync {
    /// All readings, the likeliest first. There is at least one.
    fn analyze(&self, word: &str) -> Word;

    /// It is a real word, which must never be "corrected" into another.
    fn is_known(&self, word: &str) -> bool;

    /// An unknown word that is spelt almost as `form` may be a typo for it.
    fn may_be_slip(&self, _word: &str, _form: &str) -> bool {
        true
    }

    /// It is written both with a hyphen and without before the rest of a word.
    fn is_prefix(&self, _part: &str) -> bool {
        false
    }

    /// Its ending shows an adjective that seldom stands without its noun, where its readings cannot.
    fn is_attributive(&self, _word: &str) -> bool {
        false
    }

    /// Writers cut any word short, so an unknown one may be the beginning of a term's.
    fn cuts_words(&self) -> bool {
        true
    }

    /// The keys of words of the same root, which it may stand for in a term of several words.
    fn relatives(&self, _word: &Word) -> Vec<Key> {
        Vec::new()
    }

    /// The forms that a text may have for a word of a term.
    fn forms(&self, word: &str) -> Vec<String>;

    /// How many letters at the end of a word some of its forms lack.
    fn ending(&self, _word: &Word) -> usize {
        3
    }

    /// Which word of a term gives it its grammar.
    fn head(&self, words: &[Arc<Word>]) -> usize;

    /// The words of a term may come in another order.
    fn is_reorderable(&self, words: &[Arc<Word>]) -> bool;

    /// A word that a term may have or lack, such as an article.
    fn is_optional(&self, _word: &str) -> bool {
        false
    }

    /// The word, as it is written, begins a clause though no sign stands before it.
    fn begins_clause(&self, _written: &str, _grammar: Grammar) -> bool {
        false
    }

    /// An abbreviation in capitals is found in lower case too.
    fn ignores_capitals(&self) -> bool {
        false
    }

    /// The sounds that may join the parts of a compound, if the language writes compounds as one word.
    fn compound_links(&self) -> &'static [&'static str] {
        &[]
    }

    /// The word in the language's own letters, if it mixes in look-alikes from another script.
    fn unmix(&self, _word: &str) -> Option<String> {
        None
    }
}

/// A word form and all its readings.
#[derive(Debug)]
pub struct Word {
    /// Folded.
    pub text: Box<str>,
    pub readings: Vec<Reading>,
    /// The readings in sum.
    pub grammar: Grammar,
    /// The dictionary has it only as the cut form of other words, as it has "физ".
    is_cut: bool,
    capitals: OnceLock<Key>,
    /// Only the words of terms are asked for them.
    forms: OnceLock<Box<[typo::Inflection]>>,
}

impl Word {
    pub fn new(text: &str, readings: Vec<Reading>) -> Self {
        let (capitals, forms) = Default::default();
        Self { text: text.into(), grammar: Grammar::of(&readings), readings, is_cut: false, capitals, forms }
    }

    /// The reading that is meant where a term is declared: the dictionary form if the word is one.
    pub fn citation(&self) -> &Reading {
        let likely = self.readings[0].probability / 4.0;
        let cited = |reading: &&Reading| reading.lemma == self.text && reading.probability >= likely;
        self.readings.iter().find(cited).unwrap_or(&self.readings[0])
    }

    /// The key of this very form, for abbreviations, which are not inflected.
    pub fn capitals_key(&self) -> Key {
        *self.capitals.get_or_init(|| Key::exact(&self.text.to_uppercase()))
    }
}

/// Enough for the vocabulary of a large ontology and its samples. In an editor, half-typed words soon fill the rest.
const CACHED_WORDS: usize = 16_000;

impl Language {
    pub fn morphology(self) -> &'static dyn Morphology {
        match self {
            Self::Russian => &russian::Russian,
            Self::English => &english::English,
            Self::German => &german::German,
        }
    }

    /// The readings of a folded word. They don't depend on the project, so they outlive its edits.
    pub fn word(self, folded: &str) -> Arc<Word> {
        static WORDS: LazyLock<Cache<(Language, Key), Arc<Word>>> = LazyLock::new(|| Cache::new(CACHED_WORDS));
        let key = (self, Key::exact(folded));
        WORDS.get(&key).unwrap_or_else(|| {
            let word = Arc::new(self.morphology().analyze(folded));
            WORDS.insert(key, Arc::clone(&word));
            word
        })
    }
}
