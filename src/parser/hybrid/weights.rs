//! Features as hashes, and the two kinds of weight table that a model holds. No word is stored as text.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// The hash of a feature. It is part of the model format, so it must never depend on a library or a platform.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureKey(u64);

impl FeatureKey {
    pub const fn new(template: u64) -> FeatureKey {
        FeatureKey(0x243f_6a88_85a3_08d3).plus(template)
    }

    pub fn of(text: impl AsRef<[u8]>) -> FeatureKey {
        text.as_ref().iter().fold(FeatureKey::new(0), |key, &byte| key.plus(byte as u64))
    }

    pub fn with(self, value: impl Into<u64>) -> FeatureKey {
        self.plus(value.into())
    }

    const fn plus(self, value: u64) -> FeatureKey {
        FeatureKey((self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// The well-mixed half, which tables are indexed by.
    pub fn short(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl From<FeatureKey> for u64 {
    fn from(key: FeatureKey) -> u64 {
        key.0
    }
}

/// A score for each tag, or for each grammatical function.
pub type Scores = [f32; CLASSES];

const CLASSES: usize = 64;

/// Gives each feature that survived training a weight for each class.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "SparseRows", into = "SparseRows")]
pub struct Classifier {
    index: FxHashMap<u32, u32>,
    rows: Vec<[u8; CLASSES]>,
}

/// Most weights are zero, so a file has only the others.
#[derive(Default, Serialize, Deserialize)]
pub struct SparseRows {
    /// In order, each as its distance from the one before, with the number of its weights.
    features: Vec<(u32, u8)>,
    /// A class and its weight, by turns.
    weights: Bytes,
}

impl Classifier {
    /// The weight that the integer 1 stands for.
    const STEP: f32 = 1.0 / 24.0;

    pub fn new(rows: impl IntoIterator<Item = (u32, Scores)>) -> Classifier {
        let (features, rows): (Vec<_>, _) = rows
            .into_iter()
            .map(|(feature, row)| {
                (feature, row.map(|weight| (weight / Self::STEP).round() as i8).map(i8::cast_unsigned))
            })
            .unzip();
        Classifier { index: features.into_iter().zip(0..).collect(), rows }
    }

    pub fn scores<const N: usize>(&self, features: [FeatureKey; N]) -> Scores {
        // All rows are found before any is read, so that the waits for memory overlap.
        let mut rows = [&[0; CLASSES]; N];
        for (row, feature) in rows.iter_mut().zip(&features) {
            *row = self.index.get(&feature.short()).map_or(*row, |&index| &self.rows[index as usize]);
        }
        let mut sums = [0; CLASSES];
        rows.iter().for_each(|row| add_row(&mut sums, row));
        sums.map(|sum| f32::from(sum) * Self::STEP)
    }
}

impl From<SparseRows> for Classifier {
    fn from(sparse: SparseRows) -> Classifier {
        let mut weights = sparse.weights.0.as_chunks().0.iter();
        let mut rows = vec![[0; CLASSES]; sparse.features.len()];
        for (row, &(_, length)) in rows.iter_mut().zip(&sparse.features) {
            for &[class, weight] in weights.by_ref().take(length.into()) {
                row[usize::from(class) % CLASSES] = weight;
            }
        }
        let mut feature = 0u32;
        let features = sparse.features.iter().map(|&(distance, _)| {
            feature = feature.wrapping_add(distance);
            feature
        });
        Classifier { index: features.zip(0..rows.len() as u32).collect(), rows }
    }
}

impl From<Classifier> for SparseRows {
    fn from(classifier: Classifier) -> SparseRows {
        let (mut sparse, mut last) = (SparseRows::default(), 0);
        for (feature, row) in classifier.index.into_iter().sorted_unstable() {
            let weights = (0u8..).zip(classifier.rows[row as usize]).filter(|&(_, weight)| weight != 0);
            sparse.features.push((feature - std::mem::replace(&mut last, feature), weights.clone().count() as u8));
            sparse.weights.0.extend(weights.flat_map(|(class, weight)| [class, weight]));
        }
        sparse
    }
}

/// Gives each feature one weight. Training and parsing share the chart through this.
pub trait Weigh {
    fn sum(&self, features: &[FeatureKey]) -> f32;
}

/// Weights found by hash alone. Features may collide, which costs less than storing them would. The default is all zero.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Weights {
    pub step: f32,
    /// Empty, or [`Weights::SLOTS`] long.
    pub slots: Bytes,
}

impl Weights {
    pub const SLOTS: usize = 1 << 19;

    pub fn slot(feature: FeatureKey) -> usize {
        (feature.short() >> (u32::BITS - Self::SLOTS.ilog2())) as usize
    }
}

impl Weigh for Weights {
    fn sum(&self, features: &[FeatureKey]) -> f32 {
        let Some(slots) = self.slots.0.first_chunk::<{ Self::SLOTS }>() else { return 0.0 };
        features.iter().map(|&feature| i32::from(slots[Self::slot(feature)].cast_signed())).sum::<i32>() as f32
            * self.step
    }
}

/// Adds a row of [`Bytes`]. It compiles to a few vector instructions.
pub fn add_row<const N: usize>(sums: &mut [i16; N], row: &[u8; N]) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += i16::from(weight.cast_signed());
    }
}

/// Makes the features of one family distinct from each other and from those of other families.
#[inline]
pub fn numbered<const N: usize>(family: FeatureKey, mut features: [FeatureKey; N]) -> [FeatureKey; N] {
    for (template, feature) in (0..).zip(&mut features) {
        *feature = feature.with(family.0.wrapping_add(template));
    }
    features
}

/// Small signed numbers, which are read from a file in one piece.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Bytes {
    /// Rounds weights to a byte each, and gives the weight that 1 stands for.
    pub fn quantise(weights: &[f32]) -> (f32, Bytes) {
        let step = weights.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs())) / f32::from(i8::MAX);
        (step, Bytes(weights.iter().map(|weight| ((weight / step).round() as i8).cast_unsigned()).collect()))
    }
}
