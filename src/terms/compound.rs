//! Compounds, split against the lexicon: "Leber|metastasen", and "Hals- und Brustwirbelsäule".

use smallvec::smallvec;

use super::Repair;
use super::atom::{Atom, Class};
use super::inquiry::Inquiry;
use super::lexicon::{Entry, Sense};
use super::spelling::{Atoms, exact};
use crate::text::{Gap, Grammar, Token, TokenKind, german, is_hyphen};

/// Shorter parts turn up by chance: "blut|arm".
const SHORTEST_HEAD: usize = 4;
/// Only a head as long as this, or a declared ending, vouches for a first part that the lexicon lacks: "Ver|band" is no
/// ligament. Its dictionary form counts, since "Abhand|lungen" are no lungs.
const SURE_HEAD: usize = 6;
const SHORTEST_MODIFIER: usize = 3;

/// The parts of a word that the lexicon lacks, if its last part names a concept. That part says what the whole is, so
/// "Schmerz|therapie" is left alone.
pub fn split(lexicon: &Inquiry, word: &str) -> Option<Atoms> {
    if lexicon.language.morphology().compound_links().is_empty() {
        return None;
    }
    let cuts = || {
        word.char_indices()
            .skip(SHORTEST_MODIFIER)
            .map(|(at, _)| word.split_at(at))
            .filter(|(_, head)| head.len() >= SHORTEST_HEAD)
    };
    // An inquiry that takes notes must ask about every part, since an edit may add it.
    let mut cuts = cuts().filter(|(_, head)| lexicon.is_noting() || may_begin_word(lexicon, head));
    let (modifier, atom) = cuts.find_map(|(modifier, head)| Some((modifier, concept(lexicon, head)?)))?;
    let vouches = |entry: &Entry| {
        entry.is_ending || entry.word.text.chars().count() >= SURE_HEAD && modifier.len() > SHORTEST_MODIFIER
    };
    let unknown = || atom.words.iter().any(|&word| vouches(lexicon.entry(word))).then(Atoms::new);
    let mut atoms = modifiers(lexicon, modifier).or_else(unknown)?;
    atoms.push(atom);
    Some(atoms.into_iter().map(|atom| Atom { repair: Repair::Compound, ..atom }).collect())
}

/// The first part of a compound, which may have a linking sound or lack its last e: "Blutungs|", "Schul|".
fn modifiers(lexicon: &Inquiry, part: &str) -> Option<Atoms> {
    let stems = lexicon.language.morphology().compound_links().iter().filter_map(|link| part.strip_suffix(link));
    let known = stems.filter(|stem| stem.len() >= SHORTEST_MODIFIER).find_map(|stem| concept(lexicon, stem));
    match known {
        Some(atom) => Some(smallvec![Atom { grammar: Grammar::NOUN, ..atom }]),
        None => split(lexicon, part),
    }
}

/// Most parts begin as no word of the lexicon does, and need not be analysed.
fn may_begin_word(lexicon: &Inquiry, part: &str) -> bool {
    let onsets = lexicon.onsets.get_or_init(|| lexicon.words.iter().map(|it| german::onset(&it.word.text)).collect());
    let [first, second, third] = german::onset(part);
    onsets.contains(&[first, second, third]) || onsets.contains(&[first, second, '\0'])
}

fn concept(lexicon: &Inquiry, part: &str) -> Option<Atom> {
    let atom = exact(lexicon, part);
    let names_concept =
        atom.words.iter().flat_map(|&word| lexicon.senses(word)).any(|it| matches!(it, Sense::Concept(_)));
    (atom.class == Class::Word && names_concept).then_some(atom)
}

/// The whole word that the token `at` is the truncated start of, if the lexicon has it.
pub fn completed(lexicon: &Inquiry, text: &str, tokens: &[Token], at: usize) -> Option<Atom> {
    let is_truncated = |at: usize| {
        tokens
            .get(at + 1)
            .is_some_and(|it| it.gap == Gap::None && matches!(it.kind, TokenKind::Sign(sign) if is_hyphen(sign)))
    };
    if !is_truncated(at) {
        return None;
    }
    // The full compound is the first long word that is not truncated itself: the short ones are conjunctions.
    let mut later =
        (at + 2..tokens.len()).take(8).filter(|&next| tokens[next].kind == TokenKind::Word && !is_truncated(next));
    let full = later.find(|&next| tokens[next].range().len() > SHORTEST_MODIFIER + SHORTEST_HEAD)?;
    let (start, full) = (tokens[at].text(text), tokens[full].text(text));
    let ends = full
        .char_indices()
        .skip(SHORTEST_MODIFIER)
        .map(|(cut, _)| &full[cut..])
        .filter(|end| end.len() >= SHORTEST_HEAD);
    // After a prefix any word of a term will do: "pre- and postnatal".
    let is_prefix = lexicon.language.morphology().is_prefix(&start.to_lowercase());
    let whole = |word: &str| match is_prefix {
        true => Some(exact(lexicon, word)).filter(|it| it.whole > 0),
        false => concept(lexicon, word),
    };
    ends.take(super::spelling::LONGEST_WORD)
        .find_map(|end| whole(&[start, end].concat()))
        .map(|atom| Atom { repair: Repair::Abbreviation, ..atom })
}
