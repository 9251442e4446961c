//! Relations in the form of a sample's expectation.

use super::Instance;
use crate::extract::{Analysis, Line, lines};
use crate::parser::Model;
use crate::rules::Status;
use crate::syntax::{Body, Key, Node, quote};

const RELATION: &str = "relation";
const NO_RELATION: &str = "no relation";

/// One line for each instance, with its arguments under it.
pub fn relation_lines(model: &Model, text: &str, analysis: &Analysis) -> Vec<Line> {
    analysis.relations.iter().map(|instance| relation_line(model, text, analysis, instance)).collect()
}

pub fn relation_line(model: &Model, text: &str, analysis: &Analysis, instance: &Instance) -> Line {
    let tree = &analysis.tree;
    let line = |label: &str, name: &str, token: u32| Line {
        label: Some(quote(label).into_owned()),
        name: quote(name).into_owned(),
        concept: None,
        holder: None,
        term: tree.term_near(token),
        children: Vec::new(),
    };
    let (roles, start) = (&instance.rule(model).roles, instance.tokens().start);
    let args = instance.args.iter().map(|arg| line(&roles[arg.role], &arg.text(tree, text), arg.runs[0].start));
    let status = (instance.status != Status::Present).then(|| line("status", instance.status.into(), start));
    Line { children: args.chain(status).collect(), ..line(RELATION, &instance.kind(model), start) }
}

/// The lines that a sample's expectation speaks of: the instances of the types that it names, and the findings unless it
/// has nothing but relations.
pub fn expected_lines(model: &Model, text: &str, analysis: &Analysis, sample: Node) -> Vec<Line> {
    let named = |node: Node| labelled(node, RELATION).or_else(|| labelled(node, NO_RELATION));
    let types: Vec<Key> = sample.expectation().filter_map(named).collect();
    let has_findings = types.is_empty() || types.len() < sample.expectation().count();
    let findings = if has_findings { lines(model, text, analysis) } else { Vec::new() };
    let relations = analysis.relations.iter().filter(|it| types.contains(&Key::of(&it.kind(model))));
    findings.into_iter().chain(relations.map(|it| relation_line(model, text, analysis, it))).collect()
}

/// The line expects no instance of a type, and there is none.
pub fn is_met_denial(line: Node, found: &[Line]) -> bool {
    let is_instance = |it: &Line, kind| it.label.as_deref() == Some(RELATION) && Key::of(&it.name) == kind;
    labelled(line, NO_RELATION).is_some_and(|kind| !found.iter().any(|it| is_instance(it, kind)))
}

fn labelled(line: Node, wanted: &str) -> Option<Key> {
    let Body::Labelled { label: Some(label), path: Some(path) } = &line.statement.body else { return None };
    path.segments[0].key().filter(|_| label.segments[0].key() == Some(Key::exact(wanted)))
}
