//! Positions as the client counts them, and its edits to a text.

use ropey::Rope;
use tower_lsp_server::ls_types::{Position, TextDocumentContentChangeEvent};

use crate::syntax::{LineEdit, line_text};

/// The unit of a position's column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    /// The line and the byte column. A position inside a character, or past the end, moves back to a valid one.
    pub fn decode(self, text: &Rope, Position { line, character }: Position) -> (u32, u32) {
        let last = text.len_lines() as u32 - 1;
        let (line, character) = if line > last { (last, usize::MAX) } else { (line, character as usize) };
        let written = line_text(text, line as usize);
        let column = match self {
            Self::Utf8 => written.floor_char_boundary(character),
            Self::Utf16 => {
                let mut units = 0;
                let past = written.char_indices().find(|(_, letter)| {
                    units += letter.len_utf16();
                    units > character
                });
                past.map_or(written.len(), |(at, _)| at)
            }
        };
        (line, column as u32)
    }

    /// The column of a byte of a line.
    pub fn column(self, line: &str, byte: u32) -> u32 {
        let before = &line[..line.floor_char_boundary(byte as usize)];
        match self {
            Self::Utf8 => before.len() as u32,
            Self::Utf16 => str_indices::utf16::count(before) as u32,
        }
    }

    /// Changes the text, and gives the lines that the changes touch between them.
    pub fn apply(self, text: &mut Rope, changes: &[TextDocumentContentChangeEvent]) -> LineEdit {
        let old = text.len_lines();
        // How many lines at each end are as they were.
        let (mut head, mut tail) = (old, old);
        for change in changes {
            let before = text.clone();
            let edit = match change.range {
                Some(range) => {
                    let (start, end) = (self.decode(text, range.start), self.decode(text, range.end));
                    LineEdit::replace(text, start.min(end)..start.max(end), &change.text)
                }
                None => {
                    *text = Rope::from_str(&change.text);
                    LineEdit::between(&before, text)
                }
            };
            (head, tail) = (head.min(edit.old.start), tail.min(before.len_lines() - edit.old.end));
        }
        let tail = tail.min(old.min(text.len_lines()) - head);
        LineEdit { old: head..old - tail, new: text.len_lines() - tail - head }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tower_lsp_server::ls_types::Range;

    use super::*;

    #[test]
    fn a_position_is_moved_to_a_character() {
        let text = Rope::from_str("я😀b\r\nc");
        let decode = |encoding: Encoding, line, column| encoding.decode(&text, Position::new(line, column));
        assert_eq!([1, 2, 3, 9].map(|column| decode(Encoding::Utf16, 0, column).1), [2, 2, 6, 7]);
        assert_eq!([1, 2, 5, 9].map(|column| decode(Encoding::Utf8, 0, column).1), [0, 2, 2, 7]);
        assert_eq!(decode(Encoding::Utf16, 7, 0), (1, 1));
        assert_eq!(Encoding::Utf16.column("я😀b", 6), 3);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn lines_outside_the_edit_are_unchanged(
            old in "[a😀\r\n]{0,12}",
            changes in prop::collection::vec((prop::option::weighted(0.9, [0..5u32, 0..3, 0..5, 0..3]), "[b\r\n]{0,3}"), 0..4),
        ) {
            let range = |[a, b, c, d]: [u32; 4]| Range::new(Position::new(a, b), Position::new(c, d));
            let changes = changes.into_iter().map(|(at, text)| TextDocumentContentChangeEvent { range: at.map(range), range_length: None, text });
            let lines = |text: &Rope| (0..text.len_lines()).map(|line| line_text(text, line).into_owned()).collect::<Vec<_>>();
            let mut text = Rope::from_str(&old);
            let mut patched = lines(&text);
            let edit = Encoding::Utf16.apply(&mut text, &changes.collect::<Vec<_>>());
            patched.splice(edit.old.clone(), lines(&text).drain(edit.old.start..edit.old.start + edit.new));
            prop_assert_eq!(patched, lines(&text));
        }
    }
}
