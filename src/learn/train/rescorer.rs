//! Trains the rescorer through the chart itself.
//!
//! Each sentence is parsed twice: once with a bonus for wrong links, to find the most tempting mistake, and once with
//! a penalty, to find the best tree that the chunks and the grammar allow. The weights move from the one to the other.

use fastrand::Rng;
use strum::EnumCount;

use super::classifier::Adaptive;
use super::example::{Example, Source, schedule};
use crate::parser::hybrid::chart::{Beam, Chart, EdgeId};
use crate::parser::hybrid::feature::FeatureKey;
use crate::parser::hybrid::grammar::Grammar;
use crate::parser::hybrid::rescore::network::Network;
use crate::parser::hybrid::rescore::{Rescorer, features};
use crate::parser::hybrid::seeds::Seed;
use crate::parser::hybrid::weights::{Bytes, Weigh, Weights};

const EPOCHS: usize = 16;
const RATE: f32 = 0.04;
/// The share of the features that each sentence is parsed without.
const DROPOUT: f32 = 0.4;
/// How much a sentence moves the weights of the other sources, beside those of its own.
const SHARED: f32 = 0.6;
/// What a wrong link adds to the score in the search for the most tempting mistake, and in that for the best tree.
const MARGIN: f32 = 2.0;
const PENALTY: f32 = -20.0;
/// The model is the mean of the weights after every so many sentences of the later epochs.
const BATCH: usize = 500;

impl Example<'_> {
    /// The tree nearest to the treebank's that the chunks and the grammar allow.
    pub fn best_tree(&self, grammar: &Grammar, rescorer: &Rescorer<impl Weigh>) -> Option<(Chart, EdgeId)> {
        self.parse(grammar, rescorer, PENALTY)
    }

    /// The best tree when each wrong link, between chunks or inside one, adds `cost` to the score.
    fn parse(&self, grammar: &Grammar, rescorer: &Rescorer<impl Weigh>, cost: f32) -> Option<(Chart, EdgeId)> {
        let rescorer = rescorer.adjusted(|head, dependent| if self.is_right(head, dependent) { 0.0 } else { cost });
        let seeds = self
            .seeds
            .iter()
            .map(|seed| Seed { weight: seed.weight + cost * self.tree.wrong_links(seed.item) as f32, ..seed.clone() });
        let chart = Chart::search(&seeds.collect::<Vec<_>>(), grammar, &rescorer, Beam::TRAINING);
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
    /// A table for each [`Source`].
    weights: [Vec<Adaptive>; Source::COUNT],
    /// That of the present sentence.
    source: Source,
    /// Picks the features that are dropped for the present sentence.
    mask: u64,
}

impl Slots {
    fn is_kept(&self, feature: FeatureKey) -> bool {
        feature.with(self.mask).short() >= (DROPOUT * u32::MAX as f32) as u32
    }

    fn learn(&mut self, example: &Example, grammar: &Grammar, grammar_weight: f32) {
        self.source = example.tree.source;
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
            for (source, weights) in self.weights.iter_mut().enumerate().filter(|_| step != 0.0) {
                let share = if source == self.source as usize { 1.0 } else { SHARED };
                weights[Weights::slot(same[0].0)].step(step * share, RATE);
            }
        }
    }
}

impl Weigh for Slots {
    fn sum(&self, features: &[FeatureKey]) -> f32 {
        features
            .iter()
            .map(|&feature| {
                self.weights[self.source as usize][Weights::slot(feature)].value * f32::from(self.is_kept(feature))
            })
            .sum()
    }
}

pub fn train(examples: &[Example], grammar: &Grammar, grammar_weight: f32, rng: &mut Rng) -> Weights {
    let mut slots = Slots {
        weights: std::array::from_fn(|_| vec![Default::default(); Weights::SLOTS]),
        source: Source::First,
        mask: 0,
    };
    let (mut sums, mut snapshots) = (vec![0.0; Weights::SLOTS], 0.0);
    for epoch in 0..EPOCHS {
        for batch in schedule(examples, epoch, EPOCHS, rng).chunks(BATCH) {
            for example in batch {
                slots.mask = rng.u64(..);
                slots.learn(example, grammar, grammar_weight);
            }
            if epoch * 2 >= EPOCHS {
                sums.iter_mut().zip(&slots.weights[Source::First as usize]).for_each(|(sum, slot)| *sum += slot.value);
                snapshots += 1.0;
            }
        }
    }
    let (step, slots) = Bytes::quantise(&sums);
    Weights { step: step * (1.0 - DROPOUT) / f32::max(snapshots, 1.0), slots }
}
