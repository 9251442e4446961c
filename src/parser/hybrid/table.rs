//! A hash table from features to a few bytes each. It is used as it lies in the file, so that loading is one copy.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::feature::FeatureKey;
use super::weights::Bytes;

/// The high bits of a [short](FeatureKey::short) key choose a bucket, and its low half tells the entries apart.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Table {
    /// Where each bucket begins and the last one ends, in four bytes each.
    starts: Bytes,
    /// Each is the low half of its key, the length of its value in one byte, and the value.
    entries: Bytes,
}

/// The entries among which a feature's must be.
#[derive(Clone, Copy, Default)]
pub struct Bucket<'a> {
    entries: &'a [u8],
    wanted: u16,
}

impl Table {
    /// No value may be longer than 255 bytes.
    pub fn new(entries: impl IntoIterator<Item = (u32, Vec<u8>)>) -> Table {
        let mut sorted = entries.into_iter().sorted_unstable().peekable();
        let (buckets, mut table) = (sorted.len() * 2 / 3 + 1, Table::default());
        for bucket in 0..=buckets {
            table.starts.0.extend((table.entries.0.len() as u32).to_le_bytes());
            while let Some((key, value)) = sorted.next_if(|&(key, _)| bucket_of(key, buckets) == bucket) {
                table.entries.0.extend((key as u16).to_le_bytes().into_iter().chain([value.len() as u8]).chain(value));
            }
        }
        table
    }

    #[inline]
    pub fn bucket(&self, feature: FeatureKey) -> Bucket<'_> {
        let starts = self.starts.0.as_chunks().0;
        let bounds = starts[bucket_of(feature.short(), starts.len().saturating_sub(1))..].first_chunk();
        let place = |start: [u8; 4]| u32::from_le_bytes(start) as usize;
        let entries = bounds.and_then(|&[start, end]| self.entries.0.get(place(start)..place(end)));
        Bucket { entries: entries.unwrap_or_default(), wanted: feature.short() as u16 }
    }
}

impl<'a> Bucket<'a> {
    /// Has the processor fetch it, without waiting for it as a search would.
    #[inline]
    pub fn prefetch(self) {
        std::hint::black_box((self.entries.first().copied(), self.entries.last().copied()));
    }

    /// It is empty if the table lacks the feature.
    #[inline]
    pub fn value(self) -> &'a [u8] {
        let mut entries = self.entries;
        while let [low, high, length, rest @ ..] = entries
            && let Some((value, later)) = rest.split_at_checked(usize::from(*length))
        {
            if u16::from_le_bytes([*low, *high]) == self.wanted {
                return value;
            }
            entries = later;
        }
        &[]
    }
}

fn bucket_of(key: u32, buckets: usize) -> usize {
    ((u64::from(key) * buckets as u64) >> u32::BITS) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_it_holds_and_nothing_else() {
        let value = |number: u64| vec![number as u8; number as usize % 7 + 1];
        let table = Table::new((0..500).map(|number| (FeatureKey::new(number).short(), value(number))));
        assert!((0..500).all(|number| table.bucket(FeatureKey::new(number)).value() == value(number)));
        assert!((500..1000).all(|number| table.bucket(FeatureKey::new(number)).value().is_empty()));
        assert!(Table::default().bucket(FeatureKey::new(1)).value().is_empty());
    }
}
