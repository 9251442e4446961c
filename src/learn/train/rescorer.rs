//! Trains the rescorer through the chart itself, and then the choice of functions.
//!
//! Each sentence is parsed twice: once with a bonus for wrong links, to find the most tempting mistake, and once with
//! a penalty, to find the best tree that the chunks and the grammar allow. The weights move from the one to the other.

use fastrand::Rng;

use super::classifier::{Adaptive, Learner};
use super::example::{Example, schedule};
use crate::parser::hybrid::chart::{Beam, Chart, EdgeId};
use crate::parser::hybrid::grammar::Grammar;
use crate::parser::hybrid::reading::function_features;
use crate::parser::hybrid::rescore::network::Network;
use crate::parser::hybrid::rescore::{Rescorer, features};
use crate::parser::hybrid::seeds::Seed;
use crate::parser::hybrid::weights::{Bytes, Classifier, FeatureKey, Weigh, Weights};
use crate::text::Deprel;

const EPOCHS: usize = 16;
const RATE: f32 = 0.04;
/// The share of the features that each sentence is parsed without.
const DROPOUT: f32 = 0.4;
/// What a wrong link adds to the score in the search for the most tempting mistake, and in that for the best tree.
const MARGIN: f32 = 2.0;
const PENALTY: f32 = -20.0;
/// The model is the mean of the weights after every so many sentences of the later epochs.
const BATCH: usize = 500;

impl Example<'_> {
    /// The best tree when each wrong link, between chunks or inside one, adds `cost` to the score.
    fn parse(&self, grammar: &Grammar, rescorer: &Rescorer<impl Weigh>, cost: f32) -> Option<(Chart, EdgeId)> {
        let rescorer = rescorer.adjusted(|head, dependent| if self.is_right(head, dependent) { 0.0 } else { cost });
        let seeds = self
            .seeds
            .iter()
            .map(|seed| Seed { weight: seed.weight + cost * self.tree.wrong_links(seed.item) as f32, ..seed.clone() });
        let chart = Chart::fill(&seeds.collect::<Vec<_>>(), grammar, &rescorer, Beam::TRAINING);
        let (root, _) = *chart.trees(grammar, &rescorer).first()?;
        Some((chart, root))
    }

    fn link_features(&self, head: Option<usize>, dependent: usize, mut report: impl FnMut(FeatureKey)) {
        let own = &self.sketches[dependent];
        match head {
            Some(head) => features::link(&self.sketches[head], own).into_iter().for_each(&mut report),
            None => features::root(own, &self.sketches[self.sketches.len() - 1]).into_iter().for_each(&mut report),
        }
    }

    fn tree_features(&self, (chart, root): &(Chart, EdgeId), mut report: impl FnMut(FeatureKey)) {
        let attachments = chart.attachments(*root);
        for &(head, side, dependent) in &attachments {
            features::attachment(&self.sketches, head, side, dependent).into_iter().for_each(&mut report);
        }
        let phrases =
            attachments.iter().map(|&(head, side, dependent)| (Some(usize::from(head.head)), Some(side), dependent));
        for (head, side, phrase) in phrases.chain([(None, None, &chart[*root])]) {
            self.link_features(head, phrase.head.into(), &mut report);
            features::phrase(&self.sketches, phrase, side).into_iter().for_each(&mut report);
            features::seed(&self.sketches[usize::from(phrase.head)]).into_iter().for_each(&mut report);
        }
    }
}

/// The weights while they are learned.
struct Slots {
    weights: Vec<Adaptive>,
    /// Picks the features that are dropped for the present sentence.
    mask: u64,
}

impl Slots {
    fn is_kept(&self, feature: FeatureKey) -> bool {
        feature.with(self.mask).short() >= (DROPOUT * u32::MAX as f32) as u32
    }

    fn learn(&mut self, example: &Example, grammar: &Grammar, grammar_weight: f32) {
        let rescorer = Rescorer::new(&example.sketches, &Network::default(), self, grammar_weight);
        let [Some(hope), Some(fear)] = [PENALTY, MARGIN].map(|cost| example.parse(grammar, &rescorer, cost)) else {
            return;
        };
        let mut gradient: Vec<(FeatureKey, f32)> = Vec::new();
        for (tree, sign) in [(hope, 1.0), (fear, -1.0)] {
            example.tree_features(&tree, |feature| gradient.extend(self.is_kept(feature).then_some((feature, sign))));
        }
        gradient.sort_unstable_by_key(|&(feature, _)| feature);
        for same in gradient.chunk_by(|a, b| a.0 == b.0) {
            let step = same.iter().map(|&(_, sign)| sign).sum::<f32>() * example.tree.weight();
            self.weights[Weights::slot(same[0].0)].step(step, RATE);
        }
    }
}

impl Weigh for Slots {
    fn sum(&self, features: &[FeatureKey]) -> f32 {
        features
            .iter()
            .map(|&feature| self.weights[Weights::slot(feature)].value * f32::from(self.is_kept(feature)))
            .sum()
    }
}

pub fn train(examples: &[Example], grammar: &Grammar, grammar_weight: f32, rng: &mut Rng) -> Weights {
    let mut slots = Slots { weights: vec![Default::default(); Weights::SLOTS], mask: 0 };
    let (mut sums, mut snapshots) = (vec![0.0; Weights::SLOTS], 0.0);
    for epoch in 0..EPOCHS {
        for batch in schedule(examples, epoch, EPOCHS, rng).chunks(BATCH) {
            for example in batch {
                slots.mask = rng.u64(..);
                slots.learn(example, grammar, grammar_weight);
            }
            if epoch * 2 >= EPOCHS {
                sums.iter_mut().zip(&slots.weights).for_each(|(sum, slot)| *sum += slot.value);
                snapshots += 1.0;
            }
        }
    }
    let (step, slots) = Bytes::quantise(&sums);
    Weights { step: step * (1.0 - DROPOUT) / f32::max(snapshots, 1.0), slots }
}

/// Learns the functions of the links that the best possible tree of each sentence has right.
pub fn train_functions(examples: &[Example], grammar: &Grammar, rng: &mut Rng) -> Classifier {
    let (mut cases, untrained) = (Vec::<(Vec<FeatureKey>, Deprel, f32)>::new(), Weights::default());
    for example in examples {
        let Some((chart, root)) =
            example.parse(grammar, &Rescorer::new(&example.sketches, &Network::default(), &untrained, 0.1), PENALTY)
        else {
            continue;
        };
        let attachments = chart.attachments(root);
        for &(head, side, dependent) in
            attachments.iter().filter(|(head, _, it)| example.is_right(Some(head.head.into()), it.head.into()))
        {
            let suggested = grammar.function(head.state, side, dependent.state);
            let features = function_features(&example.sketches, &attachments, (head, side, dependent), suggested);
            let function = example.tree.outer_link(example.seeds[usize::from(dependent.head)].item).function;
            cases.push((features.into_iter().collect(), function, example.tree.weight()));
        }
    }
    let mut learner = Learner::new(0.2);
    for _ in 0..3 {
        rng.shuffle(&mut cases);
        for (features, function, weight) in &cases {
            let mut scores = learner.scores(features);
            let masses = &mut scores[..Deprel::ALL.len()];
            masses.iter_mut().for_each(|score| *score = score.exp());
            let total: f32 = masses.iter().sum();
            masses.iter_mut().for_each(|mass| *mass *= -weight / total);
            scores[*function as usize] += weight;
            learner.update(features, &scores);
        }
    }
    learner.finish(0.2)
}
