//! Finds the lexicon's phrases among the atoms, and keeps the longest where they overlap.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;
use tinyvec::{TinyVec, tiny_vec};

use super::atom::{Atom, Class};
use super::chance::{drop_denied, has_denied_attribute, is_chance, is_same_root, lacks_filler};
use super::forms::Forms;
use super::lexicon::{Lexicon, Sense, Stored, WordId};
use super::walk::{LONGEST_GAP, in_any_order, in_place};
use super::{CueMatch, Repair, definition};
use crate::sift;

pub(super) type Positions = SmallVec<[u32; 4]>;
pub(super) type Senses = TinyVec<[Sense; 2]>;

/// What is kept from one text to the next for its room.
#[derive(Default)]
pub(super) struct Scratch {
    candidates: Vec<Candidate>,
    selection: Selection,
}

/// Matches that don't overlap.
#[derive(Default)]
struct Selection {
    matches: Vec<Match>,
    /// For each atom, the index of the match that it is in.
    owners: Vec<Option<u32>>,
}

/// As `smallvec![at; count]`, with no loop if they are few.
#[inline]
pub(super) fn repeated(at: u32, count: usize) -> Positions {
    if count <= 4 { Positions::from_buf_and_len([at; 4], count) } else { vec![at; count].into() }
}

pub(super) fn one(at: u32) -> Positions {
    repeated(at, 1)
}

/// Atoms that are one phrase, or several spelt alike.
#[derive(Clone, Debug)]
pub(super) struct Match {
    /// Ascending.
    pub atoms: Positions,
    /// The atoms at its own place in the text.
    pub own: Range<u32>,
    pub head: u32,
    pub senses: Senses,
}

impl Match {
    /// Its tokens, with the signs, articles and fillers inside it.
    pub fn tokens(&self, atoms: &[Atom]) -> Positions {
        let mut tokens = one(atoms[self.atoms[0] as usize].token);

        for (&last, &at) in self.atoms.iter().zip(&self.atoms[1..]) {
            let passed = &atoms[last as usize + 1..at as usize];
            if passed.len() < LONGEST_GAP
                && passed.iter().all(|it| it.is_sign() || matches!(it.class, Class::Optional | Class::Filler))
                && self.own.contains(&at) == self.own.contains(&last)
            {
                tokens.extend(passed.iter().map(|it| it.token));
            }
            tokens.push(atoms[at as usize].token);
        }
        tokens.dedup();
        tokens
    }

    pub fn has_concept(&self) -> bool {
        self.senses.iter().any(|sense| matches!(sense, Sense::Concept(_)))
    }
}

pub(super) struct Candidate {
    pub atoms: Positions,
    pub head: u32,
    pub sense: Sense,
    reordered: bool,
    /// Its phrase's, or the greatest if it has a word of no term inside.
    weakness: usize,
    /// The sum of the ranks of its words among their atoms' words.
    pub doubt: usize,
}

impl Candidate {
    fn single(at: u32, sense: Sense) -> Self {
        Self { atoms: one(at), head: at, sense, reordered: false, weakness: 0, doubt: 0 }
    }
}

/// Fills `matches`, in the order of the text, so that every atom that is no sign is in one, and fills `cues`.
pub fn find(
    lexicon: &Lexicon,
    forms: &Forms,
    atoms: &[Atom],
    Scratch { candidates: phrases, selection }: &mut Scratch,
    matches: &mut Vec<Match>,
    cues: &mut Vec<CueMatch>,
) {
    phrases.clear();
    add_phrases(lexicon, atoms, phrases);
    let Selection { matches: terms, owners } =
        selection.of(phrases.iter().filter(|it| !it.sense.is_cue()), atoms.len());
    phrases.retain(|it| it.sense.is_cue());
    for at in sift::places(atoms, |atom| forms.alone(atom).is_cue) {
        let cues = definition::senses(lexicon, &atoms[at]).filter(|it| it.is_cue());
        cues.for_each(|cue| phrases.push(Candidate::single(at as u32, cue)));
    }
    matches.clear();
    let mut covered = 0;
    for ((at, atom), owner) in (0..).zip(atoms).zip(owners) {
        let senses = &forms.alone(atom).senses;
        match owner.map(|owner| &terms[owner as usize]) {
            Some(term) if term.own.start == at => {
                covered = covered.max(term.own.end);
                matches.push(Match {
                    atoms: Positions::from_slice(&term.atoms),
                    own: term.own.clone(),
                    senses: term.senses.clone(),
                    ..*term
                });
            }
            Some(_) => {}
            // An article or a filler inside a term is part of it.
            None if at < covered && (atom.class == Class::Optional || senses[..] == [Sense::Filler]) => {}
            None if at < covered && atom.is_sign() && senses.is_empty() => {}
            // Unlike `push`, this builds it in its place.
            None => matches.resize_with(matches.len() + 1, || Match {
                atoms: one(at),
                own: at..at + 1,
                head: at,
                senses: senses.clone(),
            }),
        }
    }
    // "не" is no cue in the term "не может уснуть".
    phrases.retain(|cue| {
        let mut terms = cue.atoms.iter().filter_map(|&atom| owners[atom as usize]).map(|owner| &terms[owner as usize]);
        terms.all(|term| !term.has_concept() && term.atoms.len() <= cue.atoms.len())
    });
    cues.clear();
    add_cues(phrases, atoms, selection, cues);
}

/// The longest cues win. A word that ends a scope vies with none, and is void only inside a phrase of its own cue.
fn add_cues(candidates: &[Candidate], atoms: &[Atom], selection: &mut Selection, cues: &mut Vec<CueMatch>) {
    if candidates.is_empty() {
        return;
    }
    let read = |places: &Positions, sense: Sense| {
        let Sense::Cue(cue, role) = sense else { return None };
        let tokens = atoms[places[0] as usize].token..atoms[places[places.len() - 1] as usize].token + 1;
        Some(CueMatch { cue, role, tokens })
    };
    let is_end = |it: &&Candidate| matches!(it.sense, Sense::Cue(_, role) if !role.vies());
    let Selection { matches: found, owners } = selection.of(candidates.iter().filter(|it| !is_end(it)), atoms.len());
    found.iter().for_each(|it| cues.extend(it.senses.iter().filter_map(|&sense| read(&it.atoms, sense))));
    for end in candidates.iter().filter(is_end) {
        let at = end.atoms[0];
        let nearest = owners[..=at as usize].iter().rev().take(LONGEST_GAP).find_map(|&owner| owner);
        let around =
            nearest.map(|owner| &found[owner as usize]).filter(|it| it.own.contains(&at) && it.atoms != end.atoms);
        let is_own =
            |cue| around.is_some_and(|it| it.senses.iter().any(|it| matches!(*it, Sense::Cue(own, _) if own == cue)));
        cues.extend(read(&end.atoms, end.sense).filter(|end| !is_own(end.cue)));
    }
    cues.sort_by_key(|cue| cue.tokens.start);
}

/// Every phrase that the atoms spell, the longest and likeliest first.
pub fn candidates(lexicon: &Lexicon, atoms: &[Atom]) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(16);
    add_phrases(lexicon, atoms, &mut candidates);
    for (at, atom) in (0..).zip(atoms) {
        candidates.extend(definition::senses(lexicon, atom).map(|sense| Candidate::single(at, sense)));
    }
    candidates
}

/// Those of several words.
fn add_phrases(lexicon: &Lexicon, atoms: &[Atom], candidates: &mut Vec<Candidate>) {
    // A Bloom filter of the text's words.
    let mut words = [0u64; 32];
    let place = |word: WordId| (word.index() / 64 % 32, word.bit());
    atoms.iter().flat_map(|atom| &atom.words).for_each(|&word| {
        lexicon.prefetch(word);
        words[place(word).0] |= place(word).1;
    });
    let mut likely = SmallVec::<[_; 32]>::new();
    for (at, atom) in atoms.iter().enumerate() {
        for &word in &atom.words {
            for phrase in lexicon.anchored(word, |partner| words[place(partner).0] & place(partner).1 != 0) {
                prefetch_index::prefetch_index(std::slice::from_ref(phrase), 0);
                likely.push((at, phrase));
            }
        }
    }
    for &(at, phrase) in &likely {
        if let Some(candidate) = candidate(lexicon, phrase, atoms, at)
            && !(phrase.is_loose && is_chance(phrase, atoms, &candidate.atoms, candidate.reordered))
            && !lacks_filler(lexicon, phrase, atoms, &candidate.atoms)
            && !has_denied_attribute(lexicon, atoms, candidate.atoms[0], candidate.head, phrase.sense)
        {
            candidates.push(candidate);
        }
    }
    if lexicon.has_obo_terms {
        drop_denied(candidates);
    }
    candidates.sort_by_key(|it| (Reverse(it.atoms.len()), it.weakness, it.reordered, it.atoms[0], it.doubt));
}

impl Selection {
    /// Makes it that of these candidates, of which the first wins.
    fn of<'a>(&mut self, candidates: impl Iterator<Item = &'a Candidate>, atoms: usize) -> &Self {
        let Self { matches, owners } = self;
        matches.clear();
        owners.clear();
        owners.resize(atoms, None);
        for Candidate { atoms, head, sense, reordered, .. } in candidates {
            if atoms.iter().all(|&atom| owners[atom as usize].is_none()) {
                atoms.iter().for_each(|&atom| owners[atom as usize] = Some(matches.len() as u32));
                let own = atoms[0]..atoms[atoms.len() - 1] + 1;
                matches.push(Match {
                    atoms: Positions::from_slice(atoms),
                    own,
                    head: *head,
                    senses: tiny_vec!(_ => *sense),
                });
            } else if let Some(owner) = owners[atoms[0] as usize].map(|owner| &mut matches[owner as usize])
                && owner.atoms == *atoms
                && !reordered
                && !owner.senses.contains(sense)
            {
                owner.senses.push(*sense);
            }
        }
        self
    }
}

/// The phrase with its rarest word at `anchor`, if it is there.
fn candidate(lexicon: &Lexicon, phrase: &Stored, atoms: &[Atom], anchor: usize) -> Option<Candidate> {
    let (mut places, reordered) = match in_place(lexicon, phrase, atoms, anchor) {
        Some(places) => (places, false),
        None if phrase.reorderable => (in_any_order(lexicon, phrase, atoms, anchor)?, true),
        None => return None,
    };
    let ranks =
        || places.iter().zip(&phrase.words).filter_map(|(&at, &word)| Some((at, atoms[at as usize].rank(word)?)));
    // Another order, another word and another part of speech are too much at once: "renal pelvis", "pelvic kidney".
    if reordered {
        let (last, rank) = ranks().max()?;
        let guessed = rank >= atoms[last as usize].whole as usize && atoms[last as usize].repair == Repair::None;
        let is_other = |(at, rank)| at != last && rank > 0 && !is_same_root(lexicon, &atoms[at as usize], rank);
        if guessed && ranks().any(is_other) {
            return None;
        }
    }
    // "low level of high-density lipoprotein" has no "low-density lipoprotein".
    let index = |at: u32| places.iter().position(|&it| it == at);
    let is_torn = |(own, &at): (usize, &u32)| {
        index(at + 1).is_some_and(|next| next.abs_diff(own) > 1)
            && atoms[at as usize].token == atoms[at as usize + 1].token
    };
    if reordered && phrase.is_loose && places.iter().enumerate().any(is_torn) {
        return None;
    }
    let (doubt, changed) = ranks().fold((0, 0), |(sum, count), (_, rank)| (sum + rank, count + usize::from(rank > 0)));
    let head = places[phrase.head];
    places.sort_unstable();
    let has_gap = || {
        (places[0]..places[places.len() - 1]).any(|at| atoms[at as usize].class == Class::Word && !places.contains(&at))
    };
    let weakness = if phrase.is_loose && has_gap() { usize::MAX } else { phrase.weakness(changed) };
    Some(Candidate { atoms: places, head, sense: phrase.sense, reordered, weakness, doubt })
}
