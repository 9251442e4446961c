//! What a term came to be in its tree.

use crate::ontology::Kind;
use crate::parser::{Link, Model};
use crate::terms::{Meaning, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum TermKind {
    Finding,
    Value,
    Characteristic,
    Group,
    Function,
    Unknown,
}

impl TermKind {
    /// `link` is the term's own.
    pub fn of(model: &Model, term: &Term, link: Option<&Link>) -> Self {
        let fit = term.likeliest().map(|concept| model.rules.fit(concept));
        match (term.meaning, fit) {
            _ if link.is_some_and(|link| link.holder.is_some()) => Self::Value,
            (_, Some(fit)) if fit.is_finding => Self::Finding,
            (_, Some(fit)) if fit.kind == Kind::Group => Self::Group,
            (_, Some(fit)) if fit.kind == Kind::Characteristic => Self::Characteristic,
            (Meaning::Concept, _) => Self::Value,
            (Meaning::Unknown, _) => Self::Unknown,
            _ => Self::Function,
        }
    }
}
