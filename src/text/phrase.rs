//! The words of a declared term.

use std::sync::{Arc, LazyLock};

use quick_cache::sync::Cache;
use smallvec::SmallVec;

use super::{Language, MINUS, Pos, TokenKind, Word, tokenize};
use crate::syntax::{Key, fold};

#[derive(Clone, Debug)]
pub struct Phrase {
    pub words: SmallVec<[PhraseWord; 2]>,
    /// The word that gives the term its grammar.
    pub head: usize,
    pub reorderable: bool,
    /// It was written with punctuation inside, so a text may have some too.
    pub punctuated: bool,
}

#[derive(Clone, Debug)]
pub struct PhraseWord {
    pub key: Key,
    pub word: Arc<Word>,
    /// It is a real word, as opposed to an abbreviation in capitals, a number or a sign.
    pub inflects: bool,
}

/// Enough for the words of the rules of several projects.
const REMEMBERED_PHRASES: usize = 16_000;

impl Phrase {
    pub fn remembered(language: Language, text: &str) -> Arc<Self> {
        static PHRASES: LazyLock<Cache<(Language, Key), Arc<Phrase>>> =
            LazyLock::new(|| Cache::new(REMEMBERED_PHRASES));
        let read = || Ok::<_, std::convert::Infallible>(Arc::new(Self::new(language, text)));
        let Ok(phrase) = PHRASES.get_or_insert_with(&(language, Key::exact(text)), read);
        phrase
    }

    pub fn only_word(&self) -> Option<&PhraseWord> {
        if let [word] = &self.words[..] { Some(word) } else { None }
    }

    pub fn new(language: Language, text: &str) -> Self {
        let morphology = language.morphology();
        let tokens = tokenize(text);
        // A name such as "CHEST PAIN" is shouted, not abbreviated.
        let shouted =
            !text.chars().any(char::is_lowercase) && tokens.iter().any(|it| it.text(text).chars().count() > 5);
        let (mut words, mut punctuated) = (SmallVec::<[PhraseWord; 2]>::new(), false);
        for token in tokens {
            let written = token.text(text);
            match token.kind {
                TokenKind::Word => words.extend(parts(written).map(|part| {
                    let folded = normal(part);
                    let word = language.word(&morphology.unmix(&folded).unwrap_or(folded));
                    let inflects = shouted || !is_capitals(part);
                    PhraseWord { key: if inflects { word.citation().key } else { word.capitals_key() }, word, inflects }
                })),
                TokenKind::Sign(sign) if !is_symbol(sign) => punctuated |= !is_hyphen(sign),
                TokenKind::Number | TokenKind::Sign(_) => {
                    let written = normal(written);
                    words.push(PhraseWord {
                        key: Key::exact(&written),
                        word: language.word(&written),
                        inflects: false,
                    });
                }
            }
        }
        if words.len() < 2 {
            return Self { words, head: 0, reorderable: false, punctuated };
        }
        for at in 1..words.len() {
            if let Some(key) = agreeing(&words[at - 1].word, &words[at].word).filter(|_| words[at].inflects) {
                words[at].key = key;
            }
        }
        let mut plain: SmallVec<[Arc<Word>; 6]> = words.iter().map(|it| Arc::clone(&it.word)).collect();
        // The head is told first, since the "of" of "loss of weight" shows it.
        let mut head = morphology.head(&plain);
        for at in (1..words.len() - 1).rev() {
            if morphology.is_optional(&plain[at].text) {
                words.remove(at);
                plain.remove(at);
                head -= usize::from(at <= head);
            }
        }
        let lettered = plain.iter().all(|word| word.text.starts_with(char::is_alphabetic));
        Self { head, reorderable: lettered && morphology.is_reorderable(&plain), words, punctuated }
    }
}

/// The rarer noun that an adjective shows to be meant: "молочная железа" has no "железо".
fn agreeing(adjective: &Word, noun: &Word) -> Option<Key> {
    let (adjective, cited) = (adjective.citation(), noun.citation());
    if adjective.pos != Pos::Adj || cited.lemma == noun.text {
        return None;
    }
    let nouns = noun.readings.iter().filter(|it| it.pos == Pos::Noun && it.lemma == noun.text);
    nouns.into_iter().find(|it| it.cells.meets(adjective.cells)).map(|it| it.key)
}

/// Folded, with one spelling of the hyphen and of the slash.
pub fn normal(written: &str) -> String {
    let folded = fold(written);
    if folded.contains(['\\', '‐', '‑']) { folded.replace('\\', "/").replace(['‐', '‑'], "-") } else { folded }
}

/// The parts of a hyphenated or slashed word, unless they are so short that the whole is an abbreviation: "к/с", "из-за".
pub fn parts(word: &str) -> impl Iterator<Item = &str> {
    let is_long = |part: &&str| part.chars().nth(2).is_some();
    let whole = word.split(is_joiner).filter(is_long).nth(1).is_none();
    word.split(move |letter| !whole && is_joiner(letter))
}

pub fn is_joiner(letter: char) -> bool {
    matches!(letter, '-' | '‐' | '‑' | '/' | '\\')
}

pub fn is_hyphen(sign: char) -> bool {
    matches!(sign, '-' | '‐' | '‑' | '–' | '—' | '−')
}

/// A sign that can be a word of a term.
pub fn is_symbol(sign: char) -> bool {
    matches!(sign, '/' | '\\' | '%' | '°' | '+' | '&' | '?' | '<' | '>' | '≤' | '≥' | '℃' | MINUS)
}

pub fn is_capitals(written: &str) -> bool {
    !written.chars().any(char::is_lowercase) && written.chars().filter(|letter| letter.is_uppercase()).nth(1).is_some()
}
