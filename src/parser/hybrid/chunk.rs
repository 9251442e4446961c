//! The chunks of a sentence, and the lattice that patterns see them as.

use std::ops::{Index, Range};

use super::{Mention, Word, WordLink};
use crate::rules::alphabet::{Chunks, Feature, Start, Symbol};
use crate::rules::pattern::Input;
use crate::rules::{ChunkKind, Origin, Rules};
use crate::text::Cells;
use crate::text::german::Tags;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChunkId(u32);

/// A word that is in no chunk, or a chunk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Word(usize),
    Chunk(ChunkId),
}

#[derive(Debug, Clone)]
pub struct Chunk {
    pub kind: ChunkKind,
    pub words: Range<usize>,
    /// Its head word.
    pub head: usize,
    pub cells: Cells,
    pub parts: Vec<Part>,
    pub maker: Maker,
}

#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub item: Item,
    /// Where the item's head word hangs; `None` for the chunk's head.
    pub link: Option<WordLink>,
    /// A repair has put a hyphen after it.
    pub hyphen: bool,
}

/// The rule that made a chunk, as an index into the rules of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Maker {
    Chunk(usize),
    Repair(usize),
}

impl Maker {
    pub fn origin(self, rules: &Rules) -> &Origin {
        match self {
            Self::Chunk(rule) => &rules.chunks[rule].origin,
            Self::Repair(rule) => &rules.repairs[rule].origin,
        }
    }
}

/// A tagged sentence with its chunks.
#[derive(Debug, Clone)]
pub struct Chunked {
    pub words: Vec<Word>,
    /// The chunker's reading: its outermost chunks, and the words between them.
    pub items: Vec<Item>,
    chunks: Vec<Chunk>,
}

impl Index<ChunkId> for Chunked {
    type Output = Chunk;

    fn index(&self, id: ChunkId) -> &Chunk {
        &self.chunks[id.0 as usize]
    }
}

impl Chunked {
    pub(super) fn new(words: Vec<Word>) -> Chunked {
        Chunked { items: (0..words.len()).map(Item::Word).collect(), chunks: Vec::with_capacity(words.len()), words }
    }

    /// Makes a chunk of `parts`, of which exactly one has no link.
    pub(super) fn add(&mut self, kind: ChunkKind, parts: Vec<Part>, maker: Maker) -> ChunkId {
        let head = parts.iter().find(|part| part.link.is_none()).unwrap_or(&parts[0]).item;
        let agreeing = parts.iter().filter(|part| part.link.is_none_or(|link| link.function.agrees()));
        let cells = agreeing.fold(Cells::ALL, |all, part| all.narrowed(self.cells(part.item)));
        let words = self.span(parts[0].item).start..self.span(parts[parts.len() - 1].item).end;
        self.chunks.push(Chunk { kind, words, head: self.head(head), cells, parts, maker });
        ChunkId(self.chunks.len() as u32 - 1)
    }

    pub fn span(&self, item: Item) -> Range<usize> {
        match item {
            Item::Word(word) => word..word + 1,
            Item::Chunk(chunk) => self[chunk].words.clone(),
        }
    }

    pub fn head(&self, item: Item) -> usize {
        match item {
            Item::Word(word) => word,
            Item::Chunk(chunk) => self[chunk].head,
        }
    }

    pub fn cells(&self, item: Item) -> Cells {
        match item {
            Item::Word(word) => self.words[word].cells,
            Item::Chunk(chunk) => self[chunk].cells,
        }
    }

    pub fn parts(&self, item: Item) -> &[Part] {
        match item {
            Item::Word(_) => &[],
            Item::Chunk(chunk) => &self[chunk].parts,
        }
    }

    /// The outermost chunks of the chunker's reading.
    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.items.iter().filter_map(|&item| self.chunk(item))
    }

    /// The chunks of every reading, at any depth.
    pub fn all(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter()
    }

    pub fn chunk(&self, item: Item) -> Option<&Chunk> {
        if let Item::Chunk(chunk) = item { Some(&self[chunk]) } else { None }
    }

    /// Reports each word of an item but its head, with the word's link.
    pub fn inner_links(&self, item: Item, report: &mut impl FnMut(usize, WordLink)) {
        for part in self.parts(item) {
            if let Some(link) = part.link {
                report(self.head(part.item), link);
            }
            self.inner_links(part.item, report);
        }
    }
}

/// What a pattern is matched against. Its positions are words.
pub(super) struct View<'a> {
    pub sentence: &'a Chunked,
    pub terms: &'a [Mention],
    pub rules: &'a Rules,
    /// The outermost item that each word is in.
    pub owners: &'a [Item],
    /// Repairs see into chunks. To the cascade, a chunk hides its words.
    pub sees_inside: bool,
}

impl View<'_> {
    pub fn may_start(&self, start: Start, at: usize) -> bool {
        let is_first = |item| match item {
            Item::Word(word) => {
                let word = &self.sentence.words[word];
                word.tag.is(start.tags) || start.words.may_have(&word.folded)
            }
            Item::Chunk(chunk) => start.kinds.contains(self.sentence[chunk].kind),
        };
        if self.sees_inside { self.items_at(at).any(is_first) } else { is_first(self.owners[at]) }
    }

    /// The items that begin at a word, the outermost first.
    fn items_at(&self, at: usize) -> impl Iterator<Item = Item> {
        let inner = move |&item: &Item| {
            let parts = if self.sees_inside { self.sentence.parts(item) } else { &[] };
            parts.iter().map(|part| part.item).find(|&part| at < self.sentence.span(part).end)
        };
        std::iter::successors(self.owners.get(at).copied(), inner)
            .filter(move |&item| self.sentence.span(item).start == at)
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
        (self.sees_inside || self.sentence.span(self.owners[last]).end == end).then_some((Item::Word(last), end))
    }
}

impl Input<Chunks> for View<'_> {
    type Item = Item;

    fn item(&self, symbol: &Symbol, at: usize, nth: usize) -> Option<(Item, usize)> {
        if !self.sees_inside && symbol.concepts.is_empty() {
            let item = *self.owners.get(at).filter(|&&item| nth == 0 && self.is_match(symbol, item))?;
            return Some((item, self.sentence.span(item).end));
        }
        let items = self
            .items_at(at)
            .filter(|&item| self.is_match(symbol, item))
            .map(|item| (item, self.sentence.span(item).end));
        let terms = symbol.concepts.iter().flat_map(|&pattern| {
            self.terms.iter().filter(move |term| term.words.start == at && self.rules.is_match(pattern, term.concept))
        });
        items.chain(terms.filter_map(|term| self.term(term))).nth(nth)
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
