//! What a word or a phrase means, out of all that it can.

use enumset::EnumSet;

use super::atom::{Atom, Class};
use super::lexicon::{Lexicon, Sense};
use super::matching::Senses;
use super::{Meaning, Repair};
use crate::ontology::{Concepts, Kind};
use crate::rules::Bound;
use crate::text::Pos;

/// What an atom means on its own.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Alone {
    /// Those that are no cues.
    pub senses: Senses,
    pub is_cue: bool,
    pub definition: Definition,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Definition {
    pub meaning: Meaning,
    pub concepts: Concepts,
    pub kinds: EnumSet<Kind>,
    pub may_begin_quantity: bool,
}

impl Alone {
    pub fn new(lexicon: &Lexicon, atom: &Atom) -> Self {
        let (mut senses, mut is_cue) = (Senses::new(), false);
        for sense in self::senses(lexicon, atom) {
            is_cue |= sense.is_cue();
            senses.extend((!sense.is_cue() && !senses.contains(&sense)).then_some(sense));
        }
        Self { definition: Definition::new(lexicon, &senses, atom, atom), senses, is_cue }
    }
}

/// What an atom can mean on its own, the likeliest first. A real word is too weak a sign of those that it may be cut
/// from, and a cut one too weak a sign of a function word.
pub fn senses(lexicon: &Lexicon, atom: &Atom) -> impl Iterator<Item = Sense> {
    let senses = atom.words[..atom.whole as usize].iter().flat_map(|&word| lexicon.senses(word));
    senses.filter(|sense| {
        atom.repair != Repair::Abbreviation || matches!(sense, Sense::Concept(_) | Sense::Unit(_) | Sense::Filler)
    })
}

impl Definition {
    pub fn new(lexicon: &Lexicon, senses: &[Sense], first: &Atom, head: &Atom) -> Self {
        let (pos, mut concepts) = (head.grammar.pos, Concepts::new());
        let (mut preposition, mut conjoins, mut may_begin_quantity) = (None, false, first.class == Class::Number);
        let mut fills = pos.is_subset(Pos::Det | Pos::Aux | Pos::Pron | Pos::Part) && !pos.is_empty();
        for &sense in senses {
            match sense {
                Sense::Concept(concept) => concepts.push(concept),
                Sense::Preposition(index) => preposition = preposition.or(Some(lexicon.prepositions[index as usize])),
                Sense::Conjunction => conjoins = true,
                Sense::Filler => fills = true,
                Sense::Unit(_) | Sense::Numeral(_) | Sense::Bound(Bound::Min | Bound::Max) => may_begin_quantity = true,
                Sense::Bound(_) | Sense::Cue(..) => {}
            }
        }
        let meaning = match preposition {
            Some(key) => {
                concepts.clear();
                Meaning::Preposition(key)
            }
            None if !concepts.is_empty() => Meaning::Concept,
            None if conjoins => Meaning::Conjunction,
            None if fills => Meaning::Filler,
            None => Meaning::Unknown,
        };
        Self { meaning, kinds: lexicon.kinds_of(&concepts), concepts, may_begin_quantity }
    }
}
