//! The `code` lines of `.onto` files, against the project's OBO files.

use super::Lint;
use crate::ontology::obo::{Tag, prefix};
use crate::ontology::{Label, Site};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Key};

pub const LINTS: &[Lint] = &[Lint {
    name: "unknown-code",
    summary: "A `code` has the prefix of one of the project's OBO files, but is no current term of it.",
    reason: "Every finding of the concept would carry a code that leads nowhere. The term may have been merged into \
             another, or made obsolete.",
    bad: "symptom Headache\n  code HP:2315\n",
    good: "symptom Headache\n  code HP:0002315\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let sites = snapshot.own_files().flat_map(|file| &file.sites);
    let codes: Vec<_> = sites.flat_map(|site| site.declaration.codes.iter().map(move |code| (site, code))).collect();
    let graph = snapshot.obo();
    let documents = graph.documents().iter().filter(|_| !codes.is_empty());
    let prefixes: Vec<&str> = documents.map(|document| document.own().prefix).filter(|it| !it.is_empty()).collect();
    let problem = |&(site, code): &(&Site, &Label)| {
        let (state, current) = match graph.find(site.file, &code.text).map(|node| graph.stanza(node)) {
            Some(stanza) if !stanza.is_obsolete() => return None,
            Some(stanza) => ("is obsolete", stanza.first(Tag::ReplacedBy).map(|clause| clause.value)),
            None => {
                let merged = graph.alternatives().find(|(id, _)| *id == Key::exact(&code.text));
                ("names no term", merged.and_then(|(_, stanza)| stanza.id()))
            }
        };
        let problem = Diagnostic::new("unknown-code", site.place(code.span), format!("`{}` {state}", code.text));
        Some(problem.with_guess(current.map(|id| id.raw)))
    };
    codes.iter().filter(|(_, code)| prefixes.contains(&prefix(&code.text))).filter_map(problem).collect()
}
