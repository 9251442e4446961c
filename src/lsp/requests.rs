//! The standard requests: each calls one feature and converts its answer.

use std::borrow::Cow;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types as lsp;

use super::convert::View;
use super::markup::markdown;
use crate::ide::{self, Colour, CompletionKind, LensAction, Position, RenameError, SymbolKind};
use crate::syntax::{FileId, Place, Span};

/// As JSON. They are asked for at every keystroke, and the library's way to JSON would take longer than finding them.
pub fn code_lenses(view: View, file: FileId) -> Option<Vec<u8>> {
    const CHUNK: usize = 256;
    #[derive(Serialize)]
    struct Lens<'a> {
        range: lsp::Range,
        command: Command<'a>,
    }
    #[derive(Serialize)]
    struct Command<'a> {
        title: Cow<'a, str>,
        command: &'static str,
        /// With a line and a character, which a client decodes sooner than a position.
        arguments: (&'a lsp::Uri, u32, u32),
    }
    let (uri, lenses) = (&view.uri(file)?, ide::lenses(view.snapshot, file));
    let items = |some: &[ide::Lens]| {
        // The lenses of a sample share its range, and columns are counted from the left.
        let (mut range_of, mut latest) = (view.ranger(file), None);
        let lenses = some.iter().map(|lens| {
            latest = latest.filter(|&(span, _)| span == lens.span);
            let (_, range) = *latest.get_or_insert_with(|| (lens.span, range_of(lens.span)));
            let lsp::Position { line, character } = range_of(Span { end: lens.focus.start, ..lens.focus }).start;
            let command = match lens.action {
                LensAction::ShowParse => "ontolens.showParse",
                LensAction::ShowSamples => "ontolens.showSamples",
            };
            Lens { range, command: Command { title: title(&lens.title), command, arguments: (uri, line, character) } }
        });
        let mut array = Vec::with_capacity(some.len() * (256 + uri.as_str().len()));
        crate::json::write(&mut array, &lenses.collect_vec()).ok().map(|()| array)
    };
    let arrays: Vec<Vec<u8>> = lenses.par_chunks(CHUNK).map(items).collect::<Option<_>>()?;
    let items = Itertools::intersperse(arrays.iter().map(|array| &array[1..array.len() - 1]), b",");
    Some(itertools::chain!([&b"["[..]], items, [&b"]"[..]]).collect_vec().concat())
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
                CompletionKind::Symbol(SymbolKind::Folder) => lsp::CompletionItemKind::MODULE,
                CompletionKind::Symbol(SymbolKind::Finding) => lsp::CompletionItemKind::CLASS,
                CompletionKind::Symbol(SymbolKind::Characteristic) => lsp::CompletionItemKind::PROPERTY,
                CompletionKind::Symbol(SymbolKind::Rule) => lsp::CompletionItemKind::FUNCTION,
                CompletionKind::Symbol(_) => lsp::CompletionItemKind::ENUM_MEMBER,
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

pub fn hover(view: View, at: Position) -> Option<lsp::Hover> {
    let ide::Hover { span, blocks } = ide::hover(view.snapshot, at)?;
    let (kind, value) = match view.abilities.markdown {
        true => (lsp::MarkupKind::Markdown, markdown(&blocks)),
        false => (lsp::MarkupKind::PlainText, blocks.iter().join("\n\n")),
    };
    let range = Some(view.range(Place { file: at.file, span }));
    Some(lsp::Hover { contents: lsp::HoverContents::Markup(lsp::MarkupContent { kind, value }), range })
}

pub fn definition(view: View, at: Position) -> Option<lsp::GotoDefinitionResponse> {
    Some(view.locations(&ide::definition(view.snapshot, at))).filter(|found| !found.is_empty()).map(Into::into)
}

pub fn highlights(view: View, at: Position) -> Option<Vec<lsp::DocumentHighlight>> {
    let here = ide::references(view.snapshot, at, true).into_iter().filter(|place| place.file == at.file);
    Some(
        view.ranges(at.file, here.map(|place| place.span))
            .map(|range| lsp::DocumentHighlight { range, kind: None })
            .collect(),
    )
}

pub fn prepare_rename(view: View, at: Position) -> Option<Result<lsp::PrepareRenameResponse>> {
    match ide::prepare_rename(view.snapshot, at) {
        Ok((span, placeholder)) => {
            let range = view.range(Place { file: at.file, span });
            Some(Ok(lsp::PrepareRenameResponse::RangeWithPlaceholder { range, placeholder }))
        }
        Err(RenameError::Nothing) => None,
        Err(error) => Some(Err(refusal(&error))),
    }
}

pub fn rename(view: View, at: Position, name: &str) -> Result<lsp::WorkspaceEdit> {
    ide::rename(view.snapshot, at, name).map(|edits| view.workspace_edit(&edits)).map_err(|error| refusal(&error))
}

fn refusal(error: &RenameError) -> Error {
    Error {
        code: ErrorCode::ServerError(lsp::error_codes::REQUEST_FAILED),
        message: error.to_string().into(),
        data: None,
    }
}

pub fn code_actions(
    view: View,
    file: FileId,
    range: lsp::Range,
    only: Option<&[lsp::CodeActionKind]>,
) -> lsp::CodeActionResponse {
    let kind = lsp::CodeActionKind::QUICKFIX;
    if only.is_some_and(|only| !only.contains(&kind) && !only.contains(&lsp::CodeActionKind::EMPTY)) {
        return Vec::new();
    }
    let action = |action: ide::Action| lsp::CodeAction {
        title: title(&action.title).into_owned(),
        kind: Some(kind.clone()),
        diagnostics: action.problem.map(|problem| vec![view.diagnostic(problem)]),
        edit: Some(view.workspace_edit(&action.edits)),
        ..lsp::CodeAction::default()
    };
    let (start, end) = (view.cursor(file, range.start), view.cursor(file, range.end));
    ide::actions(view.snapshot, view.project.problems(), start, end).into_iter().map(action).map(Into::into).collect()
}

pub fn formatting(view: View, file: FileId) -> Option<Vec<lsp::TextEdit>> {
    let file = view.snapshot.file(file);
    Some(file.outline()?.format(&file.text)?.iter().map(|edit| view.text_edit(edit)).collect())
}

pub fn folding_ranges(view: View, file: FileId) -> Option<Vec<lsp::FoldingRange>> {
    let fold = |lines: std::ops::Range<u32>| lsp::FoldingRange {
        start_line: lines.start,
        end_line: lines.end - 1,
        ..Default::default()
    };
    Some(ide::folds(view.snapshot, file).into_iter().map(fold).collect())
}

pub fn inlay_hints(view: View, file: FileId, range: lsp::Range) -> Vec<lsp::InlayHint> {
    let hint = |(hint, range): (&ide::Hint, lsp::Range)| lsp::InlayHint {
        position: range.end,
        label: hint.label.clone().into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    };
    let hints = ide::hints(view.snapshot, file, range.start.line..range.end.line.saturating_add(1));
    hints.iter().zip(view.ranges(file, hints.iter().map(|hint| hint.span))).map(hint).collect()
}

/// Standard types, so that every theme has colours for them. Those from `enumMember` on are for the roles of values.
pub const TOKEN_TYPES: [&str; 11] = [
    "namespace",
    "class",
    "property",
    "keyword",
    "comment",
    "enumMember",
    "number",
    "string",
    "function",
    "macro",
    "regexp",
];

pub fn semantic_tokens(view: View, file: FileId) -> Option<lsp::SemanticTokensResult> {
    const FIRST_ROLE: usize = 5;
    let mut last = lsp::Position::default();
    let token = |(lsp::Range { start, end }, &(_, colour))| {
        let last = std::mem::replace(&mut last, start);
        lsp::SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - if start.line == last.line { last.character } else { 0 },
            length: end.character - start.character,
            token_type: match colour {
                Colour::Group => 0,
                Colour::Finding => 1,
                Colour::Characteristic => 2,
                Colour::Cue => 3,
                Colour::Unknown => 4,
                Colour::Value(role) => (FIRST_ROLE + role % (TOKEN_TYPES.len() - FIRST_ROLE)) as u32,
            },
            token_modifiers_bitset: 0,
        }
    };
    let colours = ide::colours(view.snapshot, file);
    let data = view.ranges(file, colours.iter().map(|&(span, _)| span)).zip(&colours).map(token).collect();
    Some(lsp::SemanticTokens { result_id: None, data }.into())
}

/// VS Code draws `$(name)` as an icon.
fn title(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |plain, byte| plain & !matches!(byte, b'$' | ..b' ' | 0x7f | 0xc2));
    if is_plain { text.into() } else { text.replace("$(", "$ (").replace(char::is_control, " ").into() }
}
