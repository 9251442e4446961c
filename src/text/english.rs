//! English morphology: stems, derived words, and the closed word classes.

mod derivation;
mod stem;
mod vocabulary;

use std::sync::Arc;

use self::stem::stem;
use super::{Case, Cells, Morphology, Pos, Reading, Word};
use crate::syntax::Key;

pub struct English;

impl Morphology for English {
    fn analyze(&self, word: &str) -> Word {
        let closed = closed_class(word);
        let stem = if closed.is_some() { word.to_owned() } else { stem(word) };
        let lemma = lemma(word, &stem);
        let reading = |stem: &str, pos, cells, probability| Reading {
            lemma: lemma.as_str().into(),
            key: Key::exact(stem),
            pos,
            cells,
            probability,
        };
        if let Some(pos) = closed {
            return Word::new(word, vec![reading(word, pos, Cells::NONE, 1.0)]);
        }
        let (pos, cells) = if is_adverb(word) { (Pos::Adv, Cells::NONE) } else { (Pos::Noun, Cells::ALL) };
        // Almost any word can also stand before a noun. One that is surely a noun does so as a genitive would.
        let before = if is_sure_noun(word, &stem) { Cells::case(Case::Gen) } else { Cells::ALL };
        let mut readings = vec![reading(&stem, pos, cells, 0.5), reading(&stem, Pos::Adj, before, 0.5)];
        readings.extend(derivation::equivalents(&stem).map(|other| reading(&other, Pos::Adj, before, 0.0)));
        Word::new(word, readings)
    }

    fn relatives(&self, word: &Word) -> Vec<Key> {
        if !word.grammar.is_noun() {
            return Vec::new();
        }
        derivation::relatives(&stem(&word.text)).map(|other| Key::exact(&other)).collect()
    }

    fn is_known(&self, word: &str) -> bool {
        vocabulary::is_word(word)
    }

    fn may_be_slip(&self, word: &str, form: &str) -> bool {
        vocabulary::may_be_slip(word, form)
    }

    /// "non-" and "post-" are left apart, since they are a cue and a preposition too.
    fn is_prefix(&self, part: &str) -> bool {
        vocabulary::is_prefix(part) && !matches!(part, "non" | "post" | "ex")
    }

    fn is_attributive(&self, word: &str) -> bool {
        const NOUNS: &str = "canal capillary carpal colic collar genital interval molar ovary pituitary scar signal \
            sugar tarsal tear year";
        word.len() > 3
            && ["al", "ar", "ic", "ous", "ary", "ian"].iter().any(|it| word.ends_with(it))
            && !NOUNS.split(' ').any(|noun| word.ends_with(noun))
    }

    /// "hyper" and "neuro" begin too many words, and the cut forms in real use are few enough for a pack to list.
    fn cuts_words(&self) -> bool {
        false
    }

    fn forms(&self, word: &str) -> Vec<String> {
        let root = word.strip_suffix('e').unwrap_or(word);
        let inflected = [format!("{word}s"), format!("{root}ing"), format!("{root}ed")];
        inflected.into_iter().filter(|form| vocabulary::is_word(form)).chain([word.to_owned()]).collect()
    }

    fn head(&self, words: &[Arc<Word>]) -> usize {
        words.iter().skip(1).take_while(|word| word.citation().pos != Pos::Adp).count()
    }

    fn is_reorderable(&self, words: &[Arc<Word>]) -> bool {
        words.iter().all(|word| word.grammar.is_adjective())
    }

    /// With "of" and "in" among them, "loss of weight" and "loss in weight" are "weight loss" in another order.
    fn is_optional(&self, word: &str) -> bool {
        matches!(word, "the" | "of" | "in" | "his" | "her" | "their" | "my" | "your")
    }
}

/// The dictionary form, for people to read. A stem is not always a word: "knee" has "kne".
fn lemma(word: &str, own: &str) -> String {
    let roots = ["ies", "ied", "ing", "es", "ed", "s"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    let mut forms = roots.flat_map(|root| [format!("{root}e"), root.to_owned(), own.to_owned()]);
    forms.find(|form| form != word && stem(form) == own && vocabulary::is_word(form)).unwrap_or_else(|| word.to_owned())
}

/// Its ending shows that it is no adjective.
fn is_sure_noun(word: &str, stem: &str) -> bool {
    const ENDINGS: &[&str] =
        &["plasia", "trophy", "osis", "omaly", "mality", "formity", "formation", "disorder", "defect"];
    word.ends_with('s') && !stem.ends_with('s') || ENDINGS.iter().any(|it| word.ends_with(it))
}

fn is_adverb(word: &str) -> bool {
    word.len() > 5 && word.ends_with("ly") && !["aly", "yly", "family", "supply"].iter().any(|it| word.ends_with(it))
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lemmas_are_words() {
        let words = ["knees", "rashes", "denied", "scarring", "aching", "stenosis", "has"];
        let lemmas = words.map(|word| English.analyze(word).readings[0].lemma.to_string());
        assert_eq!(lemmas, ["knee", "rash", "deny", "scar", "ache", "stenosis", "has"]);
    }
}
