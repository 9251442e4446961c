//! An OBO file as a list of blocks.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use ropey::Rope;

use super::{Block, Clause, Link, Part, Stanza, Tag};
use crate::syntax::{Diagnostic, FileId, LineEdit, Place, Span};

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Document {
    pub file: FileId,
    /// Each with its first line. There is at least one.
    blocks: Arc<[(u32, Arc<Block>)]>,
}

/// Few enough to read again at each keystroke, and enough that the largest file has only a few thousand blocks.
const BLOCK_LINES: usize = if cfg!(test) { 4 } else { 1024 };

impl Document {
    pub fn new(file: FileId, text: &Rope) -> Self {
        Self { file, blocks: read(text, 0..text.len_lines()).into() }
    }

    /// The document of `text`, which differs by `edit` from the text that this one was made of.
    pub fn edited(&self, text: &Rope, edit: &LineEdit) -> Self {
        // An edit of a block's first line may join its first stanza to the block before.
        let first = self.block_at(edit.old.start.saturating_sub(1) as u32);
        let after = self.blocks.partition_point(|&(line, _)| (line as usize) < edit.old.end).max(first + 1);
        let moved = |line: u32| line as usize + edit.new - edit.old.len();
        let end = self.blocks.get(after).map_or(text.len_lines(), |&(line, _)| moved(line));
        let fresh = read(text, self.blocks[first].0 as usize..end);
        let rest = self.blocks[after..].iter().map(|(line, block)| (moved(*line) as u32, Arc::clone(block)));
        Self { file: self.file, blocks: self.blocks[..first].iter().cloned().chain(fresh).chain(rest).collect() }
    }

    fn block_at(&self, line: u32) -> usize {
        self.blocks.partition_point(|&(first, _)| first <= line) - 1
    }

    pub(super) fn block(&self, index: usize) -> Placed<'_> {
        let (line, block) = &self.blocks[index];
        Placed { file: self.file, line: *line, block }
    }

    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Placed<'_>> {
        (0..self.blocks.len()).map(|index| self.block(index))
    }

    /// The header first.
    pub fn stanzas(&self) -> impl Iterator<Item = Stanza<'_>> {
        self.blocks().flat_map(Placed::stanzas)
    }

    pub fn header(&self) -> Stanza<'_> {
        self.block(0).stanza(0)
    }

    pub fn stanza_at(&self, line: u32) -> Stanza<'_> {
        let placed = self.block(self.block_at(line));
        placed.stanza(placed.block.frames.partition_point(|frame| placed.line + frame.lines.start <= line) - 1)
    }

    pub fn imports(&self) -> impl Iterator<Item = Part<'_>> {
        self.header().tagged(Tag::Import).map(|import| import.value)
    }

    /// The lines that may have an `! ontolens:` comment, found without searching the text again.
    pub fn directives(&self) -> Vec<u32> {
        self.blocks().flat_map(|placed| placed.block.directives.iter().map(move |line| placed.line + line)).collect()
    }

    /// The lines that could not be read.
    pub fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.blocks().flat_map(|placed| {
            placed.block.faults.iter().map(move |&(span, message)| {
                let place = Place { file: placed.file, span: Span { line: placed.line + span.line, ..span } };
                Diagnostic::new("syntax", place, message)
            })
        })
    }
}

/// The blocks of these lines, which begin with a stanza or are the start of the file.
fn read(text: &Rope, lines: Range<usize>) -> Vec<(u32, Arc<Block>)> {
    let next = |&start: &usize| {
        let from = Some(start + BLOCK_LINES).filter(|from| from + BLOCK_LINES / 2 < lines.end)?;
        (from..lines.end).zip(text.lines_at(from)).find(|(_, line)| line.get_byte(0) == Some(b'[')).map(|(at, _)| at)
    };
    let mut bounds: Vec<usize> = std::iter::successors(Some(lines.start), next).collect();
    bounds.push(lines.end);
    let block = |bounds: &[usize]| {
        let part = text.byte_slice(text.line_to_byte(bounds[0])..text.line_to_byte(bounds[1]));
        (bounds[0] as u32, Arc::new(Block::read(part.into(), bounds[0] == 0)))
    };
    bounds.par_windows(2).map(block).collect()
}

/// A block at its place in a file.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub file: FileId,
    pub line: u32,
    pub block: &'a Block,
}

impl<'a> Placed<'a> {
    pub fn stanzas(self) -> impl Iterator<Item = Stanza<'a>> {
        self.block.frames.iter().map(move |frame| Stanza { placed: self, frame })
    }

    pub fn stanza(self, index: usize) -> Stanza<'a> {
        Stanza { placed: self, frame: &self.block.frames[index] }
    }

    /// The clause on a line of the block.
    pub fn clause(self, line: u32) -> Option<Clause<'a>> {
        Some(Clause::read(self.block.tag(line)?, self.block.whole_line(line), self.line + line))
    }

    /// The id of one of its links.
    pub fn id(self, link: &Link) -> Part<'a> {
        self.clause(link.line).and_then(|it| it.words.get(usize::from(link.word)).copied()).unwrap_or_default()
    }

    pub fn place(self, span: Span) -> Place {
        Place { file: self.file, span }
    }

    /// What `check` finds in the block, with lines that count from the block's first. It runs once for a block,
    /// wherever edits move it, so it must be the same function each time and read nothing else.
    pub fn findings(self, check: impl FnOnce(Self) -> Vec<Diagnostic>) -> &'a [Diagnostic] {
        self.block.findings.get_or_init(|| check(Self { line: 0, ..self }))
    }

    pub fn lines(self) -> Range<u32> {
        self.line..self.line + self.block.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn summary(document: &Document) -> Vec<String> {
        let stanza = |it: Stanza| format!("{} {:?} {:?}", it.kind(), it.lines(), it.clauses().collect::<Vec<_>>());
        document.stanzas().map(stanza).chain(document.problems().map(|it| format!("{it:?}"))).collect()
    }

    fn rope(lines: &[&str]) -> Rope {
        lines.iter().flat_map(|line| [*line, "\r\n"]).collect()
    }

    #[test]
    fn reading_goes_on_after_a_bad_line() {
        let text = rope(&["[Term]", "id: X:1", "no tag here", "def: \"a \\", "b\" []", "name: one"]);
        let document = Document::new(FileId(0), &text);
        assert_eq!(document.problems().map(|it| it.place.span.line).collect::<Vec<_>>(), [2]);
        assert_eq!(document.stanza_at(2).reference(), "X:1 ! one");
        assert_eq!(document.stanza_at(2).first(Tag::Def).unwrap().content().text(), "a b");
    }

    proptest! {
        #[test]
        fn an_edit_gives_what_a_fresh_reading_does(old in lines(40), new in lines(6), start in 0..40usize, cut in 0..9usize) {
            let replaced = start.min(old.len())..(start + cut).min(old.len());
            let mut lines = old.clone();
            lines.splice(replaced.clone(), new.clone());
            let edit = LineEdit { old: replaced, new: new.len() };
            let edited = Document::new(FileId(0), &rope(&old)).edited(&rope(&lines), &edit);
            prop_assert_eq!(summary(&edited), summary(&Document::new(FileId(0), &rope(&lines))));
        }

        #[test]
        fn any_line_can_be_read(line in r#"(name|is_a|def|synonym|xref|property_value):[ é\\"!{}\[\],=a\n]{0,14}"#) {
            let text = Rope::from_str(&line);
            for clause in Document::new(FileId(0), &text).header().clauses() {
                for part in clause.listed_xrefs().chain(clause.words).chain([clause.content()]) {
                    prop_assert!(part.span.end as usize <= text.line(part.span.line as usize).len_bytes());
                }
            }
        }
    }

    fn lines(most: usize) -> impl Strategy<Value = Vec<&'static str>> {
        let lines = ["[Term]", "[Term]", "id: X:1", "name: a\\", "is_a: X:2 ! b", "", "bad", "[Typedef"];
        prop::collection::vec(prop::sample::select(lines.to_vec()), 0..most)
    }
}
