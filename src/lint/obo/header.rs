//! What the header says of the ontology.

use std::path::Path;

use super::{INFO, Lint, WARNING};
use crate::ontology::obo::{Document, Stanza, Tag};
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[
    Lint {
        name: "missing-ontology-title",
        summary: "The header has no title.",
        reason: "Registries and browsers show it.",
        bad: "ontology: x\n",
        good: "ontology: x\nproperty_value: dcterms:title \"Chest symptoms\" xsd:string\n",
        ..WARNING
    },
    Lint {
        name: "missing-ontology-description",
        summary: "The header has no description.",
        reason: "It tells people whether the ontology covers what they need.",
        bad: "ontology: x\n",
        good: "ontology: x\nproperty_value: dcterms:description \"What patients report.\" xsd:string\n",
        ..WARNING
    },
    Lint {
        name: "missing-ontology-license",
        summary: "The header has no licence.",
        reason: "Without one, no one may reuse the ontology.",
        bad: "ontology: x\n",
        good: "ontology: x\nproperty_value: dcterms:license https://creativecommons.org/licenses/by/4.0/\n",
        ..WARNING
    },
    Lint {
        name: "unresolved-import",
        summary: "An `import` has no local OBO file.",
        reason: "Nothing is downloaded, so its terms are unknown. Put it beside this file or in `imports/`, or name \
                 it in `catalog-v001.xml`.",
        bad: "import: http://purl.obolibrary.org/obo/uberon.owl\n",
        good: "ontology: x\n",
        ..INFO
    },
];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for document in snapshot.obo().documents() {
        let header = document.header();
        let place = header.first(Tag::Ontology).map_or(header.first_line(), |clause| header.place(clause.span()));
        for (lint, property) in LINTS.iter().zip(["title", "description", "license"]) {
            let message = format!("the header has no `property_value: dcterms:{property}`");
            found.extend((!has_property(header, property)).then(|| Diagnostic::new(lint.name, place, message)));
        }
        found.extend(unresolved_imports(snapshot, document));
    }
    found
}

/// Dublin Core goes by many prefixes.
fn has_property(header: Stanza, name: &str) -> bool {
    let mut properties = header.tagged(Tag::PropertyValue).filter_map(|clause| clause.words.first().copied());
    properties.any(|property| property.raw.rsplit([':', '/', '#', '-']).next() == Some(name))
}

fn unresolved_imports(snapshot: &Snapshot, document: &Document) -> Vec<Diagnostic> {
    let others = || snapshot.obo().documents().iter().filter(|other| other.file != document.file);
    // A catalog may give a file any name.
    if others().count() >= document.imports().count() {
        return Vec::new();
    }
    let is_read =
        |address: &str| others().any(|it| snapshot.file(it.file).path.file_stem() == Path::new(address).file_stem());
    let unread = document.imports().filter(|import| !is_read(&import.text()));
    let message = "this import has no local OBO file, so its terms are unknown";
    unread.map(|import| Diagnostic::new("unresolved-import", document.header().place(import.span), message)).collect()
}
