//! A network with one hidden layer that scores links. It errs elsewhere than the linear model does, so the two are
//! better together; and it is cheap, so it picks the links that the linear model is asked about.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::features::bucket;
use super::sketch::{Landmarks, Sketch};
use crate::parser::hybrid::feature::FeatureKey;
use crate::parser::hybrid::weights::{Bytes, add_row};

/// The size of the hidden layer.
pub const WIDTH: usize = 96;
/// How many vectors the features are hashed onto.
pub const ROWS: usize = 1 << 13;

/// The hidden layer is the magnitude of the sum of its features' vectors; unlike a ReLU, such a unit can't die.
/// Half of it speaks for the link and half against. The default scores every link 0.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Network {
    step: f32,
    /// Empty, or [`ROWS`] vectors of [`WIDTH`].
    rows: Bytes,
    /// The first [`PAIR_ROWS`] of them, widened once, since every pair of seeds reads four.
    #[serde(skip)]
    pairs: OnceLock<Vec<Vector>>,
}

#[derive(Clone, Copy)]
pub enum Part {
    Head,
    Dependent,
}

impl Network {
    /// Its scores are those of the `rows`, multiplied by `factor`.
    pub fn new(rows: &[f32], factor: f32) -> Network {
        let (step, rows) = Bytes::quantise(rows);
        Network { step: step * factor, rows, pairs: OnceLock::new() }
    }

    /// For each dependent, the score of each head and then of being the root.
    pub fn links(&self, sketches: &[Sketch]) -> Vec<f32> {
        let mut links = vec![0.0; sketches.len() * (sketches.len() + 1)];
        let Some(rows) = self.rows.0.as_chunks::<WIDTH>().0.first_chunk::<ROWS>() else { return links };
        let widen = |row: &[u8; WIDTH]| row.map(|weight| weight.cast_signed().into());
        let pairs = self.pairs.get_or_init(|| rows[..PAIR_ROWS].iter().map(widen).collect());
        let vector = |sketch, part| {
            let mut sum = [0; WIDTH];
            seed_rows(sketch, part).iter().for_each(|&row| add_row(&mut sum, &rows[row % ROWS]));
            sum
        };
        let heads: Vec<_> = sketches.iter().map(|head| vector(head, Part::Head)).chain([[0; WIDTH]]).collect();
        for (dependent, links) in sketches.iter().zip(links.chunks_mut(heads.len())) {
            let own = vector(dependent, Part::Dependent);
            for (index, (head, link)) in heads.iter().zip(links).enumerate() {
                let [a, b, c, d] = pair_rows(sketches.get(index), dependent);
                *link = output([head, &own, &pairs[a], &pairs[b], &pairs[c], &pairs[d]]) as f32 * self.step;
            }
        }
        links
    }
}

type Vector = [i16; WIDTH];

/// The sums stay in 16 bits until the end, so that the processor does eight units at a time.
#[inline]
fn output([a, b, c, d, e, f]: [&Vector; 6]) -> i32 {
    const LANES: usize = 8;
    let hidden = |unit: usize| (a[unit] + b[unit] + c[unit] + d[unit] + e[unit] + f[unit]).abs();
    let mut sums = [0i16; LANES];
    for group in 0..WIDTH / 2 / LANES {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += hidden(group * LANES + lane) - hidden(WIDTH / 2 + group * LANES + lane);
        }
    }
    sums.iter().map(|&sum| i32::from(sum)).sum()
}

/// The rows for a seed. The first two are its word and its ending.
pub fn seed_rows(seed: &Sketch, part: Part) -> [usize; 19] {
    let verbs = [seed.left_verb, seed.right_verb, seed.main_verb].map(|class| FeatureKey::new(class.into()));
    let features = [
        seed.word,
        seed.ending,
        seed.coarse,
        seed.fine,
        seed.marked,
        seed.sense,
        seed.determiner.with(seed.case),
        seed.before,
        seed.after,
        seed.gap_before.with(seed.gap_after),
        seed.opening,
        seed.doubt,
        verbs[0],
        verbs[1],
        verbs[2],
        seed.neighbours[0],
        seed.neighbours[1],
        seed.neighbours[2],
        seed.neighbours[3],
    ];
    // Words are many and mostly rare, so they are kept from colliding with the features that matter most.
    std::array::from_fn(|index| {
        let hash = features[index].with(index as u8 * 2 + part as u8).short() as usize;
        if index < 2 { ROWS / 2 + hash % (ROWS / 2) } else { PAIR_ROWS + hash % (ROWS / 2 - PAIR_ROWS) }
    })
}

/// Each of the four facts about a pair has up to 3⁴ values.
const FACT_ROWS: usize = 81;
const PAIR_ROWS: usize = 4 * FACT_ROWS;

/// The rows for what lies between a dependent and its head, or the start of the sentence if it is the root.
#[inline]
pub fn pair_rows(head: Option<&Sketch>, dependent: &Sketch) -> [usize; 4] {
    let (direction, distance, between) = match head {
        None => (0, 0, Landmarks::default().until(dependent.counts[0])),
        Some(head) => {
            let (direction, left, right) =
                if dependent.cuts[0] < head.cuts[0] { (1, dependent, head) } else { (2, head, dependent) };
            (direction, bucket(right.cuts[0].saturating_sub(left.cuts[1])), left.counts[1].until(right.counts[0]))
        }
    };
    let [finite, nonfinite, commas, conjunctions, openers, stops, nouns, prepositions] = between;
    let likeness = head.map_or(0, |head| {
        head.concord(dependent) * 4 + u8::from(head.marked == dependent.marked) * 2 + u8::from(head.asks_for(dependent))
    });
    let rows = [
        (direction * 7 + distance) * 3 + prepositions,
        ((direction * 3 + finite) * 3 + nonfinite) * 3 + openers,
        ((direction * 3 + commas) * 3 + conjunctions) * 3 + stops,
        likeness * 3 + nouns,
    ];
    std::array::from_fn(|fact| fact * FACT_ROWS + usize::from(rows[fact]))
}
