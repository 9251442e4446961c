//! What the miners share: going over a corpus, and saying why nothing could be learned from it.

use rayon::prelude::*;

/// Why a miner has no result.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LearnError {
    #[error("the corpus has no text")]
    EmptyCorpus,
    #[error("the corpus has no term of the ontology; is it in the project's language?")]
    NoTerms,
    #[error("no sentence of the corpus holds all the arguments of a seed; add seeds that it speaks of")]
    SeedsNeverOccur,
    #[error("nothing was seen {0} times or more; give a larger corpus, or lower --min-support")]
    TooLittle(usize),
}

/// Unlabelled texts, and whom to tell as each one is read.
#[derive(Clone, Copy)]
pub struct Corpus<'a> {
    pub texts: &'a [&'a str],
    pub on_read: &'a (dyn Fn() + Sync),
}

impl<'a> Corpus<'a> {
    pub fn new(texts: &'a [&'a str]) -> Self {
        Self { texts, on_read: &|| {} }
    }

    /// What `read` makes of each text, in order. Each thread has a state of its own, such as a parser.
    pub(super) fn read<State, T: Send>(
        self,
        start: impl Fn() -> State + Sync,
        read: impl Fn(&mut State, &'a str) -> T + Sync,
    ) -> Result<Vec<T>, LearnError> {
        if self.texts.iter().all(|text| text.trim().is_empty()) {
            return Err(LearnError::EmptyCorpus);
        }
        let shares = self.texts.par_chunks(self.texts.len().div_ceil(rayon::current_num_threads()));
        let results = shares.flat_map_iter(|texts| {
            let (mut state, read) = (start(), &read);
            texts.iter().map(move |text| {
                (self.on_read)();
                read(&mut state, text)
            })
        });
        Ok(results.collect())
    }
}
