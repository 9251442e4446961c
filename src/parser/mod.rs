//! The parsers. Every strategy gives the same kind of tree, and none does I/O.

mod dependencies;
mod ontological;
mod tree;

pub use dependencies::Dependency;
pub use ontological::licence::{Head, Licence};
pub use tree::{Link, Reason, Tree};

use std::sync::{Arc, OnceLock};

use crate::ontology::{ConceptId, Ontology};
use crate::rules::Rules;
use crate::terms::{Finder, Lexicon};
use crate::text::Language;

/// All that a parser knows: an ontology, and the rules and the lexicon that were made for it.
#[derive(Debug)]
pub struct Model {
    pub ontology: Arc<Ontology>,
    pub rules: Arc<Rules>,
    pub lexicon: Lexicon,
    paths: Vec<OnceLock<Box<str>>>,
}

impl Model {
    pub fn new(ontology: Arc<Ontology>, rules: Arc<Rules>, language: Language) -> Self {
        let paths = ontology.ids().map(|_| OnceLock::new()).collect();
        Self { lexicon: Lexicon::new(&ontology, &rules, language), ontology, rules, paths }
    }

    /// The path at which a concept is declared, or an OBO term's id. It is spelt out once.
    pub fn path(&self, concept: ConceptId) -> &str {
        self.paths[concept.index()].get_or_init(|| self.ontology.path(concept).into())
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
}

impl Strategy {
    pub fn default_for(_language: Language) -> Self {
        Self::Ontological
    }
}

/// Parses texts with one model. It gets faster as it meets more words, so keep one for each thread.
pub struct Parser<'a> {
    model: &'a Model,
    strategy: Strategy,
    finder: Finder<'a>,
}

impl<'a> Parser<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self::with_strategy(model, Strategy::default_for(model.language()))
    }

    pub fn with_strategy(model: &'a Model, strategy: Strategy) -> Self {
        Self { model, strategy, finder: Finder::new(&model.lexicon) }
    }

    pub fn model(&self) -> &'a Model {
        self.model
    }

    /// The text must be shorter than 4 GiB.
    pub fn parse(&mut self, text: &str) -> Tree {
        let mut tree = Tree::unlinked(self.finder.find(text));
        match self.strategy {
            Strategy::Paper => ontological::paper(self.model, text, &mut tree),
            Strategy::Ontological => ontological::parse(self.model, text, &mut tree),
        }
        tree
    }
}
