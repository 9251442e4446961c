//! Scores the hybrid parser against treebanks.
//!
//! The parser gets raw text: each gold sentence's words, joined by spaces. Its words are matched to the gold ones by
//! where they start, so a word that it splits or joins wrongly counts against it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::eval::Share;
use super::treebank::Sentence as Gold;
use crate::parser::hybrid::{Form, Sentence};
use crate::parser::{Parser, Tree};
use crate::rules::ChunkKind;
use crate::syntax::Key;
use crate::text::Deprel;

/// Each share is empty if the treebank lacks that kind of annotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    pub tags: Share,
    /// Noun and prepositional chunks, gold and found together, so that its value is the F1.
    pub chunks: Share,
    /// The head word of each outermost chunk, and whether it hangs from the right word.
    pub chunk_heads: Share,
    /// The same for every word but punctuation.
    pub words: Share,
    /// The words that have the right function too.
    pub labelled: Share,
}

pub fn score(parser: &mut Parser, treebank: &[Gold]) -> Scores {
    let mut scores = Scores::default();
    let has_chunks = treebank.iter().any(|gold| !gold.chunks.is_empty());
    for gold in treebank {
        let tree = parser.parse(&gold.forms.join(" "));
        let spans = gold.forms.iter().scan(0, |at, form| Some(std::mem::replace(at, *at + form.len() + 1)..*at - 1));
        let pair = Pair { gold, spans: spans.collect(), tree: &tree };
        pair.score_words(&mut scores);
        if has_chunks {
            pair.score_chunks(&mut scores.chunks);
        }
    }
    scores
}

struct Pair<'a> {
    gold: &'a Gold,
    /// The bytes of each gold word.
    spans: Vec<Range<usize>>,
    tree: &'a Tree,
}

impl Pair<'_> {
    fn bytes(&self, sentence: &Sentence, word: usize) -> Range<usize> {
        sentence.words()[word].bytes(&self.tree.tokens)
    }

    fn score_words(&self, scores: &mut Scores) {
        let words = self.tree.sentences.iter().flat_map(|it| (0..it.words().len()).map(move |word| (it, word)));
        let by_start: FxHashMap<_, _> = words.map(|(it, word)| (self.bytes(it, word).start, (it, word))).collect();
        for (at, tags) in self.gold.tags.iter().enumerate() {
            let ours = by_start.get(&self.spans[at].start).copied();
            if let Some(tag) = tags.only() {
                scores.tags += ours.is_some_and(|(sentence, word)| sentence.words()[word].tag == tag);
            }
            let Some(wanted) =
                self.gold.links.as_ref().map(|links| links[at]).filter(|link| link.function != Deprel::Punct)
            else {
                continue;
            };
            let right =
                ours.map(|(sentence, word)| (sentence, sentence.best().links[word])).filter(|(sentence, link)| {
                    link.head.map(|head| self.bytes(sentence, head).start)
                        == wanted.head.map(|head| self.spans[head].start)
                });
            scores.words += right.is_some();
            scores.labelled += right.is_some_and(|(_, link)| link.function == wanted.function);
            if ours.is_some_and(|(sentence, word)| sentence.chunks(sentence.best()).any(|chunk| chunk.head == word)) {
                scores.chunk_heads += right.is_some();
            }
        }
    }

    fn score_chunks(&self, share: &mut Share) {
        let wanted = self.gold.chunks.iter().filter_map(|(label, words)| {
            let kind = [("NC", ChunkKind::Np), ("PC", ChunkKind::Pp)].into_iter().find(|(name, _)| name == label)?.1;
            Some((kind, self.spans[words.start].start..self.spans[words.end - 1].end))
        });
        let found = self.tree.sentences.iter().flat_map(|sentence| {
            let chunks = sentence.chunked.chunks().filter(|chunk| matches!(chunk.kind, ChunkKind::Np | ChunkKind::Pp));
            chunks.map(move |chunk| {
                (
                    chunk.kind,
                    self.bytes(sentence, chunk.words.start).start..self.bytes(sentence, chunk.words.end - 1).end,
                )
            })
        });
        let (wanted, found): (Vec<_>, Vec<_>) = (wanted.collect(), found.collect());
        share.right += 2 * found.iter().filter(|chunk| wanted.contains(chunk)).count();
        share.total += wanted.len() + found.len();
    }
}

/// How many sentences of these sections have a full parse. Headings, and lines without a word, are left out.
pub fn coverage<'a>(parser: &mut Parser, letters: impl IntoIterator<Item = &'a str>, sections: &[Key]) -> Share {
    let (rules, mut share) = (&parser.model().rules, Share::default());
    for sentence in letters.into_iter().flat_map(|letter| parser.parse(letter).sentences) {
        let is_wanted =
            sentence.section.is_some_and(|section| sections.contains(&Key::of(&rules[section].origin.name)));
        if is_wanted && sentence.form != Form::Heading && !sentence.best().phrases.is_empty() {
            share += sentence.best().is_full_parse();
        }
    }
    share
}
