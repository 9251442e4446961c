//! One line: `tag: value {qualifiers} ! comment`.

use std::borrow::Cow;

use arrayvec::ArrayVec;
use memchr::{memchr, memchr2, memchr3};

use super::tag::Shape;
use super::{Scope, Tag};
use crate::syntax::Span;

/// As much of a line as could be read.
#[derive(Clone, Debug)]
pub struct Clause<'a> {
    pub tag: Tag,
    /// The tag as it is written.
    pub name: Part<'a>,
    /// All between the colon and the qualifiers.
    pub value: Part<'a>,
    /// The parts of the value that are not in quotes or brackets.
    pub words: ArrayVec<Part<'a>, 3>,
    /// Without its quotes.
    pub quoted: Option<Part<'a>>,
    /// Without their brackets.
    pub xrefs: Option<Part<'a>>,
    /// With their braces.
    pub qualifiers: Option<Part<'a>>,
    /// Without its `!`.
    pub comment: Option<Part<'a>>,
    pub fault: Option<(Span, &'static str)>,
}

/// A piece of a line, as it is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part<'a> {
    pub raw: &'a str,
    pub span: Span,
}

impl<'a> Clause<'a> {
    /// A line on its own, if it has a tag.
    pub fn parse(text: &'a str) -> Option<Self> {
        Some(Self::read(super::block::tag_of(unindented(text))?, text, 0))
    }

    /// `text` is line `line` of its file, and has a colon after its tag.
    pub(super) fn read(tag: Tag, text: &'a str, line: u32) -> Self {
        let mut cursor = Cursor { text, at: 0, line, is_continued: memchr2(b'\n', b'\r', text.as_bytes()).is_some() };
        let colon = text.find(':').unwrap_or(text.len());
        let name = cursor.trimmed(text.len() - unindented(text).len(), colon);
        cursor.at = text.len().min(colon + 1);
        cursor.skip_blanks();
        let start = cursor.at;
        let (value, words) = (Part::default(), ArrayVec::new());
        let mut clause =
            Self { tag, name, value, words, quoted: None, xrefs: None, qualifiers: None, comment: None, fault: None };
        let read = clause.read_value(&mut cursor);
        clause.value = cursor.trimmed(start, cursor.at);
        clause.fault = read.and_then(|()| clause.read_trailer(&mut cursor)).err();
        clause
    }

    fn read_value(&mut self, cursor: &mut Cursor<'a>) -> Result<(), Fault> {
        match self.tag.shape() {
            Shape::Text => cursor.skip_text(),
            Shape::Boolean => {
                self.read_words(cursor, 1, 1, "`true` or `false` is missing")?;
                if !matches!(self.words[0].raw, "true" | "false") {
                    return Err((self.words[0].span, "this must be `true` or `false`"));
                }
            }
            Shape::Ids(2, most) => self.read_words(cursor, 2, most, "a relation and then an id are needed here")?,
            Shape::Ids(least, most) => self.read_words(cursor, least, most, "an id is missing")?,
            Shape::Definition | Shape::Synonym => {
                self.quoted = Some(cursor.quoted()?.ok_or_else(|| cursor.fault("this text must be in quotes"))?);
                self.read_words(cursor, 0, if self.tag == Tag::Synonym { 2 } else { 0 }, "")?;
                self.xrefs = cursor.enclosed(b'[', b']', "this list of xrefs has no closing `]`")?.map(Part::inside);
                if self.words.len() == 2 && self.words[0].raw.parse::<Scope>().is_err() {
                    return Err((self.words[0].span, "the scope must be EXACT, NARROW, BROAD or RELATED"));
                }
            }
            Shape::Xref => {
                // Released ontologies have spaces in xrefs, as in `NIST Chemistry WebBook:110-63-4`.
                let start = cursor.at;
                while cursor.word(b"").is_some() {}
                self.words.push(cursor.trimmed(start, cursor.at));
                self.quoted = cursor.quoted()?;
            }
            Shape::Property | Shape::Declaration => {
                self.read_words(cursor, 1, 3, "a name is missing")?;
                self.quoted = cursor.quoted()?;
                self.read_words(cursor, 0, 3, "")?;
                if self.tag == Tag::PropertyValue && self.quoted.is_none() && self.words.len() == 1 {
                    return Err((self.words[0].span, "this property has no value"));
                }
            }
        }
        Ok(())
    }

    fn read_words(
        &mut self,
        cursor: &mut Cursor<'a>,
        least: usize,
        most: usize,
        lack: &'static str,
    ) -> Result<(), Fault> {
        let stops: &[u8] = if self.tag == Tag::Synonym { b"[" } else { b"" };
        while self.words.len() < most
            && let Some(word) = cursor.word(stops)
        {
            self.words.push(word);
        }
        if self.words.len() < least { Err((self.words.last().unwrap_or(&self.name).span, lack)) } else { Ok(()) }
    }

    fn read_trailer(&mut self, cursor: &mut Cursor<'a>) -> Result<(), Fault> {
        self.qualifiers = cursor.enclosed(b'{', b'}', "these qualifiers have no closing `}`")?;
        match cursor.peek() {
            None => {}
            Some(b'!') => self.comment = Some(cursor.trimmed(cursor.at + 1, cursor.text.len())),
            Some(_) => return Err(cursor.fault("the line should end here; a comment begins with `!`")),
        }
        Ok(())
    }

    /// The quoted text if it has one, or else the whole value.
    pub fn content(&self) -> Part<'a> {
        self.quoted.unwrap_or(self.value)
    }

    /// From its tag to the end of its value.
    pub fn span(&self) -> Span {
        Span { end: self.value.span.end.max(self.name.span.end), ..self.name.span }
    }

    pub fn is_true(&self) -> bool {
        self.value.raw == "true"
    }

    /// A synonym's scope, which OBO 1.2 may leave out or put in the tag.
    pub fn scope(&self) -> Scope {
        let in_tag = || self.name.raw.strip_suffix("_synonym")?.to_ascii_uppercase().parse().ok();
        self.words.first().and_then(|word| word.raw.parse().ok()).or_else(in_tag).unwrap_or(Scope::Related)
    }

    pub fn synonym_type(&self) -> Option<Part<'a>> {
        self.words.last().copied().filter(|word| word.raw.parse::<Scope>().is_err())
    }

    /// The ids in its brackets, without their descriptions and qualifiers.
    pub fn listed_xrefs(&self) -> impl Iterator<Item = Part<'a>> + use<'a> {
        let (list, mut at) = (self.xrefs.unwrap_or_default(), 0);
        let next = move || {
            let start = at;
            let rest = list.raw.get(start..)?;
            let end = unquoted(rest, b',').unwrap_or(rest.len());
            at += end + 1;
            let id = rest[..end].split_terminator(['"', '{']).next().unwrap_or_default();
            Some(list.slice(start + id.len() - id.trim_start().len(), id.trim().len()))
        };
        std::iter::from_fn(next).filter(|id| !id.raw.is_empty())
    }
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

    fn inside(self) -> Self {
        self.slice(1, self.raw.len() - 2)
    }

    fn slice(self, start: usize, length: usize) -> Self {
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

pub(super) fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '\u{a0}', '\u{feff}'])
}

type Fault = (Span, &'static str);

/// Between its calls it rests on a byte that is not blank, or at the end.
struct Cursor<'a> {
    text: &'a str,
    at: usize,
    line: u32,
    /// The text is several lines, each but the last ending in `\`.
    is_continued: bool,
}

impl<'a> Cursor<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_blanks(&mut self) {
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

    fn trimmed(&self, start: usize, end: usize) -> Part<'a> {
        let start = end - self.text[start..end].trim_start().len();
        self.part(start, start + self.text[start..end].trim_end().len())
    }

    fn fault(&self, message: &'static str) -> Fault {
        (self.trimmed(self.at, self.text.len()).span, message)
    }

    fn take(&mut self, length: usize) -> Part<'a> {
        let part = self.part(self.at, self.at + length);
        self.at += length;
        self.skip_blanks();
        part
    }

    fn word(&mut self, stops: &[u8]) -> Option<Part<'a>> {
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

    fn quoted(&mut self) -> Result<Option<Part<'a>>, Fault> {
        if self.peek() != Some(b'"') {
            return Ok(None);
        }
        let end = closing_quote(self.text.as_bytes(), self.at).ok_or_else(|| self.fault("this quote is not closed"))?;
        Ok(Some(self.take(end + 1 - self.at).inside()))
    }

    fn enclosed(&mut self, open: u8, close: u8, unclosed: &'static str) -> Result<Option<Part<'a>>, Fault> {
        if self.peek() != Some(open) {
            return Ok(None);
        }
        let end = unquoted(&self.text[self.at..], close).ok_or_else(|| self.fault(unclosed))?;
        Ok(Some(self.take(end + 1)))
    }

    /// Free text often has a `!` or a `{` that no one escaped, so only one that begins a word can end it.
    fn skip_text(&mut self) {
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
fn unquoted(text: &str, wanted: u8) -> Option<usize> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Clause<'_> {
        Clause::read(line.split(':').next().unwrap().parse().unwrap(), line, 0)
    }

    #[test]
    fn a_synonym_has_all_its_parts() {
        let clause = read(r#"synonym: "a \"b\"!" EXACT lay [X:1 "c, d]", Y:2\,3] {by="me}"} ! note"#);
        assert_eq!(clause.content().text(), r#"a "b"!"#);
        assert_eq!((clause.scope(), clause.synonym_type().unwrap().raw), (Scope::Exact, "lay"));
        assert_eq!(clause.listed_xrefs().map(Part::text).collect::<Vec<_>>(), ["X:1", "Y:2,3"]);
        assert_eq!((clause.comment.unwrap().raw, clause.fault), ("note", None));
    }

    #[test]
    fn old_synonyms_have_their_scope_in_the_tag_or_none() {
        assert_eq!(read(r#"exact_synonym: "a" []"#).scope(), Scope::Exact);
        assert_eq!(read(r#"synonym: "a" []"#).scope(), Scope::Related);
    }

    #[test]
    fn braces_and_marks_inside_text_are_text() {
        assert_eq!(read(r#"comment: P{GawB} is {not} it! {by="me"} ! note"#).value.raw, "P{GawB} is {not} it!");
        assert_eq!(read(&format!("name: {}", escape(r"a {b=c} ! d\"))).value.text(), r"a {b=c} ! d\");
    }

    #[test]
    fn a_fault_keeps_what_came_before_it() {
        let clause = read("is_a: X:1 Headache");
        assert_eq!((clause.words[0].raw, clause.fault.unwrap().0.columns()), ("X:1", 10..18));
        assert_eq!(read(r#"def: "open [X:1]"#).fault.unwrap().1, "this quote is not closed");
    }
}
