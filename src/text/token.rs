//! Words, numbers and punctuation.

use std::hint::select_unpredictable;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::sift;
use crate::syntax::is_invisible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Byte offsets in the text.
    pub start: u32,
    pub end: u32,
    pub kind: TokenKind,
    /// What separates it from the token before.
    pub gap: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Letters, with any hyphens, slashes and apostrophes between them. Latin ones may run on into digits: L4, B12.
    Word,
    /// Digits, with any full stops and commas between them.
    Number,
    Sign(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Space,
    /// A line break after a long line, which may only have been wrapped.
    Wrap,
    /// A line break after a short line, a blank line, or the start of the text.
    Line,
}

/// The sign that "(-)" is, which forms have for "no".
pub const MINUS: char = '⊖';

/// No editor wraps lines that are shorter than this.
const WRAP_WIDTH: usize = 50;

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(self, text: &str) -> &str {
        &text[self.range()]
    }
}

/// Splits a text of less than 4 GiB. Every character but white space and invisible ones is in one token.
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    tokenize_into(text, &mut tokens);
    tokens
}

/// Replaces what `tokens` holds.
pub fn tokenize_into(text: &str, tokens: &mut Vec<Token>) {
    tokens.clear();
    tokens.reserve(text.len() / 6 + 2);
    let (mut at, mut line_start, mut gap) = (0, 0, Gap::Line);
    loop {
        let (kind, length) = match (common_token(&text.as_bytes()[at..]), text.as_bytes().get(at)) {
            (Some(token), _) => token,
            // "10x7", "cough x3 days"
            (None, Some(b'x' | b'X')) if text.as_bytes().get(at + 1).is_some_and(u8::is_ascii_digit) => {
                (TokenKind::Word, 1)
            }
            (None, _) => {
                let Some(letter) = text[at..].chars().next() else { return };
                let Some(token) = first_token(letter, &text[at..]) else {
                    if letter == '\n' || letter == '\r' && !text[at..].starts_with("\r\n") {
                        let long = text[line_start..at].trim_end().chars().nth(WRAP_WIDTH - 1).is_some();
                        (gap, line_start) = (if long { Gap::Wrap } else { Gap::Line }, at + 1);
                    } else if gap == Gap::None {
                        gap = Gap::Space;
                    }
                    at += letter.len_utf8();
                    continue;
                };
                token
            }
        };
        tokens.push(Token { start: at as u32, end: (at + length) as u32, kind, gap });
        let is_spaced = text.as_bytes().get(at + length) == Some(&b' ');
        (at, gap) = (at + length + usize::from(is_spaced), select_unpredictable(is_spaced, Gap::Space, Gap::None));
    }
}

/// The kind and the length of the token that begins a text with `letter`, unless that is blank.
fn first_token(letter: char, text: &str) -> Option<(TokenKind, usize)> {
    Some(if is_letter(letter) {
        (TokenKind::Word, word_length(text))
    } else if letter.is_ascii_digit() {
        (TokenKind::Number, number_length(text.as_bytes()))
    } else if letter.is_whitespace() || letter.is_control() || is_invisible(letter) {
        return None;
    } else if text.starts_with("(-)") {
        (TokenKind::Sign(MINUS), 3)
    } else {
        (TokenKind::Sign(letter), letter.len_utf8())
    })
}

/// `char::is_uppercase`, which is slow outside ASCII, with a short cut for Cyrillic.
pub fn is_capital(letter: char) -> bool {
    if ('А'..='я').contains(&letter) { letter <= 'Я' } else { letter.is_uppercase() }
}

pub fn is_letter(letter: char) -> bool {
    matches!(letter, 'а'..='я' | 'А'..='Я') || letter.is_alphabetic()
}

fn word_length(text: &str) -> usize {
    let (mut end, mut latin, mut joiner) = (0, true, false);
    for (at, letter) in text.char_indices() {
        if is_letter(letter) {
            latin &= letter <= 'ɏ';
        } else if !joiner && matches!(letter, '-' | '‐' | '‑' | '/' | '\\' | '\'' | '’') {
            joiner = true;
            continue;
        } else if is_invisible(letter) {
            continue;
        } else if joiner || !(latin && letter.is_ascii_digit() || !letter.is_ascii() && is_combining_mark(letter)) {
            break;
        }
        (end, joiner) = (at + letter.len_utf8(), false);
    }
    end
}

/// A short cut, with no branch, for a comma, a stop, and up to 16 letters from U+0400 to U+047F before a plain sign.
#[inline]
fn common_token(text: &[u8]) -> Option<(TokenKind, usize)> {
    const SECOND_BYTES: u32 = 0xaaaa_aaaa;
    let length = (sift::bytes(text, 0xfe, 0xd0) | SECOND_BYTES).trailing_ones() as usize;
    let after = text.get(length).copied().unwrap_or(b' ');
    let is_sign = (after == b',') | (after == b'.');
    let is_word = length > 0;
    let is_common = is_sign | is_word & (after == b' ');
    is_common.then_some((select_unpredictable(is_word, TokenKind::Word, TokenKind::Sign(after.into())), length.max(1)))
}

fn number_length(text: &[u8]) -> usize {
    let inside = |at: usize| matches!(text[at], b'.' | b',') && text.get(at + 1).is_some_and(u8::is_ascii_digit);
    (0..text.len()).find(|&at| !text[at].is_ascii_digit() && !inside(at)).unwrap_or(text.len())
}

/// The value of a number with a decimal point or comma. A date has none.
pub fn number(written: &str) -> Option<f64> {
    if let Ok(whole) = written.parse::<u32>() {
        return Some(whole.into());
    }
    let value = if written.contains(',') { written.replace(',', ".").parse() } else { written.parse::<f64>() };
    value.ok().filter(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        tokenize(text).iter().map(|token| token.text(text)).collect()
    }

    #[test]
    fn abbreviations_stay_whole() {
        assert_eq!(words("отд.поз-ка, т\\бедренном- к/с"), ["отд", ".", "поз-ка", ",", "т\\бедренном", "-", "к/с"]);
    }

    #[test]
    fn numbers_part_from_words() {
        assert_eq!(words("до37,5. 3раза L4/5"), ["до", "37,5", ".", "3", "раза", "L4", "/", "5"]);
        assert_eq!(words("10x7 x3"), ["10", "x", "7", "x", "3"]);
        assert_eq!((number("37,5"), number("1.2.2020")), (Some(37.5), None));
    }

    #[test]
    fn line_ends_of_every_system_are_alike() {
        for text in ["a\nb c", "a\r\nb c", "a\rb c"] {
            assert_eq!(tokenize(text).iter().map(|it| it.gap).collect::<Vec<_>>(), [Gap::Line, Gap::Line, Gap::Space]);
        }
    }
}
