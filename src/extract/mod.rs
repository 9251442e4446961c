//! What a tree says: findings, with their status and values.

mod expectation;
mod explain;
mod kind;
mod nested;
mod record;
mod relation;
mod status;
mod summary;

use std::mem::take;

pub use expectation::{Difference, Line, Mismatch, differences, lines};
pub use explain::{Cause, Explanation};
pub use kind::TermKind;
pub use record::{Argument, FindingRecord, Findings, Record, Relation, Relations, ValueRecord, Values, code_points};
pub use relation::{
    Arg, Extractor, Graph, Instance, Step, Walk, expected_lines, is_met_denial, relation_line, relation_lines,
};
pub use summary::{Summary, Use};

use self::relation::View;
use self::status::Verdict;
use crate::ontology::{ConceptId, Flag};
use crate::parser::{Link, Model, Parser, PerTerm, Reason, Tree};
use crate::rules::Status;
use crate::terms::{Quantity, Repair, Term};
use crate::text::CodePoints;

/// A text's tree, and what was read from it.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub tree: Tree,
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// What `extract` rules found, in the order of the text.
    pub relations: Vec<Instance>,
    points: CodePoints,
}

/// The lists of a recycled analysis, kept for their room.
#[derive(Default)]
pub(crate) struct Spare {
    findings: Vec<Finding>,
    values: Vec<Vec<Value>>,
    relations: Vec<Instance>,
    points: CodePoints,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// An index into the tree's terms.
    pub term: usize,
    /// Which of the terms nested in that one it is.
    pub nested: Option<usize>,
    pub concept: ConceptId,
    pub status: Status,
    /// The index, among the tree's cues, of the one that gave the status.
    pub cue: Option<usize>,
    pub values: Vec<Value>,
}

impl Finding {
    pub fn tokens<'a>(&self, tree: &'a Tree) -> &'a [u32] {
        let term = &tree.terms[self.term];
        self.nested.map_or(&term.tokens, |index| &term.nested[index].tokens)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// For an implied value, the finding's own term.
    pub term: usize,
    /// Its characteristic, or the simple symptom itself.
    pub holder: ConceptId,
    /// `None` for a noun that the ontology lacks.
    pub concept: Option<ConceptId>,
    pub quantity: Option<Box<Quantity>>,
    /// `None` for an implied value.
    pub reason: Option<Reason>,
    /// Those of a symptom that is the circumstance of another.
    pub values: Vec<Value>,
}

impl Parser<'_> {
    pub fn analyze(&mut self, text: &str) -> Analysis {
        let tree = self.parse(text);
        self.read(text, tree)
    }

    /// What the tree of this text says.
    pub(crate) fn read(&mut self, text: &str, mut tree: Tree) -> Analysis {
        let model = self.model();
        self.extractor.add_cues(model, text, &mut tree);
        let (findings, verdicts) = findings(model, text, &tree, &mut self.spare);
        let view = View { model, text, tree: &tree, findings: &findings, verdicts: &verdicts, memo: None };
        let room = take(&mut self.spare.relations);
        let relations = if self.finds_relations { self.extractor.run(view, room) } else { room };
        Analysis { tree, findings, relations, points: take(&mut self.spare.points).of(text) }
    }

    /// Takes back an analysis that is no longer needed, which saves the next text its allocations.
    pub fn recycle(&mut self, Analysis { tree, mut findings, mut relations, points }: Analysis) {
        let spare = &mut self.spare;
        spare.values.extend(findings.drain(..).filter(|it| it.nested.is_none()).map(|it| it.values));
        relations.clear();
        (spare.findings, spare.relations, spare.points) = (findings, relations, points);
        self.recycle_tree(tree);
    }
}

/// How deep a value can hang from its finding. Real text stops at three.
const DEEPEST_VALUE: usize = 16;

fn findings(model: &Model, text: &str, tree: &Tree, spare: &mut Spare) -> (Vec<Finding>, Vec<Verdict>) {
    let own = tree.own_links();
    let verdicts = status::verdicts(model, text, tree, &own);
    let mut links = PerTerm::new();
    links.extend(tree.links.iter().filter(|link| verdicts.get(link.tail).is_none_or(|it| !it.denies_value)));
    links.sort_unstable_by_key(|link| (link.head, link.tail));
    let mut firsts = PerTerm::from_elem(u32::MAX, tree.terms.len());
    links.iter().enumerate().rev().for_each(|(at, link)| firsts[link.head] = at as u32);
    let reader = Reader { model, tree, links: &links, firsts: &firsts };
    let mut findings = take(&mut spare.findings);
    let finding = |(term, concept): (usize, ConceptId)| {
        model.prefetch_path(concept);
        let (status, cue) = verdicts.get(term).map_or((Status::Present, None), |it| (it.status, it.cue));
        let section = tree.sentence_at(tree.terms[term].own.start).and_then(|sentence| sentence.section);
        let status = section.map_or(status, |section| status.max(model.rules[section].status));
        let mut values = spare.values.pop().unwrap_or_default();
        values.clear();
        reader.collect(term, DEEPEST_VALUE, &mut values);
        // The word that gives the status is no value besides: "the rash cleared".
        if let Some(cue) = cue {
            let is_cue = |term: &Term| term.own == tree.cues[cue].tokens && term.repair == Repair::None;
            values.retain(|value| !is_cue(&tree.terms[value.term]));
        }
        let normal =
            values.iter().filter_map(|it| it.concept).any(|it| model.rules.fit(it).flags.contains(Flag::Normal));
        let empty =
            values.is_empty() && status != Status::Absent && model.rules.fit(concept).flags.contains(Flag::Neutral);
        if normal || empty || status == Status::Ignored {
            return None;
        }
        let given = values.len();
        for implied in &model.rules.fit(concept).implied {
            let name = model.ontology[implied.holder].key();
            let names_other = |it: &Value| model.ontology[it.holder].key() == name;
            if !values[..given].iter().any(names_other) {
                model.prefetch_path(implied.value);
                let (holder, concept) = (implied.holder, Some(implied.value));
                values.push(Value { term, holder, concept, quantity: None, reason: None, values: Vec::new() });
            }
        }
        Some(Finding { term, nested: None, concept, status, cue, values })
    };
    findings.extend(tree.findings(model, &own).filter_map(finding));
    (nested::with_nested(model, tree, findings), verdicts)
}

struct Reader<'a> {
    model: &'a Model,
    tree: &'a Tree,
    /// By head, then by tail.
    links: &'a [&'a Link],
    /// For each term, where its links begin, or past the end if it has none.
    firsts: &'a [u32],
}

impl Reader<'_> {
    fn collect(&self, head: usize, depth: usize, values: &mut Vec<Value>) {
        for link in self.links.iter().skip(self.firsts[head] as usize).take_while(|link| link.head == head && depth > 0)
        {
            match link.holder {
                Some(holder) => values.push(self.value(link, holder, depth)),
                None if self.tree.is_finding(self.model, link.tail, None) => {}
                None => self.collect(link.tail, depth - 1, values),
            }
        }
    }

    fn value(&self, link: &Link, holder: ConceptId, depth: usize) -> Value {
        let term = &self.tree.terms[link.tail];
        term.concept.inspect(|&it| self.model.prefetch_path(it));
        // "в течение недели" may be a value of its own, and is a number all the same.
        let is_scale = |it: &ConceptId| {
            let fit = self.model.rules.fit(*it);
            fit.is_numeric && fit.slot(holder).is_some()
        };
        let scale =
            term.quantity.as_ref().and_then(|_| term.concept.iter().chain(&term.concepts).copied().find(is_scale));
        let quantity = term.quantity.as_deref().zip(scale).map(|(quantity, scale)| {
            let unit = quantity.unit.as_ref().or_else(|| self.model.lexicon.unit_of(scale)).cloned();
            Box::new(Quantity { unit, ..quantity.clone() })
        });
        let mut values = Vec::new();
        self.collect(link.tail, depth - 1, &mut values);
        Value { term: link.tail, holder, concept: term.concept, quantity, reason: Some(link.reason), values }
    }
}
