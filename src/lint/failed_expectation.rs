//! A sample does not parse as the lines under it say.

use itertools::Itertools;

use super::{Lint, accept};
use crate::extract::{Analysis, differences, expected_lines};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Node, Sample};

pub const LINTS: &[Lint] = &[Lint {
    name: "failed-expectation",
    summary: "A sample does not parse as the lines under it say.",
    reason: "Samples are the tests of the ontology and the rules. Each difference is missing, extra or wrong. If the \
             new parse is the right one, `check --accept` writes it as the expectation.",
    bad: "symptom Fever\n\n> high temperature\n  Fever\n",
    good: "symptom Fever = high temperature\n\n> high temperature\n  Fever\n",
    ..Lint::ERROR
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let samples = snapshot.own_files().flat_map(|file| &file.samples);
    let failures = |sample: &Sample| {
        let node = snapshot.file(sample.place.file).outline()?.node(sample.place.span.line)?;
        let analysis = node.expects_anything().then(|| snapshot.analysis(sample))?;
        Some([wrong_chunks(node, &sample.text, analysis), wrong_findings(snapshot, node, sample, analysis)])
    };
    samples.filter_map(failures).flatten().flatten().collect()
}

/// One diagnostic for the sample, at the first of its differences.
fn wrong_findings(snapshot: &Snapshot, node: Node, sample: &Sample, analysis: &Analysis) -> Option<Diagnostic> {
    node.expectation().next()?;
    let parsed = expected_lines(snapshot.model(), &sample.text, analysis, node);
    let mut differences = differences(snapshot.model(), node, &parsed)?;
    differences.sort_by_key(|difference| difference.place);
    let (first, others) = differences.split_first()?;
    Some(Diagnostic {
        related: others.iter().map(|difference| (difference.place, difference.to_string())).collect(),
        fix: accept(snapshot, sample, analysis).map(|edit| Fix::suggested("Accept the parse as the expectation", edit)),
        ..Diagnostic::new("failed-expectation", first.place, differences.iter().join("; "))
    })
}

pub fn wrong_chunks(sample: Node, text: &str, analysis: &Analysis) -> Option<Diagnostic> {
    let line = sample.expected_chunks()?;
    let expected = line.raw()?;
    let (parsed, place) = (analysis.tree.wrong_chunks(text, &expected.text)?, line.place(&expected.columns));
    Some(Diagnostic {
        fix: Some(Fix::suggested("Expect these chunks", Edit::replace(place, &parsed))),
        ..Diagnostic::new("failed-expectation", place, format!("wrong chunks `{parsed}`"))
    })
}
