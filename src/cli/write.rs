//! The one writer of users' files. A file is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

use super::output::shown;
use crate::lint::fix;
use crate::project::File;
use crate::syntax::Edit;

/// Applies edits that don't overlap to a file of a project. It keeps its line ends.
pub fn edits(file: &File, edits: &[Edit]) -> Result<()> {
    text(file, &fix::apply(&file.text, edits))
}

/// Gives a file of a project a new text, in the encoding that it had.
pub fn text(file: &File, text: &str) -> Result<()> {
    if file.text == text {
        return Ok(());
    }
    let name = shown(&file.path);
    let old = fs::read(&file.path).with_context(|| format!("can't read {name}"))?;
    let (current, encoding, garbled) = UTF_8.decode(&old);
    ensure!(!garbled, "{name} is not in UTF-8, and rewriting it would lose letters; save it as UTF-8");
    ensure!(file.text == *current, "{name} has changed since it was read; run the command again");
    let mut new = old[..Encoding::for_bom(&old).map_or(0, |(_, length)| length)].to_vec();
    match encoding {
        _ if encoding == UTF_16LE => new.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => new.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => new.extend(text.as_bytes()),
    }
    bytes(&file.path, &new)
}

/// Makes or replaces any file. A link is followed, and permissions are kept.
pub fn bytes(path: &Path, contents: &[u8]) -> Result<()> {
    bytes_for(Readers::Usual, path, contents)
}

pub fn bytes_for(readers: Readers, path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        if is_stream(path) {
            return Ok(fs::write(path, contents)?);
        }
        let partial = Partial::create(path, readers)?;
        partial.write(contents)?;
        partial.finish()
    };
    write().with_context(|| format!("can't write {}", shown(path)))
}

/// A pipe or a device must be written to, and not replaced.
pub fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Who can read a file that is new.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Usual,
    /// It holds patient text.
    Owner,
}

/// A hidden file that takes its name when it is whole, and is removed if it is dropped before.
pub struct Partial {
    file: NamedTempFile,
    target: PathBuf,
}

impl Partial {
    pub fn create(path: &Path, readers: Readers) -> Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let (old, folder) = (target.metadata().ok(), target.parent().context("it names no file")?);
        ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
        ensure!(folder.is_dir(), "its folder does not exist");
        let mut builder = tempfile::Builder::new();
        builder.prefix(".ontolens-").suffix(".partial");
        let file = if readers == Readers::Owner || old.is_some() {
            // The library's error names the partial file, which the user has never heard of.
            builder.tempfile_in(folder).map_err(|error| io::Error::from(error.kind()))?
        } else {
            builder.make_in(folder, |path| fs::File::create_new(path))?
        };
        Ok(Self { file, target })
    }

    /// Where it is until it is whole.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file().write_all(bytes)
    }

    pub fn finish(self) -> Result<()> {
        if let Ok(old) = self.target.metadata() {
            self.file.as_file().set_permissions(old.permissions())?;
        }
        self.file.as_file().sync_all()?;
        self.file.persist(self.target).map_err(|failure| failure.error)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::disk;

    /// What is in a file after a line is added to it, while `meanwhile` happens to it.
    fn appended(old: &[u8], meanwhile: impl Fn(&Path)) -> (Result<()>, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.onto");
        fs::write(&path, old).unwrap();
        let snapshot = disk::load(&path).unwrap();
        meanwhile(&path);
        let file = snapshot.own_files().next().unwrap();
        let result = edits(file, &[Edit { file: file.id, range: (1, 0)..(1, 0), text: "b\n".into() }]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        (result, fs::read(path).unwrap())
    }

    #[test]
    fn line_ends_and_byte_order_marks_are_kept() {
        assert_eq!(appended(b"\xef\xbb\xbfa\r\n", |_| ()).1, b"\xef\xbb\xbfa\r\nb\r\n");
        assert_eq!(appended(b"\xff\xfea\0\n\0", |_| ()).1, b"\xff\xfea\0\n\0b\0\n\0");
    }

    #[test]
    fn nothing_is_lost() {
        let (result, left) = appended(b"\xe1\xee\xeb\xfc\n", |_| ());
        assert!(result.unwrap_err().to_string().contains("not in UTF-8"));
        assert_eq!(left, b"\xe1\xee\xeb\xfc\n");
        let (result, left) = appended(b"a\n", |path| fs::write(path, "newer\n").unwrap());
        assert!(result.unwrap_err().to_string().contains("has changed"));
        assert_eq!(left, b"newer\n");
    }
}
