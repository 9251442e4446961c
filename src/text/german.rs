//! German morphology.

use std::sync::Arc;

use rust_stemmers::{Algorithm, Stemmer};

use super::{Cells, Morphology, Pos, Reading, Word};
use crate::syntax::Key;

pub struct German;

impl Morphology for German {
    fn analyze(&self, word: &str) -> Word {
        let lemma = Stemmer::create(Algorithm::German).stem(word);
        let key = Key::exact(&lemma);
        Word::new(word, vec![Reading { lemma: lemma.into(), key, pos: Pos::Noun, cells: Cells::ALL, probability: 1.0 }])
    }

    /// There is no dictionary to tell a typo from a word, so every word is taken as written.
    fn is_known(&self, _word: &str) -> bool {
        true
    }

    fn forms(&self, word: &str) -> Vec<String> {
        vec![word.to_owned()]
    }

    fn head(&self, words: &[Arc<Word>]) -> usize {
        words.len() - 1
    }

    fn is_reorderable(&self, _words: &[Arc<Word>]) -> bool {
        false
    }
}
