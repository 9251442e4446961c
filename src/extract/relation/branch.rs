//! Rules with branches, after DARE: each branch is a regular pattern over a walk in the tree.

use std::sync::Arc;

use itertools::Itertools;

use super::marks::sentences;
use super::view::{Item, View};
use super::{Arg, Args, Graph, Instance, Step, arguments};
use crate::rules::extract::{ExtractPattern, ExtractRule, Feature, Leaf, Marks, Start, Symbol, Terms, Value};
use crate::rules::pattern::{Input, Matcher};
use crate::syntax::Key;
use crate::text::german::Tags;

/// No rule gives more instances in one sentence.
const MOST_INSTANCES: usize = 256;

pub fn instances(view: View, marks: &[Marks], local: &[Instance], matcher: &mut Matcher<Terms, Item>) -> Vec<Instance> {
    let rules = || view.model.rules.extracts.iter().enumerate().filter(|(_, rule)| !rule.branches.is_empty());
    let searched = sentences(view, marks).filter_map(|(tokens, present)| {
        let live = rules().filter(|(_, rule)| rule.branches.iter().all(|it| it.needs.are_met(present))).collect_vec();
        (!live.is_empty()).then(|| (view.tree.terms_in(&(tokens.start as u32..tokens.end as u32)), live))
    });
    let (searched, mut found) = (searched.collect_vec(), Vec::new());
    if searched.is_empty() {
        return found;
    }
    let graph = &Graph::new(view, local, searched.iter().flat_map(|(terms, _)| terms.clone()));
    let marks_of =
        |term: usize| marks[view.tree.terms[term].own.start as usize] | marks[view.tree.terms[term].head as usize];
    for (terms, live) in searched {
        let first = live.iter().flat_map(|(_, rule)| &rule.branches).fold(0, |first, it| first | it.needs.first);
        let walks = terms.filter(|&term| marks_of(term) & first != 0).flat_map(|term| graph.walks(term)).collect_vec();
        let paths = walks.iter().map(|steps| Path {
            graph,
            steps,
            marks: steps.iter().fold(0, |all, it| all | marks_of(it.term)),
        });
        let paths = paths.collect_vec();
        for (index, rule) in live {
            found.extend(joined(rule, &paths, matcher).into_iter().map(|args| view.instance(index, args)));
        }
    }
    found
}

/// The matches of all branches that agree on the labels they share.
fn joined(rule: &ExtractRule, paths: &[Path], matcher: &mut Matcher<Terms, Item>) -> Vec<Args> {
    let agree =
        |(a, b): &(&Args, &Args)| a.iter().cartesian_product(*b).all(|(a, b)| (a.role == b.role) == (a.term == b.term));
    let unite = |(a, b): (&Args, &Args)| a.iter().chain(b).unique_by(|arg| arg.role).cloned().collect();
    let branches = rule
        .branches
        .iter()
        .map(|it| paths.iter().filter_map(|path| path.args(it, matcher)).take(MOST_INSTANCES).collect_vec());
    let all =
        branches.reduce(|a, b| a.iter().cartesian_product(&b).filter(agree).map(unite).take(MOST_INSTANCES).collect());
    all.unwrap_or_default()
}

/// A walk as the input of a pattern.
struct Path<'a> {
    graph: &'a Graph<'a>,
    steps: &'a [Step],
    marks: Marks,
}

impl Path<'_> {
    /// The arguments, if the branch matches the whole walk.
    fn args(&self, branch: &ExtractPattern, matcher: &mut Matcher<Terms, Item>) -> Option<Args> {
        if !branch.needs.are_met(self.marks) {
            return None;
        }
        let found = matcher.longest(&branch.pattern, self, 0).filter(|it| it.span.end == self.steps.len())?;
        let arg = |role: usize, Item { at, concept, .. }: Item| {
            let term = self.steps[at].term;
            let plain = || self.graph.view.term_arg(role, term, concept);
            self.graph.entity(term).map_or_else(plain, |it| Arg { runs: it.args[0].runs.clone(), ..plain() })
        };
        let args: Args =
            arguments(branch, found).map(|(role, it)| arg(role, found.steps[it.steps.end - 1].item)).collect();
        (!args.is_empty()).then_some(args)
    }
}

impl Input<Terms> for Path<'_> {
    type Item = Item;

    fn start(&self, _: usize) -> Start {
        Start { marks: Marks::MAX, tags: Tags::ANY }
    }

    fn item(&self, symbol: &Arc<Symbol>, at: usize, nth: usize) -> Option<(Item, usize)> {
        let (view, term) = (self.graph.view, self.steps.get(at).filter(|_| nth == 0)?.term);
        let whole = view.term(&Leaf::Any, at, term)?;
        let made = || self.graph.entity(term).map(|it| Leaf::Made(Key::of(&it.rule(view.model).makes)));
        let otherwise = || made().is_some_and(|it| symbol.leaves.contains(&it)) || view.has_token(symbol, whole.head);
        let item =
            symbol.leaves.iter().find_map(|leaf| view.term(leaf, at, term)).or_else(|| otherwise().then_some(whole))?;
        Some((item, at + 1))
    }

    fn feature(&self, item: Item, feature: Feature) -> Option<Value> {
        let step = self.steps[item.at];
        match feature {
            Feature::Via => Some(Value::name(&self.graph.via(step.term))),
            Feature::Down | Feature::Up | Feature::Order | Feature::Reach if item.at == 0 => None,
            Feature::Down | Feature::Up => (step.is_up == (feature == Feature::Up)).then(|| Value::name(step.function)),
            Feature::Order => Some(Value::name(&step.side.to_string())),
            Feature::Reach => Some(Value::name(&step.reach.to_string())),
            _ => self.graph.view.feature(item, feature),
        }
    }
}
