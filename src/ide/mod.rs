//! Editor features in plain types. Each is a function of a snapshot and a file or a position.

mod completion;
mod concepts;
#[cfg(test)]
mod fixture;
mod fuzzy;
mod lens;
pub mod mentions;
mod parse;
mod usage;

pub use completion::{Completion, CompletionKind, Completions, complete};
pub use concepts::{concept_detail, concept_named, concept_names, declarations, narrower, top_concepts};
pub use lens::{Lens, LensAction, lenses};
pub use parse::{Parse, ParsedLink, ParsedTerm, TermKind, Verdict, parse_at, verdicts};

use crate::project::Snapshot;
use crate::syntax::{FileId, Node, Place};

/// A cursor. Lines count from 0, and columns are bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
}

impl Position {
    /// It is in the place, or at its very end.
    pub fn touches(self, Place { file, span }: Place) -> bool {
        file == self.file && span.line == self.line && (span.start..=span.end).contains(&self.column)
    }

    fn node(self, snapshot: &Snapshot) -> Option<Node<'_>> {
        snapshot.file(self.file).outline()?.node(self.line)
    }
}

/// "1 sample", "2 samples".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
