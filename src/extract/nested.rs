//! Findings that a longer term implies: "carcinoma" in "basal cell carcinoma", but not "pain" in "pain insensitivity".

use super::Finding;
use crate::ontology::{ConceptId, Label};
use crate::parser::{Model, Tree};
use crate::terms::Nested;

/// The findings, each followed by those inside its term. These have its status, and leave the values to it.
pub fn with_nested(model: &Model, tree: &Tree, findings: Vec<Finding>) -> Vec<Finding> {
    if findings.iter().all(|finding| tree.terms[finding.term].nested.is_empty()) {
        return findings;
    }
    let mut all: Vec<Finding> = Vec::with_capacity(2 * findings.len());
    let mut later = findings.into_iter();
    while let Some(outer) = later.next() {
        let Finding { term, concept, status, cue, .. } = outer;
        all.push(outer);
        for (index, inner) in tree.terms[term].nested.iter().enumerate() {
            let implied = inner.is_genus
                && is_named_after(model, concept, inner.concept)
                && holds_name(model, concept, inner.concept)
                || model.ontology.lineage(concept).contains(&inner.concept);
            if implied && model.rules.fit(inner.concept).is_finding && !is_repeat(tree, &all, later.as_slice(), inner) {
                all.push(Finding {
                    term,
                    nested: Some(index),
                    concept: inner.concept,
                    status,
                    cue,
                    values: Vec::new(),
                });
            }
        }
    }
    all
}

/// A synonym is no evidence: an "acoustic neuroma" is named Vestibular schwannoma, and is no neuroma.
fn is_named_after(model: &Model, outer: ConceptId, inner: ConceptId) -> bool {
    let head = |label: &Label| {
        let phrase = label.phrase(model.language());
        phrase.words.get(phrase.head).map(|word| word.key)
    };
    let (outer, inner) = (head(&model.ontology[outer].declaration().name), &model.ontology[inner]);
    inner.labels().any(|label| head(label) == outer)
}

/// One of the longer term's labels holds the other's name. "Weakness" is a synonym of Asthenia, and a facial weakness
/// is no asthenia.
fn holds_name(model: &Model, outer: ConceptId, inner: ConceptId) -> bool {
    let name = &model.ontology[inner].declaration().name.phrase(model.language()).words;
    model.ontology[outer].labels().any(|label| {
        let words = &label.phrase(model.language()).words;
        name.iter().all(|wanted| words.iter().any(|word| word.key == wanted.key))
    })
}

/// The members of a packed list have words in common: "palmar and plantar pits".
fn is_repeat(tree: &Tree, earlier: &[Finding], later: &[Finding], inner: &Nested) -> bool {
    const LONGEST_LIST: usize = 32;
    let mut near = earlier.iter().rev().take(LONGEST_LIST).chain(later.iter().take(LONGEST_LIST));
    near.any(|it| it.concept == inner.concept && it.tokens(tree) == &inner.tokens[..])
}
