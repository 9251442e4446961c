//! Two terms that are the same once they are inflected.

use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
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
    let shared = signed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1);
    shared.flat_map(|alike| faults(snapshot, &alike.iter().map(|&(_, at)| terms[at]).collect_vec())).collect()
}

/// The same for two phrases that match the same texts.
fn signature(phrase: &Phrase) -> Option<u64> {
    let mut keys: SmallVec<[Key; 8]> = phrase.words.iter().map(|word| word.key).collect();
    if phrase.reorderable {
        keys.sort_unstable();
    }
    (!keys.is_empty()).then(|| FxBuildHasher.hash_one(keys))
}

/// `alike` match the same texts, and are in the order of their concepts. A term such as "mild" may be in every finding
/// of a large ontology, so they are not compared in pairs.
fn faults(snapshot: &Snapshot, alike: &[Term]) -> Vec<Diagnostic> {
    let (mut firsts, mut found) = (FxHashMap::<Arena, (usize, Term)>::default(), Vec::new());
    for (turn, own) in alike.chunk_by(|a, b| a.concept == b.concept).enumerate() {
        let arenas = arenas(snapshot, own[0].concept);
        let rival = arenas.iter().filter_map(|arena| firsts.get(&arena.of_rivals())).min_by_key(|(turn, _)| *turn);
        found.extend(rival.map(|&(_, first)| collision(snapshot, own[0], first)));
        arenas.into_iter().for_each(|arena| _ = firsts.entry(arena).or_insert((turn, own[0])));
        for (at, &term) in own.iter().enumerate() {
            let first = own[..at].iter().find(|it| it.label.key == term.label.key);
            found.extend(first.map(|&first| repetition(snapshot, term, first)));
        }
    }
    found
}

/// Where a concept competes with others for a text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arena {
    Findings,
    /// Among the values that this characteristic or simple symptom can have.
    ValuesOf(ConceptId),
    /// Among the values declared in this concept that nothing can have.
    UnheldIn(Option<ConceptId>),
    /// It is this characteristic.
    Is(ConceptId),
    /// It is a characteristic whose owner has this one too, of its own or inherited.
    Beside(ConceptId),
}

impl Arena {
    /// Inheritance goes one way, so a characteristic's rivals are filed under the converse.
    fn of_rivals(self) -> Self {
        match self {
            Self::Is(characteristic) => Self::Beside(characteristic),
            Self::Beside(characteristic) => Self::Is(characteristic),
            same => same,
        }
    }
}

fn arenas(snapshot: &Snapshot, concept: ConceptId) -> Vec<Arena> {
    let ontology = snapshot.ontology();
    match ontology[concept].kind() {
        kind if Kind::FINDINGS.contains(kind) => vec![Arena::Findings],
        Kind::Characteristic => {
            let beside = ontology[concept].home.into_iter().flat_map(|owner| ontology.characteristics(owner));
            beside.map(Arena::Beside).chain([Arena::Is(concept)]).collect()
        }
        Kind::Value => match &snapshot.rules().fit(concept).slots[..] {
            [] => vec![Arena::UnheldIn(own::container(ontology, concept))],
            slots => slots.iter().map(|&(holder, _)| Arena::ValuesOf(holder)).collect(),
        },
        _ => Vec::new(),
    }
}

fn collision(snapshot: &Snapshot, term: Term, first: Term) -> Diagnostic {
    // A synonym that a project adds to an inherited concept comes before the pack's later concepts.
    let (term, other) = if snapshot.file(term.place.file).inherited { (first, term) } else { (term, first) };
    let path = |term: Term| snapshot.ontology().path(term.concept);
    let message = format!("`{}` is also a term of `{}`", term.label.text, path(other));
    let collision = Diagnostic::new("colliding-terms", term.place, message);
    collision.with_related(other.place, format!("the text is always read as `{}`", path(first)))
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
    fn characteristics_collide_only_where_one_finding_has_both() {
        let text = "group G\n  symptom A\n    characteristic Extent = size\n  characteristic Size\n  \
                    symptom B\n    characteristic Bulk = sizes\nsymptom C\n  characteristic Size";
        assert_eq!(
            found("colliding-terms", text),
            ["4 «Size» `Size` is also a term of `G/A/Extent`", "6 «sizes» `sizes` is also a term of `G/Size`"]
        );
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
