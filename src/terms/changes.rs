//! Which questions two lexicons answer differently.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::inquiry::Questions;
use super::lexicon::{Entry, Lexicon, Scale, Sense, Stored, WordId};
use super::speller::Speller;
use super::{Sequence, Term};
use crate::ontology::ConceptId;
use crate::rules::{Rules, Words};
use crate::syntax::Key;
use crate::text::Typed;

#[derive(Default)]
pub struct Changes {
    /// The words that came, went, or mean something else.
    words: FxHashSet<Key>,
    /// Those, and the words that more phrases have or fewer, which decides what a typo or a cut word is taken for.
    spellings: Speller,
    /// What has become of each old concept, unless each is where it was.
    moved: Option<Vec<Option<ConceptId>>>,
    /// The places in the ontology that have another name now.
    pub renamed: Vec<ConceptId>,
}

impl Changes {
    /// `None` if they differ in more than words and phrases, so that any text may be read otherwise.
    pub fn between(old: &Lexicon, new: &Lexicon) -> Option<Self> {
        let earlier = new.words.iter().map(|entry| old.ids.get(&entry.key).copied()).collect();
        let pair = Pair { old, new, earlier, moved: moved(old, new) };
        if !pair.have_the_same_frame() {
            return None;
        }
        let mut changed = old.words.iter().filter(|entry| !new.ids.contains_key(&entry.key)).collect_vec();
        let mut recounted = Vec::new();
        for ((id, entry), &was) in (0..).map(WordId).zip(&new.words).zip(&pair.earlier) {
            match was {
                None => changed.push(entry),
                Some(was) if !pair.mean_the_same(was, id) => changed.extend([old.entry(was), entry]),
                Some(was) if old.entry(was).uses != entry.uses => recounted.push(entry),
                Some(_) => {}
            }
        }
        let spellings = changed.iter().chain(&recounted).map(|entry| (&*entry.word, WordId::default()));
        let words = changed.iter().map(|entry| entry.key).collect();
        let renamed =
            old.concepts.iter().zip(&new.concepts).filter(|(old, new)| old != new).map(|(old, _)| old.0).collect();
        Some(Self { renamed, words, spellings: Speller::new(new.language, spellings), moved: pair.moved })
    }

    /// The terms of a [spared](Self::spare) text with the new ids of their concepts, if any id has changed.
    pub fn renumbered(&self, sequence: &Sequence) -> Option<Sequence> {
        let (moved, mut sequence) = (self.moved.as_ref()?, sequence.clone());
        for Term { concepts, nested, .. } in &mut sequence.terms {
            for concept in concepts.iter_mut().chain(nested.iter_mut().map(|it| &mut it.concept)) {
                *concept = moved[concept.index()].expect("a text that names a deleted concept is not spared");
            }
        }
        Some(sequence)
    }

    /// A text that asked only these is read as before.
    pub fn spare(&self, Questions { words, starts, typos }: &Questions) -> bool {
        self.spellings.is_empty()
            || !words.iter().any(|word| self.words.contains(word))
                && starts.iter().all(|start| self.spellings.completions(start).next().is_none())
                && typos.iter().all(|typo| self.spellings.neighbours(&Typed::new(typo)).is_empty())
    }
}

impl Lexicon {
    /// One ontology makes the same lexicon with either.
    pub fn is_the_same_with(old: &Rules, new: &Rules) -> bool {
        let alike = |old: &Words, new: &Words| {
            (&old.origin.name, &old.function, &old.phrases) == (&new.origin.name, &new.function, &new.phrases)
        };
        old.cues.iter().map(|cue| &cue.phrases).eq(new.cues.iter().map(|cue| &cue.phrases))
            && are_alike(old.words.iter(), new.words.iter(), alike)
            && old.screen.marks_tokens_as(&new.screen)
    }
}

struct Pair<'a> {
    old: &'a Lexicon,
    new: &'a Lexicon,
    /// For each word of the new one, what it is in the old.
    earlier: Vec<Option<WordId>>,
    moved: Option<Vec<Option<ConceptId>>>,
}

/// One edit adds or deletes one run of concepts. Any other guess would be as right, and only find more words changed.
fn moved(old: &Lexicon, new: &Lexicon) -> Option<Vec<Option<ConceptId>>> {
    if old.kinds == new.kinds {
        return None;
    }
    let same = |&(&(a, a_name), &(b, b_name)): &(&(ConceptId, Key), &(ConceptId, Key))| {
        a_name == b_name && old.kinds[a.index()] == new.kinds[b.index()]
    };
    let pairs = old.concepts.iter().zip(&new.concepts).take_while(same).collect_vec();
    let (old_rest, new_rest) = (old.concepts[pairs.len()..].iter(), new.concepts[pairs.len()..].iter());
    let mut moved = vec![None; old.concepts.len()];
    for ((old, _), (new, _)) in pairs.into_iter().chain(old_rest.rev().zip(new_rest.rev()).take_while(same)) {
        moved[old.index()] = Some(*new);
    }
    Some(moved)
}

impl Pair<'_> {
    fn have_the_same_frame(&self) -> bool {
        let Self { old, new, .. } = self;
        let is_moved = |old: &Scale, new: &Scale| {
            self.concept(old.concept).is_some_and(|concept| Scale { concept, ..old.clone() } == *new)
        };
        (old.language, &old.units, &old.numerals) == (new.language, &new.units, &new.numerals)
            && are_alike(old.neutral.iter(), new.neutral.iter(), |&old, &new| self.concept(old) == Some(new))
            && are_alike(old.scales.iter(), new.scales.iter(), is_moved)
            && old.has_obo_terms == new.has_obo_terms
            && old.screen.marks_tokens_as(&new.screen)
    }

    fn concept(&self, old: ConceptId) -> Option<ConceptId> {
        self.moved.as_ref().map_or(Some(old), |moved| moved[old.index()])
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
        let &Stored { ref words, head, anchor, reorderable, punctuated, source, is_loose, sense } = old;
        (head, anchor, reorderable, punctuated) == (new.head, new.anchor, new.reorderable, new.punctuated)
            && (source, is_loose) == (new.source, new.is_loose)
            && self.is_the_same_sense(sense, new.sense)
            && self.are_the_same_words(words, &new.words)
    }

    fn is_the_same_sense(&self, old: Sense, new: Sense) -> bool {
        match (old, new) {
            (Sense::Preposition(old), Sense::Preposition(new)) => {
                self.old.prepositions[old as usize] == self.new.prepositions[new as usize]
            }
            (Sense::Concept(old), Sense::Concept(new)) => self.concept(old) == Some(new),
            _ => old == new,
        }
    }

    fn are_the_same_words(&self, old: &[WordId], new: &[WordId]) -> bool {
        old.len() == new.len() && old.iter().zip(new).all(|(&old, new)| self.earlier[new.index()] == Some(old))
    }
}

fn are_alike<T>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>, same: impl Fn(T, T) -> bool) -> bool {
    old.zip_longest(new).all(|pair| pair.both().is_some_and(|(old, new)| same(old, new)))
}
