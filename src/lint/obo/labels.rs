//! A stanza's `name`.

use super::{Entity, Lint, WARNING, replacing};
use crate::ontology::obo::{Clause, Tag, escape};
use crate::syntax::{Diagnostic, Span};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "missing-label",
        summary: "A stanza that is not obsolete has no `name`.",
        reason: "People see only its id, and it can't be found in text by name.",
        bad: "[Term]\nid: X:1\n",
        good: "[Term]\nid: X:1\nname: Cough\n",
        ..WARNING
    },
    Lint {
        name: "multiple-labels",
        summary: "A stanza has more than one `name`.",
        reason: "Only the first is used here, and other tools may pick another. Make the rest synonyms.",
        bad: "[Term]\nid: X:1\nname: Cough\nname: Tussis\n",
        good: "[Term]\nid: X:1\nname: Cough\nsynonym: \"Tussis\" EXACT []\n",
        ..WARNING
    },
    Lint {
        name: "label-whitespace",
        summary: "A `name` begins or ends with white space.",
        reason: "Tools that keep it fail to match the name, for a reason that no one can see.",
        bad: "[Term]\nid: X:1\nname:   Cough\n",
        good: "[Term]\nid: X:1\nname: Cough\n",
        ..WARNING
    },
    Lint {
        name: "label-formatting",
        summary: "A `name` holds a tab or a line break.",
        reason: "It breaks the tables that names are exported to.",
        bad: "[Term]\nid: X:1\nname: Dry\\tcough\n",
        good: "[Term]\nid: X:1\nname: Dry cough\n",
        ..WARNING
    },
];

pub fn check(entity: &Entity, found: &mut Vec<Diagnostic>) {
    if entity.is_current() && entity.tagged(Tag::Name).all(|name| name.value.raw.is_empty()) {
        found.push(Diagnostic::new("missing-label", entity.stanza.heading(), "this stanza has no `name`"));
    }
    found.extend(entity.repeats("multiple-labels", Tag::Name));
    for clause in entity.tagged(Tag::Name).filter(|name| !name.value.raw.is_empty()) {
        let text = clause.value.text();
        if text.contains(['\t', '\n']) {
            let problem =
                entity.problem("label-formatting", clause.value.span, "this name holds a tab or a line break");
            found.push(replacing(problem, clause.value, "Use spaces", escape(&text.replace(['\t', '\n'], " ")), true));
        }
        let padded = padded(entity, clause);
        if padded != clause.value.span || text.trim() != text {
            let problem = entity.problem("label-whitespace", padded, "this name begins or ends with white space");
            found.push(replacing(problem, clause.value, "Trim the name", escape(text.trim()), true));
        }
    }
}

/// The name with the blanks around it, but for the one after the colon and those before a comment.
fn padded(entity: &Entity, clause: &Clause) -> Span {
    let (value, line) = (clause.value.span, entity.stanza.line(clause.value.span.line));
    let start = line[..value.start as usize].find(": ").map_or(value.start, |colon| colon as u32 + 2);
    let is_last = line[value.end as usize..].trim().is_empty();
    Span { start, end: if is_last { line.len() as u32 } else { value.end }, ..value }
}

#[cfg(test)]
mod tests {
    use crate::lint::obo::tests::found;

    #[test]
    fn the_space_before_a_comment_is_not_the_names() {
        let text = "[Term]\nid: X:1\nname: a ! b\n[Term]\nid: X:2\nname: c \n";
        assert_eq!(found("label-whitespace", text), ["6 «c » this name begins or ends with white space"]);
    }
}
