//! Reads the files that have no `--encoding` of their own: gold trees and treebanks.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use crate::table::{self, LineFeeds};

pub const NOT_UTF_8: &str = "it is not in UTF-8; save it as UTF-8";

/// A whole file, with `\n` for every line end.
pub fn text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    LineFeeds::new(table::decoded(File::open(path)?, None)).read_to_end(&mut bytes)?;
    Ok(table::text(&bytes).ok().context(NOT_UTF_8)?.to_owned())
}
