//! Several asserted parents. Most large ontologies have thousands, so they are looked for only on request.

use itertools::Itertools;

use super::{Lint, WARNING};
use crate::ontology::obo::{StanzaKind, Tag};
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[Lint {
    name: "multiple-asserted-superclasses",
    summary: "A term has more than one `is_a`.",
    reason: "Some projects assert one parent, and leave the others to a reasoner.",
    file: WARNING.file,
    bad: "[Term]\nid: X:1\nis_a: Y:1\nis_a: Y:2\n",
    good: "[Term]\nid: X:1\nis_a: Y:1\n",
    ..Lint::OFF
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let graph = snapshot.obo();
    let parents = graph.edges().filter(|it| it.link.tag == Tag::IsA && graph.node(it.source).kind == StanzaKind::Term);
    let further = parents.tuple_windows().filter(|(before, edge)| before.source == edge.source);
    let message = "this term already has an `is_a`";
    further.map(|(_, edge)| Diagnostic::new("multiple-asserted-superclasses", edge.place(), message)).collect()
}
