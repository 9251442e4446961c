//! A word on its way through the pipeline.

use std::ops::Range;

use super::feature::FeatureKey;
use crate::ontology::ConceptId;
use crate::text::german::{Shape, Suffixes, Tag, Tags, cells, fold, possible_tags, without_infix};
use crate::text::{Cells, Deprel, Token};

/// A token with what the tagger has made of it.
#[derive(Debug, Clone)]
pub struct Word {
    /// Its tokens in the text.
    pub tokens: Range<u32>,
    /// Lower case, with umlauts written out.
    pub folded: String,
    pub shape: Shape,
    pub tag: Tag,
    /// The probability of the tag, given the sentence.
    pub confidence: f32,
    /// The next most probable tag, if the tagger is in doubt.
    pub(crate) rival: Option<Tag>,
    /// The cases, numbers and genders that it can have.
    pub cells: Cells,
    /// The tags that the tagger may choose from.
    pub(crate) allowed: Tags,
    /// The tags that the lexicon suggests.
    pub(crate) possible: Tags,
    pub(crate) key: FeatureKey,
}

/// A term of the ontology, over a range of the sentence's words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention {
    pub words: Range<usize>,
    pub concept: ConceptId,
}

/// Where a word hangs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WordLink {
    /// The index of a word of the same sentence; `None` for the root.
    pub head: Option<usize>,
    pub function: Deprel,
}

impl WordLink {
    pub const ROOT: WordLink = WordLink { head: None, function: Deprel::Root };

    pub fn to(head: usize, function: Deprel) -> WordLink {
        WordLink { head: Some(head), function }
    }
}

impl Word {
    /// The word that these tokens make, not yet tagged.
    pub(super) fn at(text: &str, all: &[Token], tokens: Range<u32>) -> Word {
        Word { tokens: tokens.clone(), ..Word::new(&text[bytes(all, &tokens)]) }
    }

    /// Where it is in the text.
    pub fn bytes(&self, all: &[Token]) -> Range<usize> {
        bytes(all, &self.tokens)
    }

    /// A word that is in no text.
    pub(crate) fn new(text: &str) -> Word {
        let (folded, shape) = (fold(text), Shape::of(text));
        let possible = if shape == Shape::Number { Tags::NONE } else { possible_tags(&folded) };
        let allowed = match shape {
            Shape::Sign => sign_tags(text),
            Shape::Number if !text.ends_with('.') => Tag::Card.into(),
            Shape::Number => Tags::of(&[Tag::Card, Tag::Adja]),
            // "Z." and "V." of "Z. n." and "V. a."
            Shape::Capitals if text.ends_with('.') && text.len() == 2 => Tags::of(&[Tag::Nn, Tag::Ne]),
            _ if text.ends_with('-') => Tag::Trunc.into(),
            Shape::Lower if possible == Tag::Adv.into() && (text.len() <= 2 || text.ends_with('.')) => possible,
            Shape::Lower if !possible.is_empty() && !possible.meets(Tags::OPEN) => possible,
            Shape::Lower if possible.is_empty() && text.ends_with('.') => {
                Tags::of(&[Tag::Adja, Tag::Adjd, Tag::Adv, Tag::Nn])
            }
            _ => Tags::ANY.without(Tags::PUNCTUATION | Tags::LATIN),
        };
        let key = match shape {
            Shape::Number => FeatureKey::of(
                folded.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect::<Vec<_>>(),
            ),
            _ => FeatureKey::of(&folded),
        };
        Word {
            tokens: 0..0,
            folded,
            shape,
            tag: Tag::Xy,
            confidence: 0.0,
            rival: None,
            cells: Cells::ALL,
            allowed,
            possible,
            key,
        }
    }

    pub(crate) fn set_tag(&mut self, tag: Tag, confidence: f32) {
        (self.tag, self.confidence) = (tag, confidence);
        self.cells = if self.shape == Shape::Capitals { Cells::ALL } else { cells(&self.folded, tag) };
    }

    /// Its possible cases, genders and numbers, as CoNLL-U writes them. A verb has only a number.
    pub fn features(&self) -> String {
        let cells = match self.tag {
            Tag::Appr => self.cells.any_gender(),
            tag if tag.is(Tags::VERB) => self.cells.any_of_number(),
            _ => self.cells,
        };
        crate::text::german::features(cells)
    }

    pub fn is_punctuation(&self) -> bool {
        self.tag.is(Tags::PUNCTUATION)
    }

    /// The hash of the last `length` bytes.
    pub(crate) fn suffix(&self, length: usize) -> FeatureKey {
        FeatureKey::of(&self.folded.as_bytes()[self.folded.len().saturating_sub(length)..])
    }

    /// The hash of the word without its ending, which most forms of a verb or an adjective share.
    pub(crate) fn stem(&self) -> FeatureKey {
        if self.shape == Shape::Number { self.key } else { FeatureKey::of(stem(&self.folded)) }
    }

    /// The same for a tagged verb, whose participle and infinitive with *zu* share it too.
    pub(crate) fn verb_stem(&self) -> FeatureKey {
        let parts = match self.tag {
            Tag::Vvpp => without_infix(&self.folded, "ge"),
            Tag::Vvizu => without_infix(&self.folded, "zu"),
            _ => None,
        };
        parts.map_or_else(|| self.stem(), |parts| FeatureKey::of(stem(&parts.concat())))
    }
}

/// A folded word without the ending of a verb, an adjective or a noun.
pub(super) fn stem(word: &str) -> &str {
    static ENDINGS: Suffixes = Suffixes::new(&[
        "test", "eten", "ten", "tet", "ete", "est", "te", "en", "em", "er", "es", "et", "st", "e", "t", "n", "s",
    ]);
    // "wartet" and "warten" have to lose the same letters.
    let stem = ENDINGS.stems(word).find(|stem| stem.len() > 2).unwrap_or(word);
    stem.strip_suffix('t').filter(|stem| stem.len() > 2).unwrap_or(stem)
}

fn bytes(all: &[Token], tokens: &Range<u32>) -> Range<usize> {
    all[tokens.start as usize].start as usize..all[tokens.end as usize - 1].end as usize
}

fn sign_tags(text: &str) -> Tags {
    match text.chars().next() {
        Some(',') => Tag::Comma.into(),
        Some('.') if text.len() > 1 => Tag::Bracket.into(),
        Some('.' | '!' | '?' | ':' | ';') => Tag::Stop.into(),
        Some('%' | '‰' | '€' | '$' | '£' | '§' | '°') => Tag::Nn.into(),
        Some('&') => Tag::Kon.into(),
        Some('+' | '=' | '<' | '>' | '≤' | '≥' | '±' | '×' | '®' | '#' | '@' | '→') => Tag::Xy.into(),
        _ => Tag::Bracket.into(),
    }
}
