//! The language server over stdio.

mod editor;
mod features;
mod fresh_start;
mod protocol;

use crate::support::Folder;

const CONFIG: &str = "language = \"en\"\n";
const ONTOLOGY: &str = "\
values Body
  value Knee
group Complaints
  symptom Pain = ache
    characteristic Site
      use Body
";
const RULES: &str = "attach site\n  head Complaints/Pain\n  tail Body/**\n  via in\n";
const SAMPLES: &str = "> 😀 ache in the knee\n  Pain\n    Site: Knee\ntwinge in the knee\n";

const FILES: [(&str, &str); 4] =
    [("ontolens.toml", CONFIG), ("a.onto", ONTOLOGY), ("a.rules", RULES), ("a.samples", SAMPLES)];

fn project() -> Folder {
    Folder::with(&FILES)
}
