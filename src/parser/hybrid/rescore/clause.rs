//! Where each word stands in its clause: a rough stand-in for the topological fields of German.

use crate::parser::hybrid::{Chunked, Item, Word};
use crate::text::german::{Tag, Tags};

/// What a clause began with. The numbers are features, so a model depends on their order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Opener {
    /// The start of the sentence.
    #[default]
    None,
    Comma,
    Stop,
    Conjunction,
    Subjunction,
    Relative,
}

impl Opener {
    pub fn is_subordinate(self) -> bool {
        matches!(self, Self::Subjunction | Self::Relative)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub opener: Opener,
    /// How many chunks have come since the opener.
    pub position: u8,
    /// Each is a [`verb_class`]: of the nearest verbs in its clause, and of the last finite verb in second position.
    pub left_verb: u8,
    pub right_verb: u8,
    pub main_verb: u8,
}

pub fn places(sentence: &Chunked) -> Vec<Place> {
    let words = &sentence.words;
    let ends_clause = |word: &Word| matches!(word.tag, Tag::Comma | Tag::Stop);
    let (mut places, mut place) = (Vec::with_capacity(words.len()), Place::default());
    for &item in &sentence.items {
        for word in &words[sentence.span(item)] {
            places.push(place);
            match word.tag {
                Tag::Comma if item == Item::Word(places.len() - 1) => {
                    place = Place { opener: Opener::Comma, main_verb: place.main_verb, ..Place::default() }
                }
                Tag::Stop => place = Place { opener: Opener::Stop, ..Place::default() },
                Tag::Kon if item == Item::Word(places.len() - 1) && !place.opener.is_subordinate() => {
                    (place.opener, place.position) = (Opener::Conjunction, 0)
                }
                Tag::Kous | Tag::Koui => (place.opener, place.left_verb) = (Opener::Subjunction, 0),
                tag if tag.is(Tags::RELATIVE) => (place.opener, place.left_verb) = (Opener::Relative, 0),
                tag if tag.is(Tags::FINITE) && !place.opener.is_subordinate() => {
                    (place.left_verb, place.main_verb) = (verb_class(word), verb_class(word))
                }
                tag if tag.is(Tags::VERB) => place.left_verb = verb_class(word),
                _ => {}
            }
        }
        place.position = place.position.saturating_add(matches!(item, Item::Chunk(_)).into());
    }
    let mut right_verb = 0;
    for (place, word) in places.iter_mut().zip(words).rev() {
        place.right_verb = right_verb;
        right_verb = if ends_clause(word) {
            0
        } else if word.tag.is(Tags::VERB) {
            verb_class(word)
        } else {
            right_verb
        };
    }
    places
}

/// *sein* may be a copula and *haben* a full verb, so the auxiliaries are told apart. It is 0 for what is no verb.
pub fn verb_class(word: &Word) -> u8 {
    let starts_with = |stems: &[&str]| stems.iter().any(|stem| word.folded.starts_with(stem));
    let lemma = match word.tag {
        Tag::Vvfin | Tag::Vvimp | Tag::Vvinf | Tag::Vvizu => 1,
        Tag::Vvpp => 2,
        Tag::Vmfin | Tag::Vminf | Tag::Vmpp => 3,
        tag if !tag.is(Tags::AUXILIARY) => return 0,
        _ if starts_with(&["wuerd"]) => 3,                        // as a modal
        _ if starts_with(&["h", "geh"]) => 4,                     // haben
        _ if starts_with(&["we", "wi", "wu", "wo", "gewo"]) => 5, // werden
        _ => 6,                                                   // sein
    };
    lemma * 2 + u8::from(word.tag.is(Tags::FINITE))
}
