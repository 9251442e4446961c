//! From byte offsets to code points.

use crate::sift;

/// How many bytes are counted at once.
const BLOCK: usize = u32::BITS as usize;

/// For each block, a bit for each of its bytes that continues a code point, and how many such come before it.
#[derive(Clone, Debug, Default)]
pub struct CodePoints(Vec<(u32, u32)>);

impl CodePoints {
    /// Those of a text, in the room of these.
    #[inline]
    pub fn of(mut self, text: &str) -> Self {
        let mut sum = 0;
        let block = |index: usize| {
            let bits = sift::bytes(&text.as_bytes()[index * BLOCK..], 0b1100_0000, 0b1000_0000);
            let next = sum + bits.count_ones();
            (bits, std::mem::replace(&mut sum, next))
        };
        self.0.clear();
        self.0.extend((0..text.len() / BLOCK + 1).map(block));
        self
    }

    /// How many begin before a byte.
    pub fn before(&self, byte: u32) -> u32 {
        let (bits, earlier) = self.0[byte as usize / BLOCK];
        byte - earlier - (bits & ((1 << (byte as usize % BLOCK)) - 1)).count_ones()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_as_the_standard_library_does() {
        let whole = "боль 😀 in ≥2 Füßen, тошнота";
        for (end, _) in whole.char_indices() {
            let (text, points) = (&whole[..end], CodePoints::default().of(&whole[..end]));
            for at in (0..=end).filter(|&at| text.is_char_boundary(at)) {
                assert_eq!(points.before(at as u32) as usize, text[..at].chars().count());
            }
        }
    }
}
