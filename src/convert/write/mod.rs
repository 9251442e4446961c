//! One writer for each format.

mod json;
mod obo;
mod onto;
mod table;

pub use json::{JsonFile, json};
pub use obo::obo;
pub use onto::onto;
pub use table::table;

use super::{Report, Vocabulary, obo_fields};

/// For the formats that hold only concepts.
fn lose_obo_frame(vocabulary: &Vocabulary, report: &mut Report) {
    // A header that we wrote ourselves says nothing.
    let is_generated = vocabulary.obo_header.iter().any(|line| line.contains(obo_fields::GENERATED_IDS));
    let is_ours = |line: &&String| {
        line.starts_with("format-version")
            || is_generated && (line.starts_with("ontology:") || line.contains(obo_fields::GENERATED_IDS))
    };
    for line in vocabulary.obo_header.iter().filter(|line| !is_ours(line)) {
        report.lose("lines of the OBO header", &format!("`{}`", line.split(':').next().unwrap_or_default()));
    }
    for [heading, first] in vocabulary.obo_stanzas.iter().filter_map(|lines| lines.first_chunk()) {
        report.lose(format!("`{heading}` stanzas"), &format!("`{first}`"));
    }
}
