//! Gold trees, from JSON Lines or from the expectations of samples.

use serde::Deserialize;

use crate::extract::{Line, code_points};
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Parser, Tree};
use crate::project::File;
use crate::rules::Status;
use crate::syntax::{Body, Key, Node, Path, Segment, fold};
use crate::terms::Term;

#[derive(Clone, Debug, Deserialize)]
pub struct Gold {
    #[serde(skip)]
    pub id: String,
    pub text: String,
    pub terms: Vec<GoldTerm>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct GoldTerm {
    /// In code points. Empty if an expectation names a concept that no words of the text spell.
    pub spans: Vec<[u32; 2]>,
    /// `finding` or a status at the top; below it `characteristic` or a role.
    pub label: String,
    /// The index of an earlier term.
    #[serde(default)]
    pub head: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct GoldError {
    line: usize,
    cause: String,
}

impl Gold {
    pub fn from_jsonl(source: &str) -> Result<Vec<Self>, GoldError> {
        let lines = source.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        lines.map(|(text, line)| Self::from_json(text, line).map_err(|cause| GoldError { line, cause })).collect()
    }

    fn from_json(source: &str, line: usize) -> Result<Self, String> {
        let value: serde_json::Value =
            serde_json::from_str(source).map_err(|error| format!("not valid JSON at column {}", error.column()))?;
        let id = value.get("id").map_or(line.to_string(), |id| id.as_str().map_or(id.to_string(), str::to_owned));
        // serde's own message could quote the patient's text.
        let gold = Self::deserialize(value)
            .map_err(|_| "a record needs `text`, and `terms` that have `spans`, `label` and `head`")?;
        let length = gold.text.chars().count() as u32;
        for (term, at) in gold.terms.iter().zip(0..) {
            if term.head.is_some_and(|head| head >= at) {
                return Err(format!("the head of term {at} is not an earlier term"));
            }
            if term.spans.iter().any(|&[start, end]| start >= end || end > length) {
                return Err(format!("a span of term {at} is empty or outside the text"));
            }
        }
        Ok(Self { id, ..gold })
    }

    /// The samples of a file that have an expectation. It names concepts, so their words are looked for in the text.
    pub fn from_samples(model: &Model, file: &File) -> Vec<Self> {
        let mut parser = Parser::new(model);
        let gold = file.samples.iter().filter_map(|sample| {
            let node = file.outline()?.node(sample.place.span.line)?;
            // A sample that expects only relations says nothing of its findings.
            node.expectation().find_map(status)?;
            let tree = parser.parse(&sample.text);
            let offsets = code_points(&sample.text, &tree.tokens);
            let mut locator =
                Locator { model, text: &sample.text, tree: &tree, offsets, terms: Vec::new(), taken: Vec::new() };
            locator.add(node, None);
            Some(Self {
                id: format!("{}:{}", file.path.display(), node.line + 1),
                text: sample.text.clone(),
                terms: locator.terms,
            })
        });
        gold.collect()
    }
}

/// The status on a top line of an expectation; `None` if the line is about a relation, and not about a finding.
fn status(line: Node) -> Option<Status> {
    let Body::Labelled { label, .. } = &line.statement.body else { return None };
    label.as_ref().map_or(Some(Status::Present), |label| fold(&label.to_string()).parse().ok())
}

struct Locator<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a Tree,
    offsets: Vec<[u32; 2]>,
    terms: Vec<GoldTerm>,
    /// For each gold term, the term of the tree that it was found at.
    taken: Vec<Option<usize>>,
}

impl Locator<'_> {
    fn add(&mut self, parent: Node, head: Option<usize>) {
        for node in parent.expectation().filter(|&line| head.is_some() || status(line).is_some()) {
            let Body::Labelled { label, path: Some(path) } = &node.statement.body else { continue };
            let is_qualifier = label.is_none() && head.is_some_and(|head| self.terms[head].head.is_some());
            let owner = head.and_then(|head| self.tree.terms[self.taken[head]?].concept);
            let is_implied =
                owner.is_some_and(|it| self.model.ontology.implied(it).iter().any(|it| self.names(path, it.value)));
            let found = self.find(path, head);
            if is_qualifier || is_implied && found.is_none() || head.is_none() && path.to_string() == Line::NOTHING {
                continue;
            }
            let label = match (head, label) {
                (None, _) => status(node).unwrap_or(Status::Present).to_string(),
                (Some(_), Some(label)) => self.role(label, owner),
                (Some(_), None) => owner.map_or("value", |owner| self.model.ontology[owner].role()).to_owned(),
            };
            let runs = found.into_iter().flat_map(|at| self.tree.terms[at].runs());
            let spans =
                runs.map(|(first, last)| [self.offsets[first as usize][0], self.offsets[last as usize][1]]).collect();
            self.terms.push(GoldTerm { spans, label, head });
            self.taken.push(found);
            self.add(node, Some(self.terms.len() - 1));
        }
    }

    /// The term that spells a path: one that has not been taken, and of those the nearest to its head.
    fn find(&self, path: &Path, head: Option<usize>) -> Option<usize> {
        let near = head.and_then(|head| self.taken[head]);
        let spelling =
            (0..self.tree.terms.len()).filter(|&at| self.spells(path, &self.tree.terms[at]) && Some(at) != near);
        spelling.min_by_key(|&at| (self.taken.contains(&Some(at)), near.map(|near| near.abs_diff(at))))
    }

    fn spells(&self, path: &Path, term: &Term) -> bool {
        let written =
            path.segments.iter().filter_map(Segment::name).map(|name| &*name.text).collect::<Vec<_>>().join("/");
        match &term.quantity {
            Some(quantity) if written.split(' ').next() == quantity.to_string().split(' ').next() => true,
            _ => {
                term.concepts.iter().any(|&it| self.names(path, it))
                    || Key::of(&written) == Key::of(&term.text(&self.tree.tokens, self.text))
            }
        }
    }

    fn names(&self, path: &Path, concept: ConceptId) -> bool {
        self.model.ontology.ends_with(concept, &path.segments.iter().filter_map(Segment::key).collect::<Vec<_>>())
    }

    fn role(&self, label: &Path, owner: Option<ConceptId>) -> String {
        let ontology = &self.model.ontology;
        let own = owner.into_iter().flat_map(|owner| self.model.rules.fit(owner).holders.iter().copied());
        let mut holders = own.chain(ontology.ids()).filter(|&it| ontology[it].kind() == Kind::Characteristic);
        holders.find(|&it| self.names(label, it)).map_or(label.to_string(), |it| ontology[it].role().to_owned())
    }
}
