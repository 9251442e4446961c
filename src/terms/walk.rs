//! Finds the other words of a phrase around its rarest one.

use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense, Stored, WordId};
use super::matching::{Positions, repeated};

/// Signs and articles are passed freely, but no word of a phrase is further than this from the next.
pub const LONGEST_GAP: usize = 5;

/// The atom of each word of the phrase.
pub fn in_place(lexicon: &Lexicon, phrase: &Stored, atoms: &[Atom], anchor: usize) -> Option<Positions> {
    let mut walk = Walk { is_in_order: true, ..Walk::new(lexicon, phrase, atoms) };
    let mut found = repeated(anchor as u32, phrase.words.len());
    let (places, words) = (&mut found[..], &phrase.words[..]);
    for index in (0..phrase.anchor).rev() {
        places[index] = walk.next(places[index + 1], -1, |word| word == words[index])?;
    }
    for index in phrase.anchor + 1..places.len() {
        places[index] = walk.next(places[index - 1], 1, |word| word == words[index])?;
    }
    Some(found)
}

pub fn in_any_order(lexicon: &Lexicon, phrase: &Stored, atoms: &[Atom], anchor: usize) -> Option<Positions> {
    const MISSING: u32 = u32::MAX;
    let mut walk = Walk::new(lexicon, phrase, atoms);
    let mut found = repeated(MISSING, phrase.words.len());
    let (places, words) = (&mut found[..], &phrase.words[..]);
    places[phrase.anchor] = anchor as u32;
    for step in [-1, 1] {
        let mut from = anchor as u32;
        let lacking = |places: &[u32], word| places.iter().zip(words).position(|it| it == (&MISSING, &word));
        while let Some(at) =
            places.contains(&MISSING).then(|| walk.next(from, step, |word| lacking(places, word).is_some())).flatten()
        {
            let index = atoms[at as usize].words.iter().find_map(|&word| lacking(places, word))?;
            (places[index], from) = (at, at);
        }
    }
    (!places.contains(&MISSING)).then_some(found)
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
        for _ in 0..LONGEST_GAP {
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
