//! Names, and when two of them are the same.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A name as written, with its quotes and escapes taken off.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub text: Box<str>,
    pub key: Key,
    /// Byte columns in its line, quotes included.
    pub columns: Range<u32>,
}

impl Name {
    pub fn new(text: impl Into<Box<str>>, columns: Range<u32>) -> Self {
        let text = text.into();
        Self { key: Key::of(&text), text, columns }
    }
}

/// The identity of a name or a word: a 64-bit hash of its folded text. Unlike an interned string, it needs no
/// shared table, and leaves nothing behind in a server that runs for days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub fn of(text: &str) -> Self {
        if is_folded(text) { Self::exact(text) } else { Self::exact(&fold(text)) }
    }

    /// The key of text that is already folded, or whose case matters.
    pub fn exact(text: &str) -> Self {
        Self::of_bytes(text.as_bytes())
    }

    #[inline]
    pub fn of_bytes(text: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(text))
    }
}

/// Makes one key of many values.
#[derive(Default)]
pub struct Digest(FxHasher);

impl Digest {
    pub fn of(value: impl Hash) -> Self {
        let mut digest = Self::default();
        digest.add(value);
        digest
    }

    pub fn of_all(values: impl Iterator<Item = impl Hash>) -> Key {
        // The start tells a run of zeros from a shorter one.
        let mut digest = Self::of(1);
        values.for_each(|value| digest.add(value));
        digest.key()
    }

    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    /// The hasher is quick, but only a sum of products until its bits are mixed.
    pub fn key(&self) -> Key {
        Key::of_bytes(&self.0.finish().to_le_bytes())
    }
}

/// Lower case, composed, with single spaces, е for ё, and no stress marks or invisible characters.
pub fn fold(text: &str) -> String {
    if is_folded(text) {
        return text.to_owned();
    }
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        if word.is_ascii() {
            let start = folded.len();
            folded.push_str(word);
            folded[start..].make_ascii_lowercase();
        } else if word.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
            // Most words have no capital but the first.
            let (first, rest) = word.split_at(word.ceil_char_boundary(1));
            let (unfolded, rest) = if is_folded(rest) { (first, rest) } else { (word, "") };
            unfolded.chars().for_each(|letter| push_folded(&mut folded, letter));
            folded.push_str(rest);
        } else {
            let letters = word.nfc().filter(|&letter| !is_invisible(letter) && !is_combining_mark(letter));
            letters.for_each(|letter| push_folded(&mut folded, letter));
        }
    }
    folded
}

/// Most words are, as they are written.
fn is_folded(text: &str) -> bool {
    text.chars().all(|letter| matches!(letter, 'а'..='я' | 'a'..='z' | '0'..='9' | '-'))
}

/// A byte of ASCII, of À to ÿ, or of Ѐ to ѿ, which normalisation leaves as they are.
fn is_plain(byte: u8) -> bool {
    matches!(byte, 0..=0xbf | 0xc3 | 0xd0 | 0xd1)
}

fn push_folded(folded: &mut String, letter: char) {
    match letter {
        'ё' | 'Ё' => folded.push('е'),
        'а'..='я' | 'a'..='z' => folded.push(letter),
        'А'..='Я' => folded.extend(char::from_u32(letter as u32 + 0x20)),
        '’' => folded.push('\''),
        _ => folded.extend(letter.to_lowercase()),
    }
}

/// Characters that take no room, which text picks up from word processors and the web.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// A name as it must be written in a file. A line break, which no name can hold, becomes a space.
pub fn quote(name: &str) -> Cow<'_, str> {
    let special = name.contains(['/', '|', '=', '#', '"', '*', ':', '\n', '\r']) || name.starts_with('>');
    if !special && !name.is_empty() {
        return Cow::Borrowed(name);
    }
    Cow::Owned(format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ")))
}

/// The candidate that `typed` is most likely a misspelling of.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let limit = (length / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= limit)
        .map(|candidate| (strsim::osa_distance(&typed, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= limit)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_that_look_alike_are_one_name() {
        assert_eq!(Key::of("Отёк  ше\u{ad}и"), Key::of("отек\u{a0}шеи"));
        assert_eq!(Key::of("шеи\u{306}ный"), Key::of("Шейный"));
        assert_ne!(Key::of("боли"), Key::of("бели"));
    }

    #[test]
    fn only_special_names_are_quoted() {
        assert_eq!(quote("Back pain"), "Back pain");
        assert_eq!(quote(r#"N/V "a\b""#), r#""N/V \"a\\b\"""#);
    }

    #[test]
    fn a_distant_name_is_no_guess() {
        assert_eq!(closest("Pians", ["Pains", "Plans"]), Some("Pains"));
        assert_eq!(closest("Fever", ["Pains"]), None);
    }
}
