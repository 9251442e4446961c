//! Broad classes of meaning, such as dates and verbs of saying.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::parser::hybrid::Word;
use crate::parser::hybrid::weights::FeatureKey;
use crate::text::german::Tags;

/// The number of the word's class, or 0.
pub fn class(word: &Word) -> u8 {
    static CLASSES: LazyLock<FxHashMap<FeatureKey, u8>> = LazyLock::new(|| {
        let lines = include_str!("classes.txt")
            .lines()
            .filter_map(|line| line.split_once(": ").filter(|_| !line.starts_with('#')));
        let words =
            (1..).zip(lines).flat_map(|(class, (_, words))| words.split(' ').map(move |word| (Word::new(word), class)));
        words.flat_map(|(word, class)| [(word.stem(), class), (word.key, class)]).collect()
    });
    let is_noun = word.tag.is(Tags::NOUN);
    let stem = (is_noun || word.tag.is(Tags::VERB)).then(|| word.stem());
    let compound_heads = (4..if is_noun { word.folded.len().saturating_sub(2).min(12) } else { 0 })
        .rev()
        .map(|length| word.suffix(length));
    [word.key].into_iter().chain(stem).chain(compound_heads).find_map(|key| CLASSES.get(&key).copied()).unwrap_or(0)
}
