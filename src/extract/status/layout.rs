//! How a text is set on the page: its lines, bullets and colons.

use std::ops::Range;

use crate::text::{Gap, Token, TokenKind, is_capitals, is_hyphen};

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
}

/// How many tokens a heading or a label can have.
const LONGEST_LABEL: usize = 12;

impl Layout<'_> {
    pub fn end(self) -> u32 {
        self.tokens.len() as u32
    }

    pub fn sign(self, at: u32) -> Option<char> {
        if let TokenKind::Sign(sign) = self.tokens.get(at as usize)?.kind { Some(sign) } else { None }
    }

    pub fn sign_before(self, at: u32) -> Option<char> {
        self.sign(at.checked_sub(1)?)
    }

    /// A line that only goes on with a long one is no new line. The end of the text is one.
    pub fn starts_line(self, at: u32) -> bool {
        self.tokens.get(at as usize).is_none_or(|token| match token.gap {
            Gap::Line => true,
            Gap::Wrap => !token.text(self.text).starts_with(char::is_lowercase) || self.sign_before(at) == Some(':'),
            Gap::None | Gap::Space => false,
        })
    }

    pub fn follows_blank_line(self, at: u32) -> bool {
        let space = self.space_before(at);
        space.matches(['\n', '\r']).count() - space.matches("\r\n").count() > 1
    }

    /// How far in the line of a token is set. A bullet or an item's number counts as one more column.
    pub fn depth(self, at: u32) -> usize {
        let first = (0..=at).rev().take(4 * LONGEST_LABEL).find(|&at| self.starts_line(at)).unwrap_or(at);
        let indent = self.space_before(first).rsplit(['\n', '\r']).next().unwrap_or_default();
        let is_bulleted = match self.tokens[first as usize].kind {
            TokenKind::Sign(sign) => is_hyphen(sign) || "*•·▪●◦".contains(sign),
            TokenKind::Number => matches!(self.sign(first + 1), Some('.' | ')')),
            TokenKind::Word => false,
        };
        indent.matches([' ', '\t']).count() + usize::from(is_bulleted)
    }

    /// The words from `first` up to the next sign or the end of the line, if they are few.
    pub fn label(self, first: u32) -> Option<Range<u32>> {
        let is_end = |&at: &u32| {
            at > first && self.starts_line(at) || self.sign(at).is_some_and(|sign| !matches!(sign, '/' | '&' | '*'))
        };
        (first..).take(LONGEST_LABEL).find(is_end).map(|end| first..end.min(self.end()))
    }

    /// They fill a line, in capitals, and are too long for an abbreviation.
    pub fn is_shouted(self, words: Range<u32>) -> bool {
        let Some(tokens @ [first, ..]) = self.tokens.get(words.start as usize..words.end as usize) else {
            return false;
        };
        let written = &self.text[first.start as usize..tokens[tokens.len() - 1].end as usize];
        self.starts_line(words.start) && self.starts_line(words.end) && written.len() > 5 && is_capitals(written)
    }

    fn space_before(&self, at: u32) -> &str {
        let start = at.checked_sub(1).map_or(0, |last| self.tokens[last as usize].end);
        &self.text[start as usize..self.tokens[at as usize].start as usize]
    }
}
