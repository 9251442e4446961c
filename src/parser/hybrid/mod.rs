//! The hybrid parser of Krieger et al., for German: tags, then chunks, then repairs, then a PCFG over all their readings.
//!
//! It gives every word a head, and then links the terms along that tree by the same `attach` rules as the other parsers.

pub(crate) mod chart;
mod chunk;
pub(crate) mod chunker;
mod classes;
pub(crate) mod classifier;
pub(crate) mod feature;
mod findings;
mod fingerprint;
pub(crate) mod grammar;
mod latin;
mod notation;
mod numbering;
pub(crate) mod reading;
pub(crate) mod repair;
pub(crate) mod rescore;
pub(crate) mod seeds;
mod structure;
mod table;
pub(crate) mod tagger;
#[cfg(test)]
mod tests;
mod trained;
mod view;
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
use crate::rules::{Rules, SectionId};
use crate::terms::Term;
use crate::text::german::Tag;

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
///
/// Each step goes through the whole text before the next begins, so that its tables stay in the processor's cache.
pub(super) fn parse(model: &Model, models: &Models, text: &str, tree: &mut Tree, best: usize) {
    let rules = &*model.rules;
    let trained = |section: Option<SectionId>| {
        models.named(section.and_then(|section| rules[section].model.as_ref()).map(|name| name.key))
    };
    let mut drafts = drafts(text, tree, rules);
    for draft in &mut drafts {
        trained(draft.section).tagger.tag(&mut draft.words, &draft.mentions);
    }
    tree.sentences.extend(drafts.into_iter().map(|Draft { form, section, words, mentions }| {
        let mut chunked = chunker::chunk(words, &mentions, rules);
        let repairs = repair::repair(&mut chunked, &mentions, rules, &trained(section).errors);
        Sentence { form, section, chunked, repairs, readings: Vec::new() }
    }));
    for Sentence { section, chunked, repairs, readings, .. } in &mut tree.sentences {
        *readings = reading::readings(chunked, &seeds::seeds(chunked, repairs), trained(*section), best);
    }
    findings::link(model, text, tree);
}

/// A sentence before it is tagged.
struct Draft {
    form: Form,
    section: Option<SectionId>,
    words: Vec<Word>,
    mentions: Vec<Mention>,
}

/// Cuts the text into sentences, and numbers the terms by them.
fn drafts(text: &str, tree: &mut Tree, rules: &Rules) -> Vec<Draft> {
    let word = |tokens| Word::at(text, &tree.tokens, tokens);
    let words: Vec<Word> = words::group(text, &tree.tokens, rules).into_iter().map(word).collect();
    let segments = structure::segments(text, &tree.tokens, &words, rules);
    let (mut words, mut terms) = (words.into_iter(), &mut tree.terms[..]);
    let (mut counts, mut drafts) = (numbering::Counts::default(), Vec::with_capacity(segments.len()));
    for segment in segments {
        let mut words: Vec<Word> = words.by_ref().take(segment.words.len()).collect();
        let end = words[words.len() - 1].tokens.end;
        let own;
        (own, terms) = terms.split_at_mut(terms.partition_point(|term| term.own.start < end));
        mark_units(&mut words, own);
        counts.number(&words, own, &tree.tokens);
        drafts.push(Draft { form: segment.form, section: segment.section, mentions: mentions(&words, own), words });
    }
    drafts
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
