//! Rules out most patterns for most sentences at the cost of a few instructions.
//!
//! Each symbol of each pattern has a bit, and each token the bits of the symbols that may match there. When the bits
//! run out, symbols share them, which only lets more through.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{Class, ExtractPattern, ExtractRule, Leaf, Symbol};
use crate::ontology::{ConceptId, Matches, Ontology, PatternId};
use crate::rules::alphabet::Glob;
use crate::rules::{Cue, CueId};
use crate::syntax::Key;
use crate::text::{Language, TokenKind, german};

pub type Marks = u128;

/// The one bit of all the symbols that can't be ruled out so cheaply. Every token has it.
const ALWAYS: Marks = 1;

#[derive(Debug, Default)]
pub struct Screen {
    /// The bits that prove no match: those that several symbols have, and those of cues.
    shared: Marks,
    classes: Vec<Marks>,
    words: FxHashMap<Key, Marks>,
    globs: Vec<(Glob, Marks)>,
    paths: FxHashMap<PatternId, Marks>,
    concepts: Vec<Marks>,
    cues: Vec<(Key, Marks)>,
    /// The [ways](Needs) of all patterns of cues, in one row, since every text is held against them.
    cue_ways: Vec<(Marks, (CueId, usize))>,
}

/// What a text must have for a pattern to match in it.
#[derive(Debug, Default)]
pub struct Needs {
    /// One of these where the match begins.
    pub first: Marks,
    /// All of one of these.
    ways: Vec<Marks>,
}

impl Needs {
    pub fn are_met(&self, marks: Marks) -> bool {
        marks & self.first != 0 && self.ways.iter().any(|way| way & !marks == 0)
    }
}

/// What a screen has given out so far.
#[derive(Default)]
struct Bits {
    known: Vec<(Vec<Leaf>, Marks)>,
    given: u32,
    /// So many of the first are not given again.
    kept: u32,
}

impl Bits {
    const ALL: u32 = Marks::BITS - 1;
    const MOST_KEPT: u32 = 96;
}

impl Screen {
    pub(in crate::rules) fn new(
        rules: &mut [ExtractRule],
        cues: &mut [Cue],
        ontology: &Ontology,
        matches: &Matches,
    ) -> Self {
        let (classes, concepts) = (vec![0; Class::iter().len()], vec![0; ontology.ids().len()]);
        let names = cues.iter().map(|cue| (Key::of(&cue.origin.name), 0)).collect();
        let mut screen = Self { classes, concepts, cues: names, ..Self::default() };
        let mut bits = Bits::default();
        for pattern in rules.iter_mut().flat_map(|rule| rule.matches.iter_mut().chain(&mut rule.branches)) {
            screen.admit(pattern, &mut bits);
        }
        // The words of cues are many and rare, and would slow the other rules down if they shared their bits.
        bits.kept = if bits.given <= Bits::MOST_KEPT { bits.given } else { 0 };
        cues.iter_mut().flat_map(|cue| &mut cue.patterns).for_each(|pattern| screen.admit(pattern, &mut bits));
        for (id, cue) in (0..).map(CueId).zip(cues) {
            for (index, pattern) in cue.patterns.iter().enumerate() {
                screen.cue_ways.extend(pattern.needs.ways.iter().map(|&way| (way, (id, index))));
            }
        }
        let of_path = |marks: Marks, path| marks | screen.paths.get(&path).copied().unwrap_or(0);
        let of_states: Vec<Marks> = matches.accepted().map(|paths| paths.fold(0, of_path)).collect();
        for visit in matches.visits() {
            screen.concepts[visit.concept.index()] |= of_states[visit.state as usize];
        }
        for id in ontology.ids() {
            screen.concepts[id.index()] |= Class::of_kind(ontology[id].kind()).map_or(0, |class| screen.class(class));
        }
        screen
    }

    fn admit(&mut self, pattern: &mut ExtractPattern, bits: &mut Bits) {
        for symbol in pattern.pattern.symbols() {
            let number = bits.known.iter().position(|(leaves, _)| *leaves == symbol.leaves).unwrap_or_else(|| {
                let mark = self.bit(&symbol.leaves, bits);
                bits.known.push((symbol.leaves.clone(), mark));
                bits.known.len() - 1
            });
            symbol.place.get_or_init(|| (number as u32, bits.known[number].1));
        }
        let first = pattern.pattern.first_symbols().iter().fold(0, |marks, it| marks | it.mark());
        pattern.needs = Needs { first, ways: pattern.pattern.requirements(Symbol::mark) };
    }

    /// That of a new symbol.
    fn bit(&mut self, leaves: &[Leaf], bits: &mut Bits) -> Marks {
        if leaves
            .iter()
            .any(|it| matches!(it, Leaf::Any | Leaf::Pos(_) | Leaf::Tag(_) | Leaf::Chunk(_) | Leaf::Made(_)))
        {
            return ALWAYS;
        }
        let surplus = bits.given.checked_sub(Bits::ALL);
        let mark = 2 << surplus.map_or(bits.given, |surplus| bits.kept + surplus % (Bits::ALL - bits.kept));
        self.shared |= surplus.map_or(0, |_| mark);
        bits.given += 1;
        leaves.iter().for_each(|leaf| self.add(leaf, mark));
        mark
    }

    fn add(&mut self, leaf: &Leaf, mark: Marks) {
        match leaf {
            Leaf::Class(class) => self.classes[*class as usize] |= mark,
            Leaf::Word(key) => *self.words.entry(*key).or_default() |= mark,
            Leaf::Glob(glob) => self.globs.push((glob.clone(), mark)),
            Leaf::Path(pattern) => *self.paths.entry(*pattern).or_default() |= mark,
            Leaf::Cue(name) => {
                self.shared |= mark;
                self.cues.iter_mut().filter(|(it, _)| it == name).for_each(|(_, marks)| *marks |= mark);
            }
            Leaf::Any | Leaf::Pos(_) | Leaf::Tag(_) | Leaf::Chunk(_) | Leaf::Made(_) => {}
        }
    }

    pub fn class(&self, class: Class) -> Marks {
        self.classes[class as usize]
    }

    pub(in crate::rules) fn prefetch(&self, concept: ConceptId) {
        prefetch_index::prefetch_index(&self.concepts, concept.index());
    }

    pub fn concept(&self, concept: ConceptId) -> Marks {
        self.concepts[concept.index()]
    }

    /// The name of a cue, and the bits of its phrases.
    pub fn cue(&self, cue: CueId) -> (Key, Marks) {
        self.cues[cue.0 as usize]
    }

    /// The patterns that can match in a text with these marks, each as its cue and its place there.
    pub fn cue_patterns(&self, marks: Marks) -> Vec<(CueId, usize)> {
        self.cue_ways.iter().filter(|(way, _)| way & !marks == 0).map(|&(_, pattern)| pattern).dedup().collect()
    }

    /// This is the slow one, so its result is worth keeping.
    pub fn token(&self, language: Language, kind: TokenKind, written: &str) -> Marks {
        let folded = if self.globs.is_empty() { String::new() } else { german::fold(written) };
        let globs = self.globs.iter().filter(|(glob, _)| glob.matches(&folded)).map(|&(_, mark)| mark);
        let words = Leaf::keys(language, written).into_iter().filter_map(|key| self.words.get(&key).copied());
        let classes = Class::of_token(kind, written).map(|class| self.class(class));
        words.chain(globs).chain(classes).fold(ALWAYS, |marks, it| marks | it)
    }

    /// Both give every token the same marks.
    pub fn marks_tokens_as(&self, other: &Self) -> bool {
        (&self.classes, &self.words, &self.globs) == (&other.classes, &other.words, &other.globs)
    }

    /// A token that has the symbol's bit matches it, with no more ado.
    pub fn is_sure_of(&self, symbol: &Symbol) -> bool {
        symbol.mark() & (ALWAYS | self.shared) == 0
    }
}
