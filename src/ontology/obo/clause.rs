//! One line: `tag: value {qualifiers} ! comment`.

use tinyvec::ArrayVec;

use super::cursor::{Cursor, Fault, unquoted};
use super::tag::Shape;
use super::{Part, Scope, Tag};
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
    pub words: ArrayVec<[Part<'a>; 3]>,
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

impl<'a> Clause<'a> {
    /// A line on its own, if it has a tag.
    pub fn parse(text: &'a str) -> Option<Self> {
        Some(Self::read(tag_of(unindented(text))?, text, 0))
    }

    /// `text` is line `line` of its file, and has a colon after its tag.
    pub(super) fn read(tag: Tag, text: &'a str, line: u32) -> Self {
        let mut cursor = Cursor::new(text, line);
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

/// `None` if what stands before the first colon is not one word.
pub(super) fn tag_of(content: &str) -> Option<Tag> {
    let name = content[..content.bytes().position(|byte| byte == b':')?].trim_end();
    let is_word = || !name.contains(|letter: char| letter.is_whitespace() || letter == '"');
    if name.is_empty() { None } else { name.parse().ok().or_else(|| is_word().then_some(Tag::Other)) }
}

pub(super) fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '\u{a0}', '\u{feff}'])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ontology::obo::escape;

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
