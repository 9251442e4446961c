//! Tiny projects for tests.

use std::path::Path;

use itertools::Itertools;

use super::{Position, after_edits};
use crate::project::{Format, Input, Snapshot};
use crate::syntax::{Edit, Place};

/// What every fixture has besides its own file.
const PROJECT: [(&str, &str); 3] = [
    ("ontolens.toml", "language = \"en\"\n"),
    (
        "base.onto",
        "\
values Body
  value Knee
  value Spine = backbone
group Complaints
  symptom Nausea = feeling sick
  group Pains
    characteristic Localization
      role site
      use Body
    characteristic Intensity
      value Significant = severe
    symptom Pain = ache
      code HP:0012531
",
    ),
    ("base.rules", "attach pain-site\n  head Complaints/Pains/*\n  tail **/Localization/**\n  via in\n"),
];

/// Compares what a feature makes of the project with one more file, in which `$0` is the cursor.
#[track_caller]
pub fn check(name: &str, text: &str, feature: impl FnOnce(&Snapshot, Position) -> String, expected: &str) {
    let input = |(name, text): (&str, &str)| Input::new(name.into(), Format::of(Path::new(name)).unwrap(), text);
    let clean = text.replace("$0", "");
    let snapshot = Snapshot::new(PROJECT.into_iter().chain([(name, &*clean)]).map(input).collect());
    let before = text.split_once("$0").map_or("", |(before, _)| before);
    let position = Position {
        file: snapshot.find(Path::new(name)).unwrap().id,
        line: before.matches('\n').count() as u32,
        column: before.rsplit('\n').next().unwrap().len() as u32,
    };
    assert_eq!(feature(&snapshot, position), expected);
}

/// `file:line text`, with lines from 1.
pub fn shown(snapshot: &Snapshot, Place { file, span }: Place) -> String {
    let file = snapshot.file(file);
    format!("{}:{} {}", file.path.display(), span.line + 1, &file.line(span.line)[span.columns()])
}

/// The lines that the edits bring into each file.
pub fn changed_lines(snapshot: &Snapshot, edits: &[Edit]) -> String {
    let mut changed = Vec::new();
    for (old, new) in snapshot.own_files().zip(after_edits(snapshot, edits).own_files()) {
        let (before, after) = (old.text.to_string(), new.text.to_string());
        let added = after.lines().filter(|line| !line.is_empty() && !before.lines().contains(line));
        changed.extend(added.map(|line| format!("{}: {line}", new.path.display())));
    }
    changed.join("\n")
}
