//! What each part of a pattern can begin with. Most paths through a pattern are ruled out by this without being tried.

use std::fmt::Debug;
use std::ops::BitOr;

use super::compile::Instruction;
use super::{Alphabet, Pattern};

/// A summary of some symbols, or of what there is at a position. A symbol can match only where the two meet.
pub trait Start: Copy + Debug + Default + PartialEq + BitOr<Output = Self> {
    fn meets(self, other: Self) -> bool;
}

/// What the paths from one instruction take first. `None` if one of them needs nothing more.
pub(super) type Next<A> = Option<<A as Alphabet>::Start>;

impl<A: Alphabet> Pattern<A> {
    /// What a match can begin with.
    pub fn start(&self) -> A::Start {
        self.nexts()[0].expect("a pattern takes at least one item")
    }

    /// One for each instruction.
    pub(super) fn nexts(&self) -> &[Next<A>] {
        self.nexts.get_or_init(|| {
            let own = |instruction: &Instruction<A>| match instruction {
                Instruction::Take { symbol, .. } => Some(A::start(symbol)),
                Instruction::Accept => None,
                _ => Some(A::Start::default()),
            };
            let mut nexts: Vec<_> = self.program.iter().map(own).collect();
            // The end of a repeated part leads back to its beginning, which is known only a round later.
            while self.improve(&mut nexts) {}
            nexts
        })
    }

    fn improve(&self, nexts: &mut [Next<A>]) -> bool {
        let mut has_changed = false;
        for (at, instruction) in self.program.iter().enumerate().rev() {
            let next = match *instruction {
                Instruction::Take { .. } | Instruction::Accept => continue,
                Instruction::Fork(other) => nexts[at + 1].zip(nexts[other]).map(|(one, other)| one | other),
                Instruction::Jump(next) | Instruction::Ahead { next, .. } => nexts[next],
                Instruction::Open(_) | Instruction::Close => nexts[at + 1],
            };
            has_changed |= std::mem::replace(&mut nexts[at], next) != next;
        }
        has_changed
    }
}
