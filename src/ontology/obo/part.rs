//! The pieces of a line, and their escapes.

use std::borrow::Cow;

use memchr::memchr;

use crate::syntax::Span;

/// A piece of a line, as it is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part<'a> {
    pub raw: &'a str,
    pub span: Span,
}

impl<'a> Part<'a> {
    /// With its escapes resolved.
    pub fn text(self) -> Cow<'a, str> {
        if memchr(b'\\', self.raw.as_bytes()).is_none() {
            return Cow::Borrowed(self.raw);
        }
        let (mut text, mut letters) = (String::with_capacity(self.raw.len()), self.raw.chars().peekable());
        while let Some(letter) = letters.next() {
            match if letter == '\\' { letters.next() } else { None } {
                None => text.push(letter),
                Some('n') => text.push('\n'),
                Some('t') => text.push('\t'),
                Some('W') => text.push(' '),
                Some('\r' | '\n') => _ = letters.next_if_eq(&'\n'),
                Some(escaped) => text.push(escaped),
            }
        }
        Cow::Owned(text)
    }

    /// Without the quotes or the brackets around it.
    pub(super) fn inside(self) -> Self {
        self.slice(1, self.raw.len() - 2)
    }

    pub(super) fn slice(self, start: usize, length: usize) -> Self {
        let column = |offset: usize| self.span.end.min(self.span.start + offset as u32);
        let span = Span { start: column(start), end: column(start + length), ..self.span };
        Self { raw: &self.raw[start..start + length], span }
    }
}

/// Text as it must be written where it has no quotes, as a name is.
pub fn escape(text: &str) -> String {
    escaped(text, &['\\', '!', '{', '}'])
}

/// Text in quotes, as a definition or a synonym is written.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text, &['\\', '"']))
}

fn escaped(text: &str, special: &[char]) -> String {
    let mut written = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => written.push_str("\\n"),
            '\t' => written.push_str("\\t"),
            '\r' => {}
            _ if special.contains(&letter) => written.extend(['\\', letter]),
            _ => written.push(letter),
        }
    }
    written
}
