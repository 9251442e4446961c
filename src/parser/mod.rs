//! The parsers. Every strategy gives the same kind of tree, and none does I/O.

mod basis;
mod dependencies;
pub mod hybrid;
mod ontological;
mod tree;

pub use dependencies::Dependency;
pub use ontological::licence::{Head, Licence};
pub use tree::{Link, PerTerm, Reason, Tree};

use std::mem::take;
use std::sync::{Arc, OnceLock};

use prefetch_index::prefetch_index;

use crate::ontology::{ConceptId, Ontology};
use crate::rules::{RuleId, Rules};
use crate::terms::{Finder, Lexicon, Sequence};
use crate::text::Language;

/// All that a parser knows: an ontology, and the rules and the lexicon that were made for it.
#[derive(Debug)]
pub struct Model {
    pub ontology: Arc<Ontology>,
    pub rules: Arc<Rules>,
    pub lexicon: Arc<Lexicon>,
    /// What the hybrid strategy needs. Only German has it.
    pub trained: Option<hybrid::Models>,
    printed: Vec<OnceLock<Printed>>,
    bases: OnceLock<basis::Bases>,
}

/// What the output says of a concept, gathered once from its declarations.
#[derive(Debug)]
pub struct Printed {
    /// The path at which it is declared, or an OBO term's id.
    pub path: Box<str>,
    pub codes: Box<[Box<str>]>,
    /// The role of its values.
    pub role: Box<str>,
}

impl Model {
    pub fn new(ontology: Arc<Ontology>, rules: Arc<Rules>, lexicon: Arc<Lexicon>) -> Self {
        let printed = ontology.ids().map(|_| OnceLock::new()).collect();
        Self { lexicon, ontology, rules, trained: None, printed, bases: OnceLock::new() }
    }

    pub fn with_models(self, trained: Option<hybrid::Models>) -> Self {
        Self { trained, ..self }
    }

    pub fn printed(&self, id: ConceptId) -> &Printed {
        self.printed[id.index()].get_or_init(|| Printed {
            path: self.ontology.path(id).into(),
            codes: self.ontology[id].codes().map(Box::from).collect(),
            role: self.ontology[id].role().into(),
        })
    }

    pub fn path(&self, concept: ConceptId) -> &str {
        &self.printed(concept).path
    }

    /// Starts to load what will be asked about a concept, so that the processor waits for many at once.
    fn prefetch(&self, concept: ConceptId) {
        self.rules.prefetch(concept);
        prefetch_index(&self.printed, concept.index());
    }

    /// Starts to load the path of a concept that may be printed soon.
    pub(crate) fn prefetch_path(&self, concept: ConceptId) {
        if let Some(Printed { path, .. }) = self.printed[concept.index()].get() {
            [0, path.len() / 2, path.len()].into_iter().for_each(|at| prefetch_index(path.as_bytes(), at));
        }
    }

    pub fn language(&self) -> Language {
        self.lexicon.language()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// The algorithm of Geltser et al., exactly
    Paper,
    /// The same rules, with what real complaints need besides
    Ontological,
    /// Tags, chunks, repairs and a PCFG, after Krieger et al.; for German only
    Hybrid,
}

impl Strategy {
    pub fn default_for(language: Language) -> Self {
        if language == Language::German { Self::Hybrid } else { Self::Ontological }
    }
}

/// Parses texts with one model. It gets faster as it meets more words, so keep one for each thread.
pub struct Parser<'a> {
    model: &'a Model,
    strategy: Strategy,
    finder: Finder<'a>,
    pub(crate) extractor: crate::extract::Extractor,
    pub(crate) spare: crate::extract::Spare,
    trained: Option<&'a hybrid::Models>,
    /// How many trees the hybrid strategy keeps of each sentence.
    best: usize,
    pub(crate) finds_relations: bool,
    /// What was recycled last, emptied.
    links: Vec<Link>,
    joins: Vec<RuleId>,
}

impl<'a> Parser<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self::with_strategy(model, Strategy::default_for(model.language()))
    }

    pub fn with_strategy(model: &'a Model, strategy: Strategy) -> Self {
        Self {
            model,
            strategy,
            finder: Finder::new(&model.lexicon),
            extractor: Default::default(),
            spare: Default::default(),
            trained: model.trained.as_ref(),
            best: 1,
            finds_relations: true,
            links: Vec::new(),
            joins: Vec::new(),
        }
    }

    /// Keeps up to this many trees of each sentence, where the strategy is hybrid.
    pub fn with_best(self, best: usize) -> Self {
        Self { best, ..self }
    }

    /// Says whether the `extract` rules run, which they do by default. Findings don't depend on them.
    pub fn with_relations(self, finds_relations: bool) -> Self {
        Self { finds_relations, ..self }
    }

    /// Uses other trained models than the project's.
    pub fn with_models(self, trained: &'a hybrid::Models) -> Self {
        Self { trained: Some(trained), ..self }
    }

    /// Drops all that it has kept of earlier texts, which a panic may have left half done.
    pub(crate) fn forget(&mut self) {
        let Self { trained, best, finds_relations, .. } = *self;
        *self = Self { trained, best, finds_relations, ..Self::with_strategy(self.model, self.strategy) };
    }

    pub fn model(&self) -> &'a Model {
        self.model
    }

    /// The text must be shorter than 4 GiB. Without trained models, the hybrid strategy is the ontological one.
    pub fn parse(&mut self, text: &str) -> Tree {
        let sequence = self.finder.find(text);
        self.link(text, sequence)
    }

    pub(crate) fn recycle_tree(&mut self, Tree { tokens, marks, terms, cues, mut links, mut joins, .. }: Tree) {
        links.clear();
        joins.clear();
        (self.links, self.joins) = (links, joins);
        self.finder.recycle(Sequence { tokens, marks, terms, cues });
    }

    /// The terms must have been found in this text, with the model's lexicon.
    pub(crate) fn link(&mut self, text: &str, Sequence { tokens, marks, terms, cues }: Sequence) -> Tree {
        let (links, joins) = (take(&mut self.links), take(&mut self.joins));
        let mut tree = Tree { tokens, marks, terms, cues, links, joins, sentences: Vec::new() };
        match (self.strategy, self.trained) {
            (Strategy::Paper, _) => ontological::paper(self.model, text, &mut tree),
            (Strategy::Hybrid, Some(trained)) => hybrid::parse(self.model, trained, text, &mut tree, self.best),
            (Strategy::Ontological | Strategy::Hybrid, _) => ontological::parse(self.model, text, &mut tree),
        }
        tree
    }
}
