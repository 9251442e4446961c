//! Fields whose value is one of a few fixed words.

use std::str::FromStr;

use strum::{Display, EnumString, VariantNames};

use super::Compiler;
use crate::syntax::{Diagnostic, Name, Node, closest};

/// Where a term stands, seen from the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Before,
    After,
}

/// How far apart two terms are, or may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    Adjacent,
    Clause,
    Sentence,
    Record,
}

/// Which of its head's neighbours a tail belongs to as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Sharing {
    /// Those that a conjunction joins to it.
    Conjoined,
    /// All of its list.
    List,
}

impl Compiler {
    /// The value of a setting.
    pub(super) fn choice<T: FromStr + VariantNames>(&mut self, field: Node) -> Option<T> {
        let name = field.name()?;
        name.text.parse().map_err(|_| self.not_among(field, name, T::VARIANTS)).ok()
    }

    pub(super) fn not_among(&mut self, field: Node, name: &Name, choices: &[&str]) {
        let message = format!("`{}` is not one of {}", name.text, choices.join(", "));
        let guess = closest(&name.text, choices.iter().copied());
        self.problems.push(Diagnostic::new("invalid-rule", field.place(&name.columns), message).with_guess(guess));
    }
}
