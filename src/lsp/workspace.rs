//! Which projects there are. They depend only on the folders, the open documents and the disk, never on the order
//! in which those came to be.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use ropey::Rope;
use rustc_hash::FxHashMap;
use tower_lsp_server::ls_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::buffer::Encoding;
use crate::lint::{self, Problem};
use crate::project::{Config, File, Format, Input, Snapshot, add_imports, disk};
use crate::syntax::LineEdit;

#[derive(Clone, Default)]
pub struct Workspace {
    pub encoding: Encoding,
    pub folders: BTreeSet<PathBuf>,
    pub documents: BTreeMap<PathBuf, Document>,
    /// By folder, or by the path of a lone file.
    pub projects: BTreeMap<PathBuf, Project>,
    /// What could not be read.
    pub errors: Vec<String>,
    /// The projects that were found in `folders`.
    roots: BTreeSet<PathBuf>,
    saved: Arc<Saved>,
    /// Counts every change.
    clock: u64,
}

/// Files as they were last read, with their time and size.
type Saved = FxHashMap<PathBuf, ((SystemTime, u64), Input)>;

#[derive(Clone)]
pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    pub changed_at: u64,
    /// The line of the latest edit.
    pub focus: u32,
    format: Format,
    text: Rope,
}

#[derive(Clone)]
pub struct Project {
    pub snapshot: Snapshot,
    pub changed_at: u64,
    /// The files that are not in UTF-8.
    garbled: Vec<PathBuf>,
    problems: Arc<OnceLock<Vec<Problem>>>,
}

/// A file's path. For anything else, such as an untitled buffer, the URI stands in as a relative one.
pub fn path_of(uri: &Uri) -> PathBuf {
    let path = uri.to_file_path().filter(|_| uri.scheme().as_str().eq_ignore_ascii_case("file"));
    path.map_or_else(|| uri.as_str().into(), |path| path.into_owned())
}

impl Workspace {
    /// The project that has this file.
    pub fn find(&self, path: &Path) -> Option<(&PathBuf, &File)> {
        self.projects.iter().find_map(|(root, it)| Some((root, it.snapshot.find(path)?)))
    }

    pub fn open(&mut self, TextDocumentItem { uri, language_id, version, text }: TextDocumentItem) {
        let path = path_of(&uri);
        let by_language = || match &*language_id {
            "ontolens" => Some(Format::Onto),
            other => Format::of(&Path::new("untitled").with_extension(other.trim_start_matches("ontolens-"))),
        };
        let Some(format) = Format::of(&path).or_else(by_language).filter(|&it| it != Format::Model) else { return };
        let document =
            Document { uri, version, changed_at: self.tick(), focus: 0, format, text: Rope::from_str(&text) };
        self.documents.insert(path, document);
        self.reload();
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.remove(&path_of(uri));
        self.reload();
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        let (path, changed_at) = (path_of(uri), self.tick());
        let Some(document) = self.documents.get_mut(&path) else { return };
        let edit = self.encoding.apply(&mut document.text, changes);
        (document.version, document.changed_at, document.focus) = (version, changed_at, edit.old.start as u32);
        let (text, is_config) = (document.text.clone(), document.format == Format::Config);
        // An imported file is in the projects that import it too, and an OBO header says which those are.
        let is_shared = self.projects.values().filter(|it| it.snapshot.find(&path).is_some()).nth(1).is_some();
        let in_header = |file: &File| file.obo().is_some_and(|it| edit.old.start <= it.header().lines().end as usize);
        let is_local = |(_, file): &(_, &File)| !is_config && !is_shared && !in_header(file);
        let Some((root, id)) = self.find(&path).filter(is_local).map(|(root, file)| (root.clone(), file.id)) else {
            return self.reload();
        };
        // It is taken out meanwhile, so that after a panic it is loaded again and not left stale.
        let Some(project) = self.projects.remove(&root) else { return };
        let snapshot = reconsidered(project.snapshot.edited(id, text, &edit));
        self.projects.insert(root, Project::new(snapshot, changed_at, project.garbled));
    }

    /// Looks for projects in the folders, and then brings all up to date.
    pub fn discover(&mut self) {
        self.roots = self.folders.iter().flat_map(|folder| disk::projects_in(folder).unwrap_or_default()).collect();
        self.roots.extend(self.folders.iter().filter_map(|folder| disk::root_of(folder)).map(Path::to_owned));
        self.reload();
    }

    /// Brings the projects up to date with the disk and the open documents. Those that are the same are kept.
    pub fn reload(&mut self) {
        self.errors.clear();
        let (saved, mut old) = (std::mem::take(&mut self.saved), std::mem::take(&mut self.projects));
        for (root, paths) in self.members() {
            let mut inputs: Vec<Input> = paths.into_iter().filter_map(|path| self.input(path, &saved)).collect();
            // An import that can't be read is among `errors`.
            _ = add_imports(&mut inputs, |path| self.input(path, &saved).ok_or(()));
            inputs.sort_by(|a, b| a.path.cmp(&b.path));
            let project = Project::updated(old.remove(&root), inputs, self.tick());
            self.projects.insert(root, project);
        }
    }

    fn members(&mut self) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
        let around = self.documents.keys().filter(|path| path.is_absolute()).filter_map(|path| disk::root_of(path));
        let found = self.roots.iter().map(PathBuf::as_path).filter(|&root| disk::root_of(root) == Some(root));
        let only = itertools::Itertools::exactly_one(found.clone()).ok();
        let mut members: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
        for root in found.chain(around).collect::<BTreeSet<_>>() {
            let listed = disk::list(root).map_err(|error| self.errors.push(error.to_string()));
            members.insert(root.to_owned(), listed.into_iter().flatten().collect());
        }
        for (path, document) in &self.documents {
            // Samples declare nothing, so they can join a project that does not list them: real records are often
            // ignored by git, or pasted into an untitled buffer. A file that is not saved yet joins too.
            let is_samples = document.format == Format::Samples;
            let root = match path.is_absolute() {
                true => disk::root_of(path).filter(|&root| {
                    let is_new = !path.exists() && document.format != Format::Config;
                    is_samples || is_new || members.get(root).is_some_and(|listed| listed.contains(path))
                }),
                false => only.filter(|_| is_samples),
            };
            members.entry(root.unwrap_or(path).to_owned()).or_default().insert(path.clone());
        }
        members
    }

    fn input(&mut self, path: PathBuf, saved: &Saved) -> Option<Input> {
        /// File times are coarse, so a file this fresh could change again and keep its time.
        const SETTLED: Duration = Duration::from_secs(2);
        if let Some(Document { format, text, .. }) = self.documents.get(&path) {
            return Some(Input { text: text.clone(), ..Input::new(path, *format, "") });
        }
        let stamp = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let stamp = stamp.filter(|(time, _)| time.elapsed().is_ok_and(|age| age > SETTLED));
        let input = match saved.get(&path).filter(|(old, _)| Some(*old) == stamp) {
            Some((_, input)) => input.clone(),
            None => disk::read(path.clone()).map_err(|error| self.errors.push(error.to_string())).ok()?,
        };
        Arc::make_mut(&mut self.saved).extend(stamp.map(|stamp| (path, (stamp, input.clone()))));
        Some(input)
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }
}

impl Project {
    fn new(snapshot: Snapshot, changed_at: u64, garbled: Vec<PathBuf>) -> Self {
        Self { snapshot, changed_at, garbled, problems: Arc::default() }
    }

    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| lint::check(&self.snapshot))
    }

    /// The project of `inputs`, which are in the order of their paths, with as much of `old` as still holds.
    fn updated(old: Option<Self>, inputs: Vec<Input>, changed_at: u64) -> Self {
        let garbled: Vec<PathBuf> = inputs.iter().filter(|it| it.garbled).map(|it| it.path.clone()).collect();
        let same_files = |old: &Self| {
            let files = old.snapshot.own_files().map(|file| (&*file.path, file.format));
            old.garbled == garbled && files.eq(inputs.iter().map(|input| (&*input.path, input.format)))
        };
        if let Some(old) = old.filter(same_files) {
            let differs = |(file, input): &(&File, &Input)| {
                !file.text.is_instance(&input.text) && file.text != input.text || file.bytes != input.bytes
            };
            let changed: Vec<_> = old.snapshot.own_files().zip(&inputs).filter(differs).collect();
            match changed[..] {
                [] => return old,
                [(file, input)] if !matches!(file.format, Format::Config | Format::Model) && !input.garbled => {
                    let edit = LineEdit::between(&file.text, &input.text);
                    let snapshot = reconsidered(old.snapshot.edited(file.id, input.text.clone(), &edit));
                    return Self::new(snapshot, changed_at, garbled);
                }
                _ => {}
            }
        }
        Self::new(Snapshot::new(inputs), changed_at, garbled)
    }
}

/// With no sound config, the settings follow from the files, so an edit can change them.
fn reconsidered(snapshot: Snapshot) -> Snapshot {
    if snapshot.own_files().any(|file| file.format == Format::Config && file.problems.is_empty()) {
        return snapshot;
    }
    let inputs = snapshot.inputs();
    if Config::implied(&inputs) == *snapshot.config() { snapshot } else { Snapshot::new(inputs) }
}
