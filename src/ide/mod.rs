//! Editor features in plain types. Each is a function of a snapshot and a file or a position.

mod actions;
mod callee;
mod colours;
mod completion;
mod concepts;
#[cfg(test)]
mod fixture;
mod fuzzy;
mod hints;
mod hover;
mod lens;
pub mod mentions;
mod navigation;
mod obo;
mod parse;
mod pattern;
mod rename;
mod structure;
mod usage;

pub use actions::{Action, actions};
pub use colours::{Colour, colours};
pub use completion::{Completion, CompletionKind, Completions, complete};
pub use concepts::{broader, concept_detail, concept_named, concept_names, declarations, narrower, top_concepts};
pub use hints::{Hint, hints};
pub use hover::{Block, Hover, describe, hover};
pub use lens::{Lens, LensAction, counted_samples, lenses};
pub use navigation::{concept_references, concepts_at, definition, references};
pub use parse::{Parse, ParsedLink, ParsedTerm, Verdict, parse_at, verdicts};
pub use rename::{RenameError, prepare_rename, rename, rename_concepts};
pub use structure::{Symbol, SymbolKind, concept_symbol, folds, search, symbols};

use itertools::Itertools;
use ropey::Rope;

use crate::lint::fix;
use crate::project::Snapshot;
use crate::syntax::{Edit, FileId, LineEdit, Node, Place};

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

/// What the project would be after edits that don't overlap.
fn after_edits(snapshot: &Snapshot, edits: &[Edit]) -> Snapshot {
    let by_file = edits.iter().cloned().into_group_map_by(|edit| edit.file);
    by_file.into_iter().fold(snapshot.clone(), |snapshot, (file, edits)| {
        let old = &snapshot.file(file).text;
        let new = Rope::from_str(&fix::apply(old, &edits));
        snapshot.edited(file, new.clone(), &LineEdit::between(old, &new))
    })
}
