//! Finding stanzas by a few typed letters, in one sweep over each block's names.

use itertools::Itertools;
use memchr::memmem::Finder;
use rayon::prelude::*;

use crate::ide::fuzzy;
use crate::ontology::obo::{Graph, Named, Placed, StanzaKind};
use crate::syntax::fold;

/// Typing on narrows the list.
const MOST: usize = 50;

/// With this many exact matches, the text is taken to have no typo.
const ENOUGH: usize = 3;

/// The best current stanzas of a kind, each with the name, synonym or id that fits.
pub fn search<'a>(graph: &'a Graph, typed: &str, kind: StanzaKind) -> Vec<(Placed<'a>, &'a Named)> {
    let blocks = graph.documents().iter().flat_map(|document| document.blocks()).collect_vec();
    let typed = fold(typed);
    let Some(longest) = typed.split(' ').max_by_key(|word| word.len()).filter(|word| !word.is_empty()) else {
        let all = blocks.iter().flat_map(|&placed| placed.names().all().map(move |(named, _)| (placed, named)));
        return all.filter(|(_, named)| named.kind == kind && !named.is_synonym).dedup_by(is_same).take(MOST).collect();
    };
    let finder = Finder::new(longest);
    let mut found = best(&blocks, kind, |placed| {
        placed.names().holding(&finder).filter_map(|(named, text)| Some((fit(&typed, text)?, named, text))).collect()
    });
    if found.len() < ENOUGH {
        found.extend(best(&blocks, kind, |placed| {
            let mut typos = fuzzy::typos(&typed);
            placed.names().all().filter_map(|(named, text)| Some((typos(text)?, named, text))).collect()
        }));
    }
    found.into_iter().unique_by(|(placed, named)| (placed.file, placed.line, named.stanza)).collect()
}

fn is_same(a: &(Placed, &Named), b: &(Placed, &Named)) -> bool {
    (a.0.file, a.0.line, a.1.stanza) == (b.0.file, b.0.line, b.1.stanza)
}

/// `fitting` gives a block's names that fit, each with how well; the least is the best.
fn best<'a>(
    blocks: &[Placed<'a>],
    kind: StanzaKind,
    fitting: impl Fn(Placed<'a>) -> Vec<(usize, &'a Named, &'a str)> + Sync,
) -> Vec<(Placed<'a>, &'a Named)> {
    let ranked = blocks.par_iter().with_min_len(32).flat_map_iter(|&placed| {
        let fitting = fitting(placed).into_iter().filter(|(_, named, _)| named.kind == kind);
        let order = move |named: &Named| (placed.file, placed.line + named.line);
        fitting.map(move |(fit, named, text)| ((fit, named.is_synonym, text.len(), order(named)), placed, named))
    });
    let ranked: Vec<_> = ranked.collect();
    ranked.into_iter().k_smallest_by_key(MOST, |it| it.0).map(|(_, placed, named)| (placed, named)).collect()
}

/// The whole name, its start, the starts of its words in any order, or anywhere in it.
fn fit(typed: &str, name: &str) -> Option<usize> {
    if name.starts_with(typed) {
        return Some(usize::from(name.len() > typed.len()));
    }
    let starts_word = |word: &str| name.split([' ', '-', ':', '(', '/']).any(|it| it.starts_with(word));
    if typed.split(' ').all(starts_word) { Some(2) } else { (typed.len() > 2 && name.contains(typed)).then_some(3) }
}
