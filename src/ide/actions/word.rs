//! Adds an unknown word of a sample, or a selection, to the ontology.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Action, insert, rule};
use crate::extract::Analysis;
use crate::ide::mentions::in_statement;
use crate::ide::parse::node_of;
use crate::ide::{Position, usage};
use crate::learn::{Placement, suggest};
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Tree};
use crate::project::Snapshot;
use crate::rules::Action as RuleAction;
use crate::syntax::{Key, Sample, fold, quote};
use crate::terms::Meaning;
use crate::text::is_capitals;

/// Of each kind of suggestion.
const MOST: usize = 4;
/// A longer selection is no term.
const MOST_WORDS: usize = 8;

pub fn actions<'a>(
    snapshot: &Snapshot,
    sample: &Sample,
    analysis: &Analysis,
    start: Position,
    end: Position,
) -> Vec<Action<'a>> {
    let (model, tree) = (snapshot.model(), &analysis.tree);
    let Some((term, text)) = chosen(model, sample, tree, start, end) else { return Vec::new() };
    let (ontology, key) = (snapshot.ontology(), Key::of(&text));
    let synonyms = expected(snapshot, sample, tree).into_iter().map(|concept| (concept, Placement::Synonym));
    let top = ontology.roots().filter(|&id| ontology[id].kind() == Kind::Group).take(1);
    let under = holders(model, analysis, term).into_iter().chain(top).map(|concept| (concept, Placement::Under));
    let action = |(id, placement): (ConceptId, Placement)| {
        let (concept, shown) = (&ontology[id], ontology.short_path(id, |_| true));
        if concept.key() == key || concept.synonyms().any(|it| it.key == key) {
            return None;
        }
        if placement == Placement::Synonym {
            return Some(Action::new(
                format!("Add \"{text}\" as a synonym of {shown}"),
                insert::synonym(snapshot, id, &text)?,
            ));
        }
        let kind = match concept.kind() {
            Kind::Group => Kind::Symptom,
            kind if Kind::FINDINGS.contains(kind) => kind,
            _ => Kind::Value,
        };
        let edit = insert::child(snapshot, id, &format!("{kind} {}", quote(&capitalised(&text))))?;
        let is_new = !concept.children.iter().any(|&child| ontology[child].key() == key);
        is_new.then(|| Action::new(format!("Add \"{text}\" as a {kind} under {shown}"), edit))
    };
    let alike = suggest(model, &text).into_iter().take(MOST).map(|it| (it.concept, it.placement));
    let takers = takers(model, analysis, term);
    let beside = takers.first().and_then(|&finding| ontology[finding].home).map(|home| (home, Placement::Under));
    let takers = takers.into_iter().map(|finding| (finding, Placement::Synonym)).chain(beside);
    synonyms.chain(alike).chain(takers).chain(under).unique().filter_map(action).collect()
}

/// The first term of the selection and its text, or the unknown word under the cursor in its dictionary form.
fn chosen(model: &Model, sample: &Sample, tree: &Tree, start: Position, end: Position) -> Option<(usize, String)> {
    let (index, _) = usage::term_at(sample, tree, start)?;
    let (from, to) = (sample.offset_of(start.line, start.column)?, sample.offset_of(end.line, end.column)?);
    let selected = sample.text.get(from as usize..to as usize)?.trim_matches(|it: char| !it.is_alphanumeric());
    let words = selected.split_whitespace().collect_vec();
    let spelt = |word: &str| if is_capitals(word) { word.to_owned() } else { word.to_lowercase() };
    if words.len() > 1 {
        return (words.len() <= MOST_WORDS).then(|| (index, words.into_iter().map(spelt).join(" ")));
    }
    let term = Some(&tree.terms[index]).filter(|term| term.meaning == Meaning::Unknown)?;
    let word = term.text(&tree.tokens, &sample.text);
    let (language, folded) = (model.language(), fold(&word));
    let lemma = language.word(&folded).readings[0].lemma.to_string();
    // The lemma of a word that the dictionary lacks is a guess, or only a stem.
    let lemma = Some(lemma)
        .filter(|lemma| !is_capitals(&word) && [lemma, &folded].iter().all(|it| language.morphology().is_known(it)));
    word.contains(char::is_alphabetic).then(|| (index, lemma.unwrap_or_else(|| spelt(&word))))
}

/// What the sample's expectation names and its text was not found to have.
fn expected(snapshot: &Snapshot, sample: &Sample, tree: &Tree) -> Vec<ConceptId> {
    let Some(node) = node_of(snapshot, sample) else { return Vec::new() };
    let outline = snapshot.file(sample.place.file).outline();
    let lines = node.lines().filter_map(|line| outline?.node(line));
    let named = lines.filter_map(|line| in_statement(snapshot, line, None).into_iter().max_by_key(|it| it.place));
    named.map(|it| it.concept).filter(|&id| tree.concepts().all(|(found, _)| found != id)).take(MOST).collect()
}

/// The findings that could have the most of the unlinked values in the term's sentence, if it has no finding. Of
/// equals, the general ones come first.
fn takers(model: &Model, Analysis { tree, findings, .. }: &Analysis, term: usize) -> Vec<ConceptId> {
    let (ontology, rules) = (&model.ontology, &model.rules);
    let is_near = |other: usize| tree.terms[other].sentence == tree.terms[term].sentence;
    if findings.iter().any(|finding| is_near(finding.term)) {
        return Vec::new();
    }
    let values = (0..tree.terms.len()).filter(|&other| is_near(other)).map(|other| &tree.terms[other].concepts);
    let values = values.filter(|concepts| !concepts.is_empty()).collect_vec();
    let taken = |finding: ConceptId| {
        let takes = |value: &ConceptId| rules.fit(*value).slots_of(rules.fit(finding)).next().is_some();
        values.iter().filter(|concepts| concepts.iter().any(takes)).count()
    };
    let findings = ontology.ids().filter(|&id| rules.fit(id).is_finding && ontology[id].is_term());
    let best = findings.map(|id| (id, taken(id))).filter(|&(_, taken)| taken > 0).max_set_by_key(|&(_, taken)| taken);
    let generality = |id: &ConceptId| (!ontology.implied(*id).is_empty(), Reverse(ontology[*id].children.len()), *id);
    best.into_iter().map(|(id, _)| id).k_smallest_by_key(MOST, generality).collect()
}

/// The characteristics of the nearest finding, first those whose rules take the term's preposition. One that has
/// only a set of values gives way to the set.
fn holders(model: &Model, analysis: &Analysis, term: usize) -> Vec<ConceptId> {
    let (ontology, rules) = (&model.ontology, &model.rules);
    let nearest = analysis.findings.iter().min_by_key(|it| (it.term > term, it.term.abs_diff(term)));
    let Some(finding) = nearest.map(|finding| finding.concept) else { return Vec::new() };
    let preposition = rule::preposition(&analysis.tree, term);
    let first_rule = |&holder: &ConceptId| {
        let tails = ontology.values(holder).into_iter().find_map(|value| rules.fit(value).slot(holder));
        let mut fitting = tails.into_iter().flat_map(|tails| rules.fit(finding).heads.common(tails));
        let found = fitting
            .find(|&id| rules[id].action == RuleAction::Attach && rules[id].via.iter().any(|it| it.takes(preposition)));
        (found.is_none(), found)
    };
    let place = |holder: ConceptId| match ontology.uses(holder) {
        &[set, ..] if ontology[holder].children.iter().all(|&it| ontology[it].kind() != Kind::Value) => set,
        _ => holder,
    };
    ontology
        .characteristics(finding)
        .into_iter()
        .sorted_by_cached_key(first_rule)
        .map(place)
        .unique()
        .take(MOST)
        .collect()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
