//! The terms of a text, as they are kept from one edit to the next.

use std::sync::Arc;

use super::inquiry::Questions;
use super::{Finder, Sequence, Term};
use crate::ontology::ConceptId;

/// Cheap to clone. [`Changes::updater`](super::Changes::updater) brings it up to date.
#[derive(Clone, Debug)]
pub struct Kept {
    /// Its concepts have the numbers that they had when it was found.
    pub(super) found: Arc<Sequence>,
    /// Today's numbers of those, in their order.
    pub(super) concepts: Arc<[ConceptId]>,
    pub(super) has_nested: bool,
    pub(super) asked: Arc<Questions>,
}

impl Kept {
    /// The finder must be a [noting](Finder::noting) one.
    pub fn find(finder: &mut Finder, text: &str) -> Self {
        let mut found = finder.find(text);
        let concepts = concepts(&mut found).map(|concept| *concept).collect();
        let has_nested = found.terms.iter().any(|term| !term.nested.is_empty());
        Self { found: found.into(), concepts, has_nested, asked: finder.lexicon.take().into() }
    }

    /// All that its terms can name.
    pub fn concepts(&self) -> &[ConceptId] {
        &self.concepts
    }

    pub fn sequence(&self) -> Sequence {
        let mut sequence = Sequence::clone(&self.found);
        concepts(&mut sequence).zip(&*self.concepts).for_each(|(concept, &today)| *concept = today);
        sequence
    }
}

fn concepts(sequence: &mut Sequence) -> impl Iterator<Item = &mut ConceptId> {
    sequence.terms.iter_mut().flat_map(|Term { concepts, nested, .. }| {
        concepts.iter_mut().chain(nested.iter_mut().map(|it| &mut it.concept))
    })
}
