//! Reads phrase structure off dependency trees, and estimates the grammar from it.
//!
//! Each word or chunk projects one phrase, which takes its dependents from the head outwards.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::example::Tree;
use crate::parser::hybrid::Item;
use crate::parser::hybrid::grammar::{Category, Core, Grammar, Head, LogProbability, Sibling, Side, State, index};
use crate::parser::hybrid::seeds;
use crate::text::Deprel;

/// Counts each tree twice, over its chunks and over its words, since the chart may be seeded with either.
pub fn estimate(trees: &[Tree]) -> Grammar {
    let mut counts = Counts::default();
    for tree in trees {
        let words: Vec<Item> = (0..tree.links.len()).map(Item::Word).collect();
        for items in [&tree.sentence.items, &words] {
            let nodes = nodes(tree, items);
            for root in (0..nodes.len()).filter(|&node| nodes[node].head.is_none()) {
                let phrase = counts.phrase(&nodes, root, tree.weight().into());
                counts.roots.add((), phrase.core, tree.weight().into());
            }
        }
    }
    counts.grammar()
}

struct Node {
    core: Core,
    head: Option<usize>,
    function: Deprel,
}

fn nodes(tree: &Tree, items: &[Item]) -> Vec<Node> {
    let sentence = &tree.sentence;
    let items: Vec<Item> =
        items.iter().copied().filter(|&item| !sentence.words[sentence.head(item)].is_punctuation()).collect();
    let node = |&item: &Item| {
        let link = tree.outer_link(item);
        let head = link.head.map(|head| items.partition_point(|&other| sentence.span(other).end <= head));
        Node { core: seeds::core(sentence, item), head, function: link.function }
    };
    items.iter().map(node).collect()
}

#[derive(Default)]
struct Counts {
    growth: Distribution<(Core, Sibling), Core>,
    order: Distribution<(Head, Sibling), Sibling>,
    functions: Distribution<(Category, Side, Category), Deprel>,
    cores: Distribution<(Category, Deprel, Category), Core>,
    cores_anywhere: Distribution<Category, Core>,
    roots: Distribution<(), Core>,
    endings: Distribution<Core, Sibling>,
}

impl Counts {
    /// Counts the rules of the phrase that a node projects.
    fn phrase(&mut self, nodes: &[Node], head: usize, weight: f64) -> State {
        let lefts = (0..head).rev().map(|node| (Side::Left, node));
        let rights = (head + 1..nodes.len()).map(|node| (Side::Right, node));
        let mut state = State::seed(nodes[head].core);
        for (side, node) in lefts.chain(rights).filter(|&(_, node)| nodes[node].head == Some(head)) {
            let (dependent, function) = (self.phrase(nodes, node, weight), nodes[node].function);
            let grown = state.with(side, dependent.category);
            self.growth.add((grown.core, grown.last), state.core, weight);
            self.order.add((state.core.head, grown.last), state.last, weight);
            self.functions.add((state.category, side, dependent.category), function, weight);
            self.cores.add((dependent.category, function, state.category), dependent.core, weight);
            self.cores_anywhere.add(dependent.category, dependent.core, weight);
            state = grown;
        }
        self.endings.add(state.core, state.last, weight);
        state
    }

    fn grammar(&self) -> Grammar {
        let impossible = LogProbability::IMPOSSIBLE;
        let mut grammar = Grammar {
            growth: vec![impossible; index::GROWTH],
            order: vec![impossible; index::ORDER],
            role: vec![(impossible, Deprel::Dep); index::ROLE],
            ending: vec![impossible; index::ENDING],
        };
        let dependents =
            || Category::VARIANTS.iter().flat_map(|&category| [(Side::Left, category), (Side::Right, category)]);
        let siblings = || dependents().map(|(side, category)| Sibling::new(side, category)).chain([Sibling::NONE]);
        let any_sibling = 1.0 / Sibling::COUNT as f64;
        for core in Core::all() {
            grammar.role[index::role(None, core)] =
                (LogProbability::new(self.roots.probability((), core, 1.0 / Core::COUNT as f64)), Deprel::Root);
            for last in siblings() {
                let state = State { last, ..State::seed(core) };
                grammar.ending[index::ending(state)] =
                    LogProbability::new(self.endings.probability(core, last, any_sibling));
            }
            for (side, category) in dependents() {
                let sibling = Sibling::new(side, category);
                let growth = self.growth.probability((core.with(side, category), sibling), core, 0.5);
                grammar.growth[index::growth(core, sibling)] = LogProbability::new(growth);
                grammar.role[index::role(Some((category, side)), core)] = self.role(category, side, core);
                for before in siblings().filter(|_| self.order.has((core.head, sibling))) {
                    let order = self.order.probability((core.head, sibling), before, any_sibling);
                    grammar.order[index::order(core.head, sibling, before)] = LogProbability::new(order);
                }
            }
        }
        grammar
    }

    fn role(&self, parent: Category, side: Side, core: Core) -> (LogProbability, Deprel) {
        let category = core.category();
        let anywhere = self.cores_anywhere.probability(category, core, Category::COUNT as f64 / Core::COUNT as f64);
        let roles = Deprel::ALL.iter().rev().filter(|function| function.joins_phrases()).map(|&function| {
            let probability =
                self.functions.probability((parent, side, category), function, 1.0 / Deprel::ALL.len() as f64);
            (probability * self.cores.probability((category, function, parent), core, anywhere), function)
        });
        let (probability, function) = roles.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Deprel::Dep));
        (LogProbability::new(probability), function)
    }
}

/// Relative frequencies with Witten–Bell smoothing.
struct Distribution<Context, Outcome> {
    outcomes: FxHashMap<(Context, Outcome), f64>,
    /// The sum of a context's counts, and how many different outcomes it had.
    contexts: FxHashMap<Context, (f64, f64)>,
}

impl<Context, Outcome> Default for Distribution<Context, Outcome> {
    fn default() -> Self {
        Self { outcomes: FxHashMap::default(), contexts: FxHashMap::default() }
    }
}

impl<Context: Copy + Eq + Hash, Outcome: Copy + Eq + Hash> Distribution<Context, Outcome> {
    fn add(&mut self, context: Context, outcome: Outcome, weight: f64) {
        let (total, kinds) = self.contexts.entry(context).or_default();
        *total += weight;
        *self.outcomes.entry((context, outcome)).or_insert_with(|| {
            *kinds += 1.0;
            0.0
        }) += weight;
    }

    fn has(&self, context: Context) -> bool {
        self.contexts.contains_key(&context)
    }

    fn probability(&self, context: Context, outcome: Outcome, prior: f64) -> f64 {
        let Some(&(total, kinds)) = self.contexts.get(&context) else { return prior };
        (self.outcomes.get(&(context, outcome)).unwrap_or(&0.0) + kinds * prior) / (total + kinds)
    }
}
