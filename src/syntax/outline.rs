//! A file as a tree of lines. An edit rereads only the lines that it touches.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use ropey::{Rope, RopeSlice};

use super::{Body, FileId, Keyword, Name, Place, Span, Statement, Target, read};

#[derive(Clone, Debug)]
pub struct Outline {
    pub file: FileId,
    /// In a `.samples` file, a line needs no `>` to be a sample.
    bare_samples: bool,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    /// The line on its own.
    read: Option<Arc<Statement>>,
    /// The line in its context, where that differs.
    meant: Option<Arc<Statement>>,
    indent: u32,
    parent: Option<u32>,
    /// The line after its last descendant.
    end: u32,
}

/// The lines `old` of the text before have become `new` lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineEdit {
    pub old: Range<usize>,
    pub new: usize,
}

/// A line without its line break.
pub fn line_text(text: &Rope, line: usize) -> Cow<'_, str> {
    text.get_line(line).map_or(Cow::Borrowed(""), unbroken)
}

fn unbroken(line: RopeSlice<'_>) -> Cow<'_, str> {
    match Cow::from(line) {
        Cow::Borrowed(line) => Cow::Borrowed(line.trim_end_matches(['\n', '\r'])),
        Cow::Owned(line) => Cow::Owned(line.trim_end_matches(['\n', '\r']).to_owned()),
    }
}

impl Outline {
    pub fn new(file: FileId, text: &Rope, bare_samples: bool) -> Self {
        Self { file, bare_samples, lines: Vec::new() }.edited(text, &LineEdit { old: 0..0, new: text.len_lines() })
    }

    /// The outline of `text`, which differs by `edit` from the text that this one was made of.
    pub fn edited(&self, text: &Rope, edit: &LineEdit) -> Self {
        let changed: Vec<_> = text.lines_at(edit.old.start).take(edit.new).map(unbroken).collect();
        let fresh = read::statements(&changed).into_iter().zip(&changed).map(|(statement, line)| Line {
            read: statement.map(Arc::new),
            meant: None,
            indent: indent(line),
            parent: None,
            end: 0,
        });
        let mut outline = self.clone();
        outline.lines.splice(edit.old.clone(), fresh);
        outline.nest(text);
        outline
    }

    /// Works out each line's parent, and with it the meaning of lines that depend on their context.
    fn nest(&mut self, text: &Rope) {
        let mut open: Vec<usize> = Vec::new();
        // Where in `open` the sample is that the next lines may belong to.
        let mut sample: Option<usize> = None;
        for at in 0..self.lines.len() {
            let line = &mut self.lines[at];
            (line.parent, line.end, line.meant) = (None, at as u32 + 1, None);
            let Some(statement) = line.read.clone().filter(|statement| !statement.columns.is_empty()) else {
                continue;
            };
            let (indent, continues) = (line.indent, matches!(statement.body, Body::Continuation(_)));
            let starts = matches!(statement.body, Body::Sample(_));
            let kept = open.iter().take_while(|&&line| self.lines[line].indent < indent).count();
            open.truncate(match sample {
                Some(depth) if continues => depth + 1,
                Some(depth) if starts => kept.min(depth),
                _ => kept,
            });
            sample = sample.filter(|&depth| depth < open.len());
            open.iter().for_each(|&line| self.lines[line].end = at as u32 + 1);
            self.lines[at].parent = open.last().map(|&line| line as u32);
            if continues {
                continue;
            }
            if starts {
                sample = Some(open.len());
            } else if sample.is_some() && statement.keyword.is_some_and(|keyword| keyword != Keyword::Chunks) {
                let start = statement.columns.start as usize;
                self.lines[at].meant = read::expectation(&line_text(text, at), start).map(Arc::new);
            } else if sample.is_none() && self.bare_samples {
                let columns = statement.columns.start..line_text(text, at).trim_end().len() as u32;
                let body = Body::Sample(columns.clone());
                let bare = Statement { keyword: None, columns, body, invalid: None, comment: None };
                self.lines[at].meant = Some(Arc::new(bare));
                continue;
            }
            open.push(at);
        }
    }

    pub fn node(&self, line: u32) -> Option<Node<'_>> {
        let entry = self.lines.get(line as usize)?;
        Some(Node { outline: self, line, statement: entry.meant.as_ref().or(entry.read.as_ref())? })
    }

    /// Every line that is not blank, comments too.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.lines.len() as u32).filter_map(|line| self.node(line))
    }

    /// The statements at the top of the file.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.siblings(0..self.lines.len() as u32)
    }

    fn siblings(&self, lines: Range<u32>) -> impl Iterator<Item = Node<'_>> {
        let end = lines.end;
        std::iter::successors(Some(lines.start), |&line| Some(self.lines.get(line as usize)?.end))
            .take_while(move |&line| line < end)
            .filter_map(|line| self.node(line))
            .filter(|node| !node.statement.columns.is_empty())
    }
}

fn indent(line: &str) -> u32 {
    let blanks = line.trim_start_matches('\u{feff}').chars().take_while(|letter| letter.is_whitespace());
    blanks.fold(0, |width, letter| if letter == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}

/// A statement in its place in the tree.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    outline: &'a Outline,
    pub line: u32,
    pub statement: &'a Statement,
}

impl<'a> Node<'a> {
    pub fn keyword(self) -> Option<Keyword> {
        self.statement.keyword
    }

    pub fn parent(self) -> Option<Self> {
        self.outline.node(self.outline.lines[self.line as usize].parent?)
    }

    /// In spaces.
    pub fn indent(self) -> u32 {
        self.outline.lines[self.line as usize].indent
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.outline.siblings(self.line + 1..self.lines().end)
    }

    /// The children that have a keyword, and have it in the right place.
    pub fn fields(self) -> impl Iterator<Item = (Keyword, Self)> {
        let fitting = move |child: Self| Some((child.keyword().filter(|it| it.fits_under(self.keyword()))?, child));
        self.children().filter_map(fitting)
    }

    /// Its own line and those of its descendants.
    pub fn lines(self) -> Range<u32> {
        self.line..self.outline.lines[self.line as usize].end
    }

    pub fn place(self, columns: &Range<u32>) -> Place {
        Place { file: self.outline.file, span: Span::new(self.line, columns) }
    }

    pub fn whole(self) -> Place {
        self.place(&self.statement.columns)
    }

    /// What a declaration declares, or a setting's value.
    pub fn name(self) -> Option<&'a Name> {
        match &self.statement.body {
            Body::Declaration { name, .. } | Body::Setting(name) => name.as_ref(),
            _ => None,
        }
    }

    /// The synonyms or the items on this line.
    pub fn list(self) -> &'a [Name] {
        match &self.statement.body {
            Body::Declaration { synonyms: names, .. } | Body::Synonyms(names) | Body::List(names) => names,
            _ => &[],
        }
    }

    /// The synonyms of a declaration, on its own line and on the `=` lines under it.
    pub fn synonyms(self) -> impl Iterator<Item = (Self, &'a Name)> {
        let continued = self.children().filter(|child| matches!(child.statement.body, Body::Synonyms(_)));
        std::iter::once(self).chain(continued).flat_map(|node| node.list().iter().map(move |name| (node, name)))
    }

    pub fn targets(self) -> &'a [Target] {
        match &self.statement.body {
            Body::Reference(targets) | Body::Pattern { targets, .. } => targets,
            _ => &[],
        }
    }

    /// The text of a pattern.
    pub fn raw(self) -> Option<&'a Name> {
        match &self.statement.body {
            Body::Pattern { raw, .. } => raw.as_ref(),
            _ => None,
        }
    }

    pub fn is_sample(self) -> bool {
        matches!(self.statement.body, Body::Sample(_))
    }
}
