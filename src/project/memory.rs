//! What is kept of each sample from one edit to the next: its terms unless the edit touches its words, its summary unless
//! it touches its concepts or their rules, and all if it touches nothing but other words.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::parsed::Parsed;
use crate::parser::Model;
use crate::syntax::Key;
use crate::terms::{Changes, Finder, Kept, Lexicon};

/// Fewer samples than this are not worth another thread.
pub const LEAST_SHARE: usize = 8;

#[derive(Debug, Default)]
pub struct Memory {
    /// The one with which the terms were found.
    lexicon: Option<Arc<Lexicon>>,
    linking: Linking,
    by_text: FxHashMap<Key, Arc<Parsed>>,
}

/// Stands for a concept graph and its rules. Models that share one differ at most in synonyms, and in names that no
/// path spells.
#[derive(Clone, Debug, Default)]
pub struct Linking(Arc<()>);

impl Memory {
    /// What still holds in this model, of these texts.
    pub fn kept(&self, model: &Model, linking: &Linking, texts: &[&str]) -> Self {
        let by_text = rayon::in_place_scope(|scope| {
            scope.spawn(|_| self.lexicon.iter().for_each(|earlier| model.lexicon.inherit_speller(earlier)));
            self.still_valid(model, linking, texts).unwrap_or_default()
        });
        Self { lexicon: Some(Arc::clone(&model.lexicon)), linking: linking.clone(), by_text }
    }

    fn still_valid(&self, model: &Model, linking: &Linking, texts: &[&str]) -> Option<FxHashMap<Key, Arc<Parsed>>> {
        let has_same_words = self.lexicon.as_ref().is_some_and(|old| Arc::ptr_eq(old, &model.lexicon));
        let has_same_links = Arc::ptr_eq(&self.linking.0, &linking.0);
        let changes = match has_same_words {
            true => Changes::none(model.language()),
            false => Changes::between(self.lexicon.as_ref()?, &model.lexicon)?,
        };
        let keep = |texts: &[&str]| {
            let mut update = changes.updater();
            let kept = |text: &&str| {
                let key = Key::exact(text);
                let old = self.by_text.get(&key)?;
                let terms = update(text, &old.terms)?;
                // Once a concept is found, a pattern may test its name, and the hybrid parser any of its labels.
                let holds =
                    has_same_links && (has_same_words || model.trained.is_none() && !changes.may_relabel(&terms));
                Some((key, if holds { Arc::clone(old) } else { old.renewed(terms).into() }))
            };
            texts.iter().filter_map(kept).collect::<Vec<_>>()
        };
        Some(shares(texts).flat_map_iter(keep).collect())
    }

    /// Finds the terms of the texts that it lacks. The model must be the one that it was `kept` for.
    pub fn search(&mut self, model: &Model, texts: &[&str]) -> Vec<Arc<Parsed>> {
        let unknown: Vec<&str> =
            texts.iter().copied().filter(|it| !self.by_text.contains_key(&Key::exact(it))).collect();
        let find = |texts: &[&str]| {
            let mut finder = Finder::noting(&model.lexicon);
            let found = |text: &&str| (Key::exact(text), Arc::new(Parsed::new(Kept::find(&mut finder, text))));
            texts.iter().map(found).collect::<Vec<_>>()
        };
        self.by_text.par_extend(shares(&unknown).flat_map_iter(find));
        texts.iter().map(|text| Arc::clone(&self.by_text[&Key::exact(text)])).collect()
    }
}

/// One for each thread, so that each reads a word only once.
fn shares<'a>(texts: &'a [&str]) -> impl ParallelIterator<Item = &'a [&'a str]> {
    texts.par_chunks(texts.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::Parser;
    use crate::project::{Config, Format, Input, Snapshot};
    use crate::text::Language;

    const TEXTS: [&str; 7] = ["тошнота", "ломота", "ломоат", "головокр", "сухой кашель", "7", "12 баллов"];

    /// Which texts are read again when one ontology becomes another. The rest must come out as if they had been.
    #[track_caller]
    fn check(old: &str, new: &str, expected: &[&str]) {
        let [old, new] = [old, new].map(|synonyms| {
            let input = Input::new("a.onto".into(), Format::Onto, &format!("symptom Боль{synonyms}\nsymptom Тошнота"));
            Snapshot::with_config(Config::new(Language::Russian, None), vec![input])
        });
        let mut memory = Memory::default().kept(old.model(), &Linking::default(), &TEXTS);
        memory.search(old.model(), &TEXTS);
        let mut memory = memory.kept(new.model(), &Linking::default(), &TEXTS);
        let lost: Vec<&str> = TEXTS.into_iter().filter(|it| !memory.by_text.contains_key(&Key::exact(it))).collect();
        assert_eq!(lost, expected);
        let parser = &mut Parser::new(new.model());
        for (parsed, text) in memory.search(new.model(), &TEXTS).iter().zip(TEXTS) {
            assert_eq!(format!("{:?}", parsed.analysis(parser, text)), format!("{:?}", parser.analyze(text)));
        }
    }

    #[test]
    fn an_analysis_outlives_the_labels_of_other_concepts() {
        let text = "symptom Боль\nsymptom Тошнота\n> тошнота\n> ломота\n";
        let kept_by = |typed: &str| {
            let input = Input::new("a.onto".into(), Format::Onto, text);
            let old = Snapshot::with_config(Config::new(Language::Russian, None), vec![input]);
            let file = old.own_files().next().unwrap();
            let analyses: Vec<_> = old.samples(file.id).map(|(_, analysis)| analysis).collect();
            let text = text.replace("Боль", typed).into();
            let edit = crate::syntax::LineEdit::between(&file.text, &text);
            let new = old.edited(file.id, text, &edit);
            new.samples(file.id).zip(analyses).map(|((_, new), old)| std::ptr::eq(new, old)).collect::<Vec<_>>()
        };
        assert_eq!(kept_by("Боль = ломота"), [true, false]);
        assert_eq!(kept_by("Ломота"), [true, false]);
        assert_eq!(kept_by("Тошнота"), [false, false]);
        assert_eq!(kept_by("Боль\n  code R52\nsympt"), [true, true]);
        assert_eq!(kept_by("Боль\n  neutral"), [false, false]);
    }

    #[test]
    fn a_word_costs_the_texts_that_have_it_misspelt_or_cut_short() {
        check("", " = ломота", &["ломота", "ломоат"]);
        check(" = ломота", "", &["ломота", "ломоат"]);
        check("", " = головокружение", &["головокр"]);
    }

    #[test]
    fn a_phrase_of_known_words_costs_the_texts_that_have_them() {
        check(" = сухой нос | кашель ночью", " = сухой кашель | нос ночью", &["сухой кашель"]);
    }

    #[test]
    fn a_scale_costs_the_texts_whose_numbers_are_on_it() {
        check("\n  number 0..5", "\n  number 0..10", &["7"]);
        check("\n  number 0..10 балл", "\n  number 0..20 балл", &["7", "12 баллов"]);
        check("\n  number 20..30\n  number 0..10", "\n  number 0..10", &[]);
    }

    #[test]
    fn a_numeral_or_a_unit_costs_the_texts_that_have_it() {
        check("\nnumeral 1 = ломота", "\nnumeral 2 = ломота", &["ломота", "ломоат"]);
        check("", "\nunit ломота", &["ломота", "ломоат"]);
    }

    #[test]
    fn a_word_of_a_pattern_costs_no_search() {
        let rule = |word| format!("\nextract a\n  makes b\n  match \"{word}\"");
        check(&rule("ломота"), &rule("кашель"), &[]);
    }

    #[test]
    fn a_concept_costs_the_texts_that_name_it() {
        check("", "\nsymptom Зуд", &[]);
        check("\nsymptom Ломота", "", &["ломота", "ломоат"]);
        check("\nsymptom Ломота", "\nsymptom Ломота\n  neutral", &["ломота", "ломоат"]);
        check("\nsymptom Ломота", "\ngroup Ломота", &["ломота", "ломоат"]);
    }
}
