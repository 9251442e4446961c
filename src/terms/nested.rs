//! Terms inside longer ones: "carcinoma" in "basal cell carcinoma", "pain" in "increased pain".

use enumset::EnumSet;
use smallvec::SmallVec;

use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense};
use super::matching::{Match, candidates};
use crate::ontology::{ConceptId, Kind};
use crate::rules::CueRole;

/// A term that some of the words of a longer one spell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nested {
    pub concept: ConceptId,
    /// Ascending.
    pub tokens: SmallVec<[u32; 4]>,
    /// The longer term names a kind of it: it has the same head word, and no word such as "absent" before it.
    pub is_genus: bool,
}

/// The longest first. Only OBO terms and characteristics hold others; a pack says the rest with values.
pub fn find(lexicon: &Lexicon, atoms: &[Atom], outer: &Match) -> Vec<Nested> {
    let kinds: EnumSet<Kind> = match outer.senses.first().and_then(|&sense| lexicon.kind(sense)) {
        Some(Kind::Term) => Kind::Term.into(),
        Some(Kind::Characteristic) => Kind::FINDINGS,
        _ => return Vec::new(),
    };
    let nests = |sense: &Sense| match *sense {
        Sense::Concept(concept) if kinds.contains(lexicon.kinds[concept.index()]) => Some(concept),
        _ => None,
    };
    // The words of a packed term are far apart in the text, and next to each other here.
    let own = outer.atoms.iter().map(|&at| Atom { boundary: Boundary::None, ..atoms[at as usize] });
    let own: Vec<Atom> = own.collect();
    let head = outer.atoms.iter().position(|&at| at == outer.head).map(|at| at as u32);
    let inner = candidates(lexicon, &own);
    let cues = inner.iter().filter(|it| matches!(it.sense, Sense::Cue(_, CueRole::Before)));
    let first_cue = cues.map(|cue| cue.atoms[0]).min();
    let mut found: Vec<Nested> = Vec::new();
    // An OBO term with a word of the longer one left out is not inside it: "short phalanx", "short distal phalanx".
    let has_gap = |places: &[u32]| {
        let mut passed = (places[0]..places[places.len() - 1]).filter(|at| !places.contains(at));
        kinds == Kind::Term && passed.any(|at| own[at as usize].class == Class::Word)
    };
    for candidate in inner.iter().filter(|it| it.atoms.len() < own.len() && !has_gap(&it.atoms)) {
        let Some(concept) = nests(&candidate.sense).filter(|_| !outer.senses.contains(&candidate.sense)) else {
            continue;
        };
        let inner = candidate.atoms.iter().map(|&at| outer.atoms[at as usize]);
        let tokens = Match { atoms: inner.collect(), ..outer.clone() }.tokens(atoms);
        if found.iter().all(|it| it.concept != concept && it.tokens != tokens) {
            // A "rod-cone dystrophy" is no cone dystrophy.
            let first = candidate.atoms[0] as usize;
            let splits_word = first > 0 && own[first - 1].token == own[first].token;
            let is_genus =
                Some(candidate.head) == head && !splits_word && first_cue.is_none_or(|cue| cue >= candidate.atoms[0]);
            found.push(Nested { concept, tokens, is_genus });
        }
    }
    found
}
