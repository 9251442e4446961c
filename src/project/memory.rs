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
    pub fn kept<'a>(&self, model: &Model, linking: &Linking, texts: impl Iterator<Item = &'a str>) -> Self {
        let has_same_words = self.lexicon.as_ref().is_some_and(|old| Arc::ptr_eq(old, &model.lexicon));
        let changes = match has_same_words {
            true => Some(Changes::default()),
            false => self.lexicon.as_ref().and_then(|old| Changes::between(old, &model.lexicon)),
        };
        let holds = |analysis: &Analysis, changes: &Changes| {
            Arc::ptr_eq(&self.linking.0, &linking.0) && (has_same_words || !analysis.rests_on_labels(&changes.renamed))
        };

        let kept = |text: &str| {
            let (key, changes) = (Key::exact(text), changes.as_ref()?);
            let found = self.by_text.get(&key).filter(|found| changes.spare(&found.asked))?;
            let sequence = changes.renumbered(&found.sequence).map_or_else(|| Arc::clone(&found.sequence), Arc::new);
            let analysis =
                found.analysis.get().filter(|it| holds(it, changes)).cloned().map(OnceLock::from).unwrap_or_default();
            Some((key, Found { sequence, asked: Arc::clone(&found.asked), analysis }))
        };
        let by_text = texts.filter_map(kept).collect();
        Self { lexicon: Some(Arc::clone(&model.lexicon)), linking: linking.clone(), by_text }
    }

    /// The model must be the one that it was `kept` for.
    pub fn analyze(&mut self, model: &Model, texts: &[&str]) -> Vec<Arc<Analysis>> {
        let unknown: Vec<&str> =
            texts.iter().copied().filter(|it| !self.by_text.contains_key(&Key::exact(it))).collect();
        // One share for each thread, so that each reads a word only once.
        let shares = unknown.par_chunks(unknown.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARE));
        let find = |texts: &[&str]| {
            let mut finder = Finder::noting(&model.lexicon);
            let mut found = |text| {
                let sequence = finder.find(text).into();
                Found { sequence, asked: finder.asked().into(), analysis: OnceLock::new() }
            };
            texts.iter().map(|text| (Key::exact(text), found(text))).collect::<Vec<_>>()
        };
        self.by_text.par_extend(shares.flat_map_iter(find));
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

    const TEXTS: [&str; 5] = ["тошнота", "ломота", "ломоат", "головокр", "сухой кашель"];

    /// Which texts are read again when one ontology becomes another. The rest must come out as if they had been.
    #[track_caller]
    fn check(old: &str, new: &str, expected: &[&str]) {
        let [old, new] = [old, new].map(|synonyms| {
            let input = Input::new("a.onto".into(), Format::Onto, &format!("symptom Боль{synonyms}\nsymptom Тошнота"));
            Snapshot::with_config(Config::new(Language::Russian, None), vec![input])
        });
        let mut memory = Memory::default().kept(old.model(), &Linking::default(), TEXTS.into_iter());
        memory.analyze(old.model(), &TEXTS);
        let mut memory = memory.kept(new.model(), &Linking::default(), TEXTS.into_iter());
        let lost: Vec<&str> = TEXTS.into_iter().filter(|it| !memory.by_text.contains_key(&Key::exact(it))).collect();
        assert_eq!(lost, expected);
        let fresh = TEXTS.map(|text| Parser::new(new.model()).analyze(text));
        assert_eq!(format!("{:?}", memory.analyze(new.model(), &TEXTS)), format!("{fresh:?}"));
    }

    #[test]
    fn an_analysis_outlives_the_labels_of_other_concepts() {
        let text = "symptom Боль\nsymptom Тошнота\n> тошнота\n> ломота\n";
        let input = Input::new("a.onto".into(), Format::Onto, text);
        let old = Snapshot::with_config(Config::new(Language::Russian, None), vec![input]);
        let file = old.own_files().next().unwrap();
        let kept_by = |typed: &str| {
            let analyses: Vec<&Analysis> = old.samples(file.id).map(|(_, analysis)| analysis).collect();
            let text = text.replace("Боль", typed).into();
            let edit = crate::syntax::LineEdit::between(&file.text, &text);
            let new = old.edited(file.id, text, &edit);
            new.samples(file.id).zip(analyses).map(|((_, new), old)| std::ptr::eq(new, old)).collect::<Vec<_>>()
        };
        assert_eq!(kept_by("Боль = ломота"), [true, false]);
        assert_eq!(kept_by("Ломота"), [true, false]);
        assert_eq!(kept_by("Тошнота"), [false, false]);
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
    fn a_concept_costs_the_texts_that_name_it() {
        check("", "\nsymptom Зуд", &[]);
        check("\nsymptom Ломота", "", &["ломота", "ломоат"]);
        check("\nsymptom Ломота", "\ngroup Ломота", &["ломота", "ломоат"]);
    }
}
