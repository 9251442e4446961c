//! Which samples a rule fires in, and which a concept is found in.

use rustc_hash::FxHashMap;

use super::Position;
use crate::extract::{Summary, Use};
use crate::parser::Tree;
use crate::project::Snapshot;
use crate::rules::{Origin, Rules};
use crate::syntax::{Key, Place, Sample, Span};
use crate::text::{Token, TokenKind};

/// Every sample of the project.
pub fn summaries(snapshot: &Snapshot) -> impl Iterator<Item = (&Sample, &Summary)> {
    snapshot.own_files().flat_map(|file| snapshot.summaries(file.id))
}

/// The rules whose firing an analysis records.
pub fn counted_rules(rules: &Rules) -> impl Iterator<Item = &Origin> {
    let links = rules.links.iter().map(|rule| &rule.origin);
    let chunks = rules.chunks.iter().filter(|rule| rule.makes.is_some()).map(|rule| &rule.origin);
    let links = links.chain(chunks).chain(rules.repairs.iter().map(|rule| &rule.origin));
    links.chain(rules.cues.iter().map(|cue| &cue.origin)).chain(rules.extracts.iter().map(|rule| &rule.origin))
}

/// For each rule, by its identity, one place in each sample that it fires in.
pub fn by_rule(snapshot: &Snapshot) -> FxHashMap<Key, Vec<Place>> {
    index(snapshot, |summary| &summary.fired)
}

/// For each concept, by its identity, one place in each sample that it is found in.
pub fn by_concept(snapshot: &Snapshot) -> FxHashMap<Key, Vec<Place>> {
    index(snapshot, |summary| &summary.concepts)
}

fn index(snapshot: &Snapshot, uses: fn(&Summary) -> &[Use]) -> FxHashMap<Key, Vec<Place>> {
    let mut index: FxHashMap<Key, Vec<Place>> = FxHashMap::default();
    for (sample, summary) in summaries(snapshot) {
        for (key, bytes) in uses(summary) {
            let places = index.entry(*key).or_default();
            if places
                .last()
                .is_none_or(|last| (last.file, last.span.line) < (sample.place.file, sample.place.span.line))
            {
                places.push(sample.place_of(bytes));
            }
        }
    }
    index
}

/// One place in each sample that a rule fires in, given the place of its name.
pub fn fired_in(snapshot: &Snapshot, rule: Place) -> Vec<Place> {
    let counted = counted_rules(snapshot.rules()).find(|it| it.place == rule);
    counted.and_then(|it| by_rule(snapshot).remove(&it.identity)).unwrap_or_default()
}

/// The place of the name of the counted rule under the cursor.
pub fn rule_at(snapshot: &Snapshot, at: Position) -> Option<Place> {
    at.node(snapshot)?.keyword().filter(|keyword| keyword.is_rule())?;
    counted_rules(snapshot.rules()).map(|rule| rule.place).find(|&place| at.touches(place))
}

/// Where a term's own words are in the file.
pub fn term_span(sample: &Sample, tree: &Tree, term: usize) -> Span {
    sample.span_of(tree.bytes(term))
}

/// The term under the cursor, and its words on the cursor's line.
pub fn term_at(sample: &Sample, tree: &Tree, at: Position) -> Option<(usize, Span)> {
    let offset = sample.offset_of(at.line, at.column)?;
    let token = tree.tokens.iter().rposition(|it| (it.start..=it.end).contains(&offset) && !is_sign(it))? as u32;
    let term = tree.terms.iter().position(|term| term.own.contains(&token));
    let term = term.or_else(|| tree.terms.iter().position(|term| term.tokens.contains(&token)))?;
    let word = tree.tokens[token as usize];
    let whole = Some(term_span(sample, tree, term)).filter(|&span| at.touches(Place { file: at.file, span }));
    Some((term, whole.unwrap_or_else(|| sample.span_of(word.start..word.end))))
}

fn is_sign(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Sign(_))
}
