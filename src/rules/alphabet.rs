//! What the patterns of `chunk` and `repair` rules range over: tagged words, chunks and terms.

use strum::{Display, EnumMessage, EnumString, VariantNames};

use super::Library;
use super::pattern::{self, Alphabet, Atom, Expr, Refusal, Vocabulary};
use crate::ontology::PatternId;
use crate::text::german::{Shape, Tag, Tags, fold};
use crate::text::{Case, Cells};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumMessage, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ChunkKind {
    /// A noun chunk.
    Np,
    /// A prepositional chunk.
    Pp,
    /// An adjective chunk.
    Ap,
    /// An adverb chunk.
    Avp,
    /// A verb, or a cluster of verbs.
    Vp,
}

/// What a match can begin with, or what begins at a word.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Start {
    tags: Tags,
    kinds: Kinds,
    words: Sieve,
}

impl Start {
    pub fn word(tag: Tag, folded: &str) -> Start {
        Start { tags: tag.into(), words: Sieve::of(folded), ..Start::default() }
    }

    pub fn chunk(kind: ChunkKind) -> Start {
        Start { kinds: Kinds(1 << kind as u8), ..Start::default() }
    }
}

impl pattern::Start for Start {
    #[inline]
    fn meets(self, other: Start) -> bool {
        self.tags.meets(other.tags) || self.kinds.0 & other.kinds.0 != 0 || self.words.0 & other.words.0 != 0
    }
}

impl std::ops::BitOr for Start {
    type Output = Start;

    fn bitor(self, other: Start) -> Start {
        let (kinds, words) = (Kinds(self.kinds.0 | other.kinds.0), Sieve(self.words.0 | other.words.0));
        Start { tags: self.tags | other.tags, kinds, words }
    }
}

/// A set of word endings, with some false members. It spares comparing most words with most globs.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sieve(u128);

impl Sieve {
    fn of(folded: &str) -> Self {
        let ending = folded.bytes().rev().take(3).fold(0u32, |hash, byte| hash * 31 + u32::from(byte));
        Self(1 << (ending % u128::BITS))
    }

    pub fn may_have(self, folded: &str) -> bool {
        self.0 != 0 && self.0 & Self::of(folded).0 != 0
    }
}

/// A set of kinds of chunk.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Kinds(u8);

impl Kinds {
    const ANY: Kinds = Kinds(u8::MAX);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, kind: ChunkKind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }
}

/// The alphabet of tagged words, chunks and terms.
#[derive(Debug)]
pub struct Chunks;

/// It matches an item that is in any of its sets.
#[derive(Debug, Clone, Default)]
pub struct Symbol {
    pub tags: Tags,
    pub kinds: Kinds,
    words: Vec<Glob>,
    sieve: Sieve,
    pub concepts: Vec<PatternId>,
}

impl Symbol {
    fn word(glob: Glob) -> Self {
        let has_ending = !glob.open_end && (!glob.open_start || glob.text.len() >= 3);
        Self {
            sieve: if has_ending { Sieve::of(&glob.text) } else { Sieve(u128::MAX) },
            words: vec![glob],
            ..Self::default()
        }
    }

    fn or(mut self, other: Self) -> Self {
        self.words.extend(other.words);
        self.concepts.extend(other.concepts);
        let (kinds, sieve) = (Kinds(self.kinds.0 | other.kinds.0), Sieve(self.sieve.0 | other.sieve.0));
        Self { tags: self.tags | other.tags, kinds, sieve, ..self }
    }

    pub fn has_word(&self, folded: &str) -> bool {
        self.sieve.may_have(folded) && self.words.iter().any(|glob| glob.matches(folded))
    }
}

/// A folded word that may have a `*` at either end.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Glob {
    text: String,
    open_start: bool,
    open_end: bool,
}

impl Glob {
    pub(super) fn new(word: &str) -> Glob {
        let inner = if word == "*" { word } else { word.trim_matches('*') };
        let is_open = |has_star: bool| has_star && inner.len() < word.len();
        Glob { text: fold(inner), open_start: is_open(word.starts_with('*')), open_end: is_open(word.ends_with('*')) }
    }

    /// One of the [edges](Edge::of) of every word that it matches.
    pub fn edge(&self) -> Edge {
        let [first, last, any] = Edge::of(&self.text);
        match (self.open_start, self.open_end) {
            (false, _) => first,
            (true, false) => last,
            (true, true) => any,
        }
    }

    pub fn matches(&self, folded: &str) -> bool {
        // Most words differ in the first byte that is looked at, which a call of `memcmp` would take long to say.
        let (word, text) = (folded.bytes(), self.text.bytes());
        match (self.open_start, self.open_end) {
            (false, false) => folded == self.text,
            (true, false) => word.len() >= text.len() && word.rev().zip(text.rev()).all(|(a, b)| a == b),
            (false, true) => word.len() >= text.len() && word.zip(text).all(|(a, b)| a == b),
            (true, true) => folded.contains(&self.text),
        }
    }
}

/// An outer byte of a word, by which globs are filed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edge {
    First(Option<u8>),
    Last(Option<u8>),
    Any,
}

impl Edge {
    pub fn of(folded: &str) -> [Self; 3] {
        [Self::First(folded.bytes().next()), Self::Last(folded.bytes().next_back()), Self::Any]
    }
}

/// What `[…]` can test. A chunk has the tag and the shape of its head.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Feature {
    Case,
    Number,
    Gender,
    /// Case, number and gender at once.
    Agreement,
    Tag,
    Shape,
}

impl Feature {
    /// The values that it can be tested for, each with its bits.
    pub fn values(self) -> Vec<(&'static str, u64)> {
        let cells = |values: &[(&'static str, Cells)]| {
            values.iter().map(|&(name, cells)| (name, cells.bits().into())).collect()
        };
        match self {
            Self::Case => cells(
                &[("nom", Case::Nom), ("gen", Case::Gen), ("dat", Case::Dat), ("acc", Case::Acc)]
                    .map(|(name, case)| (name, Cells::case(case))),
            ),
            Self::Number => cells(&[("sing", Cells::SINGULAR), ("plur", Cells::PLURAL)]),
            Self::Gender => cells(&[("masc", Cells::MASCULINE), ("fem", Cells::FEMININE), ("neut", Cells::NEUTER)]),
            Self::Agreement => Vec::new(),
            Self::Tag => Tag::ALL.iter().map(|&tag| (tag.name(), Tags::from(tag).bits())).collect(),
            Self::Shape => (0..).zip(Shape::VARIANTS).map(|(bit, &name)| (name, 1 << bit)).collect(),
        }
    }
}

impl Alphabet for Chunks {
    type Symbol = Symbol;
    type Feature = Feature;
    /// A set of readings, tags or shapes, one to a bit.
    type Value = u64;
    type Start = Start;

    fn start(symbol: &Symbol) -> Start {
        let is_plain = symbol.concepts.is_empty();
        let (tags, kinds) = if is_plain { (symbol.tags, symbol.kinds) } else { (Tags::ANY, Kinds::ANY) };
        Start { tags, kinds, words: symbol.sieve }
    }

    fn unify(left: &u64, right: &u64) -> Option<u64> {
        Some(left & right).filter(|&both| both != 0)
    }
}

/// The names that `chunk` and `repair` rules can use.
pub struct Names(pub Library);

impl Vocabulary<Chunks> for Names {
    fn symbol(&self, atom: &Atom) -> Result<Symbol, Refusal> {
        let none = Symbol::default();
        match atom {
            Atom::Name(name) => match (Tag::from_name(name), name.parse::<ChunkKind>()) {
                (Some(tag), _) => Ok(Symbol { tags: tag.into(), ..none }),
                (_, Ok(kind)) => Ok(Symbol { kinds: Kinds(1 << kind as u8), ..none }),
                _ if self.0.rule(name).is_ok() => {
                    Err(format!("`{name}` is a rule; call it as `@{name}`").as_str().into())
                }
                _ => {
                    let known = Tag::ALL.iter().map(|tag| tag.name()).chain(ChunkKind::VARIANTS.iter().copied());
                    Err(Refusal::unknown(format!("`{name}` is neither a tag nor a kind of chunk"), name, known))
                }
            },
            Atom::Word(word) if word.contains(char::is_whitespace) => Err("put each word in quotes of its own".into()),
            Atom::Word(word) => Ok(Symbol::word(Glob::new(word))),
            Atom::Path(written) => Ok(Symbol { concepts: self.0.path(written)?.to_vec(), ..none }),
            Atom::Any | Atom::Call(_) => Ok(Symbol { tags: Tags::ANY, kinds: Kinds::ANY, ..none }),
        }
    }

    fn union(&self, atoms: &[&Atom]) -> Option<Symbol> {
        atoms.iter().try_fold(Symbol::default(), |union, atom| Some(union.or(self.symbol(atom).ok()?)))
    }

    fn feature(&self, name: &str) -> Result<Feature, Refusal> {
        name.parse().map_err(|_| not_among(name, Feature::VARIANTS))
    }

    fn value(&self, feature: Feature, name: &str) -> Result<u64, Refusal> {
        let values = feature.values();
        match values.iter().find(|(known, _)| *known == name) {
            Some(&(_, value)) => Ok(value),
            None if feature == Feature::Agreement => Err("`agreement` takes a variable, as in [agreement=$a]".into()),
            None if feature == Feature::Tag => {
                Err(Refusal::unknown(format!("`{name}` is not a tag"), name, values.iter().map(|it| it.0)))
            }
            None => Err(not_among(name, &values.iter().map(|&(known, _)| known).collect::<Vec<_>>())),
        }
    }

    fn rule(&self, name: &str) -> Result<&[Expr], Refusal> {
        self.0.rule(name)
    }
}

pub(super) fn not_among(name: &str, known: &[&str]) -> Refusal {
    Refusal::unknown(format!("`{name}` is not one of {}", known.join(", ")), name, known.iter().copied())
}
