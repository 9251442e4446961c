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
mod sentence;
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
pub use sentence::Sentence;
pub use structure::Form;
pub use trained::{Models, Trained, TrainedError};
pub use word::{Mention, Word, WordLink};

use self::sentence::Trees;
use super::{Model, Tree};
use crate::rules::SectionId;
use crate::terms::Term;
use crate::text::german::Tag;

/// Parses a text whose terms are found, and keeps the `best` trees of each sentence.
///
/// Each step goes through the whole text before the next begins, so that its tables stay in the processor's cache.
pub(super) fn parse(model: &Model, models: &Models, text: &str, tree: &mut Tree, best: usize) {
    let rules = &*model.rules;
    let trained = |section: Option<SectionId>| {
        models.named(section.and_then(|section| rules[section].model.as_ref()).map(|name| name.key))
    };
    let mut drafts = drafts(model, text, tree);
    for draft in &mut drafts {
        trained(draft.section).tagger.tag(&mut draft.words, &draft.mentions);
    }
    tree.sentences.extend(drafts.into_iter().map(|Draft { form, section, words, mentions }| {
        let tokens = words[0].tokens.start..words[words.len() - 1].tokens.end;
        let mut chunked = chunker::chunk(words, &mentions, rules);
        let repairs = repair::repair(&mut chunked, &mentions, rules, &trained(section).errors);
        Sentence { form, section, tokens, chunked, repairs, trees: Trees::new(trained(section), best) }
    }));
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
fn drafts(model: &Model, text: &str, tree: &mut Tree) -> Vec<Draft> {
    let word = |tokens| Word::at(text, &tree.tokens, tokens);
    let words: Vec<Word> = words::group(model, text, tree).into_iter().map(word).collect();
    let segments = structure::segments(text, &tree.tokens, &words, &model.rules);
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
