//! Scores a parser on gold trees of terms.

mod facts;
mod gold;
mod trees;

use std::collections::BTreeMap;
use std::ops::AddAssign;

pub use gold::{Gold, GoldError, GoldTerm};

use crate::extract::{Analysis, Cause, code_points};
use crate::parser::{Model, Parser};
use crate::rules::RuleId;

#[derive(Debug, Default)]
pub struct Scores {
    /// The links between terms: the unlabelled attachment score of Geltser et al.
    pub links: Share,
    /// The texts in which every link is right.
    pub trees: Share,
    /// Findings with their status.
    pub findings: Counts,
    pub absent: Counts,
    /// Triples of a finding, a role and a value.
    pub facts: Counts,
    pub roles: BTreeMap<String, Counts>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub right: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub right: usize,
    pub gold: usize,
    pub parsed: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub record: String,
    /// What went wrong and why, with the rule's name and no word of the text.
    pub cause: String,
    /// The words of the text that it is about.
    pub words: String,
}

impl Share {
    /// `None` if there was nothing to count.
    pub fn value(self) -> Option<f64> {
        (self.total > 0).then(|| self.right as f64 / self.total as f64)
    }
}

impl AddAssign<bool> for Share {
    fn add_assign(&mut self, is_right: bool) {
        (self.right, self.total) = (self.right + usize::from(is_right), self.total + 1);
    }
}

impl Counts {
    pub fn precision(self) -> Option<f64> {
        Share { right: self.right, total: self.parsed }.value()
    }

    pub fn recall(self) -> Option<f64> {
        Share { right: self.right, total: self.gold }.value()
    }

    pub fn f1(self) -> Option<f64> {
        Share { right: 2 * self.right, total: self.gold + self.parsed }.value()
    }
}

pub fn score(parser: &mut Parser, gold: &[Gold]) -> Scores {
    let mut scores = Scores::default();
    for gold in gold {
        let analysis = parser.analyze(&gold.text);
        let case =
            Case { model: parser.model(), gold, offsets: code_points(&gold.text, &analysis.tree.tokens), analysis };
        trees::score(&case, &mut scores);
        facts::score(&case, &mut scores);
    }
    scores
}

/// A gold text and its parse.
struct Case<'a> {
    model: &'a Model,
    gold: &'a Gold,
    analysis: Analysis,
    /// Of each token, in code points.
    offsets: Vec<[u32; 2]>,
}

impl Case<'_> {
    /// The indices of the ranges that any of the spans overlaps.
    fn overlapped(ranges: &[[u32; 2]], spans: &[[u32; 2]]) -> Vec<usize> {
        let overlaps = |&[start, end]: &[u32; 2]| spans.iter().any(|span| start < span[1] && span[0] < end);
        (0..ranges.len()).filter(|&at| overlaps(&ranges[at])).collect()
    }

    fn words(&self, spans: &[[u32; 2]]) -> String {
        let part = |&[start, end]: &[u32; 2]| self.gold.text.chars().take(end as usize).skip(start as usize).collect();
        spans.iter().map(part).collect::<Vec<String>>().join(" ")
    }

    /// What the parser made of the words at `spans` instead.
    fn fate(&self, spans: &[[u32; 2]]) -> String {
        let (tokens, terms) = (Self::overlapped(&self.offsets, spans), &self.analysis.tree.terms);
        let there = (0..terms.len()).filter(|&at| {
            tokens.contains(&(terms[at].own.start as usize)) || tokens.contains(&(terms[at].head as usize))
        });
        let causes = there.map(|at| self.model.explain(&self.gold.text, &self.analysis, at).cause);
        let rule = |id: RuleId| &self.model.rules[id].origin.name;
        match causes.min_by_key(|cause| (*cause == Cause::Function, *cause == Cause::Unknown)) {
            None | Some(Cause::Unknown | Cause::Function) => "it is not in the ontology".to_owned(),
            Some(Cause::Finding) => "it is, or is in, another finding".to_owned(),
            Some(Cause::Unreported) => "it is normal, neutral or ignored".to_owned(),
            Some(Cause::Linked { reason, .. }) => format!("it is linked otherwise by `{}`", reason.name(self.model)),
            Some(Cause::NoHead) => "no finding near it can have it".to_owned(),
            Some(Cause::NoRule { .. }) => "no rule joins the paths".to_owned(),
            Some(Cause::OtherPreposition { rule: id, .. }) => format!("`{}` needs another preposition", rule(id)),
            Some(Cause::OtherCase { rule: id, .. }) => format!("`{}` needs another case", rule(id)),
            Some(Cause::Closed { rule: id, .. }) => format!("the head is out of reach of `{}`", rule(id)),
        }
    }
}
