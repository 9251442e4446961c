//! The classes that a token or a concept is in.

use super::Class;
use crate::ontology::Kind;
use crate::text::TokenKind;
use crate::text::german::Shape;

impl Class {
    pub fn of_token(kind: TokenKind, written: &str) -> impl Iterator<Item = Self> {
        let classes: &[Self] = match (kind, Shape::of(written)) {
            (TokenKind::Sign(_), _) => &[Self::Sign],
            (TokenKind::Number, _) => &[Self::Digits],
            (_, Shape::Lower) => &[Self::Word, Self::Lower],
            (_, Shape::Capitalised) => &[Self::Word, Self::Capitalised],
            (_, Shape::Capitals) => &[Self::Word, Self::Capitals],
            _ => &[Self::Word],
        };
        classes.iter().copied()
    }

    pub fn of_kind(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Symptom => Some(Self::Symptom),
            Kind::Factor => Some(Self::Factor),
            Kind::Disease => Some(Self::Disease),
            Kind::Value => Some(Self::Value),
            Kind::Characteristic => Some(Self::Characteristic),
            _ => None,
        }
    }
}
