//! A stanza's `def`, and its other texts.

use super::{Entity, INFO, Lint, WARNING, replacing};
use crate::ontology::obo::{Part, StanzaKind, Tag, quoted};
use crate::syntax::{Diagnostic, Span};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "missing-definition",
        summary: "A term or a relation that is not obsolete has no `def`.",
        reason: "A name alone is read in different ways by different people.",
        bad: "[Term]\nid: X:1\nname: Fever\n",
        good: "[Term]\nid: X:1\nname: Fever\ndef: \"A raised body temperature.\" []\n",
        ..WARNING
    },
    Lint {
        name: "multiple-definitions",
        summary: "A stanza has more than one `def`.",
        reason: "The format allows one, and strict readers refuse the file.",
        bad: "[Term]\nid: X:1\ndef: \"A raised temperature.\" []\ndef: \"Being hot.\" []\n",
        good: "[Term]\nid: X:1\ndef: \"A raised temperature.\" []\n",
        ..WARNING
    },
    Lint {
        name: "multiple-comments",
        summary: "A stanza has more than one `comment`.",
        reason: "The format allows one, and the OWL API refuses to write the file.",
        bad: "[Term]\nid: X:1\ncomment: Common.\ncomment: Often mild.\n",
        good: "[Term]\nid: X:1\ncomment: Common. Often mild.\n",
        ..WARNING
    },
    Lint {
        name: "lowercase-definition",
        summary: "A definition begins with a small letter.",
        reason: "Definitions are sentences, by the convention of the OBO Foundry.",
        bad: "[Term]\nid: X:1\ndef: \"a raised temperature.\" []\n",
        good: "[Term]\nid: X:1\ndef: \"A raised temperature.\" []\n",
        ..INFO
    },
    Lint {
        name: "annotation-whitespace",
        summary: "A text in quotes begins or ends with white space.",
        reason: "The space is part of the value, so equal texts compare as different.",
        bad: "[Term]\nid: X:1\nsynonym: \"Pyrexia \" EXACT []\n",
        good: "[Term]\nid: X:1\nsynonym: \"Pyrexia\" EXACT []\n",
        ..WARNING
    },
];

pub fn check(entity: &Entity, found: &mut Vec<Diagnostic>) {
    let stanza = entity.stanza;
    if entity.is_current() && stanza.kind() != StanzaKind::Instance && !stanza.has(Tag::Def) {
        found.push(Diagnostic::new("missing-definition", stanza.heading(), "this stanza has no `def`"));
    }
    found.extend(entity.repeats("multiple-definitions", Tag::Def));
    found.extend(entity.repeats("multiple-comments", Tag::Comment));
    let definitions = entity.tagged(Tag::Def).filter(|_| entity.is_current()).filter_map(|clause| clause.quoted);
    found.extend(definitions.filter_map(|text| lowercase(entity, text)));
    found.extend(entity.clauses.iter().filter_map(|clause| untrimmed(entity, clause.quoted?)));
}

fn lowercase(entity: &Entity, text: Part) -> Option<Diagnostic> {
    let first = text.raw.chars().next().filter(|first| first.is_lowercase())?;
    let span = Span { end: text.span.start + first.len_utf8() as u32, ..text.span };
    let problem = entity.problem("lowercase-definition", span, "this definition begins with a small letter");
    // "mRNA" and "pH" would be spoilt.
    Some(replacing(problem, text, "Begin with a capital", first.to_uppercase().to_string(), false))
}

fn untrimmed(entity: &Entity, part: Part) -> Option<Diagnostic> {
    let text = Some(part.text()).filter(|text| text.trim().len() < text.len())?;
    let problem = entity.problem("annotation-whitespace", part.span, "this text begins or ends with white space");
    let written = quoted(text.trim());
    Some(replacing(problem, part, "Trim the text", &written[1..written.len() - 1], true))
}
