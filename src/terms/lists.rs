//! A list for each word of the lexicon, all in one allocation, so that the common words' stay in the processor's cache.

use super::lexicon::WordId;

#[derive(Debug)]
pub(super) struct Lists<T> {
    /// Where the list of each word starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Each list keeps the order of `pairs`.
    pub fn new(words: usize, pairs: &[(WordId, T)]) -> Self {
        let mut starts = vec![0u32; words + 1];
        pairs.iter().for_each(|(word, _)| starts[word.index()] += 1);
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for &(word, item) in pairs.iter().rev() {
            starts[word.index()] -= 1;
            items[starts[word.index()] as usize] = item;
        }
        Self { starts, items }
    }

    pub fn prefetch(&self, word: WordId) {
        prefetch_index::prefetch_index(&self.items, self.starts[word.index()] as usize);
    }

    pub fn of(&self, word: WordId) -> &[T] {
        &self.items[self.starts[word.index()] as usize..self.starts[word.index() + 1] as usize]
    }
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}
