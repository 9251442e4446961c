//! Files as typed statements with ranges. Reading never fails: it gives what it understood, plus diagnostics.

mod compare;
mod diagnostic;
mod edit;
mod errors;
mod format;
mod keyword;
mod name;
mod outline;
mod read;
mod sample;
mod statement;

pub use diagnostic::{Diagnostic, Edit, FileId, Fix, Place, Span};
pub use keyword::Keyword;
pub use name::{Digest, Key, Name, closest, fold, is_invisible, quote};
pub use outline::{LineEdit, Node, Outline, line_text};
pub use sample::Sample;
pub use statement::{Body, Path, Segment, Statement, Target};
