//! A sample does not parse as the lines under it say.

use crate::extract::{differences, lines};
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for file in snapshot.own_files() {
        for (sample, analysis) in snapshot.samples(file.id) {
            let node = file.outline().and_then(|outline| outline.node(sample.place.span.line));
            let Some(node) = node.filter(|node| node.expectation().next().is_some()) else { continue };
            let parsed = lines(snapshot.model(), &sample.text, analysis);
            let differences = differences(snapshot.model(), node, &parsed).into_iter().flatten();
            found.extend(differences.map(|it| Diagnostic::new("failed-expectation", it.place, it.to_string())));
        }
    }
    found
}
