//! A sample's parse, for people to look at.

use itertools::Itertools;

use super::Position;
use super::usage::term_span;
use crate::extract::{Analysis, Line, TermKind, differences, expected_lines, lines, relation_lines};
use crate::lint::wrong_chunks;
use crate::ontology::Kind;
use crate::parser::{Link, Model};
use crate::project::Snapshot;
use crate::rules::Status;
use crate::syntax::{FileId, Node, Sample, Span};
use crate::terms::Term;

pub struct Parse<'a> {
    pub sample: &'a Sample,
    /// The parse as an expectation.
    pub outline: String,
    pub terms: Vec<ParsedTerm>,
    pub links: Vec<ParsedLink>,
    /// More views, each a title and preformatted text.
    pub details: Vec<(String, String)>,
}

pub struct ParsedTerm {
    pub text: String,
    pub span: Span,
    pub kind: TermKind,
    pub name: Option<String>,
    pub role: Option<String>,
    pub status: Option<Status>,
    pub explanation: String,
}

pub struct ParsedLink {
    /// Indices of terms.
    pub head: usize,
    pub tail: usize,
    pub label: String,
    pub rule: String,
}

/// A sample as a test.
pub struct Verdict<'a> {
    pub sample: &'a Sample,
    /// `None` if it expects nothing in particular.
    pub differences: Option<Vec<String>>,
    pub expected: Option<String>,
    pub actual: String,
}

/// The parse of the sample whose text or expectation has the cursor.
pub fn parse_at(snapshot: &Snapshot, at: Position) -> Option<Parse<'_>> {
    let (sample, analysis) = sample_at(snapshot, at)?;
    let (model, tree) = (snapshot.model(), &analysis.tree);
    let own = tree.own_links();
    let term = |(index, term): (usize, &Term)| ParsedTerm {
        text: term.text(&tree.tokens, &sample.text),
        span: term_span(sample, tree, index),
        kind: TermKind::of(model, term, own[index]),
        name: name_of(model, term),
        role: own[index].and_then(|link| link.holder).map(|holder| model.ontology[holder].role().to_owned()),
        status: analysis.findings.iter().find(|finding| finding.term == index).map(|finding| finding.status),
        explanation: model.explain(&sample.text, analysis, index).to_string(),
    };
    let link = |link: &Link| {
        let preposition = link.preposition.map(|term| tree.terms[term].text(&tree.tokens, &sample.text));
        let label = link.holder.map(|holder| model.ontology[holder].name().to_owned()).or(preposition);
        let rule = link.reason.name(model).to_owned();
        ParsedLink { head: link.head, tail: link.tail, label: label.unwrap_or_default(), rule }
    };
    Some(Parse {
        sample,
        outline: outline(
            &[lines(model, &sample.text, analysis), relation_lines(model, &sample.text, analysis)].concat(),
        ),
        terms: tree.terms.iter().enumerate().map(term).collect(),
        links: tree.links.iter().map(link).collect(),
        details: tree
            .notations(&sample.text)
            .map(|it| ("Syntax".to_owned(), it.report(&model.rules).join("\n")))
            .collect(),
    })
}

pub fn verdicts(snapshot: &Snapshot, file: FileId) -> Vec<Verdict<'_>> {
    let verdict = |(sample, analysis)| {
        let node = node_of(snapshot, sample)?;
        let found = expected_lines(snapshot.model(), &sample.text, analysis, node);
        let differences = failures(snapshot.model(), node, &sample.text, analysis);
        Some(Verdict {
            sample,
            expected: differences.is_some().then(|| expectation(snapshot, node, 0)),
            differences,
            actual: outline(&found),
        })
    };
    snapshot.samples(file).filter_map(verdict).collect()
}

pub(super) fn sample_at(snapshot: &Snapshot, at: Position) -> Option<(&Sample, &Analysis)> {
    let node = at.node(snapshot)?;
    let node = std::iter::once(node).chain(node.ancestors()).find(|node| node.is_sample())?;
    let sample = snapshot.file(at.file).samples.iter().find(|sample| sample.place.span.line == node.line)?;
    Some((sample, snapshot.analysis(sample)))
}

/// How a parse differs from a sample's findings and its `chunks` line; `None` if it expects nothing in particular.
pub(super) fn failures(model: &Model, node: Node, text: &str, analysis: &Analysis) -> Option<Vec<String>> {
    let findings =
        node.expectation().next().and_then(|_| differences(model, node, &expected_lines(model, text, analysis, node)));
    let chunks = node.expected_chunks().and_then(Node::raw).map(|_| wrong_chunks(node, text, analysis));
    let failures = findings.iter().flatten().map(ToString::to_string);
    let failures = failures.chain(chunks.iter().flatten().map(|wrong| wrong.message.clone()));
    (findings.is_some() || chunks.is_some()).then(|| failures.collect())
}

pub(super) fn node_of<'a>(snapshot: &'a Snapshot, sample: &Sample) -> Option<Node<'a>> {
    snapshot.file(sample.place.file).outline()?.node(sample.place.span.line)
}

/// The lines of a parse, as they are written under a sample.
pub(super) fn outline(lines: &[Line]) -> String {
    if lines.is_empty() {
        return Line::NOTHING.to_owned();
    }
    lines.iter().flat_map(Line::outline).map(|(depth, line)| format!("{}{line}", "  ".repeat(depth))).join("\n")
}

fn expectation(snapshot: &Snapshot, parent: Node, depth: usize) -> String {
    let written = |node: Node| {
        let place = node.whole();
        let line = snapshot.file(place.file).line(node.line);
        let own = format!("{}{}", "  ".repeat(depth), &line[place.span.columns()]);
        [own, expectation(snapshot, node, depth + 1)].iter().filter(|it| !it.is_empty()).join("\n")
    };
    parent.expectation().map(written).join("\n")
}

/// The ontology's name for a term, or its quantity.
pub(super) fn name_of(model: &Model, term: &Term) -> Option<String> {
    let concept = term.likeliest().map(|id| &model.ontology[id]).filter(|concept| concept.kind() != Kind::Number);
    concept.map(|concept| concept.name().to_owned()).or_else(|| term.quantity.as_ref().map(ToString::to_string))
}
