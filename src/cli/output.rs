//! Small things that every command prints alike.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// A reader that stops early must not turn a failure into a pass.
pub fn unless_unread(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// A path as the user would write it from the current folder.
pub fn shown(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| Path::new(".").canonicalize().unwrap_or_default());
    let short = path.strip_prefix(&*HERE).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
    short.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Users' text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    text.chars().for_each(|it| if it.is_control() { line.extend(it.escape_default()) } else { line.push(it) });
    line
}
