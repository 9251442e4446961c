//! Finds Latin phrases, whose attributes follow the noun (Krieger et al., section 2.2).
//!
//! No treebank tags Latin, so these tags are fixed before the tagger runs, and it fits the neighbours to them.

use super::{Mention, Word};
use crate::text::german::{Shape, Suffixes, Tag, Tags};

/// Endings that a German word in lower case hardly ever has.
static LATIN_ENDINGS: Suffixes = Suffixes::new(&[
    "us", "um", "a", "is", "ae", "i", "ior", "ans", "ens", "ex", "ceps", "ajor", "inor", "dexter", "sinister",
]);
static GERMAN_ENDINGS: Suffixes = Suffixes::new(&["aus", "ei", "nis", "eis", "stens", "aum"]);
/// Latin endings that German adjectives have too.
static SHARED_ENDINGS: Suffixes = Suffixes::new(&["ale", "are", "ales", "ares", "ores"]);
static GENITIVE_ENDINGS: Suffixes = Suffixes::new(&["i", "ae", "orum", "arum", "is"]);
static ADJECTIVES_IN_IS: Suffixes =
    Suffixes::new(&["alis", "aris", "ilis", "ensis", "vis", "munis", "formis", "ollis"]);

/// Narrows the tags that the words of Latin phrases may take.
pub fn mark(words: &mut [Word], terms: &[Mention]) {
    for noun in 0..words.len() {
        if !can_head(&words[noun]) {
            continue;
        }
        let mut at = noun + 1;
        while let Some(tag) =
            attribute(words, at, terms.iter().any(|term| term.words.contains(&noun) && term.words.end == at + 1))
        {
            words[noun].allowed = Tag::Latn.into();
            words[at].allowed = tag.into();
            // "posterior, media und anterior"
            let is_listed = tag == Tag::Lata && words.get(at + 1).is_some_and(joins_a_list);
            at += if is_listed { 2 } else { 1 };
        }
    }
}

fn can_head(word: &Word) -> bool {
    match word.shape {
        Shape::Capitalised => !word.possible.meets(Tags::DETERMINER | Tags::PREPOSITION | Tags::AUXILIARY),
        // "A. carotis", "N. medianus"
        Shape::Capitals => word.folded.ends_with('.'),
        _ => false,
    }
}

fn joins_a_list(word: &Word) -> bool {
    word.allowed == Tag::Comma.into() || word.possible == Tag::Kon.into() || word.folded == "et" || word.folded == "/"
}

/// The tag of the word `at`, if it is a Latin attribute. The ontology decides for endings that German has too.
fn attribute(words: &[Word], at: usize, ends_the_term: bool) -> Option<Tag> {
    let word =
        words.get(at).filter(|word| word.shape == Shape::Lower && word.folded.len() > 3 && word.possible.is_empty())?;
    let ends_in = |endings: &Suffixes| endings.marks(&word.folded, 0);
    let ends_the_phrase = || words.get(at + 1).is_none_or(|next| matches!(&*next.folded, "." | ")" | ";" | ":"));
    if ends_in(&LATIN_ENDINGS) && !ends_in(&GERMAN_ENDINGS) {
        Some(if ends_in(&GENITIVE_ENDINGS) && !ends_in(&ADJECTIVES_IN_IS) { Tag::Latn } else { Tag::Lata })
    } else {
        (ends_in(&SHARED_ENDINGS) && (ends_the_term || ends_the_phrase())).then_some(Tag::Lata)
    }
}
