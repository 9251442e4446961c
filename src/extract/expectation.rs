//! Findings in the form of a sample's expectation, and how they differ from one.

use std::fmt;

use itertools::Itertools;

use super::{Analysis, Finding, Value};
use crate::ontology::{ConceptId, Kind};
use crate::parser::Model;
use crate::rules::Status;
use crate::syntax::{Body, Key, Node, Path, Place, Segment, quote};

/// One line of a parse, with the lines under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// A status or a characteristic, ready to be written.
    pub label: Option<String>,
    /// The shortest unique path, a number, or the words of an unknown noun, ready to be written.
    pub name: String,
    pub concept: Option<ConceptId>,
    /// The characteristic that the label names.
    pub holder: Option<ConceptId>,
    /// An index into the tree's terms.
    pub term: usize,
    pub children: Vec<Line>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label.iter().try_for_each(|label| write!(f, "{label}: "))?;
        f.write_str(&self.name)
    }
}

impl Line {
    /// The expectation of a parse with no finding.
    pub const NOTHING: &str = "nothing";

    /// A line of an expectation names it, whatever is under the two.
    pub fn is_written_at(&self, model: &Model, node: Node) -> bool {
        halves(model, node, self) == (true, true)
    }

    /// The line and those under it, each with its depth.
    pub fn outline(&self) -> Vec<(usize, &Self)> {
        let below = self.children.iter().flat_map(Self::outline).map(|(depth, line)| (depth + 1, line));
        std::iter::once((0, self)).chain(below).collect()
    }
}

/// One line for each finding.
pub fn lines(model: &Model, text: &str, analysis: &Analysis) -> Vec<Line> {
    Writer { model, text, analysis, spells_concepts: true }.lines()
}

/// The same, but quicker: a line that has a concept has no name, and one that has a holder no label.
pub(super) fn bare_lines(model: &Model, text: &str, analysis: &Analysis) -> Vec<Line> {
    Writer { model, text, analysis, spells_concepts: false }.lines()
}

struct Writer<'a> {
    model: &'a Model,
    text: &'a str,
    analysis: &'a Analysis,
    spells_concepts: bool,
}

impl Writer<'_> {
    fn lines(&self) -> Vec<Line> {
        self.analysis.findings.iter().map(|finding| self.finding(finding)).collect()
    }

    fn path(&self, concept: ConceptId, fits: impl Fn(ConceptId) -> bool) -> String {
        if self.spells_concepts { self.model.ontology.short_path(concept, fits) } else { String::new() }
    }

    fn finding(&self, finding: &Finding) -> Line {
        Line {
            label: (finding.status != Status::Present).then(|| finding.status.to_string()),
            name: self.path(finding.concept, |it| self.model.rules.fit(it).is_finding),
            concept: Some(finding.concept),
            holder: None,
            term: finding.term,
            children: finding.values.iter().map(|value| self.value(value)).collect(),
        }
    }

    fn value(&self, value: &Value) -> Line {
        let (ontology, rules, term) = (&self.model.ontology, &self.model.rules, &self.analysis.tree.terms[value.term]);
        let concept = value.concept.filter(|&concept| ontology[concept].kind() != Kind::Number);
        let name = match (concept, &value.quantity) {
            (Some(concept), _) => {
                self.path(concept, |it| rules.fit(it).slot(value.holder).is_some() && !rules.fit(concept).is_finding)
            }
            (None, Some(quantity)) => quantity.to_string(),
            (None, None) => quote(&term.text(&self.analysis.tree.tokens, self.text)).into_owned(),
        };
        let qualifiers =
            term.qualifiers.iter().filter(|&&it| value.reason.is_some() && ontology[it].kind() != Kind::Number);
        let qualifier = |&concept: &ConceptId| {
            let name = if self.spells_concepts { quote(ontology[concept].name()).into_owned() } else { String::new() };
            Line { label: None, name, concept: Some(concept), holder: None, term: value.term, children: Vec::new() }
        };
        let holder = Some(value.holder).filter(|&holder| ontology[holder].kind() == Kind::Characteristic);
        let children = qualifiers.map(qualifier).chain(value.values.iter().map(|value| self.value(value))).collect();
        Line {
            label: holder.filter(|_| self.spells_concepts).map(|it| quote(ontology[it].name()).into_owned()),
            name,
            concept,
            holder,
            term: value.term,
            children,
        }
    }
}

/// One way in which a parse is not what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The lines above it, from the finding down.
    pub context: Vec<String>,
    pub mismatch: Mismatch,
    /// The line of the expectation that it is about: for an extra line, the one that it would be under.
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Missing(String),
    Extra(String),
    Wrong { expected: String, found: String },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let context = self.context.iter().map(|line| format!("{line} > ")).join("");
        match &self.mismatch {
            Mismatch::Missing(line) => write!(f, "missing `{context}{line}`"),
            Mismatch::Extra(line) => write!(f, "extra `{context}{line}`"),
            Mismatch::Wrong { expected, found } => write!(f, "wrong `{context}{found}`, expected `{expected}`"),
        }
    }
}

/// How the lines of a parse differ from the expectation under `sample`; `None` if it has no expectation.
pub fn differences(model: &Model, sample: Node, found: &[Line]) -> Option<Vec<Difference>> {
    sample.expectation().next()?;
    Some(compare(model, sample, found))
}

fn compare(model: &Model, parent: Node, found: &[Line]) -> Vec<Difference> {
    let is_nothing = |node: &Node| parent.is_sample() && written(*node) == Line::NOTHING;
    let mut expected: Vec<Node> =
        parent.expectation().filter(|node| !is_nothing(node) && !super::is_met_denial(*node, found)).collect();
    let mut found: Vec<&Line> = found.iter().collect();
    let mut differences = Vec::new();
    let mut report =
        |mismatch, node: Node| differences.push(Difference { context: Vec::new(), mismatch, place: node.whole() });
    // The best pairs first: whole subtrees, then single lines, then lines of which one half is wrong.
    pair_off(&mut expected, &mut found, |node, line| {
        halves(model, node, line) == (true, true) && compare(model, node, &line.children).is_empty()
    });
    let alike = pair_off(&mut expected, &mut found, |node, line| halves(model, node, line) == (true, true));
    let mut wrong = pair_off(&mut expected, &mut found, |node, line| halves(model, node, line).1);
    wrong
        .extend(pair_off(&mut expected, &mut found, |node, line| line.holder.is_some() && halves(model, node, line).0));
    wrong
        .iter()
        .for_each(|&(node, line)| report(Mismatch::Wrong { expected: written(node), found: line.to_string() }, node));
    expected.iter().for_each(|&node| report(Mismatch::Missing(written(node)), node));
    found.iter().for_each(|line| report(Mismatch::Extra(line.to_string()), parent));
    for (node, line) in alike {
        for mut difference in compare(model, node, &line.children) {
            difference.context.insert(0, line.to_string());
            differences.push(difference);
        }
    }
    differences
}

/// Takes the pairs that fit out of both lists.
fn pair_off<'a, 'b>(
    expected: &mut Vec<Node<'a>>,
    found: &mut Vec<&'b Line>,
    fits: impl Fn(Node, &Line) -> bool,
) -> Vec<(Node<'a>, &'b Line)> {
    let mut pairs = Vec::new();
    expected.retain(|&node| {
        let partner = found.iter().position(|line| fits(node, line));
        pairs.extend(partner.map(|at| (node, found.remove(at))));
        partner.is_none()
    });
    pairs
}

/// Whether the labels are the same, and whether the names are.
fn halves(model: &Model, node: Node, line: &Line) -> (bool, bool) {
    let Body::Labelled { label, path: Some(path) } = &node.statement.body else { return (false, false) };
    let spells = |path: &Path, text: &str| Key::of(&path.to_string()) == Key::of(text);
    let names = |path: &Path, concept: Option<ConceptId>| {
        let keys: Option<Vec<Key>> = path.segments.iter().map(Segment::key).collect();
        concept.zip(keys).is_some_and(|(concept, keys)| model.ontology.ends_with(concept, &keys))
    };
    let labels = match (label, &line.label) {
        (Some(label), Some(found)) => spells(label, found) || names(label, line.holder),
        (Some(label), None) => spells(label, Status::Present.into()),
        (None, found) => found.is_none(),
    };
    (labels, names(path, line.concept) || line.concept.is_none() && spells(path, &line.name))
}

fn written(node: Node) -> String {
    match &node.statement.body {
        Body::Labelled { label, path } => label.iter().chain(path).join(": "),
        _ => String::new(),
    }
}
