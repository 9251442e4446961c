//! OBO.

use crate::convert::{Report, Vocabulary, obo_fields};
use crate::ontology::obo::{Clause, Document, StanzaKind, Tag};
use crate::project::File;

pub fn read(file: &File, document: &Document, vocabulary: &mut Vocabulary, report: &mut Report) {
    for stanza in document.stanzas() {
        let place = |line: u32| super::project::place(file, line);
        let remarks = stanza.lines().filter(|&line| file.line(line).trim_start().starts_with('!'));
        remarks.for_each(|line| report.lose("`!` comment lines", &place(line)));
        let lines = || stanza.clauses().map(|clause| written(&clause));
        let id = match (stanza.kind(), stanza.id()) {
            (StanzaKind::Term, Some(id)) => id,
            (StanzaKind::Header, _) => {
                vocabulary.obo_header.extend(lines());
                continue;
            }
            // The writer declares our own relations again.
            (_, Some(id)) if obo_fields::RELATIONS.contains(&id.raw) => continue,
            _ => {
                let heading = file.line(stanza.lines().start).trim().to_owned();
                vocabulary.obo_stanzas.push(std::iter::once(heading).chain(lines()).collect());
                continue;
            }
        };
        let entry = vocabulary.entry(&id.text(), || place(id.span.line));
        // What a term is a characteristic or a value of is its home, and so its first parent.
        let (relations, others): (Vec<_>, Vec<_>) = stanza.clauses().partition(|it| it.tag == Tag::Relationship);
        for clause in relations.iter().chain(&others) {
            if obo_fields::field(clause).is_some_and(|(field, value)| !entry.add(field, value)) {
                report.lose(format!("a term's second `{}`", clause.tag.name()), &place(clause.name.span.line));
            } else if obo_fields::surplus(clause).is_some() {
                entry.obo.push(written(clause));
            }
        }
    }
}

/// On one line.
fn written(clause: &Clause) -> String {
    let qualifiers = clause.qualifiers.map(|it| format!(" {}", it.raw)).unwrap_or_default();
    let comment = clause.comment.map(|it| format!(" ! {}", it.raw)).unwrap_or_default();
    let line = format!("{}: {}{qualifiers}{comment}", clause.name.raw, clause.value.raw);
    line.replace("\\\r\n", "").replace("\\\n", "").replace("\\\r", "")
}
