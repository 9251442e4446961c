//! Document and workspace symbols, and the type hierarchy.

use tower_lsp_server::ls_types as lsp;

use super::capabilities::Abilities;
use super::convert::View;
use super::workspace::Workspace;
use crate::ide::{self, Position, Symbol, SymbolKind};
use crate::ontology::ConceptId;
use crate::project::Snapshot;
use crate::syntax::FileId;

pub fn in_document(view: View, file: FileId) -> Option<lsp::DocumentSymbolResponse> {
    let symbols = ide::symbols(view.snapshot, file);
    if view.abilities.nested_symbols {
        return Some(lsp::DocumentSymbolResponse::Nested(symbols.into_iter().map(|it| nested(view, it)).collect()));
    }
    let (uri, mut found) = (view.uri(file)?, Vec::new());
    let mut pending: Vec<(&Symbol, Option<&String>)> = symbols.iter().rev().map(|symbol| (symbol, None)).collect();
    while let Some((symbol, container)) = pending.pop() {
        found.push(flat(symbol, lsp::Location::new(uri.clone(), extent(view, symbol)), container));
        pending.extend(symbol.children.iter().rev().map(|child| (child, Some(&symbol.name))));
    }
    Some(lsp::DocumentSymbolResponse::Flat(found))
}

pub fn in_workspace(workspace: &Workspace, abilities: Abilities, query: &str) -> lsp::WorkspaceSymbolResponse {
    let found = View::all(workspace, abilities, None).into_iter().flat_map(|view| {
        let symbols = ide::search(view.snapshot, query).into_iter();
        symbols.filter_map(move |symbol| Some(flat(&symbol, view.location(symbol.place)?, symbol.detail.as_ref())))
    });
    lsp::WorkspaceSymbolResponse::Flat(found.collect())
}

pub fn prepare_hierarchy(view: View, at: Position) -> Option<Vec<lsp::TypeHierarchyItem>> {
    Some(items(view, ide::concepts_at(view.snapshot, at))).filter(|items| !items.is_empty())
}

pub fn related(
    workspace: &Workspace,
    abilities: Abilities,
    item: &lsp::TypeHierarchyItem,
    relation: fn(&Snapshot, ConceptId) -> Vec<ConceptId>,
) -> Option<Vec<lsp::TypeHierarchyItem>> {
    let (view, concept) = View::of_concept(workspace, abilities, item.data.as_ref()?.as_str()?)?;
    Some(items(view, relation(view.snapshot, concept)))
}

fn items(view: View, concepts: Vec<ConceptId>) -> Vec<lsp::TypeHierarchyItem> {
    let item = |id| {
        let symbol = ide::concept_symbol(view.snapshot, id)?;
        Some(lsp::TypeHierarchyItem {
            kind: kind(symbol.kind),
            tags: None,
            uri: view.uri(symbol.place.file)?,
            range: extent(view, &symbol),
            selection_range: view.range(symbol.place),
            data: Some(view.concept_key(id).into()),
            name: symbol.name,
            detail: symbol.detail,
        })
    };
    concepts.into_iter().filter_map(item).collect()
}

#[expect(deprecated, reason = "the field must be given")]
fn nested(view: View, symbol: Symbol) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        range: extent(view, &symbol),
        selection_range: view.range(symbol.place),
        kind: kind(symbol.kind),
        name: symbol.name,
        detail: symbol.detail,
        tags: None,
        deprecated: None,
        children: Some(symbol.children.into_iter().map(|child| nested(view, child)).collect()),
    }
}

#[expect(deprecated, reason = "the field must be given")]
fn flat(symbol: &Symbol, location: lsp::Location, container: Option<&String>) -> lsp::SymbolInformation {
    let (name, container_name) = (symbol.name.clone(), container.cloned());
    lsp::SymbolInformation { name, kind: kind(symbol.kind), tags: None, deprecated: None, location, container_name }
}

fn extent(view: View, Symbol { place, lines, .. }: &Symbol) -> lsp::Range {
    lsp::Range::new(lsp::Position::new(lines.start, 0), view.position(place.file, (lines.end - 1, u32::MAX)))
}

fn kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::Folder => lsp::SymbolKind::NAMESPACE,
        SymbolKind::Finding => lsp::SymbolKind::CLASS,
        SymbolKind::Characteristic => lsp::SymbolKind::PROPERTY,
        SymbolKind::Value => lsp::SymbolKind::ENUM_MEMBER,
        SymbolKind::Rule => lsp::SymbolKind::FUNCTION,
        SymbolKind::Words => lsp::SymbolKind::CONSTANT,
        SymbolKind::Sample => lsp::SymbolKind::STRING,
    }
}
