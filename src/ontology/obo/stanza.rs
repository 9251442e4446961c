//! A stanza, as a view of its block.

use std::borrow::Cow;
use std::ops::Range;

use enumset::EnumSet;

use super::block::Frame;
use super::{Clause, Part, Placed, Tag};
use crate::syntax::{Place, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
pub enum StanzaKind {
    Term,
    Typedef,
    Instance,
    /// A kind that the format doesn't define, which it allows.
    Other,
    /// The lines before the first stanza.
    #[strum(serialize = "header")]
    Header,
}

#[derive(Clone, Copy)]
pub struct Stanza<'a> {
    pub(super) placed: Placed<'a>,
    pub(super) frame: &'a Frame,
}

impl<'a> Stanza<'a> {
    pub fn kind(self) -> StanzaKind {
        self.frame.kind
    }

    /// Its lines in the file, from its `[Term]` up to the next one.
    pub fn lines(self) -> Range<u32> {
        self.placed.line + self.frame.lines.start..self.placed.line + self.frame.lines.end
    }

    pub fn place(self, span: Span) -> Place {
        Place { file: self.placed.file, span }
    }

    /// Where a problem of the whole stanza is shown: its id, or else its first line.
    pub fn heading(self) -> Place {
        self.id().map_or_else(|| self.first_line(), |id| self.place(id.span))
    }

    pub fn first_line(self) -> Place {
        let line = self.lines().start;
        self.place(Span::new(line, &(0..self.line(line).len() as u32)))
    }

    /// One of its lines, by its number in the file.
    pub fn line(self, line: u32) -> &'a str {
        self.placed.block.line(line - self.placed.line)
    }

    pub fn has(self, tag: Tag) -> bool {
        self.frame.tags.contains(tag)
    }

    pub fn is_obsolete(self) -> bool {
        self.frame.is_obsolete
    }

    pub fn clauses(self) -> impl Iterator<Item = Clause<'a>> {
        self.tagged(EnumSet::all())
    }

    /// Only these lines are read.
    pub fn tagged<T: Into<EnumSet<Tag>>>(self, tags: T) -> impl Iterator<Item = Clause<'a>> + use<'a, T> {
        let tags = tags.into() & self.frame.tags;
        let lines = if tags.is_empty() { 0..0 } else { self.frame.lines.clone() };
        let wanted = move |&line: &u32| self.placed.block.tag(line).is_some_and(|tag| tags.contains(tag));
        lines.filter(wanted).filter_map(move |line| self.placed.clause(line))
    }

    pub fn first(self, tag: Tag) -> Option<Clause<'a>> {
        self.tagged(tag).next()
    }

    /// The clause on a line of the file.
    pub fn clause(self, line: u32) -> Option<Clause<'a>> {
        self.placed.clause(line.checked_sub(self.placed.line)?)
    }

    pub fn id(self) -> Option<Part<'a>> {
        self.first(Tag::Id)?.words.first().copied()
    }

    pub fn name(self) -> Option<Part<'a>> {
        self.first(Tag::Name).map(|name| name.value).filter(|name| !name.raw.is_empty())
    }

    /// Its name, or else its id.
    pub fn label(self) -> Cow<'a, str> {
        self.name().or_else(|| self.id()).unwrap_or_default().text()
    }

    /// `HP:0002315 ! Headache`, as a reference to it is written.
    pub fn reference(self) -> String {
        let id = self.id().unwrap_or_default().raw;
        self.name().map_or_else(|| id.to_owned(), |_| format!("{id} ! {}", self.comment()))
    }

    /// Its name as a `!` comment gives it.
    pub fn comment(self) -> String {
        self.label().replace(['\n', '\r'], " ").trim().to_owned()
    }
}
