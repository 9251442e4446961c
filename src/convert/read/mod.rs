//! One reader for each format.

mod cells;
mod columns;
mod iacpaas;
mod json;
mod obo;
mod project;
mod shared;
mod table;

pub use json::json;
pub use project::project;
pub use table::{TableOptions, table};
