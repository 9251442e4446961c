//! Scans one line for words, quotes and brackets.

use memchr::{memchr2, memchr3};

use super::Part;
use crate::syntax::Span;

/// Where a line is wrong, and how.
pub type Fault = (Span, &'static str);

/// Between its calls it rests on a byte that is not blank, or at the end.
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    line: u32,
    /// The text is several lines, each but the last ending in `\`.
    is_continued: bool,
}

impl<'a> Cursor<'a> {
    /// At the start of `text`, which is line `line` of its file.
    pub fn new(text: &'a str, line: u32) -> Self {
        Self { text, at: 0, line, is_continued: memchr2(b'\n', b'\r', text.as_bytes()).is_some() }
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn skip_blanks(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        if self.is_continued && ["\\\n", "\\\r"].iter().any(|it| self.text[self.at..].starts_with(it)) {
            self.at += 1;
            self.skip_blanks();
        }
    }

    /// Its span ends with its first line.
    fn part(&self, start: usize, end: usize) -> Part<'a> {
        let raw = &self.text[start..end];
        if !self.is_continued {
            return Part { raw, span: Span { line: self.line, start: start as u32, end: end as u32 } };
        }
        let before = &self.text[..start];
        let column = start - before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line = self.line + before.matches('\n').count().max(before.matches('\r').count()) as u32;
        let length = raw.find(['\n', '\r']).unwrap_or(raw.len());
        Part { raw, span: Span { line, start: column as u32, end: (column + length) as u32 } }
    }

    pub fn trimmed(&self, start: usize, end: usize) -> Part<'a> {
        let start = end - self.text[start..end].trim_start().len();
        self.part(start, start + self.text[start..end].trim_end().len())
    }

    pub fn fault(&self, message: &'static str) -> Fault {
        (self.trimmed(self.at, self.text.len()).span, message)
    }

    fn take(&mut self, length: usize) -> Part<'a> {
        let part = self.part(self.at, self.at + length);
        self.at += length;
        self.skip_blanks();
        part
    }

    /// Up to a blank, a `!`, a `{` or one of the `stops`. A text in quotes is no word.
    pub fn word(&mut self, stops: &[u8]) -> Option<Part<'a>> {
        let mut letters = self.text[self.at..].char_indices();
        let length = loop {
            match letters.next() {
                None => break self.text.len() - self.at,
                Some((_, '\\')) => _ = letters.next(),
                Some((0, '"')) => return None,
                Some((at, '!' | '{')) => break at,
                Some((at, letter))
                    if letter.is_whitespace() || letter.is_ascii() && stops.contains(&(letter as u8)) =>
                {
                    break at;
                }
                Some(_) => {}
            }
        };
        (length > 0).then(|| self.take(length))
    }

    pub fn quoted(&mut self) -> Result<Option<Part<'a>>, Fault> {
        if self.peek() != Some(b'"') {
            return Ok(None);
        }
        let end = closing_quote(self.text.as_bytes(), self.at).ok_or_else(|| self.fault("this quote is not closed"))?;
        Ok(Some(self.take(end + 1 - self.at).inside()))
    }

    pub fn enclosed(&mut self, open: u8, close: u8, unclosed: &'static str) -> Result<Option<Part<'a>>, Fault> {
        if self.peek() != Some(open) {
            return Ok(None);
        }
        let end = unquoted(&self.text[self.at..], close).ok_or_else(|| self.fault(unclosed))?;
        Ok(Some(self.take(end + 1)))
    }

    /// Free text often has a `!` or a `{` that no one escaped, so only one that begins a word can end it.
    pub fn skip_text(&mut self) {
        let text = self.text;
        let ends = |&at: &usize| {
            let begins_word = at == self.at || text.as_bytes()[at - 1].is_ascii_whitespace();
            begins_word && (text.as_bytes()[at] == b'!' || are_qualifiers(&text[at..]))
        };
        let mut marks = memchr::memchr2_iter(b'!', b'{', &text.as_bytes()[self.at..]).map(|at| self.at + at);
        self.at = marks.find(ends).unwrap_or(text.len());
    }
}

/// Whether the rest of a line is `{name=value}`, and perhaps a comment.
fn are_qualifiers(rest: &str) -> bool {
    let name = rest[1..].trim_start().split([' ', '}', '{']).next().unwrap_or_default();
    let after = || Some(rest[unquoted(rest, b'}')? + 1..].trim_start());
    name.contains('=') && after().is_some_and(|after| after.is_empty() || after.starts_with('!'))
}

fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening + 1;
    loop {
        at += memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at);
        }
        at += 2;
    }
}

/// The first `wanted` that is neither escaped nor in quotes.
pub fn unquoted(text: &str, wanted: u8) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    loop {
        at += memchr3(wanted, b'"', b'\\', bytes.get(at..)?)?;
        at = match bytes[at] {
            b'\\' => at + 2,
            b'"' => closing_quote(bytes, at).unwrap_or(at) + 1,
            _ => return Some(at),
        };
    }
}
