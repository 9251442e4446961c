//! Which spans are worth building, going by the scores of the links alone.
//!
//! A phrase is linked to the rest of the sentence only through its head. So each other seed whose favourite link crosses
//! the border has to settle for less, and loses at least what that link leads by.

use std::ops::Range;

use super::Rescore;
use crate::parser::hybrid::seeds::Seed;

pub struct Spans {
    favourites: Vec<Favourite>,
    /// For each seed, the leads that are kept if it is the head.
    kept: Vec<f32>,
}

/// A seed's best link.
struct Favourite {
    /// The cut at which the seed begins.
    start: usize,
    /// The head, and the cut at which that begins; `None` for the root.
    head: Option<(usize, usize)>,
    /// How much better it is than the next.
    lead: f32,
}

impl Spans {
    pub fn new(seeds: &[Seed], rescorer: &impl Rescore) -> Spans {
        let favourites = (0..).zip(seeds).map(|(dependent, seed)| {
            let (mut head, mut best, mut second) = (None, rescorer.link(None, dependent), f32::MIN);
            for (index, other) in (0..).zip(seeds) {
                let score = rescorer.link(Some(index), dependent);
                second = second.max(score.min(best));
                if score > best {
                    (head, best) = (Some((usize::from(index), other.cuts.start)), score);
                }
            }
            Favourite { start: seed.cuts.start, head, lead: (best - second).min(Self::LONGEST_LEAD) }
        });
        Spans { favourites: favourites.collect(), kept: vec![0.0; seeds.len()] }
    }

    /// It stands for that of a seed which has no second link, and keeps the sums exact.
    const LONGEST_LEAD: f32 = 100.0;

    /// The least that a tree loses by having a phrase between these cuts.
    pub fn loss(&mut self, cuts: Range<usize>) -> f32 {
        let (mut crossing, mut most_kept) = (0.0, 0.0f32);
        self.kept.fill(0.0);
        for (dependent, favourite) in self.favourites.iter().enumerate() {
            let inner_head = favourite.head.filter(|(_, start)| cuts.contains(start));
            let inner_end = match (cuts.contains(&favourite.start), inner_head) {
                (true, None) => dependent,
                (false, Some((head, _))) => head,
                _ => continue,
            };
            crossing += favourite.lead;
            self.kept[inner_end] += favourite.lead;
            most_kept = most_kept.max(self.kept[inner_end]);
        }
        crossing - most_kept
    }
}
