//! The spelling of ids, xrefs and tags.

use super::{Entity, Lint, WARNING};
use crate::ontology::obo::{Clause, Stanza, Tag};
use crate::syntax::{Diagnostic, closest};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "invalid-xref",
        summary: "An `xref` is not of the form `PREFIX:id`.",
        reason: "No tool can follow it to the other database.",
        bad: "[Term]\nid: X:1\nxref: ICD10 R51\n",
        good: "[Term]\nid: X:1\nxref: ICD10:R51\n",
        ..WARNING
    },
    Lint {
        name: "invalid-entity-uri",
        summary: "An id is a mistyped OBO address.",
        reason: "OBO addresses begin with `http://purl.obolibrary.org/obo/`. Any other names a different thing.",
        bad: "[Term]\nid: https://purl.obolibrary.org/obo/X_1\n",
        good: "[Term]\nid: X:1\n",
        ..WARNING
    },
    Lint {
        name: "illegal-use-of-built-in-vocabulary",
        summary: "A stanza declares `rdf:type`.",
        reason: "OWL reserves it, and reasoners may refuse an ontology that says anything about it.",
        bad: "[Typedef]\nid: rdf:type\n",
        good: "[Typedef]\nid: has_type\n",
        ..WARNING
    },
    Lint {
        name: "unknown-tag",
        summary: "A tag or a kind of stanza is not one that OBO defines there.",
        reason: "The format allows it, and it is ignored. Usually it is a typo, and what the line says is lost.",
        bad: "[Term]\nid: X:1\nnmae: Cough\n",
        good: "[Term]\nid: X:1\nname: Cough\n",
        ..WARNING
    },
];

const MISTYPED_ADDRESSES: [&str; 3] =
    ["https://purl.obolibrary.org/", "http://purl.org/obo/", "http://www.obofoundry.org/"];

pub fn check(entity: &Entity, found: &mut Vec<Diagnostic>) {
    let known: enumset::EnumSet<Tag> = Tag::of(entity.stanza.kind());
    for clause in entity.clauses {
        match (clause.tag, clause.words.first()) {
            (tag, _) if !known.contains(tag) => found.push(unknown_tag(entity, clause)),
            (Tag::Xref, Some(id)) if !is_curie(&id.text()) => {
                found.push(entity.problem("invalid-xref", id.span, "an xref reads `PREFIX:id`, with no spaces"));
            }
            (Tag::Id, Some(id)) if MISTYPED_ADDRESSES.iter().any(|start| id.text().starts_with(start)) => {
                let message = "OBO addresses begin with `http://purl.obolibrary.org/obo/`";
                found.push(entity.problem("invalid-entity-uri", id.span, message));
            }
            (Tag::Id, Some(id)) if id.raw == "rdf:type" || id.raw.ends_with("/22-rdf-syntax-ns#type") => {
                let message = "`rdf:type` is built in, and can't be declared";
                found.push(entity.problem("illegal-use-of-built-in-vocabulary", id.span, message));
            }
            _ => {}
        }
    }
}

fn is_curie(id: &str) -> bool {
    let Some((prefix, local)) = id.split_once(':') else { return false };
    let is_edge = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    prefix.starts_with(|first: char| is_edge(first) && !first.is_ascii_digit())
        && prefix.ends_with(is_edge)
        && prefix.chars().all(|letter| is_edge(letter) || matches!(letter, '.' | '-'))
        && !local.is_empty()
        && !local.contains(char::is_whitespace)
}

fn unknown_tag(entity: &Entity, clause: &Clause) -> Diagnostic {
    let (kind, name) = (entity.stanza.kind(), clause.name);
    let problem = entity.problem("unknown-tag", name.span, format!("a `[{kind}]` has no tag `{}`", name.raw));
    problem.with_guess(closest(name.raw, Tag::of(kind).iter().map(Tag::name)))
}

pub fn unknown_stanza(stanza: Stanza) -> Diagnostic {
    let (line, first) = (stanza.line(stanza.lines().start), stanza.first_line());
    let guess = closest(line, ["[Term]", "[Typedef]", "[Instance]"]);
    Diagnostic::new("unknown-tag", first, "this kind of stanza is not known, and is ignored").with_guess(guess)
}
