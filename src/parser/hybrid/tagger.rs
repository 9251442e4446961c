//! The part-of-speech tagger: a linear-chain conditional random field (Krieger et al., section 2.2).

mod features;
mod lattice;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub(crate) use self::features::{Entry, Features, entry_keys};
pub(crate) use self::lattice::{Lattice, Transitions};
use super::weights::{Classifier, FeatureKey};
use super::{Mention, Word, latin};
use crate::text::german::{Shape, Tag, Tags, has_adjective_suffix};

/// A trained tagger.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tagger {
    pub(crate) weights: Classifier,
    pub(crate) transitions: Transitions,
    pub(crate) lexicon: Lexicon,
}

/// The tags that each word and each stem had in training: its ambiguity class.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Classes", into = "Classes")]
pub(crate) struct Lexicon(pub FxHashMap<u32, Tags>);

/// Each class with its members, in order. Few classes have many members, so this is the short way to write it.
type Classes = BTreeMap<Tags, Vec<u32>>;

impl Tagger {
    /// Gives each word its most probable tag, and the case, number and gender that go with it.
    pub fn tag(&self, words: &mut [Word], terms: &[Mention]) {
        constrain(words, terms);
        let look_up = |key: FeatureKey| self.lexicon.0.get(&key.short()).copied().unwrap_or_default();
        let features = Features::new(words, words.iter().map(|word| Entry::new(word, look_up)).collect());
        let mut lattice = Lattice::default();
        for (at, word) in words.iter().enumerate() {
            let scores = if word.allowed.only().is_none() { self.weights.scores(features.of(at)) } else { [0.0; _] };
            lattice.push(&scores, word.allowed, Tags::NONE);
        }
        lattice.infer(&self.transitions);
        for (at, word) in words.iter_mut().enumerate() {
            let (tag, probability) = lattice.best(at);
            word.set_tag(tag, probability);
        }
    }
}

/// Narrows the words' tags by Latin endings, and by the ontology, which serves as an extra lexicon.
pub(crate) fn constrain(words: &mut [Word], terms: &[Mention]) {
    for term in terms {
        let is_first = term.words.end == 1;
        let Some((last, before)) = words[term.words.clone()].split_last_mut() else { continue };
        if last.shape != Shape::Capitalised || is_first && looks_attributive(last) || last.allowed.only().is_some() {
            continue;
        }
        last.allowed = if before.is_empty() && last.possible.is_empty() { Tag::Nn.into() } else { last.allowed };
        for word in before
            .iter_mut()
            .filter(|word| word.shape == Shape::Lower && word.possible.is_empty() && looks_attributive(word))
        {
            word.allowed = Tag::Adja.into();
        }
    }
    latin::mark(words, terms);
}

/// It has the suffix of an adjective, and an ending after that.
fn looks_attributive(word: &Word) -> bool {
    let stem = ["en", "em", "er", "es", "e"].iter().find_map(|ending| word.folded.strip_suffix(ending));
    stem.is_some_and(has_adjective_suffix)
}

impl From<Classes> for Lexicon {
    fn from(classes: Classes) -> Lexicon {
        let mut lexicon = FxHashMap::with_capacity_and_hasher(classes.values().map(Vec::len).sum(), Default::default());
        lexicon.extend(classes.into_iter().flat_map(|(tags, keys)| keys.into_iter().map(move |key| (key, tags))));
        Lexicon(lexicon)
    }
}

impl From<Lexicon> for Classes {
    fn from(lexicon: Lexicon) -> Classes {
        let mut classes = Classes::new();
        for (key, tags) in lexicon.0.into_iter().collect::<BTreeMap<_, _>>() {
            classes.entry(tags).or_default().push(key);
        }
        classes
    }
}
