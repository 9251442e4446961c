//! A treebank's tree, laid over the tags and chunks that the parser itself would give the sentence.

use fastrand::Rng;

use crate::parser::hybrid::repair::Repair;
use crate::parser::hybrid::rescore::{Sketch, sketches};
use crate::parser::hybrid::seeds::{Seed, seeds};
use crate::parser::hybrid::{Chunked, Item, WordLink};
use crate::text::Deprel;

pub struct Tree {
    pub sentence: Chunked,
    pub repairs: Vec<Repair>,
    /// Projective.
    pub links: Vec<WordLink>,
    pub source: Source,
}

/// Treebanks differ in their conventions, as in whether a title or a name is the head. The model follows the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub enum Source {
    First,
    Later,
    Automatic,
}

impl Tree {
    /// How much it counts in training.
    pub fn weight(&self) -> f32 {
        if self.source == Source::Automatic { 0.5 } else { 1.0 }
    }

    /// The link by which the treebank's tree leaves an item, going up from its head.
    pub fn outer_link(&self, item: Item) -> WordLink {
        let span = self.sentence.span(item);
        let mut link = self.links[self.sentence.head(item)];
        while let Some(head) = link.head.filter(|head| span.contains(head)) {
            link = self.links[head];
        }
        link
    }

    /// Whether a repair's chunks fit the treebank's tree, and the chunker's own don't.
    pub fn is_better(&self, repair: &Repair) -> bool {
        let touches = |&item: &Item| {
            self.sentence.span(item).start < repair.words.end && repair.words.start < self.sentence.span(item).end
        };
        let fits = |item: Item| {
            let (span, head) = (self.sentence.span(item), self.sentence.head(item));
            let governs_from_inside = |(word, link): (usize, &WordLink)| {
                !span.contains(&word)
                    && !self.sentence.words[word].is_punctuation()
                    && link.head.is_some_and(|it| it != head && span.contains(&it))
            };
            self.wrong_links(item) == 0 && !self.links.iter().enumerate().any(governs_from_inside)
        };
        repair.chunks.iter().all(|&chunk| fits(Item::Chunk(chunk)))
            && !self.sentence.items.iter().copied().filter(touches).all(fits)
    }

    /// How many words inside an item hang elsewhere in the treebank.
    pub fn wrong_links(&self, item: Item) -> usize {
        let mut wrong = 0;
        self.sentence.inner_links(item, &mut |word, link| {
            wrong += usize::from(self.links[word].head != link.head && !self.sentence.words[word].is_punctuation());
        });
        wrong
    }
}

/// Lifts each link that crosses another to its head's head, since a constituent has no gaps.
pub fn make_projective(links: &mut [WordLink]) {
    let is_below = |links: &[WordLink], word: usize, head: usize| {
        std::iter::successors(Some(word), |&word| links[word].head).any(|it| it == head)
    };
    let crossing = |links: &[WordLink]| {
        let lifts = links.iter().enumerate().filter_map(|(word, link)| {
            let (head, above) = (link.head?, links[link.head?].head?);
            let mut between = (word.min(head) + 1..word.max(head)).filter(|&it| links[it].function != Deprel::Punct);
            between.any(|it| !is_below(links, it, head)).then_some((word.abs_diff(head), word, above))
        });
        lifts.min()
    };
    while let Some((_, word, above)) = crossing(links) {
        links[word].head = Some(above);
    }
}

/// A tree that is ready for the chart.
pub struct Example<'a> {
    pub tree: &'a Tree,
    pub seeds: Vec<Seed>,
    pub sketches: Vec<Sketch>,
    /// The word that each seed should hang from.
    heads: Vec<Option<usize>>,
}

impl<'a> Example<'a> {
    /// Longer sentences cost much and are mostly lists.
    const MAX_SEEDS: usize = 60;

    pub fn new(tree: &'a Tree) -> Option<Self> {
        let seeds = seeds(&tree.sentence, &tree.repairs);
        let heads = seeds.iter().map(|seed| tree.outer_link(seed.item).head).collect();
        (1..=Self::MAX_SEEDS).contains(&seeds.len()).then(|| Example {
            tree,
            sketches: sketches(&tree.sentence, &seeds),
            seeds,
            heads,
        })
    }

    /// Whether the tree links these two seeds. The head is `None` for the root.
    pub fn is_right(&self, head: Option<usize>, dependent: usize) -> bool {
        match (head, self.heads[dependent]) {
            (Some(head), Some(word)) => self.tree.sentence.span(self.seeds[head].item).contains(&word),
            (head, word) => head.is_none() && word.is_none(),
        }
    }
}

/// The examples of one epoch, shuffled. Automatic trees thin out as training goes on, so that people have the last word.
pub fn schedule<'a, 'b>(
    examples: &'a [Example<'b>],
    epoch: usize,
    epochs: usize,
    rng: &mut Rng,
) -> Vec<&'a Example<'b>> {
    let share = (0.9 - 1.2 * epoch as f32 / epochs as f32).max(0.15);
    let mut chosen: Vec<_> =
        examples.iter().filter(|example| example.tree.source != Source::Automatic || rng.f32() < share).collect();
    rng.shuffle(&mut chosen);
    chosen
}
