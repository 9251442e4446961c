//! An abbreviation may be a synonym of several OBO terms. Beside "VSD", "ASD" is a defect of the heart, and not autism.

use std::cmp::Reverse;

use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Tree};
use crate::terms::Term;
use crate::text::is_capitals;

/// How many terms on each side are its context.
const CONTEXT: usize = 60;

/// Puts first the concept that has the most ancestors in common with a term of its context.
pub fn rank(model: &Model, text: &str, tree: &mut Tree) {
    let is_ambiguous = |term: &Term| {
        let written = || tree.tokens[term.head as usize].text(text);
        let is_label = |&concept: &ConceptId| model.ontology[concept].labels().any(|label| *label.text == *written());
        (term.kinds == Kind::Term) & (term.concepts.len() > 1)
            && is_capitals(written())
            && term.concepts.iter().all(is_label)
    };
    for at in 0..tree.terms.len() {
        if !is_ambiguous(&tree.terms[at]) {
            continue;
        }
        let around = tree.terms[..at].iter().rev().take(CONTEXT).chain(tree.terms[at..].iter().take(CONTEXT));
        let context = around.filter(|it| !is_ambiguous(it)).filter_map(|it| it.concepts.first());
        let context: Vec<Vec<ConceptId>> = context.map(|&it| model.ontology.lineage(it)).collect();
        tree.terms[at].concepts.sort_by_cached_key(|&concept| {
            let own = model.ontology.lineage(concept);
            Reverse(context.iter().map(|other| other.iter().filter(|it| own.contains(it)).count()).max())
        });
    }
}
