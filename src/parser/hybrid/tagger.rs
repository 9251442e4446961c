//! The part-of-speech tagger: a linear-chain conditional random field (Krieger et al., section 2.2).

mod features;
mod lattice;

use serde::{Deserialize, Serialize};

pub(crate) use self::features::{Entry, Features, entry_keys};
pub(crate) use self::lattice::{Lattice, Transitions};
use super::classifier::Classifier;
use super::feature::FeatureKey;
use super::table::Table;
use super::{Mention, Word, latin};
use crate::text::german::{Shape, Tag, Tags, looks_attributive};

/// A tag whose own score is this far below the best is not considered.
const MARGIN: f32 = 5.0;
/// A second tag with more than this probability is the rival of the first.
const DOUBT: f32 = 0.1;

/// A trained tagger.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tagger {
    pub(crate) weights: Classifier,
    pub(crate) transitions: Transitions,
    pub(crate) lexicon: Lexicon,
}

/// The tags that each word and each stem had in training: its ambiguity class.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Lexicon(Table);

impl Lexicon {
    pub fn new(classes: impl Iterator<Item = (u32, Tags)>) -> Lexicon {
        Lexicon(Table::new(classes.map(|(key, tags)| (key, tags.iter().map(|tag| tag as u8).collect()))))
    }

    fn get(&self, key: FeatureKey) -> Tags {
        self.0.bucket(key).value().iter().filter_map(|&tag| Tag::ALL.get(usize::from(tag)).copied()).collect()
    }
}

impl Tagger {
    /// Gives each word its most probable tag, and the case, number and gender that go with it.
    pub fn tag(&self, words: &mut [Word], terms: &[Mention]) {
        constrain(words, terms);
        let look_up = |key| self.lexicon.get(key);
        let features = Features::new(words, words.iter().map(|word| Entry::new(word, look_up)).collect());
        let mut lattice = Lattice::new(MARGIN, words.len());
        for (at, word) in words.iter().enumerate() {
            match word.allowed.only() {
                Some(tag) => lattice.push_certain(tag),
                None => lattice.push(&self.weights.scores(&features.of(at)), word.allowed, Tags::NONE),
            }
        }
        lattice.infer(&self.transitions);
        for (at, word) in words.iter_mut().enumerate() {
            let (tag, probability) = lattice.best(at);
            word.set_tag(tag, probability);
            let others = lattice.marginals(at).filter(|&(other, probability)| other != tag && probability > DOUBT);
            word.rival = others.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other);
        }
    }
}

/// Narrows the words' tags by Latin endings, and by the ontology, which serves as an extra lexicon.
pub(crate) fn constrain(words: &mut [Word], terms: &[Mention]) {
    for term in terms {
        let is_first = term.words.end == 1;
        let Some((last, before)) = words[term.words.clone()].split_last_mut() else { continue };
        if last.shape != Shape::Capitalised
            || is_first && looks_attributive(&last.folded)
            || last.allowed.only().is_some()
        {
            continue;
        }
        last.allowed = if before.is_empty() && last.possible.is_empty() { Tag::Nn.into() } else { last.allowed };
        for word in before
            .iter_mut()
            .filter(|word| word.shape == Shape::Lower && word.possible.is_empty() && looks_attributive(&word.folded))
        {
            word.allowed = Tag::Adja.into();
        }
    }
    latin::mark(words, terms);
}
