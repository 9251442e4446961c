//! Which samples a rule fires in, and which a concept is found in.

use rustc_hash::FxHashMap;

use super::Position;
use crate::extract::Analysis;
use crate::ontology::ConceptId;
use crate::parser::{Model, Reason, Tree};
use crate::project::Snapshot;
use crate::rules::{Origin, Rules};
use crate::syntax::{Place, Sample, Span};
use crate::terms::Term;
use crate::text::{Token, TokenKind};

/// Every sample of the project.
pub fn samples(snapshot: &Snapshot) -> impl Iterator<Item = (&Sample, &Analysis)> {
    snapshot.own_files().flat_map(|file| snapshot.samples(file.id))
}

/// The rules whose firing an analysis records.
pub fn counted_rules(rules: &Rules) -> impl Iterator<Item = &Origin> {
    let links = rules.links.iter().map(|rule| &rule.origin);
    let chunks = rules.chunks.iter().filter(|rule| rule.makes.is_some()).map(|rule| &rule.origin);
    let links = links.chain(chunks).chain(rules.repairs.iter().map(|rule| &rule.origin));
    links.chain(rules.cues.iter().map(|cue| &cue.origin)).chain(rules.extracts.iter().map(|rule| &rule.origin))
}

/// The rules that fired in an analysis, each with the term that it acted on.
fn fired<'a>(model: &'a Model, analysis: &'a Analysis) -> impl Iterator<Item = (&'a Origin, usize)> {
    let links = analysis.tree.links.iter().filter_map(|link| match link.reason {
        Reason::Rule(rule) => Some((&model.rules[rule].origin, link.tail)),
        _ => None,
    });
    let cues = analysis
        .findings
        .iter()
        .filter_map(|finding| Some((&model.rules[analysis.tree.cues[finding.cue?].cue].origin, finding.term)));
    let extracts =
        analysis.relations.iter().map(|it| (&it.rule(model).origin, analysis.tree.term_near(it.tokens().start)));
    let chunks = analysis.tree.chunk_rules(&model.rules).filter(|_| !analysis.tree.terms.is_empty());
    // A tree does not say which term a `join` rule made, so the first that has several words stands for it.
    let joined = analysis.tree.terms.iter().position(|term| term.tokens.len() > 1).unwrap_or(0);
    let joins = analysis.tree.joins.iter().map(move |&rule| (&model.rules[rule].origin, joined));
    links
        .chain(joins)
        .chain(cues)
        .chain(extracts)
        .chain(chunks.map(|(origin, token)| (origin, analysis.tree.term_near(token))))
}

/// For each rule, by the place of its name, one place in each sample that it fires in.
pub fn by_rule(snapshot: &Snapshot) -> FxHashMap<Place, Vec<Place>> {
    index(snapshot, |analysis| fired(snapshot.model(), analysis).map(|(origin, term)| (origin.place, term)))
}

/// For each concept, one place in each sample that it is found in.
pub fn by_concept(snapshot: &Snapshot) -> FxHashMap<ConceptId, Vec<Place>> {
    index(snapshot, |analysis| concepts(&analysis.tree))
}

fn index<'a, K: std::hash::Hash + Eq, I: Iterator<Item = (K, usize)>>(
    snapshot: &'a Snapshot,
    uses: impl Fn(&'a Analysis) -> I,
) -> FxHashMap<K, Vec<Place>> {
    let mut index: FxHashMap<K, Vec<Place>> = FxHashMap::default();
    for (sample, analysis) in samples(snapshot) {
        for (key, term) in uses(analysis) {
            let places = index.entry(key).or_default();
            if places
                .last()
                .is_none_or(|last| (last.file, last.span.line) < (sample.place.file, sample.place.span.line))
            {
                places.push(Place { span: term_span(sample, &analysis.tree, term), ..sample.place });
            }
        }
    }
    index
}

/// What the parser took it for, or else its likeliest concept.
pub fn concept_of(term: &Term) -> Option<ConceptId> {
    term.concept.or(term.concepts.first().copied())
}

/// The concepts and qualifiers of a tree, each with the index of its term.
pub fn concepts(tree: &Tree) -> impl Iterator<Item = (ConceptId, usize)> {
    tree.terms.iter().enumerate().flat_map(|(index, term)| {
        concept_of(term).into_iter().chain(term.qualifiers.iter().copied()).map(move |concept| (concept, index))
    })
}

/// The place of the name of the counted rule under the cursor.
pub fn rule_at(snapshot: &Snapshot, at: Position) -> Option<Place> {
    at.node(snapshot)?.keyword().filter(|keyword| keyword.is_rule())?;
    counted_rules(snapshot.rules()).map(|rule| rule.place).find(|&place| at.touches(place))
}

/// Where a term's own words are in the file.
pub fn term_span(sample: &Sample, tree: &Tree, term: usize) -> Span {
    let own = &tree.terms[term].own;
    sample.span_of(tree.tokens[own.start as usize].start..tree.tokens[own.end as usize - 1].end)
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
