//! Regular patterns over words, chunks and terms: the language of `chunk`, `repair` and `extract` rules.
//!
//! ```text
//! (ART | PPOSAT)[agreement=$a]? ap* head:NN[agreement=$a] &<Body/**> @side{0,2}
//! ```
//!
//! This module knows the operators and nothing of what they range over. A kind of rule brings an [`Alphabet`], a
//! [`Vocabulary`] that gives names their meaning when a pattern is compiled, and an [`Input`] to match against.

mod compile;
mod matcher;
mod start;
mod syntax;
#[cfg(test)]
mod tests;

use std::fmt::Debug;
use std::ops::Range;

pub use compile::{Label, Pattern, Vocabulary};
pub use matcher::{Capture, Input, Match, Matcher, Step};
pub use start::Start;
pub use syntax::{Atom, Expr, Name, parse};

/// The types that a kind of rule matches with.
pub trait Alphabet: Debug {
    /// A compiled [`Atom`].
    type Symbol: Debug;
    type Feature: Copy + Debug;
    type Value: Clone + Debug;
    type Start: Start;

    fn start(symbol: &Self::Symbol) -> Self::Start;

    /// What two values have in common, if anything: the cases that both allow, or the narrower of two concepts.
    fn unify(left: &Self::Value, right: &Self::Value) -> Option<Self::Value>;

    fn meet(left: &Self::Value, right: &Self::Value) -> bool {
        Self::unify(left, right).is_some()
    }
}

/// A fault in a pattern.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PatternError {
    /// Bytes, counted from the offset given to [`parse`].
    pub range: Range<usize>,
    pub message: String,
    /// What may have been meant in place of the range.
    pub guess: Option<String>,
}

impl PatternError {
    pub fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, message: message.into(), guess: None }
    }
}

/// Why a [`Vocabulary`] has no meaning for a name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    message: String,
    guess: Option<String>,
}

impl Refusal {
    /// `name` is not among the `known` ones, of which the closest is offered.
    pub fn unknown<'a>(message: impl Into<String>, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { message: message.into(), guess: crate::syntax::closest(name, known).map(str::to_owned) }
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self { message: message.to_owned(), guess: None }
    }
}
