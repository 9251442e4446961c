//! How a word is written.

use crate::text::{is_capital, is_letter};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Lower,
    Capitalised,
    Capitals,
    /// Digits and signs only: `40`, `1-0-1`, `12.3.2024`.
    Number,
    /// Letters and digits: `L4/5`, `pT3`.
    Code,
    Sign,
}

impl Shape {
    pub fn of(text: &str) -> Shape {
        // Most words are plain, and need no more than this.
        if let [first, rest @ ..] = text.as_bytes()
            && !rest.is_empty()
            && first.is_ascii_alphabetic()
            && rest.iter().all(u8::is_ascii_lowercase)
        {
            return if first.is_ascii_lowercase() { Shape::Lower } else { Shape::Capitalised };
        }
        // The last part of a compound decides: "ST-Hebung" is a noun and "KM-affin" is not.
        let text =
            text.rsplit('-').find(|part| part.chars().filter(|char| is_letter(*char)).nth(2).is_some()).unwrap_or(text);
        let mut letters = text.chars().filter(|char| is_letter(*char));
        match (letters.next(), text.bytes().any(|byte| byte.is_ascii_digit())) {
            (None, true) => Shape::Number,
            (None, false) => Shape::Sign,
            (Some(_), true) => Shape::Code,
            (Some(first), false) if !is_capital(first) => Shape::Lower,
            _ if letters.all(is_capital) => Shape::Capitals,
            _ => Shape::Capitalised,
        }
    }
}
