//! Trains the tagger by stochastic gradient ascent on the likelihood.
//!
//! A word may have several right tags, or any. The gradient is then the difference between what the model expects
//! among the right tags and what it expects among all.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::classifier::{Adaptive, Learner};
use crate::learn::treebank::Sentence;
use crate::parser::hybrid::Word;
use crate::parser::hybrid::feature::FeatureKey;
use crate::parser::hybrid::tagger::{Entry, Features, Lattice, Lexicon, Tagger, Transitions, constrain, entry_keys};
use crate::text::german::{Shape, Tag, Tags, listed_tags};

pub const EPOCHS: usize = 8;
/// How often the weights are sampled in each of the later epochs.
const SNAPSHOTS: usize = 4;
const RATE: f32 = 0.1;
const DROPOUT: f32 = 0.15;
/// The lattice is wider than for tagging, since the scores mean little at first.
const MARGIN: f32 = 9.0;
/// How much an automatic tag counts.
const AUTOMATIC: f32 = 0.3;
/// Smaller weights are left out of the model.
const LEAST_WEIGHT: f32 = 0.12;

pub struct Example {
    words: Vec<Word>,
    right: Vec<Tags>,
    weight: f32,
}

impl Example {
    pub fn new(sentence: &Sentence, is_automatic: bool) -> Example {
        let mut words: Vec<Word> = sentence.forms.iter().map(|form| Word::new(form)).collect();
        constrain(&mut words, &[]);
        let right =
            words.iter().zip(&sentence.tags).map(|(word, &tags)| right_tags(word, tags, is_automatic)).collect();
        Example { words, right, weight: if is_automatic { AUTOMATIC } else { 1.0 } }
    }
}

/// The treebank's tags, unless the lexicon knows better.
fn right_tags(word: &Word, mut tags: Tags, is_automatic: bool) -> Tags {
    // TIGER has no PIDAT.
    if tags.meets(Tags::of(&[Tag::Piat, Tag::Pidat])) && Tag::Pidat.is(listed_tags(&word.folded)) {
        tags = tags.without(Tag::Piat.into()) | Tag::Pidat.into();
    }
    // TIGER takes "als" for a preposition.
    if word.folded == "als" && Tag::Appr.is(tags) {
        tags = Tag::Kokom.into();
    }
    let is_doubtful = is_automatic
        && match word.shape {
            Shape::Lower if word.possible.is_empty() => tags.meets(Tags::NOUN | Tags::AUXILIARY | Tag::Vvimp.into()),
            Shape::Lower => !tags.meets(word.possible | Tag::Adjd.into()),
            _ => Tag::Vvimp.is(tags),
        };
    match tags & word.allowed {
        tags if !tags.is_empty() && !is_doubtful => tags,
        _ if word.shape == Shape::Lower && word.possible.meets(word.allowed) => word.possible & word.allowed,
        _ => word.allowed,
    }
}

pub fn train(examples: &[&Example], epochs: usize, rng: &mut Rng) -> Tagger {
    let counts = Counts::of(examples);
    let features: Vec<Features> =
        examples.iter().map(|example| Features::new(&example.words, counts.entries_without(example))).collect();
    let mut trainer = Trainer {
        weights: Learner::new(RATE),
        logarithms: vec![Adaptive::default(); Transitions::COUNT],
        transitions: Transitions(vec![1.0; Transitions::COUNT]),
    };
    let mut order: Vec<usize> = (0..examples.len()).collect();
    for epoch in 0..epochs {
        rng.shuffle(&mut order);
        for batch in order.chunks(examples.len().div_ceil(SNAPSHOTS).max(1)) {
            batch.iter().for_each(|&index| trainer.learn(examples[index], &features[index], rng));
            if epoch * 2 >= epochs {
                trainer.weights.snapshot();
            }
        }
    }
    Tagger {
        weights: trainer.weights.finish(LEAST_WEIGHT),
        transitions: trainer.transitions,
        lexicon: counts.lexicon(),
    }
}

struct Trainer {
    weights: Learner,
    logarithms: Vec<Adaptive>,
    transitions: Transitions,
}

impl Trainer {
    fn learn(&mut self, example: &Example, features: &Features, rng: &mut Rng) {
        let lattice = || Lattice::new(MARGIN, example.words.len());
        let (mut free, mut bound, mut shown) = (lattice(), lattice(), Vec::new());
        for (at, (word, &right)) in example.words.iter().zip(&example.right).enumerate() {
            let mut kept: Vec<FeatureKey> =
                if word.allowed.only().is_none() { features.of(at).into() } else { Vec::new() };
            // Dropping features at random keeps the model from leaning on any one of them.
            kept.retain(|_| rng.f32() >= DROPOUT);
            let scores = self.weights.scores(&kept);
            free.push(&scores, word.allowed, right.only().map_or(Tags::NONE, Tags::from));
            bound.push(&scores, right, Tags::NONE);
            shown.push(kept);
        }
        free.infer(&self.transitions);
        bound.infer(&self.transitions);
        let mut pairs = FxHashMap::<usize, f32>::default();
        for (at, features) in shown.iter().enumerate() {
            let mut gradient = [0.0; _];
            for (lattice, weight) in [(&bound, example.weight), (&free, -example.weight)] {
                lattice.marginals(at).for_each(|(tag, probability)| gradient[tag as usize] += weight * probability);
                if at > 0 {
                    for (pair, probability) in
                        lattice.pair_marginals(at, &self.transitions).filter(|&(_, probability)| probability > 1e-3)
                    {
                        *pairs.entry(pair).or_default() += weight * probability;
                    }
                }
            }
            self.weights.update(features, &gradient);
        }
        for (pair, gradient) in pairs {
            self.logarithms[pair].step(gradient, RATE);
            self.transitions.0[pair] = self.logarithms[pair].value.exp();
        }
    }
}

/// How often each word and each stem had each tag.
struct Counts(FxHashMap<u32, Vec<(Tag, u32)>>);

impl Counts {
    /// A tag that a word has more rarely than one time in this many is taken for a slip.
    const RAREST: u32 = 30;

    fn of(examples: &[&Example]) -> Counts {
        let mut counts = Counts(FxHashMap::default());
        for (word, tag) in examples.iter().flat_map(|example| certain(example)) {
            for key in entry_keys(word) {
                let tags = counts.0.entry(key.short()).or_default();
                match tags.iter_mut().find(|(seen, _)| *seen == tag) {
                    Some((_, count)) => *count += 1,
                    None => tags.push((tag, 1)),
                }
            }
        }
        counts
    }

    /// The entries as they would be without this sentence, so that training meets as many new words as real use does.
    fn entries_without(&self, example: &Example) -> Vec<Entry> {
        let own: Vec<(u32, Tag)> =
            certain(example).flat_map(|(word, tag)| entry_keys(word).map(|key| (key.short(), tag))).collect();
        example.words.iter().map(|word| Entry::new(word, |key| self.class(key.short(), &own))).collect()
    }

    fn class(&self, key: u32, left_out: &[(u32, Tag)]) -> Tags {
        let counts = self.0.get(&key).into_iter().flatten();
        let counts =
            counts.map(|&(tag, count)| (tag, count - left_out.iter().filter(|&&it| it == (key, tag)).count() as u32));
        let total: u32 = counts.clone().map(|(_, count)| count).sum();
        counts.filter(|&(_, count)| count * Self::RAREST > total).map(|(tag, _)| tag).collect()
    }

    fn lexicon(&self) -> Lexicon {
        Lexicon::new(self.0.keys().map(|&key| (key, self.class(key, &[]))))
    }
}

fn certain(example: &Example) -> impl Iterator<Item = (&Word, Tag)> {
    example.words.iter().zip(&example.right).filter_map(|(word, right)| Some((word, right.only()?)))
}
