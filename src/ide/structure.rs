//! Symbols and folding.

use std::ops::Range;

use itertools::Itertools;

use super::{concept_detail, declarations, fuzzy, obo};
use crate::ontology::{ConceptId, Kind};
use crate::project::Snapshot;
use crate::syntax::{FileId, Keyword, Node, Place};

#[derive(Debug)]
pub struct Symbol {
    /// Never blank.
    pub name: String,
    pub detail: Option<String>,
    pub kind: SymbolKind,
    /// Its name's.
    pub place: Place,
    /// All of its lines.
    pub lines: Range<u32>,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Folder,
    Finding,
    Characteristic,
    Value,
    Rule,
    Words,
    Sample,
}

/// Deeper ones are left out of an outline, which is built and sent by recursion.
const DEEPEST: usize = 40;

pub fn symbols(snapshot: &Snapshot, file: FileId) -> Vec<Symbol> {
    if let Some(document) = snapshot.file(file).obo() {
        return obo::symbols(document);
    }
    let roots = snapshot.file(file).outline().into_iter().flat_map(|outline| outline.roots());
    roots.filter_map(|node| symbol(snapshot, node, DEEPEST)).collect()
}

/// The concepts and the rules that fit what was typed.
pub fn search(snapshot: &Snapshot, typed: &str) -> Vec<Symbol> {
    let ontology = snapshot.ontology();
    let is_own = |id: &ConceptId| ontology[*id].sites.iter().any(|site| !snapshot.file(site.file).inherited);
    let concepts = fuzzy::concepts(ontology, typed, &ontology.ids().filter(is_own).collect_vec());
    let concepts = concepts.into_iter().filter_map(|(id, label)| {
        let symbol = concept_symbol(snapshot, id)?;
        // Editors filter the answer again, by name.
        let synonym = Some(label).filter(|label| label.key != ontology[id].key());
        let name = synonym.map_or(symbol.name.clone(), |synonym| format!("{} = {}", symbol.name, synonym.text));
        Some(Symbol { name, detail: ontology[id].home.map(|home| ontology.path(home)), ..symbol })
    });
    let roots = snapshot.own_files().filter_map(|file| file.outline()).flat_map(|outline| outline.roots());
    let rules = roots.filter(|node| node.keyword().is_some_and(Keyword::is_rule)).collect_vec();
    let rules = fuzzy::items(typed, &rules, |node| node.name().map_or("", |name| &name.text));
    concepts.chain(rules.into_iter().filter_map(|&node| symbol(snapshot, node, 0))).collect()
}

/// `None` if only a bundled pack declares it.
pub fn concept_symbol(snapshot: &Snapshot, id: ConceptId) -> Option<Symbol> {
    let (concept, place) = (&snapshot.ontology()[id], *declarations(snapshot, id).first()?);
    Some(Symbol {
        name: Some(concept.name().to_owned()).filter(|name| !name.trim().is_empty())?,
        detail: concept_detail(concept),
        kind: SymbolKind::of(concept.kind()),
        place,
        lines: place.span.line..place.span.line + 1,
        children: Vec::new(),
    })
}

/// Each statement that has lines under it, and each run of comments.
pub fn folds(snapshot: &Snapshot, file: FileId) -> Vec<Range<u32>> {
    if let Some(document) = snapshot.file(file).obo() {
        return obo::folds(document);
    }
    let nodes = snapshot.file(file).outline().into_iter().flat_map(|outline| outline.nodes());
    let blocks = nodes.map(|node| (node.lines(), node.statement.columns.is_empty()));
    let joined = blocks.coalesce(|(above, first), (below, second)| match first && second && above.end == below.start {
        true => Ok((above.start..below.end, true)),
        false => Err(((above, first), (below, second))),
    });
    joined.map(|(lines, _)| lines).filter(|lines| lines.len() > 1).collect()
}

fn symbol(snapshot: &Snapshot, node: Node, depth: usize) -> Option<Symbol> {
    let (name, kind, place) = match node.keyword() {
        Some(keyword) => {
            (node.name()?.text.to_string(), SymbolKind::declared_by(keyword)?, node.place(&node.name()?.columns))
        }
        None if node.is_sample() => {
            let place = node.whole();
            let line = snapshot.file(place.file).line(node.line);
            (line[place.span.columns()].trim_start_matches(['>', ' ']).to_owned(), SymbolKind::Sample, place)
        }
        None => return None,
    };
    let children = node.children().take_while(|_| depth > 0).filter_map(|child| symbol(snapshot, child, depth - 1));
    let detail = node.keyword().map(|keyword| keyword.to_string());
    (!name.trim().is_empty()).then(|| Symbol {
        name,
        detail,
        kind,
        place,
        lines: node.lines(),
        children: children.collect(),
    })
}

impl SymbolKind {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Group | Kind::Values => Self::Folder,
            Kind::Characteristic => Self::Characteristic,
            Kind::Value | Kind::Number => Self::Value,
            _ => Self::Finding,
        }
    }

    fn declared_by(keyword: Keyword) -> Option<Self> {
        match keyword {
            Keyword::Normal => Some(Self::Value),
            _ if keyword.is_words() => Some(Self::Words),
            _ if keyword.is_rule() => Some(Self::Rule),
            _ => keyword.as_str().parse().ok().map(Self::of),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::check;

    fn shown(symbols: &[Symbol]) -> String {
        let below =
            |it: &Symbol| if it.children.is_empty() { String::new() } else { format!(" [{}]", shown(&it.children)) };
        symbols.iter().map(|it| format!("{:?} {}{}", it.kind, it.name, below(it))).join(", ")
    }

    #[test]
    fn an_outline_has_concepts_rules_and_samples() {
        let text = "group A\n  symptom B\n    code X:1\n    normal C\nattach d\n  head A\n> e\n  B";
        let outline = "Folder A [Finding B [Value C]], Rule d, Sample e";
        check("z.onto", text, |snapshot, at| shown(&symbols(snapshot, at.file)), outline);
    }

    #[test]
    fn a_search_finds_synonyms_and_rules() {
        check(
            "z.onto",
            "",
            |snapshot, _| shown(&search(snapshot, "si")),
            "Value Significant, Finding Nausea = feeling sick, Rule pain-site",
        );
    }

    #[test]
    fn blocks_and_comments_fold() {
        let text = "# a\n# b\ngroup A\n  symptom B\n    code X:1\n\ngroup C";
        check("z.onto", text, |snapshot, at| format!("{:?}", folds(snapshot, at.file)), "[0..2, 2..5, 3..5]");
    }
}
