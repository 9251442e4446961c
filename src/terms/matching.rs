//! Finds the lexicon's phrases among the atoms, and keeps the longest where they overlap.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::atom::{Atom, Boundary, Class};
use super::chance::{drop_denied, is_chance, is_same_root};
use super::lexicon::{Lexicon, Sense, Stored, WordId};
use super::{CueMatch, Repair};

pub(super) type Positions = SmallVec<[u32; 4]>;
pub(super) type Senses = SmallVec<[Sense; 2]>;

/// For each atom, the index of the match that it is in.
type Owners = SmallVec<[Option<u32>; 64]>;

/// As `smallvec![at]`, with no loop.
pub(super) fn one(at: u32) -> Positions {
    Positions::from_buf_and_len([at; 4], 1)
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
            if passed.len() < Walk::LONGEST_GAP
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

/// Fills `matches`, in the order of the text, so that every atom that is no sign is in one, and gives the cues.
pub fn find(lexicon: &Lexicon, atoms: &[Atom], matches: &mut Vec<Match>) -> Vec<CueMatch> {
    let mut phrases = phrases(lexicon, atoms);
    let is_cue = |sense: Sense| matches!(sense, Sense::Cue(..));
    let (terms, owners) = select(phrases.iter().filter(|it| !is_cue(it.sense)), atoms.len());
    phrases.retain(|it| is_cue(it.sense));
    matches.clear();
    let mut covered = 0;
    for ((at, atom), owner) in (0..).zip(atoms).zip(&owners) {
        // It is built in its place, and seldom taken back.
        let single = || Match { atoms: one(at), own: at..at + 1, head: at, senses: Senses::new() };
        matches.resize_with(matches.len() + 1, single);
        let [.., found] = &mut matches[..] else { break };
        each_sense(lexicon, atom, |sense| match sense {
            _ if is_cue(sense) => phrases.push(Candidate::single(at, sense)),
            _ if !found.senses.contains(&sense) => found.senses.push(sense),
            _ => {}
        });
        match owner.map(|owner| &terms[owner as usize]) {
            Some(term) if term.own.start == at => {
                covered = covered.max(term.own.end);
                let (atoms, senses) = (Positions::from_slice(&term.atoms), Senses::from_slice(&term.senses));
                *found = Match { atoms, own: term.own.clone(), head: term.head, senses };
            }
            Some(_) => _ = matches.pop(),
            None if at >= covered => {}
            // An article or a filler inside a term is part of it.
            None if atom.class == Class::Optional || found.senses[..] == [Sense::Filler] => _ = matches.pop(),
            None if atom.is_sign() && found.senses.is_empty() => _ = matches.pop(),
            None => {}
        }
    }
    // "не" is no cue in the term "не может уснуть".
    let is_free = |cue: &&Candidate| {
        let mut terms = cue.atoms.iter().filter_map(|&atom| owners[atom as usize]).map(|owner| &terms[owner as usize]);
        terms.all(|term| !term.has_concept() && term.atoms.len() <= cue.atoms.len())
    };
    cues(phrases.iter().filter(is_free), atoms)
}

/// The longest cues win. A word that ends a scope vies with none, and is void only inside a phrase of its own cue.
fn cues<'a>(candidates: impl Iterator<Item = &'a Candidate>, atoms: &[Atom]) -> Vec<CueMatch> {
    let (ends, phrases): (SmallVec<[&Candidate; 8]>, SmallVec<_>) =
        candidates.partition(|it| matches!(it.sense, Sense::Cue(_, role) if !role.vies()));
    if ends.is_empty() && phrases.is_empty() {
        return Vec::new();
    }
    let read = |places: &Positions, sense: Sense| {
        let Sense::Cue(cue, role) = sense else { return None };
        let tokens = atoms[places[0] as usize].token..atoms[places[places.len() - 1] as usize].token + 1;
        Some(CueMatch { cue, role, tokens })
    };
    let (found, owners) = select(phrases.into_iter(), atoms.len());
    let mut cues: Vec<CueMatch> =
        found.iter().flat_map(|it| it.senses.iter().filter_map(|&sense| read(&it.atoms, sense))).collect();
    for end in ends {
        let at = end.atoms[0];
        let nearest = owners[..=at as usize].iter().rev().take(Walk::LONGEST_GAP).find_map(|&owner| owner);
        let around =
            nearest.map(|owner| &found[owner as usize]).filter(|it| it.own.contains(&at) && it.atoms != end.atoms);
        let is_own =
            |cue| around.is_some_and(|it| it.senses.iter().any(|it| matches!(*it, Sense::Cue(own, _) if own == cue)));
        cues.extend(read(&end.atoms, end.sense).filter(|end| !is_own(end.cue)));
    }
    cues.sort_by_key(|cue| cue.tokens.start);
    cues
}

/// Every phrase that the atoms spell, the longest and likeliest first.
pub fn candidates(lexicon: &Lexicon, atoms: &[Atom]) -> Vec<Candidate> {
    let mut candidates = phrases(lexicon, atoms);
    for (at, atom) in (0..).zip(atoms) {
        each_sense(lexicon, atom, |sense| candidates.push(Candidate::single(at, sense)));
    }
    candidates
}

/// Those of several words.
fn phrases(lexicon: &Lexicon, atoms: &[Atom]) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(atoms.len() / 4 + 2);
    // A Bloom filter of the text's words.
    let mut words = [0u64; 32];
    let place = |word: WordId| (word.index() / 64 % 32, 1 << (word.0 % 64));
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
        {
            candidates.push(candidate);
        }
    }
    if lexicon.has_obo_terms {
        drop_denied(&mut candidates);
    }
    candidates.sort_by_key(|it| (Reverse(it.atoms.len()), it.weakness, it.reordered, it.atoms[0], it.doubt));
    candidates
}

/// What an atom means on its own, the likeliest first. A real word is too weak a sign of those that it may be cut
/// from, and a cut one too weak a sign of a function word.
#[inline]
fn each_sense(lexicon: &Lexicon, atom: &Atom, mut take: impl FnMut(Sense)) {
    for &word in &atom.words[..atom.whole as usize] {
        for sense in lexicon.senses(word) {
            if atom.repair != Repair::Abbreviation
                || matches!(sense, Sense::Concept(_) | Sense::Unit(_) | Sense::Filler)
            {
                take(sense);
            }
        }
    }
}

#[inline]
fn select<'a>(candidates: impl Iterator<Item = &'a Candidate>, atoms: usize) -> (Vec<Match>, Owners) {
    let (mut matches, mut owners): (Vec<Match>, Owners) = (Vec::new(), smallvec![None; atoms]);
    for Candidate { atoms, head, sense, reordered, .. } in candidates {
        if atoms.iter().all(|&atom| owners[atom as usize].is_none()) {
            atoms.iter().for_each(|&atom| owners[atom as usize] = Some(matches.len() as u32));
            let own = atoms[0]..atoms[atoms.len() - 1] + 1;
            matches.push(Match { atoms: Positions::from_slice(atoms), own, head: *head, senses: smallvec![*sense] });
        } else if let Some(owner) = owners[atoms[0] as usize].map(|owner| &mut matches[owner as usize])
            && owner.atoms == *atoms
            && !reordered
            && !owner.senses.contains(sense)
        {
            owner.senses.push(*sense);
        }
    }
    (matches, owners)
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
    let (last, rank) = ranks().max()?;
    let guessed = rank >= atoms[last as usize].whole as usize && atoms[last as usize].repair == Repair::None;
    let is_other = |(at, rank)| at != last && rank > 0 && !is_same_root(lexicon, &atoms[at as usize], rank);
    if reordered && guessed && ranks().any(is_other) {
        return None;
    }
    let doubt = ranks().map(|(_, rank)| rank).sum();
    let (head, changed) = (places[phrase.head], ranks().filter(|&(_, rank)| rank > 0).count());
    places.sort_unstable();
    let has_gap = || {
        (places[0]..places[places.len() - 1]).any(|at| atoms[at as usize].class == Class::Word && !places.contains(&at))
    };
    let weakness = if phrase.is_loose && has_gap() { usize::MAX } else { phrase.weakness(changed) };
    Some(Candidate { atoms: places, head, sense: phrase.sense, reordered, weakness, doubt })
}

/// The atom of each word of the phrase.
fn in_place(lexicon: &Lexicon, phrase: &Stored, atoms: &[Atom], anchor: usize) -> Option<Positions> {
    let mut walk = Walk { is_in_order: true, ..Walk::new(lexicon, phrase, atoms) };
    let mut places: Positions = smallvec![anchor as u32; phrase.words.len()];
    for index in (0..phrase.anchor).rev() {
        places[index] = walk.next(places[index + 1], -1, |word| word == phrase.words[index])?;
    }
    for index in phrase.anchor + 1..places.len() {
        places[index] = walk.next(places[index - 1], 1, |word| word == phrase.words[index])?;
    }
    Some(places)
}

fn in_any_order(lexicon: &Lexicon, phrase: &Stored, atoms: &[Atom], anchor: usize) -> Option<Positions> {
    const MISSING: u32 = u32::MAX;
    let mut walk = Walk::new(lexicon, phrase, atoms);
    let mut places: Positions = smallvec![MISSING; phrase.words.len()];
    places[phrase.anchor] = anchor as u32;
    for step in [-1, 1] {
        let mut from = anchor as u32;
        let lacking =
            |places: &Positions, word| (0..places.len()).find(|&at| places[at] == MISSING && phrase.words[at] == word);
        while let Some(at) =
            places.contains(&MISSING).then(|| walk.next(from, step, |word| lacking(&places, word).is_some())).flatten()
        {
            let index = atoms[at as usize].words.iter().find_map(|&word| lacking(&places, word))?;
            (places[index], from) = (at, at);
        }
    }
    (!places.contains(&MISSING)).then_some(places)
}

/// A walk from one word of a phrase to the next, over what may stand between them.
struct Walk<'a> {
    lexicon: &'a Lexicon,
    atoms: &'a [Atom],
    punctuated: bool,
    takes_modifiers: bool,
    is_loose: bool,
    is_in_order: bool,
    /// How many more words of others the phrase may have inside.
    slack: u8,
}

impl<'a> Walk<'a> {
    /// Signs and articles are passed freely, but no phrase is spread over more than this.
    const LONGEST_GAP: usize = 5;

    fn new(lexicon: &'a Lexicon, phrase: &Stored, atoms: &'a [Atom]) -> Self {
        Self {
            lexicon,
            atoms,
            punctuated: phrase.punctuated,
            takes_modifiers: matches!(phrase.sense, Sense::Concept(_) | Sense::Cue(..)),
            is_loose: phrase.is_loose,
            is_in_order: false,
            slack: if matches!(phrase.sense, Sense::Concept(_) | Sense::Cue(..)) { 2 } else { 0 },
        }
    }

    fn next(&mut self, from: u32, step: isize, wanted: impl Fn(WordId) -> bool) -> Option<u32> {
        let (mut at, mut slack) = (from as usize, self.slack);
        for _ in 0..Self::LONGEST_GAP {
            let next = at.checked_add_signed(step)?;
            let atom = self.atoms.get(next)?;
            // An OBO label may have the slash too: "aplasia/hypoplasia".
            let is_own_slash = || self.is_loose && self.is_in_order && atom.token == self.atoms[at].token;
            if self.atoms[at.max(next)].boundary != Boundary::None && !is_own_slash() {
                return None;
            }
            if atom.words.iter().any(|&word| wanted(word)) {
                self.slack = slack;
                return Some(next as u32);
            }
            let modifies = || {
                !atom.grammar.is_noun()
                    && self.atoms.get(next + 1).is_some_and(|noun| atom.grammar.agrees_with(noun.grammar))
            };
            match atom.class {
                Class::Silent | Class::Doubtful(_) | Class::Optional => {}
                Class::Sign(Boundary::Sentence) if self.is_loose => return None,
                Class::Sign(_) if self.punctuated => {}
                Class::Filler => slack = slack.checked_sub(1)?,
                Class::Word if self.takes_modifiers && modifies() => slack = slack.checked_sub(1)?,
                Class::Word if self.is_loose && self.is_attribute(next) => slack = slack.checked_sub(2)?,
                _ => return None,
            }
            at = next;
        }
        None
    }

    /// It stands before another word, and follows an "of" or a "the" or is a term itself, as "left" is.
    fn is_attribute(&self, at: usize) -> bool {
        let class = |at: usize| self.atoms.get(at).map(|atom| atom.class);
        let senses = || self.atoms[at].words.first().into_iter().flat_map(|&word| self.lexicon.senses(word));
        let is_term = || senses().any(|it| matches!(it, Sense::Concept(_)));
        self.atoms[at].grammar.is_adjective()
            && (at.checked_sub(1).and_then(class) == Some(Class::Optional) || is_term())
            && class(at + 1) == Some(Class::Word)
    }
}

/// The concepts whose phrase is exactly these atoms, and the atom that is its head.
pub fn lookup(lexicon: &Lexicon, atoms: &[Atom], places: &[u32]) -> Option<(Senses, u32)> {
    let mut found = SmallVec::<[(usize, Sense, u32); 2]>::new();
    let words = || places.iter().flat_map(|&at| &atoms[at as usize].words);
    let bit = |word: WordId| 1u64 << (word.0 % 64);
    let present = words().fold(0, |bits, &word| bits | bit(word));
    for &word in words() {
        for phrase in lexicon.anchored(word, |partner| present & bit(partner) != 0) {
            if phrase.words.len() == places.len()
                && matches!(phrase.sense, Sense::Concept(_))
                && let Some((head, changed)) = spelt(phrase, atoms, places)
            {
                // The parser chooses among a pack's concepts, but takes the first of the OBO terms.
                found.push((if phrase.is_loose { phrase.weakness(changed) } else { 0 }, phrase.sense, head));
            }
        }
    }
    found.sort_by_key(|&(weakness, ..)| weakness);
    let (head, mut senses) = (found.first()?.2, Senses::new());
    for (_, sense, _) in found {
        senses.extend((!senses.contains(&sense)).then_some(sense));
    }
    Some((senses, head))
}

/// The atom of the phrase's head and how many of its words others stand for, if each is at one of the places.
fn spelt(phrase: &Stored, atoms: &[Atom], places: &[u32]) -> Option<(u32, usize)> {
    let (mut left, mut head, mut changed) = (Positions::from_slice(places), None, 0);
    for (index, word) in phrase.words.iter().enumerate() {
        let at = left.iter().position(|&at| atoms[at as usize].words.contains(word));
        let place = left.remove(at.filter(|&at| at == 0 || phrase.reorderable)?);
        head = head.or((index == phrase.head).then_some(place));
        changed += usize::from(atoms[place as usize].words[0] != *word);
    }
    Some((head?, changed))
}
