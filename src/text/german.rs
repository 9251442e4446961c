//! German morphology. There is no dictionary of nouns, so a word is read as every form that its ending allows, and the
//! ontology picks among them.

mod affixes;
mod inflection;
mod lexicon;
mod shape;
mod stts;

use std::sync::Arc;

pub use affixes::Suffixes;
pub use inflection::{cells, features};
pub use lexicon::{listed_tags, possible_tags, without_infix};
pub use shape::Shape;
use smallvec::SmallVec;
pub use stts::{Tag, Tags};

use super::{Cells, Morphology, Pos, Reading, Word};
use crate::syntax::Key;

pub(super) struct German;

/// The word lists that tags and inflection rest on. A trained model holds good for these words only.
pub const WORD_LISTS: [&str; 2] = [lexicon::LIST, inflection::GENDERS];

static ADJECTIVE_ENDINGS: Suffixes = Suffixes::new(&["en", "em", "er", "es", "e"]);
static ADJECTIVE_SUFFIXES: Suffixes = Suffixes::new(&[
    "isch", "ig", "lich", "al", "aer", "iv", "oes", "ell", "end", "iert", "ar", "ent", "ant", "haft", "los", "frei",
    "ogen", "krin", "troph", "form", "oid", "il",
]);
/// What stands before the suffix of an adjective is at least this long.
const SHORTEST_ROOT: usize = 4;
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
    for letter in word.chars() {
        match letter {
            _ if letter.is_ascii() => folded.push(letter.to_ascii_lowercase()),
            'а'..='я' => folded.push(letter),
            'ä' | 'Ä' => folded.push_str("ae"),
            'ö' | 'Ö' => folded.push_str("oe"),
            'ü' | 'Ü' => folded.push_str("ue"),
            'ß' | 'ẞ' => folded.push_str("ss"),
            '\u{308}' => folded.push('e'),
            _ => folded.extend(letter.to_lowercase()),
        }
    }
    folded
}

/// The stem of a folded word, if it looks like an adjective, with or without an ending.
pub fn adjective_stem(word: &str) -> Option<&str> {
    let is_adjective = |stem: &&str| {
        ADJECTIVE_SUFFIXES.marks(stem, SHORTEST_ROOT) || possible_tags(stem).meets(Tags::of(&[Tag::Adjd, Tag::Vvpp]))
    };
    ADJECTIVE_ENDINGS.stems(word).chain([word]).find(is_adjective)
}

/// A folded word has the suffix of an adjective, and an ending after that.
pub fn looks_attributive(word: &str) -> bool {
    ADJECTIVE_ENDINGS.stems(word).any(|stem| ADJECTIVE_SUFFIXES.marks(stem, SHORTEST_ROOT))
}

/// The lines of a word list, each as its label and its words. A comment begins with `#`.
pub fn labelled_lines(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "))
}

/// One spelling for all that doctors write: without umlauts, which plurals add and scanners drop, and with the Latin
/// c as k or z. "Ödem", "Oedem" and "Odem" have one key, and so have "Carcinom" and "Karzinom".
fn key(folded: &str) -> Key {
    let (bytes, mut plain) = (folded.as_bytes(), SmallVec::<[u8; 40]>::new());
    for (at, &letter) in bytes.iter().enumerate() {
        match (&bytes[..at], letter, &bytes[at + 1..]) {
            ([.., b'a' | b'o' | b'u'], b'e', [_, ..]) => {}
            (_, b'c', [b'e' | b'i' | b'y', ..] | [b'o' | b'a', b'e', ..]) => plain.push(b'z'),
            (_, b'c', [b'h' | b'k', ..]) => plain.push(letter),
            (_, b'c', _) if bytes.len() > 2 => plain.push(b'k'),
            _ => plain.push(letter),
        }
    }
    Key::exact(str::from_utf8(&plain).expect("only ASCII letters were changed"))
}

/// The first three letters of a word in lower case, which all its forms and spellings have in common.
pub fn onset(word: &str) -> [char; 3] {
    let (mut onset, mut last) = (['\0'; 3], ' ');
    let is_heard = |&letter: &char| !matches!((std::mem::replace(&mut last, letter), letter), ('a' | 'o' | 'u', 'e'));
    for (place, letter) in onset.iter_mut().zip(word.chars().filter(is_heard)) {
        *place = match letter {
            'ä' => 'a',
            'ö' => 'o',
            'ü' => 'u',
            'ß' => 's',
            'c' | 'z' => 'k',
            other => other,
        };
    }
    onset
}

impl Morphology for German {
    fn analyze(&self, word: &str) -> Word {
        let folded = fold(word);
        let reading = |lemma: &str, pos, cells, probability| Reading {
            lemma: lemma.into(),
            key: key(lemma),
            pos,
            cells,
            probability,
        };
        let closed = listed_tags(&folded);
        if let Some(tag) = closed.iter().next().filter(|_| !closed.meets(Tags::OPEN.without(Tag::Adv.into()))) {
            let own = Reading { lemma: word.into(), ..reading(&folded, tag.pos(), Cells::NONE, 0.5) };
            return Word::new(word, vec![own]);
        }
        // The first reading is the one under which a declared term is filed.
        let (mut readings, as_noun) = (Vec::with_capacity(4), cells(&folded, Tag::Nn));
        readings.extend(adjective_stem(&folded).map(|stem| reading(stem, Pos::Adj, cells(&folded, Tag::Adja), 0.5)));
        readings.push(reading(&folded, Pos::Noun, as_noun, if readings.is_empty() { 0.5 } else { 0.1 }));
        let last_letter = folded.as_bytes().last();
        for (ending, replacement) in NOUN_ENDINGS.iter().filter(|it| it.0.as_bytes().last() == last_letter) {
            // "Bein" is no form of "bei".
            let inflects = |stem: &&str| stem.len() > 2 && !listed_tags(stem).meets(Tags::PREPOSITION);
            let Some(stem) = folded.strip_suffix(ending).filter(inflects) else { continue };
            // "kortikalen" is no form of "Kortikalis".
            if *replacement == "is" && looks_attributive(&folded) {
                continue;
            }
            let lemma = [stem, replacement].concat();
            readings.push(reading(adjective_stem(&lemma).unwrap_or(&lemma), Pos::Noun, as_noun, 0.1));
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
        for (form, term) in [
            ("Blutung", "Blut"),
            ("Blut", "Blutung"),
            ("Ileum", "Ileus"),
            ("leben", "Leber"),
            ("Bein", "bei"),
            ("kortikalen", "Kortikalis"),
        ] {
            assert!(!is_form_of(form, term), "{form} is no form of {term}");
        }
    }
}
