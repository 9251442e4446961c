//! How a word is written.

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
        // The last part of a compound decides: "ST-Hebung" is a noun and "KM-affin" is not.
        let text =
            text.rsplit('-').find(|part| part.chars().filter(|char| char.is_alphabetic()).count() > 2).unwrap_or(text);
        let mut letters = text.chars().filter(|char| char.is_alphabetic());
        match (letters.next(), text.bytes().any(|byte| byte.is_ascii_digit())) {
            (None, true) => Shape::Number,
            (None, false) => Shape::Sign,
            (Some(_), true) => Shape::Code,
            (Some(first), false) if !first.is_uppercase() => Shape::Lower,
            _ if letters.all(char::is_uppercase) => Shape::Capitals,
            _ => Shape::Capitalised,
        }
    }
}
