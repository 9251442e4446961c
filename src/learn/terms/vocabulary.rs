//! How the ontology builds its terms, which a new one is likely to follow.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lemmas;
use crate::ontology::ConceptId;
use crate::parser::Model;
use crate::syntax::Key;
use crate::text::Phrase;

pub struct Vocabulary<'a> {
    model: &'a Model,
    words: FxHashMap<Key, Uses>,
    terms: FxHashSet<Lemmas>,
    /// How many terms are these words and one more.
    frames: FxHashMap<Lemmas, usize>,
}

/// How the ontology's terms use a word.
#[derive(Default)]
pub struct Uses {
    pub concepts: Vec<ConceptId>,
    /// How many terms of several words begin with it, and how many end with it.
    pub begins: usize,
    pub ends: usize,
}

impl<'a> Vocabulary<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (words, terms, frames) = Default::default();
        let mut vocabulary = Self { model, words, terms, frames };
        for id in model.ontology.ids().filter(|&id| model.ontology[id].is_term()) {
            phrases(model, id).for_each(|phrase| vocabulary.note(id, phrase));
        }
        vocabulary
    }

    fn note(&mut self, id: ConceptId, phrase: &Phrase) {
        let keys: Lemmas = keys(phrase).collect();
        keys.iter().for_each(|&key| self.words.entry(key).or_default().concepts.push(id));
        if let [first, .., last] = keys[..] {
            self.words.entry(first).or_default().begins += 1;
            self.words.entry(last).or_default().ends += 1;
        }
        let sorted: Lemmas = keys.into_iter().sorted_unstable().collect();
        frames(&sorted).for_each(|frame| *self.frames.entry(frame).or_default() += 1);
        self.terms.insert(sorted);
    }

    pub fn uses(&self, word: &Key) -> Option<&Uses> {
        self.words.get(word)
    }

    /// Whichever of the words is replaced, at least this many terms differ from them in that word alone.
    pub fn siblings(&self, words: &Lemmas) -> usize {
        frames(words).map(|frame| self.frames.get(&frame).copied().unwrap_or(0)).min().unwrap_or(0)
    }

    /// Some name of the concept makes a term with these words.
    pub fn has_term_of(&self, concept: ConceptId, rest: &[Key]) -> bool {
        let whole = |name| keys(name).chain(rest.iter().copied()).sorted_unstable().collect::<Lemmas>();
        phrases(self.model, concept).any(|name| self.terms.contains(&whole(name)))
    }

    /// Each of the words is in some name of one concept.
    pub fn in_one_concept(&self, words: &[Key]) -> bool {
        let concepts = |word| self.uses(word).map_or(&[][..], |it| &it.concepts);
        let has_all = |concept| words.iter().all(|word| concepts(word).contains(concept));
        words.first().is_some_and(|first| concepts(first).iter().any(has_all))
    }
}

fn phrases(model: &Model, id: ConceptId) -> impl Iterator<Item = &Phrase> {
    let concept = &model.ontology[id];
    concept.labels().map(|label| label.phrase(model.language()))
}

fn keys(phrase: &Phrase) -> impl Iterator<Item = Key> {
    phrase.words.iter().map(|it| it.word.readings[0].key)
}

/// The words with each left out in turn.
fn frames(words: &Lemmas) -> impl Iterator<Item = Lemmas> {
    (0..words.len()).map(|at| words[..at].iter().chain(&words[at + 1..]).copied().collect())
}
