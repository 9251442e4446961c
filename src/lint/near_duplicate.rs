//! Two concepts whose names differ by a slip of the finger.

use itertools::Itertools;

use super::{Lint, own};
use crate::ontology::{Concept, ConceptId, Kind};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, fold};

pub const LINTS: &[Lint] = &[Lint {
    name: "near-duplicate",
    summary: "The name of a concept is one typo away from that of another, and is not a word of the language.",
    reason: "It is likely the same concept, entered twice, and the records will be split between the two. Names that \
             are both real words, or that differ in one consonant as \"abduction\" and \
             \"adduction\" do, are left alone.",
    bad: "symptom Headache\nsymptom Haedache = cephalalgia\n",
    good: "symptom Headache = cephalalgia\n",
    ..Lint::WARNING
}];

/// Shorter words differ by one letter too often.
const SHORTEST_WORD: usize = 6;

const VOWELS: &str = "aeiouyäöüаеиоуыэюя";

struct Entry<'a> {
    /// Names are compared among all findings, and among the values of one set or characteristic.
    family: Option<ConceptId>,
    letters: Vec<u8>,
    concept: &'a Concept,
}

/// Such names share a long beginning or a long ending, so they are neighbours in one of two orders.
pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let entry = |(id, concept): (ConceptId, _)| {
        let family = match Concept::kind(concept) {
            Kind::Value => own::container(snapshot.ontology(), id),
            kind if Kind::FINDINGS.contains(kind) => None,
            _ => return None,
        };
        concept.is_term().then(|| Entry { family, letters: fold(concept.name()).into_bytes(), concept })
    };
    let mut entries = own::concepts(snapshot).filter_map(entry).collect_vec();
    let mut found = Vec::new();
    for _ in ["forwards", "backwards"] {
        entries.sort_unstable_by(|a, b| (a.family, &a.letters).cmp(&(b.family, &b.letters)));
        let pairs = entries.iter().tuple_windows().filter(|(a, b)| a.family == b.family && are_close(a, b));
        found.extend(pairs.filter_map(|(a, b)| fault(snapshot, a.concept, b.concept)));
        entries.iter_mut().for_each(|entry| entry.letters.reverse());
    }
    found.into_iter().unique_by(|diagnostic| diagnostic.place).collect()
}

/// A quick test: all but two letters, of up to two bytes each, are in the common beginning and ending.
fn are_close(Entry { letters: a, .. }: &Entry, Entry { letters: b, .. }: &Entry) -> bool {
    let beginning = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let ending = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    beginning + ending + 4 >= a.len().max(b.len())
}

fn fault(snapshot: &Snapshot, a: &Concept, b: &Concept) -> Option<Diagnostic> {
    let (a_name, b_name) = (fold(a.name()), fold(b.name()));
    if strsim::osa_distance(&a_name, &b_name) != 1 {
        return None;
    }
    let (a_word, b_word) = a_name.split(' ').zip(b_name.split(' ')).find(|(a, b)| a != b)?;
    let is_word = |word: &str| word.chars().count() >= SHORTEST_WORD && word.chars().all(char::is_alphabetic);
    let morphology = snapshot.language().morphology();
    let (wrong, right) = match (morphology.is_known(a_word), morphology.is_known(b_word)) {
        _ if !is_word(a_word) || !is_word(b_word) => return None,
        (true, false) => (b, a),
        (false, true) => (a, b),
        _ => return None,
    };
    // One consonant for another is how many medical words differ, and few of them are in the dictionary.
    let mut swaps = a_word.chars().zip(b_word.chars()).filter(|(a, b)| a != b && a_word.len() == b_word.len());
    if swaps.next().is_some_and(|(a, b)| !VOWELS.contains(a) || !VOWELS.contains(b)) && swaps.next().is_none() {
        return None;
    }
    let message = format!("`{}` looks like a misspelling of `{}`", wrong.name(), right.name());
    Some(Diagnostic::new("near-duplicate", wrong.place(), message).with_related(right.place(), "declared here"))
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn a_typo_is_found_at_either_end_of_a_name() {
        let text = "symptom Тошнота\nsymptom Слабость\nsymptom Лсабость\nsymptom Тошнотаа";
        assert_eq!(found("near-duplicate", text).len(), 2);
    }

    #[test]
    fn real_words_and_numbers_may_be_close() {
        let text = "symptom Abduction\nsymptom Adduction\nsymptom Diabetes 1\nsymptom Diabetes 2\n\
                    symptom Photophobia\nsymptom Phonophobia = noise sensitivity";
        assert_eq!(found("near-duplicate", text), [""; 0]);
    }
}
