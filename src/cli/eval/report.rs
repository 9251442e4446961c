//! The scores as `--format json` gives them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::causes;
use crate::learn::eval::{Counts, Scores};

/// The scores of each strategy, by its name.
pub type Report<'a> = BTreeMap<String, StrategyScores<'a>>;

/// A share is null if there was nothing to count.
#[derive(Serialize, JsonSchema)]
pub struct StrategyScores<'a> {
    /// The share of the gold links that were found.
    uas: Option<f64>,
    /// How many gold links there are.
    links: usize,
    /// The share of the texts in which every link is right.
    exact_trees: Option<f64>,
    /// Findings with their status.
    findings: Accuracy,
    /// The findings that are denied.
    absent: Accuracy,
    /// Triples of a finding, a role and a value.
    facts: Accuracy,
    /// The facts, by their role.
    roles: BTreeMap<&'a str, Accuracy>,
    /// The commonest first.
    causes: Vec<Cause<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Accuracy {
    /// How many the gold trees have.
    gold: usize,
    precision: Option<f64>,
    recall: Option<f64>,
    f1: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
struct Cause<'a> {
    /// What went wrong and why. It has no word of the text.
    cause: &'a str,
    count: usize,
    mistakes: Vec<Mistake<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Mistake<'a> {
    /// The record that has it.
    id: &'a str,
    /// The words of the text that it is about; null without `--errors`.
    words: Option<&'a str>,
}

impl<'a> StrategyScores<'a> {
    pub fn new(scores: &'a Scores, with_words: bool) -> Self {
        let cause = |(cause, count)| {
            let mistakes = scores.mistakes.iter().filter(|it| it.cause == cause);
            let mistakes = mistakes.map(|it| Mistake { id: &it.record, words: with_words.then_some(&it.words) });
            Cause { cause, count, mistakes: mistakes.collect() }
        };
        Self {
            uas: scores.links.value(),
            links: scores.links.total,
            exact_trees: scores.trees.value(),
            findings: scores.findings.into(),
            absent: scores.absent.into(),
            facts: scores.facts.into(),
            roles: scores.roles.iter().map(|(role, &counts)| (role.as_str(), counts.into())).collect(),
            causes: causes(scores).into_iter().map(cause).collect(),
        }
    }
}

impl From<Counts> for Accuracy {
    fn from(it: Counts) -> Self {
        Self { gold: it.gold, precision: it.precision(), recall: it.recall(), f1: it.f1() }
    }
}
