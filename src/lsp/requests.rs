//! The standard requests: each calls one feature and converts its answer.

use serde_json::json;
use tower_lsp_server::ls_types as lsp;

use super::convert::View;
use crate::ide::{self, CompletionKind, LensAction, Position};
use crate::syntax::{FileId, Place};

pub fn code_lenses(view: View, file: FileId) -> Option<Vec<lsp::CodeLens>> {
    let uri = view.uri(file)?;
    let lens = |lens: ide::Lens| {
        let range = view.range(Place { file, span: lens.span });
        let (command, places) = match lens.action {
            LensAction::ShowParse => ("ontolens.showParse", None),
            LensAction::ShowPlaces(places) => ("ontolens.showLocations", Some(json!(view.locations(&places)))),
        };
        let arguments = [json!(uri), json!(range.start)].into_iter().chain(places).collect();
        // VS Code draws `$(name)` as an icon.
        let title = lens.title.replace("$(", "$ (").replace(char::is_control, " ");
        lsp::CodeLens { range, command: Some(lsp::Command::new(title, command.into(), Some(arguments))), data: None }
    };
    Some(ide::lenses(view.snapshot, file).into_iter().map(lens).collect())
}

pub fn completion(view: View, at: Position) -> Option<lsp::CompletionResponse> {
    let ide::Completions { span, items } = ide::complete(view.snapshot, at)?;
    let range = view.range(Place { file: at.file, span });
    let typed = view.snapshot.file(at.file).line(at.line)[span.start as usize..at.column as usize].to_owned();
    let item = |(rank, item): (usize, ide::Completion)| {
        let snippet = item.snippet.filter(|_| view.abilities.snippets);
        lsp::CompletionItem {
            kind: Some(match item.kind {
                CompletionKind::Keyword => lsp::CompletionItemKind::KEYWORD,
                CompletionKind::Word => lsp::CompletionItemKind::CONSTANT,
                CompletionKind::Folder => lsp::CompletionItemKind::MODULE,
                CompletionKind::Finding => lsp::CompletionItemKind::CLASS,
                CompletionKind::Characteristic => lsp::CompletionItemKind::PROPERTY,
                CompletionKind::Value => lsp::CompletionItemKind::ENUM_MEMBER,
            }),
            label: item.label,
            detail: item.detail,
            // The client would drop what matches only by a synonym or with a typo.
            filter_text: Some(typed.clone()).filter(|typed| !typed.is_empty()),
            sort_text: Some(format!("{rank:04}")),
            insert_text_format: snippet.is_some().then_some(lsp::InsertTextFormat::SNIPPET),
            text_edit: Some(lsp::TextEdit::new(range, snippet.unwrap_or(item.insert)).into()),
            ..lsp::CompletionItem::default()
        }
    };
    Some(lsp::CompletionList { is_incomplete: true, items: items.into_iter().enumerate().map(item).collect() }.into())
}
