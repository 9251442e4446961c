//! A sample does not parse as the lines under it say.

use crate::extract::{differences, lines};
use crate::parser::Tree;
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Node};

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for file in snapshot.own_files() {
        for (sample, analysis) in snapshot.samples(file.id) {
            let node = file.outline().and_then(|outline| outline.node(sample.place.span.line));
            found.extend(node.and_then(|node| wrong_chunks(node, &sample.text, &analysis.tree)));
            let Some(node) = node.filter(|node| node.expectation().next().is_some()) else { continue };
            let parsed = lines(snapshot.model(), &sample.text, analysis);
            let differences = differences(snapshot.model(), node, &parsed).into_iter().flatten();
            found.extend(differences.map(|it| Diagnostic::new("failed-expectation", it.place, it.to_string())));
        }
    }
    found
}

fn wrong_chunks(sample: Node, text: &str, tree: &Tree) -> Option<Diagnostic> {
    let line = sample.expected_chunks()?;
    let (expected, parsed) = (line.raw()?, tree.chunks(text));
    let place = line.place(&expected.columns);
    let fix = Fix { title: "Expect these chunks".to_owned(), edits: vec![Edit::replace(place, &parsed)], safe: false };
    let failure = Diagnostic::new("failed-expectation", place, format!("wrong chunks `{parsed}`"));
    (!expected.text.split_whitespace().eq(parsed.split_whitespace()))
        .then_some(Diagnostic { fix: Some(fix), ..failure })
}
