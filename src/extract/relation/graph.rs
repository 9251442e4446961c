//! The dependency tree reduced to terms: what branches walk in, and what they are learned from.

use std::cell::LazyCell;

use smallvec::{SmallVec, smallvec};

use super::Instance;
use super::view::View;
use crate::ontology::ConceptId;
use crate::parser::Dependency;
use crate::rules::{Reach, Side};
use crate::terms::Meaning;
use crate::text::{Pos, normal};

/// The most terms in a walk. Parsers are seldom right about longer ones.
const LONGEST_WALK: usize = 5;
/// The most walks from one term, which bounds the work on a list of any length.
const MOST_WALKS: usize = 400;
const COMPOUND: &str = "compound";

pub struct Graph<'a> {
    pub(super) view: View<'a>,
    /// One for each term.
    nodes: Vec<Node<'a>>,
}

#[derive(Clone, Default)]
struct Node<'a> {
    head: Option<usize>,
    function: &'static str,
    preposition: Option<usize>,
    dependents: SmallVec<[usize; 4]>,
    /// The thing that it heads.
    entity: Option<&'a Instance>,
}

/// A term, and how a walk got to it from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub term: usize,
    /// The function of the lower of the two; empty at the start of a walk.
    pub function: &'static str,
    pub is_up: bool,
    pub side: Side,
    pub reach: Reach,
}

pub type Walk = SmallVec<[Step; LONGEST_WALK]>;

impl<'a> Graph<'a> {
    /// Only the `wanted` terms are linked, so that the other sentences need no tree.
    pub(super) fn new(view: View<'a>, found: &'a [Instance], wanted: impl Iterator<Item = usize>) -> Self {
        let all = LazyCell::new(|| view.tree.dependencies(view.model));
        let dependency =
            |token| view.tree.sentence_at(token).map_or_else(|| all[token as usize], |it| it.dependency(token));
        let mut nodes = vec![Node::default(); view.tree.terms.len()];
        wanted.for_each(|term| nodes[term] = node(view, dependency, term));
        let mut graph = Self { view, nodes };
        graph.note_prepositions();
        graph.spread_lists();
        found.iter().filter(|it| it.rule(view.model).is_entity).for_each(|it| graph.annotate(it));
        for term in 0..graph.nodes.len() {
            let Node { head, function, .. } = graph.nodes[term];
            if let Some(head) =
                head.filter(|_| !matches!(function, "case" | "det" | "cc" | "mark" | "aux" | "cop" | "punct"))
            {
                graph.nodes[head].dependents.push(term);
            }
        }
        graph
    }

    fn note_prepositions(&mut self) {
        for term in 0..self.nodes.len() {
            if let Node { head: Some(head), function: "case", .. } = self.nodes[term] {
                self.nodes[head].preposition = Some(term);
            }
        }
        for link in self.view.tree.links.iter().filter(|_| self.view.tree.sentences.is_empty()) {
            self.nodes[link.tail].preposition = link.preposition;
        }
    }

    /// In "pain in neck and back", the back hangs where the neck does, so that one rule finds both.
    fn spread_lists(&mut self) {
        let root = |term: usize| self.view.model.ontology.homes(self.view.concepts(term).next()?).last();
        for term in 0..self.nodes.len() {
            let Node { head: Some(first), function: "conj", preposition, .. } = self.nodes[term] else { continue };
            let alike = self.view.finding(term).is_none() && root(term).is_some() && root(term) == root(first);
            if alike && self.nodes[first].head.is_some() {
                self.nodes[term] =
                    Node { preposition: preposition.or(self.nodes[first].preposition), ..self.nodes[first].clone() };
            }
        }
    }

    /// Only an island is safe to annotate: a piece of the tree that hangs from the rest by one term.
    fn annotate(&mut self, entity: &'a Instance) {
        let terms = self.view.tree.terms_in(&entity.tokens());
        let mut tops = terms.clone().filter(|&it| self.nodes[it].head.is_none_or(|head| !terms.contains(&head)));
        if let (Some(top), None) = (tops.next(), tops.next()) {
            self.nodes[top].entity = Some(entity);
        }
    }

    pub fn entity(&self, term: usize) -> Option<&'a Instance> {
        self.nodes[term].entity
    }

    /// What a term names, if it is a value or a reported finding.
    pub fn concept(&self, term: usize) -> Option<ConceptId> {
        self.view.concepts(term).next()
    }

    pub fn pos(&self, term: usize) -> Option<Pos> {
        self.view.grammar(self.view.tree.terms[term].head).0.iter().next()
    }

    /// The first name of a term's preposition, or `none`.
    pub fn via(&self, term: usize) -> String {
        let Some(preposition) = self.nodes[term].preposition.map(|it| &self.view.tree.terms[it]) else {
            return "none".to_owned();
        };
        let listed = if let Meaning::Preposition(key) = preposition.meaning {
            self.view.model.rules.preposition_name(key)
        } else {
            None
        };
        listed.map_or_else(|| normal(self.view.written(preposition.head)), str::to_owned)
    }

    /// Every way through the tree that starts at a term and stays in its sentence, the shortest first.
    pub fn walks(&self, term: usize) -> Vec<Walk> {
        let mut walks: Vec<Walk> =
            vec![smallvec![Step { term, function: "", is_up: false, side: Side::After, reach: Reach::Clause }]];
        let mut at = 0;
        while let Some(walk) = walks.get(at).filter(|it| it.len() < LONGEST_WALK && walks.len() < MOST_WALKS).cloned() {
            let steps = self.steps(walk[walk.len() - 1].term).filter(|step| walk.iter().all(|it| it.term != step.term));
            // A part of a compound is related to its whole, and to nothing else.
            let steps =
                steps.filter(|step| walk.len() == 1 || step.function != COMPOUND && walk[1].function != COMPOUND);
            walks.extend(steps.take(MOST_WALKS).map(|step| walk.iter().copied().chain([step]).collect()));
            at += 1;
        }
        walks
    }

    fn steps(&self, from: usize) -> impl Iterator<Item = Step> {
        let (node, terms) = (&self.nodes[from], &self.view.tree.terms);
        let up = node.head.map(|head| (head, node.function, true));
        let down = node.dependents.iter().map(|&term| (term, self.nodes[term].function, false));
        let near = up.into_iter().chain(down).filter(move |&(term, ..)| terms[term].sentence == terms[from].sentence);
        near.map(move |(term, function, is_up)| Step {
            term,
            function,
            is_up,
            side: if term < from { Side::Before } else { Side::After },
            reach: if terms[term].clause == terms[from].clause { Reach::Clause } else { Reach::Sentence },
        })
    }
}

/// A term hangs where the highest of its words does.
fn node<'a>(view: View, dependency: impl Fn(u32) -> Dependency, index: usize) -> Node<'a> {
    let term = &view.tree.terms[index];
    if let Some(whole) = view.tree.term_at(term.own.start).filter(|&it| it != index) {
        let function = if view.written(term.own.start).contains('/') { "conj" } else { COMPOUND };
        return Node { head: Some(whole), function, ..Node::default() };
    }
    let start = if term.own.contains(&term.head) { term.head } else { term.own.start };
    let mut above = std::iter::successors(Some(dependency(start)), |it| it.head.map(&dependency));
    let Some(exit) = above.find(|it| it.head.is_none_or(|head| !term.own.contains(&head))) else {
        return Node::default();
    };
    let head = std::iter::once(exit).chain(above).find_map(|it| view.tree.term_at(it.head?).filter(|&it| it != index));
    let function = if exit.relation == "goeswith" { "flat" } else { exit.relation };
    Node { head, function, ..Node::default() }
}
