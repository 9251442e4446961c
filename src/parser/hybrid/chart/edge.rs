//! The phrases in the chart.

use crate::parser::hybrid::grammar::{Category, State};
use crate::parser::hybrid::seeds::Seed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EdgeId(pub(super) u32);

/// A phrase, which may yet grow.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub score: f32,
    /// What it adds to the score to complete it, as a dependent on either side.
    pub(super) completion: [f32; 2],
    pub state: State,
    /// Its head, and the seeds at its two ends, as indexes into the seeds.
    pub head: u16,
    pub first: u16,
    pub last: u16,
    /// The head of the dependent that it took last.
    pub sibling: Option<u16>,
    pub frame: Frame,
    /// The edge that it grew from, and the dependent that it took; `None` for a seed.
    pub children: Option<(EdgeId, EdgeId)>,
}

impl Edge {
    pub fn seed(index: u16, seed: &Seed, score: f32) -> Edge {
        Edge {
            score,
            completion: [0.0; 2],
            state: State::seed(seed.core),
            head: index,
            first: index,
            last: index,
            sibling: None,
            frame: Frame::default(),
            children: None,
        }
    }
}

/// What a phrase has taken of the things that it can have only few of: bare noun phrases, auxiliaries and a clause.
#[derive(Debug, Clone, Copy, Default)]
pub struct Frame(pub u8);

impl Frame {
    const NOUN_PHRASES: u8 = 0b11;

    pub(super) fn with(self, dependent: State) -> Frame {
        Frame(match dependent.category {
            _ if dependent.core.is_conjunct => self.0 | 1 << 2,
            Category::Np if self.0 & Self::NOUN_PHRASES < Self::NOUN_PHRASES => self.0 + 1,
            Category::FiniteAuxiliary => self.0 | 1 << 3,
            Category::Auxiliary => self.0 | 1 << 4,
            Category::S | Category::Sbar | Category::Vz => self.0 | 1 << 5,
            _ => self.0,
        })
    }
}
