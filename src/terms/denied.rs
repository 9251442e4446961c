//! Terms that hold their own denial: "голова не кружится", "appetite is not reduced", "afebrile".

use super::CueMatch;
use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense, Stored, WordId};
use super::lookup::lookup;
use super::matching::{Match, Positions};
use crate::ontology::Kind;
use crate::rules::{CueRole, Function, Rules};
use crate::sift;
use crate::text::{Phrase, Pos};

/// How many words of the term stand before the particle and after it, the longest terms first.
const SHAPES: [(usize, usize); 3] = [(2, 1), (1, 2), (1, 1)];

/// How many atoms from the particle the words of the term may stand.
const FURTHEST: usize = 4;

/// Makes one match of each finding whose words stand around a particle that is a cue.
pub fn restore(lexicon: &Lexicon, atoms: &[Atom], matches: &mut Vec<Match>, cues: &mut Vec<CueMatch>) {
    for at in sift::places(atoms, |atom| atom.grammar.pos.contains(Pos::Part)) {
        let particle = &atoms[at];
        let mut senses = particle.words.iter().flat_map(|&word| lexicon.senses(word));
        let Some(Sense::Cue(cue, _)) = senses.find(|it| matches!(it, Sense::Cue(_, CueRole::Before))) else { continue };
        let Some(found) = SHAPES.iter().find_map(|&shape| around(lexicon, atoms, at, shape)) else { continue };
        let first = matches.partition_point(|it| it.own.end <= found.own.start);
        let replaced = first..first + matches[first..].iter().take_while(|it| it.own.start < found.own.end).count();
        if !matches[replaced.clone()].iter().all(|part| gives_way(lexicon, part, &found, at as u32)) {
            continue;
        }
        let tokens = atoms[found.own.start as usize].token..atoms[found.own.end as usize - 1].token + 1;
        let [start, end] = [tokens.start, tokens.end].map(|token| cues.partition_point(|it| it.tokens.start < token));
        let within = CueMatch { cue, role: CueRole::Within, tokens: particle.token..particle.token + 1 };
        cues.splice(start..end, [within]);
        matches.splice(replaced, [found]);
    }
}

/// The finding that so many words on each side of the particle spell.
fn around(lexicon: &Lexicon, atoms: &[Atom], particle: usize, (before, after): (usize, usize)) -> Option<Match> {
    let is_verb = |at: usize| atoms[at].grammar.pos.contains(Pos::Aux);
    // A filler after the particle takes the denial for itself: "не только кружится".
    let left = (0..particle).rev().take(FURTHEST).filter(|&at| atoms[at].class != Class::Filler && !is_verb(at));
    let right = (particle + 1..atoms.len()).take(FURTHEST).filter(|&at| !is_verb(at));
    let mut places: Positions = left.take(before).chain(right.take(after)).map(|at| at as u32).collect();
    places.sort_unstable();
    let own = *places.first()?..*places.last()? + 1;
    let inside = &atoms[own.start as usize + 1..own.end as usize];
    if places.len() < before + after || inside.iter().any(|it| it.is_sign() || it.boundary != Boundary::None) {
        return None;
    }
    let (senses, head) = lookup(lexicon, atoms, &places)?;
    is_finding(lexicon, senses[0]).then(|| Match { atoms: own.clone().collect(), own, head, senses })
}

/// "The cough is not productive" still reports a cough, and "не может уснуть" is a finding as it stands.
fn gives_way(lexicon: &Lexicon, part: &Match, whole: &Match, particle: u32) -> bool {
    let is_inside = part.atoms.iter().all(|at| whole.own.contains(at));
    let is_neutral = |sense: Sense| matches!(sense, Sense::Concept(it) if lexicon.neutral[it.index()]);
    let asserts = part.senses.iter().any(|&sense| is_finding(lexicon, sense) && !is_neutral(sense));
    is_inside && (part.own.start > particle || !asserts)
}

fn is_finding(lexicon: &Lexicon, sense: Sense) -> bool {
    lexicon.kind(sense).is_some_and(|kind| Kind::FINDINGS.contains(kind))
}

/// What the rule `word no fever = afebrile` makes of "afebrile": all that "fever" names, and the cue of "no".
pub fn fused<'a>(lexicon: &Lexicon, rules: &'a Rules) -> Vec<(&'a Phrase, Sense)> {
    let ids = |phrase: &Phrase| -> Option<Vec<WordId>> {
        phrase.words.iter().map(|it| lexicon.ids.get(&it.key).copied()).collect()
    };
    let singles: Vec<&Stored> = lexicon.phrases.iter().filter(|it| it.words.len() == 1).collect();
    let senses = |word: WordId| singles.iter().filter(move |it| it.words[0] == word).map(|it| it.sense);
    let mut found = Vec::new();
    for rule in rules.words.iter().filter(|it| it.function == Function::Variants) {
        let mut phrases = rule.phrases.iter().map(|label| label.phrase(lexicon.language));
        let Some(&[cue, term]) = phrases.next().and_then(ids).as_deref() else { continue };
        let Some(Sense::Cue(cue, _)) = senses(cue).find(|it| matches!(it, Sense::Cue(_, CueRole::Before))) else {
            continue;
        };
        let concepts = senses(term).filter(|it| matches!(it, Sense::Concept(_)));
        let mut meant: Vec<Sense> = concepts.collect();
        meant.extend((!meant.is_empty()).then_some(Sense::Cue(cue, CueRole::Within)));
        // An ontology may have "afebrile" as a term of its own.
        let is_named = |word: WordId| senses(word).any(|it| matches!(it, Sense::Concept(_)));
        let free = phrases.filter(|phrase| !matches!(ids(phrase).as_deref(), Some(&[word]) if is_named(word)));
        found.extend(free.flat_map(|phrase| meant.iter().map(move |&sense| (phrase, sense))));
    }
    found
}
