//! The level of the tree at which a rule holds: as high as it can be without taking in a branch that speaks against it.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::ontology::{ConceptId, Ontology};

/// A branch speaks against a rule if it should have shown it this often, and all but never did.
const TELLING: f64 = 15.0;
const ALL_BUT_NEVER: f64 = 0.02;
/// A rule that holds in more branches than this is a general one with exceptions, and is easier to read as such.
const MOST_BRANCHES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Tally {
    hits: usize,
    chances: usize,
}

/// The highest concepts that cover the `hits` among the `chances`; `None` if nothing speaks against the whole ontology.
pub fn branches(
    ontology: &Ontology,
    hits: impl Iterator<Item = ConceptId>,
    chances: impl Iterator<Item = ConceptId>,
) -> Option<Vec<ConceptId>> {
    let mut tallies: BTreeMap<ConceptId, Tally> = BTreeMap::new();
    hits.flat_map(|it| ontology.homes(it)).for_each(|it| tallies.entry(it).or_default().hits += 1);
    chances.flat_map(|it| ontology.homes(it)).for_each(|it| tallies.entry(it).or_default().chances += 1);
    let below =
        |home: Option<ConceptId>| tallies.iter().filter(move |(id, _)| ontology[**id].home == home).collect_vec();
    // What all sightings have above them tells nothing.
    let mut level = below(None);
    while let [(only, _)] = level[..] {
        level = below(Some(*only));
    }
    let (hits, chances) = level.iter().fold((0, 0), |sum, (_, it)| (sum.0 + it.hits, sum.1 + it.chances));
    let speaks_against = |tally: &Tally| {
        let expected = tally.chances as f64 * hits as f64 / chances as f64;
        expected >= TELLING && tally.hits as f64 <= ALL_BUT_NEVER * expected
    };
    let (against, kept): (Vec<_>, Vec<_>) = level.into_iter().partition(|(_, tally)| speaks_against(tally));
    let kept = kept.into_iter().filter(|(_, tally)| tally.hits > 0).map(|(id, _)| *id).collect_vec();
    (!against.is_empty() && kept.len() <= MOST_BRANCHES).then_some(kept)
}
