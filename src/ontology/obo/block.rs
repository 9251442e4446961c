//! A run of whole stanzas: the unit of reading, of sharing between edits and of caching. Its lines count from 0.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use enumset::EnumSet;
use itertools::Itertools;

use super::clause::{tag_of, unindented};
use super::{Clause, Names, Part, Scope, StanzaKind, Tag};
use crate::ontology::Declaration;
use crate::syntax::{Diagnostic, Key, Span};

/// What begins a comment that is meant for us.
const DIRECTIVE: &str = "ontolens:";

#[derive(Debug, Default)]
pub struct Block {
    text: String,
    lines: Vec<Line>,
    pub(super) frames: Vec<Frame>,
    pub links: Vec<Link>,
    wordings: [Vec<Wording>; 6],
    pub(super) faults: Vec<(Span, &'static str)>,
    /// The lines that hold [`DIRECTIVE`].
    pub(super) directives: Vec<u32>,
    pub(super) declarations: OnceLock<Vec<(u32, Arc<Declaration>)>>,
    pub(super) names: OnceLock<Names>,
    /// What the lints that read one stanza at a time found here.
    pub(super) findings: OnceLock<Vec<Diagnostic>>,
}

#[derive(Debug)]
struct Line {
    /// With the lines that continue it, which themselves have no tag.
    bytes: Range<u32>,
    tag: Option<Tag>,
}

/// What is known of a stanza without reading it again.
#[derive(Debug)]
pub(super) struct Frame {
    pub kind: StanzaKind,
    pub lines: Range<u32>,
    pub tags: EnumSet<Tag>,
    pub id: Option<Key>,
    pub name: Option<Key>,
    pub is_obsolete: bool,
}

/// A use of an id.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub id: Key,
    /// The `!` comment, if it is about this id.
    pub comment: Option<Key>,
    pub line: u32,
    /// The index of its stanza in the block.
    pub stanza: u32,
    pub tag: Tag,
    /// Its index among the words of its clause.
    pub word: u8,
    /// It is the `part_of` of `relationship: part_of X:1`.
    pub is_relation: bool,
}

/// Text that must, or must not, be the same as that of another line.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    pub key: Key,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Definition,
    ExactSynonym,
    AltId,
    Subset,
    SynonymType,
}

impl Block {
    /// `text` begins with a stanza, or is the start of its file.
    pub(super) fn read(text: String, is_first: bool) -> Self {
        let mut block = Self::default();
        block.lines.reserve(text.len() / 40);
        if is_first {
            block.open(StanzaKind::Header);
        }
        let mut lines = lines(&text).peekable();
        while let Some(mut bytes) = lines.next() {
            let mut continuations = Vec::new();
            while text[bytes.clone()].ends_with('\\')
                && let Some(next) = lines.next_if(|next| continues(&text[next.clone()]))
            {
                bytes.end = next.end;
                continuations.push(next);
            }
            let tag = block.read_line(&text[bytes.clone()]);
            block.push(bytes, tag);
            continuations.into_iter().for_each(|bytes| block.push(bytes, None));
        }
        drop(lines);
        let line_at = |at: usize| block.lines.partition_point(|line| line.bytes.start as usize <= at) as u32 - 1;
        block.directives = memchr::memmem::find_iter(text.as_bytes(), DIRECTIVE).map(line_at).dedup().collect();
        block.text = text;
        block.close();
        block
    }

    fn push(&mut self, bytes: Range<usize>, tag: Option<Tag>) {
        self.lines.push(Line { bytes: bytes.start as u32..bytes.end as u32, tag });
    }

    fn read_line(&mut self, text: &str) -> Option<Tag> {
        let (line, content) = (self.lines.len() as u32, unindented(text).trim_end());
        let whole = || Span::new(line, &(0..text.find(['\n', '\r']).unwrap_or(text.len()) as u32));
        if content.is_empty() || content.starts_with('!') {
            return None;
        }
        if let Some(heading) = content.strip_prefix('[') {
            let (kind, rest) = heading.split_once(']').unwrap_or((heading, "unclosed"));
            self.open(kind.trim().parse().ok().filter(|&kind| kind != StanzaKind::Header).unwrap_or(StanzaKind::Other));
            if !(rest.is_empty() || rest.trim_start().starts_with('!')) {
                self.faults.push((whole(), "a stanza begins with a line such as `[Term]`"));
            }
            return None;
        }
        let Some(tag) = tag_of(content) else {
            self.faults.push((whole(), "this line has no tag; a line reads `tag: value`"));
            return None;
        };
        self.note(&Clause::read(tag, text, line));
        Some(tag)
    }

    fn open(&mut self, kind: StanzaKind) {
        self.close();
        let line = self.lines.len() as u32;
        let tags = EnumSet::empty();
        self.frames.push(Frame { kind, lines: line..line, tags, id: None, name: None, is_obsolete: false });
    }

    fn close(&mut self) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.lines.end = self.lines.len() as u32;
        if !matches!(frame.kind, StanzaKind::Header | StanzaKind::Other) && !frame.tags.contains(Tag::Id) {
            self.faults.push((Span::new(frame.lines.start, &(0..1)), "this stanza has no `id`"));
        }
        // An obsolete term may share its wording with the one that replaces it.
        if frame.is_obsolete {
            for wordings in &mut self.wordings[..=Role::ExactSynonym as usize] {
                wordings.truncate(wordings.partition_point(|it| it.line < frame.lines.start));
            }
        }
    }

    fn note(&mut self, clause: &Clause) {
        let (stanza, line, tag) = (self.frames.len().saturating_sub(1) as u32, clause.name.span.line, clause.tag);
        let Some(frame) = self.frames.last_mut() else { return };
        self.faults.extend(clause.fault);
        let is_repeated = !frame.tags.insert(tag);
        let mut word = |role: Role, key| self.wordings[role as usize].push(Wording { key, line });
        match tag {
            Tag::Id if frame.kind == StanzaKind::Header || is_repeated => {
                self.faults.push((clause.span(), "a `[Term]` line is missing before this `id`"));
            }
            _ if frame.kind == StanzaKind::Header => {}
            _ if clause.content().raw.is_empty() => {}
            Tag::Id => frame.id = clause.words.first().copied().map(key),
            Tag::Name if !is_repeated => word(Role::Name, *frame.name.insert(Key::exact(clause.value.text().trim()))),
            Tag::Def => word(Role::Definition, key(clause.content())),
            Tag::Synonym => {
                if clause.scope() == Scope::Exact {
                    word(Role::ExactSynonym, Key::of(&clause.content().text()));
                }
                clause.synonym_type().into_iter().for_each(|name| word(Role::SynonymType, key(name)));
            }
            Tag::Subset => word(Role::Subset, key(clause.value)),
            Tag::AltId => word(Role::AltId, key(clause.value)),
            Tag::IsObsolete => frame.is_obsolete |= clause.is_true(),
            _ if Tag::REFERENCES.contains(tag) || tag == Tag::PropertyValue => {
                let is_property = tag == Tag::PropertyValue;
                for (word, &id) in (0..).zip(&clause.words).take(if is_property { 1 } else { 2 }) {
                    let is_relation = is_property || usize::from(word) + 1 < clause.words.len();
                    let comment = clause.comment.filter(|_| !is_relation).map(|comment| Key::exact(comment.raw));
                    self.links.push(Link { id: key(id), comment, line, stanza, tag, word, is_relation });
                }
            }
            _ => {}
        }
    }

    pub fn wordings(&self, role: Role) -> &[Wording] {
        &self.wordings[role as usize]
    }

    pub(super) fn len(&self) -> u32 {
        self.lines.len() as u32
    }

    /// The first line of what stands on `line`.
    pub(super) fn line(&self, line: u32) -> &str {
        self.whole_line(line).split(['\n', '\r']).next().unwrap_or_default()
    }

    pub(super) fn whole_line(&self, line: u32) -> &str {
        self.lines.get(line as usize).map_or("", |it| &self.text[it.bytes.start as usize..it.bytes.end as usize])
    }

    pub(super) fn tag(&self, line: u32) -> Option<Tag> {
        self.lines.get(line as usize)?.tag
    }
}

fn key(part: Part) -> Key {
    Key::exact(&part.text())
}

/// OBO 1.2 lets a `\` at the end of a line continue it. Few tools know that, so a stray one must not eat a clause.
fn continues(next: &str) -> bool {
    let next = unindented(next);
    !next.is_empty() && !next.starts_with('[') && tag_of(next).is_none_or(|tag| tag == Tag::Other)
}

/// Each line without its break, which is LF, CRLF or CR as in the editor.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < bytes.len())?;
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
        next = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(start..end)
    })
}
