//! Symbols, folding, and the names of ids that have no `!` comment.

use std::ops::Range;

use crate::ide::{Hint, Symbol, SymbolKind};
use crate::ontology::obo::{Document, Graph, Stanza, StanzaKind, Tag};

pub fn symbols(document: &Document) -> Vec<Symbol> {
    let symbol = |stanza: Stanza| {
        let id = stanza.id()?;
        Some(Symbol {
            name: Some(stanza.comment()).filter(|name| !name.is_empty())?,
            detail: Some(id.raw.to_owned()),
            kind: match stanza.kind() {
                StanzaKind::Term => SymbolKind::Finding,
                StanzaKind::Typedef => SymbolKind::Characteristic,
                _ => SymbolKind::Value,
            },
            place: stanza.place(id.span),
            lines: filled(stanza),
            children: Vec::new(),
        })
    };
    document.stanzas().filter_map(symbol).collect()
}

pub fn folds(document: &Document) -> Vec<Range<u32>> {
    document.stanzas().map(filled).filter(|lines| lines.len() > 1).collect()
}

/// Its lines, without the blank ones at its end.
fn filled(stanza: Stanza) -> Range<u32> {
    let start = stanza.lines().start;
    start..stanza.lines().rfind(|&line| !stanza.line(line).trim().is_empty()).map_or(start, |last| last + 1)
}

pub fn hints(graph: &Graph, document: &Document, lines: Range<u32>) -> Vec<Hint> {
    let hint = |line| {
        let clause = document.stanza_at(line).clause(line).filter(|it| Tag::REFERENCES.contains(it.tag))?;
        let id = clause.words.last().filter(|_| clause.comment.is_none())?;
        let target = graph.stanza(graph.find(document.file, &id.text())?);
        target.name().map(|_| Hint { span: id.span, label: format!("! {}", target.comment()) })
    };
    let end = document.blocks().last().map_or(0, |last| last.lines().end);
    (lines.start..lines.end.min(end)).filter_map(hint).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::ide::{self, obo::tests::check};

    #[test]
    fn each_stanza_is_a_symbol() {
        check(
            "$0\n\n",
            |snapshot, at| {
                ide::symbols(snapshot, at.file).iter().map(|it| format!("{} {:?}", it.name, it.lines)).join(", ")
            },
            "part_of 1..3, Soreness 3..6, Headache 6..12, obsolete Headaches 12..16, HP:0002076 16..18",
        );
    }

    #[test]
    fn a_bare_id_is_given_its_name() {
        let hints = |snapshot: &_, at: ide::Position| {
            ide::hints(snapshot, at.file, 0..99).iter().map(|it| &it.label).join(", ")
        };
        check("is_a: HP:0002315$0", hints, "! Headache");
    }
}
