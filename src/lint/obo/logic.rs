//! A term's parents and logical definition.

use super::{Entity, INFO, Lint, WARNING};
use crate::ontology::obo::{StanzaKind, Tag};
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[
    Lint {
        name: "missing-superclass",
        summary: "A term that is not obsolete has no `is_a`.",
        reason: "That is right for a root. Any other term is an orphan, which no search from the top finds.",
        bad: "[Term]\nid: X:1\n",
        good: "[Term]\nid: X:1\nis_a: Y:1\n",
        ..INFO
    },
    Lint {
        name: "equivalent-pair",
        summary: "A term is `equivalent_to` another.",
        reason: "Two ids then mean one thing. Merge the terms, or use an `xref`.",
        bad: "[Term]\nid: X:1\nequivalent_to: Y:1\n",
        good: "[Term]\nid: X:1\nxref: YY:1\n",
        ..WARNING
    },
    Lint {
        name: "multiple-equivalent-classes",
        summary: "A term has more than one `equivalent_to`.",
        reason: "It makes them all equal to one another, where an intersection was probably meant.",
        bad: "[Term]\nid: X:1\nequivalent_to: Y:1\nequivalent_to: Y:2\n",
        good: "[Term]\nid: X:1\nintersection_of: Y:1\nintersection_of: Y:2\n",
        ..WARNING
    },
    Lint {
        name: "multiple-equivalent-class-definitions",
        summary: "A term is defined both by `intersection_of` and by `union_of` or `equivalent_to`.",
        reason: "The two definitions become equal, with consequences that are rarely meant.",
        bad: "[Term]\nid: X:1\nintersection_of: Y:1\nintersection_of: Y:2\nunion_of: Y:3\nunion_of: Y:4\n",
        good: "[Term]\nid: X:1\nintersection_of: Y:1\nintersection_of: Y:2\n",
        ..WARNING
    },
    Lint {
        name: "equivalent-class-axiom-no-genus",
        summary: "Every `intersection_of` of a term has a relation, so none says what kind of thing it is.",
        reason: "Anything at all that has those relations is then classified under the term.",
        bad: "[Term]\nid: X:1\nintersection_of: located_in Y:1\nintersection_of: caused_by Y:2\n",
        good: "[Term]\nid: X:1\nintersection_of: Y:3\nintersection_of: located_in Y:1\n",
        ..WARNING
    },
    Lint {
        name: "single-operand",
        summary: "A term has just one `intersection_of` or `union_of`.",
        reason: "The format needs two or more, and the OWL API refuses to write the file.",
        bad: "[Term]\nid: X:1\nunion_of: Y:1\n",
        good: "[Term]\nid: X:1\nunion_of: Y:1\nunion_of: Y:2\n",
        ..WARNING
    },
];

pub fn check(entity: &Entity, found: &mut Vec<Diagnostic>) {
    let stanza = entity.stanza;
    if stanza.kind() != StanzaKind::Term {
        return;
    }
    let has_genus = entity.tagged(Tag::IntersectionOf).any(|clause| clause.words.len() == 1);
    if entity.is_current() && !stanza.has(Tag::IsA) && !has_genus {
        found.push(Diagnostic::new("missing-superclass", stanza.heading(), "this term has no `is_a`"));
    }
    for clause in entity.tagged(Tag::EquivalentTo) {
        found.push(entity.problem("equivalent-pair", clause.value.span, "this makes two named terms one"));
    }
    found.extend(entity.repeats("multiple-equivalent-classes", Tag::EquivalentTo));
    if let Some(first) = entity.tagged(Tag::IntersectionOf).next() {
        let message = "no `intersection_of` names the kind of thing that this term is";
        found.extend((!has_genus).then(|| entity.problem("equivalent-class-axiom-no-genus", first.span(), message)));
        for other in [Tag::UnionOf, Tag::EquivalentTo].into_iter().filter_map(|tag| entity.tagged(tag).next()) {
            let message = "this term is already defined by `intersection_of`";
            found.push(entity.problem("multiple-equivalent-class-definitions", other.span(), message));
        }
    }
    for tag in [Tag::IntersectionOf, Tag::UnionOf] {
        if let Some(only) = entity.tagged(tag).next().filter(|_| entity.tagged(tag).count() == 1) {
            found.push(entity.problem("single-operand", only.span(), format!("a second `{}` is missing", tag.name())));
        }
    }
}
