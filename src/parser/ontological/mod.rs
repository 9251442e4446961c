//! Ontology-driven parsing, after Geltser et al.: the ontology says what can be linked, and rules say how.

mod attach;
mod homonyms;
pub(super) mod join;
pub mod licence;
mod number;
mod paper;
mod phrases;
pub(super) mod share;
mod unfold;

pub use paper::paper;

use super::{Model, Tree};

/// The default strategy.
pub fn parse(model: &Model, text: &str, tree: &mut Tree) {
    if model.lexicon.has_obo_terms {
        homonyms::rank(model, text, tree);
    }
    unfold::characteristics(model, tree);
    join::neighbours(model, text, tree);
    attach::terms(model, text, tree);
    share::values(model, tree);
}
