//! The marks of an obsolete term, which must agree.

use super::{Entity, Lint, WARNING, replacing};
use crate::ontology::obo::Tag;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[
    Lint {
        name: "missing-obsolete-label",
        summary: "The name of an obsolete term doesn't begin with \"obsolete\".",
        reason: "Many tools show only the name, so people go on using the term.",
        bad: "[Term]\nid: X:1\nname: Ague\nis_obsolete: true\n",
        good: "[Term]\nid: X:1\nname: obsolete Ague\nis_obsolete: true\n",
        ..WARNING
    },
    Lint {
        name: "misused-obsolete-label",
        summary: "A name begins with \"obsolete\", but the term is not marked so.",
        reason: "Programs go by `is_obsolete`, and treat the term as current.",
        bad: "[Term]\nid: X:1\nname: obsolete Ague\n",
        good: "[Term]\nid: X:1\nname: obsolete Ague\nis_obsolete: true\n",
        ..WARNING
    },
    Lint {
        name: "misused-replaced-by",
        summary: "A term that is not obsolete has `replaced_by`.",
        reason: "Either the term should be obsolete, or the line is left over.",
        bad: "[Term]\nid: X:1\nreplaced_by: Y:2\n",
        good: "[Term]\nid: X:1\nis_obsolete: true\nreplaced_by: Y:2\n",
        ..WARNING
    },
];

pub fn check(entity: &Entity, found: &mut Vec<Diagnostic>) {
    let is_obsolete = entity.stanza.is_obsolete();
    if let Some(name) = entity.tagged(Tag::Name).next().map(|name| name.value) {
        let says_so = name.raw.get(.."obsolete".len()).is_some_and(|start| start.eq_ignore_ascii_case("obsolete"));
        if is_obsolete && !says_so {
            let message = "the term is obsolete, but its name doesn't say so";
            let problem = entity.problem("missing-obsolete-label", name.span, message);
            found.push(replacing(
                problem,
                name,
                "Begin the name with `obsolete`",
                format!("obsolete {}", name.raw),
                false,
            ));
        } else if says_so && !is_obsolete {
            let message = "the name says obsolete, but the stanza has no `is_obsolete: true`";
            found.push(entity.problem("misused-obsolete-label", name.span, message));
        }
    }
    for clause in entity.tagged(Tag::ReplacedBy).filter(|_| !is_obsolete) {
        found.push(entity.problem("misused-replaced-by", clause.span(), "only an obsolete term can be replaced"));
    }
}
