//! Rules out most patterns for most sentences at the cost of a few instructions.
//!
//! Each symbol of each pattern has a bit, and each token the bits of the symbols that may match there. When the bits
//! run out, symbols share them, which only lets more through.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use strum::IntoEnumIterator;

use super::ways::{PatternPlace, Patterns, Ways};
use super::{Class, ExtractPattern, ExtractRule, Leaf, Symbol};
use crate::ontology::{ConceptId, Matches, Ontology, PatternId};
use crate::rules::alphabet::{Edge, Glob};
use crate::rules::{Cue, CueId, CueRole, pattern};
use crate::syntax::Key;
use crate::text::german::Tags;
use crate::text::{Language, TokenKind, german};

pub type Marks = u128;

/// The one bit of all the symbols that can't be ruled out so cheaply. Every token has it.
const ALWAYS: Marks = 1;
/// How many other bits there are.
const BITS: u32 = Marks::BITS - 1;
/// How many of them the commonest symbols have to themselves.
const KEPT: u32 = BITS / 2;

#[derive(Debug, Default)]
pub struct Screen {
    /// The bits that prove no match: those that several symbols have, and those of cues.
    shared: Marks,
    classes: Vec<Marks>,
    words: FxHashMap<Key, Marks>,
    globs: FxHashMap<Edge, Vec<(Glob, Marks)>>,
    paths: FxHashMap<PatternId, Marks>,
    concepts: Vec<Marks>,
    cues: Vec<(Key, Marks)>,
    /// For each [`Purpose`].
    ways: [Ways; 5],
}

/// What a match can begin with, or what there is at a token. A symbol that is nothing but tags has those, and no mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    pub marks: Marks,
    pub tags: Tags,
}

impl pattern::Start for Start {
    fn meets(self, other: Self) -> bool {
        (self.marks & other.marks != 0) | self.tags.meets(other.tags)
    }
}

impl std::ops::BitOr for Start {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { marks: self.marks | other.marks, tags: self.tags | other.tags }
    }
}

/// What a `match` pattern finds.
#[derive(Clone, Copy)]
pub enum Purpose {
    Cues,
    /// It gives no status, and only says where cues hold.
    Scopes,
    Things,
    Relations,
    Exceptions,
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
    pub(in crate::rules) fn new(
        rules: &mut [ExtractRule],
        cues: &mut [Cue],
        ontology: &Ontology,
        matches: &Matches,
    ) -> Self {
        let (classes, concepts) = (vec![0; Class::iter().len()], vec![0; ontology.ids().len()]);
        let names = cues.iter().map(|cue| (Key::of(&cue.origin.name), 0)).collect();
        let mut screen = Self { classes, concepts, cues: names, ..Self::default() };
        let of_rules = rules.iter_mut().flat_map(|rule| rule.matches.iter_mut().chain(&mut rule.branches));
        screen.admit(of_rules.chain(cues.iter_mut().flat_map(|cue| &mut cue.patterns)).collect());
        for (index, cue) in cues.iter().enumerate() {
            let purpose =
                |it: &_| if CueRole::all_of(it).any(CueRole::gives_status) { Purpose::Cues } else { Purpose::Scopes };
            screen.add_ways(index, &cue.patterns, purpose);
        }
        for (index, rule) in rules.iter().enumerate() {
            let purpose = match (rule.is_entity, rule.is_exception()) {
                (true, _) => Purpose::Things,
                (false, true) => Purpose::Exceptions,
                (false, false) => Purpose::Relations,
            };
            screen.add_ways(index, &rule.matches, |_| purpose);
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

    fn add_ways(&mut self, rule: usize, patterns: &[ExtractPattern], purpose: impl Fn(&ExtractPattern) -> Purpose) {
        for (index, pattern) in (0..).zip(patterns) {
            let (ways, place) = (&mut self.ways[purpose(pattern) as usize], PatternPlace { rule: rule as u32, index });
            pattern.needs.ways.iter().for_each(|&way| ways.add(way | ALWAYS, place));
        }
    }

    fn admit(&mut self, patterns: Vec<&mut ExtractPattern>) {
        let mut equals = grouped(&patterns);
        // The rarest share, since a common symbol would let through whatever has its bit. Rules use those often, and a
        // choice of many words is commoner than one.
        equals.sort_by_key(|uses| {
            let commonness = 2 * uses.len().pow(2).ilog2() + uses[0].leaves.len().ilog2();
            (uses[0].rarity > 0, 2 * uses[0].rarity as i64 - i64::from(commonness))
        });
        self.give_bits(&equals);
        for pattern in patterns {
            let Start { marks, tags } = pattern.pattern.start();
            let first = if tags == Tags::NONE { marks } else { marks | ALWAYS };
            pattern.needs = Needs { first, ways: pattern.pattern.requirements(|symbol| symbol.mark()) };
        }
    }

    /// Equal symbols get one number and one bit.
    fn give_bits(&mut self, equals: &[Vec<&Symbol>]) {
        let mut given: u32 = 0;
        for (number, uses) in (0..).zip(equals) {
            let mut mark = ALWAYS;
            if needs_bit(uses[0]) {
                let surplus = given.checked_sub(BITS);
                mark = 2 << surplus.map_or(given, |surplus| BITS - 1 - surplus % (BITS - KEPT));
                self.shared |= surplus.map_or(0, |_| mark);
                given += 1;
                uses[0].leaves.iter().for_each(|leaf| self.add(leaf, mark));
            }
            uses.iter().for_each(|symbol| _ = symbol.place.set((number, mark)));
        }
    }

    fn add(&mut self, leaf: &Leaf, mark: Marks) {
        match leaf {
            Leaf::Class(class) => self.classes[*class as usize] |= mark,
            Leaf::Word(key) => *self.words.entry(*key).or_default() |= mark,
            Leaf::Glob(glob) => self.globs.entry(glob.edge()).or_default().push((glob.clone(), mark)),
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

    /// The patterns that can match in a text with these marks, in their order.
    pub fn patterns(&self, purpose: Purpose, marks: Marks) -> Patterns {
        self.ways[purpose as usize].open_to(marks)
    }

    pub fn has_patterns(&self, purpose: Purpose) -> bool {
        !self.ways[purpose as usize].is_empty()
    }

    /// This is the slow one, so its result is worth keeping.
    pub fn token(&self, language: Language, kind: TokenKind, written: &str) -> Marks {
        let folded = if self.globs.is_empty() { String::new() } else { german::fold(written) };
        let globs = Edge::of(&folded).into_iter().filter_map(|edge| self.globs.get(&edge)).flatten();
        let globs = globs.filter(|(glob, _)| glob.matches(&folded)).map(|&(_, mark)| mark);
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

/// Each symbol with those that equal it, in the order of the patterns.
fn grouped<'a>(patterns: &'a [&mut ExtractPattern]) -> Vec<Vec<&'a Symbol>> {
    let mut equals = IndexMap::<&[Leaf], Vec<&Symbol>, FxBuildHasher>::default();
    for symbol in patterns.iter().flat_map(|it| it.pattern.symbols()) {
        equals.entry(&symbol.leaves).or_default().push(symbol);
    }
    equals.into_values().collect()
}

fn needs_bit(symbol: &Symbol) -> bool {
    !symbol
        .leaves
        .iter()
        .any(|it| matches!(it, Leaf::Any | Leaf::Pos(_) | Leaf::Tag(_) | Leaf::Chunk(_) | Leaf::Made(_)))
}
