//! What one line says.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::{Key, Keyword, Name, quote};

/// One line. Its ranges are byte columns, so it stays valid when lines above it come and go.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub keyword: Option<Keyword>,
    /// From its first character to its last, without the comment.
    pub columns: Range<u32>,
    pub body: Body,
    /// The part of the line that could not be read.
    pub invalid: Option<Range<u32>>,
    pub comment: Option<Range<u32>>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Body {
    /// A comment, or nothing that could be read.
    Empty,
    Declaration {
        name: Option<Name>,
        synonyms: Vec<Name>,
    },
    /// A line that begins with `=`.
    Synonyms(Vec<Name>),
    Reference(Vec<Target>),
    List(Vec<Name>),
    /// The rest of the line.
    Setting(Option<Name>),
    /// The rest of the line as it is written, and the paths that it has between `<` and `>`.
    Pattern {
        raw: Option<Name>,
        targets: Vec<Target>,
    },
    /// `*` is among the prepositions as written.
    Via {
        prepositions: Vec<Name>,
        case: Option<Name>,
    },
    /// `label: path` or `path`, in an expectation or after `implies`.
    Labelled {
        label: Option<Path>,
        path: Option<Path>,
    },
    Sample(Range<u32>),
    Continuation(Range<u32>),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Target {
    Path(Path),
    Regex(Name),
}

impl Target {
    pub fn columns(&self) -> Range<u32> {
        match self {
            Self::Path(path) => path.columns.clone(),
            Self::Regex(source) => source.columns.clone(),
        }
    }
}

/// A path or a pattern. It has at least one segment.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Path {
    pub segments: Vec<Segment>,
    pub columns: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Segment {
    Name(Name),
    /// `*`
    One(Range<u32>),
    /// `**`
    Many(Range<u32>),
}

impl Segment {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            Self::One(_) | Self::Many(_) => None,
        }
    }

    pub fn key(&self) -> Option<Key> {
        self.name().map(|name| name.key)
    }

    pub fn columns(&self) -> Range<u32> {
        match self {
            Self::Name(Name { columns, .. }) | Self::One(columns) | Self::Many(columns) => columns.clone(),
        }
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(&quote(&name.text)),
            Self::One(_) => f.write_str("*"),
            Self::Many(_) => f.write_str("**"),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.segments.iter().format("/").fmt(f)
    }
}
