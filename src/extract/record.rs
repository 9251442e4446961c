//! An analysis as plain data: what `parse --format jsonl` prints.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;
use smallvec::SmallVec;

use super::{Analysis, Arg, Instance, Value};
use crate::ontology::{ConceptId, Kind};
use crate::parser::Model;
use crate::rules::Status;
use crate::terms::{Quantity, runs};
use crate::text::{CodePoints, Token};

/// One input record. Spans are `[start, end)` in Unicode code points of its text.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Record<'a> {
    pub id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
    /// Why the record could not be read. It then has no text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a str>,
    pub findings: Vec<FindingRecord<'a>>,
    pub relations: Vec<Relation<'a>>,
}

type Spans = SmallVec<[[u32; 2]; 2]>;

#[derive(Debug, Serialize, JsonSchema)]
pub struct FindingRecord<'a> {
    /// The path at which the concept is declared, or an OBO term's id.
    pub concept: &'a str,
    pub codes: &'a [Box<str>],
    #[schemars(with = "Vec<[u32; 2]>")]
    pub spans: Spans,
    pub status: Status,
    pub values: Vec<ValueRecord<'a>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ValueRecord<'a> {
    pub role: &'a str,
    /// Missing for a plain number, and for a noun that the ontology lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concept: Option<&'a str>,
    /// Concepts that narrow the value, such as the side of a site.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub qualifiers: Vec<&'a str>,
    #[schemars(with = "Vec<[u32; 2]>")]
    pub spans: Spans,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<&'a Quantity>,
    /// The rule that linked it, or else `agreement`, `number` or `implied`.
    pub rule: &'a str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Relation<'a> {
    #[serde(rename = "type")]
    pub kind: Cow<'a, str>,
    pub rule: &'a str,
    pub status: Status,
    /// That of the rule, if it states one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f32>,
    pub args: Vec<Argument<'a>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Argument<'a> {
    pub role: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concept: Option<&'a str>,
    #[schemars(with = "Vec<[u32; 2]>")]
    pub spans: Spans,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<&'a Quantity>,
}

impl<'a> Record<'a> {
    pub fn failed(id: &'a str, error: &'a str) -> Self {
        Self { id, text: None, error: Some(error), findings: Vec::new(), relations: Vec::new() }
    }

    pub fn new(model: &'a Model, id: &'a str, text: &'a str, analysis: &'a Analysis) -> Self {
        let writer = Writer { model, analysis, points: CodePoints::new(text) };
        let findings = analysis.findings.iter().map(|finding| {
            let mut values = Vec::with_capacity(finding.values.len());
            writer.values(&finding.values, &mut values);
            FindingRecord {
                concept: model.path(finding.concept),
                codes: &model.printed(finding.concept).codes,
                spans: writer.spans(finding.tokens(&analysis.tree)),
                status: finding.status,
                values,
            }
        });
        let relations = analysis.relations.iter().map(|instance| writer.relation(instance)).collect();
        Self { id, text: Some(text), error: None, findings: findings.collect(), relations }
    }
}

/// Each token's start and end in code points.
pub fn code_points(text: &str, tokens: &[Token]) -> Vec<[u32; 2]> {
    let points = CodePoints::new(text);
    tokens.iter().map(|token| [points.before(token.start), points.before(token.end)]).collect()
}

struct Writer<'a> {
    model: &'a Model,
    analysis: &'a Analysis,
    points: CodePoints<'a>,
}

impl<'a> Writer<'a> {
    fn spans(&self, tokens: &[u32]) -> Spans {
        let mut spans = Spans::new();
        runs(tokens).for_each(|(first, last)| spans.push(self.span(first, last)));
        spans
    }

    fn span(&self, first: u32, last: u32) -> [u32; 2] {
        let tokens = &self.analysis.tree.tokens;
        [self.points.before(tokens[first as usize].start), self.points.before(tokens[last as usize].end)]
    }

    fn relation(&self, instance: &Instance) -> Relation<'a> {
        let (model, rule) = (self.model, instance.rule(self.model));
        let argument = |arg: &Arg| Argument {
            role: &rule.roles[arg.role],
            concept: arg.concept.map(|concept| model.path(concept)),
            spans: arg.runs.iter().map(|run| self.span(run.start, run.end - 1)).collect(),
            number: arg.term.and_then(|term| self.analysis.tree.terms[term].quantity.as_deref()).filter(|it| !it.bare),
        };
        let args = instance.args.iter().map(argument).collect();
        Relation {
            kind: instance.kind(model),
            rule: &rule.origin.name,
            status: instance.status,
            confidence: rule.confidence,
            args,
        }
    }

    /// The values of a value follow it.
    fn values(&self, values: &'a [Value], records: &mut Vec<ValueRecord<'a>>) {
        let model = self.model;
        let named = |concept: &ConceptId| model.rules.fit(*concept).kind != Kind::Number;
        for value in values {
            let qualifiers = value.reason.iter().flat_map(|_| &self.analysis.tree.terms[value.term].qualifiers);
            records.push(ValueRecord {
                role: &model.printed(value.holder).role,
                concept: value.concept.filter(named).map(|concept| model.path(concept)),
                qualifiers: qualifiers.copied().filter(named).map(|concept| model.path(concept)).collect(),
                spans: self.spans(&self.analysis.tree.terms[value.term].tokens),
                number: value.quantity.as_ref(),
                rule: value.reason.map_or("implied", |reason| reason.name(model)),
            });
            self.values(&value.values, records);
        }
    }
}
