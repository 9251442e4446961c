//! What some given atoms spell, wherever they stand in the text.

use smallvec::SmallVec;

use super::atom::Atom;
use super::chance::lacks_filler;
use super::lexicon::{Lexicon, Sense, Stored};
use super::matching::{Positions, Senses};

/// The concepts whose phrase is exactly these atoms, and the atom that is its head.
pub fn lookup(lexicon: &Lexicon, atoms: &[Atom], places: &[u32]) -> Option<(Senses, u32)> {
    let mut found = SmallVec::<[(usize, Sense, u32); 2]>::new();
    let words = || places.iter().flat_map(|&at| &atoms[at as usize].words);
    let present = words().fold(0, |bits, &word| bits | word.bit());
    for &word in words() {
        for phrase in lexicon.anchored(word, |partner| present & partner.bit() != 0) {
            if phrase.words.len() == places.len()
                && matches!(phrase.sense, Sense::Concept(_))
                && let Some((head, changed)) = spelt(phrase, atoms, places)
                && !lacks_filler(lexicon, phrase, atoms, places)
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
