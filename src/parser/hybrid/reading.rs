//! From the chart's derivations to constituent trees and dependencies.

mod finish;

use std::ops::Range;

use super::WordLink;
use super::chart::{Beam, Chart, Edge, EdgeId};
use super::chunk::{Chunked, Item};
use super::grammar::Category;
use super::rescore::{Rescorer, Sketch, features, sketches};
use super::seeds::Seed;
use super::trained::Trained;
use crate::text::Deprel;

/// A sentence of more seeds than this is parsed in pieces, since scoring its links takes quadratic time.
const MAX_SEEDS: usize = 120;

/// One analysis of a sentence.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// Higher is better. It compares readings of one sentence only.
    pub score: f32,
    /// One for each word.
    pub links: Vec<WordLink>,
    /// The phrase around each seed that the tree uses, in the order of the text. Their heads' links make them a tree.
    pub phrases: Vec<Phrase>,
    /// It is 1 for a full parse. Otherwise the heads of later fragments hang from that of the first, as `dep`.
    pub fragments: usize,
}

#[derive(Debug, Clone)]
pub struct Phrase {
    pub category: Category,
    /// The word or the chunk that it grew from.
    pub seed: Item,
    pub words: Range<usize>,
}

/// The `n` best trees, or else the best sequence of fragments. There is always at least one reading.
pub fn readings(sentence: &Chunked, seeds: &[Seed], model: &Trained, n: usize) -> Vec<Reading> {
    let empty = Reading { links: vec![WordLink::ROOT; sentence.words.len()], ..Reading::default() };
    let mut readings = vec![empty];
    let mut rest = seeds;
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(piece_length(sentence, rest));
        let start = piece[0].cuts.start;
        let piece: Vec<Seed> = piece
            .iter()
            .map(|seed| Seed { cuts: seed.cuts.start - start..seed.cuts.end - start, ..seed.clone() })
            .collect();
        let n = if piece.len() == seeds.len() { n.max(1) } else { 1 };
        readings = extend(readings.swap_remove(0), sentence, &piece, model, n);
    }
    readings.iter_mut().for_each(|reading| reading.finish(sentence));
    readings
}

/// How many seeds to parse at once: up to a cut that no seed crosses, and one with punctuation if there is any.
fn piece_length(sentence: &Chunked, seeds: &[Seed]) -> usize {
    if seeds.len() <= MAX_SEEDS {
        return seeds.len();
    }
    let reaches = seeds.iter().scan(0, |reach, seed| Some(std::mem::replace(reach, seed.cuts.end.max(*reach))));
    let clean = reaches.enumerate().take(MAX_SEEDS).skip(1).filter(|&(index, reach)| reach <= seeds[index].cuts.start);
    let follows_punctuation =
        |index: usize| sentence.words[sentence.span(seeds[index].item).start - 1].is_punctuation();
    clean.map(|(index, _)| index).max_by_key(|&index| follows_punctuation(index)).unwrap_or(MAX_SEEDS)
}

fn extend(reading: Reading, sentence: &Chunked, seeds: &[Seed], model: &Trained, n: usize) -> Vec<Reading> {
    let sketches = sketches(sentence, seeds);
    let rescorer = Rescorer::new(&sketches, &model.network, &model.rescorer, model.grammar_weight);
    let chart = Chart::search(seeds, &model.grammar, &rescorer, Beam::for_best(n));
    let mut covers: Vec<_> =
        chart.trees(&model.grammar, &rescorer).into_iter().take(n).map(|(root, score)| (vec![root], score)).collect();
    if covers.is_empty() {
        covers.push(chart.fragments(&model.grammar, &rescorer));
    }
    let builder = Builder { sentence, seeds, sketches: &sketches, chart: &chart, model };
    let readings = std::iter::repeat_n(reading, covers.len()).zip(covers).map(|(mut reading, (roots, score))| {
        reading.score += score;
        roots.into_iter().for_each(|root| builder.add_tree(root, &mut reading));
        reading
    });
    readings.collect()
}

struct Builder<'a> {
    sentence: &'a Chunked,
    seeds: &'a [Seed],
    sketches: &'a [Sketch],
    chart: &'a Chart,
    model: &'a Trained,
}

impl Builder<'_> {
    fn add_tree(&self, root: EdgeId, reading: &mut Reading) {
        let first_root = reading.phrases.first().map(|phrase| self.sentence.head(phrase.seed));
        self.add_phrase(
            &self.chart[root],
            first_root.map_or(WordLink::ROOT, |head| WordLink::to(head, Deprel::Dep)),
            reading,
        );
        reading.fragments += 1;
        let attachments = self.chart.attachments(root);
        for &(head, side, dependent) in &attachments {
            let suggested = self.model.grammar.function(head.state, side, dependent.state);
            let mut scores = self.model.functions.scores(&features::function(
                self.sketches,
                &attachments,
                (head, side, dependent),
                suggested,
            ));
            scores[suggested as usize] += 0.01;
            let function = Deprel::ALL.iter().copied().filter(|function| function.joins_phrases());
            let function =
                function.max_by(|&a, &b| scores[a as usize].total_cmp(&scores[b as usize])).unwrap_or(suggested);
            self.add_phrase(dependent, WordLink::to(self.seeds[usize::from(head.head)].head, function), reading);
        }
    }

    fn add_phrase(&self, edge: &Edge, link: WordLink, reading: &mut Reading) {
        let [seed, first, last] = [edge.head, edge.first, edge.last].map(|seed| &self.seeds[usize::from(seed)]);
        reading.links[seed.head] = link;
        self.sentence.inner_links(seed.item, &mut |word, link| reading.links[word] = link);
        let words = self.sentence.span(first.item).start..self.sentence.span(last.item).end;
        reading.phrases.push(Phrase { category: edge.state.category, seed: seed.item, words });
    }
}

impl Reading {
    pub fn is_full_parse(&self) -> bool {
        self.fragments <= 1
    }
}
