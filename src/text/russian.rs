//! Russian morphology, from the dictionary of `rumorph`.

use std::sync::{Arc, LazyLock, OnceLock};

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
        let mut readings: Vec<Reading> =
            analyses.iter().filter(|it| !Tag::of(it).is_far_fetched).map(reading).collect();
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
        Word { is_cut: analyses.iter().all(|it| Tag::of(it).is_abbreviation), ..Word::new(word, readings) }
    }

    fn is_known(&self, word: &str) -> bool {
        DICTIONARY.is_known(word) && !super::Language::Russian.word(word).is_cut
    }

    fn forms(&self, word: &str) -> Vec<String> {
        let key = super::Language::Russian.word(word).citation().key;
        let Some(lexeme) = DICTIONARY.analyze(word).into_iter().find(|it| reading(it).key == key) else {
            return vec![word.to_owned()];
        };
        let participle = Tag::of(&lexeme).is_participle;
        let forms = DICTIONARY.forms(&lexeme).into_iter().filter(|form| Tag::of(form).is_participle == participle);
        let spelt = forms.map(|form| if form.word.contains('ё') { fold(&form.word) } else { form.word });
        spelt.chain([word.to_owned()]).dedup().collect()
    }

    fn ending(&self, word: &Word) -> usize {
        let cited = word.citation();
        let mut letters = word.text.chars().rev();
        match (cited.pos, letters.next(), letters.next()) {
            _ if cited.lemma != word.text => 3,
            // The vowel may drop out: "палец", "пальца".
            (Pos::Noun, Some('ь'), _) => 3,
            (Pos::Noun, _, Some('е' | 'о' | 'ы' | 'и' | 'а')) | (Pos::Adj, Some('й'), _) => 2,
            (Pos::Noun | Pos::Adv, ..) => 1,
            _ => 3,
        }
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

/// What one of the dictionary's tags says.
#[derive(Clone, Copy)]
struct Tag {
    pos: Pos,
    cells: Cells,
    is_participle: bool,
    is_comparative: bool,
    is_abbreviation: bool,
    /// Complaints have no such readings: "боли" is no command, and "в" no century.
    is_far_fetched: bool,
}

impl Tag {
    fn of(analysis: &Analysis) -> Self {
        static TAGS: LazyLock<Vec<OnceLock<Tag>>> = LazyLock::new(|| vec![OnceLock::new(); DICTIONARY.ud_tags().len()]);
        let read = || Self::read(analysis.ud);
        TAGS.get(usize::from(analysis.ud)).map_or_else(read, |tag| *tag.get_or_init(read))
    }

    fn read(number: u16) -> Self {
        let feature = |name| DICTIONARY.ud_tag(number)?.feat(name);
        let pos = DICTIONARY.ud_tag(number).and_then(|tag| tag.pos().parse().ok()).unwrap_or(Pos::X);
        let number = match (feature("Number"), feature("Gender")) {
            (Some("Plur"), _) => Cells::PLURAL,
            (Some("Sing"), Some("Masc")) => Cells::MASCULINE,
            (Some("Sing"), Some("Fem")) => Cells::FEMININE,
            (Some("Sing"), Some("Neut")) => Cells::NEUTER,
            (Some("Sing"), _) => Cells::SINGULAR,
            _ => Cells::ALL,
        };
        let case = match feature("Case") {
            Some("Par") => Some(Case::Gen),
            Some(case) => case.parse().ok(),
            None => (feature("Variant") == Some("Short")).then_some(Case::Nom),
        };
        let cells = match case {
            Some(case) => Cells::case(case) & number,
            None if matches!(pos, Pos::Noun | Pos::Propn | Pos::X) => Cells::ALL,
            None => Cells::NONE,
        };
        let is_abbreviation = feature("Abbr").is_some();
        Self {
            pos,
            cells,
            is_participle: feature("VerbForm") == Some("Part"),
            is_comparative: feature("Degree") == Some("Cmp"),
            is_abbreviation,
            is_far_fetched: feature("Mood") == Some("Imp") || is_abbreviation || matches!(pos, Pos::Propn | Pos::Intj),
        }
    }
}

fn reading(analysis: &Analysis) -> Reading {
    let (lemma, tag) = (fold(&analysis.lemma), Tag::of(analysis));
    let (key, pos) = if tag.is_participle {
        // "давящая" is a quality and "давит" a complaint.
        (Key::exact(&format!("{lemma} participle")), Pos::Adj)
    } else if tag.is_comparative {
        (Key::of(&analysis.word), Pos::Adv)
    } else if analysis.source == Source::Guess && tag.pos == Pos::Noun && lemma.chars().count() > 5 {
        // The guessed dictionary forms of an unknown noun differ in their endings from case to case.
        (Key::exact(lemma.trim_end_matches(['а', 'я', 'е', 'о', 'и', 'ы', 'й', 'ь'])), tag.pos)
    } else {
        (Key::exact(&lemma), tag.pos)
    };
    Reading { lemma: lemma.into(), key, pos, cells: tag.cells, probability: analysis.prob as f32 }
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
