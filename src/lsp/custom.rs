//! Our additions to the protocol, for the views of the editor extensions. docs/server.md describes them.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{Location, Range, TextDocumentIdentifier};

use super::capabilities::Abilities;
use super::convert::View;
use super::workspace::Workspace;
use crate::ide::{self, Position};
use crate::ontology::ConceptId;
use crate::syntax::{FileId, Sample};

pub enum DidRefresh {}

impl Notification for DidRefresh {
    type Params = serde_json::Map<String, Value>;
    const METHOD: &'static str = "ontolens/didRefresh";
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scope {
    text_document: Option<TextDocumentIdentifier>,
    /// The id of a concept.
    parent: Option<String>,
}

impl Scope {
    fn views<'a>(&self, workspace: &'a Workspace, abilities: Abilities) -> Vec<View<'a>> {
        View::all(workspace, abilities, self.text_document.as_ref().map(|document| &document.uri))
    }
}

pub fn counted_samples(view: View, at: Position) -> Option<Vec<Location>> {
    Some(view.locations(&ide::counted_samples(view.snapshot, at)))
}

pub fn parse(view: View, at: Position) -> Option<Value> {
    let parse = ide::parse_at(view.snapshot, at)?;
    let ranges = view.ranges(at.file, parse.terms.iter().map(|term| term.span));
    let term = |(term, range): (&ide::ParsedTerm, Range)| {
        without_nulls(json!({
            "text": term.text,
            "range": range,
            "kind": term.kind.to_string(),
            "name": term.name,
            "role": term.role,
            "status": term.status.map(|status| status.to_string()),
            "explanation": term.explanation,
        }))
    };
    let link = |it: &ide::ParsedLink| json!({ "head": it.head, "tail": it.tail, "label": it.label, "rule": it.rule });
    Some(json!({
        "text": parse.sample.text,
        "range": sample_range(view, at.file, parse.sample),
        "outline": parse.outline,
        "terms": parse.terms.iter().zip(ranges).map(term).collect::<Value>(),
        "links": parse.links.iter().map(link).collect::<Value>(),
        "details": parse.details.iter().map(|(title, text)| json!({ "title": title, "text": text })).collect::<Value>(),
    }))
}

pub fn concepts(workspace: &Workspace, abilities: Abilities, scope: &Scope) -> Vec<Value> {
    let Some(parent) = &scope.parent else {
        let roots = |view: View| ide::top_concepts(view.snapshot).into_iter().map(|id| concept(view, id)).collect();
        return scope.views(workspace, abilities).into_iter().flat_map::<Vec<_>, _>(roots).collect();
    };
    let Some((view, parent)) = View::of_concept(workspace, abilities, parent) else { return Vec::new() };
    ide::narrower(view.snapshot, parent).into_iter().map(|id| concept(view, id)).collect()
}

fn concept(view: View, id: ConceptId) -> Value {
    let concept = &view.snapshot.ontology()[id];
    without_nulls(json!({
        "id": view.concept_key(id),
        "name": concept.name(),
        "kind": concept.kind().to_string(),
        "detail": ide::concept_detail(concept),
        "location": ide::declarations(view.snapshot, id).first().and_then(|&place| view.location(place)),
        "hasChildren": !ide::narrower(view.snapshot, id).is_empty(),
    }))
}

pub fn samples(workspace: &Workspace, abilities: Abilities, scope: &Scope) -> Vec<Value> {
    let mut found = Vec::new();
    for view in scope.views(workspace, abilities) {
        let only = scope.text_document.as_ref().and_then(|it| View::of(workspace, abilities, &it.uri));
        for file in view.snapshot.own_files().map(|it| it.id).filter(|&it| only.is_none_or(|(_, only)| it == only)) {
            let uri = view.uri(file);
            found.extend(ide::verdicts(view.snapshot, file).into_iter().map(|verdict| {
                without_nulls(json!({
                    "uri": uri,
                    "range": sample_range(view, file, verdict.sample),
                    "text": verdict.sample.text,
                    "state": match &verdict.differences {
                        None => "unchecked",
                        Some(differences) if differences.is_empty() => "passed",
                        Some(_) => "failed",
                    },
                    "differences": verdict.differences.unwrap_or_default(),
                    "expected": verdict.expected,
                    "actual": verdict.actual,
                }))
            }));
        }
    }
    found
}

fn sample_range(view: View, file: FileId, sample: &Sample) -> Range {
    view.stretch(file, sample.place.span, *sample.lines.last().unwrap_or(&sample.place.span))
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}
