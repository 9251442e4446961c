//! Two terms that are the same once they are inflected.

use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Lint, fix, own};
use crate::ontology::{ConceptId, Kind, Label};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Key, Place, Span};
use crate::text::Phrase;

pub const LINTS: &[Lint] = &[
    Lint {
        name: "colliding-terms",
        summary: "Two concepts have terms that are the same after inflection, and no head can tell them apart.",
        reason: "The text is always read as the first concept. This holds for two findings, two values of one \
                 characteristic or set, and two characteristics of one finding. Elsewhere the head decides, and a \
                 term may be shared.",
        bad: "symptom Cramp = spasm\nsymptom Twitch = spasms\n",
        good: "symptom Cramp = spasm\nsymptom Twitch\n",
        ..Lint::WARNING
    },
    Lint {
        name: "duplicate-synonym",
        summary: "A concept has the same term twice.",
        reason: "Letter case, spacing and `ё` make no difference to a term. `--fix` removes the second.",
        bad: "symptom Fever = pyrexia | fever\n",
        good: "symptom Fever = pyrexia\n",
        ..Lint::WARNING
    },
];

#[derive(Clone, Copy)]
struct Term<'a> {
    concept: ConceptId,
    label: &'a Label,
    place: Place,
}

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let Some(ontology) = own::concepts(snapshot).next().map(|_| snapshot.ontology()) else { return Vec::new() };
    let concepts = ontology.ids().filter(|&id| ontology[id].kind() != Kind::Term && ontology[id].is_term());
    let terms = concepts
        .flat_map(|concept| own::labels(&ontology[concept]).map(move |(label, place)| Term { concept, label, place }))
        .collect_vec();
    let spelt = |(at, term): (usize, &Term)| Some((signature(term.label.phrase(snapshot.language()))?, at));
    let mut signed: Vec<(u64, usize)> = terms.par_iter().enumerate().with_min_len(2048).filter_map(spelt).collect();
    signed.sort_unstable();
    let mut found = Vec::new();
    for alike in signed.chunk_by(|a, b| a.0 == b.0) {
        for (count, &(_, at)) in alike.iter().enumerate().skip(1) {
            found.extend(fault(snapshot, terms[at], alike[..count].iter().map(|&(_, at)| terms[at])));
        }
    }
    found
}

/// The same for two phrases that match the same texts.
fn signature(phrase: &Phrase) -> Option<u64> {
    let mut keys: SmallVec<[Key; 8]> = phrase.words.iter().map(|word| word.key).collect();
    if phrase.reorderable {
        keys.sort_unstable();
    }
    (!keys.is_empty()).then(|| FxBuildHasher.hash_one(keys))
}

fn fault<'a>(snapshot: &Snapshot, term: Term, earlier: impl Iterator<Item = Term<'a>> + Clone) -> Option<Diagnostic> {
    let mut own = earlier.clone().filter(|it| it.concept == term.concept).peekable();
    if own.peek().is_some() {
        return own.find(|it| it.label.key == term.label.key).map(|first| repetition(snapshot, term, first));
    }
    let first = earlier.into_iter().find(|it| are_rivals(snapshot, it.concept, term.concept))?;
    // A synonym that a project adds to an inherited concept comes before the pack's later concepts.
    let (term, other) = if snapshot.file(term.place.file).inherited { (first, term) } else { (term, first) };
    let path = |term: Term| snapshot.ontology().path(term.concept);
    let message = format!("`{}` is also a term of `{}`", term.label.text, path(other));
    let collision = Diagnostic::new("colliding-terms", term.place, message);
    Some(collision.with_related(other.place, format!("the text is always read as `{}`", path(first))))
}

fn are_rivals(snapshot: &Snapshot, a: ConceptId, b: ConceptId) -> bool {
    let ontology = snapshot.ontology();
    match (ontology[a].kind(), ontology[b].kind()) {
        (first, second) if Kind::FINDINGS.contains(first) => Kind::FINDINGS.contains(second),
        (Kind::Characteristic, Kind::Characteristic) => {
            let sees = |own: ConceptId, other| {
                ontology[own].home.is_some_and(|owner| ontology.characteristics(owner).contains(&other))
            };
            sees(a, b) || sees(b, a)
        }
        (Kind::Value, Kind::Value) => {
            let container = |value| ontology.homes(value).find(|&home| ontology[home].kind() != Kind::Value);
            let (a_fit, b_fit) = (snapshot.rules().fit(a), snapshot.rules().fit(b));
            let is_unheld = a_fit.slots.is_empty() && b_fit.slots.is_empty();
            is_unheld && container(a) == container(b) || a_fit.slots.iter().any(|it| b_fit.slot(it.0).is_some())
        }
        _ => false,
    }
}

fn repetition(snapshot: &Snapshot, term: Term, first: Term) -> Diagnostic {
    let message = format!("`{}` is already a term of this concept", term.label.text);
    let fix = removal(snapshot, term.place).map(|edit| Fix::safe("Remove the synonym", edit));
    Diagnostic { fix, ..Diagnostic::new("duplicate-synonym", term.place, message) }
        .with_related(first.place, "first written here")
}

/// Takes a synonym out of its list, with the `|` or the `=` that it no longer needs.
fn removal(snapshot: &Snapshot, place: Place) -> Option<Edit> {
    let file = snapshot.file(place.file);
    let list = file.outline()?.node(place.span.line)?.list();
    let at = list.iter().position(|name| name.columns.start == place.span.start)?;
    let part = |start, end| Place { span: Span { start, end, ..place.span }, ..place };
    Some(match (at.checked_sub(1), list.get(at + 1)) {
        (Some(before), _) => Edit::replace(part(list[before].columns.end, place.span.end), ""),
        (None, Some(next)) => Edit::replace(part(place.span.start, next.columns.start), ""),
        (None, None) => {
            let sign = file.line(place.span.line)[..place.span.start as usize].rfind('=')?;
            fix::removal(snapshot, part(sign as u32, place.span.end))
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::{fixed, found, found_in, project};

    #[test]
    fn terms_collide_in_any_case_and_order() {
        assert_eq!(
            found("colliding-terms", "symptom Головная боль\nsymptom Цефалгия = боли головные"),
            ["2 «боли головные» `боли головные` is also a term of `Головная боль`"]
        );
    }

    #[test]
    fn values_of_different_characteristics_may_share_a_term() {
        let text = "symptom Pain\n  characteristic Quality\n    value Sharp = acute\n    value Stabbing = sharp\n\
                    symptom Cough\n  characteristic Onset\n    value Acute";
        assert_eq!(found("colliding-terms", text), ["4 «sharp» `sharp` is also a term of `Pain/Quality/Sharp`"]);
    }

    #[test]
    fn a_project_can_collide_with_its_pack() {
        let files = [("ontolens.toml", "language = 'en'\nextends = ['en']"), ("a.onto", "symptom Mine = nausea")];
        assert_eq!(found_in("colliding-terms", &project(&files)).len(), 1);
    }

    #[test]
    fn a_repeated_synonym_is_removed_with_its_sign() {
        let fix = |text: &str| fixed(&project(&[("a.onto", text)]), "a.onto");
        assert_eq!(fix("symptom Ache = ache | pang | Pang # why\n"), "symptom Ache = pang # why\n");
        assert_eq!(fix("symptom Ache = ache\n  = ache\n  code X\n"), "symptom Ache\n  code X\n");
    }
}
