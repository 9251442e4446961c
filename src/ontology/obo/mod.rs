//! OBO 1.2 and 1.4, read in place and line by line, so that reading goes on after a bad line.
//!
//! A [`Document`] is a list of [`Block`]s, each some dozens of stanzas. Blocks are read in parallel, and an edit
//! reads one again and shares the rest. A block keeps its text and a few flat arrays of hashes, so the checks that
//! span a file ([`Graph`]) run over those arrays and never touch the text of a sound line.

mod block;
mod clause;
mod cursor;
mod dangling;
mod document;
mod graph;
mod lower;
mod names;
mod part;
mod stanza;
mod tag;

pub use block::{Block, Link, Role, Wording};
pub use clause::Clause;
pub use dangling::Own;
pub use document::{Document, Placed};
pub use graph::{Edge, Graph, Node, NodeId};
pub use names::{Named, Names};
pub use part::{Part, escape, quoted};
pub use stanza::{Stanza, StanzaKind};
pub use tag::{Scope, Tag};

/// `HP` of `HP:0002315`. An id with no colon has the empty prefix.
pub fn prefix(id: &str) -> &str {
    id.split_once(':').map_or("", |(prefix, _)| prefix)
}
