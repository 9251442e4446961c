//! The signs that a word or a phrase is a term, and their sum.
//!
//! The weights are two logistic regressions, one for words and one for phrases. No sign names a word. They were fitted
//! once, outside this repository, in this way:
//!
//! 1. The terms of a pack that its corpus of complaints has five times or more were shuffled and cut into tenths, twice
//!    for Russian and once for English. Each tenth was deleted in turn, as `benches/learning.py` deletes terms.
//! 2. Every candidate that was then found gave a row of signs. For each deleted term, the commonest candidate that
//!    spells it was a positive row. All other rows were negative; two in five were kept, and weighted up to match.
//! 3. The fit had an L2 penalty (scikit-learn, `C=1`). English rows weighed half and had an intercept of their own, which
//!    is left out here. The weakest sign was dropped, again and again, until each had a Wald statistic above 16.
//!
//! After a change to a sign, fit them again in that way, and judge the result by `benches/learning.py`.

use std::cmp::Reverse;

use itertools::Itertools;

use super::background::Background;
use super::units::{Class, Side, Text, Unit};
use super::vocabulary::Uses;
use super::{Occurrence, lemmas};
use crate::text::Pos;

/// More sightings than this no longer make a candidate much surer.
const ENOUGH: f32 = 5.0;
/// How many units on either side are its surroundings.
const SURROUNDINGS: usize = 6;
/// Where this share of the surroundings is known, the text is about what the ontology is about.
const ON_SUBJECT: f32 = 0.75;

/// The probability that the candidate which was seen here is a term.
pub fn score(background: &Background, seen: &[Occurrence]) -> f32 {
    // A word that was once run into its neighbour is still a word.
    let lengths = seen.iter().map(|it| it.units.len()).counts();
    let usual = seen.iter().min_by_key(|it| Reverse(lengths[&it.units.len()])).unwrap_or(&seen[0]);
    let candidate = Candidate { background, seen, units: &background.texts[usual.text].units[usual.units.clone()] };
    let signs = if candidate.units.len() == 1 { candidate.word_signs() } else { candidate.phrase_signs() };
    let sum: f32 = signs.iter().map(|(weight, value)| weight * value).sum();
    1.0 / (1.0 + (-sum).exp())
}

struct Candidate<'a> {
    background: &'a Background<'a>,
    seen: &'a [Occurrence],
    /// As it is usually read.
    units: &'a [Unit],
}

impl Candidate<'_> {
    /// Each weight with its value.
    fn word_signs(&self) -> Vec<(f32, f32)> {
        let word = &self.units[0];
        let on_subject = self.mean(|text, it| f32::from(known_around(text, it) > ON_SUBJECT));
        let [right, both, two_before, kinds] = self.contexts();
        vec![
            (-20.18, 1.0),
            (1.79, self.count().min(ENOUGH)),
            (-1.16, f32::from(word.pos == Pos::Verb)),
            // What the speller already reads needs no entry.
            (-4.50, self.share(|units| units[0].class == Class::Guessed)),
            // A word that ends terms is likely to be one itself, unlike one that only modifies them.
            (-0.27, self.uses(word, |it| it.concepts.len())),
            (0.77, self.uses(word, |it| it.ends)),
            // It stands among known terms, and where they do.
            (0.53, (on_subject * self.count()).ln_1p()),
            (2.69, self.mean(|text, _| text.known_share)),
            (1.99, self.mean(linked_around)),
            (2.53, self.mean(|text, it| f32::from(is_listed_with_term(text, it)))),
            (2.61, right),
            (4.72, both),
            (2.11, two_before),
            (1.89, kinds),
            // It is no part of something longer.
            (2.03, self.variety()),
            (-0.60, self.habit(Side::Left)),
            (-0.96, self.habit(Side::Right)),
        ]
    }

    fn phrase_signs(&self) -> Vec<(f32, f32)> {
        let (units, last, vocabulary) = (self.units, self.units.len() - 1, &self.background.vocabulary);
        let words = lemmas(units);
        let cohesion =
            [&units[..last], &units[1..]].map(|part| (self.count() / self.background.count(part) as f32).min(1.0));
        let hangs = |tail: &Unit, head: &Unit| tail.head == Some(head.term);
        vec![
            (-12.47, 1.0),
            (-0.52, self.count().ln()),
            (1.59, self.count().min(ENOUGH)),
            (-2.49, f32::from(units.len() > 2)),
            (-1.50, words.len() as f32),
            (-2.84, f32::from(units[0].class == Class::Preposition)),
            (3.06, cohesion[0].max(cohesion[1])),
            (0.94, cohesion[0].min(cohesion[1]).ln()),
            // The parser may already make sense of it from its parts.
            (-1.33, self.share(|units| matches!(units, [a, .., b] if a.term == b.term))),
            (-1.09, self.share(|units| matches!(units, [a, .., b] if hangs(a, b) || hangs(b, a)))),
            // The ontology has terms that are built like it.
            (2.07, f32::from(vocabulary.in_one_concept(&words))),
            (1.79, f32::from(self.rewords_a_term())),
            (0.71, self.uses(&units[0], |it| it.begins)),
            (0.99, self.uses(&units[last], |it| it.ends)),
            (0.50, (vocabulary.siblings(&words) as f32).ln_1p()),
            // It stands among known terms, and ends its clause.
            (3.45, self.mean(known_around)),
            (1.21, self.neighbours(Side::Right).filter(Option::is_none).count() as f32 / self.count()),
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

    /// How usual each of its contexts is for known terms.
    fn contexts(&self) -> [f32; 4] {
        std::array::from_fn(|at| self.mean(|text, it| self.background.known_share(text.contexts(&it.units)[at])))
    }

    fn neighbours(&self, side: Side) -> impl Iterator<Item = Option<&Unit>> {
        self.seen.iter().map(move |it| self.background.texts[it.text].neighbour(&it.units, side))
    }

    /// How often it has the same function word beside it, as the words of a set phrase do.
    fn habit(&self, side: Side) -> f32 {
        let neighbours = self.neighbours(side).flatten().filter(|it| !it.class.is_content());
        neighbours.map(Unit::key).counts().into_values().max().unwrap_or(0) as f32 / self.count()
    }

    /// How many different pairs of neighbours it has, for each sighting.
    fn variety(&self) -> f32 {
        let keys = |side| self.neighbours(side).map(|it| it.map(Unit::key));
        keys(Side::Left).zip(keys(Side::Right)).unique().count() as f32 / self.count()
    }

    fn uses(&self, unit: &Unit, count: impl Fn(&Uses) -> usize) -> f32 {
        (unit.lemmas.last().and_then(|word| self.background.vocabulary.uses(word)).map_or(0, count) as f32).ln_1p()
    }

    /// With a synonym in place of one of its parts, it is a term: "knee ache", if there is "knee pain".
    fn rewords_a_term(&self) -> bool {
        self.units.iter().enumerate().any(|(at, unit)| {
            let rest = [lemmas(&self.units[..at]), lemmas(&self.units[at + 1..])].concat();
            unit.concept.is_some_and(|concept| self.background.vocabulary.has_term_of(concept, &rest))
        })
    }
}

/// The share of the content words around it of which something holds. With no evidence it is one half.
fn share_around(text: &Text, seen: &Occurrence, holds: impl Fn(&Unit) -> bool) -> f32 {
    let before = text.units[..seen.units.start].iter().rev().take(SURROUNDINGS);
    let content =
        before.chain(text.units[seen.units.end..].iter().take(SURROUNDINGS)).filter(|it| it.class.is_content());
    (content.clone().filter(|it| holds(it)).count() as f32 + 0.5) / (content.count() as f32 + 1.0)
}

fn known_around(text: &Text, seen: &Occurrence) -> f32 {
    share_around(text, seen, |it| it.concept.is_some())
}

fn linked_around(text: &Text, seen: &Occurrence) -> f32 {
    share_around(text, seen, |it| it.head.is_some())
}

/// A conjunction joins it to a known term.
fn is_listed_with_term(text: &Text, seen: &Occurrence) -> bool {
    let leads_to_term = |units: &mut dyn Iterator<Item = &Unit>| {
        units.map(|it| it.class).next_tuple() == Some((Class::Conjunction, Class::Known))
    };
    leads_to_term(&mut text.units[..seen.units.start].iter().rev())
        || leads_to_term(&mut text.units[seen.units.end..].iter())
}
