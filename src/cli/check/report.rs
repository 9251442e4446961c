//! A problem as plain data: what `check --format json` prints, and what the other formats are made of.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::output::{printable, shown};
use crate::lint::{Problem, Severity};
use crate::ontology::obo::{StanzaKind, Tag};
use crate::project::{File, Snapshot};
use crate::syntax::{Edit, FileId, Fix, Keyword, Node, Place, fold};

/// One problem.
#[derive(Serialize, JsonSchema)]
pub struct Report<'a> {
    #[serde(flatten)]
    pub location: Location,
    pub severity: Severity,
    /// The name of the lint.
    pub code: &'static str,
    pub message: String,
    /// Other places that have a part in it.
    pub related: Vec<Related>,
    pub fix: Option<Remedy>,
    /// It stays the same when lines move. Two problems that are alike have the same one.
    pub fingerprint: String,
    #[serde(skip)]
    pub snapshot: &'a Snapshot,
    #[serde(skip)]
    pub problem: Problem,
}

/// Lines and columns count from 1. Columns are Unicode code points, and the end is exclusive.
#[derive(Serialize, JsonSchema)]
pub struct Location {
    /// From the current folder, or else absolute. A file of an inherited pack begins with `<bundled>`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    #[serde(skip)]
    pub is_bundled: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Related {
    #[serde(flatten)]
    pub location: Location,
    pub message: String,
}

/// A way to mend the problem.
#[derive(Serialize, JsonSchema)]
pub struct Remedy {
    pub title: String,
    /// It keeps the file's meaning, and `--fix` applies it.
    pub safe: bool,
    pub edits: Vec<Replacement>,
}

#[derive(Serialize, JsonSchema)]
pub struct Replacement {
    #[serde(flatten)]
    pub location: Location,
    /// Its line breaks are `\n`, whatever the file's are.
    pub text: String,
}

impl<'a> Report<'a> {
    pub fn new(snapshot: &'a Snapshot, problem: Problem) -> Self {
        let diagnostic = &problem.diagnostic;
        let at = |Place { file, span }| Location::new(snapshot, file, (span.line, span.start)..(span.line, span.end));
        let replacement = |edit: &Edit| Replacement {
            location: Location::new(snapshot, edit.file, edit.range.clone()),
            text: edit.text.clone(),
        };
        let remedy = |Fix { title, edits, safe }: &Fix| Remedy {
            title: title.clone(),
            safe: *safe,
            edits: edits.iter().map(replacement).collect(),
        };
        let related = |(place, note): &(Place, String)| Related { location: at(*place), message: note.clone() };
        Self {
            location: at(diagnostic.place),
            severity: problem.severity,
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            related: diagnostic.related.iter().map(related).collect(),
            fix: diagnostic.fix.as_ref().map(remedy),
            fingerprint: fingerprint(snapshot, diagnostic.code, diagnostic.place),
            snapshot,
            problem,
        }
    }

    pub fn file(&self) -> &'a File {
        self.snapshot.file(self.problem.diagnostic.place.file)
    }

    /// `FILE:LINE:COLUMN: SEVERITY[LINT]: MESSAGE`
    pub fn concise(&self) -> String {
        let Self { location: Location { file, line, column, .. }, severity, code, message, .. } = self;
        printable(&format!("{file}:{line}:{column}: {severity}[{code}]: {message}"))
    }
}

impl Location {
    fn new(snapshot: &Snapshot, file: FileId, range: Range<(u32, u32)>) -> Self {
        let file = snapshot.file(file);
        let column = |(line, byte): (u32, u32)| {
            file.line(line).char_indices().take_while(|&(at, _)| at < byte as usize).count() as u32 + 1
        };
        Self {
            file: shown(&file.path),
            line: range.start.0 + 1,
            column: column(range.start),
            end_line: range.end.0 + 1,
            end_column: column(range.end),
            is_bundled: file.inherited,
        }
    }
}

/// A hash of the lint, the text in its range, and the concept, rule or sample that the range is in.
fn fingerprint(snapshot: &Snapshot, code: &str, Place { file, span }: Place) -> String {
    let file = snapshot.file(file);
    let line = file.line(span.line);
    let parts = [code, line.get(span.columns()).unwrap_or_default(), &owner(file, span.line).unwrap_or_default()];
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(parts.map(fold).join("\n").as_bytes()))
}

fn owner(file: &File, line: u32) -> Option<String> {
    let Some(outline) = file.outline() else {
        let stanza = Some(file.obo()?.stanza_at(line)).filter(|it| it.kind() != StanzaKind::Header)?;
        // Baselines hold hashes of the id as it is taken here, from the text of its line.
        let id = stanza.tagged(Tag::Id).find_map(|id| stanza.line(id.name.span.line).strip_prefix("id:"))?;
        return id.split_whitespace().next().map(str::to_owned);
    };
    let is_named = |keyword: Keyword| keyword.is_concept() || keyword.is_rule();
    let mut chain = std::iter::successors(outline.node(line), |node| node.parent());
    let node: Node = chain.find(|node| node.is_sample() || node.keyword().is_some_and(is_named))?;
    Some(node.name().map_or_else(|| file.line(node.line).into_owned(), |name| name.text.to_string()))
}
