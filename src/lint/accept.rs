//! Writes a sample's parse as its expectation.

use itertools::Itertools;

use crate::extract::{Analysis, Line, differences, expected_lines, is_met_denial};
use crate::parser::Model;
use crate::project::{File, Snapshot};
use crate::syntax::{Body, Edit, Node, Sample};

/// The edit after which the sample expects what it parses to; `None` if it does already.
///
/// Lines that are right stay as they are written, and every comment is kept. A bare sample gains its `>`.
pub fn accept(snapshot: &Snapshot, sample: &Sample, analysis: &Analysis) -> Option<Edit> {
    let (model, file) = (snapshot.model(), snapshot.file(sample.place.file));
    let node = file.outline()?.node(sample.place.span.line)?;
    let parsed = expected_lines(model, &sample.text, analysis, node);
    if differences(model, node, &parsed).is_some_and(|differences| differences.is_empty()) {
        return None;
    }
    let first = file.line(node.line);
    let marked = if first.trim_start().starts_with('>') { first.to_string() } else { format!("> {}", sample.text) };
    let mut writer = Writer { model, file, lines: vec![marked], next: node.line + 1 };
    writer.children(node, &parsed);
    let last = node.lines().end - 1;
    let range = (node.line, 0)..(last, file.line(last).len() as u32);
    Some(Edit { file: file.id, range, text: writer.lines.join("\n") })
}

struct Writer<'a> {
    model: &'a Model,
    file: &'a File,
    lines: Vec<String>,
    /// The first line of the file that is not yet kept or dropped.
    next: u32,
}

impl Writer<'_> {
    /// Writes what is under `parent`, whose own line is the last one written.
    fn children(&mut self, parent: Node, parsed: &[Line]) {
        let expected = parent.expectation().collect_vec();
        let indent = match expected.first() {
            Some(node) => indent_of(&self.file.line(node.line)).to_owned(),
            None => format!("{}  ", self.lines.last().map_or("", |line| indent_of(line))),
        };
        let mut extra = parsed.iter().collect_vec();
        for (&node, partner) in expected.iter().zip(self.partners(&expected, &mut extra)) {
            if partner.is_none() && !is_met_denial(node, parsed) {
                continue;
            }
            self.drop_until(node.line);
            self.lines.push(self.file.line(node.line).into_owned());
            self.next += 1;
            self.children(node, partner.map_or(&[], |line| &line.children));
        }
        self.drop_until(parent.lines().end);
        let outline = extra.into_iter().flat_map(Line::outline);
        self.lines.extend(outline.map(|(depth, line)| format!("{indent}{}{line}", "  ".repeat(depth))));
        if parsed.is_empty() && parent.is_sample() && !expected.iter().any(|&it| is_met_denial(it, parsed)) {
            self.lines.push(format!("{indent}{}", Line::NOTHING));
        }
    }

    /// For each expected line, the parsed one that it names. Those with the right lines under them choose first.
    fn partners<'a>(&self, expected: &[Node], parsed: &mut Vec<&'a Line>) -> Vec<Option<&'a Line>> {
        let same_below = |node: Node, line: &Line| {
            differences(self.model, node, &line.children).map_or(line.children.is_empty(), |it| it.is_empty())
        };
        let mut partners = vec![None; expected.len()];
        for strict in [true, false] {
            for (&node, partner) in expected.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
                let fits = |line: &&Line| line.is_written_at(self.model, node) && (!strict || same_below(node, line));
                *partner = parsed.iter().position(fits).map(|at| parsed.remove(at));
            }
        }
        partners
    }

    /// Drops the expectations before the line `end`, and keeps all else.
    fn drop_until(&mut self, end: u32) {
        for at in self.next..end {
            let text = self.file.line(at);
            let statement = self.file.outline().and_then(|outline| outline.node(at)).map(|node| node.statement);
            self.lines.extend(match statement.filter(|it| matches!(it.body, Body::Labelled { .. })) {
                Some(dropped) => (dropped.comment.as_ref())
                    .map(|comment| format!("{}{}", indent_of(&text), &text[comment.start as usize..])),
                None => Some(text.into_owned()),
            });
        }
        self.next = end;
    }
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::lint::fix::apply;
    use crate::lint::fixture::project;

    const ONTOLOGY: &str =
        "symptom Cough\nsymptom Pain\n  characteristic Intensity\n    value Severe\n    value Mild\n";

    fn accepted(samples: &str) -> String {
        let accept_all = |samples: &str| {
            let snapshot = project(&[("a.onto", ONTOLOGY), ("a.samples", samples)]);
            let file = snapshot.find(Path::new("a.samples")).unwrap();
            let edits = snapshot.samples(file.id).filter_map(|(sample, parse)| accept(&snapshot, sample, parse));
            let edits = edits.collect_vec();
            (apply(&file.text, &edits), edits.len())
        };
        let (text, _) = accept_all(samples);
        assert_eq!(accept_all(&text).1, 0, "{text}");
        text
    }

    #[test]
    fn a_bare_sample_gains_its_mark() {
        assert_eq!(
            accepted("severe pain\r\nwell"),
            "> severe pain\r\n  Pain\r\n    Intensity: Severe\r\n> well\r\n  nothing"
        );
    }

    #[test]
    fn comments_and_right_lines_are_kept() {
        assert_eq!(
            accepted("> cough,\n>> mild pain\n    # first\n    pain # kept\n      Intensity: Severe # why\n\n# next\n"),
            "> cough,\n>> mild pain\n    # first\n    pain # kept\n      # why\n      Intensity: Mild\n    Cough\n\n# next\n"
        );
    }

    #[test]
    fn nothing_gives_way_to_a_finding() {
        assert_eq!(accepted("> cough\n  nothing\n> well\n  Cough\n"), "> cough\n  Cough\n> well\n  nothing\n");
    }
}
