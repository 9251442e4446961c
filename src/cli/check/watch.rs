//! `check --watch`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::{Arguments, Format, Outcome, once, targets};
use crate::project::{self, disk};

/// An editor saves in several steps, and a checkout touches many files.
const SETTLING: Duration = Duration::from_millis(50);

/// Ends only when it is interrupted.
pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let (sender, changes) = mpsc::channel();
    let baseline = arguments.baseline.as_deref().map(targets::resolve).transpose()?;
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.as_ref().map_or(true, |event| matters(event, baseline.as_deref())) {
            _ = sender.send(());
        }
    })?;
    for path in &arguments.paths {
        let path = targets::resolve(path)?;
        // A file is replaced when it is saved, so it is its folder that is watched.
        let (folder, mode) = match (disk::root_of(&path), path.parent().filter(|_| path.is_file())) {
            (None, Some(folder)) => (folder, RecursiveMode::NonRecursive),
            (root, _) => (root.unwrap_or(&path), RecursiveMode::Recursive),
        };
        watcher.watch(folder, mode).with_context(|| format!("can't watch {}", folder.display()))?;
    }
    loop {
        if io::stdout().is_terminal() && matches!(arguments.format, Format::Human | Format::Concise) {
            write!(io::stdout(), "\x1b[2J\x1b[H")?;
            io::stdout().flush()?;
        }
        // A file may be missing for a moment.
        if let Err(error) = once(arguments) {
            anstream::eprintln!("error: {error:#}");
        }
        writeln!(io::stderr(), "Watching for changes. Press Ctrl-C to stop.")?;
        changes.recv()?;
        while changes.recv_timeout(SETTLING).is_ok() {}
    }
}

fn matters(event: &Event, baseline: Option<&Path>) -> bool {
    let is_input = |path: &Path| project::Format::of(path).is_some() || path.ends_with(".gitignore");
    let may_be_folder = |path: &Path| path.extension().is_none() && !path.is_file() && !is_gits(path);
    let mut paths = event.paths.iter().map(|path| &**path);
    !matches!(event.kind, EventKind::Access(_))
        && paths.any(|path| is_input(path) || may_be_folder(path) || baseline == Some(path))
}

fn is_gits(path: &Path) -> bool {
    path.components().any(|part| part.as_os_str() == ".git")
}
