//! `repair` rules: a pattern over the chunker's output, and other ways to chunk what it matches.

use std::ops::Range;

use super::alphabet::{ChunkKind, Chunks, Names};
use super::pattern::{Label, Pattern, PatternError};
use super::{Compiler, Origin};
use crate::syntax::{Keyword, Node};

#[derive(Debug)]
pub struct RepairRule {
    pub origin: Origin,
    pub pattern: Pattern<Chunks>,
    pub templates: Vec<Template>,
}

/// An `add` or a `rewrite` line: `[ap first second] [np rest]`.
#[derive(Debug)]
pub struct Template {
    pub brackets: Vec<Bracket>,
    /// The chunker's own reading is taken away (non-monotonic, in the paper's terms).
    pub rewrites: bool,
}

#[derive(Debug)]
pub struct Bracket {
    pub kind: ChunkKind,
    /// At least one.
    pub pieces: Vec<Piece>,
    /// The piece marked `head:`, or else the last.
    pub head: usize,
}

#[derive(Debug)]
pub enum Piece {
    /// What a label took. With `hyphen`, it is the first part of a compound whose hyphen is missing.
    Captured {
        label: Label,
        hyphen: bool,
    },
    Bracket(Bracket),
}

/// Nobody nests chunks as deeply as this, and it bounds the recursion.
const MAX_DEPTH: usize = 8;

impl Compiler {
    pub(super) fn repair_rule(&mut self, node: Node, names: &Names) -> Option<RepairRule> {
        let (origin, faults) = (Origin::of(node)?, self.problems.len());
        let (matches, readings): (Vec<_>, Vec<_>) = node
            .fields()
            .filter(|(_, field)| field.raw().is_some())
            .partition(|(keyword, _)| *keyword == Keyword::Match);
        let (&[(_, field)], false) = (&matches[..], readings.is_empty()) else {
            self.invalid(
                origin.place,
                format!("the rule `{}` needs one `match`, and an `add` or a `rewrite`", origin.name),
            );
            return None;
        };
        let pattern = self.compiled(field, |expr| Pattern::compile(expr, names))?;
        let templates = readings.into_iter().filter_map(|(keyword, field)| {
            let raw = field.raw()?;
            let template =
                Template::parse(&raw.text, raw.columns.start as usize, &pattern, keyword == Keyword::Rewrite);
            template.map_err(|error| self.faulty(field, error)).ok()
        });
        let templates = templates.collect();
        (self.problems.len() == faults).then(|| RepairRule { origin, pattern, templates })
    }
}

impl Template {
    /// Reads a template that starts at byte `offset` of its line.
    fn parse(text: &str, offset: usize, pattern: &Pattern<Chunks>, rewrites: bool) -> Result<Template, PatternError> {
        let mut reader = Reader { text, at: 0, offset, pattern, used: Vec::new() };
        let mut brackets = Vec::new();
        loop {
            match reader.next() {
                ("[", open) => brackets.push(reader.bracket(open, 0)?),
                ("", _) if !brackets.is_empty() => return Ok(Template { brackets, rewrites }),
                (_, range) => return Err(PatternError::new(range, "expected a chunk, as in [np first second]")),
            }
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    offset: usize,
    pattern: &'a Pattern<Chunks>,
    used: Vec<Label>,
}

impl<'a> Reader<'a> {
    fn bracket(&mut self, open: Range<usize>, depth: usize) -> Result<Bracket, PatternError> {
        if depth == MAX_DEPTH {
            return Err(PatternError::new(open, "chunks are nested too deeply"));
        }
        let (name, range) = self.next();
        let kind = name.parse().map_err(|_| PatternError::new(range, "expected np, pp, ap, avp or vp"))?;
        let (mut pieces, mut head) = (Vec::new(), None);
        loop {
            match (self.next(), pieces.last_mut()) {
                (("", _), _) => return Err(PatternError::new(open, "this `[` is never closed")),
                (("]", close), None) => return Err(PatternError::new(open.start..close.end, "this chunk is empty")),
                (("]", _), _) => {
                    return Ok(Bracket { kind, head: head.unwrap_or(usize::MAX).min(pieces.len() - 1), pieces });
                }
                (("[", open), _) => pieces.push(Piece::Bracket(self.bracket(open, depth + 1)?)),
                (("head:", _), _) => head = Some(pieces.len()),
                (("-", _), Some(Piece::Captured { hyphen, .. })) => *hyphen = true,
                ((name, range), _) => pieces.push(Piece::Captured { label: self.label(name, range)?, hyphen: false }),
            }
        }
    }

    fn label(&mut self, name: &str, range: Range<usize>) -> Result<Label, PatternError> {
        let Some(label) = self.pattern.label(name) else {
            return Err(PatternError::new(range, format!("the pattern has no label `{name}`")));
        };
        if self.used.last().is_some_and(|last| last.index() >= label.index()) {
            return Err(PatternError::new(range, "use each label once, and in the order of the pattern"));
        }
        self.used.push(label);
        Ok(label)
    }

    /// The next bracket or word, which is empty at the end.
    fn next(&mut self) -> (&'a str, Range<usize>) {
        let rest = self.text[self.at..].trim_start();
        let start = self.text.len() - rest.len();
        let length = match rest.find(|char: char| char.is_whitespace() || "[]:".contains(char)) {
            Some(end) if end == 0 || rest[end..].starts_with(':') => end + 1,
            end => end.unwrap_or(rest.len()),
        };
        self.at = start + length;
        (&rest[..length], self.offset + start..self.offset + self.at)
    }
}
