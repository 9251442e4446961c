//! A project at one moment. It never changes; an edit gives a new one that shares all that the edit left alone.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use ropey::Rope;
use rustc_hash::FxHashMap;

use super::samples::Parses;
use super::{Config, File, Format, Input, Pack};
use crate::ontology::{self, Kind, Ontology, obo, onto};
use crate::parser::Model;
use crate::rules::{self, Rules};
use crate::syntax::{Diagnostic, FileId, Key, LineEdit};
use crate::terms::Lexicon;
use crate::text::Language;

/// Worked out when it is first asked for, and shared by the snapshots for which it holds.
pub(super) type Lazy<T> = Arc<OnceLock<T>>;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Snapshot {
    config: Arc<Config>,
    /// The inherited ones, then the project's own by path. A `FileId` is an index.
    files: Arc<[Arc<File>]>,
    obo: Lazy<obo::Graph>,
    ontology: Lazy<Arc<Ontology>>,
    /// What checks of nothing but the ontology have found, by their names.
    checked: Arc<Mutex<FxHashMap<&'static str, Vec<Diagnostic>>>>,
    rules: Lazy<Arc<Rules>>,
    model: Lazy<Model>,
    /// The latest model of the same ontology, whose lexicon and matched paths may still hold.
    earlier: Lazy<Model>,
    pub(super) parses: Parses,
}

impl Snapshot {
    /// The project of these files. Its config is the one among them, if there is one.
    pub fn new(inputs: Vec<Input>) -> Self {
        let config = inputs.iter().find(|input| input.format == Format::Config);
        let config = config.and_then(|config| Config::read(FileId(0), &config.text).ok());
        Self::with_config(config.unwrap_or_else(|| Config::implied(&inputs)), inputs)
    }

    pub fn bundled(language: Language) -> Self {
        Self::with_config(Config::new(language, Some(vec![Pack::whole(language)])), Vec::new())
    }

    pub fn with_config(config: Config, mut own: Vec<Input>) -> Self {
        let mut inputs: Vec<Input> = config.packs().into_iter().flat_map(Pack::inputs).collect();
        inputs.sort_by(|a, b| a.path.cmp(&b.path));
        inputs.dedup_by(|a, b| a.path == b.path);
        own.sort_by(|a, b| a.path.cmp(&b.path));
        let inherited = inputs.len();
        inputs.append(&mut own);
        let read = |(id, input)| {
            let mut file = File::new(FileId(id as u32), input, id < inherited);
            if file.format == Format::Config {
                file.problems.extend(Config::read(file.id, &file.text).err().map(|problem| *problem));
            }
            Arc::new(file)
        };
        let files: Vec<Arc<File>> = inputs.into_par_iter().enumerate().with_max_len(1).map(read).collect();
        Self {
            config: Arc::new(config),
            parses: Parses::new(files.len()),
            files: files.into(),
            obo: Lazy::default(),
            ontology: Lazy::default(),
            checked: Arc::default(),
            rules: Lazy::default(),
            model: Lazy::default(),
            earlier: Lazy::default(),
        }
    }

    /// The project in which a file has become `text` by `edit`.
    pub fn edited(&self, id: FileId, text: Rope, edit: &LineEdit) -> Self {
        let old = self.file(id);
        if old.format == Format::Config {
            let mut inputs = self.inputs();
            inputs.iter_mut().filter(|input| *input.path == *old.path).for_each(|input| input.text = text.clone());
            return Self::new(inputs);
        }
        let new = Arc::new(old.edited(text, edit));
        let mut next = self.clone();
        if old.format == Format::Obo {
            next.obo = Lazy::default();
        }
        let declares = old.format == Format::Obo || !old.sites.is_empty() || !new.sites.is_empty();
        if declares {
            (next.ontology, next.checked, next.earlier) = Default::default();
        } else if self.model.get().is_some() {
            next.earlier = Arc::clone(&self.model);
        }
        let (has_rules, outlines) = (old.has_rules() || new.has_rules(), old.outline().zip(new.outline()));
        let feeds_model = declares || has_rules;
        if feeds_model {
            next.model = Lazy::default();
        }
        let says_more = feeds_model && !outlines.is_some_and(|(old, new)| old.says_the_same(new));
        let keeps_graph = || match outlines.and_then(|_| onto::renamings(&old.sites, &new.sites)).as_deref() {
            Some([]) => true,
            Some(&[(old, new)]) => self.is_mere_renaming(old, new),
            _ => false,
        };
        if says_more && (has_rules || !keeps_graph()) {
            (next.parses.linking, next.rules) = Default::default();
        } else if has_rules {
            // Rules know where they are written, but no label that they don't spell.
            next.rules = Lazy::default();
        }
        // An analysis knows concepts and rules only by their order.
        next.parses.forget(|file| says_more || file == id);
        Arc::make_mut(&mut next.files)[id.0 as usize] = new;
        next
    }

    /// Nothing but the text of samples refers to the concept by either name, so the graph and the rules stay as they are.
    /// This is false where it would take work to tell.
    fn is_mere_renaming(&self, old: Key, new: Key) -> bool {
        let Some((ontology, rules)) = self.ontology.get().zip(self.rules.get()) else { return false };
        let (&[concept], []) = (ontology.named(old), ontology.named(new)) else { return false };
        let (own, spelt) = (&ontology[concept], [old, new]);
        // The name of a concept that holds values is compared with those of other holders.
        let holds_none = own.kind() == Kind::Value || Kind::FINDINGS.contains(own.kind()) && own.children.is_empty();
        holds_none
            && own.sites.len() == 1
            && ontology.problems.is_empty()
            && ontology.mentions.iter().all(|&(_, mentioned)| mentioned != concept)
            && !spelt.into_iter().any(|name| rules.may_spell(name))
    }

    /// The project's own files, from which it can be made again with some added or taken away.
    pub fn inputs(&self) -> Vec<Input> {
        let input = |file: &File| Input {
            path: file.path.to_path_buf(),
            format: file.format,
            text: file.text.clone(),
            garbled: false,
            bytes: Arc::clone(&file.bytes),
        };
        self.own_files().map(input).collect()
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn language(&self) -> Language {
        self.config.language
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().map(|file| &**file)
    }

    pub fn own_files(&self) -> impl Iterator<Item = &File> {
        self.files().filter(|file| !file.inherited)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn find(&self, path: &Path) -> Option<&File> {
        self.own_files().find(|file| *file.path == *path)
    }

    /// The OBO files, with their ids resolved. Like [`Self::model`], it must not first be asked for from rayon.
    pub fn obo(&self) -> &obo::Graph {
        self.obo.get_or_init(|| obo::Graph::new(self.files().filter_map(File::obo).cloned().collect()))
    }

    /// Like [`Self::model`], it must not first be asked for from rayon.
    pub fn ontology(&self) -> &Arc<Ontology> {
        self.ontology.get_or_init(|| {
            let scopes = self.config.obo_synonyms.as_deref().unwrap_or(&[obo::Scope::Exact]).iter().copied().collect();
            let terms: Vec<_> = self.files().map(|file| Some(file.obo()?.sites(scopes))).collect();
            let sources = self.files().zip(&terms).map(|(file, terms)| ontology::Source {
                sites: terms.as_ref().unwrap_or(&file.sites),
                inherited: file.inherited,
            });
            Arc::new(Ontology::link(&sources.collect::<Vec<_>>()))
        })
    }

    /// Like [`Self::model`], it must not first be asked for from rayon.
    pub fn rules(&self) -> &Arc<Rules> {
        self.rules.get_or_init(|| {
            let sources = self
                .files()
                .filter_map(|file| Some(rules::Source { outline: file.outline()?, inherited: file.inherited }));
            let earlier = self.earlier.get().map(|model| &*model.rules);
            Arc::new(Rules::compile(&sources.collect::<Vec<_>>(), self.ontology(), self.language(), earlier))
        })
    }

    /// Its work is spread over rayon's threads, so it must not first be asked for from one of them.
    pub fn model(&self) -> &Model {
        self.model.get_or_init(|| {
            let lexicon = match self.earlier.get() {
                Some(earlier) if Lexicon::is_the_same_with(&earlier.rules, self.rules()) => {
                    Arc::clone(&earlier.lexicon)
                }
                Some(earlier) => Arc::new(earlier.lexicon.renewed(self.ontology(), self.rules())),
                None => Arc::new(Lexicon::new(self.ontology(), || self.rules(), self.language())),
            };
            Model::new(Arc::clone(self.ontology()), Arc::clone(self.rules()), lexicon).with_models(self.models())
        })
    }

    /// What a check finds that depends on nothing but the ontology and its files. It runs once for each ontology.
    pub fn of_ontology(&self, name: &'static str, check: fn(&Self) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut checked = self.checked.lock().unwrap_or_else(PoisonError::into_inner);
        checked.entry(name).or_insert_with(|| check(self)).clone()
    }

    /// What was found wrong in reading the files and linking the ontology.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let rules = self.own_files().any(File::has_rules).then(|| &self.rules().problems);
        // OBO files are checked without the concept graph, which keeps an edit of a large one quick.
        let linked = self.own_files().any(|file| !file.sites.is_empty()).then(|| &self.ontology().problems);
        self.own_files()
            .flat_map(|file| &file.problems)
            .chain(&self.obo().problems)
            .chain(linked.into_iter().flatten())
            .chain(rules.into_iter().flatten())
    }
}
