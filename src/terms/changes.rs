//! Which questions two lexicons answer differently.

use std::sync::Arc;

use itertools::{Itertools, izip};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Kept;
use super::inquiry::Questions;
use super::lexicon::{Entry, Lexicon, Sense, Stored, WordId};
use super::scale::Scale;
use super::speller::Speller;
use crate::ontology::ConceptId;
use crate::rules::extract::{Marks, Screen};
use crate::rules::{Rules, Words};
use crate::syntax::Key;
use crate::text::{Language, Token, Typed, Word};

pub struct Changes {
    language: Language,
    /// The words that came, went, or mean something else.
    words: FxHashSet<Key>,
    /// Those, and the words that more phrases have or fewer, which decides what a typo or a cut word is taken for.
    spelt: Vec<Arc<Word>>,
    /// Its ids are indices into `spelt`.
    spellings: Speller,
    /// The old and the new form of the scales that differ.
    scales: Vec<Scale>,
    /// The new screen, if it marks tokens otherwise.
    screen: Option<Arc<Screen>>,
    /// What has become of each old concept, unless each is where it was.
    moved: Option<Vec<Option<ConceptId>>>,
    /// The places in the ontology that have another path now.
    renamed: Vec<ConceptId>,
}

impl Changes {
    pub fn none(language: Language) -> Self {
        let (words, spelt, spellings, scales, renamed) = Default::default();
        Self { language, words, spelt, spellings, scales, screen: None, moved: None, renamed }
    }

    /// `None` if any text may be read otherwise.
    pub fn between(old: &Lexicon, new: &Lexicon) -> Option<Self> {
        if (old.language, old.has_obo_terms) != (new.language, new.has_obo_terms) {
            return None;
        }
        let earlier = new.words.iter().map(|entry| old.ids.get(&entry.key).copied()).collect();
        let pair = Pair { old, new, earlier, moved: moved(old, new) };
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
        let spelt = changed.iter().chain(&recounted).map(|entry| Arc::clone(&entry.word)).collect_vec();
        let spellings = spelt.iter().map(|word| &**word).zip((0..).map(WordId));
        let words = changed.iter().map(|entry| entry.key).collect();
        let renamed = izip!(&old.concepts, &old.identities, &new.identities)
            .filter(|it| it.1 != it.2)
            .map(|(&(id, _), ..)| id)
            .collect();
        let screen = (!old.screen.marks_tokens_as(&new.screen)).then(|| Arc::clone(&new.screen));
        let (spellings, scales) = (Speller::new(new.language, spellings), pair.changed_scales());
        Some(Self { language: new.language, renamed, words, spelt, spellings, scales, screen, moved: pair.moved })
    }

    /// Brings the terms of a text up to date, or gives `None` if it must be searched again.
    pub fn updater(&self) -> impl FnMut(&str, &Kept) -> Option<Kept> {
        let mut marked = FxHashMap::<Key, Marks>::default();
        move |text, kept| {
            let mut kept = self.spare(&kept.asked).then(|| kept.clone())?;
            if let Some(moved) = &self.moved {
                let renumbered = |it: &ConceptId| moved[it.index()].expect("no text with a deleted concept is spared");
                kept.concepts = kept.concepts.iter().map(renumbered).collect();
            }
            if let Some(screen) = &self.screen {
                let mark = |token: &Token| {
                    let written = token.text(text);
                    *marked
                        .entry(Key::exact(written))
                        .or_insert_with(|| screen.token(self.language, token.kind, written))
                };
                let sequence = Arc::make_mut(&mut kept.found);
                sequence.marks = sequence.tokens.iter().map(mark).collect();
            }
            Some(kept)
        }
    }

    /// One of its concepts has another path now, or it has nested terms, which are told by all their labels.
    pub fn may_relabel(&self, kept: &Kept) -> bool {
        kept.has_nested || kept.concepts.iter().any(|concept| self.renamed.binary_search(concept).is_ok())
    }

    /// A text that asked only these has the same terms as before.
    fn spare(&self, Questions { words, starts, typos, measures }: &Questions) -> bool {
        let spares_words = self.spellings.is_empty()
            || !words.iter().any(|word| self.words.contains(word))
                && starts.iter().all(|start| self.spellings.completions(start).next().is_none())
                && !typos.iter().any(|typo| self.corrects(&Typed::new(typo)));
        spares_words && !measures.iter().any(|measure| self.scales.iter().any(|scale| scale.takes(measure)))
    }

    fn corrects(&self, typed: &Typed) -> bool {
        let mut near = self.spellings.neighbours(typed).into_iter();
        near.any(|word| typed.nearest_form(self.language, &self.spelt[word.index()]).is_some())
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
    /// All between those that begin both lists and those that end them.
    fn changed_scales(&self) -> Vec<Scale> {
        let is_moved = |(old, new): &(&Scale, &Scale)| {
            self.concept(old.concept).is_some_and(|concept| Scale { concept, ..Scale::clone(old) } == **new)
        };
        let (old, new) = (&self.old.scales, &self.new.scales);
        let first = old.iter().zip(new).take_while(is_moved).count();
        let last = old[first..].iter().rev().zip(new[first..].iter().rev()).take_while(is_moved).count();
        [&old[first..old.len() - last], &new[first..new.len() - last]].concat()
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
        let &Stored { ref words, head, anchor, reorderable, punctuated, source, is_loose, needs_filler, sense } = old;
        (head, anchor, reorderable, punctuated) == (new.head, new.anchor, new.reorderable, new.punctuated)
            && (source, is_loose, needs_filler) == (new.source, new.is_loose, new.needs_filler)
            && self.is_the_same_sense(sense, new.sense)
            && self.are_the_same_words(words, &new.words)
    }

    fn is_the_same_sense(&self, old: Sense, new: Sense) -> bool {
        match (old, new) {
            (Sense::Preposition(old), Sense::Preposition(new)) => {
                self.old.prepositions[old as usize] == self.new.prepositions[new as usize]
            }
            (Sense::Unit(old), Sense::Unit(new)) => self.old.units[old as usize] == self.new.units[new as usize],
            (Sense::Numeral(old), Sense::Numeral(new)) => {
                self.old.numerals[old as usize] == self.new.numerals[new as usize]
            }
            (Sense::Concept(old), Sense::Concept(new)) => {
                self.concept(old) == Some(new) && self.old.neutral[old.index()] == self.new.neutral[new.index()]
            }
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
