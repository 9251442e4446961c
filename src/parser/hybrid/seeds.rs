//! What the chart starts with: the tags and every chunk reading, mapped onto the grammar's states.

use std::ops::Range;

use super::chunk::{Chunked, Item};
use super::grammar::{Core, Side};
use super::repair::Repair;

/// The weight of a part of a chunk, so that the chunk is broken up only for the sake of a repair.
const LOOSE_PART: f32 = -0.5;

/// A word or a chunk in the chart.
#[derive(Debug, Clone)]
pub struct Seed {
    pub item: Item,
    /// Between which cuts of the chart it lies.
    pub cuts: Range<usize>,
    pub head: usize,
    /// It is the same for a chunk as for the phrase that the grammar would build from its words. The chart may
    /// complete the seed as it is, or give it more dependents first.
    pub core: Core,
    /// The error model's log odds for a repair's reading, and otherwise 0: probability 1.
    pub weight: f32,
}

/// The seeds, in the order of their cuts. A cut is a place where some reading begins or ends.
///
/// Punctuation is left out, as in the NEGRA treebank. It is attached when the tree is done.
pub fn seeds(sentence: &Chunked, repairs: &[Repair]) -> Vec<Seed> {
    let mut items = Vec::with_capacity(sentence.items.len());
    for &item in &sentence.items {
        open(sentence, item, 0.0, repairs, &mut items);
    }
    for repair in repairs {
        let odds = (repair.probability / (1.0 - repair.probability)).ln();
        items.extend(repair.chunks.iter().map(|&chunk| (Item::Chunk(chunk), odds / repair.chunks.len() as f32)));
    }

    let next_word = |at: usize| at + sentence.words[at..].iter().take_while(|word| word.is_punctuation()).count();
    let bounds = |item| [sentence.span(item).start, sentence.span(item).end].map(next_word);
    let mut cuts: Vec<usize> = items.iter().flat_map(|&(item, _)| bounds(item)).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let seed = |(item, weight)| {
        let [from, to] = bounds(item).map(|bound| cuts.partition_point(|&cut| cut < bound));
        Seed { item, cuts: from..to, head: sentence.head(item), core: core(sentence, item), weight }
    };
    let mut seeds: Vec<Seed> = items.into_iter().map(seed).collect();
    seeds.sort_by_key(|seed| (seed.cuts.start, seed.cuts.end));
    seeds
}

/// Takes an item unless it is rewritten, and its parts too if a repair begins or ends inside it.
fn open(sentence: &Chunked, item: Item, weight: f32, repairs: &[Repair], items: &mut Vec<(Item, f32)>) {
    let span = sentence.span(item);
    let touching = || repairs.iter().filter(|repair| repair.words.start < span.end && span.start < repair.words.end);
    let is_headless = sentence.words[sentence.head(item)].is_punctuation();
    if !is_headless && !touching().any(|repair| repair.rewrites) {
        items.push((item, weight));
    }
    if is_headless || touching().any(|repair| span.start < repair.words.start || repair.words.end < span.end) {
        for part in sentence.parts(item) {
            open(sentence, part.item, LOOSE_PART, repairs, items);
        }
    }
}

pub(crate) fn core(sentence: &Chunked, item: Item) -> Core {
    let (head, parts) = (sentence.head(item), sentence.parts(item));
    let Some(inner) = parts.iter().find(|part| part.link.is_none()) else { return Core::of(sentence.words[head].tag) };
    let dependents = parts.iter().filter(|part| part.link.is_some_and(|link| link.head == Some(head)));
    dependents.fold(core(sentence, inner.item), |grown, part| {
        let side = if sentence.head(part.item) < head { Side::Left } else { Side::Right };
        grown.with(side, core(sentence, part.item).category())
    })
}
