//! Filters that don't branch on each item. What the next word of a text is can't be guessed, and the processor's wrong
//! guesses are much of the time of a parse.

use smallvec::SmallVec;
use wide::u8x32;

const BITS: usize = u64::BITS as usize;

/// The places of the items that pass a test, which is asked of all at once. It gains only if it has no branch itself.
#[inline]
pub fn places<T>(items: &[T], test: impl Fn(&T) -> bool) -> Places {
    let bits = |items: &[T]| items.iter().rev().fold(0, |bits, item| bits << 1 | u64::from(test(item)));
    let (first, rest) = items.split_at(items.len().min(BITS));
    let mut later = SmallVec::new();
    rest.chunks(BITS).rev().for_each(|items| later.push(bits(items)));
    Places { start: 0, bits: bits(first), later }
}

/// The places of the bits that are set.
#[inline]
pub fn ones(bits: u64) -> Places {
    Places { start: 0, bits, later: SmallVec::new() }
}

pub struct Places {
    /// The place of the lowest of `bits`.
    start: usize,
    bits: u64,
    /// The last come first.
    later: SmallVec<[u64; 2]>,
}

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            (self.bits, self.start) = (self.later.pop()?, self.start + BITS);
        }
        let place = self.start + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(place)
    }
}

/// A bit for each of the first 32 bytes whose bits under `mask` are those `wanted`.
#[inline]
pub fn bytes(bytes: &[u8], mask: u8, wanted: u8) -> u32 {
    (window(bytes) & u8x32::splat(mask)).simd_eq(u8x32::splat(wanted)).to_bitmask()
}

/// The first 32 bytes, with zeros for those that lack.
#[inline]
pub fn window(bytes: &[u8]) -> u8x32 {
    let copy;
    u8x32::from(*match bytes.first_chunk() {
        Some(first) => first,
        None => {
            copy = padded(bytes);
            &copy
        }
    })
}

#[cold]
#[inline(never)]
fn padded(bytes: &[u8]) -> [u8; 32] {
    let mut padded = [0; 32];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn places_are_those_of_a_filter(items in proptest::collection::vec(0..20u8, 0..400)) {
            assert!(places(&items, |&it| it == 0).eq((0..items.len()).filter(|&at| items[at] == 0)));
        }
    }
}
