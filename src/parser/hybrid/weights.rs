//! Weights of one byte each, and the linear model's table of them.

use serde::{Deserialize, Serialize};

use super::feature::FeatureKey;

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
