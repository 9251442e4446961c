//! Features as hashes. A model stores no word as text.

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

/// Makes the features of one family distinct from each other and from those of other families.
#[inline]
pub fn numbered<const N: usize>(family: u8, mut features: [FeatureKey; N]) -> [FeatureKey; N] {
    // The features are well mixed already, so it is enough to shift each by an amount of its own.
    let step = FeatureKey::new(family.into()).0;
    let mut shift = step;
    for feature in &mut features {
        feature.0 = feature.0.wrapping_add(shift);
        shift = shift.wrapping_add(step);
    }
    features
}
