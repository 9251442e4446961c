//! The CYK chart (Krieger et al., section 2.4), with a beam in each cell.
//!
//! The grammar decides which edges there can be and gives their probability. A [`Rescore`] adds what an
//! unlexicalised grammar can't see. It does so inside the chart, so it chooses among all trees and not just a few.

mod beam;
mod edge;
mod spans;

use std::ops::{Index, Range};

pub use self::beam::Beam;
use self::beam::Cell;
pub use self::edge::{Edge, EdgeId};
use self::spans::Spans;
use super::grammar::{Grammar, Side};
use super::seeds::Seed;

/// Phrases of more chunks than this are built only at the start of the sentence, which keeps the time linear.
const MAX_WIDTH: usize = 24;

/// Scores to add to the grammar's. Each is at its best near 0.
pub trait Rescore {
    /// How much the grammar's log probabilities count.
    fn grammar_weight(&self) -> f32;
    /// For the link between two seeds; the head is `None` for the root.
    fn link(&self, head: Option<u16>, dependent: u16) -> f32;
    /// For a phrase being complete; the side is `None` for the root.
    fn phrase(&self, phrase: &Edge, side: Option<Side>) -> f32;
    /// For `head` taking `dependent` next.
    fn attachment(&self, head: &Edge, side: Side, dependent: &Edge) -> f32;
    fn seed(&self, seed: u16) -> f32;
}

pub struct Chart {
    edges: Vec<Edge>,
    cells: Vec<Range<u32>>,
    /// The last cut.
    length: usize,
}

impl Index<EdgeId> for Chart {
    type Output = Edge;

    fn index(&self, id: EdgeId) -> &Edge {
        &self.edges[id.0 as usize]
    }
}

impl Chart {
    /// Fills the chart, and does so again with nothing skipped if that gives no tree.
    pub fn search(seeds: &[Seed], grammar: &Grammar, rescorer: &impl Rescore, beam: Beam) -> Chart {
        let chart = Chart::fill(seeds, grammar, rescorer, beam);
        if !chart.cell(0, chart.length).is_empty() {
            return chart;
        }
        Chart::fill(seeds, grammar, rescorer, Beam { link_margin: f32::INFINITY, span_margin: f32::INFINITY, ..beam })
    }

    fn fill(seeds: &[Seed], grammar: &Grammar, rescorer: &impl Rescore, beam: Beam) -> Chart {
        let length = seeds.iter().map(|seed| seed.cuts.end).max().unwrap_or(0);
        let cells = vec![0..0; (length + 1) * (MAX_WIDTH + 1)];
        let mut chart = Chart { edges: Vec::with_capacity(length * length.min(MAX_WIDTH) * 2), cells, length };
        // The margin is meant for a rescored chart. Alone, the grammar's log probabilities spread much wider.
        let beam = Beam { margin: beam.margin * (5.0 * rescorer.grammar_weight()).max(1.0), ..beam };
        let (mut cell, mut spans) = (Cell::new(beam), Spans::new(seeds, rescorer));
        for to in 1..=length {
            let wide = (to > MAX_WIDTH).then_some(0);
            for from in (to.saturating_sub(MAX_WIDTH)..to).rev().chain(wide) {
                cell.clear();
                let first = seeds.partition_point(|seed| (seed.cuts.start, seed.cuts.end) < (from, to));
                for (index, seed) in
                    (first as u16..).zip(&seeds[first..]).take_while(|(_, seed)| seed.cuts == (from..to))
                {
                    cell.offer(Edge::seed(index, seed, seed.weight + rescorer.seed(index)));
                }
                let splits = (from + 1).max(to.saturating_sub(MAX_WIDTH))..to;
                if !splits.is_empty() && spans.loss(from..to) <= beam.span_margin {
                    for split in splits {
                        chart.combine(chart.cell(from, split), chart.cell(split, to), grammar, rescorer, &mut cell);
                    }
                }
                let start = chart.edges.len() as u32;
                chart.edges.extend(cell.edges.iter().map(|edge| {
                    let as_left = if to < length { rescorer.phrase(edge, Some(Side::Left)) } else { 0.0 };
                    let as_right = if from > 0 { rescorer.phrase(edge, Some(Side::Right)) } else { 0.0 };
                    Edge { completion: [as_left, as_right], ..*edge }
                }));
                chart.cells[Self::slot(from, to)] = start..chart.edges.len() as u32;
            }
        }
        chart
    }

    fn combine(
        &self,
        lefts: Range<u32>,
        rights: Range<u32>,
        grammar: &Grammar,
        rescorer: &impl Rescore,
        cell: &mut Cell,
    ) {
        for left in lefts.map(EdgeId) {
            for right in rights.clone().map(EdgeId) {
                let inside = self[left].score + self[right].score;
                for (side, children) in [(Side::Right, (left, right)), (Side::Left, (right, left))] {
                    let (head, dependent) = (&self[children.0], &self[children.1]);
                    let link = rescorer.link(Some(head.head), dependent.head);
                    let score = inside + dependent.completion[side as usize] + link;
                    if link < -cell.beam.link_margin || !cell.is_in_reach(score) || !head.state.is_open(side) {
                        continue;
                    }
                    let Some(rule) = grammar.attach(head.state, side, dependent.state) else { continue };
                    let score = score + rule * rescorer.grammar_weight();
                    if cell.is_in_reach(score) {
                        cell.offer(Edge {
                            score: score + rescorer.attachment(head, side, dependent),
                            state: head.state.with(side, dependent.state.category),
                            first: self[left].first,
                            last: self[right].last,
                            sibling: Some(dependent.head),
                            frame: head.frame.with(dependent.state),
                            children: Some(children),
                            ..*head
                        });
                    }
                }
            }
        }
    }

    /// The edges over the whole sentence with their final scores, the best first.
    pub fn trees(&self, grammar: &Grammar, rescorer: &impl Rescore) -> Vec<(EdgeId, f32)> {
        let mut trees: Vec<_> =
            self.cell(0, self.length).map(|id| self.rooted(EdgeId(id), grammar, rescorer)).collect();
        trees.sort_by(|a, b| b.1.total_cmp(&a.1));
        trees
    }

    /// The fewest edges that cover the sentence, and of those the best.
    pub fn fragments(&self, grammar: &Grammar, rescorer: &impl Rescore) -> (Vec<EdgeId>, f32) {
        #[derive(Clone, Copy)]
        struct Path {
            count: usize,
            score: f32,
            last: Option<(usize, EdgeId)>,
        }
        let mut paths = vec![Some(Path { count: 0, score: 0.0, last: None })];
        for to in 1..=self.length {
            let starts =
                (to.saturating_sub(MAX_WIDTH).max(1)..to).chain([0]).filter_map(|from| Some((from, paths[from]?)));
            let longer = starts.flat_map(|(from, path)| {
                self.cell(from, to).map(move |id| {
                    let (edge, score) = self.rooted(EdgeId(id), grammar, rescorer);
                    Path { count: path.count + 1, score: path.score + score, last: Some((from, edge)) }
                })
            });
            paths.push(longer.min_by(|a, b| a.count.cmp(&b.count).then(b.score.total_cmp(&a.score))));
        }
        let steps =
            std::iter::successors(paths[self.length].and_then(|path| path.last), |&(from, _)| paths[from]?.last);
        let mut edges: Vec<EdgeId> = steps.map(|(_, edge)| edge).collect();
        edges.reverse();
        (edges, paths[self.length].map_or(0.0, |path| path.score))
    }

    /// Each step of an edge's derivation, as a phrase so far and the complete dependent that it takes.
    pub fn attachments(&self, root: EdgeId) -> Vec<(&Edge, Side, &Edge)> {
        let (mut attachments, mut pending) = (Vec::new(), vec![root]);
        while let Some(edge) = pending.pop() {
            let Some((head, dependent)) = self[edge].children else { continue };
            let side = if self[dependent].head < self[head].head { Side::Left } else { Side::Right };
            attachments.push((&self[head], side, &self[dependent]));
            pending.extend([head, dependent]);
        }
        attachments
    }

    fn rooted(&self, id: EdgeId, grammar: &Grammar, rescorer: &impl Rescore) -> (EdgeId, f32) {
        let edge = &self[id];
        let rule = grammar.root(edge.state) * rescorer.grammar_weight();
        (id, edge.score + rule + rescorer.link(None, edge.head) + rescorer.phrase(edge, None))
    }

    fn cell(&self, from: usize, to: usize) -> Range<u32> {
        self.cells[Self::slot(from, to)].clone()
    }

    fn slot(from: usize, to: usize) -> usize {
        to * (MAX_WIDTH + 1) + if from == 0 { 0 } else { to - from }
    }
}
