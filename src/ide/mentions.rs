//! Every place that names a concept: declarations, references, patterns, expectations and the words of samples.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::parse::sample_at;
use super::{Position, usage};
use crate::extract::{Line, lines};
use crate::ontology::{ConceptId, Kind, Ontology, Pattern, PatternId, Site};
use crate::project::Snapshot;
use crate::syntax::{Body, FileId, Key, Keyword, Node, Path, Place, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub place: Place,
    pub concept: ConceptId,
    pub usage: Use,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Declaration,
    /// A synonym, or an OBO term's id.
    Alias,
    /// A segment of a path or a pattern. One in a pattern may name several concepts.
    Path,
    /// The words of a sample.
    Text,
}

/// The concepts that the text under the cursor names. They are all at one place.
pub fn at(snapshot: &Snapshot, at: Position) -> Vec<Mention> {
    if snapshot.file(at.file).obo().is_some() {
        return super::obo::mention(snapshot, at).into_iter().collect();
    }
    let ontology = snapshot.ontology();
    let sites = &snapshot.file(at.file).sites;
    // Synonyms may stand below the declarations nested in theirs.
    let last = sites.partition_point(|site| site.line <= at.line).checked_sub(1);
    let above = std::iter::successors(last, |&site| sites[site].parent.map(|parent| parent as usize));
    let mut found: Vec<Mention> = above.flat_map(|site| declared(ontology, &sites[site])).collect();
    found.extend(referred(ontology).filter(|mention| at.touches(mention.place)));
    found.extend(at.node(snapshot).into_iter().flat_map(|node| in_statement(snapshot, node, None)));
    found.extend(in_text(snapshot, at).map(|(place, concept)| Mention { place, concept, usage: Use::Text }));
    found.retain(|mention| at.touches(mention.place));
    let place = found.iter().map(|mention| mention.place).max_by_key(|place| place.span.start);
    found.retain(|mention| Some(mention.place) == place);
    found
}

/// The mentions of some concepts in the project's own files, by place.
pub fn of(snapshot: &Snapshot, concepts: &[ConceptId]) -> Vec<Mention> {
    let ontology = snapshot.ontology();
    let sites = concepts.iter().flat_map(|&id| &ontology[id].sites);
    let mut found: Vec<Mention> = sites.flat_map(|site| declared(ontology, site)).collect();
    found.extend(referred(ontology).filter(|mention| concepts.contains(&mention.concept)));
    let labels = concepts.iter().flat_map(|&id| [Some(ontology[id].key()), ontology[id].id().map(|id| id.key)]);
    let names = labels.flatten().collect_vec();
    let nodes = snapshot.own_files().filter_map(|file| file.outline()).flat_map(|outline| outline.nodes());
    found.extend(nodes.flat_map(|node| in_statement(snapshot, node, Some(&names))));
    let by_identity: FxHashMap<Key, ConceptId> = concepts.iter().map(|&id| (ontology[id].identity(), id)).collect();
    for (sample, summary) in usage::summaries(snapshot) {
        found.extend(summary.concepts.iter().filter_map(|(identity, bytes)| {
            Some(Mention { concept: *by_identity.get(identity)?, place: sample.place_of(bytes), usage: Use::Text })
        }));
    }
    found.retain(|mention| concepts.contains(&mention.concept) && !snapshot.file(mention.place.file).inherited);
    found.sort_unstable();
    found.dedup();
    found
}

/// The concept whose declaration begins on a line.
pub fn declared_at(snapshot: &Snapshot, file: FileId, line: u32) -> Option<ConceptId> {
    let sites = &snapshot.file(file).sites;
    concept_of(snapshot.ontology(), &sites[sites.binary_search_by_key(&line, |site| site.line).ok()?])
}

pub fn concept_of(ontology: &Ontology, site: &Site) -> Option<ConceptId> {
    let key = site.declaration.id.as_ref().unwrap_or(&site.declaration.name).key;
    let is_here = |id: &ConceptId| ontology[*id].sites.iter().any(|it| (it.file, it.line) == (site.file, site.line));
    ontology.named(key).iter().copied().find(is_here)
}

/// The concepts that have a path with this ending.
pub fn named_by(ontology: &Ontology, segments: &[Segment]) -> Vec<ConceptId> {
    let keys: Vec<Key> = segments.iter().map(Segment::key).collect::<Option<_>>().unwrap_or_default();
    let named = keys.last().map_or(&[][..], |&last| ontology.named(last));
    named.iter().copied().filter(|&id| ontology.ends_with(id, &keys)).collect()
}

/// The compiled pattern that is written at a place.
pub fn pattern_at(snapshot: &Snapshot, place: Place) -> Option<PatternId> {
    snapshot.rules().pattern_places.iter().position(|&it| it == place).map(|index| PatternId(index as u32))
}

fn declared(ontology: &Ontology, site: &Site) -> Vec<Mention> {
    let Some(concept) = concept_of(ontology, site) else { return Vec::new() };
    let aliases = site.declaration.id.iter().chain(&site.declaration.synonyms).map(|label| (label, Use::Alias));
    let labels = std::iter::once((&site.declaration.name, Use::Declaration)).chain(aliases);
    labels.map(|(label, usage)| Mention { place: site.place(label.span), concept, usage }).collect()
}

fn referred(ontology: &Ontology) -> impl Iterator<Item = Mention> {
    ontology.mentions.iter().map(|&(place, concept)| Mention { place, concept, usage: Use::Path })
}

/// The mentions in a line of a rule or of an expectation, if need be only those by certain names.
pub fn in_statement(snapshot: &Snapshot, node: Node, names: Option<&[Key]>) -> Vec<Mention> {
    let wanted = |segment: &Segment| segment.key().is_some_and(|key| names.is_none_or(|names| names.contains(&key)));
    let (ontology, mut found) = (snapshot.ontology(), Vec::new());
    let mut add = |columns: Range<u32>, concepts: &mut dyn Iterator<Item = ConceptId>| {
        found.extend(concepts.map(|concept| Mention { place: node.place(&columns), concept, usage: Use::Path }));
    };
    match (node.keyword(), &node.statement.body) {
        (Some(Keyword::As), _) => node.list().iter().for_each(|name| {
            let named = ontology.named(name.key).iter().copied();
            add(name.columns.clone(), &mut named.filter(|&id| ontology[id].kind() == Kind::Characteristic));
        }),
        (None, Body::Labelled { label, path }) => {
            for (path, is_label) in [(label, true), (path, false)] {
                let Some(path) = path.as_ref().filter(|path| path.segments.iter().any(wanted)) else { continue };
                let homes = expected(snapshot, node, path, is_label).into_iter().flat_map(|id| ontology.homes(id));
                let called = path.segments.iter().rev().zip(homes);
                for (segment, id) in
                    called.take_while(|(it, id)| it.key().is_some_and(|it| ontology[*id].is_called(it)))
                {
                    add(segment.columns(), &mut std::iter::once(id));
                }
            }
        }
        (Some(Keyword::Use | Keyword::Is | Keyword::Deprecated), _) => {}
        _ => {
            for id in node.targets().iter().filter_map(|target| pattern_at(snapshot, node.place(&target.columns()))) {
                let matches = &snapshot.rules().matches;
                let Pattern::Glob(path) = matches.pattern(id) else { continue };
                for (index, segment) in path.segments.iter().enumerate().filter(|(_, segment)| wanted(segment)) {
                    add(segment.columns(), &mut matches.prefix(id, index + 1).into_iter());
                }
            }
        }
    }
    found
}

/// What a path of an expectation names. Of namesakes, the one in the parse is meant, or else one that could be there.
fn expected(snapshot: &Snapshot, node: Node, path: &Path, is_label: bool) -> Option<ConceptId> {
    let (ontology, is_top) = (snapshot.ontology(), node.parent()?.is_sample());
    let fits = |id: &ConceptId| match (is_top, is_label) {
        (true, true) => false,
        (true, false) => snapshot.rules().fit(*id).is_finding,
        (false, _) => is_label == (ontology[*id].kind() == Kind::Characteristic),
    };
    let candidates = named_by(ontology, &path.segments).into_iter().filter(fits).collect_vec();
    if candidates.len() < 2 {
        return candidates.first().copied();
    }
    let Place { file, span } = node.whole();
    let (sample, analysis) = sample_at(snapshot, Position { file, line: span.line, column: 0 })?;
    let parsed = lines(snapshot.model(), &sample.text, analysis);
    let finding = match &node.ancestors().take_while(|it| !it.is_sample()).last().unwrap_or(node).statement.body {
        Body::Labelled { path: Some(path), .. } => named_by(ontology, &path.segments),
        _ => Vec::new(),
    };
    let same = parsed.iter().filter(|line| line.concept.is_some_and(|concept| finding.contains(&concept)));
    let in_parse =
        same.flat_map(Line::outline).filter_map(|(_, line)| if is_label { line.holder } else { line.concept });
    let holders = finding.iter().flat_map(|&id| snapshot.rules().fit(id).holders.iter().copied());
    let possible = holders.flat_map(|holder| if is_label { vec![holder] } else { ontology.values(holder) });
    in_parse.chain(possible).find(|id| candidates.contains(id)).or(candidates.first().copied())
}

fn in_text(snapshot: &Snapshot, at: Position) -> Option<(Place, ConceptId)> {
    let (sample, analysis) = sample_at(snapshot, at)?;
    let (term, span) = usage::term_at(sample, &analysis.tree, at)?;
    Some((Place { file: at.file, span }, analysis.tree.terms[term].likeliest()?))
}
