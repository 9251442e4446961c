//! A linear model and a small network that rescore the grammar's trees by words, agreement, punctuation and distance.

mod clause;
pub(crate) mod features;
pub(crate) mod network;
mod sketch;

use self::network::Network;
pub(crate) use self::sketch::{Sketch, sketches};
use super::chart::{Edge, Rescore};
use super::feature::FeatureKey;
use super::grammar::Side;
use super::weights::Weigh;

/// A link that the network puts this far below a seed's best gets [`UNLIKELY`] in place of the linear model's score.
const NETWORK_MARGIN: f32 = 1.8;
const UNLIKELY: f32 = -4.0;

pub struct Rescorer<'a, W> {
    sketches: &'a [Sketch],
    weights: &'a W,
    grammar_weight: f32,
    /// For each dependent, the score of each head and then of being the root.
    links: Vec<f32>,
}

impl<'a, W: Weigh> Rescorer<'a, W> {
    pub fn new(sketches: &'a [Sketch], network: &Network, weights: &'a W, grammar_weight: f32) -> Self {
        let mut links = network.links(sketches);
        for (dependent, links) in sketches.iter().zip(links.chunks_mut(sketches.len() + 1)) {
            for (head, link) in sketches.iter().zip(links.iter_mut()) {
                let is_apart = head.cuts[1] <= dependent.cuts[0] || dependent.cuts[1] <= head.cuts[0];
                *link = if is_apart { *link } else { f32::MIN };
            }
            let floor = links.iter().copied().fold(f32::MIN, f32::max) - NETWORK_MARGIN;
            for (head, link) in links.iter_mut().enumerate() {
                *link += match sketches.get(head) {
                    _ if *link < floor => UNLIKELY,
                    Some(head) => weights.sum(&features::link(head, dependent)),
                    None => weights.sum(&features::root(dependent, &sketches[sketches.len() - 1])),
                };
            }
        }
        let mut rescorer = Rescorer { sketches, weights, grammar_weight, links };
        rescorer.adjust(|_, _| 0.0);
        rescorer
    }

    /// Adds to the score of each link, and then gives each seed's best link the score 0. A phrase has yet to pay for its
    /// own link, so without this, edges with different heads could not be compared.
    fn adjust(&mut self, bonus: impl Fn(Option<usize>, usize) -> f32) {
        let count = self.sketches.len();
        for (dependent, links) in self.links.chunks_mut(count + 1).enumerate() {
            links
                .iter_mut()
                .enumerate()
                .for_each(|(head, link)| *link += bonus((head < count).then_some(head), dependent));
            let best = links.iter().copied().fold(f32::MIN, f32::max);
            links.iter_mut().for_each(|link| *link -= best);
        }
    }

    /// A copy in which each link has a bonus.
    pub fn adjusted(&self, bonus: impl Fn(Option<usize>, usize) -> f32) -> Self {
        let mut copy = Rescorer { links: self.links.clone(), ..*self };
        copy.adjust(bonus);
        copy
    }

    fn sum<const N: usize>(&self, features: [FeatureKey; N]) -> f32 {
        self.weights.sum(&features)
    }
}

impl<W: Weigh> Rescore for Rescorer<'_, W> {
    fn grammar_weight(&self) -> f32 {
        self.grammar_weight
    }

    #[inline]
    fn link(&self, head: Option<u16>, dependent: u16) -> f32 {
        let count = self.sketches.len();
        self.links[usize::from(dependent) * (count + 1) + head.map_or(count, usize::from)]
    }

    fn phrase(&self, phrase: &Edge, side: Option<Side>) -> f32 {
        self.sum(features::phrase(self.sketches, phrase, side))
    }

    fn attachment(&self, head: &Edge, side: Side, dependent: &Edge) -> f32 {
        self.sum(features::attachment(self.sketches, head, side, dependent))
    }

    fn seed(&self, seed: u16) -> f32 {
        self.sum(features::seed(&self.sketches[usize::from(seed)]))
    }
}
