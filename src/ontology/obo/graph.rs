//! The OBO files of a project, with every id resolved. It is made anew after each edit, from the blocks' arrays.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Document, Link, Placed, Role, Stanza, StanzaKind, Tag, dangling};
use crate::ontology::cycles::Components;
use crate::syntax::{Diagnostic, FileId, Key, Place};

#[derive(Debug, Default)]
pub struct Graph {
    documents: Vec<Document>,
    /// For each document, the first stanza of each id.
    ids: Vec<FxHashMap<Key, NodeId>>,
    blocks: Vec<Resolved>,
    nodes: Vec<Node>,
    /// Each later stanza of an id in one file, with the first.
    pub repeated: Vec<(NodeId, NodeId)>,
    /// Cycles, and ids that name nothing.
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

/// A stanza.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The exact key of its name, or of the empty one.
    pub name: Key,
    pub kind: StanzaKind,
    pub is_obsolete: bool,
    block: u32,
}

#[derive(Debug)]
struct Resolved {
    document: usize,
    index: usize,
    nodes: Range<u32>,
    /// What each of its links names.
    targets: Vec<Option<NodeId>>,
}

/// A link, from the stanza that has it to the one that it names.
#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub placed: Placed<'a>,
    pub link: &'a Link,
    pub source: NodeId,
    pub target: Option<NodeId>,
}

impl Edge<'_> {
    /// Where its id is written.
    pub fn place(&self) -> Place {
        self.placed.place(self.placed.id(self.link).span)
    }
}

impl Graph {
    pub fn new(documents: Vec<Document>) -> Self {
        let mut graph = Self::default();
        documents.iter().for_each(|document| graph.declare(document));
        graph.documents = documents;
        let resolve = |block: &Resolved| -> Vec<Option<NodeId>> {
            graph.placed(block).block.links.iter().map(|link| graph.find_from(block.document, link.id)).collect()
        };
        let targets: Vec<_> = graph.blocks.par_iter().map(resolve).collect();
        graph.blocks.iter_mut().zip(targets).for_each(|(block, targets)| block.targets = targets);
        let (cycles, dangling) = rayon::join(|| graph.cycles(), || dangling::problems(&graph));
        graph.problems = [cycles, dangling].concat();
        graph
    }

    fn declare(&mut self, document: &Document) {
        let count = document.blocks().map(|placed| placed.block.frames.len()).sum();
        let mut ids = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let nameless = Key::exact("");
        self.nodes.reserve(count);
        for (index, placed) in document.blocks().enumerate() {
            let (first, block) = (self.nodes.len() as u32, self.blocks.len() as u32);
            for frame in &placed.block.frames {
                let (node, name) = (NodeId(self.nodes.len() as u32), frame.name.unwrap_or(nameless));
                self.nodes.push(Node { name, kind: frame.kind, is_obsolete: frame.is_obsolete, block });
                match frame.id.map(|id| ids.entry(id)) {
                    Some(Entry::Vacant(entry)) => _ = entry.insert(node),
                    Some(Entry::Occupied(entry)) => self.repeated.push((node, *entry.get())),
                    None => {}
                }
            }
            let nodes = first..self.nodes.len() as u32;
            self.blocks.push(Resolved { document: self.ids.len(), index, nodes, targets: Vec::new() });
        }
        self.ids.push(ids);
    }

    fn find_from(&self, document: usize, id: Key) -> Option<NodeId> {
        self.ids.get(document).into_iter().chain(&self.ids).find_map(|ids| ids.get(&id).copied())
    }

    /// The stanza that an id names in a file: the file's own, or else another file's.
    pub fn find(&self, file: FileId, id: &str) -> Option<NodeId> {
        self.find_from(self.documents.iter().position(|it| it.file == file).unwrap_or_default(), Key::exact(id))
    }

    /// The stanza that has each `alt_id`.
    pub fn alternatives(&self) -> impl Iterator<Item = (Key, Stanza<'_>)> {
        let of = |document| {
            Document::blocks(document).flat_map(move |placed| {
                let ids = placed.block.wordings(Role::AltId).iter();
                ids.map(move |it| (it.key, Document::stanza_at(document, placed.line + it.line)))
            })
        };
        self.documents.iter().flat_map(of)
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn stanza(&self, id: NodeId) -> Stanza<'_> {
        let block = &self.blocks[self.node(id).block as usize];
        self.placed(block).stanza((id.0 - block.nodes.start) as usize)
    }

    fn placed(&self, block: &Resolved) -> Placed<'_> {
        self.documents[block.document].block(block.index)
    }

    /// In the order of the files.
    pub fn edges(&self) -> impl Iterator<Item = Edge<'_>> {
        self.blocks.iter().flat_map(|block| self.edges_in(block))
    }

    fn edges_in<'a>(&'a self, block: &'a Resolved) -> impl Iterator<Item = Edge<'a>> {
        let placed = self.placed(block);
        let source = |link: &Link| NodeId(block.nodes.start + link.stanza);
        let links = placed.block.links.iter().zip(&block.targets);
        links.map(move |(link, &target)| Edge { placed, link, source: source(link), target })
    }

    fn cycles(&self) -> Vec<Diagnostic> {
        let firsts: FxHashMap<NodeId, NodeId> = self.repeated.iter().copied().collect();
        let ends = |edge: &Edge| {
            let parent = edge.target.filter(|_| edge.link.tag == Tag::IsA)?;
            Some((firsts.get(&edge.source).unwrap_or(&edge.source).0, parent.0))
        };
        let components =
            Components::new(self.nodes.len(), &self.edges().filter_map(|it| ends(&it)).collect::<Vec<_>>());
        if !components.has_cycle() {
            return Vec::new();
        }
        let problem = |edge: Edge| {
            let (child, parent) = ends(&edge).filter(|&(child, parent)| components.joins(child, parent))?;
            let label = |node| self.stanza(NodeId(node)).label();
            let message = crate::ontology::cycles::message(&label(parent), &label(child), child == parent);
            Some(Diagnostic::new("cyclic-reference", edge.place(), message))
        };
        self.edges().filter_map(problem).collect()
    }
}
