//! The lexicon's words, arranged so that those which an unknown word may stand for are found quickly.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::lexicon::{Lexicon, WordId};
use crate::sift;
use crate::text::{Language, Letters, Typed, Word};

#[derive(Debug, Default)]
pub(super) struct Speller {
    /// The words in alphabetical order, end to end.
    text: String,
    words: Vec<Spelt>,
    starts: Vec<Starts>,
}

/// How 64 words begin, with a bit for each word.
#[derive(Clone, Debug, Default)]
struct Starts {
    /// For each of the [`Letters`], the words that have it in their start.
    having: [u64; Letters::COUNT],
    /// For each number of different letters, the words whose start has so many.
    sized: [u64; START + 1],
}

impl Starts {
    /// The words whose start has at most one letter that is not among these.
    fn near(&self, letters: Letters) -> u64 {
        let count = |(once, twice), at: usize| (once | self.having[at], twice | once & self.having[at]);
        let (once, twice) = letters.places().fold((0, 0), count);
        twice | once & self.sized[2] | self.sized[1]
    }
}

#[derive(Debug)]
struct Spelt {
    id: WordId,
    bytes: Range<u32>,
    shape: Shape,
}

/// How many letters at the start of a word are looked at first.
const START: usize = 3;

/// How many letters at the end of a typed word may be its inflection.
const ENDING: usize = 3;

impl Lexicon {
    pub(super) fn speller(&self) -> &Speller {
        self.speller.get_or_init(|| Speller::new(self.language, self.spelt(|_| true)))
    }

    /// Takes over the speller of an `earlier` lexicon, if that has one, which is far quicker than to make its own.
    pub fn inherit_speller(&self, earlier: &Self) {
        let Some(old) = earlier.speller.get().filter(|_| self.language == earlier.language) else { return };
        self.speller.get_or_init(|| {
            let mut is_new = vec![true; self.words.len()];
            let kept = old.words.iter().filter_map(|spelt| {
                let was = earlier.entry(spelt.id);
                let id = *self.ids.get(&was.key)?;
                let is_same = self.entry(id).inflects && Arc::ptr_eq(&self.entry(id).word, &was.word);
                is_new[id.index()] = !is_same;
                is_same.then(|| (old.text(spelt), id, spelt.shape))
            });
            let kept = kept.collect_vec();
            Speller::of(kept.into_iter().chain(shaped(self.language, self.spelt(|id| is_new[id.index()]))))
        });
    }

    fn spelt(&self, is_wanted: impl Fn(WordId) -> bool) -> impl Iterator<Item = (&Word, WordId)> {
        let words = (0..).map(WordId).zip(&self.words).filter(move |&(id, entry)| entry.inflects && is_wanted(id));
        words.map(|(id, entry)| (&*entry.word, id))
    }
}

fn shaped<'a>(
    language: Language,
    words: impl Iterator<Item = (&'a Word, WordId)>,
) -> impl Iterator<Item = (&'a str, WordId, Shape)> {
    words.map(move |(word, id)| (&*word.text, id, Shape::of(word.text.chars(), language.morphology().ending(word))))
}

/// The first letters of a word. All but one of them are among those of any typo for it.
fn start(word: impl Iterator<Item = char>) -> Letters {
    word.take(START).collect()
}

impl Speller {
    pub fn completions(&self, start: &str) -> impl Iterator<Item = (WordId, &str)> {
        let from = self.words.partition_point(|word| self.text(word) < start);
        self.words[from..].iter().map_while(move |word| Some((word.id, self.text(word).strip_prefix(start)?)))
    }

    pub fn neighbours(&self, typed: &Typed) -> Vec<WordId> {
        let letters = typed.letters.iter().copied();
        let (start, shape, mut near) = (start(letters.clone()), Shape::of(letters, ENDING), Vec::new());
        for (words, starts) in self.words.chunks(u64::BITS as usize).zip(&self.starts) {
            let likely = sift::ones(starts.near(start)).map(|at| &words[at]).filter(|word| shape.may_be(word.shape));
            near.extend(likely.filter(|word| begin_alike(self.text(word), word.shape, typed)).map(|word| word.id));
        }
        near
    }

    pub fn new<'a>(language: Language, words: impl Iterator<Item = (&'a Word, WordId)>) -> Self {
        Self::of(shaped(language, words))
    }

    fn of<'a>(words: impl Iterator<Item = (&'a str, WordId, Shape)>) -> Self {
        // Most pairs are told apart by their first bytes, which are compared as a number.
        let first_bytes = |text: &str| {
            let (mut bytes, length) = ([0; 16], text.len().min(16));
            bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
            u128::from_be_bytes(bytes)
        };
        let words = words.map(|(text, id, shape)| ((first_bytes(text), text, id), shape));
        let sorted = words.sorted_by(|a, b| a.0.cmp(&b.0));
        let starts = vec![Starts::default(); sorted.len().div_ceil(u64::BITS as usize)];
        let mut speller = Self { text: String::new(), words: Vec::with_capacity(sorted.len()), starts };
        for (at, ((_, text, id), shape)) in (0..).zip(sorted) {
            let (from, start) = (speller.text.len() as u32, start(text.chars()));
            speller.text.push_str(text);
            speller.words.push(Spelt { id, bytes: from..speller.text.len() as u32, shape });
            let (starts, bit) = (&mut speller.starts[(at / u64::BITS) as usize], 1 << (at % u64::BITS));
            start.places().for_each(|letter| starts.having[letter] |= bit);
            starts.sized[start.places().count()] |= bit;
        }
        speller
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn text(&self, word: &Spelt) -> &str {
        &self.text[word.bytes.start as usize..word.bytes.end as usize]
    }
}

#[derive(Clone, Copy, Debug)]
struct Shape {
    stem: Letters,
    all: Letters,
    length: u16,
    stem_length: u16,
}

impl Shape {
    fn of(letters: impl Iterator<Item = char> + Clone, ending: usize) -> Self {
        let length = letters.clone().count();
        let stem_length = length.saturating_sub(ending).max(START);
        let (stem, all) = (letters.clone().take(stem_length).collect(), letters.collect());
        Self { stem, all, length: length as u16, stem_length: stem_length as u16 }
    }

    fn may_be(self, word: Self) -> bool {
        word.stem.are_nearly_in(self.all) & self.stem.are_nearly_in(word.all) & (self.length.abs_diff(word.length) <= 4)
    }
}

/// All but one of the letters of the stem of `known` are near their places in `typed`.
fn begin_alike(known: &str, shape: Shape, typed: &Typed) -> bool {
    let mut letters = SmallVec::<[char; 24]>::from_slice(&typed.letters);
    let mut is_missing = |at: usize, letter: char| {
        let near = letters.iter_mut().take(at + 3).skip(at.saturating_sub(2)).find(|typed| **typed == letter);
        near.map(std::mem::take).is_none()
    };
    let stem = known.chars().take(shape.stem_length.into()).enumerate();
    stem.filter(|&(at, letter)| is_missing(at, letter)).nth(1).is_none()
}
