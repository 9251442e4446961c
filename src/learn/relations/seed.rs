//! Seeds: a few known instances of a relation.

use crate::extract::Graph;
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Parser, Tree};
use crate::rules::extract::Class;
use crate::syntax::{fold, quote};

/// The seeds of one relation.
#[derive(Debug)]
pub struct Seeds {
    pub makes: String,
    pub roles: Vec<String>,
    /// For each role, the symbols that its arguments are instances of.
    classes: Vec<Vec<String>>,
    pub(super) instances: Vec<Vec<Filler>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeedError {
    #[error("a relation needs two roles or more")]
    TooFewRoles,
    #[error("`{0}` can't be a role; use letters, digits and hyphens, and each name once")]
    BadRole(String),
    #[error(
        "`{0}` is not one term of the ontology, nor one thing that an `extract` rule finds; every column but `relation` is a role"
    )]
    Unknown(String),
}

/// What an argument is, however it is worded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Filler {
    Concept(ConceptId),
    /// A quantity, or the folded words of a thing.
    Words(String),
}

impl Seeds {
    pub fn new(makes: &str, roles: Vec<String>) -> Result<Self, SeedError> {
        let is_name = |role: &str| role.chars().all(|it| it.is_alphanumeric() || it == '-' || it == '_');
        let is_bad =
            |role: &&String| !is_name(role) || role.is_empty() || roles.iter().filter(|it| it == role).count() > 1;
        match roles.iter().find(is_bad) {
            Some(role) => Err(SeedError::BadRole(role.clone())),
            None if roles.len() < 2 => Err(SeedError::TooFewRoles),
            None => Ok(Self {
                makes: makes.to_owned(),
                classes: vec![Vec::new(); roles.len()],
                roles,
                instances: Vec::new(),
            }),
        }
    }

    /// Adds a seed, given as the words of each role.
    pub fn add(&mut self, model: &Model, words: &[&str]) -> Result<(), SeedError> {
        let (mut parser, mut seed) = (Parser::new(model), Vec::new());
        for (&words, classes) in words.iter().zip(&mut self.classes) {
            let analysis = parser.analyze(words);
            let (graph, tree) = (analysis.graph(model, words), &analysis.tree);
            let is_whole = |term: &usize| {
                let tokens = graph.entity(*term).map_or(tree.terms[*term].own.clone(), |it| it.tokens());
                tokens.len() == tree.tokens.len()
            };
            let read =
                (0..tree.terms.len()).rfind(is_whole).and_then(|term| argument(model, words, tree, &graph, term));
            let (class, filler) = read.ok_or_else(|| SeedError::Unknown(words.to_owned()))?;
            classes.extend((!classes.contains(&class)).then_some(class));
            seed.push(filler);
        }
        self.instances.push(seed);
        Ok(())
    }

    pub(super) fn takes(&self, role: usize, class: &str) -> bool {
        self.classes[role].iter().any(|it| it == class)
    }

    /// The pattern that any argument of a role matches.
    pub(super) fn symbol(&self, role: usize) -> String {
        match &self.classes[role][..] {
            [only] => only.clone(),
            several => format!("({})", several.join(" | ")),
        }
    }
}

/// The symbol of a term's class and what it stands for, if it can be an argument.
pub(super) fn argument(model: &Model, text: &str, tree: &Tree, graph: &Graph, term: usize) -> Option<(String, Filler)> {
    let quantity = tree.terms[term].quantity.as_ref().filter(|it| !it.bare).map(ToString::to_string);
    if let Some(entity) = graph.entity(term) {
        let words = quantity.unwrap_or_else(|| fold(&entity.args[0].text(tree, text)));
        return Some((entity.kind(model).into_owned(), Filler::Words(words)));
    }
    if let Some(quantity) = quantity {
        return Some((<&str>::from(Class::Quantity).to_owned(), Filler::Words(quantity)));
    }
    let concept = graph.concept(term)?;
    let class = match model.ontology[concept].kind() {
        Kind::Value => format!("<{}/**>", quote(model.ontology[model.ontology.homes(concept).last()?].name())),
        Kind::Term => <&str>::from(Class::Finding).to_owned(),
        kind => <&str>::from(Class::of_kind(kind)?).to_owned(),
    };
    Some((class, Filler::Concept(concept)))
}

/// A narrower concept is an instance of a seed's, and a wider one never is.
pub(super) fn covers(model: &Model, seed: &[Filler], fillers: &[Filler]) -> bool {
    seed.iter().zip(fillers).all(|pair| match pair {
        (Filler::Concept(seed), Filler::Concept(found)) => model.ontology.lineage(*found).contains(seed),
        (seed, found) => seed == found,
    })
}

impl Filler {
    pub fn name(&self, model: &Model) -> String {
        match self {
            Self::Concept(concept) => model.ontology[*concept].name().to_owned(),
            Self::Words(words) => words.clone(),
        }
    }
}
