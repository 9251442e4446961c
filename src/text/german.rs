//! German morphology. There is no dictionary of nouns, so a word is read as every form that its ending allows, and the
//! ontology picks among them.

mod inflection;
mod lexicon;
mod shape;
mod stts;

use std::sync::Arc;

pub use inflection::{cells, features};
pub use lexicon::{listed_tags, possible_tags};
pub use shape::Shape;
pub use stts::{Tag, Tags};

use super::{Cells, Morphology, Pos, Reading, Word};
use crate::syntax::Key;

pub(super) struct German;

const ADJECTIVE_ENDINGS: [&str; 5] = ["en", "em", "er", "es", "e"];
const ADJECTIVE_SUFFIXES: &[&str] = &[
    "isch", "ig", "lich", "al", "aer", "iv", "oes", "ell", "end", "iert", "ar", "ent", "ant", "haft", "los", "frei",
    "ogen", "krin", "troph", "form", "oid", "il",
];
/// The ending of a noun, and what stands in its place in the dictionary form. The later ones are Latin.
const NOUN_ENDINGS: &[(&str, &str)] = &[
    ("n", ""),
    ("e", ""),
    ("s", ""),
    ("en", ""),
    ("es", ""),
    ("er", ""),
    ("ern", ""),
    ("se", ""),
    ("sen", ""),
    ("ses", ""),
    ("en", "us"),
    ("en", "um"),
    ("en", "a"),
    ("en", "is"),
    ("itiden", "itis"),
    ("a", "um"),
    ("ae", "a"),
    ("i", "us"),
];

/// Lower case, with umlauts and ß written out, so that "Füße" and "FUESSE" are the same word.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(word.len());
    for letter in word.chars().flat_map(char::to_lowercase) {
        match letter {
            'ä' => folded.push_str("ae"),
            'ö' => folded.push_str("oe"),
            'ü' => folded.push_str("ue"),
            'ß' => folded.push_str("ss"),
            '\u{308}' => folded.push('e'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// The stem of a folded word, if it looks like an adjective, with or without an ending.
pub fn adjective_stem(word: &str) -> Option<&str> {
    let is_adjective =
        |stem: &&str| has_adjective_suffix(stem) || possible_tags(stem).meets(Tags::of(&[Tag::Adjd, Tag::Vvpp]));
    let stems = ADJECTIVE_ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
    stems.chain([word]).find(is_adjective)
}

pub fn has_adjective_suffix(stem: &str) -> bool {
    ADJECTIVE_SUFFIXES.iter().any(|suffix| stem.len() > suffix.len() + 3 && stem.ends_with(suffix))
}

/// One spelling for all that doctors write: without umlauts, which plurals add and scanners drop, and with the Latin
/// c as k or z. "Ödem", "Oedem" and "Odem" have one key, and so have "Carcinom" and "Karzinom".
fn key(folded: &str) -> Key {
    let mut plain = String::with_capacity(folded.len());
    for (at, letter) in folded.char_indices() {
        let rest = &folded[at + letter.len_utf8()..];
        match letter {
            'e' if folded[..at].ends_with(['a', 'o', 'u']) && !rest.is_empty() => {}
            'c' if rest.starts_with(['e', 'i', 'y']) || rest.starts_with("oe") || rest.starts_with("ae") => {
                plain.push('z')
            }
            'c' if !rest.starts_with(['h', 'k']) && folded.len() > 2 => plain.push('k'),
            _ => plain.push(letter),
        }
    }
    Key::exact(&plain)
}

impl Morphology for German {
    fn analyze(&self, word: &str) -> Word {
        let folded = fold(word);
        let reading = |lemma: &str, pos, cells| Reading {
            lemma: lemma.into(),
            key: key(&fold(lemma)),
            pos,
            cells,
            probability: 0.5,
        };
        let closed = listed_tags(&folded);
        if let Some(tag) = closed.iter().next().filter(|_| !closed.meets(Tags::OPEN.without(Tag::Adv.into()))) {
            return Word::new(word, vec![reading(word, tag.pos(), Cells::NONE)]);
        }
        // The first reading is the one under which a declared term is filed.
        let adjective = adjective_stem(&folded).map(|stem| reading(stem, Pos::Adj, cells(&folded, Tag::Adja)));
        let own = reading(&folded, Pos::Noun, cells(&folded, Tag::Nn));
        let mut readings: Vec<Reading> = adjective.into_iter().collect();
        readings.push(Reading { probability: if readings.is_empty() { 0.5 } else { 0.1 }, ..own });
        for (ending, replacement) in NOUN_ENDINGS {
            // "Bein" is no form of "bei".
            let inflects = |stem: &&str| stem.len() > 2 && !listed_tags(stem).meets(Tags::PREPOSITION);
            let Some(stem) = folded.strip_suffix(ending).filter(inflects) else { continue };
            let lemma = [stem, replacement].concat();
            let lemma = adjective_stem(&lemma).unwrap_or(&lemma);
            readings.push(Reading { probability: 0.1, ..reading(lemma, Pos::Noun, cells(&folded, Tag::Nn)) });
        }
        Word::new(word, readings)
    }

    /// There is no dictionary to tell a typo from a word, so every word is taken as written.
    fn is_known(&self, _word: &str) -> bool {
        true
    }

    fn forms(&self, word: &str) -> Vec<String> {
        vec![word.to_owned()]
    }

    /// The first noun: attributes come before it in German, and after it in Latin.
    fn head(&self, words: &[Arc<Word>]) -> usize {
        words.iter().position(|word| word.citation().pos == Pos::Noun).unwrap_or(words.len() - 1)
    }

    fn is_reorderable(&self, _words: &[Arc<Word>]) -> bool {
        false
    }

    fn is_optional(&self, word: &str) -> bool {
        matches!(word, "der" | "des")
    }

    fn compound_links(&self) -> &'static [&'static str] {
        &["", "s", "n", "en", "es", "o"]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_form_of(form: &str, term: &str) -> bool {
        let term = German.analyze(&term.to_lowercase()).citation().key;
        German.analyze(&form.to_lowercase()).readings.iter().any(|reading| reading.key == term)
    }

    #[test]
    fn a_term_is_found_in_its_forms_and_spellings() {
        let pairs = [
            ("Füßen", "Fuß"),
            ("Fuesse", "Fuß"),
            ("Oedeme", "Ödem"),
            ("Carcinoms", "Karzinom"),
            ("Thromben", "Thrombus"),
            ("Arteriae", "Arteria"),
            ("ischämischen", "ischämischer"),
            ("linkem", "linke"),
            ("Kapillaren", "Kapillare"),
        ];
        for (form, term) in pairs {
            assert!(is_form_of(form, term), "{form} is a form of {term}");
        }
    }

    #[test]
    fn a_derived_word_is_another_word() {
        for (form, term) in
            [("Blutung", "Blut"), ("Blut", "Blutung"), ("Ileum", "Ileus"), ("leben", "Leber"), ("Bein", "bei")]
        {
            assert!(!is_form_of(form, term), "{form} is no form of {term}");
        }
    }
}
