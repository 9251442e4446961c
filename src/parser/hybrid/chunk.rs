//! The chunks of a sentence.

use std::ops::{Index, Range};

use super::{Word, WordLink};
use crate::rules::{ChunkKind, Origin, Rules};
use crate::text::Cells;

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
