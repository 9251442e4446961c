//! What the project itself declares in our language, as opposed to what it inherits or keeps in OBO files.

use crate::ontology::{Concept, ConceptId, Kind, Label, Ontology, Site};
use crate::project::{File, Snapshot};
use crate::rules::{Origin, Rules};
use crate::syntax::{Name, Node, Place, Segment, Target};

/// The concepts that it declares or adds to. If there are none, the graph is not linked.
pub fn concepts(snapshot: &Snapshot) -> impl Iterator<Item = (ConceptId, &Concept)> {
    let ontology = snapshot.own_files().any(|file| !file.sites.is_empty()).then(|| snapshot.ontology());
    let all = ontology.into_iter().flat_map(|ontology| ontology.ids().map(|id| (id, &ontology[id])));
    all.filter(|(_, concept)| concept.kind() != Kind::Term && sites(snapshot, concept).next().is_some())
}

pub fn sites<'a>(snapshot: &'a Snapshot, concept: &'a Concept) -> impl Iterator<Item = &'a Site> {
    concept.sites.iter().filter(|site| !snapshot.file(site.file).inherited)
}

/// The name and the synonyms of a concept, each with its place. A group that is opened again has one name.
pub fn labels(concept: &Concept) -> impl Iterator<Item = (&Label, Place)> {
    let synonyms = (concept.sites.iter())
        .flat_map(|site| site.declaration.synonyms.iter().map(|label| (label, site.place(label.span))));
    std::iter::once((&concept.declaration().name, concept.place())).chain(synonyms)
}

/// The set, the characteristic or the finding that a value is declared in, at whatever depth.
pub fn container(ontology: &Ontology, value: ConceptId) -> Option<ConceptId> {
    ontology.homes(value).find(|&home| ontology[home].kind() != Kind::Value)
}

/// The compiled rules, if some of them are its own.
pub fn rules(snapshot: &Snapshot) -> Option<&Rules> {
    snapshot.own_files().any(File::has_rules).then(|| &**snapshot.rules())
}

pub fn has(snapshot: &Snapshot, rule: &Origin) -> bool {
    !snapshot.file(rule.place.file).inherited
}

/// Every name that a statement declares or refers to. Samples and comments have none.
pub fn names(snapshot: &Snapshot) -> impl Iterator<Item = (Node<'_>, &Name)> {
    let nodes = snapshot.own_files().filter_map(File::outline).flat_map(|outline| outline.nodes());
    nodes.flat_map(|node| {
        let paths = node.targets().iter().filter_map(|it| if let Target::Path(path) = it { Some(path) } else { None });
        let segments = paths.flat_map(|path| &path.segments).filter_map(Segment::name);
        node.name().into_iter().chain(node.list()).chain(segments).map(move |name| (node, name))
    })
}
