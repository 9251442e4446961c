//! Other wordings of terms: with another phrase in place of a part, or without a word that only curators write.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::lexicon::{Entry, Lexicon, Sense, Source, Stored, WordId};
use super::lists::Lists;
use crate::ontology::{Kind, Ontology};
use crate::rules::{Function, Rules};
use crate::text::Phrase;

type Words = SmallVec<[WordId; 4]>;

/// How many of the fillers of a label are left out, each alone and all at once.
const MOST_FILLERS: usize = 2;

/// Wherever a term has the words `from`, the text may have `to`.
pub struct Swap {
    from: Words,
    to: Words,
    /// Which of `to` is their head.
    head: usize,
    reorderable: bool,
    /// It only writes one word as two.
    is_spelling: bool,
}

/// The phrases of the `word` rules, and one for each word that ends in a number: "type A-1" is "type A1".
pub fn swaps(lexicon: &mut Lexicon, rules: &Rules) -> Vec<Swap> {
    let (language, mut swaps) = (lexicon.language, Vec::new());
    let coded = (0..).map(WordId).zip(&lexicon.words).filter_map(|(id, entry)| Some((id, spaced(entry)?)));
    for (id, text) in coded.collect::<Vec<_>>() {
        let to = ids(lexicon, &Phrase::new(language, &text));
        swaps.push(Swap { from: smallvec![id], to, head: 0, reorderable: true, is_spelling: true });
    }
    for rule in rules.words.iter().filter(|it| it.function == Function::Variants) {
        let from = ids(lexicon, rule.phrases[0].phrase(language));
        let is_swap = |to: &&Phrase| !to.words.is_empty() && (from.len(), to.words.len()) != (1, 1);
        for to in rule.phrases[1..].iter().map(|label| label.phrase(language)).filter(is_swap) {
            let reorderable = to.reorderable || to.words.len() == 1;
            swaps.push(Swap {
                from: from.clone(),
                to: ids(lexicon, to),
                head: to.head,
                reorderable,
                is_spelling: false,
            });
        }
    }
    swaps
}

fn ids(lexicon: &mut Lexicon, phrase: &Phrase) -> Words {
    phrase.words.iter().map(|word| lexicon.intern(word)).collect()
}

fn spaced(entry: &Entry) -> Option<String> {
    let text = &entry.word.text;
    let (letters, number) = text.split_at(text.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let is_coded = !number.is_empty() && !letters.is_empty() && letters.chars().all(char::is_alphabetic);
    is_coded.then(|| format!("{} {number}", if entry.inflects { letters.to_owned() } else { letters.to_uppercase() }))
}

/// Each term's phrase once for each swap that fits it. They are not combined, so their number stays in proportion.
pub fn swapped(lexicon: &Lexicon, swaps: &[Swap]) -> Vec<Stored> {
    let firsts = swaps.iter().enumerate().filter_map(|(index, swap)| Some((*swap.from.first()?, index)));
    let by_first_word = Lists::new(lexicon.words.len(), &firsts.collect::<Vec<_>>());
    let mut found = Vec::new();
    for phrase in lexicon.phrases.iter().filter(|it| matches!(it.sense, Sense::Concept(_))) {
        for (at, &word) in phrase.words.iter().enumerate() {
            let swaps = by_first_word.of(word).iter().map(|&index| &swaps[index]);
            // On its own, "a 1" is no "A1".
            let fits =
                |it: &&Swap| phrase.words[at..].starts_with(&it.from) && (phrase.words.len() > 1 || !it.is_spelling);
            found.extend(swaps.filter(fits).map(|it| apply(lexicon, phrase, at, it)));
        }
    }
    found
}

fn apply(lexicon: &Lexicon, phrase: &Stored, start: usize, swap: &Swap) -> Stored {
    let end = start + swap.from.len();
    let head = match phrase.head {
        head if head < start => head,
        head if head < end => start + swap.head,
        head => head - swap.from.len() + swap.to.len(),
    };
    let words: Words =
        [&phrase.words[..start], &swap.to, &phrase.words[end..]].into_iter().flatten().copied().collect();
    // The swap may take away all that fixed the order, such as the number of "5th finger".
    let is_plain = |&word: &WordId| {
        let word = &lexicon.entry(word).word;
        word.text.starts_with(char::is_alphabetic) && word.grammar.is_adjective()
    };
    let reorderable = swap.reorderable && (phrase.reorderable || phrase.is_loose && words.iter().all(is_plain));
    Stored { words, head, reorderable, source: Source::Reworded, ..*phrase }
}

/// OBO names are written for curators, with words that no text has: "Abnormal rib morphology".
pub fn without_fillers(lexicon: &Lexicon) -> Vec<Stored> {
    let mut shortened = Vec::new();
    for phrase in lexicon.phrases.iter().filter(|it| lexicon.kind(it.sense) == Some(Kind::Term)) {
        let first = shortened.len();
        // From the right, so that the places of the others stay.
        for filler in
            phrase.words.iter().positions(|&word| lexicon.entry(word).is_long_filler()).rev().take(MOST_FILLERS)
        {
            let longer = shortened[first..].iter().chain([phrase]).filter(|it| it.words.len() > 2);
            let shorter =
                |it: &Stored| Stored { needs_filler: it.words.len() < phrase.words.len(), ..without(it, filler) };
            shortened.extend(longer.map(shorter).collect_vec());
        }
    }
    shortened
}

fn without(phrase: &Stored, filler: usize) -> Stored {
    let mut words = phrase.words.clone();
    words.remove(filler);
    let head = if filler == phrase.head { 0 } else { phrase.head - usize::from(filler < phrase.head) };
    let source = if phrase.source == Source::Reworded { Source::Reworded } else { Source::Shortened };
    Stored { words, head, source, ..*phrase }
}

/// Words that name both an OBO term and one above it say no more than the upper one does.
pub fn yield_to_ancestors(lexicon: &mut Lexicon, ontology: &Ontology) {
    let mut first = FxHashMap::<&[WordId], usize>::default();
    let mut yielding = Vec::new();
    for (at, phrase) in lexicon.phrases.iter().enumerate().filter(|(_, it)| it.is_loose) {
        let other = *first.entry(&phrase.words).or_insert(at);
        if let (Sense::Concept(a), Sense::Concept(b)) = (phrase.sense, lexicon.phrases[other].sense)
            && a != b
        {
            yielding.extend(ontology.lineage(a).contains(&b).then_some(at));
            yielding.extend(ontology.lineage(b).contains(&a).then_some(other));
        }
    }
    for at in yielding {
        if lexicon.phrases[at].source == Source::Synonym {
            lexicon.phrases[at].source = Source::Shared;
        }
    }
}
