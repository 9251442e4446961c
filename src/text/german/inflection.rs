//! The case, number and gender that a word can have, read off its tag and its ending.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Suffixes, Tag, Tags, fold, labelled_lines};
use crate::text::{Case, Cells};

pub const GENDERS: &str = include_str!("genders.txt");

const NOM: u32 = Cells::case(Case::Nom).bits();
const ACC: u32 = Cells::case(Case::Acc).bits();
const DAT: u32 = Cells::case(Case::Dat).bits();
const GEN: u32 = Cells::case(Case::Gen).bits();
const ANY: u32 = NOM | ACC | DAT | GEN;
const MASC: u32 = Cells::MASCULINE.bits() & ANY;
const FEM: u32 = Cells::FEMININE.bits() & ANY;
const NEUT: u32 = Cells::NEUTER.bits() & ANY;
const PLUR: u32 = Cells::PLURAL.bits() & ANY;
const SING: u32 = MASC | FEM | NEUT;

/// The cells of a [folded](super::fold) word, or all if it shows none. Those of a preposition are the ones it governs,
/// and those of a finite verb the ones its subject can have.
pub fn cells(word: &str, tag: Tag) -> Cells {
    let bits = match tag {
        Tag::Nn => noun(word),
        Tag::Adja => adjective(word),
        Tag::Appr => government(word),
        Tag::Apprart if word.ends_with('m') => DAT & (MASC | NEUT),
        Tag::Apprart if word.ends_with('r') => DAT & FEM,
        Tag::Apprart => ACC & NEUT,
        Tag::Pper | Tag::Prf | Tag::Pws | Tag::Pis => pronoun(word),
        Tag::Pds | Tag::Prels | Tag::Pposs => determiner(word),
        _ if tag.is(Tags::DETERMINER) => determiner(word),
        Tag::Vvfin | Tag::Vafin | Tag::Vmfin if word.ends_with('n') && !is_singular_in_n(word) || word == "sind" => {
            NOM & PLUR
        }
        Tag::Vvfin | Tag::Vafin | Tag::Vmfin => NOM & SING,
        _ => ANY,
    };
    if bits == ANY { Cells::ALL } else { Cells::from_bits(bits) }
}

/// All that the cells allow, as in CoNLL-U: `Case=Dat,Gen|Gender=Fem|Number=Sing`. What could be anything is left out.
pub fn features(cells: Cells) -> String {
    let genders: &[_] = if cells.bits() & PLUR == 0 { &[("Fem", FEM), ("Masc", MASC), ("Neut", NEUT)] } else { &[] };
    let cases = [("Acc", ACC), ("Dat", DAT), ("Gen", GEN), ("Nom", NOM)];
    let features = [("Case", &cases[..]), ("Gender", genders), ("Number", &[("Plur", PLUR), ("Sing", SING)])];
    let decided = features.into_iter().filter_map(|(feature, values)| {
        let possible: Vec<_> =
            values.iter().filter(|(_, bits)| bits & cells.bits() != 0).map(|&(name, _)| name).collect();
        (1..values.len()).contains(&possible.len()).then(|| format!("{feature}={}", possible.join(",")))
    });
    decided.collect::<Vec<_>>().join("|")
}

fn is_singular_in_n(verb: &str) -> bool {
    ["bin", "ann", "schien"].iter().any(|ending| verb.ends_with(ending))
}

/// The strong endings, which *der*, *dieser* and adjectives without an article have.
fn strong(word: &str) -> Option<u32> {
    Some(match word.as_bytes() {
        [.., b'e', b'r'] => NOM & MASC | (DAT | GEN) & FEM | GEN & PLUR,
        [.., b'e', b's'] => (NOM | ACC) & NEUT | GEN & (MASC | NEUT),
        [.., b'e', b'm'] => DAT & (MASC | NEUT),
        [.., b'e', b'n'] => ACC & MASC | DAT & PLUR,
        [.., b'e'] => (NOM | ACC) & (FEM | PLUR),
        _ => return None,
    })
}

fn determiner(word: &str) -> u32 {
    let declines_like_ein =
        ["ein", "kein", "mein", "dein", "sein", "ihr", "unser", "euer"].iter().find_map(|it| word.strip_prefix(it));
    match (word, declines_like_ein) {
        ("das" | "dies", _) => (NOM | ACC) & NEUT,
        ("des", _) | (_, Some("es")) => GEN & (MASC | NEUT),
        ("denen", _) => DAT & PLUR,
        ("dessen" | "deren", _) => ANY,
        ("eine" | "einer" | "einen", _) => strong(word).unwrap_or(ANY) & SING & !(NOM & MASC),
        (_, Some("")) => NOM & MASC | (NOM | ACC) & NEUT,
        (_, Some("er")) => (DAT | GEN) & FEM | GEN & PLUR,
        _ => strong(word).unwrap_or(ANY),
    }
}

fn adjective(word: &str) -> u32 {
    match strong(word) {
        Some(_) if word.ends_with("en") => DAT | GEN | PLUR | ACC & MASC,
        Some(strong) if word.ends_with('e') => strong | NOM & SING | ACC & NEUT,
        Some(strong) if word.ends_with('s') => strong & !GEN,
        strong => strong.unwrap_or(ANY),
    }
}

fn pronoun(word: &str) -> u32 {
    match word {
        "ich" | "du" | "man" | "wer" => NOM & SING,
        "er" => NOM & MASC,
        "es" | "was" | "nichts" | "etwas" | "alles" => (NOM | ACC) & NEUT,
        "sie" => (NOM | ACC) & (FEM | PLUR),
        "wir" => NOM & PLUR,
        "ihr" => DAT & FEM | NOM & PLUR,
        "mich" | "dich" | "ihn" | "wen" => ACC & SING,
        "mir" | "dir" | "ihm" | "wem" => DAT & SING,
        "uns" | "euch" => (ACC | DAT) & PLUR,
        "ihnen" => DAT & PLUR,
        "sich" => ACC | DAT,
        _ => strong(word).unwrap_or(ANY),
    }
}

fn noun(word: &str) -> u32 {
    let by_ending = noun_by_ending(word);
    listed_gender(word).map(|gender| gender & by_ending).filter(|&both| both != 0).unwrap_or(by_ending)
}

/// The gender of the noun, or of the longest listed noun that it ends in.
fn listed_gender(word: &str) -> Option<u32> {
    /// A shorter noun ends too many words by chance.
    const SHORTEST_HEAD: usize = 4;
    static NOUNS: LazyLock<FxHashMap<String, u32>> = LazyLock::new(|| {
        let nouns = labelled_lines(GENDERS).flat_map(|(label, nouns)| {
            let genders = [("masculine", MASC), ("feminine", FEM), ("neuter", NEUT), ("plural", PLUR)];
            let bits = genders.iter().filter(|(name, _)| label.contains(name)).map(|(_, bits)| bits).sum();
            nouns.split(' ').map(move |noun| (fold(noun), bits))
        });
        nouns.collect()
    });
    let cuts =
        std::iter::once(0).chain(word.len().saturating_sub(12).max(3)..=word.len().saturating_sub(SHORTEST_HEAD));
    cuts.filter_map(|cut| word.get(cut..)).find_map(|head| NOUNS.get(head).copied())
}

fn noun_by_ending(word: &str) -> u32 {
    static SUFFIXES: [(Suffixes, u32); 4] = [
        (Suffixes::new(&["ungen", "heiten", "keiten", "ionen", "taeten", "schaften", "innen"]), PLUR),
        (Suffixes::new(&["ung", "heit", "keit", "ion", "taet", "schaft", "itis", "ose", "ie", "enz", "ik"]), FEM),
        (Suffixes::new(&["ium", "ment", "lein", "nom", "gramm"]), NEUT & !GEN),
        (Suffixes::new(&["ismus", "ling"]), MASC),
    ];
    if let Some(&(_, cells)) = SUFFIXES.iter().find(|(suffixes, _)| suffixes.marks(word, 3)) {
        return cells;
    }
    match word.as_bytes().last() {
        Some(b'n' | b's' | b'a' | b'i' | b'.') => ANY,
        // A dative plural ends in -n, and a masculine or neuter genitive in -s or -n.
        Some(b'e' | b'r' | b'l') => ANY & !(DAT & PLUR) & !(GEN & (MASC | NEUT)),
        _ => SING & !(GEN & (MASC | NEUT)),
    }
}

fn government(preposition: &str) -> u32 {
    match preposition {
        "durch" | "fuer" | "gegen" | "ohne" | "um" | "wider" => ACC,
        "aus" | "ausser" | "bei" | "mit" | "nach" | "seit" | "von" | "zu" | "gegenueber" | "gemaess" | "samt" => DAT,
        "an" | "auf" | "hinter" | "in" | "neben" | "ueber" | "unter" | "vor" | "zwischen" | "ab" => ACC | DAT,
        "als" | "bis" | "per" | "pro" | "je" | "via" => ANY,
        _ => GEN | DAT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(phrase: &[(&str, Tag)], expected: &str) {
        let shared = phrase.iter().fold(Cells::ALL, |all, &(word, tag)| all & cells(word, tag));
        assert_eq!(features(shared), expected);
    }

    #[test]
    fn a_phrase_has_what_its_words_share() {
        check(&[("im", Tag::Apprart)], "Case=Dat|Gender=Masc,Neut|Number=Sing");
        check(&[("der", Tag::Art), ("linken", Tag::Adja), ("blutung", Tag::Nn)], "Case=Dat,Gen|Gender=Fem|Number=Sing");
        check(&[("mit", Tag::Appr), ("den", Tag::Art), ("beinen", Tag::Nn)], "Case=Dat|Number=Plur");
        check(&[("ein", Tag::Art), ("akuter", Tag::Adja), ("infarkt", Tag::Nn)], "Case=Nom|Gender=Masc|Number=Sing");
        check(&[("der", Tag::Art), ("bauchwand", Tag::Nn)], "Case=Dat,Gen|Gender=Fem|Number=Sing");
        check(&[("links", Tag::Adv)], "");
    }
}
