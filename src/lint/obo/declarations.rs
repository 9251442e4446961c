//! Subsets and synonym types that the header doesn't declare.

use super::{Lint, WARNING};
use crate::ontology::obo::{Document, Part, Role, Scope, Tag};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Key, closest};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "missing-subset-declaration",
        summary: "A `subset` has no `subsetdef` in the header.",
        reason: "It may be a typo, which leaves the term out of the subset that was meant.",
        bad: "[Term]\nid: X:1\nsubset: core\n",
        good: "subsetdef: core \"Core terms\"\n\n[Term]\nid: X:1\nsubset: core\n",
        ..WARNING
    },
    Lint {
        name: "missing-synonymtype-declaration",
        summary: "A synonym's type has no `synonymtypedef` in the header.",
        reason: "It may be a mistyped scope, and a synonym with no scope is only related.",
        bad: "[Term]\nid: X:1\nsynonym: \"SOB\" EXACT abbreviation []\n",
        good: "synonymtypedef: abbreviation \"Abbreviation\"\n\n[Term]\nid: X:1\nsynonym: \"SOB\" EXACT abbreviation []\n",
        ..WARNING
    },
];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let documents = snapshot.obo().documents();
    let kinds = [(Role::Subset, Tag::Subsetdef), (Role::SynonymType, Tag::Synonymtypedef)];
    LINTS.iter().zip(kinds).flat_map(|(lint, (role, tag))| undeclared(documents, lint, role, tag)).collect()
}

fn undeclared(documents: &[Document], lint: &Lint, role: Role, tag: Tag) -> Vec<Diagnostic> {
    let declarations = documents.iter().flat_map(|document| document.header().tagged(tag));
    let declared: Vec<Part> = declarations.filter_map(|clause| clause.words.first().copied()).collect();
    let keys: Vec<Key> = declared.iter().map(|name| Key::exact(&name.text())).collect();
    let mut found = Vec::new();
    for placed in documents.iter().flat_map(Document::blocks) {
        let unknown = placed.block.wordings(role).iter().filter(|wording| !keys.contains(&wording.key));
        for name in unknown.filter_map(|wording| placed.clause(wording.line)?.words.last().copied()) {
            let scopes = enumset::EnumSet::<Scope>::all().iter().filter(|_| role == Role::SynonymType).map(Scope::name);
            let guess = closest(name.raw, declared.iter().map(|it| it.raw).chain(scopes.map(|it| it as &str)));
            let message = format!("the header has no `{}: {}`", tag.name(), name.raw);
            found.push(Diagnostic::new(lint.name, placed.place(name.span), message).with_guess(guess));
        }
    }
    found
}
