//! What two stanzas of one file both say. Obsolete terms are left out.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Lint, WARNING};
use crate::ontology::obo::{Document, Graph, Role, Wording};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Key};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "duplicate-label",
        summary: "Two stanzas have the same `name`.",
        reason: "Neither a person nor the parser can tell which is meant.",
        bad: "[Term]\nid: X:1\nname: Cold\n\n[Term]\nid: X:2\nname: Cold\n",
        good: "[Term]\nid: X:1\nname: Common cold\n\n[Term]\nid: X:2\nname: Feeling cold\n",
        ..WARNING
    },
    Lint {
        name: "duplicate-definition",
        summary: "Two stanzas have the same `def`.",
        reason: "Either they are one term, or one definition was copied and not changed.",
        bad: "[Term]\nid: X:1\ndef: \"Pain in the arm.\" []\n\n[Term]\nid: X:2\ndef: \"Pain in the arm.\" []\n",
        good: "[Term]\nid: X:1\ndef: \"Pain in the arm.\" []\n\n[Term]\nid: X:2\ndef: \"Pain in the leg.\" []\n",
        ..WARNING
    },
    Lint {
        name: "duplicate-exact-synonym",
        summary: "Two stanzas have the same exact synonym, in any letter case.",
        reason: "The words can't mean exactly both. Make it a broad or a related synonym.",
        bad: "[Term]\nid: X:1\nsynonym: \"Fit\" EXACT []\n\n[Term]\nid: X:2\nsynonym: \"fit\" EXACT []\n",
        good: "[Term]\nid: X:1\nsynonym: \"Fit\" EXACT []\n\n[Term]\nid: X:2\nsynonym: \"fit\" RELATED []\n",
        ..WARNING
    },
    Lint {
        name: "duplicate-id",
        summary: "Two stanzas have the same `id` or the same `alt_id`.",
        reason: "The format merges stanzas of one id into one term, which is rarely what was meant.",
        bad: "[Term]\nid: X:1\nname: Cough\n\n[Term]\nid: X:1\nname: Fever\n",
        good: "[Term]\nid: X:1\nname: Cough\n\n[Term]\nid: X:2\nname: Fever\n",
        ..WARNING
    },
];

const ROLES: [(Role, &str); 4] = [
    (Role::Name, "name"),
    (Role::Definition, "definition"),
    (Role::ExactSynonym, "exact synonym"),
    (Role::AltId, "`alt_id`"),
];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let graph = snapshot.obo();
    let jobs = graph.documents().iter().cartesian_product(LINTS.iter().zip(ROLES)).collect_vec();
    let found = jobs.par_iter().flat_map_iter(|&(document, (lint, (role, what)))| {
        repeats(document, role).into_iter().filter_map(move |lines| problem(document, lint, what, lines))
    });
    found.collect::<Vec<_>>().into_iter().chain(repeated_ids(graph)).collect()
}

/// Each line whose wording another stanza has, with that other line.
fn repeats(document: &Document, role: Role) -> Vec<(u32, u32)> {
    let (mut firsts, mut pairs) = (FxHashMap::default(), Vec::new());
    for (key, line) in suspects(document, role) {
        match firsts.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(line),
            Entry::Occupied(first) => pairs.push((line, *first.get())),
        }
    }
    pairs.retain(|&(line, first)| document.stanza_at(line).lines().start > first);
    let backwards = pairs.iter().map(|&(line, first)| (first, line)).unique_by(|&(first, _)| first).collect_vec();
    [pairs, backwards].concat()
}

/// The wordings whose hash shares a slot with another's. A byte for each slot stays in the cache, where a map of all
/// the keys of a large file would not.
fn suspects(document: &Document, role: Role) -> Vec<(Key, u32)> {
    let count: usize = document.blocks().map(|placed| placed.block.wordings(role).len()).sum();
    let mut uses = vec![0u8; (4 * count).next_power_of_two()];
    let mask = uses.len() - 1;
    let slot = |wording: &Wording| FxBuildHasher.hash_one(wording.key) as usize & mask;
    for wording in document.blocks().flat_map(|placed| placed.block.wordings(role)) {
        uses[slot(wording)] = uses[slot(wording)].saturating_add(1);
    }
    let mut suspects = Vec::new();
    for placed in document.blocks() {
        let shared = placed.block.wordings(role).iter().filter(|wording| uses[slot(wording)] > 1);
        suspects.extend(shared.map(|wording| (wording.key, placed.line + wording.line)));
    }
    suspects
}

fn problem(document: &Document, lint: &Lint, what: &str, (line, other): (u32, u32)) -> Option<Diagnostic> {
    let place = |line| Some(document.header().place(document.stanza_at(line).clause(line)?.content().span));
    let message = format!("`{}` has the same {what}", document.stanza_at(other).reference());
    Some(Diagnostic::new(lint.name, place(line)?, message).with_related(place(other)?, "here"))
}

fn repeated_ids(graph: &Graph) -> impl Iterator<Item = Diagnostic> {
    graph.repeated.iter().map(|&(later, first)| {
        let (later, first) = (graph.stanza(later), graph.stanza(first));
        let message = format!("this is already the id of `{}`, so the two are merged", first.label());
        Diagnostic::new("duplicate-id", later.heading(), message).with_related(first.heading(), "first declared here")
    })
}

#[cfg(test)]
mod tests {
    use crate::lint::obo::tests::found;

    #[test]
    fn both_terms_are_told_and_an_obsolete_one_is_not() {
        let text = "[Term]\nid: X:1\nname: a\n[Term]\nid: X:2\nname: a\nis_obsolete: true\n[Term]\nid: X:3\nname: a\n";
        let expected = ["3 «a» `X:3 ! a` has the same name", "10 «a» `X:1 ! a` has the same name"];
        assert_eq!(found("duplicate-label", text), expected);
    }

    #[test]
    fn a_term_does_not_clash_with_itself() {
        let text = "[Term]\nid: X:1\nsynonym: \"a\" EXACT []\nsynonym: \"A\" EXACT []\n";
        assert_eq!(found("duplicate-exact-synonym", text), [""; 0]);
    }
}
