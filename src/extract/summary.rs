//! What is asked of every sample at every keystroke. It names no concept or rule by its number, so it outlives the edits
//! that leave its [basis](Model::basis) alone.

use std::ops::Range;

use itertools::Itertools;

use super::expectation::bare_lines;
use super::{Analysis, Line, TermKind, relation_line};
use crate::ontology::Ontology;
use crate::parser::{Model, Reason, Tree};
use crate::rules::{Origin, Rules};
use crate::syntax::Key;

/// Its ranges are the bytes of a term in the text.
#[derive(Debug, PartialEq, Eq)]
pub struct Summary {
    /// One for each finding and relation, and one for the words left over.
    pub titles: Vec<(String, Option<Range<u32>>)>,
    pub concepts: Vec<Use>,
    /// The rules that acted on a term.
    pub fired: Vec<Use>,
    /// The rules that had any part in the parse, such as a cue that covers nothing.
    pub used: Vec<Key>,
}

/// The identity of a concept or a rule, and where it is used.
pub type Use = (Key, Range<u32>);

/// Editors clip long titles.
const MOST_LEFT_OVER: usize = 6;

/// In bytes.
const USUAL_TITLE: usize = 128;

impl Summary {
    pub fn new(model: &Model, text: &str, analysis: &Analysis) -> Self {
        let tree = &analysis.tree;
        let mut concepts = Vec::with_capacity(tree.terms.len());
        concepts.extend(tree.concepts().map(|(id, term)| (model.ontology[id].identity(), tree.bytes(term))));
        Self {
            titles: titles(model, text, analysis),
            concepts,
            fired: fired(model, analysis).map(|(origin, term)| (origin.identity, tree.bytes(term))).collect(),
            used: used(&model.rules, analysis).map(|origin| origin.identity).collect(),
        }
    }
}

fn titles(model: &Model, text: &str, analysis: &Analysis) -> Vec<(String, Option<Range<u32>>)> {
    let (tree, found) = (&analysis.tree, bare_lines(model, text, analysis));
    let mut titles = Vec::with_capacity(found.len() + 1);
    for line in &found {
        let mut title = String::with_capacity(USUAL_TITLE);
        title.extend(line.label.iter().flat_map(|status| [status, ": "]));
        titles.push((titled(title, &model.ontology, line), Some(tree.bytes(line.term))));
    }
    titles.extend(found.is_empty().then(|| ("no finding".to_owned(), None)));
    // Things such as numbers would crowd out the findings.
    let relations = analysis.relations.iter().filter(|it| !it.rule(model).is_entity);
    let relations = relations.map(|it| relation_line(model, text, analysis, it));
    titles.extend(relations.map(|line| (titled(String::new(), &model.ontology, &line), Some(tree.bytes(line.term)))));
    let left = left_over(model, tree);
    if let Some(&first) = left.first() {
        let words = left.iter().map(|&term| tree.terms[term].text(&tree.tokens, text));
        let more = if left.len() > MOST_LEFT_OVER { ", …" } else { "" };
        titles.push((format!("left over: {}{more}", words.take(MOST_LEFT_OVER).format(", ")), Some(tree.bytes(first))));
    }
    titles
}

/// `Pain (Significant, Knee (Left))`, after what `title` has already.
fn titled(mut title: String, ontology: &Ontology, line: &Line) -> String {
    title += line.concept.map_or(&*line.name, |concept| ontology[concept].name());
    for (index, child) in line.children.iter().enumerate() {
        title = titled(title + if index == 0 { " (" } else { ", " }, ontology, child);
    }
    title + if line.children.is_empty() { "" } else { ")" }
}

/// The unknown words, and the terms that no link reaches.
fn left_over(model: &Model, tree: &Tree) -> Vec<usize> {
    let mut used = vec![false; tree.terms.len()];
    tree.links.iter().flat_map(|link| [link.head, link.tail]).for_each(|term| used[term] = true);
    let counts = |kind| matches!(kind, TermKind::Value | TermKind::Characteristic | TermKind::Unknown);
    tree.terms.iter().zip(used).positions(|(term, used)| !used && counts(TermKind::of(model, term, None))).collect()
}

/// Each with the term that it acted on.
fn fired<'a>(model: &'a Model, analysis: &'a Analysis) -> impl Iterator<Item = (&'a Origin, usize)> {
    let Analysis { tree, findings, relations, .. } = analysis;
    let links = tree.links.iter().filter_map(|link| match link.reason {
        Reason::Rule(rule) => Some((&model.rules[rule].origin, link.tail)),
        _ => None,
    });
    let cues = findings.iter().filter_map(|it| Some((&model.rules[tree.cues[it.cue?].cue].origin, it.term)));
    let extracts = relations.iter().map(|it| (&it.rule(model).origin, tree.term_near(it.tokens().start)));
    let chunks = tree.chunk_rules(&model.rules).filter(|_| !tree.terms.is_empty());
    // A tree does not say which term a `join` rule made, so the first that has several words stands for it.
    let joined = tree.terms.iter().position(|term| term.tokens.len() > 1).unwrap_or(0);
    let joins = tree.joins.iter().map(move |&rule| (&model.rules[rule].origin, joined));
    links.chain(joins).chain(cues).chain(extracts).chain(chunks.map(|(origin, token)| (origin, tree.term_near(token))))
}

fn used<'a>(rules: &'a Rules, Analysis { tree, relations, .. }: &'a Analysis) -> impl Iterator<Item = &'a Origin> {
    let links = tree.links.iter().filter_map(|link| if let Reason::Rule(id) = link.reason { Some(id) } else { None });
    let links = links.chain(tree.joins.iter().copied()).map(|id| &rules[id].origin);
    let cues = tree.cues.iter().map(|found| &rules[found.cue].origin);
    let repairs = tree.sentences.iter().flat_map(|it| &it.repairs).map(|repair| &rules.repairs[repair.rule].origin);
    links.chain(cues).chain(repairs).chain(relations.iter().map(|it| &rules.extracts[it.rule].origin))
}
