//! A hash of what features are made of. A model's weights mean nothing under other features or word lists.

use std::sync::LazyLock;

use xxhash_rust::xxh3::Xxh3Default;

use super::chart::Edge;
use super::feature::FeatureKey;
use super::grammar::Side;
use super::rescore::network::{Part, pair_rows, seed_rows};
use super::rescore::{features, sketches};
use super::tagger::{Entry, Features, constrain, entry_keys};
use super::{Chunked, Word, classes, seeds};
use crate::text::Deprel;
use crate::text::german::{self, Tag, labelled_lines};

/// A sentence with words of many kinds.
const PROBE: &str = "Am/APPRART 3./ADJA Tag/NN wurde/VAFIN die/ART Ärztin/NN ,/$, die/PRELS uns/PPER half/VVFIN ,/$, \
    auf/APPR Blutungen/NN der/ART A./LATN femoralis/LATA hingewiesen/VVPP und/KON gebeten/VVPP ,/$, L4/XY (/$( \
    links/ADV )/$( abzuklären/VVIZU ,/$, weil/KOUS Knieschmerzen/NN stark/ADJD sind/VAFIN ./$.";

/// It covers the word lists in full, and each feature as far as [`PROBE`] shows it.
pub fn fingerprint() -> u32 {
    static FINGERPRINT: LazyLock<u32> =
        LazyLock::new(|| hash(german::WORD_LISTS.into_iter().chain(classes::WORD_LISTS), &probe_features()));
    *FINGERPRINT
}

fn hash<'a>(lists: impl IntoIterator<Item = &'a str>, features: &[FeatureKey]) -> u32 {
    let mut hasher = Xxh3Default::new();
    for (label, words) in lists.into_iter().flat_map(labelled_lines) {
        [label, ":", words, "\n"].iter().for_each(|part| hasher.update(part.as_bytes()));
    }
    features.iter().fold(FeatureKey::new(hasher.digest()), |all, &feature| all.with(feature)).short()
}

fn probe_features() -> Vec<FeatureKey> {
    let (mut words, tags): (Vec<Word>, Vec<Tag>) = PROBE
        .split(' ')
        .filter_map(|token| token.split_once('/'))
        .filter_map(|(word, tag)| Some((Word::new(word), Tag::from_name(tag)?)))
        .unzip();
    constrain(&mut words, &[]);
    let mut all = tagger_features(&words);
    words.iter_mut().zip(tags).for_each(|(word, tag)| word.set_tag(tag, 1.0));
    all.extend(parser_features(&Chunked::new(words)));
    all
}

fn tagger_features(words: &[Word]) -> Vec<FeatureKey> {
    // Any lexicon will do whose answers depend on the key.
    let look_up = |key: FeatureKey| Tag::ALL.get(key.short() as usize % 128).copied().into_iter().collect();
    let features = Features::new(words, words.iter().map(|word| Entry::new(word, look_up)).collect());
    (0..words.len()).flat_map(|at| features.of(at)).chain(words.iter().flat_map(entry_keys)).collect()
}

fn parser_features(sentence: &Chunked) -> Vec<FeatureKey> {
    let seeds = seeds::seeds(sentence, &[]);
    let sketches = sketches(sentence, &seeds);
    let edges: Vec<Edge> = (0..).zip(&seeds).map(|(index, seed)| Edge::seed(index, seed, 0.0)).collect();
    let mut all = Vec::new();
    for (index, (own, edge)) in sketches.iter().zip(&edges).enumerate() {
        // The heads lie near and far, on both sides.
        let head = (index * 5 + 1) % edges.len();
        let side = if index < head { Side::Left } else { Side::Right };
        let mut above = edges[head];
        above.sibling = Some(0);
        all.extend(features::link(&sketches[head], own));
        all.extend(features::root(own, &sketches[sketches.len() - 1]));
        all.extend(features::seed(own));
        all.extend(features::phrase(&sketches, edge, Some(side)));
        all.extend(features::attachment(&sketches, &above, side, edge));
        all.extend(features::function(&sketches, &[(&above, side, &edges[0])], (&above, side, edge), Deprel::Dep));
        let rows = [Part::Head, Part::Dependent].into_iter().flat_map(|part| seed_rows(own, part));
        all.extend(rows.chain(pair_rows(Some(&sketches[head]), own)).map(|row| FeatureKey::new(row as u64)));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_features_count_but_comments_and_line_ends_do_not() {
        let features = probe_features();
        let own = hash(["ADV: links rechts\n"], &features);
        assert_eq!(own, hash(["# Sides: both\r\n\r\nADV: links rechts\r\n"], &features));
        assert_ne!(own, hash(["ADV: links\n"], &features));
        assert_ne!(own, hash(["ADV: links rechts\n"], &features[1..]));
    }
}
