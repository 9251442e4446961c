//! The hybrid parser of Krieger et al., for German: tags, then chunks, then repairs, then a PCFG over all their readings.
//!
//! It gives every word a head, and then links the terms along that tree by the same `attach` rules as the other parsers.

pub(crate) mod chart;
mod chunk;
pub(crate) mod chunker;
mod findings;
pub(crate) mod grammar;
mod latin;
mod notation;
pub(crate) mod reading;
pub(crate) mod repair;
pub(crate) mod rescore;
pub(crate) mod seeds;
mod structure;
pub(crate) mod tagger;
#[cfg(test)]
mod tests;
mod trained;
pub(crate) mod weights;
mod word;
mod words;

pub use chunk::{Chunk, ChunkId, Chunked, Item, Maker, Part};
pub use grammar::Category;
pub use notation::Notation;
pub use reading::{Phrase, Reading};
pub use repair::Repair;
pub use structure::Form;
pub use trained::{Models, Trained, TrainedError};
pub use word::{Mention, Word, WordLink};

use super::{Dependency, Model, Tree};
use crate::rules::SectionId;
use crate::terms::Term;
use crate::text::german::Tag;
use crate::text::{Gap, Token, TokenKind};

/// A sentence, a heading or a list item, with all that the pipeline made of it.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub form: Form,
    pub section: Option<SectionId>,
    /// Its words, of which it has at least one, and the chunker's reading of them.
    pub chunked: Chunked,
    /// The readings that repair rules offered.
    pub repairs: Vec<Repair>,
    /// The best first. There is at least one.
    pub readings: Vec<Reading>,
}

impl Sentence {
    pub fn words(&self) -> &[Word] {
        &self.chunked.words
    }

    pub fn best(&self) -> &Reading {
        &self.readings[0]
    }

    pub fn tokens(&self) -> std::ops::Range<u32> {
        self.words()[0].tokens.start..self.words()[self.words().len() - 1].tokens.end
    }

    /// The index of the word that holds a token of this sentence.
    pub fn word_at(&self, token: u32) -> usize {
        word_at(self.words(), token)
    }

    /// One for each token. The first token of a word stands for it.
    pub(super) fn dependencies(&self) -> impl Iterator<Item = Dependency> {
        self.words().iter().zip(&self.best().links).flat_map(|(word, link)| {
            let own = Dependency {
                head: link.head.map(|head| self.words()[head].tokens.start),
                relation: link.function.name(),
            };
            let inner = Dependency { head: Some(word.tokens.start), relation: "goeswith" };
            std::iter::once(own).chain(std::iter::repeat_n(inner, word.tokens.len() - 1))
        })
    }

    /// The outermost chunks that a reading is built on, whether the chunker made them or a repair.
    pub fn chunks<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = &'a Chunk> {
        reading.phrases.iter().filter_map(|phrase| self.chunked.chunk(phrase.seed))
    }
}

/// Parses a text whose terms are found, and keeps the `best` trees of each sentence.
pub(super) fn parse(model: &Model, models: &Models, text: &str, tree: &mut Tree, best: usize) {
    let rules = &*model.rules;
    let word = |tokens| Word::at(text, &tree.tokens, tokens);
    let words: Vec<Word> = words::group(text, &tree.tokens, rules).into_iter().map(word).collect();
    let segments = structure::segments(text, &tree.tokens, &words, rules);
    let (mut words, mut terms) = (words.into_iter(), &mut tree.terms[..]);
    let mut counts = Counts::default();
    for segment in segments {
        let trained =
            models.named(segment.section.and_then(|section| rules[section].model.as_ref()).map(|name| name.key));
        let mut words: Vec<Word> = words.by_ref().take(segment.words.len()).collect();
        let own;
        (own, terms) =
            terms.split_at_mut(terms.partition_point(|term| term.own.start < words[words.len() - 1].tokens.end));
        let mentions = mentions(&words, own);
        mark_units(&mut words, own);
        trained.tagger.tag(&mut words, &mentions);
        counts.number(&words, own, &tree.tokens);
        let mut chunked = chunker::chunk(words, &mentions, rules);
        let repairs = repair::repair(&mut chunked, &mentions, rules, &trained.errors);
        let readings = reading::readings(&chunked, &seeds::seeds(&chunked, &repairs), trained, best);
        tree.sentences.push(Sentence { form: segment.form, section: segment.section, chunked, repairs, readings });
    }
    findings::link(model, text, tree);
}

fn word_at(words: &[Word], token: u32) -> usize {
    words.partition_point(|word| word.tokens.end <= token).min(words.len() - 1)
}

fn mentions(words: &[Word], terms: &[Term]) -> Vec<Mention> {
    let mentions = terms.iter().filter(|term| term.quantity.is_none()).flat_map(|term| {
        let words = word_at(words, term.own.start)..word_at(words, term.own.end - 1) + 1;
        term.concepts.iter().map(move |&concept| Mention { words: words.clone(), concept })
    });
    mentions.collect()
}

/// The pack's units are nouns, though "mg" doesn't look like one.
fn mark_units(words: &mut [Word], terms: &[Term]) {
    for term in terms.iter().filter(|term| term.quantity.as_ref().is_some_and(|it| it.unit.is_some() && !it.bare)) {
        let unit = &mut words[word_at(words, term.head)];
        if unit.possible.is_empty() && Tag::Nn.is(unit.allowed) {
            unit.allowed = Tag::Nn.into();
        }
    }
}

/// The sentences and the clauses so far.
#[derive(Default)]
struct Counts {
    sentence: u32,
    clause: u32,
}

impl Counts {
    /// The term finder knows less of German abbreviations and line breaks, so its sentences give way to these. A
    /// semicolon ends no tree, but it does end the reach of a cue.
    fn number(&mut self, words: &[Word], terms: &mut [Term], tokens: &[Token]) {
        (self.sentence, self.clause) = (self.sentence + 1, self.clause + 1);
        let mut passed = 0;
        for term in terms {
            let at = word_at(words, term.own.start);
            for word in &words[passed.min(at)..at] {
                let token = tokens[word.tokens.start as usize];
                self.sentence += u32::from(token.kind == TokenKind::Sign(';'));
                self.clause += u32::from(match token.kind {
                    TokenKind::Sign('-' | '–') => token.gap != Gap::None,
                    kind => matches!(kind, TokenKind::Sign(',' | ';' | ':' | '(' | ')' | '[' | ']')),
                });
            }
            passed = word_at(words, term.own.end - 1);
            (term.sentence, term.clause) = (self.sentence, self.clause);
        }
    }
}
