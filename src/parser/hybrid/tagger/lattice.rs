//! The forward–backward algorithm, over the few tags that each word could plausibly have.

use serde::{Deserialize, Serialize};

use crate::parser::hybrid::classifier::Scores;
use crate::text::german::{Tag, Tags};

/// The factor for each pair of neighbouring tags.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Transitions(pub Vec<f32>);

impl Transitions {
    pub const COUNT: usize = Tag::ALL.len() * Tag::ALL.len();

    pub fn index(from: Tag, to: Tag) -> usize {
        from as usize * Tag::ALL.len() + to as usize
    }

    fn factor(&self, from: &Node, to: &Node) -> f32 {
        self.0[Self::index(from.tag, to.tag)]
    }
}

pub struct Lattice {
    /// How far below the best the score of a plausible tag may be.
    margin: f32,
    nodes: Vec<Node>,
    /// Where the nodes of each word end.
    ends: Vec<usize>,
}

struct Node {
    tag: Tag,
    factor: f32,
    forward: f32,
    backward: f32,
}

impl Lattice {
    pub fn new(margin: f32, words: usize) -> Lattice {
        Lattice { margin, nodes: Vec::with_capacity(words * 4), ends: Vec::with_capacity(words) }
    }

    /// Adds a word with the plausible ones of its `allowed` tags, and with all of `kept`.
    pub fn push(&mut self, scores: &Scores, allowed: Tags, kept: Tags) {
        // The best score so far rules out most tags in one pass.
        let (mut best, mut candidates) = (f32::MIN, kept & allowed);
        for (&tag, &score) in Tag::ALL.iter().zip(scores) {
            if score > best - self.margin && tag.is(allowed) {
                (best, candidates) = (best.max(score), candidates | tag.into());
            }
        }
        let plausible = candidates.iter().filter(|&tag| scores[tag as usize] > best - self.margin || tag.is(kept));
        let factor = |tag: Tag| (scores[tag as usize] - best).max(-2.0 * self.margin).exp();
        self.nodes.extend(plausible.map(|tag| Node { tag, factor: factor(tag), forward: 1.0, backward: 1.0 }));
        self.ends.push(self.nodes.len());
    }

    /// Adds a word that can have only one tag.
    pub fn push_certain(&mut self, tag: Tag) {
        self.nodes.push(Node { tag, factor: 1.0, forward: 1.0, backward: 1.0 });
        self.ends.push(self.nodes.len());
    }

    pub fn infer(&mut self, transitions: &Transitions) {
        for at in 0..self.ends.len() {
            let (before, own) = self.neighbours(at);
            for node in own.iter_mut() {
                let incoming: f32 = before.iter().map(|from| from.forward * transitions.factor(from, node)).sum();
                node.forward = node.factor * if at == 0 { 1.0 } else { incoming };
            }
            let total: f32 = own.iter().map(|node| node.forward).sum();
            own.iter_mut().for_each(|node| node.forward /= total);
        }
        for at in (1..self.ends.len()).rev() {
            let (own, after) = self.neighbours(at);
            for node in own.iter_mut() {
                node.backward = after.iter().map(|to| transitions.factor(node, to) * to.factor * to.backward).sum();
            }
            // Scaled so that forward times backward is the probability itself.
            let total: f32 = own.iter().map(|node| node.forward * node.backward).sum();
            own.iter_mut().for_each(|node| node.backward /= total);
        }
    }

    /// The probability of each tag of a word.
    pub fn marginals(&self, at: usize) -> impl Iterator<Item = (Tag, f32)> {
        self.column(at).iter().map(|node| (node.tag, node.forward * node.backward))
    }

    pub fn best(&self, at: usize) -> (Tag, f32) {
        self.marginals(at).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((Tag::Xy, 0.0))
    }

    /// The probability of each [transition](Transitions::index) into the word `at`.
    pub fn pair_marginals(&self, at: usize, transitions: &Transitions) -> impl Iterator<Item = (usize, f32)> {
        let pairs = self.column(at - 1).iter().flat_map(move |from| {
            let mass = move |to: &Node| from.forward * transitions.factor(from, to) * to.factor * to.backward;
            self.column(at).iter().map(move |to| (Transitions::index(from.tag, to.tag), mass(to)))
        });
        let total: f32 = pairs.clone().map(|(_, mass)| mass).sum();
        pairs.map(move |(index, mass)| (index, mass / total))
    }

    fn start(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    fn column(&self, at: usize) -> &[Node] {
        &self.nodes[self.start(at)..self.ends[at]]
    }

    /// The nodes of the word before `at`, and those of `at`.
    fn neighbours(&mut self, at: usize) -> (&mut [Node], &mut [Node]) {
        let (first, middle) = (self.start(at.saturating_sub(1)), self.start(at));
        self.nodes[first..self.ends[at]].split_at_mut(middle - first)
    }
}
