//! Where the output goes. A file takes its name only when it is whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub enum Destination {
    /// Stdout, a pipe or a device.
    Stream(Box<dyn Write>),
    File {
        partial: NamedTempFile,
        path: PathBuf,
    },
}

/// The exit code of a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

impl Destination {
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(given) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::Stream(Box::new(io::stdout())));
        };
        let context = || format!("can't write {}", given.display());
        if given.exists() && !given.is_file() {
            return Ok(Self::Stream(Box::new(File::create(given).with_context(context)?)));
        }
        let path = given.canonicalize().or_else(|_| std::path::absolute(given)).with_context(context)?;
        let is_input =
            path.exists() && inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path));
        ensure!(!is_input, "{} is an input too; write to another file", given.display());
        // Only its owner can read a new file, since it holds patient text.
        let partial = tempfile::Builder::new()
            .prefix(".ontolens-")
            .suffix(".partial")
            .tempfile_in(path.parent().unwrap_or(&path));
        // The library's error names the partial file, which the user has never heard of.
        let partial = partial.map_err(|error| io::Error::from(error.kind())).with_context(context)?;
        let doomed = partial.path().to_owned();
        ctrlc::set_handler(move || {
            _ = std::fs::remove_file(&doomed);
            std::process::exit(INTERRUPTED);
        })?;
        Ok(Self::File { partial, path })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stream(stream) => {
                stream.write_all(bytes).and_then(|()| stream.flush()).context("can't write the output")
            }
            Self::File { partial, path } => {
                partial.as_file().write_all(bytes).with_context(|| format!("can't write {}", path.display()))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        let Self::File { partial, path } = self else { return Ok(()) };
        let keep = || -> io::Result<()> {
            if let Ok(replaced) = path.metadata() {
                partial.as_file().set_permissions(replaced.permissions())?;
            }
            partial.as_file().sync_all()?;
            Ok(partial.persist(&path).map(drop)?)
        };
        keep().with_context(|| format!("can't write {}", path.display()))
    }
}
