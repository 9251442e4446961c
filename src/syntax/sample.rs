//! Sample texts, and where their characters are in the file.

use std::ops::Range;

use ropey::Rope;

use super::{Body, Node, Outline, Place, Span, line_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its lines, joined by spaces.
    pub text: String,
    /// Its first line's text.
    pub place: Place,
    /// The text of each of its lines.
    pub lines: Vec<Span>,
}

impl Outline {
    pub fn samples(&self, text: &Rope) -> Vec<Sample> {
        self.nodes().filter_map(|node| Sample::read(node, text)).collect()
    }
}

impl<'a> Node<'a> {
    /// The lines of a sample's expectation that name its findings.
    pub fn expectation(self) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(|child| matches!(child.statement.body, Body::Labelled { .. }))
    }

    pub fn expects_anything(self) -> bool {
        self.expectation().next().is_some() || self.expected_chunks().is_some()
    }

    /// The line of a sample's expectation that gives its chunks.
    pub fn expected_chunks(self) -> Option<Node<'a>> {
        self.children().find(|child| child.keyword() == Some(super::Keyword::Chunks))
    }
}

impl Sample {
    fn read(node: Node, text: &Rope) -> Option<Self> {
        let Body::Sample(columns) = &node.statement.body else { return None };
        let place = node.place(columns);
        let continued = node.children().filter_map(|child| match &child.statement.body {
            Body::Continuation(columns) => Some(Span::new(child.line, columns)),
            _ => None,
        });
        let lines: Vec<Span> = std::iter::once(place.span).chain(continued).collect();
        let pieces = lines.iter().map(|span| line_text(text, span.line as usize)[span.columns()].to_owned());
        Some(Self { text: pieces.collect::<Vec<_>>().join(" "), place, lines })
    }

    /// Where a range of `text` is in the file; of a range that crosses lines, the part on the first.
    pub fn span_of(&self, bytes: Range<u32>) -> Span {
        let line = self.starts().take_while(|&(start, _)| start <= bytes.start).last();
        let (start, span) = line.unwrap_or((0, self.place.span));
        let column = |offset: u32| (span.start + offset - start).min(span.end);
        Span { line: span.line, start: column(bytes.start), end: column(bytes.end) }
    }

    pub fn place_of(&self, bytes: &Range<u32>) -> Place {
        Place { span: self.span_of(bytes.clone()), ..self.place }
    }

    /// The offset in `text` of a position in the file.
    pub fn offset_of(&self, line: u32, column: u32) -> Option<u32> {
        let (start, span) = self.starts().find(|(_, span)| span.line == line)?;
        (span.start..=span.end).contains(&column).then(|| start + column - span.start)
    }

    fn starts(&self) -> impl Iterator<Item = (u32, Span)> {
        self.lines
            .iter()
            .scan(0, |next, &span| Some((std::mem::replace(next, *next + span.end - span.start + 1), span)))
    }
}
