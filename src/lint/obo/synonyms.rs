//! Synonyms that repeat what their own stanza says.

use super::{Entity, Lint, WARNING};
use crate::ontology::obo::Tag;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[
    Lint {
        name: "duplicate-label-synonym",
        summary: "A synonym is the same as its own term's name.",
        reason: "It adds nothing, and if it is not exact it contradicts the name.",
        bad: "[Term]\nid: X:1\nname: Fever\nsynonym: \"Fever\" EXACT []\n",
        good: "[Term]\nid: X:1\nname: Fever\nsynonym: \"Pyrexia\" EXACT []\n",
        ..WARNING
    },
    Lint {
        name: "duplicate-scoped-synonym",
        summary: "A term has one synonym in two scopes.",
        reason: "The scope decides whether the words assert the term, and only one can be right.",
        bad: "[Term]\nid: X:1\nsynonym: \"Pyrexia\" EXACT []\nsynonym: \"Pyrexia\" BROAD []\n",
        good: "[Term]\nid: X:1\nsynonym: \"Pyrexia\" EXACT []\n",
        ..WARNING
    },
];

pub fn check(entity: &Entity, found: &mut Vec<Diagnostic>) {
    let name = entity.tagged(Tag::Name).next().filter(|_| entity.is_current()).map(|name| name.value.text());
    let mut synonyms: Vec<_> = entity.tagged(Tag::Synonym).map(|clause| (clause.content().text(), clause)).collect();
    for (_, clause) in synonyms.iter().filter(|(text, _)| Some(text) == name.as_ref()) {
        found.push(entity.problem("duplicate-label-synonym", clause.content().span, "this synonym is the term's name"));
    }
    synonyms.sort_by(|a, b| a.0.cmp(&b.0));
    for same in synonyms.chunk_by(|a, b| a.0 == b.0) {
        let first = same[0].1;
        for (_, clause) in same.iter().filter(|(_, clause)| clause.scope() != first.scope()) {
            let message = format!("this synonym is {} here and {} above", clause.scope().name(), first.scope().name());
            let problem = entity.problem("duplicate-scoped-synonym", clause.content().span, message);
            found.push(problem.with_related(entity.stanza.place(first.content().span), "the first one"));
        }
    }
}
