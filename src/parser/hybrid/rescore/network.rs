//! A network with one hidden layer that scores links. It errs elsewhere than the linear model does, so the two are
//! better together; and it is cheap, so it picks the links that the linear model is asked about.

use serde::{Deserialize, Serialize};

use super::features::{bucket, concord};
use super::sketch::{Landmarks, Sketch};
use crate::parser::hybrid::weights::{Bytes, FeatureKey, add_row};

/// The size of the hidden layer.
pub const WIDTH: usize = 96;
/// How many vectors the features are hashed onto.
pub const ROWS: usize = 1 << 13;

/// The hidden layer is the magnitude of the sum of its features' vectors; unlike a ReLU, such a unit can't die.
/// Half of it speaks for the link and half against. The default scores every link 0.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Network {
    pub step: f32,
    /// Empty, or [`ROWS`] vectors of [`WIDTH`].
    pub rows: Bytes,
}

#[derive(Clone, Copy)]
pub enum Part {
    Head,
    Dependent,
}

impl Network {
    /// For each dependent, the score of each head and then of being the root.
    pub fn links(&self, sketches: &[Sketch]) -> Vec<f32> {
        let mut links = vec![0.0; sketches.len() * (sketches.len() + 1)];
        let Some(rows) = self.rows.0.as_chunks::<WIDTH>().0.first_chunk::<ROWS>() else { return links };
        let vector = |sketch, part| {
            let mut sum = [0; WIDTH];
            seed_rows(sketch, part).iter().for_each(|&row| add_row(&mut sum, &rows[row % ROWS]));
            sum
        };
        let heads: Vec<_> = sketches.iter().map(|head| vector(head, Part::Head)).chain([[0; WIDTH]]).collect();
        for (dependent, links) in sketches.iter().zip(links.chunks_mut(heads.len())) {
            let own = vector(dependent, Part::Dependent);
            for (index, (head, link)) in heads.iter().zip(links).enumerate() {
                let between = pair_rows(sketches.get(index), dependent).map(|row| &rows[row % ROWS]);
                *link = output(head, &own, between) as f32 * self.step;
            }
        }
        links
    }
}

fn output(head: &[i16; WIDTH], dependent: &[i16; WIDTH], [a, b, c, d]: [&[u8; WIDTH]; 4]) -> i32 {
    let signed = |row: &[u8; WIDTH], unit: usize| i16::from(row[unit].cast_signed());
    let hidden =
        |at: usize| (head[at] + dependent[at] + signed(a, at) + signed(b, at) + signed(c, at) + signed(d, at)).abs();
    (0..WIDTH / 2).map(|unit| i32::from(hidden(unit) - hidden(unit + WIDTH / 2))).sum()
}

/// The rows for a seed. The first two are its word and its ending.
pub fn seed_rows(seed: &Sketch, part: Part) -> [usize; 18] {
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

const PAIR_ROWS: usize = 4 * 81;

/// The rows for what lies between a dependent and its head, or the start of the sentence if it is the root.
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
    let likeness = head.map_or(0, |head| concord(head, dependent) * 2 + u8::from(head.marked == dependent.marked));
    let rows = [
        (direction * 7 + distance) * 3 + prepositions,
        ((direction * 3 + finite) * 3 + nonfinite) * 3 + openers,
        ((direction * 3 + commas) * 3 + conjunctions) * 3 + stops,
        likeness * 3 + nouns,
    ];
    std::array::from_fn(|index| index * PAIR_ROWS / 4 + usize::from(rows[index]))
}
