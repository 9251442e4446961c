//! Which questions two lexicons answer differently.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::inquiry::Question;
use super::lexicon::{Entry, Lexicon, Sense, Stored, WordId};
use super::speller;
use crate::syntax::Key;

#[derive(Default)]
pub struct Changes(FxHashSet<Question>);

impl Changes {
    /// `None` if they differ in more than words and phrases, so that any text may be read otherwise.
    pub fn between(old: &Lexicon, new: &Lexicon) -> Option<Self> {
        let (pair, mut changes) = (Pair { old, new }, Self::default());
        if !pair.have_the_same_frame() {
            return None;
        }
        old.words.iter().filter(|entry| !new.ids.contains_key(&entry.key)).for_each(|entry| changes.add_word(entry));
        for (id, entry) in (0..).map(WordId).zip(&new.words) {
            match old.ids.get(&entry.key) {
                None => changes.add_word(entry),
                Some(&was) if !pair.mean_the_same(was, id) => {
                    changes.add_word(old.entry(was));
                    changes.add_word(entry);
                }
                // It decides only which word a typo or an abbreviation is taken for.
                Some(&was) if old.entry(was).uses != entry.uses => changes.add_spelling(entry),
                Some(_) => {}
            }
        }
        Some(changes)
    }

    /// A text that asked only these is read as before.
    pub fn spare(&self, asked: &[Question]) -> bool {
        self.0.is_empty() || !asked.iter().any(|question| self.0.contains(question))
    }

    fn add_word(&mut self, entry: &Entry) {
        self.0.insert(Question::Word(entry.key));
        self.add_spelling(entry);
    }

    fn add_spelling(&mut self, entry: &Entry) {
        let text = &*entry.word.text;
        let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        self.0.extend(ends.map(|end| Question::Start(Key::exact(&text[..end]))));
        self.0.extend(speller::start(text.chars()).each_but_one().map(Question::Near));
    }
}

struct Pair<'a> {
    old: &'a Lexicon,
    new: &'a Lexicon,
}

impl Pair<'_> {
    fn have_the_same_frame(&self) -> bool {
        let Self { old, new } = self;
        (old.language, &old.kinds, &old.neutral) == (new.language, &new.kinds, &new.neutral)
            && (&old.units, &old.numerals, &old.scales) == (&new.units, &new.numerals, &new.scales)
            && old.screen.marks_tokens_as(&new.screen)
    }

    fn mean_the_same(&self, old: WordId, new: WordId) -> bool {
        let Entry { key: _, uses: _, word, inflects, stands_for, is_filler, is_abbreviation, is_ending } =
            self.old.entry(old);
        let entry = self.new.entry(new);
        (inflects, is_filler, is_abbreviation, is_ending)
            == (&entry.inflects, &entry.is_filler, &entry.is_abbreviation, &entry.is_ending)
            && (Arc::ptr_eq(word, &entry.word) || word.text == entry.word.text)
            && self.are_the_same_words(stands_for, &entry.stands_for)
            && are_alike(self.old.senses(old), self.new.senses(new), |old, new| self.is_the_same_sense(old, new))
            && are_alike(self.old.anchored(old, |_| true), self.new.anchored(new, |_| true), |old, new| {
                self.is_the_same_phrase(old, new)
            })
    }

    fn is_the_same_phrase(&self, old: &Stored, new: &Stored) -> bool {
        let &Stored { ref words, head, anchor, reorderable, punctuated, is_reworded, is_loose, sense } = old;
        (head, anchor, reorderable, punctuated) == (new.head, new.anchor, new.reorderable, new.punctuated)
            && (is_reworded, is_loose) == (new.is_reworded, new.is_loose)
            && self.is_the_same_sense(sense, new.sense)
            && self.are_the_same_words(words, &new.words)
    }

    fn is_the_same_sense(&self, old: Sense, new: Sense) -> bool {
        match (old, new) {
            (Sense::Preposition(old), Sense::Preposition(new)) => {
                self.old.prepositions[old as usize] == self.new.prepositions[new as usize]
            }
            _ => old == new,
        }
    }

    fn are_the_same_words(&self, old: &[WordId], new: &[WordId]) -> bool {
        old.iter().map(|&it| self.old.entry(it).key).eq(new.iter().map(|&it| self.new.entry(it).key))
    }
}

fn are_alike<T>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>, same: impl Fn(T, T) -> bool) -> bool {
    old.zip_longest(new).all(|pair| pair.both().is_some_and(|(old, new)| same(old, new)))
}
