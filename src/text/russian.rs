//! Russian morphology, from the dictionary of `rumorph`.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use rumorph::{Analysis, Dictionary, Source};

use super::{Case, Cells, Grammar, Morphology, Pos, Reading, Word};
use crate::syntax::{Key, fold};

pub struct Russian;

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| Dictionary::bundled().expect("the dictionary is embedded"));

/// A lemma with less than this share of a form's uses is noise, like "переть" for "при".
const RARE: f32 = 0.004;

impl Morphology for Russian {
    fn analyze(&self, word: &str) -> Word {
        let analyses = DICTIONARY.analyze(word);
        let mut readings: Vec<Reading> = analyses.iter().filter(|it| !is_far_fetched(it)).map(reading).collect();
        if readings.is_empty() {
            readings.extend(analyses.iter().map(reading));
        }
        let share = |key| readings.iter().filter(|it| it.key == key).map(|it| it.probability).sum::<f32>();
        let common: Vec<Key> = readings.iter().map(|it| it.key).filter(|&key| share(key) >= RARE).collect();
        readings.retain(|reading| common.contains(&reading.key));
        if readings.is_empty() {
            let key = Key::exact(word);
            readings.push(Reading { lemma: word.into(), key, pos: Pos::X, cells: Cells::ALL, probability: 1.0 });
        }
        Word { is_cut: analyses.iter().all(|it| feature(it, "Abbr").is_some()), ..Word::new(word, readings) }
    }

    fn is_known(&self, word: &str) -> bool {
        DICTIONARY.is_known(word) && !super::Language::Russian.word(word).is_cut
    }

    fn forms(&self, word: &str) -> Vec<String> {
        let key = super::Language::Russian.word(word).citation().key;
        let Some(lexeme) = DICTIONARY.analyze(word).into_iter().find(|it| reading(it).key == key) else {
            return vec![word.to_owned()];
        };
        let participle = is_participle(&lexeme);
        let forms = DICTIONARY.forms(&lexeme).into_iter().filter(|form| is_participle(form) == participle);
        let spelt = forms.map(|form| if form.word.contains('ё') { fold(&form.word) } else { form.word });
        spelt.chain([word.to_owned()]).sorted_unstable().dedup().collect()
    }

    fn head(&self, words: &[Arc<Word>]) -> usize {
        let phrase = words.iter().take_while(|word| word.citation().pos != Pos::Adp);
        let first = |pos| phrase.clone().position(|word| word.citation().pos == pos);
        first(Pos::Verb).or(first(Pos::Noun)).unwrap_or(phrase.count().saturating_sub(1))
    }

    fn is_reorderable(&self, words: &[Arc<Word>]) -> bool {
        let content =
            |word: &Arc<Word>| matches!(word.citation().pos, Pos::Noun | Pos::Adj | Pos::Verb | Pos::Adv | Pos::X);
        words.len() <= 3 && words.iter().all(content)
    }

    /// Lists that were pasted together keep only their capitals: "ноющие боли Общая слабость".
    fn begins_clause(&self, written: &str, grammar: Grammar) -> bool {
        let mut letters = written.chars();
        let titled = letters.next().is_some_and(super::is_capital) && letters.next().is_some_and(char::is_lowercase);
        titled && (grammar.likely.has(Case::Nom) || grammar.pos.contains(Pos::Verb))
    }

    fn ignores_capitals(&self) -> bool {
        true
    }

    fn unmix(&self, word: &str) -> Option<String> {
        const LATIN: &str = "abcehkmoptxy";
        const CYRILLIC: [char; 12] = ['а', 'в', 'с', 'е', 'н', 'к', 'м', 'о', 'р', 'т', 'х', 'у'];
        let mixed = word.contains(|letter: char| letter.is_ascii_alphabetic()) && (!word.is_ascii() || word.len() == 1);
        let own = |letter: char| {
            if letter.is_ascii_alphabetic() { LATIN.find(letter).map(|at| CYRILLIC[at]) } else { Some(letter) }
        };
        mixed.then(|| word.chars().map(own).collect())?
    }
}

fn feature<'a>(analysis: &Analysis, name: &str) -> Option<&'a str> {
    DICTIONARY.ud_tag(analysis.ud)?.feat(name)
}

fn is_participle(analysis: &Analysis) -> bool {
    feature(analysis, "VerbForm") == Some("Part")
}

/// Readings that complaints don't have: "боли" is no command, and "в" no century.
fn is_far_fetched(analysis: &Analysis) -> bool {
    feature(analysis, "Mood") == Some("Imp")
        || feature(analysis, "Abbr").is_some()
        || DICTIONARY.ud_tag(analysis.ud).is_some_and(|tag| matches!(tag.pos(), "PROPN" | "INTJ"))
}

fn reading(analysis: &Analysis) -> Reading {
    let lemma = fold(&analysis.lemma);
    let pos = DICTIONARY.ud_tag(analysis.ud).and_then(|tag| tag.pos().parse().ok()).unwrap_or(Pos::X);
    let number = match (feature(analysis, "Number"), feature(analysis, "Gender")) {
        (Some("Plur"), _) => Cells::PLURAL,
        (Some("Sing"), Some("Masc")) => Cells::MASCULINE,
        (Some("Sing"), Some("Fem")) => Cells::FEMININE,
        (Some("Sing"), Some("Neut")) => Cells::NEUTER,
        (Some("Sing"), _) => Cells::SINGULAR,
        _ => Cells::ALL,
    };
    let case = match feature(analysis, "Case") {
        Some("Par") => Some(Case::Gen),
        Some(case) => case.parse().ok(),
        None => (feature(analysis, "Variant") == Some("Short")).then_some(Case::Nom),
    };
    let cells = match case {
        Some(case) => Cells::case(case) & number,
        None if matches!(pos, Pos::Noun | Pos::Propn | Pos::X) => Cells::ALL,
        None => Cells::NONE,
    };
    let (key, pos) = if is_participle(analysis) {
        // "давящая" is a quality and "давит" a complaint.
        (Key::exact(&format!("{lemma} participle")), Pos::Adj)
    } else if feature(analysis, "Degree") == Some("Cmp") {
        (Key::of(&analysis.word), Pos::Adv)
    } else if analysis.source == Source::Guess && pos == Pos::Noun && lemma.chars().count() > 5 {
        // The guessed dictionary forms of an unknown noun differ in their endings from case to case.
        (Key::exact(lemma.trim_end_matches(['а', 'я', 'е', 'о', 'и', 'ы', 'й', 'ь'])), pos)
    } else {
        (Key::exact(&lemma), pos)
    };
    Reading { lemma: lemma.into(), key, pos, cells, probability: analysis.prob as f32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_keeps_all_its_cases() {
        let cases: Vec<Case> = Russian.analyze("боли").grammar.noun.cases().collect();
        assert_eq!(cases, [Case::Nom, Case::Gen, Case::Dat, Case::Acc, Case::Loc]);
    }

    #[test]
    fn adjectives_agree_in_case_gender_and_number() {
        let agree = |adjective, noun| Russian.analyze(adjective).grammar.agrees_with(Russian.analyze(noun).grammar);
        assert!(agree("ноющие", "боли"));
        assert!(!agree("сухой", "боль"));
    }

    #[test]
    fn latin_look_alikes_become_cyrillic() {
        assert_eq!(Russian.unmix("бoль").as_deref(), Some("боль"));
        assert_eq!(Russian.unmix("covid"), None);
    }
}
