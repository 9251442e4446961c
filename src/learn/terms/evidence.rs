//! The signs that a word or a phrase is a term, and their sum.
//!
//! The weights are a logistic regression, fitted on terms that were taken out of the Russian pack. No sign names a word.

use itertools::Itertools;

use super::background::{Background, Uses};
use super::units::{Class, Text, Unit};
use super::{Occurrence, lemmas};
use crate::text::Pos;

/// More sightings than this no longer make a candidate much surer.
const ENOUGH: f32 = 5.0;
/// Short words are often abbreviations and slips; past this many letters, length says nothing.
const LONG_WORD: usize = 8;
/// How many units on either side are its surroundings.
const SURROUNDINGS: usize = 6;
const LEFT: usize = 0;
const RIGHT: usize = 1;
const BOTH: usize = 2;

/// The probability that the candidate which was seen here is a term.
pub fn score(background: &Background, seen: &[Occurrence]) -> f32 {
    let candidate = Candidate { background, seen, units: &background.texts[seen[0].text].units[seen[0].units.clone()] };
    let signs = if candidate.units.len() == 1 { candidate.word_signs() } else { candidate.phrase_signs() };
    let sum: f32 = signs.iter().map(|(weight, value)| weight * value).sum();
    1.0 / (1.0 + (-sum).exp())
}

struct Candidate<'a> {
    background: &'a Background<'a>,
    seen: &'a [Occurrence],
    /// As it was first seen.
    units: &'a [Unit],
}

impl Candidate<'_> {
    /// Each weight with its value.
    fn word_signs(&self) -> Vec<(f32, f32)> {
        let (first, word) = (&self.seen[0], &self.units[0]);
        let letters = self.background.texts[first.text].written(first.units.clone()).chars().count();
        let guessed = self.share(|units| units[0].class == Class::Guessed);
        vec![
            (-16.1, 1.0),
            (0.3, self.count().ln()),
            (1.1, self.count().min(ENOUGH)),
            (0.2, letters.min(LONG_WORD) as f32),
            (-0.8, f32::from(word.pos == Pos::Verb)),
            // What the speller already reads needs no entry, unless it is a real word that was misread.
            (-3.6, guessed),
            (1.5, guessed * self.share(|units| units[0].is_real)),
            (0.4, self.words_in_terms()),
            (0.5, self.uses(word, |it| it.ends)),
            (6.6, self.mean(known_around)),
            (1.4, self.context(LEFT)),
            (2.3, self.context(RIGHT)),
            (2.5, self.context(BOTH)),
            (-1.1, self.at_edge(LEFT)),
            (-1.1, self.habit(LEFT, true)),
            (-1.3, self.habit(LEFT, false)),
            (-0.5, self.habit(RIGHT, false)),
        ]
    }

    fn phrase_signs(&self) -> Vec<(f32, f32)> {
        let (units, last) = (self.units, self.units.len() - 1);
        let cohesion =
            [&units[..last], &units[1..]].map(|part| (self.count() / self.background.count(part) as f32).min(1.0));
        let is_finding = |unit: &Unit| unit.concept.is_some_and(|it| self.background.model.rules.fit(it).is_finding);
        let hangs = |tail: &Unit, head: &Unit| tail.head == Some(head.term);
        vec![
            (-18.7, 1.0),
            (-0.6, self.count().ln()),
            (1.3, self.count().min(ENOUGH)),
            (-4.9, f32::from(units.len() > 2)),
            (-4.0, f32::from(units[0].class == Class::Preposition)),
            (2.7, cohesion[0].max(cohesion[1])),
            (5.0, cohesion[0].min(cohesion[1])),
            (3.5, self.share(|units| units.iter().any(|it| it.class == Class::Guessed))),
            (0.9, self.share(|units| units[0].class == Class::Unknown)),
            // The parser may already make sense of it from its parts.
            (-2.0, self.share(|units| units.iter().any(|it| it.class == Class::Known && it.lemmas.len() > 1))),
            (-0.8, self.share(|units| is_finding(&units[0]))),
            (-0.8, self.share(|units| matches!(units, [a, .., b] if a.term == b.term))),
            (-1.2, self.share(|units| matches!(units, [a, .., b] if hangs(a, b) || hangs(b, a)))),
            (2.3, self.words_in_terms()),
            (2.2, f32::from(self.words_in_one_concept())),
            (0.8, self.uses(&units[0], |it| it.begins)),
            (0.8, self.uses(&units[last], |it| it.ends)),
            (
                2.1,
                self.mean(|text, it| {
                    f32::from(
                        around(text, it, 4)
                            .iter()
                            .any(|near| near.clause == text.units[it.units.start].clause && is_finding(near)),
                    )
                }),
            ),
            (1.9, self.context(LEFT)),
            (1.4, self.at_edge(RIGHT)),
            (-1.1, self.habit(LEFT, true)),
            (-0.8, self.habit(RIGHT, true)),
        ]
    }

    fn count(&self) -> f32 {
        self.seen.len() as f32
    }

    fn mean(&self, value: impl Fn(&Text, &Occurrence) -> f32) -> f32 {
        self.seen.iter().map(|it| value(&self.background.texts[it.text], it)).sum::<f32>() / self.count()
    }

    fn share(&self, holds: impl Fn(&[Unit]) -> bool) -> f32 {
        self.mean(|text, it| f32::from(holds(&text.units[it.units.clone()])))
    }

    /// How usual it is for known terms to have its neighbours.
    fn context(&self, side: usize) -> f32 {
        self.mean(|text, it| self.background.known_share(text.contexts(&it.units)[side]))
    }

    fn at_edge(&self, side: usize) -> f32 {
        self.mean(|text, it| f32::from(text.neighbours(&it.units)[side].is_none()))
    }

    /// How often it has its commonest neighbour. One that always has the same is part of something longer.
    fn habit(&self, side: usize, is_content: bool) -> f32 {
        let neighbours = self.seen.iter().filter_map(|it| self.background.texts[it.text].neighbours(&it.units)[side]);
        let counts = neighbours.filter(|it| it.class.is_content() == is_content).map(Unit::key).counts();
        counts.into_values().max().unwrap_or(0) as f32 / self.count()
    }

    fn uses(&self, unit: &Unit, count: impl Fn(&Uses) -> usize) -> f32 {
        (unit.lemmas.last().and_then(|word| self.background.uses(word)).map_or(0, count) as f32).ln_1p()
    }

    fn words_in_terms(&self) -> f32 {
        let words = lemmas(self.units);
        words.iter().filter_map(|word| self.background.uses(word)).count() as f32 / words.len().max(1) as f32
    }

    fn words_in_one_concept(&self) -> bool {
        let words = lemmas(self.units);
        let concepts = |word| self.background.uses(word).map_or(&[][..], |it| &it.concepts);
        words
            .first()
            .is_some_and(|first| concepts(first).iter().any(|it| words.iter().all(|word| concepts(word).contains(it))))
    }
}

fn around<'a>(text: &'a Text, seen: &Occurrence, width: usize) -> &'a [Unit] {
    &text.units[seen.units.start.saturating_sub(width)..text.units.len().min(seen.units.end + width)]
}

/// The share of known terms among the content words around it, which is low where the text is off the subject.
fn known_around(text: &Text, seen: &Occurrence) -> f32 {
    let content = around(text, seen, SURROUNDINGS).iter().filter(|it| it.class.is_content());
    content.clone().filter(|it| it.concept.is_some()).count() as f32 / content.count().max(1) as f32
}
