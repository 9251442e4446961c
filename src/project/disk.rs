//! Finding and reading a project's files. Nothing else in `project` does I/O.

use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{CONFIG_FILE, Config, Format, Input, Snapshot};
use crate::syntax::FileId;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("can't read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("can't list the files: {0}")]
    Unlisted(#[from] ignore::Error),
    #[error("{} is not an ontology, rules or samples file", .0.display())]
    UnknownFormat(PathBuf),
    #[error("{} is larger than {} GiB, the most that a project's file can be", .0.display(), LARGEST_FILE >> 30)]
    TooLarge(PathBuf),
}

const LARGEST_FILE: u64 = 1 << 30;

/// The folder of the nearest `ontolens.toml` at or above an absolute path.
pub fn root_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(CONFIG_FILE).is_file())
}

/// The project in a folder, or of a lone file.
pub fn load(path: &Path) -> Result<Snapshot, Error> {
    let paths = if path.is_dir() { list(path)? } else { vec![path.to_owned()] };
    Ok(Snapshot::new(super::with_imports(paths.into_iter().map(read).collect::<Result<_, _>>()?)?))
}

pub fn read(path: PathBuf) -> Result<Input, Error> {
    let unreadable = |cause| Error::Unreadable { path: path.clone(), cause };
    if path.metadata().map_err(unreadable)?.len() > LARGEST_FILE {
        return Err(Error::TooLarge(path));
    }
    let format = Format::of(&path).ok_or_else(|| Error::UnknownFormat(path.clone()))?;
    let bytes = std::fs::read(&path).map_err(unreadable)?;
    Ok(Input::decode(path, format, &bytes))
}

/// The files of the project in `root`: not those that git ignores, nor those of projects inside it.
pub fn list(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let config = read(root.join(CONFIG_FILE)).ok();
    let excluded =
        exclusions(root, config.as_ref().and_then(|config| Config::read(FileId(0), &config.text).ok()).as_ref())?;
    let mut walk = walker(root);
    walk.filter_entry(move |entry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !(is_folder && entry.path().join(CONFIG_FILE).is_file()
            || excluded.matched(entry.path(), is_folder).is_ignore())
    });
    let mut paths = found(&walk, |format| format != Format::Config)?;
    paths.extend(config.map(|config| config.path));
    Ok(paths)
}

/// The folders at or below `folder` that hold an `ontolens.toml`.
pub fn projects_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let configs = found(&walker(folder), |format| format == Format::Config)?;
    Ok(configs.iter().filter_map(|config| config.parent()).map(Path::to_owned).collect())
}

/// What the config's `exclude` leaves out.
pub fn exclusions(root: &Path, config: Option<&Config>) -> Result<Gitignore, Error> {
    let mut builder = GitignoreBuilder::new(root);
    for pattern in config.iter().flat_map(|config| &config.exclude) {
        builder.add_line(None, pattern.get_ref())?;
    }
    Ok(builder.build()?)
}

fn walker(folder: &Path) -> WalkBuilder {
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(false).sort_by_file_name(Ord::cmp);
    walk
}

fn found(walk: &WalkBuilder, wanted: impl Fn(Format) -> bool) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for entry in walk.build() {
        let path = entry?.into_path();
        paths.extend((Format::of(&path).is_some_and(&wanted) && path.is_file()).then_some(path));
    }
    Ok(paths)
}
