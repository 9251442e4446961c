//! A sentence as the patterns of `chunk` and `repair` rules see it: a lattice whose positions are words.

use super::{Chunked, Item, Mention};
use crate::rules::Rules;
use crate::rules::alphabet::{Chunks, Feature, Start, Symbol};
use crate::rules::pattern::Input;
use crate::text::german::Tags;

pub struct View<'a> {
    pub sentence: &'a Chunked,
    pub terms: &'a [Mention],
    pub rules: &'a Rules,
    /// One for each word.
    pub places: &'a [Place],
    /// Repairs see into chunks. To the cascade, a chunk hides its words.
    pub sees_inside: bool,
}

/// What there is at a word.
#[derive(Clone, Copy)]
pub struct Place {
    /// The outermost item that the word is in.
    pub owner: Item,
    /// All that a pattern can take here.
    pub start: Start,
}

impl Place {
    /// Where an item begins, without the items inside it.
    pub fn of(sentence: &Chunked, owner: Item) -> Place {
        let start = match owner {
            Item::Word(word) => Start::word(sentence.words[word].tag, &sentence.words[word].folded),
            Item::Chunk(chunk) => Start::chunk(sentence[chunk].kind),
        };
        Place { owner, start }
    }

    /// The place of each word, for a view that sees inside.
    pub fn all(sentence: &Chunked) -> Vec<Place> {
        let mut places = Vec::with_capacity(sentence.words.len());
        for &owner in &sentence.items {
            places.resize(sentence.span(owner).end, Place { owner, start: Start::default() });
            add_starts(sentence, owner, &mut places);
        }
        places
    }
}

fn add_starts(sentence: &Chunked, item: Item, places: &mut [Place]) {
    let start = &mut places[sentence.span(item).start].start;
    *start = *start | Place::of(sentence, item).start;
    sentence.parts(item).iter().for_each(|part| add_starts(sentence, part.item, places));
}

impl View<'_> {
    /// The `nth` match among the items that begin at a word, the outermost first, and then among the terms.
    fn search(&self, symbol: &Symbol, at: usize, nth: usize) -> Option<(Item, usize)> {
        let inner = |&item: &Item| {
            let parts = if self.sees_inside { self.sentence.parts(item) } else { &[] };
            parts.iter().map(|part| part.item).find(|&part| at < self.sentence.span(part).end)
        };
        let items = std::iter::successors(Some(self.places[at].owner), inner)
            .filter(|&item| self.sentence.span(item).start == at && self.is_match(symbol, item))
            .map(|item| (item, self.sentence.span(item).end));
        let terms = symbol.concepts.iter().flat_map(|&pattern| {
            self.terms.iter().filter(move |term| term.words.start == at && self.rules.is_match(pattern, term.concept))
        });
        items.chain(terms.filter_map(|term| self.term(term))).nth(nth)
    }

    fn is_match(&self, symbol: &Symbol, item: Item) -> bool {
        match item {
            Item::Word(word) => {
                let word = &self.sentence.words[word];
                word.tag.is(symbol.tags) || symbol.has_word(&word.folded)
            }
            Item::Chunk(chunk) => symbol.kinds.contains(self.sentence[chunk].kind),
        }
    }

    /// The term as an item, which has the features of its last word. It may not end inside a hidden chunk.
    fn term(&self, term: &Mention) -> Option<(Item, usize)> {
        let (last, end) = (term.words.end - 1, term.words.end);
        (self.sees_inside || self.sentence.span(self.places[last].owner).end == end).then_some((Item::Word(last), end))
    }
}

impl Input<Chunks> for View<'_> {
    type Item = Item;

    fn start(&self, at: usize) -> Start {
        self.places.get(at).map_or_else(Start::default, |place| place.start)
    }

    #[inline]
    fn item(&self, symbol: &Symbol, at: usize, nth: usize) -> Option<(Item, usize)> {
        let place = &self.places[at];
        let only = match (symbol.concepts.is_empty(), self.sees_inside) {
            (true, false) => place.owner,
            (true, true) if symbol.kinds.is_empty() => Item::Word(at),
            _ => return self.search(symbol, at, nth),
        };
        (nth == 0 && self.is_match(symbol, only)).then(|| (only, self.sentence.span(only).end))
    }

    fn feature(&self, item: Item, feature: Feature) -> Option<u64> {
        let (head, cells) = (&self.sentence.words[self.sentence.head(item)], self.sentence.cells(item));
        Some(match feature {
            Feature::Case => cells.any_gender().bits().into(),
            Feature::Number => cells.any_of_number().bits().into(),
            Feature::Gender => cells.any_case().bits().into(),
            Feature::Agreement => cells.bits().into(),
            Feature::Tag => Tags::from(head.tag).bits(),
            Feature::Shape => 1 << head.shape as u8,
        })
    }
}
