//! One writer for each format.

mod json;
mod obo;
mod onto;
mod table;

pub use json::json;
pub use obo::obo;
pub use onto::onto;
pub use table::table;

use super::{Report, Vocabulary, obo_fields};

/// For the formats that hold only concepts.
fn lose_obo_frame(vocabulary: &Vocabulary, report: &mut Report) {
    let is_ours =
        |line: &&String| line.starts_with("format-version") || line.contains(obo_fields::PREFIX.trim_end_matches(':'));
    for line in vocabulary.obo_header.iter().filter(|line| !is_ours(line)) {
        report.lose("lines of the OBO header", &format!("`{}`", line.split(':').next().unwrap_or_default()));
    }
    for [heading, first] in vocabulary.obo_stanzas.iter().filter_map(|lines| lines.first_chunk()) {
        report.lose(format!("`{heading}` stanzas"), &format!("`{first}`"));
    }
}
