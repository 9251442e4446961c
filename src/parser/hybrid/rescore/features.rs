//! The features of links, phrases, attachments and functions. `h` is the head and `d` the dependent.
//!
//! Each feature is a hash of a few facts, and is told from the others by its place in its list. So any change to a list,
//! even of its order, needs the models trained again.

use super::sketch::{Landmarks, Sketch};
use crate::parser::hybrid::chart::Edge;
use crate::parser::hybrid::feature::{FeatureKey, numbered};
use crate::parser::hybrid::grammar::{Category, Side};
use crate::text::Deprel;

#[inline]
pub fn bucket(distance: u16) -> u8 {
    [0, 1, 2, 3, 4, 4, 5, 5, 5, 5].get(usize::from(distance)).copied().unwrap_or(6)
}

pub fn link(h: &Sketch, d: &Sketch) -> [FeatureKey; 57] {
    let is_left = d.cuts[0] < h.cuts[0];
    let (left, right) = if is_left { (d, h) } else { (h, d) };
    let distance = bucket(right.cuts[0].saturating_sub(left.cuts[1]));
    let [finite, nonfinite, commas, conjunctions, openers, stops, nouns, prepositions] =
        left.counts[1].until(right.counts[0]);
    let verbs = finite * 3 + nonfinite;
    let breaks = (commas * 3 + conjunctions) * 2 + stops.min(1);
    let is_local = finite + commas + openers + stops == 0;
    let (coarse, fine) = (h.coarse.with(d.coarse), h.fine.with(d.fine));
    let features = [
        coarse.with(distance),
        fine,
        fine.with(distance),
        h.marked.with(d.marked),
        h.coarse.with(d.marked).with(distance.min(2)),
        h.marked.with(d.coarse).with(distance.min(2)),
        h.word.with(d.coarse).with(is_local),
        h.word.with(d.marked),
        h.coarse.with(d.word).with(distance.min(1)),
        h.word.with(d.word),
        h.coarse.with(d.word).with(d.after).with(distance.min(1)),
        h.coarse.with(d.sense).with(d.before).with(distance.min(1)),
        h.coarse.with(d.coarse).with(d.case).with(d.before).with(d.left_verb == 0),
        h.sense.with(d.marked).with(distance.min(1)),
        h.coarse.with(d.sense).with(distance.min(1)).with(is_local),
        h.sense.with(d.sense).with(d.gap_before),
        h.coarse.with(d.marked).with(d.sense),
        h.sense.with(d.fine).with(h.gap_before).with(breaks.min(1)),
        h.ending.with(d.marked).with(distance.min(1)),
        h.coarse.with(d.ending).with(d.coarse),
        coarse.with(verbs).with(openers),
        coarse.with(breaks),
        fine.with(verbs).with(commas.min(1)),
        fine.with(breaks).with(openers.min(1)),
        coarse.with(nouns).with(prepositions).with(is_local),
        FeatureKey::new(verbs.into()).with(breaks).with(openers).with(d.coarse),
        FeatureKey::new(verbs.into()).with(breaks).with(openers).with(h.fine),
        coarse.with(h.before).with(is_local),
        coarse.with(h.after).with(is_local),
        coarse.with(d.before).with(distance.min(1)),
        coarse.with(d.after).with(distance.min(1)),
        coarse.with(h.after).with(d.before),
        coarse.with(h.before).with(d.before),
        coarse.with(h.after).with(d.after),
        coarse.with(h.before).with(d.after),
        h.coarse.with(d.marked).with(d.before),
        h.coarse.with(d.marked).with(d.after),
        coarse.with(d.case).with(d.determiner).with(distance.min(1)),
        coarse.with(h.determiner).with(d.determiner).with(breaks.min(1)),
        coarse.with(h.concord(d)).with(d.gap_before).with(conjunctions.min(1)),
        h.coarse.with(d.fine).with(h.concord(d)).with(nouns),
        coarse.with(h.marked == d.marked).with(h.ending == d.ending).with(breaks),
        h.fine.with(d.coarse).with(h.left_verb).with(h.right_verb).with(is_local),
        h.coarse.with(d.fine).with(d.left_verb).with(d.right_verb).with(is_local),
        h.fine.with(d.fine).with(h.right_verb).with(verbs.min(1)),
        h.fine.with(d.coarse).with(h.main_verb).with(h.opening),
        coarse.with(h.opening).with(d.opening),
        h.coarse.with(d.fine).with(d.opening).with(d.right_verb).with(is_local),
        h.fine.with(d.fine).with(d.main_verb).with(h.gap_after),
        h.coarse.with(h.case).with(h.left_verb).with(h.right_verb).with(d.coarse).with(distance.min(1)),
        FeatureKey::new(distance.into()).with(is_local).with(d.fine),
        h.coarse.with(h.asks_for(d)).with(distance.min(1)).with(is_local),
        h.doubt.with(d.coarse).with(distance.min(1)),
        h.coarse.with(d.doubt).with(distance.min(1)),
        h.coarse.with(d.word).with(d.word_after).with(distance.min(1)),
        h.coarse.with(d.word).with(d.word_before).with(distance.min(1)),
        FeatureKey::new(distance.into()).with(verbs).with(h.fine),
    ];
    numbered(is_left.into(), features)
}

pub fn root(d: &Sketch, last: &Sketch) -> [FeatureKey; 9] {
    let [finite, nonfinite, commas, conjunctions, _, stops, ..] = Landmarks::default().until(d.counts[0]);
    let [finite_after, nonfinite_after, ..] = d.counts[1].until(last.counts[1]);
    let features = [
        d.marked,
        d.word,
        d.fine.with(finite).with(nonfinite),
        d.coarse.with(finite).with(finite_after).with(nonfinite_after),
        d.fine.with(d.opening),
        d.fine.with(d.left_verb).with(d.right_verb),
        d.coarse.with(commas).with(conjunctions).with(stops),
        d.coarse.with(d.before).with(d.gap_after),
        d.coarse.with(d.case).with(d.left_verb).with(d.right_verb).with(finite),
    ];
    numbered(2, features)
}

#[inline]
pub fn phrase(sketches: &[Sketch], edge: &Edge, side: Option<Side>) -> [FeatureKey; 8] {
    let [head, first, last] = [edge.head, edge.first, edge.last].map(|seed| &sketches[usize::from(seed)]);
    let category = FeatureKey::new(edge.state.category as u64).with(edge.state.core.is_conjunct);
    let features = [
        FeatureKey::new(edge.state.core.index() as u64).with(head.fine),
        category.with(first.gap_before).with(last.gap_after),
        category.with(first.before),
        category.with(head.fine).with(edge.frame.0),
        category.with(last.after),
        category.with(first.marked).with(edge.first == edge.head),
        category.with(head.fine).with(edge.state.last.index() as u64).with(edge.first == edge.head),
        category.with(bucket(last.cuts[1] - first.cuts[0])).with(head.coarse),
    ];
    numbered(3 + side.map_or(2, |side| side as u8), features)
}

#[inline]
pub fn attachment(sketches: &[Sketch], head: &Edge, side: Side, dependent: &Edge) -> [FeatureKey; 21] {
    let sketch = |seed: u16| &sketches[usize::from(seed)];
    let (h, d, first) = (sketch(head.head), sketch(dependent.head), sketch(dependent.first));
    let (gap, near) = match side {
        Side::Left => (sketch(dependent.last).gap_after, sketch(head.first)),
        Side::Right => (first.gap_before, sketch(head.last)),
    };
    let sibling = head.sibling.map(sketch).filter(|sibling| (sibling.cuts[0] < h.cuts[0]) == (side == Side::Left));
    let grandchild = dependent.sibling.map(sketch);
    let (so_far, whole) =
        (FeatureKey::new(head.state.core.index() as u64), FeatureKey::new(dependent.state.core.index() as u64));
    let category = FeatureKey::new(dependent.state.category as u64).with(dependent.state.core.is_conjunct).with(gap);
    // A main clause has one phrase before its finite verb, so a second one there is suspect.
    let is_fronted = |seed: &Sketch| seed.left_verb == 0 && !seed.is_verb;
    let fronted = FeatureKey::new(is_fronted(d).into()).with(is_fronted(near)).with(gap).with(d.right_verb);
    let features = [
        fronted.with(head.state.category as u8).with(d.is_in_main_clause),
        fronted.with(head.state.category as u8).with(d.is_in_main_clause).with(d.sense),
        so_far.with(whole),
        category.with(h.coarse).with(head.frame.0),
        category.with(h.fine).with(d.coarse).with(dependent.frame.0),
        h.coarse.with(d.fine).with(grandchild.map_or(FeatureKey::default(), |it| it.marked)),
        grandchild.map_or(category, |it| {
            h.coarse.with(it.coarse).with(h.asks_for(it)).with(h.marked == it.marked).with(it.marked == d.marked)
        }),
        category.with(head.state.category as u8).with(h.coarse),
        category.with(so_far).with(head.state.last.index() as u64),
        category.with(h.fine).with(d.fine),
        category.with(h.marked == d.marked).with(h.coarse == d.coarse).with(h.concord(d)),
        category.with(h.word),
        category.with(h.sense).with(d.coarse),
        h.coarse.with(d.marked).with(near.sense).with(sibling.is_some()),
        category.with(h.coarse).with(near.coarse).with(sibling.is_some()),
        h.coarse.with(d.fine).with(sibling.map_or(FeatureKey::default(), |sibling| sibling.fine)),
        h.coarse.with(d.coarse).with(d.case).with(sibling.map_or(1, |sibling| sibling.case)).with(gap),
        so_far.with(first.marked).with(category),
        category.with(h.coarse).with(first.coarse).with(h.concord(first)).with(dependent.state.core.head as u8),
        category.with(h.coarse).with(d.marked).with(sketch(dependent.last).after),
        whole.with(h.fine).with(sketch(head.first).coarse).with(bucket(h.cuts[0] - sketch(head.first).cuts[0])),
    ];
    numbered(6 + side as u8, features)
}

pub fn seed(seed: &Sketch) -> [FeatureKey; 2] {
    numbered(8, [seed.fine, seed.coarse.with(seed.before)])
}

/// The features for choosing the function of one attachment among `all` those of a tree.
pub fn function(
    sketches: &[Sketch],
    all: &[(&Edge, Side, &Edge)],
    (head, side, dependent): (&Edge, Side, &Edge),
    suggested: Deprel,
) -> [FeatureKey; 17] {
    let sketch = |seed: u16| &sketches[usize::from(seed)];
    let (h, d, first) = (sketch(head.head), sketch(dependent.head), sketch(dependent.first));
    let (mut rivals, mut verb, mut earlier) = (0, h, 0u8);
    for (.., other) in all.iter().filter(|(above, _, other)| above.head == head.head && other.head != dependent.head) {
        let own = sketch(other.head);
        if other.state.category == dependent.state.category {
            rivals ^= u64::from(FeatureKey::new(own.case));
            earlier += u8::from(other.head < dependent.head && earlier < 2);
        } else if other.state.category == Category::FiniteAuxiliary {
            verb = own;
        }
    }
    let agrees = (!d.cells.is_empty() && !verb.cells.is_empty()).then(|| d.cells.meets(verb.cells));
    let whole = FeatureKey::new(dependent.state.core.index() as u64);
    let features = [
        FeatureKey::new(suggested as u64),
        whole,
        whole.with(h.coarse),
        whole.with(first.gap_before).with(head.state.category as u8),
        d.marked,
        d.word,
        d.sense.with(h.sense),
        d.fine.with(h.fine),
        d.marked.with(h.coarse),
        whole.with(h.word),
        whole.with(first.marked),
        d.coarse.with(d.case).with(h.coarse).with(d.determiner),
        d.coarse.with(d.case).with(rivals).with(earlier),
        d.coarse.with(earlier).with(verb.fine).with(agrees.map_or(2, u8::from)).with(rivals == 0),
        whole.with(h.coarse).with(d.before),
        whole.with(h.coarse).with(sketch(dependent.last).after),
        d.coarse.with(d.opening).with(h.coarse).with(d.left_verb),
    ];
    numbered(side as u8, features)
}
