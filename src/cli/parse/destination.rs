//! Where the output goes. A file takes its name only when it is whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::write::{Partial, Readers, is_stream};

pub enum Destination {
    /// Stdout, a pipe or a device.
    Stream(Box<dyn Write + Send>),
    File {
        partial: Partial,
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
        if is_stream(given) {
            return Ok(Self::Stream(Box::new(File::create(given).with_context(context)?)));
        }
        let is_input = given
            .canonicalize()
            .is_ok_and(|path| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path)));
        ensure!(!is_input, "{} is an input too; write to another file", given.display());
        let partial = Partial::create(given, Readers::Owner).with_context(context)?;
        let doomed = partial.path().to_owned();
        ctrlc::set_handler(move || {
            _ = std::fs::remove_file(&doomed);
            std::process::exit(INTERRUPTED);
        })?;
        Ok(Self::File { partial, path: given.to_owned() })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stream(stream) => {
                stream.write_all(bytes).and_then(|()| stream.flush()).context("can't write the output")
            }
            Self::File { partial, path } => {
                partial.write(bytes).with_context(|| format!("can't write {}", path.display()))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        let Self::File { partial, path } = self else { return Ok(()) };
        partial.finish().with_context(|| format!("can't write {}", path.display()))
    }
}
