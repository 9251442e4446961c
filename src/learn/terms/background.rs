//! What the whole corpus says, against which a candidate is judged.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::units::{Context, Text, Unit};
use super::vocabulary::Vocabulary;
use super::{Lemmas, Occurrence, lemmas};
use crate::learn::{Placement, Suggestion};
use crate::ontology::ConceptId;
use crate::parser::Model;
use crate::syntax::Key;

pub struct Background<'a> {
    pub texts: &'a [Text<'a>],
    pub vocabulary: Vocabulary<'a>,
    /// How often each run of units occurs, be it a candidate or not.
    runs: FxHashMap<Lemmas, usize>,
    contexts: FxHashMap<Context, Fillers>,
}

/// The different content words that were seen in one context. One that is there often counts once, so that a form that
/// the clinic pastes into every record says little.
#[derive(Default)]
struct Fillers {
    all: usize,
    known: usize,
    /// The known ones, by the branch of the ontology that they are in.
    branches: FxHashMap<ConceptId, usize>,
}

impl<'a> Background<'a> {
    pub fn new(model: &'a Model, texts: &'a [Text<'a>]) -> Self {
        let (runs, contexts) = Default::default();
        let mut background = Self { texts, vocabulary: Vocabulary::new(model), runs, contexts };
        let mut noted = FxHashSet::default();
        texts.iter().for_each(|text| background.note(model, text, &mut noted));
        background
    }

    fn note(&mut self, model: &Model, text: &Text, noted: &mut FxHashSet<(Context, Key)>) {
        text.runs().for_each(|run| *self.runs.entry(lemmas(&text.units[run])).or_default() += 1);
        for (at, unit) in text.units.iter().enumerate().filter(|(_, unit)| unit.class.is_content()) {
            for context in text.contexts(&(at..at + 1)).into_iter().filter(|&it| noted.insert((it, unit.key()))) {
                let fillers = self.contexts.entry(context).or_default();
                fillers.all += 1;
                fillers.known += usize::from(unit.concept.is_some());
                if let Some(branch) = unit.concept.and_then(|concept| branch(model, concept)) {
                    *fillers.branches.entry(branch).or_default() += 1;
                }
            }
        }
    }

    pub fn count(&self, run: &[Unit]) -> usize {
        self.runs.get(&lemmas(run)).copied().unwrap_or(0)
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
