//! Broad classes of meaning, such as dates and verbs of saying, and the prepositions that words govern.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Word;
use super::feature::FeatureKey;
use super::word::stem;
use crate::text::german::{Tag, Tags, fold, labelled_lines};

pub const WORD_LISTS: [&str; 2] = [include_str!("classes.txt"), include_str!("valency.txt")];

static WORDS: LazyLock<FxHashMap<FeatureKey, Listed>> = LazyLock::new(read);

/// What the lists say of a word.
#[derive(Debug, Clone, Copy, Default)]
pub struct Listed {
    /// The number of its class, or 0.
    pub class: u8,
    pub governs: Prepositions,
}

/// A set of prepositions, with some false members.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prepositions(u128);

impl Prepositions {
    pub fn only(preposition: FeatureKey) -> Prepositions {
        Prepositions(1 << (preposition.short() % u128::BITS))
    }

    pub fn meets(self, other: Prepositions) -> bool {
        self.0 & other.0 != 0
    }
}

/// A noun stands for the compounds that end in it, and a noun or a verb for its regular forms.
pub fn listed(word: &Word) -> Listed {
    let (is_noun, is_verb) = (word.tag.is(Tags::NOUN), word.tag.is(Tags::FULL_VERB));
    let stem = (is_noun || is_verb).then(|| word.verb_stem());
    let longest_head = if word.tag == Tag::Nn { word.folded.len().saturating_sub(2).min(12) } else { 0 };
    let compound_heads = (4..longest_head).rev().map(|length| word.suffix(length));
    let mut keys = [word.key].into_iter().chain(stem).chain(compound_heads);
    keys.find_map(|key| WORDS.get(&key.with(is_noun)).copied()).unwrap_or_default()
}

/// The class that a word has if it is a noun or a name, as it stands or as a genitive.
pub fn class_as_noun(word: &Word) -> u8 {
    let mut keys = std::iter::once(word.key).chain(word.folded.strip_suffix('s').map(FeatureKey::of));
    keys.find_map(|key| WORDS.get(&key.with(true))).map_or(0, |listed| listed.class)
}

fn read() -> FxHashMap<FeatureKey, Listed> {
    let mut all = FxHashMap::<_, Listed>::default();
    let mut add = |words: &str, inflects: bool, change: &dyn Fn(&mut Listed)| {
        for word in words.split(' ') {
            let (folded, is_noun) = (fold(word), !word.starts_with(char::is_lowercase));
            for form in [folded.as_str(), if inflects { stem(&folded) } else { &folded }] {
                change(all.entry(FeatureKey::of(form).with(is_noun)).or_default());
            }
        }
    };
    let [classes, valency] = WORD_LISTS.map(labelled_lines);
    for (class, (label, words)) in (1..).zip(classes) {
        add(words, !label.ends_with("name"), &|listed| listed.class = class);
    }
    for (preposition, words) in valency {
        let preposition = Prepositions::only(FeatureKey::of(fold(preposition)));
        add(words, true, &|listed| listed.governs.0 |= preposition.0);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn governs(word: &str, tag: Tag, preposition: &str) -> bool {
        let mut word = Word::new(word);
        word.set_tag(tag, 1.0);
        listed(&word).governs.meets(Prepositions::only(FeatureKey::of(preposition)))
    }

    #[test]
    fn a_listed_word_stands_for_its_forms_and_compounds() {
        assert!(governs("Tumorverdacht", Tag::Nn, "auf"));
        assert!(governs("gewartet", Tag::Vvpp, "auf"));
        assert!(governs("nachzudenken", Tag::Vvizu, "ueber"));
        assert!(!governs("Verdacht", Tag::Nn, "mit"));
    }
}
