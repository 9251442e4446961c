//! Relations, as Krieger et al. combine them (section 5): local rules run on the words and annotate the tree, rules
//! with branches run on the annotated tree, and their results merge.

mod branch;
mod cues;
mod graph;
mod lines;
mod local;
mod marks;
#[cfg(test)]
mod tests;
mod view;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

pub use graph::{Graph, Step, Walk};
use itertools::Itertools;
pub use lines::{expected_lines, is_met_denial, relation_line, relation_lines};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::view::View;
use self::view::{Item, Memo};
use super::Analysis;
use crate::ontology::ConceptId;
use crate::parser::{Model, Tree};
use crate::rules::Status;
use crate::rules::extract::{ExtractPattern, ExtractRule, Marks, Purpose, Terms};
use crate::rules::pattern::{Capture, Match, Matcher};

/// One instance of a relation, or one thing such as a date.
#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    /// An index into the `extract` rules.
    pub rule: usize,
    /// The strongest among those of the findings in it, and `absent` if it has a denied value.
    pub status: Status,
    /// In the order of the rule's roles. There is at least one.
    pub args: Args,
}

pub type Args = SmallVec<[Arg; 2]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Arg {
    /// An index into the rule's roles.
    pub role: usize,
    /// Runs of tokens. Only a packed term has several.
    pub runs: SmallVec<[Range<u32>; 1]>,
    /// The term that gives it its concept or its number.
    pub term: Option<usize>,
    pub concept: Option<ConceptId>,
}

impl Instance {
    pub fn rule<'a>(&self, model: &'a Model) -> &'a ExtractRule {
        &model.rules.extracts[self.rule]
    }

    /// Its type. A `{role}` whose argument has no concept stands for the role's own name.
    pub fn kind<'a>(&self, model: &'a Model) -> Cow<'a, str> {
        let rule = self.rule(model);
        if !rule.makes.contains('{') {
            return Cow::Borrowed(&rule.makes);
        }
        let fill = |kind: String, (index, role): (usize, &str)| {
            let concept = self.args.iter().find(|arg| arg.role == index).and_then(|arg| arg.concept);
            kind.replace(
                &format!("{{{role}}}"),
                &concept.map_or(role.to_owned(), |it| model.ontology[it].kind().to_string()),
            )
        };
        Cow::Owned(rule.roles.iter().map(|role| &**role).enumerate().fold(rule.makes.to_string(), fill))
    }

    /// From the first token of its arguments to the last.
    pub fn tokens(&self) -> Range<u32> {
        let (mut start, mut end) = (u32::MAX, 0);
        for arg in &self.args {
            arg.runs.iter().for_each(|run| (start, end) = (start.min(run.start), end.max(run.end)));
        }
        start.min(end)..end
    }
}

impl Arg {
    /// The byte range of each run.
    pub fn spans(&self, tree: &Tree) -> impl Iterator<Item = Range<usize>> {
        let token = |at: u32| tree.tokens[at as usize].range();
        self.runs.iter().map(move |run| token(run.start).start..token(run.end - 1).end)
    }

    /// Its words as written, with ` ~ ` between the runs.
    pub fn text(&self, tree: &Tree, text: &str) -> String {
        self.spans(tree).map(|span| text[span].split_whitespace().join(" ")).join(" ~ ")
    }
}

/// What is kept from one text to the next.
#[derive(Default)]
pub struct Extractor {
    marks: Vec<Marks>,
    /// Those of all tokens together, with that of a finding.
    present: Marks,
    matcher: Matcher<Terms, Item>,
}

impl Extractor {
    /// The instances in a text, in its order, in the room of `found`, which is empty. [`Self::add_cues`] must have read
    /// this text last.
    pub(super) fn run(&mut self, view: View, mut found: Vec<Instance>) -> Vec<Instance> {
        let view @ View { model, tree, .. } = View { memo: Some(&Memo::new()), ..view };
        marks::add_findings(view, &mut self.marks);
        let marks = &self.marks;
        let may_match = |purpose| !model.rules.screen.patterns(purpose, self.present).is_empty();
        if may_match(Purpose::Things) || may_match(Purpose::Relations) {
            local::add_instances(view, marks, &mut self.matcher, &mut found);
        }
        if model.rules.has_branches {
            found.extend(branch::instances(view, marks, &found, &mut self.matcher));
        }
        found.extend(local::exceptions(view, marks, &found, &mut self.matcher));
        merge(model, tree, found)
    }
}

impl Analysis {
    /// The tree of the terms, annotated with what local rules found.
    pub fn graph<'a>(&'a self, model: &'a Model, text: &'a str) -> Graph<'a> {
        Graph::new(
            View { model, text, tree: &self.tree, findings: &self.findings, verdicts: &[], memo: None },
            &self.relations,
            0..self.tree.terms.len(),
        )
    }
}

/// Where several rules give one instance, the first keeps it, and local rules come first. An instance gives way where a
/// surer rule has taken one of its arguments.
fn merge(model: &Model, tree: &Tree, mut found: Vec<Instance>) -> Vec<Instance> {
    let trust = |instance: &Instance| Trust::of(instance.rule(model));
    if found.iter().filter(|it| !it.rule(model).is_entity).nth(1).is_some() {
        let identity = |it: &Instance| {
            let args = subjects(model, tree, it).map(|(_, role, place)| (role, place));
            (it.kind(model), args.sorted().collect_vec())
        };
        let mut surest = FxHashMap::default();
        for instance in found.iter().sorted_by_key(|it| Reverse(trust(it))) {
            subjects(model, tree, instance).for_each(|it| _ = surest.entry(it).or_insert(trust(instance)));
        }
        let stands = |it: &Instance| subjects(model, tree, it).all(|subject| surest[&subject] == trust(it));
        found = found.into_iter().filter(stands).unique_by(identity).collect();
    }
    found.retain(|it| trust(it) != Trust::Exception);
    found.sort_by_key(|instance| (instance.tokens().start, instance.tokens().end));
    found
}

/// How sure a rule is, the least sure first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    /// It states its support. Its confidence is measured on another scale than that of a written rule.
    Learned,
    /// By its confidence, in thousandths.
    Guess(u16),
    Sure,
    Exception,
}

impl Trust {
    fn of(rule: &ExtractRule) -> Self {
        match (rule.confidence, rule.support) {
            _ if rule.is_exception() => Self::Exception,
            (None, _) => Self::Sure,
            (Some(_), Some(_)) => Self::Learned,
            (Some(confidence), None) => Self::Guess((confidence * 1000.0).round() as u16),
        }
    }
}

/// An argument in its role for the type that a rule makes: its term, or else its first token.
type Subject<'a> = (&'a str, &'a str, Result<usize, u32>);

fn subjects<'a>(model: &'a Model, tree: &Tree, instance: &Instance) -> impl Iterator<Item = Subject<'a>> {
    let rule = instance.rule(model);
    instance.args.iter().map(move |arg| {
        // A word that a rule quotes may be a term to another.
        let start = arg.runs[0].start;
        let quoted = || Some(tree.term_near(start)).filter(|&it| tree.terms[it].own.start == start);
        (&*rule.makes, &*rule.roles[arg.role], arg.term.or_else(quoted).ok_or(start))
    })
}

/// The labelled parts of a match that took something and are in no other, each with its role.
fn arguments<'a>(
    pattern: &'a ExtractPattern,
    found: &'a Match<Terms, Item>,
) -> impl Iterator<Item = (usize, &'a Capture)> {
    let outermost = found.captures.iter().filter(|it| !it.steps.is_empty() && it.parent.is_none());
    outermost.map(|it| (pattern.roles[it.label.index()], it))
}
