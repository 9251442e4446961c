//! From the paths on a command line to the projects that they are in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::lint::Problem;
use crate::project::{CONFIG_FILE, File, Format, Snapshot, disk, with_imports};

/// A project, and the part of it that was asked about.
pub struct Target {
    pub snapshot: Snapshot,
    /// Files and folders.
    pub scope: Vec<PathBuf>,
}

impl Target {
    /// The text files that were asked about, and the config, on which they all depend.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.snapshot.own_files().filter(|file| file.format != Format::Model && self.covers(file))
    }

    pub fn has(&self, problem: &Problem) -> bool {
        self.covers(self.snapshot.file(problem.diagnostic.place.file))
    }

    fn covers(&self, file: &File) -> bool {
        file.inherited || file.format == Format::Config || self.scope.iter().any(|it| file.path.starts_with(it))
    }

    /// A broken config is something to report, and a sound one alone is not.
    fn has_work_in(&self, path: &Path) -> bool {
        self.files().any(|file| match file.format {
            Format::Config => !file.problems.is_empty(),
            _ => file.path.starts_with(path),
        })
    }
}

/// Each project that holds one of the paths or is below one, and then the files that are in no project.
/// A path in which there is nothing to check is an error.
pub fn find(written: &[PathBuf]) -> Result<Vec<Target>> {
    let paths: Vec<PathBuf> = written.iter().map(|path| resolve(path)).try_collect()?;
    let mut scopes: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    let mut loose = Vec::new();
    for path in &paths {
        let below = if path.is_dir() { disk::projects_in(path)? } else { Vec::new() };
        for root in below.iter().map(PathBuf::as_path).chain(disk::root_of(path)) {
            scopes.entry(root.to_owned()).or_default().push(path.clone());
        }
        if disk::root_of(path).is_none() {
            loose.extend(if path.is_dir() { disk::list(path)? } else { vec![path.clone()] });
        }
    }
    let mut targets = Vec::new();
    for (root, scope) in scopes {
        // A file that is named is checked even if the project leaves it out.
        let named = scope.iter().filter(|path| path.is_file()).cloned();
        targets.push(Target { snapshot: load(disk::list(&root)?.into_iter().chain(named))?, scope });
    }
    for files in loose_projects(loose) {
        targets.push(Target { snapshot: load(files.into_iter())?, scope: paths.clone() });
    }
    for (path, written) in paths.iter().zip(written) {
        ensure!(
            targets.iter().any(|target| target.has_work_in(path)),
            "there are no .onto, .rules, .samples or .obo files in {}; those that git ignores don't count, and \
             `ontolens init` starts a project",
            written.display()
        );
    }
    Ok(targets)
}

/// Absolute, with no `..`. A link to a file stays in the project that it is in, and a config stands for its project.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let resolved = || {
        if path.metadata()?.is_dir() {
            return path.canonicalize();
        }
        let folder = Path::new(".").join(path).parent().unwrap_or(path).canonicalize()?;
        Ok(path.file_name().filter(|name| *name != CONFIG_FILE).map_or(folder.clone(), |name| folder.join(name)))
    };
    resolved().with_context(|| format!("can't read {}", path.display()))
}

/// Loose files are read together, as rules need their ontology. OBO files that nothing builds on stand alone.
fn loose_projects(files: Vec<PathBuf>) -> Vec<Vec<PathBuf>> {
    if files.iter().all(|path| Format::of(path) == Some(Format::Obo)) {
        return files.into_iter().unique().map(|path| vec![path]).collect();
    }
    vec![files]
}

fn load(files: impl Iterator<Item = PathBuf>) -> Result<Snapshot> {
    Ok(Snapshot::new(with_imports(files.unique().map(disk::read).try_collect()?)?))
}
