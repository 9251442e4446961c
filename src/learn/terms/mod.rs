//! Ranks the words and phrases of a corpus that the ontology lacks.

mod background;
mod evidence;
mod units;
mod vocabulary;

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::background::Background;
use self::units::{Class, Text, Unit};
use super::{Corpus, LearnError, Suggestion, suggest};
use crate::parser::{Model, Parser};
use crate::syntax::Key;
use crate::terms::Finder;
use crate::text::Pos;

/// A word or a phrase that may be worth adding.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// As the corpus writes it, in the nominative if it has that.
    pub text: String,
    pub count: usize,
    /// How much it behaves like a term, from 0 to 1.
    pub score: f32,
    pub suggestion: Option<Suggestion>,
    /// The index of the first text that has it.
    pub first_seen: usize,
}

/// A candidate spans at most this many known terms and unknown words.
const LONGEST: usize = 4;

/// The dictionary forms of a candidate's words, sorted, since a term is found in any order.
type Lemmas = SmallVec<[Key; 4]>;

#[derive(Clone)]
struct Occurrence {
    text: usize,
    units: Range<usize>,
}

/// The `limit` best proposals, the best first. Each was seen at least `min_count` times.
pub fn terms(model: &Model, corpus: Corpus, min_count: usize, limit: usize) -> Result<Vec<Proposal>, LearnError> {
    let start = || (Finder::new(&model.lexicon), Parser::new(model));
    let texts = corpus.read(start, |(finder, parser), text| Text::read(finder, parser, text))?;
    let background = Background::new(model, &texts);
    let candidates: Vec<Vec<Occurrence>> =
        candidates(&texts).into_values().filter(|it| it.len() >= min_count).collect();
    let mut proposals: Vec<(Proposal, &[Occurrence])> = candidates
        .par_iter()
        .map(|seen| {
            let (text, score) = (spelling(&texts, seen), evidence::score(&background, seen));
            (Proposal { text, count: seen.len(), score, suggestion: None, first_seen: seen[0].text }, &seen[..])
        })
        .collect();
    proposals.sort_by(|(a, _), (b, _)| b.score.total_cmp(&a.score).then_with(|| a.text.cmp(&b.text)));
    let proposals = without_fragments(&texts, proposals, min_count).take(limit).collect_vec();
    let place = |(proposal, seen): (Proposal, &[Occurrence])| {
        let suggestion = suggest(model, &proposal.text).first().copied().or_else(|| background.place(seen));
        Proposal { suggestion, ..proposal }
    };
    Ok(proposals.into_par_iter().map(place).collect())
}

/// Leaves out what is all but always a part of a better proposal: "panic", after "panic attack".
fn without_fragments<'a>(
    texts: &[Text],
    ranked: Vec<(Proposal, &'a [Occurrence])>,
    min_count: usize,
) -> impl Iterator<Item = (Proposal, &'a [Occurrence])> {
    // For each unit of each text, the furthest end of a proposal that covers it.
    let mut reach = texts.iter().map(|text| vec![0; text.units.len()]).collect_vec();
    ranked.into_iter().filter(move |&(_, seen)| {
        let stands_alone = seen.iter().filter(|it| reach[it.text][it.units.start] < it.units.end).count() >= min_count;
        for it in seen.iter().filter(|_| stands_alone) {
            reach[it.text][it.units.clone()].iter_mut().for_each(|end| *end = it.units.end.max(*end));
        }
        stands_alone
    })
}

fn candidates(texts: &[Text]) -> FxHashMap<Lemmas, Vec<Occurrence>> {
    let mut candidates: FxHashMap<Lemmas, Vec<Occurrence>> = FxHashMap::default();
    for (index, text) in texts.iter().enumerate() {
        for units in text.runs().filter(|run| is_candidate(&text.units[run.clone()])) {
            candidates.entry(lemmas(&text.units[units.clone()])).or_default().push(Occurrence { text: index, units });
        }
    }
    candidates
}

fn lemmas(units: &[Unit]) -> Lemmas {
    units.iter().flat_map(|unit| &unit.lemmas).copied().sorted_unstable().collect()
}

fn is_candidate(units: &[Unit]) -> bool {
    match units {
        [only] => matches!(only.class, Class::Unknown | Class::Guessed) && !only.is_letter,
        [first, ..] if first.class == Class::Filler && matches!(first.pos, Pos::Det | Pos::Aux | Pos::Pron) => false,
        [_, .., last] => {
            let inside = |unit: &Unit| !matches!(unit.class, Class::Conjunction | Class::Number);
            last.class.is_content() && units.iter().all(inside)
        }
        [] => false,
    }
}

fn spelling(texts: &[Text], seen: &[Occurrence]) -> String {
    let forms = seen.iter().map(|it| {
        let (text, units) = (&texts[it.text], it.units.clone());
        (text.units[units.clone()].iter().take_while(|unit| unit.is_citation).count(), text.written(units))
    });
    let best = forms.counts().into_iter().max_by_key(|((cited, form), count)| (*cited, *count, Reverse(form.clone())));
    best.map(|((_, form), _)| form).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::Placement;
    use crate::learn::fixture::project;

    #[test]
    fn a_word_that_stands_where_terms_do_comes_first_with_their_place() {
        let texts =
            ["Pain in the knee.", "Rash in the elbow.", "Pain in the wrist.", "Swelling in the wrists.", "Thanks."];
        let (snapshot, texts) = (project(""), texts.repeat(5));
        let model = snapshot.model();
        let found = terms(model, Corpus::new(&texts), 3, 10).unwrap();
        assert_eq!((found[0].text.as_str(), found[0].count), ("wrist", 10));
        let Suggestion { concept, placement, .. } = found[0].suggestion.unwrap();
        assert_eq!((placement, model.path(concept)), (Placement::Under, "Body/Limb"));
        assert!(found.iter().all(|it| it.text != "knee"));
    }

    #[test]
    fn a_word_that_is_always_inside_a_better_phrase_is_left_out() {
        let model = project("");
        let (mut finder, mut parser) = (Finder::new(&model.model().lexicon), Parser::new(model.model()));
        let texts = ["panic attack", "attack"].map(|text| Text::read(&mut finder, &mut parser, text));
        let at = |text, units| Occurrence { text, units };
        let (phrase, panic, attack) = ([at(0, 0..2)], [at(0, 0..1)], [at(0, 1..2), at(1, 0..1)]);
        let ranked = [&phrase[..], &panic, &attack].map(|seen| {
            (Proposal { text: spelling(&texts, seen), count: 1, score: 0.0, suggestion: None, first_seen: 0 }, seen)
        });
        let kept = without_fragments(&texts, ranked.to_vec(), 1).map(|(it, _)| it.text).collect_vec();
        assert_eq!(kept, ["panic attack", "attack"]);
    }
}
