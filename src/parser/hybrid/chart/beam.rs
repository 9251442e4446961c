//! Which edges a cell of the chart keeps.

use super::Edge;

/// How widely to search.
#[derive(Debug, Clone, Copy)]
pub struct Beam {
    /// The most edges in a cell.
    pub edges: usize,
    /// The most edges in a cell with the same head and core. To find the n best trees, this is n.
    pub rivals: usize,
    /// An edge this far below its cell's best is dropped.
    pub margin: f32,
    /// A link this far below its seed's best is skipped, unless the sentence then has no tree.
    pub link_margin: f32,
    /// So is a span at which a phrase would cost the links more than this.
    pub span_margin: f32,
}

impl Beam {
    /// Wider than for parsing, since the scores mean little at first.
    pub const TRAINING: Beam = Beam { edges: 4, rivals: 1, margin: 8.0, link_margin: 10.0, span_margin: 8.0 };

    pub fn for_best(n: usize) -> Beam {
        let [margin, link_margin, span_margin] = [2.5, 2.5, 1.5].map(|margin| margin * n as f32);
        Beam { edges: 3 * n, rivals: n, margin, link_margin, span_margin }
    }
}

/// The cell being filled, its best edge first.
pub struct Cell {
    pub edges: Vec<Edge>,
    pub beam: Beam,
    /// The score that a new edge has to beat.
    floor: f32,
}

impl Cell {
    /// What the score of an attachment seldom adds more than. It is the dearest score, so it is skipped where it can't help.
    const HOPE: f32 = 0.3;

    pub fn new(beam: Beam) -> Cell {
        Cell { edges: Vec::with_capacity(beam.edges + 1), beam, floor: f32::MIN }
    }

    pub fn clear(&mut self) {
        self.edges.clear();
        self.floor = f32::MIN;
    }

    #[inline]
    pub fn is_in_reach(&self, score: f32) -> bool {
        score + Self::HOPE > self.floor
    }

    pub fn offer(&mut self, edge: Edge) {
        if edge.score <= self.floor {
            return;
        }
        self.edges.insert(self.edges.partition_point(|other| other.score >= edge.score), edge);
        let mut rivals = self
            .edges
            .iter()
            .enumerate()
            .filter(|(_, other)| other.head == edge.head && other.state.core == edge.state.core);
        if let Some((surplus, _)) = rivals.nth(self.beam.rivals) {
            self.edges.remove(surplus);
        }
        self.floor = self.edges[0].score - self.beam.margin;
        self.edges.truncate(self.edges.partition_point(|other| other.score >= self.floor).min(self.beam.edges));
        if self.edges.len() == self.beam.edges {
            self.floor = self.edges[self.beam.edges - 1].score;
        }
    }
}
