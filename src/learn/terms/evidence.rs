//! The signs that a word or a phrase is a term, and their sum.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::units::{Class, Context, Text, Unit};
use super::{Lemmas, Occurrence, lemmas};
use crate::learn::{Placement, Suggestion};
use crate::ontology::ConceptId;
use crate::parser::Model;
use crate::syntax::Key;
use crate::text::{Case, Pos};

/// What the whole corpus and the ontology say, against which a candidate is judged.
pub struct Background<'a> {
    texts: &'a [Text<'a>],
    /// How often each run of units occurs, be it a candidate or not.
    runs: FxHashMap<Lemmas, usize>,
    contexts: FxHashMap<Context, Fillers>,
    /// The concepts in whose terms each word is.
    words: FxHashMap<Key, Vec<ConceptId>>,
    /// The last words of terms of several words, and the others.
    lasts: FxHashMap<Key, usize>,
    inside: FxHashMap<Key, usize>,
    stems: FxHashMap<String, FxHashSet<Key>>,
    model: &'a Model,
    firsts: FxHashMap<Key, usize>,
}

/// The content words that were seen in one context.
#[derive(Default)]
struct Fillers {
    all: usize,
    known: usize,
    /// The known ones, by the branch of the ontology that they are in.
    branches: FxHashMap<ConceptId, usize>,
}

impl<'a> Background<'a> {
    pub fn new(model: &'a Model, texts: &'a [Text<'a>]) -> Self {
        let runs = texts.iter().flat_map(|text| text.runs().map(|run| lemmas(&text.units[run])));
        let (contexts, words, firsts, lasts) = Default::default();
        let mut background = Self {
            texts,
            runs: runs.counts().into_iter().collect(),
            contexts,
            words,
            firsts,
            lasts,
            model,
            stems: Default::default(),
            inside: texts
                .iter()
                .flat_map(|it| &it.units)
                .filter(|it| it.class == Class::Known)
                .flat_map(|it| it.lemmas.clone())
                .counts()
                .into_iter()
                .collect(),
        };
        texts.iter().for_each(|text| background.note_contexts(model, text));
        background.note_words(model);
        background
    }

    fn note_contexts(&mut self, model: &Model, text: &Text) {
        for (at, unit) in text.units.iter().enumerate().filter(|(_, unit)| unit.class.is_content()) {
            let branch = unit.concept.and_then(|concept| branch(model, concept));
            for context in text.contexts(&(at..at + 1)) {
                let fillers = self.contexts.entry(context).or_default();
                fillers.all += 1;
                fillers.known += usize::from(unit.concept.is_some());
                branch.into_iter().for_each(|branch| *fillers.branches.entry(branch).or_default() += 1);
            }
        }
    }

    fn note_words(&mut self, model: &Model) {
        for (id, concept) in model.ontology.ids().map(|id| (id, &model.ontology[id])).filter(|(_, it)| it.is_term()) {
            for label in std::iter::once(&concept.declaration().name).chain(concept.synonyms()) {
                let keys = label.phrase(model.language()).words.iter().map(|it| it.word.readings[0].key).collect_vec();
                keys.iter().for_each(|&key| self.words.entry(key).or_default().push(id));
                if let [only] = &label.phrase(model.language()).words[..] {
                    self.stems.entry(only.word.text.chars().take(5).collect()).or_default().insert(keys[0]);
                }
                if let [first, .., last] = keys[..] {
                    *self.firsts.entry(first).or_default() += 1;
                    *self.lasts.entry(last).or_default() += 1;
                }
            }
        }
    }

    /// The probability that the candidate is a term.
    pub fn score(&self, seen: &[Occurrence]) -> f32 {
        let sum: f32 = self.signs(seen).iter().map(|(weight, value)| weight * value).sum();
        1.0 / (1.0 + (-sum).exp())
    }

    pub fn signs(&self, seen: &[Occurrence]) -> [(f32, f32); 58] {
        let count = seen.len() as f32;
        let mean = |value: &dyn Fn(&Text, &Occurrence) -> f32| {
            seen.iter().map(|it| value(&self.texts[it.text], it)).sum::<f32>() / count
        };
        let share = |holds: &dyn Fn(&[Unit]) -> bool| mean(&|text, it| f32::from(holds(&text.units[it.units.clone()])));
        let units = &self.texts[seen[0].text].units[seen[0].units.clone()];
        let (first, last) = (&units[0], &units[units.len() - 1]);
        let whole = |part: &[Unit]| (count / self.runs.get(&lemmas(part)).map_or(count, |&it| it as f32)).min(1.0);
        let (a, b) = if units.len() > 1 { (whole(&units[..units.len() - 1]), whole(&units[1..])) } else { (0.0, 0.0) };
        let unknown = units
            .iter()
            .filter(|it| it.class == Class::Unknown)
            .map(|it| whole(std::slice::from_ref(it)))
            .fold(0.0, f32::max);
        let keys = lemmas(units);
        let uses = |map: &FxHashMap<Key, usize>, key: Option<&Key>| {
            (key.and_then(|key| map.get(key)).map_or(0.0, |&it| it as f32)).ln_1p()
        };
        let side = |side: usize| {
            let near = seen.iter().filter_map(|it| self.texts[it.text].neighbours(&it.units)[side]).collect_vec();
            let top = |content: bool| {
                near.iter()
                    .filter(|it| it.class.is_content() == content)
                    .map(|it| it.key())
                    .counts()
                    .into_values()
                    .max()
                    .unwrap_or(0) as f32
                    / count
            };
            [
                1.0 - near.len() as f32 / count,
                top(true),
                top(false),
                near.iter().filter(|it| it.class == Class::Unknown).count() as f32 / count,
            ]
        };
        let (l, r) = (side(0), side(1));
        let context = |which: usize| {
            mean(&|text, it| {
                self.contexts
                    .get(&text.contexts(&it.units)[which])
                    .map_or(0.5, |it| (it.known as f32 + 1.0) / (it.all as f32 + 2.0))
            })
        };
        let concepts = |key: &Key| self.words.get(key).map_or(&[][..], |it| it);
        let together = keys
            .first()
            .is_some_and(|key| concepts(key).iter().any(|it| keys.iter().all(|key| concepts(key).contains(it))));
        let around = mean(&|text, it| {
            let near = text.units[it.units.start.saturating_sub(6)..text.units.len().min(it.units.end + 6)]
                .iter()
                .filter(|u| u.class.is_content())
                .collect_vec();
            near.iter().filter(|u| u.concept.is_some()).count() as f32 / near.len().max(1) as f32
        });
        let written = self.texts[seen[0].text].written(seen[0].units.clone());
        let finding = |u: &Unit| u.concept.is_some_and(|it| self.model.rules.fit(it).is_finding);
        [
            (-4.0, 1.0),
            (1.0, count.ln()),
            (1.0, count.min(6.0)),
            (3.0, f32::from(units.len() == 1)),
            (0.0, f32::from(units.len() > 2)),
            (0.0, share(&|it| it.iter().any(|it| it.class == Class::Guessed))),
            (0.0, share(&|it| it.iter().any(|it| it.class == Class::Unknown))),
            (0.0, f32::from(first.class == Class::Preposition)),
            (0.0, f32::from(matches!(first.class, Class::Filler | Class::Cue))),
            (0.0, f32::from(units[1..].iter().any(|it| !it.class.is_content()))),
            (0.0, a.max(b)),
            (0.0, a.min(b)),
            (0.0, unknown),
            (0.0, share(&|it| it.len() > 1 && it[0].grammar.agrees_with(it[it.len() - 1].grammar))),
            (0.0, share(&|it| it.len() > 1 && it[0].grammar.is_noun() && it[1].grammar.cells().has(Case::Gen))),
            (0.0, share(&|it| it.len() > 1 && it[0].term == it[it.len() - 1].term)),
            (
                0.0,
                share(&|it| {
                    it.len() > 1
                        && (it[0].head == Some(it[it.len() - 1].term) || it[it.len() - 1].head == Some(it[0].term))
                }),
            ),
            (0.0, f32::from(last.pos == Pos::Noun)),
            (0.0, f32::from(last.pos == Pos::Adj)),
            (0.0, f32::from(last.pos == Pos::Verb)),
            (0.0, f32::from(last.pos == Pos::Adv)),
            (0.0, keys.iter().filter(|key| self.words.contains_key(key)).count() as f32 / keys.len().max(1) as f32),
            (0.0, f32::from(together)),
            (0.0, uses(&self.firsts, first.lemmas.first())),
            (0.0, uses(&self.lasts, last.lemmas.last())),
            (0.0, l[0]),
            (0.0, l[1]),
            (0.0, l[2]),
            (0.0, l[3]),
            (0.0, r[0]),
            (0.0, r[1]),
            (0.0, r[2]),
            (0.0, r[3]),
            (1.0, context(0)),
            (1.0, context(1)),
            (0.0, around),
            (0.0, seen.iter().map(|it| it.text).collect::<FxHashSet<_>>().len() as f32 / count),
            (0.0, (self.texts[seen[0].text].written(seen[0].units.clone()).chars().count() as f32).min(8.0)),
            (0.0, share(&|it| it.iter().all(|it| it.is_real))),
            (0.0, share(&|it| it.iter().any(|it| it.repair == crate::terms::Repair::Typo))),
            (0.0, share(&|it| it.iter().any(|it| it.repair == crate::terms::Repair::Abbreviation))),
            (0.0, f32::from(crate::text::is_capitals(&written))),
            (
                0.0,
                keys.iter()
                    .map(|key| count / (count + self.inside.get(key).map_or(0.0, |&it| it as f32)))
                    .fold(0.0, f32::max),
            ),
            (
                0.0,
                f32::from(self.stems.contains_key(&crate::text::normal(&written).chars().take(5).collect::<String>())),
            ),
            (0.0, count.min(5.0)),
            (0.0, share(&|it| it[0].class == Class::Unknown)),
            (0.0, share(&|it| it[it.len() - 1].class == Class::Unknown)),
            (0.0, share(&|it| it.iter().any(|it| it.is_left_over && it.class == Class::Known))),
            (0.0, share(&|it| it.iter().any(|it| it.class == Class::Known && it.lemmas.len() > 1))),
            (0.0, share(&|it| finding(&it[0]))),
            (0.0, share(&|it| finding(&it[it.len() - 1]))),
            (
                0.0,
                (seen.iter().map(|it| self.texts[it.text].written(it.units.clone()).to_lowercase()).unique().count()
                    as f32)
                    .ln(),
            ),
            (0.0, context(2)),
            (0.0, share(&|it| it.iter().all(|it| !it.is_left_over))),
            (0.0, f32::from(first.pos == Pos::Noun)),
            (0.0, f32::from(!written.chars().all(|it| it.is_alphabetic() || it == ' '))),
            (
                0.0,
                mean(&|text, it| {
                    f32::from(
                        text.units[it.units.start.saturating_sub(4)..text.units.len().min(it.units.end + 4)]
                            .iter()
                            .any(|u| u.clause == text.units[it.units.start].clause && finding(u)),
                    )
                }),
            ),
            (
                0.0,
                mean(&|text, it| {
                    f32::from(text.neighbours(&it.units).iter().all(|u| u.is_none_or(|u| !u.class.is_content())))
                }),
            ),
        ]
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
