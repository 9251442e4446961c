//! The ontology as a tree to browse, whatever files it comes from.

use itertools::Itertools;

use crate::ontology::{Concept, ConceptId, Flag, Ontology};
use crate::project::Snapshot;
use crate::syntax::{Key, Place};

/// Without obsolete terms, of which an OBO file can have hundreds with no parent.
pub fn top_concepts(snapshot: &Snapshot) -> Vec<ConceptId> {
    let ontology = snapshot.ontology();
    ontology.roots().filter(|&id| !ontology[id].has(Flag::Deprecated) || !ontology[id].children.is_empty()).collect()
}

pub fn broader(snapshot: &Snapshot, id: ConceptId) -> Vec<ConceptId> {
    snapshot.ontology()[id].parents.to_vec()
}

/// The concepts under it, and the sets that it uses.
pub fn narrower(snapshot: &Snapshot, id: ConceptId) -> Vec<ConceptId> {
    let ontology = snapshot.ontology();
    ontology[id].children.iter().chain(ontology.uses(id)).copied().unique().collect()
}

/// Where the project's own files declare it.
pub fn declarations(snapshot: &Snapshot, id: ConceptId) -> Vec<Place> {
    let own = snapshot.ontology()[id].sites.iter().filter(|site| !snapshot.file(site.file).inherited);
    own.map(|site| site.place(site.declaration.name.span)).collect()
}

/// A few words to show beside its name: its codes, or else its first synonyms.
pub fn concept_detail(concept: &Concept) -> Option<String> {
    let details = [concept.codes().join(", "), concept.synonyms().take(3).map(|it| &it.text).join(", ")];
    details.into_iter().find(|detail| !detail.is_empty())
}

/// The segments of its path, by which it can be found again after an edit.
pub fn concept_names(ontology: &Ontology, id: ConceptId) -> Vec<&str> {
    let name = |id: ConceptId| ontology[id].id().map_or(ontology[id].name(), |id| &id.text);
    ontology.homes(id).map(name).collect_vec().into_iter().rev().collect()
}

pub fn concept_named(ontology: &Ontology, names: &[String]) -> Option<ConceptId> {
    ontology.named(Key::of(names.last()?)).iter().copied().find(|&id| concept_names(ontology, id) == names)
}
