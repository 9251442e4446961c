//! Rules out most patterns for most sentences at the cost of a few instructions.
//!
//! Each symbol of each pattern has a bit, and each token the bits of the symbols that may match there. When the bits
//! run out, symbols share them, which only lets more through.

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{Class, ExtractRule, Leaf, Symbol};
use crate::ontology::{ConceptId, Matches, Ontology};
use crate::rules::alphabet::Glob;
use crate::syntax::Key;
use crate::text::{Language, TokenKind, german};

pub type Marks = u128;

#[derive(Debug, Default)]
pub struct Screen {
    /// The symbols that can't be ruled out so cheaply.
    always: Marks,
    /// The bits that several symbols have.
    shared: Marks,
    classes: Vec<Marks>,
    words: FxHashMap<Key, Marks>,
    globs: Vec<(Glob, Marks)>,
    concepts: Vec<Marks>,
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

impl Screen {
    pub(in crate::rules) fn new(rules: &mut [ExtractRule], ontology: &Ontology, matches: &Matches) -> Self {
        let (classes, concepts) = (vec![0; Class::iter().len()], vec![0; ontology.ids().len()]);
        let mut screen = Self { classes, concepts, ..Self::default() };
        let mut known: Vec<Vec<Leaf>> = Vec::new();
        for pattern in rules.iter_mut().flat_map(|rule| rule.matches.iter_mut().chain(&mut rule.branches)) {
            for symbol in pattern.pattern.symbols() {
                let index = known.iter().position(|leaves| *leaves == symbol.leaves);
                let mark = *symbol.mark.get_or_init(|| 1 << (index.unwrap_or(known.len()) % Marks::BITS as usize));
                if index.is_none() {
                    screen.shared |= if known.len() < Marks::BITS as usize { 0 } else { mark };
                    symbol.leaves.iter().for_each(|leaf| screen.add(leaf, mark, matches));
                    known.push(symbol.leaves.clone());
                }
            }
            let first = pattern.pattern.first_symbols().iter().fold(0, |marks, it| marks | it.mark());
            pattern.needs = Needs { first, ways: pattern.pattern.requirements(Symbol::mark) };
        }
        for id in ontology.ids() {
            screen.concepts[id.index()] |= Class::of_kind(ontology[id].kind()).map_or(0, |class| screen.class(class));
        }
        screen
    }

    fn add(&mut self, leaf: &Leaf, mark: Marks, matches: &Matches) {
        match leaf {
            Leaf::Class(class) => self.classes[*class as usize] |= mark,
            Leaf::Word(key) => *self.words.entry(*key).or_default() |= mark,
            Leaf::Glob(glob) => self.globs.push((glob.clone(), mark)),
            Leaf::Path(pattern) => {
                matches.concepts(*pattern).into_iter().for_each(|concept| self.concepts[concept.index()] |= mark);
            }
            Leaf::Any | Leaf::Pos(_) | Leaf::Tag(_) | Leaf::Chunk(_) | Leaf::Made(_) => self.always |= mark,
        }
    }

    pub fn class(&self, class: Class) -> Marks {
        self.classes[class as usize]
    }

    pub fn concept(&self, concept: ConceptId) -> Marks {
        self.concepts[concept.index()]
    }

    /// This is the slow one, so its result is worth keeping.
    pub fn token(&self, language: Language, kind: TokenKind, written: &str) -> Marks {
        let folded = if self.globs.is_empty() { String::new() } else { german::fold(written) };
        let globs = self.globs.iter().filter(|(glob, _)| glob.matches(&folded)).map(|&(_, mark)| mark);
        let words = Leaf::keys(language, written).into_iter().filter_map(|key| self.words.get(&key).copied());
        let classes = Class::of_token(kind, written).map(|class| self.class(class));
        words.chain(globs).chain(classes).fold(self.always, |marks, it| marks | it)
    }

    /// Both give every token the same marks.
    pub fn marks_tokens_as(&self, other: &Self) -> bool {
        (self.always, &self.classes, &self.words, &self.globs)
            == (other.always, &other.classes, &other.words, &other.globs)
    }

    /// A token that has the symbol's bit matches it, with no more ado.
    pub fn is_sure_of(&self, symbol: &Symbol) -> bool {
        symbol.mark() & (self.always | self.shared) == 0
    }
}
