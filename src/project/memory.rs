//! What was found in each sample. Its terms outlive the edits that don't touch its words, and its whole analysis those
//! that touch nothing but other words.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::extract::Analysis;
use crate::ontology::ConceptId;
use crate::parser::{Model, Parser};
use crate::syntax::Key;
use crate::terms::{Changes, Finder, Lexicon, Questions, Sequence, Term};

/// Fewer samples than this are not worth another thread.
const LEAST_SHARE: usize = 8;

#[derive(Debug, Default)]
pub struct Memory {
    /// The one with which the terms were found.
    lexicon: Option<Arc<Lexicon>>,
    linking: Linking,
    by_text: FxHashMap<Key, Found>,
}

/// Stands for a concept graph and its rules. Models that share one differ at most in synonyms, and in names that no
/// path spells.
#[derive(Clone, Debug, Default)]
pub struct Linking(Arc<()>);

#[derive(Debug)]
struct Found {
    sequence: Arc<Sequence>,
    asked: Arc<Questions>,
    analysis: OnceLock<Arc<Analysis>>,
}

impl Memory {
    /// What still holds in this model, of these texts.
    pub fn kept(&self, model: &Model, linking: &Linking, texts: &[&str]) -> Self {
        let has_same_words = self.lexicon.as_ref().is_some_and(|old| Arc::ptr_eq(old, &model.lexicon));
        let changes = match has_same_words {
            true => Some(Changes::default()),
            false => self.lexicon.as_ref().and_then(|old| Changes::between(old, &model.lexicon)),
        };
        let holds = |analysis: &Analysis, changes: &Changes| {
            Arc::ptr_eq(&self.linking.0, &linking.0) && (has_same_words || !analysis.rests_on_labels(&changes.renamed))
        };

        let keep = |changes: &Changes, texts: &[&str]| {
            let mut update = changes.updater();
            let kept = |text: &&str| {
                let key = Key::exact(text);
                let found = self.by_text.get(&key).filter(|found| changes.spare(&found.asked))?;
                let sequence = update(text, &found.sequence).map_or_else(|| Arc::clone(&found.sequence), Arc::new);
                let analysis = found.analysis.get().filter(|it| holds(it, changes)).cloned();
                let analysis = analysis.map(OnceLock::from).unwrap_or_default();
                Some((key, Found { sequence, asked: Arc::clone(&found.asked), analysis }))
            };
            texts.iter().filter_map(kept).collect::<Vec<_>>()
        };
        let by_text = changes.map(|changes| shares(texts).flat_map_iter(|texts| keep(&changes, texts)).collect());
        let by_text = by_text.unwrap_or_default();
        Self { lexicon: Some(Arc::clone(&model.lexicon)), linking: linking.clone(), by_text }
    }

    /// The model must be the one that it was `kept` for.
    pub fn analyze(&mut self, model: &Model, texts: &[&str]) -> Vec<Arc<Analysis>> {
        let unknown: Vec<&str> =
            texts.iter().copied().filter(|it| !self.by_text.contains_key(&Key::exact(it))).collect();
        let find = |texts: &[&str]| {
            let mut finder = Finder::noting(&model.lexicon);
            let mut found = |text| {
                let sequence = finder.find(text).into();
                Found { sequence, asked: finder.asked().into(), analysis: OnceLock::new() }
            };
            texts.iter().map(|text| (Key::exact(text), found(text))).collect::<Vec<_>>()
        };
        self.by_text.par_extend(shares(&unknown).flat_map_iter(find));
        let analyze = |parser: &mut Parser, text: &&str| {
            let Found { sequence, analysis, .. } = &self.by_text[&Key::exact(text)];
            Arc::clone(analysis.get_or_init(|| {
                let tree = parser.link(text, Sequence::clone(sequence));
                Arc::new(parser.read(text, tree))
            }))
        };
        texts.par_iter().with_min_len(LEAST_SHARE).map_init(|| Parser::new(model), analyze).collect()
    }
}

/// One for each thread, so that each reads a word only once.
fn shares<'a>(texts: &'a [&str]) -> impl ParallelIterator<Item = &'a [&'a str]> {
    texts.par_chunks(texts.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARE))
}

impl Analysis {
    /// Once a concept is found, a pattern may test its name, and nested terms and the hybrid parser any of its labels.
    fn rests_on_labels(&self, renamed: &[ConceptId]) -> bool {
        let rests = |term: &Term| !term.nested.is_empty() || term.concepts.iter().any(|it| renamed.contains(it));
        !self.tree.sentences.is_empty() || self.tree.terms.iter().any(rests)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        memory.analyze(old.model(), &TEXTS);
        let mut memory = memory.kept(new.model(), &Linking::default(), &TEXTS);
        let lost: Vec<&str> = TEXTS.into_iter().filter(|it| !memory.by_text.contains_key(&Key::exact(it))).collect();
        assert_eq!(lost, expected);
        let fresh = TEXTS.map(|text| Parser::new(new.model()).analyze(text));
        assert_eq!(format!("{:?}", memory.analyze(new.model(), &TEXTS)), format!("{fresh:?}"));
    }

    #[test]
    fn an_analysis_outlives_the_labels_of_other_concepts() {
        let text = "symptom Боль\nsymptom Тошнота\n> тошнота\n> ломота\n";
        let kept_by = |typed: &str| {
            let input = Input::new("a.onto".into(), Format::Onto, text);
            let old = Snapshot::with_config(Config::new(Language::Russian, None), vec![input]);
            let file = old.own_files().next().unwrap();
            let analyses: Vec<&Analysis> = old.samples(file.id).map(|(_, analysis)| analysis).collect();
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
