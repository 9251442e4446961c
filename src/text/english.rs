//! English morphology: stems, and the closed word classes.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;

use super::{Cells, Morphology, Pos, Reading, Word};
use crate::syntax::Key;

pub struct English;

impl Morphology for English {
    fn analyze(&self, word: &str) -> Word {
        let closed = closed_class(word);
        let lemma = if closed.is_some() { word.to_owned() } else { stem(word) };
        let key = Key::exact(&lemma);
        let reading = |pos, cells| Reading { lemma: lemma.as_str().into(), key, pos, cells, probability: 0.5 };
        let readings = match closed {
            Some(pos) => vec![reading(pos, Cells::NONE)],
            // Almost any noun can also stand before another.
            None => vec![reading(Pos::Noun, Cells::ALL), reading(Pos::Adj, Cells::ALL)],
        };
        Word::new(word, readings)
    }

    fn is_known(&self, word: &str) -> bool {
        static WORDS: LazyLock<FxHashSet<&str>> =
            LazyLock::new(|| random_word::all(random_word::Lang::En).iter().copied().collect());
        WORDS.contains(word)
    }

    fn forms(&self, word: &str) -> Vec<String> {
        vec![word.to_owned(), format!("{word}s")]
    }

    fn head(&self, words: &[Arc<Word>]) -> usize {
        words.iter().skip(1).take_while(|word| word.citation().pos != Pos::Adp).count()
    }

    fn is_reorderable(&self, words: &[Arc<Word>]) -> bool {
        words.iter().all(|word| word.grammar.is_noun())
    }

    fn is_optional(&self, word: &str) -> bool {
        matches!(word, "the" | "of")
    }
}

/// Takes off inflection and no more: a full stemmer would make one word of "hepatitis" and "hepatic".
fn stem(word: &str) -> String {
    let word = match word.trim_end_matches("'s") {
        "feet" => "foot",
        "teeth" => "tooth",
        "calves" => "calf",
        word => word,
    };
    let root = |ending| word.strip_suffix(ending).filter(|root: &&str| root.len() > 2 && root.contains(VOWELS));
    let mut stem = if let Some(root) = root("ies").or(root("ied")) {
        format!("{root}y")
    } else if let Some(root) = root("ing").or(root("ed").filter(|root| !root.ends_with('e'))) {
        root.to_owned()
    } else {
        root("s").filter(|root| !root.ends_with(['s', 'u', 'i'])).unwrap_or(word).to_owned()
    };
    let doubled = matches!(stem.as_bytes(), [.., a, b] if a == b && a.is_ascii_alphabetic());
    if stem.len() > 3 && (doubled || stem.ends_with('e')) {
        stem.pop();
    }
    stem
}

const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];

fn closed_class(word: &str) -> Option<Pos> {
    Some(match word {
        "about" | "above" | "across" | "after" | "along" | "around" | "at" | "before" | "behind" | "below"
        | "between" | "by" | "during" | "for" | "from" | "in" | "into" | "of" | "on" | "over" | "since" | "through"
        | "to" | "under" | "upon" | "with" | "within" | "without" => Pos::Adp,
        "a" | "an" | "any" | "her" | "his" | "its" | "my" | "no" | "some" | "the" | "their" | "these" | "this"
        | "those" | "your" => Pos::Det,
        "he" | "him" | "i" | "it" | "me" | "she" | "that" | "them" | "there" | "they" | "we" | "which" | "who"
        | "you" => Pos::Pron,
        "am" | "are" | "be" | "been" | "being" | "can" | "could" | "did" | "do" | "does" | "had" | "has" | "have"
        | "is" | "may" | "might" | "should" | "was" | "were" | "will" | "would" => Pos::Aux,
        "and" | "but" | "nor" | "or" => Pos::Cconj,
        "although" | "as" | "because" | "if" | "than" | "though" | "when" | "while" => Pos::Sconj,
        "not" => Pos::Part,
        _ => return None,
    })
}
