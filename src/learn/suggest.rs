//! Where in the ontology a word or a phrase that it lacks may belong, judged by the terms that it resembles.

use itertools::Itertools;

use crate::ontology::{ConceptId, Kind};
use crate::parser::Model;
use crate::text::{Phrase, PhraseWord};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suggestion {
    pub concept: ConceptId,
    pub placement: Placement,
    /// From 0 to 1.
    pub likeness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Placement {
    /// It is one more name of the concept.
    Synonym,
    /// It is a narrower concept.
    Under,
}

const LEAST_LIKENESS: f32 = 0.55;
/// Shorter beginnings and endings are shared by chance.
const SHORTEST_STEM: usize = 4;
const MOST_SUGGESTIONS: usize = 5;

/// The likeliest places for `text`, the best first. There may be none.
pub fn suggest(model: &Model, text: &str) -> Vec<Suggestion> {
    let (ontology, language) = (&*model.ontology, model.language());
    let phrase = &Phrase::new(language, text);
    let concepts = ontology.ids().filter(|&id| ontology[id].is_term() && ontology[id].kind() != Kind::Group);
    let suggestions = concepts.flat_map(|concept| {
        let labels = ontology[concept].labels();
        labels.filter_map(move |label| {
            let (placement, likeness) = compare(phrase, label.phrase(language))?;
            Some(Suggestion { concept, placement, likeness })
        })
    });
    let ranked = suggestions.sorted_by(|a, b| b.likeness.total_cmp(&a.likeness));
    ranked.unique_by(|it| it.concept).take(MOST_SUGGESTIONS).collect()
}

fn compare(new: &Phrase, known: &Phrase) -> Option<(Placement, f32)> {
    let (head, known_head) = (new.words.get(new.head)?, known.words.get(known.head)?);
    let found_in = |these: &Phrase, those: &Phrase| -> f32 {
        these.words.iter().map(|word| those.words.iter().map(|other| likeness(word, other)).fold(0.0, f32::max)).sum()
    };
    // "Zahn|fehlstellung" is a kind of "Fehlstellung".
    let (text, ending) = (&head.word.text, &known_head.word.text);
    let start = text.strip_suffix(&**ending).filter(|_| known.words.len() == 1 && is_stem(ending));
    if start.is_some_and(is_stem) {
        return Some((Placement::Under, LEAST_LIKENESS + 0.3 * ending.len() as f32 / text.len() as f32));
    }
    let kept = found_in(known, new);
    if kept == 0.0 {
        return None;
    }
    let shared = (kept + found_in(new, known)) / (new.words.len() + known.words.len()) as f32;
    let narrows = new.words.len() > known.words.len() && kept == known.words.len() as f32 && head.key == known_head.key;
    if narrows {
        return Some((Placement::Under, shared.max(LEAST_LIKENESS)));
    }
    // A phrase that merely has a word in common with a term is no name for it.
    let all_alike = new.words.iter().all(|word| known.words.iter().any(|other| likeness(word, other) > 0.0));
    (all_alike && shared >= LEAST_LIKENESS).then_some((Placement::Synonym, shared))
}

fn is_stem(text: &str) -> bool {
    text.chars().nth(SHORTEST_STEM - 1).is_some()
}

/// 1 for forms of one word, less for words of one stem or a slip apart, and 0 for the rest.
fn likeness(a: &PhraseWord, b: &PhraseWord) -> f32 {
    if a.key == b.key {
        return 1.0;
    }
    let (a, b) = (&*a.word.text, &*b.word.text);
    let stem = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    if stem == 0 || stem < SHORTEST_STEM && a.len().abs_diff(b.len()) > 2 {
        return 0.0;
    }
    let by_stem =
        if stem < SHORTEST_STEM { 0.0 } else { 2.0 * stem as f32 / (a.chars().count() + b.chars().count()) as f32 };
    let by_spelling = Some(strsim::normalized_levenshtein(a, b) as f32).filter(|&it| it >= 0.75);
    by_stem.max(by_spelling.unwrap_or(0.0)).min(0.95)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::fixture::project;

    fn best(text: &str) -> Option<String> {
        let snapshot = project("");
        let model = snapshot.model();
        suggest(model, text).first().map(|it| format!("{} {}", it.placement, model.ontology[it.concept].name()))
    }

    #[test]
    fn a_word_of_the_same_stem_is_a_synonym() {
        assert_eq!(best("nauseous").as_deref(), Some("synonym Nausea"));
    }

    #[test]
    fn a_longer_phrase_or_a_compound_is_narrower() {
        assert_eq!(best("phantom pain").as_deref(), Some("under Pain"));
        assert_eq!(best("toothache").as_deref(), Some("under Pain"));
    }

    #[test]
    fn a_word_like_no_term_has_no_place() {
        assert_eq!((best("umbrella"), best("")), (None, None));
    }
}
