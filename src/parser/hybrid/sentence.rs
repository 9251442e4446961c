//! A sentence, a heading or a list item, with all that the pipeline made of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Chunk, Chunked, Form, Reading, Repair, Trained, Word, reading, seeds, word_at};
use crate::parser::Dependency;
use crate::rules::SectionId;

#[derive(Clone, Debug)]
pub struct Sentence {
    pub form: Form,
    pub section: Option<SectionId>,
    pub tokens: Range<u32>,
    /// Its words, of which it has at least one, and the chunker's reading of them.
    pub chunked: Chunked,
    /// The readings that repair rules offered.
    pub repairs: Vec<Repair>,
    pub(super) trees: Trees,
}

/// They are the dearest step, and an address or a list of tablets seldom needs them, so they are made when asked for.
#[derive(Clone, Debug)]
pub(super) struct Trees {
    trained: Arc<Trained>,
    wanted: usize,
    readings: OnceLock<Vec<Reading>>,
}

impl Trees {
    pub fn new(trained: &Arc<Trained>, wanted: usize) -> Self {
        Self { trained: Arc::clone(trained), wanted, readings: OnceLock::new() }
    }
}

impl Sentence {
    pub fn words(&self) -> &[Word] {
        &self.chunked.words
    }

    /// The best first. There is at least one.
    pub fn readings(&self) -> &[Reading] {
        let Self { chunked, repairs, trees: Trees { trained, wanted, readings }, .. } = self;
        readings.get_or_init(|| reading::readings(chunked, &seeds::seeds(chunked, repairs), trained, *wanted))
    }

    pub fn best(&self) -> &Reading {
        &self.readings()[0]
    }

    /// The index of the word that holds a token of this sentence.
    pub fn word_at(&self, token: u32) -> usize {
        word_at(self.words(), token)
    }

    /// The first token of a word stands for it.
    pub fn dependency(&self, token: u32) -> Dependency {
        let (words, at) = (self.words(), self.word_at(token));
        if words[at].tokens.start != token {
            return Dependency { head: Some(words[at].tokens.start), relation: "goeswith" };
        }
        let link = self.best().links[at];
        Dependency { head: link.head.map(|head| words[head].tokens.start), relation: link.function.name() }
    }

    /// The outermost chunks that a reading is built on, whether the chunker made them or a repair.
    pub fn chunks<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = &'a Chunk> {
        reading.phrases.iter().filter_map(|phrase| self.chunked.chunk(phrase.seed))
    }
}

#[cfg(test)]
mod tests {
    use crate::parser::Parser;
    use crate::project::Snapshot;
    use crate::text::Language;

    #[test]
    fn a_tree_is_made_only_when_it_is_needed() {
        let pack = Snapshot::bundled(Language::German);
        let tree = Parser::new(pack.model()).analyze("Wir danken für die Zuweisung. Schmerzen im Knie.").tree;
        let made = || tree.sentences.iter().map(|it| it.trees.readings.get().is_some()).collect::<Vec<_>>();
        assert_eq!(made(), [false, true]);
        assert_eq!(tree.sentences[0].dependency(0).head, Some(1));
        assert_eq!(made(), [true, true]);
    }
}
