//! `ontolens check`.

pub mod human;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Outcome;
use crate::lint::{self, Severity};
use crate::project::disk;

#[derive(clap::Args)]
pub struct Arguments {
    /// Projects, folders or files
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut errors = false;
    for path in &arguments.paths {
        let absolute = std::path::absolute(path)?;
        let snapshot = disk::load(disk::root_of(&absolute).unwrap_or(&absolute))?;
        ensure!(snapshot.own_files().next().is_some(), "there are no files to check in {}", path.display());
        for problem in lint::check(&snapshot) {
            errors |= problem.severity == Severity::Error;
            writeln!(anstream::stdout(), "{}\n", human::render(&snapshot, &problem))?;
        }
    }
    Ok(Outcome::problems_if(errors))
}

/// A path as the user would write it from the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).or_else(|_| path.strip_prefix(".")).unwrap_or(path).display().to_string()
}
