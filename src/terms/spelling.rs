//! From a word as written to the words of the lexicon. A real word is never "corrected" into another.

use std::cmp::Reverse;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::Repair;
use super::atom::{Atom, Boundary, Class, Stop};
use super::inquiry::Inquiry;
use super::lexicon::WordId;
use crate::text::{Grammar, Pos, Typed, is_capitals, is_hyphen, is_joiner, normal, parts};

pub type Atoms = SmallVec<[Atom; 1]>;

/// No word is longer, so there is nothing to repair in one that is.
pub const LONGEST_WORD: usize = 40;

/// `written` ends in a full stop if it may be cut short even though it is a real word.
pub fn read(lexicon: &Inquiry, written: &str) -> Atoms {
    let (word, stop) = written.strip_suffix('.').map_or((written, false), |word| (word, true));
    if !word.contains(is_joiner) {
        return simple(lexicon, word, stop);
    }
    let whole = exact(lexicon, word);
    if parts(word).nth(1).is_none() && !whole.words.is_empty() {
        return smallvec![whole];
    }
    // "pre-auricular"
    if let Some((prefix, rest)) = word.split_once(is_hyphen)
        && lexicon.language.morphology().is_prefix(&normal(prefix))
        && let Some(closed) = Some(exact(lexicon, &[prefix, rest].concat())).filter(|it| it.whole > 0)
    {
        return smallvec![closed];
    }
    if word.split(is_joiner).any(|part| part.chars().nth(2).is_none() || exact(lexicon, part).words.is_empty())
        && let Some(contracted) = contraction(lexicon, word)
    {
        return smallvec![contracted];
    }
    let mut atoms = Atoms::new();
    let mut slashed = false;
    for part in word.split_inclusive(is_joiner) {
        let first = atoms.len();
        atoms.extend(simple(lexicon, part.trim_end_matches(is_joiner), false));
        // "nausea/vomiting" is a list.
        atoms[first].boundary = if slashed { Boundary::Clause } else { Boundary::None };
        slashed = part.ends_with(['/', '\\']);
    }
    atoms
}

fn simple(lexicon: &Inquiry, written: &str, stop: bool) -> Atoms {
    let word = unmixed(lexicon, written);
    let mut atom = as_spelt(lexicon, written, &word);
    let length = word.chars().count();
    let acronym = is_capitals(written) && length <= 4;
    atom.stop = Stop::own_if(length <= 2 && !acronym && atom.grammar.pos.is_disjoint(Pos::Pron | Pos::Adp | Pos::Aux));
    if acronym || !(3..=LONGEST_WORD).contains(&length) {
        return smallvec![atom];
    }
    let morphology = lexicon.language.morphology();
    if let Some(parts) = atom.words.is_empty().then(|| super::compound::split(lexicon, &word)).flatten() {
        return parts;
    }
    let cut_short = morphology.cuts_words() && ends_in_consonant(&word);
    let (listed, known) = (!atom.words.is_empty(), || morphology.is_known(&word));
    // A cut word that a term has as it is, such as "отд", may still stand for a whole one in another.
    if cut_short && if stop { listed || known() } else { listed && length <= 5 && !known() } {
        let cut = cut(lexicon, &word).into_iter().flat_map(|cut| cut.words);
        atom.words = atom.words.iter().copied().chain(cut).unique().take(atom.words.capacity()).collect();
        atom.stop = Stop::own_if(listed && !known());
        // The morphology has only guessed at a word that it doesn't know.
        atom.grammar = if atom.stop == Stop::Own { Grammar::ANY } else { atom.grammar };
        return smallvec![atom];
    }
    if listed || known() {
        return smallvec![atom];
    }
    let one = |atom: Option<Atom>| atom.map(|atom| smallvec![atom]);
    let repaired = one(cut(lexicon, &word).filter(|_| length <= 5 || stop || length <= 8 && ends_in_consonant(&word)))
        .or_else(|| match correction(lexicon, &word) {
            // "болив" is "боли в", but "налонах" is no "на лонах".
            Some(form) if word.starts_with(form) || word.ends_with(form) => {
                split(lexicon, &word).or_else(|| one(misspelt(lexicon, form)))
            }
            Some(form) => one(misspelt(lexicon, form)),
            None => split(lexicon, &word),
        })
        .or_else(|| one(cut(lexicon, &word)))
        .or_else(|| split_with_typo(lexicon, &word));
    atom.stop = Stop::own_if(cut_short);
    repaired.unwrap_or(smallvec![atom])
}

fn unmixed(lexicon: &Inquiry, written: &str) -> String {
    let word = normal(written);
    lexicon.language.morphology().unmix(&word).unwrap_or(word)
}

/// The word in any inflection, taken as it is spelt.
pub fn exact(lexicon: &Inquiry, written: &str) -> Atom {
    as_spelt(lexicon, written, &unmixed(lexicon, written))
}

fn as_spelt(lexicon: &Inquiry, written: &str, unmixed: &str) -> Atom {
    let morphology = lexicon.language.morphology();
    let word = lexicon.language.word(unmixed);
    let grammatical = !word.grammar.pos.is_disjoint(Pos::Adp | Pos::Cconj | Pos::Pron | Pos::Part | Pos::Aux);
    let may_be_acronym =
        is_capitals(written) && !word.grammar.pos.contains(Pos::Adp) || morphology.ignores_capitals() && !grammatical;
    let acronym = may_be_acronym.then(|| lexicon.id(word.capitals_key())).flatten();
    let own = acronym.into_iter().chain(word.readings.iter().filter_map(|reading| lexicon.id(reading.key)));
    let class = if morphology.is_optional(&word.text) { Class::Optional } else { Class::Word };
    let grammar = if acronym.is_some() { Grammar::NOUN } else { word.grammar };
    let atom = Atom { is_attributive: morphology.is_attributive(&word.text), ..Atom::new(class, grammar) };
    let mut atom = with_words(lexicon, atom, own);
    let relatives = morphology.relatives(&word).into_iter().filter_map(|key| lexicon.id(key));
    relatives.for_each(|relative| atom.add(relative));
    atom
}

fn with_words(lexicon: &Inquiry, mut atom: Atom, own: impl Iterator<Item = WordId>) -> Atom {
    own.for_each(|word| atom.add(word));
    for word in atom.words {
        if atom.class == Class::Word && lexicon.entry(word).is_filler {
            atom.class = Class::Filler;
        }
        lexicon.variants(word).iter().for_each(|&variant| atom.add(variant));
    }
    atom.whole = atom.words.len() as u8;
    atom
}

fn ends_in_consonant(word: &str) -> bool {
    !word.ends_with(|letter| "aeiouyаеиоуыэюяйь".contains(letter))
}

/// The commonest words of the lexicon that begin with `start` and go on as `rest` allows.
fn expansions(lexicon: &Inquiry, start: &str, rest: impl Fn(&str) -> bool) -> Option<Atom> {
    if !lexicon.language.morphology().cuts_words() {
        return None;
    }
    let mut found: Vec<WordId> =
        lexicon.completions(start).filter(|(_, after)| rest(after)).map(|(id, _)| id).collect();
    found.sort_by_key(|&id| Reverse(lexicon.entry(id).uses));
    let likeliest = lexicon.entry(*found.first()?).word.citation().pos;
    let grammar = if likeliest == Pos::Noun { Grammar::NOUN } else { Grammar::ANY };
    let atom = Atom { repair: Repair::Abbreviation, ..Atom::new(Class::Word, grammar) };
    Some(with_words(lexicon, atom, found.into_iter()))
}

/// "поясн" for "поясничный".
fn cut(lexicon: &Inquiry, word: &str) -> Option<Atom> {
    let atom = expansions(lexicon, word, |rest| !rest.is_empty())
        .filter(|_| ends_in_consonant(word) || word.chars().count() > 3)?;
    let mut atom = Atom { stop: Stop::Own, ..atom };
    // A few letters are too weak a sign of a finding: "лейк" is no "лейкорея".
    if word.chars().count() < 6 {
        atom.words.sort_by_key(|&word| lexicon.is_finding(word));
        atom.whole = atom.words.partition_point(|&word| !lexicon.is_finding(word)) as u8;
    }
    Some(atom)
}

/// "поз-ка" for "позвоночника", "т/бедренном" for "тазобедренном".
fn contraction(lexicon: &Inquiry, written: &str) -> Option<Atom> {
    let word = normal(written);
    let (start, end) = word.split(is_joiner).collect_tuple()?;
    // The end is inflected, so only its beginning is looked for in the dictionary form.
    let stem: String = end.chars().take(end.chars().count().saturating_sub(3).max(1)).collect();
    let telling =
        start.chars().count() >= 3 && end.chars().count() <= 4 || end.chars().count() >= 5 && word.contains('/');
    if !telling || !word.contains('/') && lexicon.language.morphology().is_known(&word) {
        return None;
    }
    expansions(lexicon, start, |rest| {
        rest.rfind(&stem).is_some_and(|at| at > 0 && rest[at + stem.len()..].chars().count() <= 4)
    })
}

fn halves(word: &str) -> impl Iterator<Item = (&str, &str)> {
    word.char_indices().skip(1).map(|(at, _)| word.split_at(at))
}

/// Two words of the lexicon run together. Only a function word may be very short.
fn split(lexicon: &Inquiry, word: &str) -> Option<Atoms> {
    let morphology = lexicon.language.morphology();
    let part = |part: &str| {
        if !morphology.is_known(part) {
            return None;
        }
        let atom = exact(lexicon, part);
        let grammatical = !atom.grammar.pos.is_disjoint(Pos::Adp | Pos::Part)
            || atom.grammar.pos.contains(Pos::Cconj) && part.len() > 1;
        let sound = !atom.words.is_empty()
            && (grammatical || part.chars().count() > 3 || atom.words.iter().any(|&it| lexicon.is_cue(it)));
        sound.then_some(Atom { repair: Repair::Split, ..atom })
    };
    let long = halves(word).filter(|(left, right)| left.chars().count().max(right.chars().count()) > 3);
    long.into_iter().find_map(|(left, right)| Some(smallvec![part(left)?, part(right)?]))
}

/// A preposition run into a misspelt word.
fn split_with_typo(lexicon: &Inquiry, word: &str) -> Option<Atoms> {
    halves(word).take(3).filter(|(_, right)| right.chars().count() > 6).find_map(|(left, right)| {
        let preposition = Some(exact(lexicon, left)).filter(|it| it.grammar.pos.contains(Pos::Adp))?;
        Some(smallvec![preposition, misspelt(lexicon, correction(lexicon, right)?)?])
    })
}

/// The nearest form of a word of the lexicon, if it is one slip of the fingers away.
fn correction<'a>(lexicon: &'a Inquiry, word: &str) -> Option<&'a str> {
    word.chars().nth(3)?;
    let typed = Typed::new(word);
    let forms = lexicon.neighbours(&typed).into_iter().map(|id| lexicon.entry(id)).filter_map(|entry| {
        let (slips, form) = typed.nearest_form(lexicon.language, &entry.word)?;
        Some((slips, Reverse(entry.uses), form))
    });
    forms.min().map(|(_, _, form)| form)
}

fn misspelt(lexicon: &Inquiry, form: &str) -> Option<Atom> {
    let atom = exact(lexicon, form);
    // A slip in the ending hides the case.
    let grammar = if atom.grammar.is_noun() && !atom.grammar.is_adjective() {
        Grammar { likely: atom.grammar.likely, ..Grammar::NOUN }
    } else {
        atom.grammar
    };
    (!atom.words.is_empty()).then_some(Atom { repair: Repair::Typo, grammar, ..atom })
}
