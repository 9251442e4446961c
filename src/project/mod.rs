//! Projects: their config and files, the bundled packs, and the snapshot that every command reads.

mod config;
pub mod disk;
mod file;
mod imports;
mod memory;
mod models;
mod packs;
mod parsed;
mod samples;
mod snapshot;

pub use config::{CONFIG_FILE, Config, Level};
pub use file::{Content, File, Format, Input};
pub use imports::{add_imports, with_imports};
pub use packs::Pack;
pub use snapshot::Snapshot;
