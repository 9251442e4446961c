//! Words that spell a term only by chance. An OBO ontology has so many labels that this is common.

use rustc_hash::FxHashSet;

use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense, Stored};
use super::matching::Candidate;
use crate::ontology::Kind;
use crate::rules::CueRole;

/// The atoms at `places`, which ascend, belong to different phrases of the text.
pub fn is_chance(phrase: &Stored, atoms: &[Atom], places: &[u32], reordered: bool) -> bool {
    let (first, last) = (places[0] as usize, places[places.len() - 1] as usize);
    let parts = |atom: &Atom| atom.class == Class::Sign(Boundary::Clause);
    // Only its own order excuses the comma of a label: "dermal thymus, ocular anomalies".
    if reordered && atoms[first..last].iter().any(parts) {
        return true;
    }
    let is_noun = |it: &Atom| it.class == Class::Word && it.boundary == Boundary::None && it.grammar.is_noun();
    if !atoms.get(last + 1).is_some_and(is_noun) {
        return false;
    }
    // The last word belongs to the noun after it: "retardation, severe ataxia", "enlarged corneal diameter".
    let is_spelt_so =
        atoms[last].words[..atoms[last].whole as usize].first().is_some_and(|word| phrase.words.contains(word));
    // So do both adjectives of "hypoplastic renal arteries", but "leukoplakia of the oral mucosa" is an oral one.
    let is_stacked = reordered && ((atoms[last].token - atoms[first].token) as usize) < places.len();
    parts(&atoms[last - 1]) || atoms[last].is_attributive && (!is_spelt_so || is_stacked)
}

/// The phrase [needs a filler](Stored::needs_filler), and there is none among the atoms at `places` or next to them.
pub fn lacks_filler(lexicon: &Lexicon, phrase: &Stored, atoms: &[Atom], places: &[u32]) -> bool {
    let around =
        || &atoms[places[0].saturating_sub(1) as usize..atoms.len().min(places[places.len() - 1] as usize + 2)];
    let is_filler = |atom: &Atom| {
        atom.grammar.is_noun() && atom.words.first().is_some_and(|&it| lexicon.entry(it).is_long_filler())
    };
    phrase.needs_filler && !around().iter().any(is_filler)
}

/// A cue that a hyphen ties to an attribute denies that alone: a "non-productive cough" is a cough.
pub fn has_denied_attribute(lexicon: &Lexicon, atoms: &[Atom], first: u32, head: u32, sense: Sense) -> bool {
    let [.., before, first] = &atoms[..=first as usize] else { return false };
    before.token == first.token
        && first.boundary == Boundary::None
        && atoms[head as usize].token != first.token
        && lexicon.kind(sense).is_some_and(|kind| Kind::FINDINGS.contains(kind))
        && before.words.first().is_some_and(|&word| lexicon.is_cue(word))
}

/// A word that makes a cue with the next one denies the head after it, and does not describe it: "absence of seizures"
/// is no "Absence seizure". A label that needs another word in its place may be meant: "Absent speech".
pub fn drop_denied(candidates: &mut Vec<Candidate>) {
    let cues = candidates.iter().filter(|it| matches!(it.sense, Sense::Cue(_, CueRole::Before)));
    let firsts: FxHashSet<u32> = cues.filter(|it| it.atoms[1..] == [it.atoms[0] + 1]).map(|it| it.atoms[0]).collect();
    candidates.retain(|Candidate { atoms, head, sense, doubt, .. }| {
        let is_attribute = matches!(sense, Sense::Concept(_)) && *doubt == 0 && *head != atoms[0];
        !(is_attribute && atoms[1] > atoms[0] + 1 && firsts.contains(&atoms[0]))
    });
}

/// The atom's word of this rank begins as the one that is written does: "abnormal", "abnormality".
pub fn is_same_root(lexicon: &Lexicon, atom: &Atom, rank: usize) -> bool {
    const SHORTEST_ROOT: usize = 5;
    let root = |rank: usize| lexicon.entry(atom.words[rank]).word.text.as_bytes().get(..SHORTEST_ROOT);
    lexicon.has_obo_terms && root(0).is_some() && root(0) == root(rank)
}
