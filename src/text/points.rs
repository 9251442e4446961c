//! From byte offsets to code points.

use smallvec::SmallVec;

/// How many bytes are counted at once.
const BLOCK: usize = 8;

pub struct CodePoints<'a> {
    blocks: &'a [[u8; BLOCK]],
    /// The bytes after the last whole block, padded.
    rest: [u8; BLOCK],
    /// How many bytes that continue a code point come before each block.
    skipped: SmallVec<[u32; 128]>,
}

impl<'a> CodePoints<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        let ((blocks, last), mut rest, mut sum) = (text.as_bytes().as_chunks(), [0; BLOCK], 0);
        rest[..last.len()].copy_from_slice(last);
        let mut skipped = SmallVec::new();
        skipped.push(0);
        skipped.extend(blocks.iter().map(|&block| {
            sum += continuations(u64::from_le_bytes(block));
            sum
        }));
        Self { blocks, rest, skipped }
    }

    /// How many begin before a byte.
    pub fn before(&self, byte: u32) -> u32 {
        let (block, within) = (byte as usize / BLOCK, byte as usize % BLOCK);
        let bytes = u64::from_le_bytes(*self.blocks.get(block).unwrap_or(&self.rest));
        byte - self.skipped[block] - continuations(bytes & ((1 << (8 * within)) - 1))
    }
}

/// How many of eight bytes are `10xxxxxx`.
fn continuations(bytes: u64) -> u32 {
    const ONES: u64 = u64::from_le_bytes([1; BLOCK]);
    ((bytes >> 7 & !(bytes >> 6) & ONES).wrapping_mul(ONES) >> 56) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_as_the_standard_library_does() {
        let whole = "боль 😀 in ≥2 Füßen, тошнота";
        for (end, _) in whole.char_indices() {
            let (text, points) = (&whole[..end], CodePoints::new(&whole[..end]));
            for at in (0..=end).filter(|&at| text.is_char_boundary(at)) {
                assert_eq!(points.before(at as u32) as usize, text[..at].chars().count());
            }
        }
    }
}
