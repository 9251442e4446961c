//! From plain types to the protocol's, and back.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;
use tower_lsp_server::ls_types as lsp;

use super::capabilities::Abilities;
use super::workspace::{Project, Workspace, path_of};
use crate::ide::{self, Position};
use crate::lint::{Problem, Severity, fix};
use crate::ontology::ConceptId;
use crate::project::Snapshot;
use crate::syntax::{Edit, FileId, Place, Span};

/// One project, as this client sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub abilities: Abilities,
    pub root: &'a Path,
    pub project: &'a Project,
    pub snapshot: &'a Snapshot,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, abilities: Abilities, root: &Path) -> Option<Self> {
        let (root, project) = workspace.projects.get_key_value(root)?;
        Some(Self { workspace, abilities, root, project, snapshot: &project.snapshot })
    }

    /// The project that has a document, and the document's file.
    pub fn of(workspace: &'a Workspace, abilities: Abilities, uri: &lsp::Uri) -> Option<(Self, FileId)> {
        let (root, file) = workspace.find(&path_of(uri))?;
        Some((Self::new(workspace, abilities, root)?, file.id))
    }

    /// The project of a document, or else all.
    pub fn all(workspace: &'a Workspace, abilities: Abilities, uri: Option<&lsp::Uri>) -> Vec<Self> {
        match uri {
            Some(uri) => Self::of(workspace, abilities, uri).map(|(view, _)| view).into_iter().collect(),
            None => workspace.projects.keys().filter_map(|root| Self::new(workspace, abilities, root)).collect(),
        }
    }

    /// A name for a concept that outlasts edits: its project and its path.
    pub fn concept_key(self, id: ConceptId) -> String {
        json!([self.root.to_string_lossy(), ide::concept_names(self.snapshot.ontology(), id)]).to_string()
    }

    pub fn of_concept(workspace: &'a Workspace, abilities: Abilities, key: &str) -> Option<(Self, ConceptId)> {
        let (root, names): (PathBuf, Vec<String>) = serde_json::from_str(key).ok()?;
        let view = Self::new(workspace, abilities, &root)?;
        Some((view, ide::concept_named(view.snapshot.ontology(), &names)?))
    }

    pub fn cursor(self, file: FileId, position: lsp::Position) -> Position {
        let (line, column) = self.abilities.encoding.decode(&self.snapshot.file(file).text, position);
        Position { file, line, column }
    }

    pub fn position(self, file: FileId, (line, column): (u32, u32)) -> lsp::Position {
        lsp::Position::new(line, self.abilities.encoding.column(&self.snapshot.file(file).line(line), column))
    }

    pub fn range(self, Place { file, span }: Place) -> lsp::Range {
        let line = self.snapshot.file(file).line(span.line);
        let position = |byte| lsp::Position::new(span.line, self.abilities.encoding.column(&line, byte));
        lsp::Range::new(position(span.start), position(span.end))
    }

    pub fn ranges(self, file: FileId, spans: impl Iterator<Item = Span>) -> impl Iterator<Item = lsp::Range> {
        spans.map(self.ranger(file))
    }

    /// Gives the ranges of many spans, with each line looked up once.
    pub fn ranger(self, file: FileId) -> impl FnMut(Span) -> lsp::Range {
        let (file, encoding) = (self.snapshot.file(file), self.abilities.encoding);
        // The line at hand, and a byte of it with its column.
        let (mut number, mut line, mut known) = (0, file.line(0), (0, 0));
        move |span| {
            if span.line != number {
                (number, line, known) = (span.line, file.line(span.line), (0, 0));
            }
            let mut position = |byte: u32| {
                let byte = line.floor_char_boundary(byte as usize);
                let (from, column) = if known.0 <= byte { known } else { (0, 0) };
                known = (byte, column + encoding.column(&line[from..byte], u32::MAX));
                lsp::Position::new(number, known.1)
            };
            lsp::Range::new(position(span.start), position(span.end))
        }
    }

    /// From the start of one span to the end of another.
    pub fn stretch(self, file: FileId, first: Span, last: Span) -> lsp::Range {
        lsp::Range::new(self.position(file, (first.line, first.start)), self.position(file, (last.line, last.end)))
    }

    /// `None` for a file of a bundled pack, which is nowhere that an editor could open.
    pub fn uri(self, file: FileId) -> Option<lsp::Uri> {
        let file = Some(self.snapshot.file(file)).filter(|file| !file.inherited)?;
        let open = self.workspace.documents.get(&*file.path).map(|document| document.uri.clone());
        open.or_else(|| lsp::Uri::from_file_path(&file.path))
    }

    pub fn location(self, place: Place) -> Option<lsp::Location> {
        Some(lsp::Location::new(self.uri(place.file)?, self.range(place)))
    }

    pub fn locations(self, places: &[Place]) -> Vec<lsp::Location> {
        let by_file = places.chunk_by(|a, b| a.file == b.file).filter_map(|it| Some((self.uri(it[0].file)?, it)));
        by_file
            .flat_map(|(uri, it)| it.iter().map(move |&at| lsp::Location::new(uri.clone(), self.range(at))))
            .collect()
    }

    pub fn text_edit(self, Edit { file, range, text }: &Edit) -> lsp::TextEdit {
        let old = &self.snapshot.file(*file).text;
        let last = (old.len_lines() as u32 - 1, u32::MAX);
        let range =
            lsp::Range::new(self.position(*file, range.start.min(last)), self.position(*file, range.end.min(last)));
        lsp::TextEdit::new(range, text.replace('\n', &fix::line_end(old, range.start.line as usize)))
    }

    pub fn workspace_edit(self, edits: &[Edit]) -> lsp::WorkspaceEdit {
        let located = edits.iter().filter_map(|edit| Some((self.uri(edit.file)?, self.text_edit(edit))));
        lsp::WorkspaceEdit::new(located.into_group_map())
    }

    pub fn diagnostic(self, Problem { severity, diagnostic, .. }: &Problem) -> lsp::Diagnostic {
        let related = diagnostic.related.iter().filter_map(|(place, note)| {
            Some(lsp::DiagnosticRelatedInformation { location: self.location(*place)?, message: note.clone() })
        });
        lsp::Diagnostic {
            range: self.range(diagnostic.place),
            severity: Some(match severity {
                Severity::Error => lsp::DiagnosticSeverity::ERROR,
                Severity::Warning => lsp::DiagnosticSeverity::WARNING,
                Severity::Info => lsp::DiagnosticSeverity::INFORMATION,
                Severity::Hint => lsp::DiagnosticSeverity::HINT,
            }),
            code: Some(lsp::NumberOrString::String(diagnostic.code.to_owned())),
            source: Some("ontolens".to_owned()),
            message: diagnostic.message.clone(),
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            ..lsp::Diagnostic::default()
        }
    }
}
