//! Ids that name nothing. Only one of the file's own is an error: the others are in ontologies that we don't have.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Edge, Graph, Placed, Stanza, StanzaKind, Tag, prefix};
use crate::syntax::{Diagnostic, Edit, Fix};

pub(super) fn problems(graph: &Graph) -> Vec<Diagnostic> {
    let unresolved = graph.edges().filter(|edge| edge.target.is_none() && !edge.link.is_relation).collect_vec();
    if unresolved.is_empty() {
        return Vec::new();
    }
    let wanted: FxHashSet<_> = unresolved.iter().map(|edge| edge.link.id).collect();
    let merged: FxHashMap<_, _> =
        graph.alternatives().filter(|(id, it)| wanted.contains(id) && it.id().is_some()).collect();
    let mut problems = Vec::new();
    for document in graph.documents() {
        let own = document.own();
        let edges = unresolved.iter().filter(|edge| edge.placed.file == document.file);
        let (renamed, missing): (Vec<&Edge>, Vec<&Edge>) = edges.partition(|edge| merged.contains_key(&edge.link.id));
        problems.extend(renamed.iter().map(|edge| merged_id(edge, merged[&edge.link.id])));
        let missing = missing.into_iter().filter(|edge| own.covers(edge)).collect_vec();
        // A file that lacks more of its ontology than it has is an excerpt, and the rest is elsewhere.
        let is_excerpt = own.terms == 1 || missing.iter().unique_by(|edge| edge.link.id).count() > own.terms;
        problems.extend(missing.iter().map(|edge| {
            let id = edge.placed.id(edge.link);
            let is_certain = own.is_certain && !is_excerpt && edge.link.tag != Tag::Consider;
            let code = if is_certain { "dangling-id" } else { "unknown-id" };
            Diagnostic::new(code, edge.placed.place(id.span), format!("no term has the id `{}`", id.raw))
        }));
    }
    problems
}

/// The edge names an `alt_id` of `stanza`.
fn merged_id(edge: &Edge, stanza: Stanza) -> Diagnostic {
    let (id, current) = (edge.placed.id(edge.link), stanza.id().unwrap_or_default().raw);
    let message = format!("`{}` has been merged into `{}`", id.raw, stanza.reference());
    // A term that was merged with its parent would become its own.
    let safe = edge.placed.stanza(edge.link.stanza as usize).id().is_none_or(|own| own.raw != current);
    let fix = Fix { safe, ..Fix::safe(format!("Replace with `{current}`"), Edit::replace(edge.place(), current)) };
    Diagnostic { fix: Some(fix), ..Diagnostic::new("merged-id", edge.place(), message) }
}

/// The ids that a file is the home of.
pub struct Own<'a> {
    pub prefix: &'a str,
    /// How many of the sampled terms have it.
    terms: usize,
    /// They can't be in an import that we don't have.
    is_certain: bool,
}

/// Of a large file, the first terms of each block tell its prefix as well as all would.
const SAMPLED_TERMS: usize = 2000;

impl Document {
    /// The prefix that the header's `ontology` names, or else the commonest.
    pub fn own(&self) -> Own<'_> {
        let share = SAMPLED_TERMS.div_ceil(self.blocks().len());
        let terms = |placed| Placed::stanzas(placed).filter(|it| it.kind() == StanzaKind::Term).take(share);
        let counts = self.blocks().flat_map(terms).filter_map(|it| it.id()).map(|id| prefix(id.raw)).counts();
        let ontology = self.header().first(Tag::Ontology).and_then(|it| it.value.raw.split(['/', '.', '-']).next());
        let is_named = |prefix: &str| ontology.is_some_and(|name| name.eq_ignore_ascii_case(prefix));
        let best = counts.into_iter().max_by_key(|&(prefix, count)| (is_named(prefix), count, prefix));
        let (prefix, terms) = best.unwrap_or_default();
        Own { prefix, terms, is_certain: is_named(prefix) || self.imports().next().is_none() }
    }
}

impl Own<'_> {
    fn covers(&self, edge: &Edge) -> bool {
        let id = edge.placed.id(edge.link).raw;
        let names_term = edge.placed.stanza(edge.link.stanza as usize).kind() != StanzaKind::Typedef
            || matches!(edge.link.tag, Tag::Domain | Tag::Range);
        // A term's id with no prefix can't be another ontology's.
        self.terms > 0 && names_term && (prefix(id).eq_ignore_ascii_case(self.prefix) || !id.contains(':'))
    }
}
