//! Changing a text, and finding the lines that changed.

use std::ops::Range;

use ropey::Rope;

use super::{LineEdit, line_text};

impl LineEdit {
    /// Replaces a range of (line, byte column) positions.
    pub fn replace(text: &mut Rope, range: Range<(u32, u32)>, new: &str) -> Self {
        let lines = text.len_lines();
        let offset = |(line, column): (u32, u32)| match line as usize {
            line if line < lines => text.byte_to_char(text.line_to_byte(line) + column as usize),
            _ => text.len_chars(),
        };
        let (start, end) = (offset(range.start), offset(range.end));
        let old = text.char_to_line(start)..text.char_to_line(end) + 1;
        text.remove(start..end);
        text.insert(start, new);
        Self { new: text.len_lines() + old.len() - lines, old }
    }

    /// All but the lines that two texts begin and end with alike.
    pub fn between(old: &Rope, new: &Rope) -> Self {
        let (old_lines, new_lines) = (old.len_lines(), new.len_lines());
        let head = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
        let alike = |back: &usize| line_text(old, old_lines - back) == line_text(new, new_lines - back);
        let tail = (1..=old_lines.min(new_lines) - head).take_while(alike).count();
        Self { old: head..old_lines - tail, new: new_lines - tail - head }
    }
}
