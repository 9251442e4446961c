//! Small inline projects for the tests of lints.

use std::path::Path;

use super::{Problem, check, fix};
use crate::project::{Format, Input, Snapshot};

pub fn project(files: &[(&str, &str)]) -> Snapshot {
    let input = |&(name, text): &(&str, &str)| Input::new(name.into(), Format::of(Path::new(name)).unwrap(), text);
    Snapshot::new(files.iter().map(input).collect())
}

/// What a lint finds in one `.onto` file, each as `LINE «the text in its range» message`.
pub fn found(lint: &str, text: &str) -> Vec<String> {
    found_in(lint, &project(&[("test.onto", text)]))
}

pub fn found_in(lint: &str, snapshot: &Snapshot) -> Vec<String> {
    let shown = |Problem { diagnostic, .. }: Problem| {
        let span = diagnostic.place.span;
        let line = snapshot.file(diagnostic.place.file).line(span.line);
        format!("{} «{}» {}", span.line + 1, &line[span.columns()], diagnostic.message)
    };
    check(snapshot).into_iter().filter(|problem| problem.diagnostic.code == lint).map(shown).collect()
}

/// A file's text once no safe fix is left.
pub fn fixed(snapshot: &Snapshot, name: &str) -> String {
    let mended = fix::mend(snapshot, Problem::has_safe_fix);
    assert!(!check(&mended.snapshot).iter().any(Problem::has_safe_fix), "the fixes don't converge");
    mended.snapshot.find(Path::new(name)).unwrap().text.to_string()
}
