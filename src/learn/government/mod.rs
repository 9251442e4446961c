//! Finds government rules in unlabelled text, the task with which Geltser et al. end.
//!
//! The ontology says which terms can be linked, and the corpus with which preposition and case they meet. The project's
//! own `attach` rules play no part, so the result can replace them.

mod cut;
mod sighting;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use strum::IntoEnumIterator;

use self::sighting::{Governor, Sighting, Tail, sightings};
use super::{Corpus, LearnError};
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Parser};
use crate::rules::Side;
use crate::syntax::quote;
use crate::text::Case;

/// A proposed `attach` rule. It prints as it would be written.
#[derive(Clone, Debug)]
pub struct Government {
    name: String,
    /// The lines that say what is linked.
    ends: Vec<String>,
    /// Each `via` line with its support.
    via: Vec<(String, usize)>,
    order: Option<Side>,
    /// The index of the first text that shows it.
    pub first_seen: usize,
}

/// A preposition that fewer of a link's sightings have than this is taken for chance.
const LEAST_SHARE: f64 = 0.005;
/// So much of the evidence must fit a case or an order before a rule demands it.
const NEARLY_ALL: f64 = 0.97;

/// Rules in the order in which they should be tried. Each `via` was seen at least `min_support` times.
pub fn government(model: &Model, corpus: Corpus, min_support: usize) -> Result<Vec<Government>, LearnError> {
    let trees = corpus.read(|| Parser::new(model), |parser, text| parser.parse(text))?;
    if trees.iter().flat_map(|tree| &tree.terms).all(|term| term.concepts.is_empty()) {
        return Err(LearnError::NoTerms);
    }
    let mut links: BTreeMap<(Governor, Tail), Vec<Sighting>> = BTreeMap::new();
    for sighting in sightings(model, corpus.texts, &trees) {
        links.entry((sighting.governor.clone(), sighting.tail.clone())).or_default().push(sighting);
    }
    let mut rules = Vec::new();
    // A word such as "radiates" says more than a finding does, so its rules come first.
    for ((governor, tail), seen) in links.iter().sorted_by_key(|((governor, tail), seen)| {
        (*governor == Governor::Finding, matches!(tail, Tail::Stray(..)), Reverse(seen.len()))
    }) {
        rules.extend(rules_for(model, governor, tail, seen, min_support));
    }
    if rules.is_empty() { Err(LearnError::TooLittle(min_support)) } else { Ok(rules) }
}

/// One rule for each level of the tree at which some prepositions hold.
fn rules_for(
    model: &Model,
    governor: &Governor,
    tail: &Tail,
    seen: &[Sighting],
    min_support: usize,
) -> Vec<Government> {
    let least = min_support.max((seen.len() as f64 * LEAST_SHARE) as usize);
    let by_preposition = seen.iter().into_group_map_by(|it| &it.preposition).into_values();
    let frequent =
        by_preposition.filter(|it| it.len() >= least).sorted_by_key(|it| (Reverse(it.len()), &it[0].preposition));
    let mut levels: Vec<(Vec<String>, Vec<Vec<&Sighting>>)> = Vec::new();
    for hits in frequent {
        let ends = [head_lines(model, governor, &hits, seen), tail_lines(model, tail, &hits, seen)].concat();
        match levels.iter_mut().find(|(known, _)| *known == ends) {
            Some((_, prepositions)) => prepositions.push(hits),
            None => levels.push((ends, vec![hits])),
        }
    }
    let rule = |(ends, prepositions): (Vec<String>, Vec<Vec<&Sighting>>)| {
        let preposition = prepositions[0][0].preposition.as_deref();
        let name = ["learned", governor.name(), tail.name()].into_iter().chain(preposition).join(" ");
        let all = prepositions.concat();
        let usual = |side: &Side| is_nearly_all(all.iter().filter(|it| it.side == *side).count(), all.len());
        Government {
            name: name.to_lowercase().replace(' ', "-"),
            ends,
            via: prepositions.iter().flat_map(|hits| via_lines(hits)).collect(),
            order: [Side::After, Side::Before].into_iter().find(usual),
            first_seen: all[0].text,
        }
    };
    levels.into_iter().map(rule).collect()
}

/// One more miss is assumed than was seen, so that a few sightings prove nothing.
fn is_nearly_all(part: usize, whole: usize) -> bool {
    part as f64 >= NEARLY_ALL * (whole + 1) as f64
}

fn head_lines(model: &Model, governor: &Governor, hits: &[&Sighting], seen: &[Sighting]) -> Vec<String> {
    match governor {
        Governor::Group(name) => vec![format!("head {}", quote(name))],
        Governor::Characteristic(name) => {
            vec![format!("head **/{}", quote(name)), "head-kind characteristic".to_owned()]
        }
        Governor::Finding => {
            let branches = cut::branches(&model.ontology, hits.iter().map(|it| it.head), seen.iter().map(|it| it.head));
            let paths =
                branches.map(|branches| format!("head {}", patterns(model, &branches, |it| model.path(it).to_owned())));
            paths.into_iter().chain(["head-kind finding".to_owned()]).collect()
        }
    }
}

fn tail_lines(model: &Model, tail: &Tail, hits: &[&Sighting], seen: &[Sighting]) -> Vec<String> {
    match tail {
        Tail::Finding => vec!["tail-kind finding".to_owned()],
        Tail::Characteristic => vec!["tail-kind characteristic".to_owned()],
        Tail::Stray(name, kind) => vec![format!("tail-kind {kind}"), format!("as {}", quote(name))],
        Tail::Value(name) => {
            let holder = format!("**/{}", quote(name));
            let values = (hits.iter().filter_map(|it| it.concept), seen.iter().filter_map(|it| it.concept));
            let path = |value| {
                let inside = model.ontology.homes(value).take_while(|&it| model.ontology[it].kind() == Kind::Value);
                format!("{holder}/{}", model.ontology.path_ending(value, inside.count()))
            };
            // Only a value has a path below the characteristic.
            let named = |branches: &Vec<ConceptId>| branches.iter().all(|&it| model.ontology[it].kind() == Kind::Value);
            let branches = cut::branches(&model.ontology, values.0, values.1).filter(named);
            vec![format!("tail {}", branches.map_or(format!("{holder}/**"), |it| patterns(model, &it, path)))]
        }
    }
}

/// The concepts and all below them.
fn patterns(model: &Model, branches: &[ConceptId], path: impl Fn(ConceptId) -> String) -> String {
    let of = |&branch: &ConceptId| {
        let concept = &model.ontology[branch];
        let itself = (concept.kind() != Kind::Group).then(|| path(branch));
        itself.into_iter().chain((!concept.children.is_empty()).then(|| format!("{}/**", path(branch))))
    };
    branches.iter().flat_map(of).join(" | ")
}

/// The preposition with the one or two cases that it governs, or with none if the words don't show any.
fn via_lines(hits: &[&Sighting]) -> Vec<(String, usize)> {
    let preposition = quote(hits[0].preposition.as_deref().unwrap_or("none"));
    let declined =
        hits.iter().map(|it| it.cells).filter(|cells| !Case::iter().all(|case| cells.has(case)) && !cells.is_empty());
    let declined = declined.collect_vec();
    let having = |cases: &[Case]| declined.iter().filter(|cells| cases.iter().any(|&case| cells.has(case))).count();
    // A nominative depends on nothing, and a term with no preposition has one case or else any.
    let most = if hits[0].preposition.is_some() { 2 } else { 1 };
    let governed = (1..=most).find_map(|count| {
        let best = Case::iter().filter(|&case| case != Case::Nom).combinations(count).max_by_key(|cases| having(cases));
        best.filter(|cases| is_nearly_all(having(cases), declined.len()))
    });
    match governed {
        Some(cases) => cases.iter().map(|&case| (format!("{preposition} Case={case}"), having(&[case]))).collect(),
        None => vec![(preposition.into_owned(), hits.len())],
    }
}

impl fmt::Display for Government {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "attach {}", quote(&self.name))?;
        self.ends.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        self.via.iter().try_for_each(|(via, support)| writeln!(f, "  via {via}  # support {support}"))?;
        self.order.iter().try_for_each(|side| writeln!(f, "  order {side}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::fixture::project;

    fn learned(texts: &[&str], times: usize) -> Result<String, LearnError> {
        government(project("").model(), Corpus::new(&texts.repeat(times)), 3).map(|rules| rules.iter().join("\n"))
    }

    #[test]
    fn a_learned_rule_links_terms_that_were_never_seen_together() {
        let snapshot = project(&learned(&["Pain in the knee.", "Swelling in the chest."], 3).unwrap());
        let analysis = Parser::new(snapshot.model()).analyze("Rash in the elbow. Pain after the belly.");
        assert_eq!(analysis.findings.iter().map(|it| it.values.len()).collect_vec(), [1, 0]);
    }

    #[test]
    fn a_rule_stops_at_the_branch_that_takes_the_preposition() {
        let rules =
            learned(&["Pain at the knee.", "Pain at the elbow.", "Pain in the chest.", "Pain in the belly."], 20)
                .unwrap();
        assert!(
            rules.contains("tail **/Localization/Limb | **/Localization/Limb/**\n  via at  # support 40"),
            "{rules}"
        );
    }

    #[test]
    fn too_little_text_is_named_as_the_cause() {
        assert_eq!(learned(&[" "], 1), Err(LearnError::EmptyCorpus));
        assert_eq!(learned(&["Good morning."], 1), Err(LearnError::NoTerms));
        assert_eq!(learned(&["Pain in the knee."], 1), Err(LearnError::TooLittle(3)));
    }
}
