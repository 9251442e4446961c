//! The sets of marks that patterns [need](super::Needs), filed so that a text is held against few of them.

use smallvec::SmallVec;

use super::Marks;

/// The index of a rule, and a place among its patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatternPlace {
    pub rule: u32,
    pub index: u32,
}

pub type Patterns = SmallVec<[PatternPlace; 7]>;

#[derive(Debug, Default)]
pub struct Ways {
    /// By their highest bit, which is mostly that of their rarest symbol.
    filed: Vec<Vec<(Marks, PatternPlace)>>,
    /// The bits under which any are filed.
    highest: Marks,
}

impl Ways {
    /// `way` must have a bit.
    pub fn add(&mut self, way: Marks, pattern: PatternPlace) {
        self.filed.resize(Marks::BITS as usize, Vec::new());
        self.filed[way.ilog2() as usize].push((way, pattern));
        self.highest |= 1 << way.ilog2();
    }

    pub fn is_empty(&self) -> bool {
        self.highest == 0
    }

    /// The patterns that have a way within the marks, in their order.
    #[inline]
    pub fn open_to(&self, marks: Marks) -> Patterns {
        let (mut bits, mut found) = (marks & self.highest, Patterns::new());
        while bits != 0 {
            let ways = self.filed[bits.trailing_zeros() as usize].iter();
            ways.filter(|(way, _)| way & !marks == 0).for_each(|&(_, pattern)| found.push(pattern));
            bits &= bits - 1;
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
        found
    }
}
