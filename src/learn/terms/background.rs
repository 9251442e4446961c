//! What the whole corpus and the ontology say, against which a candidate is judged.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::units::{Context, Text, Unit};
use super::{Lemmas, Occurrence, lemmas};
use crate::learn::{Placement, Suggestion};
use crate::ontology::ConceptId;
use crate::parser::Model;
use crate::syntax::Key;

pub struct Background<'a> {
    pub model: &'a Model,
    pub texts: &'a [Text<'a>],
    /// How often each run of units occurs, be it a candidate or not.
    runs: FxHashMap<Lemmas, usize>,
    contexts: FxHashMap<Context, Fillers>,
    words: FxHashMap<Key, Uses>,
}

/// The content words that were seen in one context.
#[derive(Default)]
struct Fillers {
    all: usize,
    known: usize,
    /// The known ones, by the branch of the ontology that they are in.
    branches: FxHashMap<ConceptId, usize>,
}

/// How the ontology's terms use a word.
#[derive(Default)]
pub struct Uses {
    pub concepts: Vec<ConceptId>,
    /// How many terms of several words begin with it, and how many end with it.
    pub begins: usize,
    pub ends: usize,
}

impl<'a> Background<'a> {
    pub fn new(model: &'a Model, texts: &'a [Text<'a>]) -> Self {
        let (runs, contexts, words) = Default::default();
        let mut background = Self { model, texts, runs, contexts, words };
        texts.iter().for_each(|text| background.note_text(text));
        model.ontology.ids().filter(|&id| model.ontology[id].is_term()).for_each(|id| background.note_terms(id));
        background
    }

    fn note_text(&mut self, text: &Text) {
        text.runs().for_each(|run| *self.runs.entry(lemmas(&text.units[run])).or_default() += 1);
        for (at, unit) in text.units.iter().enumerate().filter(|(_, unit)| unit.class.is_content()) {
            let branch = unit.concept.and_then(|concept| branch(self.model, concept));
            for context in text.contexts(&(at..at + 1)) {
                let fillers = self.contexts.entry(context).or_default();
                fillers.all += 1;
                fillers.known += usize::from(unit.concept.is_some());
                branch.into_iter().for_each(|branch| *fillers.branches.entry(branch).or_default() += 1);
            }
        }
    }

    fn note_terms(&mut self, id: ConceptId) {
        let (concept, language) = (&self.model.ontology[id], self.model.language());
        for label in std::iter::once(&concept.declaration().name).chain(concept.synonyms()) {
            let keys = label.phrase(language).words.iter().map(|it| it.word.readings[0].key).collect_vec();
            keys.iter().for_each(|&key| self.words.entry(key).or_default().concepts.push(id));
            if let [first, .., last] = keys[..] {
                self.words.entry(first).or_default().begins += 1;
                self.words.entry(last).or_default().ends += 1;
            }
        }
    }

    pub fn count(&self, run: &[Unit]) -> usize {
        self.runs.get(&lemmas(run)).copied().unwrap_or(0)
    }

    pub fn uses(&self, word: &Key) -> Option<&Uses> {
        self.words.get(word)
    }

    /// The share of known terms among the content words in a context. With no evidence it is one half.
    pub fn known_share(&self, context: Context) -> f32 {
        self.contexts.get(&context).map_or(0.5, |it| (it.known as f32 + 1.0) / (it.all as f32 + 2.0))
    }

    /// The branch of the ontology whose terms most often stand where the candidate does.
    pub fn place(&self, seen: &[Occurrence]) -> Option<Suggestion> {
        let mut votes: FxHashMap<ConceptId, f32> = FxHashMap::default();
        let contexts = seen.iter().flat_map(|it| self.texts[it.text].contexts(&it.units)).collect_vec();
        for fillers in contexts.iter().filter_map(|context| self.contexts.get(context)) {
            for (&branch, &count) in &fillers.branches {
                *votes.entry(branch).or_default() += count as f32 / (fillers.known + 1) as f32 / contexts.len() as f32;
            }
        }
        let (concept, likeness) =
            votes.into_iter().max_by_key(|&(concept, votes)| (votes.to_bits(), Reverse(concept)))?;
        Some(Suggestion { concept, placement: Placement::Under, likeness })
    }
}

/// The concept above this one that is next to the top, or else the top.
fn branch(model: &Model, concept: ConceptId) -> Option<ConceptId> {
    let homes = model.ontology.homes(*model.ontology[concept].parents.first()?).collect_vec();
    homes.into_iter().rev().take(2).next_back()
}
