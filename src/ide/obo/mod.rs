//! Editor features in OBO files, and on the `code` lines that name their terms. They read `obo::Graph`, and ask for
//! the concept graph only where other files may have a part.

mod completion;
mod hover;
mod rename;
mod search;
mod structure;

pub use completion::{complete, complete_code};
pub use hover::hover;
pub use rename::{prepare_rename, relabel, rename};
pub use structure::{folds, hints, symbols};

use super::Position;
use super::mentions::{Mention, Use};
use crate::ontology::ConceptId;
use crate::ontology::obo::{NodeId, Part, Tag};
use crate::project::Snapshot;
use crate::syntax::{Key, Keyword, Place};

/// The stanza that the text under the cursor stands for.
#[derive(Clone, Copy)]
struct Target {
    node: NodeId,
    place: Place,
    /// The text is its id, and not a name of it.
    is_id: bool,
}

fn target(snapshot: &Snapshot, at: Position) -> Option<Target> {
    let Some(document) = snapshot.file(at.file).obo() else {
        let code = at.node(snapshot).filter(|node| node.keyword() == Some(Keyword::Code))?;
        let place = Some(code.place(&code.name()?.columns)).filter(|&place| at.touches(place))?;
        return Some(Target { node: snapshot.obo().find(at.file, &code.name()?.text)?, place, is_id: true });
    };
    let stanza = document.stanza_at(at.line);
    let clause = stanza.clause(at.line)?;
    let touched = |part: &Part| at.touches(stanza.place(part.span));
    let (part, id, is_id) = match (clause.tag, clause.words.iter().copied().find(touched)) {
        (Tag::Name | Tag::Synonym, _) => (Some(clause.content()).filter(touched)?, stanza.id()?, false),
        (_, Some(word)) => (word, word, true),
        (tag, None) if Tag::REFERENCES.contains(tag) => (clause.comment.filter(touched)?, *clause.words.last()?, false),
        _ => return None,
    };
    Some(Target { node: snapshot.obo().find(at.file, &id.text())?, place: stanza.place(part.span), is_id })
}

pub fn definition(snapshot: &Snapshot, at: Position) -> Option<Vec<Place>> {
    Some(vec![snapshot.obo().stanza(target(snapshot, at)?.node).heading()])
}

pub fn references(snapshot: &Snapshot, at: Position, with_declaration: bool) -> Option<Vec<Place>> {
    // Editors ask at every move of the cursor, so in an OBO file an empty answer is final.
    let Some(Target { node, .. }) = target(snapshot, at) else {
        return snapshot.file(at.file).obo().map(|_| Vec::new());
    };
    let mut places = match concept(snapshot, node, has_outlines(snapshot)) {
        Some(concept) => super::concept_references(snapshot, &[concept], false),
        None => uses(snapshot, node),
    };
    places.extend(with_declaration.then(|| snapshot.obo().stanza(node).heading()));
    places.sort_unstable();
    Some(places)
}

/// The term under the cursor, for the features that work on concepts.
pub fn mention(snapshot: &Snapshot, at: Position) -> Option<Mention> {
    let Target { node, place, .. } = target(snapshot, at)?;
    Some(Mention { place, concept: concept(snapshot, node, true)?, usage: Use::Alias })
}

/// Where OBO files and `code` lines name a concept.
pub fn concept_uses(snapshot: &Snapshot, id: ConceptId) -> Vec<Place> {
    let concept = &snapshot.ontology()[id];
    let node = concept.id().and_then(|id| snapshot.obo().find(concept.place().file, &id.text));
    node.map(|node| uses(snapshot, node)).unwrap_or_default()
}

fn uses(snapshot: &Snapshot, node: NodeId) -> Vec<Place> {
    let graph = snapshot.obo();
    let links = graph.edges().filter(|edge| edge.target == Some(node)).map(|edge| edge.place());
    let sites = snapshot.own_files().flat_map(|file| &file.sites);
    let codes = sites.flat_map(|site| site.declaration.codes.iter().map(move |code| (site, code)));
    let codes = codes.filter(|(site, code)| graph.find(site.file, &code.text) == Some(node));
    links.chain(codes.map(|(site, code)| site.place(code.span))).collect()
}

/// `None` for a relation, or if it is not `wanted`: linking a large ontology takes a moment.
fn concept(snapshot: &Snapshot, node: NodeId, wanted: bool) -> Option<ConceptId> {
    let key = Key::of(&snapshot.obo().stanza(node).id().filter(|_| wanted)?.text());
    let ontology = snapshot.ontology();
    ontology.named(key).iter().copied().find(|&id| ontology[id].id().is_some_and(|id| id.key == key))
}

fn has_outlines(snapshot: &Snapshot) -> bool {
    snapshot.own_files().any(|file| file.outline().is_some())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::ide::fixture::{self, shown};
    use crate::ide::{self, Position};
    use crate::project::Snapshot;
    use crate::syntax::Place;

    /// The fixture's `Pain` has the first id as its `code`.
    const TERMS: &str = "\
subsetdef: core \"Core\"
[Typedef]
id: part_of
[Term]
id: HP:0012531
name: Soreness
[Term]
id: HP:0002315
name: Headache
def: \"Pain in the head.\" []
synonym: \"Cephalgia\" RELATED []
is_a: HP:0012531 ! Soreness
[Term]
id: HP:0000001
name: obsolete Headaches
is_obsolete: true
[Term]
id: HP:0002076
";

    /// `lines` end the last stanza of the file.
    #[track_caller]
    pub fn check(lines: &str, feature: impl FnOnce(&Snapshot, Position) -> String, expected: &str) {
        fixture::check("x.obo", &format!("{TERMS}{lines}"), feature, expected);
    }

    fn listed(snapshot: &Snapshot, places: Vec<Place>) -> String {
        places.into_iter().map(|place| shown(snapshot, place)).join(", ")
    }

    #[test]
    fn an_id_or_its_comment_leads_to_its_stanza() {
        let definition = |snapshot: &Snapshot, at| listed(snapshot, ide::definition(snapshot, at));
        check("is_a: HP:00$002315", definition, "x.obo:8 HP:0002315");
        check("is_a: HP:0002315 ! Head$0ache", definition, "x.obo:8 HP:0002315");
        check("relationship: part$0_of Y:1", definition, "x.obo:3 part_of");
        check("is_a: Y:$01", definition, "");
    }

    #[test]
    fn references_include_codes() {
        let references = |snapshot: &Snapshot, at| listed(snapshot, ide::references(snapshot, at, false));
        check("is_a: $0HP:0012531", references, "base.onto:13 HP:0012531, x.obo:12 HP:0012531, x.obo:19 HP:0012531");
    }

    #[test]
    fn the_hierarchy_starts_from_any_id() {
        let parents = |snapshot: &Snapshot, at| {
            let parents = ide::broader(snapshot, ide::concepts_at(snapshot, at)[0]);
            parents.into_iter().map(|id| snapshot.ontology()[id].name()).join(", ")
        };
        check("is_a: $0HP:0002315", parents, "Soreness");
    }
}
