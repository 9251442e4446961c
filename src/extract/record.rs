//! An analysis as names and spans: what `parse --format jsonl` prints.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{Analysis, Arg, Finding, Instance, Value};
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Printed};
use crate::rules::Status;
use crate::terms::{Quantity, runs};
use crate::text::{CodePoints, Token};

/// One input record. Spans are `[start, end)` in Unicode code points of its text.
#[derive(Serialize, JsonSchema)]
pub struct Record<'a> {
    pub id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
    /// Why the record could not be read. It then has no text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a str>,
    #[schemars(with = "Vec<FindingRecord<'a>>")]
    pub findings: Findings<'a>,
    #[schemars(with = "Vec<Relation<'a>>")]
    pub relations: Relations<'a>,
}

type Spans = SmallVec<[[u32; 2]; 2]>;

#[derive(Serialize, JsonSchema)]
pub struct FindingRecord<'a> {
    /// The path at which the concept is declared, or an OBO term's id.
    pub concept: &'a str,
    pub codes: &'a [Box<str>],
    #[schemars(with = "Vec<[u32; 2]>")]
    pub spans: Spans,
    pub status: Status,
    #[schemars(with = "Vec<ValueRecord<'a>>")]
    pub values: Values<'a>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ValueRecord<'a> {
    pub role: &'a str,
    /// Missing for a plain number, and for a noun that the ontology lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concept: Option<&'a str>,
    /// Concepts that narrow the value, such as the side of a site.
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    #[schemars(with = "Vec<&'a str>")]
    pub qualifiers: SmallVec<[&'a str; 2]>,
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
    #[schemars(with = "Vec<Argument<'a>>")]
    pub args: SmallVec<[Argument<'a>; 1]>,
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
        Self { id, text: None, error: Some(error), findings: Findings(None), relations: Relations(None) }
    }

    pub fn new(model: &'a Model, id: &'a str, text: &'a str, analysis: &'a Analysis) -> Self {
        let writer = Some(Writer { model, analysis });
        Self { id, text: Some(text), error: None, findings: Findings(writer), relations: Relations(writer) }
    }
}

/// A record's findings. They, their values and the relations are made as they are asked for, so that no list is built
/// to be printed.
pub struct Findings<'a>(Option<Writer<'a>>);

impl Findings<'_> {
    pub fn iter(&self) -> impl Iterator<Item = FindingRecord<'_>> {
        self.0.iter().flat_map(|writer| writer.analysis.findings.iter().map(|finding| writer.finding(finding)))
    }
}

impl Serialize for Findings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

pub struct Relations<'a>(Option<Writer<'a>>);

impl Relations<'_> {
    pub fn iter(&self) -> impl Iterator<Item = Relation<'_>> {
        self.0.iter().flat_map(|writer| writer.analysis.relations.iter().map(|instance| writer.relation(instance)))
    }
}

impl Serialize for Relations<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

pub struct Values<'a> {
    writer: &'a Writer<'a>,
    values: &'a [Value],
}

impl<'a> Values<'a> {
    /// The values of a value follow it.
    pub fn iter(&self) -> impl Iterator<Item = ValueRecord<'a>> + use<'a> {
        let (writer, mut next, mut later) = (self.writer, self.values, Vec::new());
        std::iter::from_fn(move || {
            while next.is_empty() {
                next = later.pop()?;
            }
            let value = next.split_off_first()?;
            if !value.values.is_empty() {
                later.push(std::mem::replace(&mut next, &value.values));
            }
            Some(writer.value(value))
        })
    }
}

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Each token's start and end in code points.
pub fn code_points(text: &str, tokens: &[Token]) -> Vec<[u32; 2]> {
    let points = CodePoints::default().of(text);
    tokens.iter().map(|token| [points.before(token.start), points.before(token.end)]).collect()
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    model: &'a Model,
    analysis: &'a Analysis,
}

impl<'a> Writer<'a> {
    fn spans(&self, tokens: &[u32]) -> Spans {
        if let (Some(&first), Some(&last)) = (tokens.first(), tokens.last())
            && (last - first) as usize + 1 == tokens.len()
        {
            return Spans::from_buf_and_len([self.span(first, last); 2], 1);
        }
        let mut spans = Spans::new();
        runs(tokens).for_each(|(first, last)| spans.push(self.span(first, last)));
        spans
    }

    fn span(&self, first: u32, last: u32) -> [u32; 2] {
        let Analysis { tree, points, .. } = self.analysis;
        [points.before(tree.tokens[first as usize].start), points.before(tree.tokens[last as usize].end)]
    }

    fn relation(&self, instance: &Instance) -> Relation<'a> {
        let (model, rule) = (self.model, instance.rule(self.model));
        let argument = |arg: &Arg| Argument {
            role: &rule.roles[arg.role],
            concept: arg.concept.map(|concept| model.path(concept)),
            spans: arg.runs.iter().map(|run| self.span(run.start, run.end - 1)).collect(),
            number: arg.term.and_then(|term| self.analysis.tree.terms[term].quantity.as_deref()).filter(|it| !it.bare),
        };
        let mut args = SmallVec::new();
        instance.args.iter().for_each(|arg| args.push(argument(arg)));
        Relation {
            kind: instance.kind(model),
            rule: &rule.origin.name,
            status: instance.status,
            confidence: rule.confidence,
            args,
        }
    }

    fn finding(&self, finding: &'a Finding) -> FindingRecord<'_> {
        let Printed { path, codes, .. } = self.model.printed(finding.concept);
        let (spans, values) = (self.spans(finding.tokens(&self.analysis.tree)), &finding.values);
        FindingRecord { concept: path, codes, spans, status: finding.status, values: Values { writer: self, values } }
    }

    fn value(&self, value: &'a Value) -> ValueRecord<'a> {
        let (model, term) = (self.model, &self.analysis.tree.terms[value.term]);
        let name = |&concept: &ConceptId| (model.rules.fit(concept).kind != Kind::Number).then(|| model.path(concept));
        let mut qualifiers = SmallVec::new();
        if !term.qualifiers.is_empty() & value.reason.is_some() {
            qualifiers.extend(term.qualifiers.iter().filter_map(name));
        }
        ValueRecord {
            role: &model.printed(value.holder).role,
            concept: value.concept.as_ref().and_then(name),
            qualifiers,
            spans: self.spans(&term.tokens),
            number: value.quantity.as_deref(),
            rule: value.reason.map_or("implied", |reason| reason.name(model)),
        }
    }
}
