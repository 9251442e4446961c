//! The lexicon's words, arranged so that those which an unknown word may stand for are found quickly.

use itertools::Itertools;

use super::lexicon::{Lexicon, WordId};

#[derive(Debug)]
pub(super) struct Speller {
    sorted: Vec<WordId>,
    /// Of the words in `sorted`.
    shapes: Vec<Shape>,
}

impl Lexicon {
    /// The words that begin with `start`, each with the rest of it.
    pub(super) fn completions(&self, start: &str) -> impl Iterator<Item = (WordId, &str)> {
        let (sorted, text) = (&self.speller().sorted, |id: WordId| &*self.entry(id).word.text);
        let from = sorted.partition_point(|&id| text(id) < start);
        sorted[from..].iter().map_while(move |&id| Some((id, text(id).strip_prefix(start)?)))
    }

    /// The few words of which `word` could be a misspelt form.
    pub(super) fn neighbours(&self, word: &str) -> impl Iterator<Item = WordId> {
        let (Speller { sorted, shapes }, shape) = (self.speller(), Shape::of(word));
        let near = shapes.iter().zip(sorted).filter(move |(other, _)| shape.may_be(other));
        near.map(|(_, &id)| id).filter(|&id| begin_alike(&self.entry(id).word.text, word))
    }

    fn speller(&self) -> &Speller {
        self.speller.get_or_init(|| {
            let ids = (0..self.words.len() as u32).map(WordId).filter(|&id| self.entry(id).inflects);
            let sorted = ids.sorted_unstable_by_key(|&id| &self.entry(id).word.text).collect_vec();
            Speller { shapes: sorted.iter().map(|&id| Shape::of(&self.entry(id).word.text)).collect(), sorted }
        })
    }
}

/// How many letters at the end of a word its inflection can change.
const ENDING: usize = 3;

fn stem_length(length: usize) -> usize {
    length.saturating_sub(ENDING).max(3)
}

/// Sets of a word's letters: enough to rule out, in a few instructions, that another is a misspelt form of it.
#[derive(Clone, Copy, Debug)]
struct Shape {
    start: u32,
    stem: u32,
    all: u32,
    length: u32,
}

impl Shape {
    fn of(word: &str) -> Self {
        let length = word.chars().count();
        let letters = |count| word.chars().take(count).fold(0, |set, letter| set | 1 << (letter as u32 % 32));
        Self { start: letters(3), stem: letters(stem_length(length)), all: letters(length), length: length as u32 }
    }

    fn may_be(self, word: &Self) -> bool {
        let lacks_two = |part: u32, whole: u32| (part & !whole) & (part & !whole).wrapping_sub(1);
        lacks_two(word.start, self.start) == 0
            && lacks_two(word.stem, self.all) | lacks_two(self.stem, word.all) == 0
            && self.length.abs_diff(word.length) <= 4
    }
}

/// All but one of the letters of the stem of `known` are near their places in `typed`.
fn begin_alike(known: &str, typed: &str) -> bool {
    let mut letters: smallvec::SmallVec<[char; 24]> = typed.chars().collect();
    let mut is_missing = |at: usize, letter: char| {
        let near = letters.iter_mut().take(at + 3).skip(at.saturating_sub(2)).find(|typed| **typed == letter);
        near.map(std::mem::take).is_none()
    };
    let stem = known.chars().take(stem_length(known.chars().count())).enumerate();
    stem.filter(|&(at, letter)| is_missing(at, letter)).nth(1).is_none()
}
