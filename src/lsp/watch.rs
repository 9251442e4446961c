//! Notices changes on the disk, since not every editor reports them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::session::Session;
use super::workspace::Workspace;
use crate::project::Format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    DiskChanged,
    /// Other folders may need watching.
    DocumentsChanged,
}

/// A branch switch is many events, and should be one reload.
const QUIET: Duration = Duration::from_millis(30);

/// Runs for as long as the server does.
pub fn run(session: &Arc<Session>, sender: Sender<Signal>, signals: &Receiver<Signal>) {
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| matters(&event)) {
            _ = sender.send(Signal::DiskChanged);
        }
    };
    let Ok(mut watcher) = notify::recommended_watcher(on_event) else { return };
    let mut watched = BTreeSet::new();
    while let Ok(first) = signals.recv() {
        std::thread::sleep(QUIET);
        let disk_changed = signals.try_iter().chain([first]).filter(|&it| it == Signal::DiskChanged).count() > 0;
        let wanted = folders(&session.workspace());
        watched.difference(&wanted).for_each(|folder: &PathBuf| _ = watcher.unwatch(folder));
        // A folder that was removed and made again has lost its watch.
        let missing = wanted.iter().filter(|folder| disk_changed || !watched.contains(*folder));
        let added = missing.filter(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()).count();
        watched = wanted;
        // What happened before a watch began is caught up with too.
        if disk_changed || added > 0 {
            _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| session.edit(Workspace::discover)));
        }
        if disk_changed && folders(&session.workspace()) != watched {
            session.signal(Signal::DocumentsChanged);
        }
    }
}

fn matters(event: &Event) -> bool {
    let is_ours = |path: &PathBuf| Format::of(path).is_some() || path.ends_with(".gitignore") || !path.is_file();
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_ours)
}

/// Each is watched by itself, since a recursive watch would take in `.git` and whatever else is ignored.
fn folders(workspace: &Workspace) -> BTreeSet<PathBuf> {
    let roots = workspace.projects.keys().filter(|root| root.is_absolute() && root.is_dir());
    let entries = roots.flat_map(|root| ignore::WalkBuilder::new(root).require_git(false).build().flatten());
    let inside = entries.filter(|it| it.file_type().is_some_and(|kind| kind.is_dir())).map(|it| it.into_path());
    // An `ontolens.toml` may appear above an open file.
    let in_workspace = |path: &Path| workspace.folders.iter().any(|folder| path.starts_with(folder));
    let above = workspace.documents.keys().filter(|path| path.is_absolute()).flat_map(|path| {
        let parent = path.parent().into_iter();
        parent.chain(path.ancestors().skip(2).take_while(|&folder| in_workspace(folder))).map(Path::to_owned)
    });
    inside.chain(above).chain(workspace.folders.iter().cloned()).collect()
}
