//! The terms that were found in each sample. They outlive the edits that don't touch its words.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::extract::Analysis;
use crate::parser::{Model, Parser};
use crate::syntax::Key;
use crate::terms::{Changes, Finder, Lexicon, Questions, Sequence};

/// Fewer samples than this are not worth another thread.
const LEAST_SHARE: usize = 8;

#[derive(Debug, Default)]
pub struct Memory {
    /// The one with which the terms were found.
    lexicon: Option<Arc<Lexicon>>,
    by_text: FxHashMap<Key, Found>,
}

#[derive(Debug)]
struct Found {
    sequence: Arc<Sequence>,
    asked: Arc<Questions>,
}

impl Memory {
    /// What still holds with this lexicon, of these texts.
    pub fn kept<'a>(&self, lexicon: &Arc<Lexicon>, texts: impl Iterator<Item = &'a str>) -> Self {
        let changes = self.lexicon.as_ref().and_then(|old| match Arc::ptr_eq(old, lexicon) {
            true => Some(Changes::default()),
            false => Changes::between(old, lexicon),
        });
        let kept = |text: &str| {
            let (key, changes) = (Key::exact(text), changes.as_ref()?);
            let Found { sequence, asked } = self.by_text.get(&key).filter(|found| changes.spare(&found.asked))?;
            let sequence = changes.renumbered(sequence).map_or_else(|| Arc::clone(sequence), Arc::new);
            Some((key, Found { sequence, asked: Arc::clone(asked) }))
        };
        Self { lexicon: Some(Arc::clone(lexicon)), by_text: texts.filter_map(kept).collect() }
    }

    /// The model's lexicon must be the one that it was `kept` for.
    pub fn analyze(&mut self, model: &Model, texts: &[&str]) -> Vec<Analysis> {
        let unknown: Vec<&str> =
            texts.iter().copied().filter(|it| !self.by_text.contains_key(&Key::exact(it))).collect();
        // One share for each thread, so that each reads a word only once.
        let shares = unknown.par_chunks(unknown.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARE));
        let find = |texts: &[&str]| {
            let mut finder = Finder::noting(&model.lexicon);
            let mut found = |text| Found { sequence: finder.find(text).into(), asked: finder.asked().into() };
            texts.iter().map(|text| (Key::exact(text), found(text))).collect::<Vec<_>>()
        };
        self.by_text.par_extend(shares.flat_map_iter(find));
        let analyze = |parser: &mut Parser, text: &&str| {
            let tree = parser.link(text, Sequence::clone(&self.by_text[&Key::exact(text)].sequence));
            parser.read(text, tree)
        };
        texts.par_iter().with_min_len(LEAST_SHARE).map_init(|| Parser::new(model), analyze).collect()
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
        let mut memory = Memory::default().kept(&old.model().lexicon, TEXTS.into_iter());
        memory.analyze(old.model(), &TEXTS);
        let mut memory = memory.kept(&new.model().lexicon, TEXTS.into_iter());
        let lost: Vec<&str> = TEXTS.into_iter().filter(|it| !memory.by_text.contains_key(&Key::exact(it))).collect();
        assert_eq!(lost, expected);
        let fresh = TEXTS.map(|text| Parser::new(new.model()).analyze(text));
        assert_eq!(format!("{:?}", memory.analyze(new.model(), &TEXTS)), format!("{fresh:?}"));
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
