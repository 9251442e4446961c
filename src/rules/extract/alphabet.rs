//! What the patterns of `extract` rules range over: the tokens and terms of any language, and German chunks.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use enumset::EnumSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};
use strum::{EnumIter, EnumMessage, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

use super::{Marks, Start};
use crate::ontology::PatternId;
use crate::rules::alphabet::{self as chunks, ChunkKind, Glob, not_among};
use crate::rules::pattern::{Alphabet, Atom, Expr, Refusal, Vocabulary};
use crate::rules::{Library, Reach, Side, Status};
use crate::syntax::{Key, Keyword, Node};
use crate::text::german::{Tag, Tags};
use crate::text::{Case, Cells, Deprel, Language, Pos, normal, tokenize};

/// The alphabet of tokens and terms.
#[derive(Debug)]
pub struct Terms;

/// It matches an item that any of its leaves does.
#[derive(Debug)]
pub struct Symbol {
    pub leaves: Vec<Leaf>,
    /// The tags that it matches in a tagged text, if it is nothing but tags and parts of speech.
    pub tags: Tags,
    /// One of its leaves can match a term.
    pub takes_terms: bool,
    /// One of its leaves matches a whole tagged word, and not only its first token.
    pub takes_words: bool,
    /// One of its leaves matches a chunk, a cue or a thing.
    pub takes_phrases: bool,
    /// A guess at how seldom it matches.
    pub(super) rarity: usize,
    /// Its number, which equal symbols share, and its bit in the [screen](super::Screen). They are given once all rules
    /// are compiled.
    pub(super) place: OnceLock<(u32, Marks)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Leaf {
    Any,
    Class(Class),
    Pos(Pos),
    Tag(Tag),
    Chunk(ChunkKind),
    /// The key of a form, or of a word in all its forms.
    Word(Key),
    Glob(Glob),
    Path(PatternId),
    /// A term that heads an instance of this type.
    Made(Key),
    /// A phrase by which the `cue` rule of this name gives its status.
    Cue(Key),
}

/// The doc comments are what the editor shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumIter, EnumMessage, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    /// A token of letters.
    Word,
    /// A word in lower case.
    Lower,
    /// A word that begins with a capital.
    Capitalised,
    /// A word in capitals, or one capital letter.
    Capitals,
    /// A token of digits.
    Digits,
    /// A punctuation mark or another sign.
    Sign,
    /// A symptom, a factor or a disease that is reported.
    Finding,
    /// A symptom that is reported.
    Symptom,
    /// A factor that is reported.
    Factor,
    /// A disease that is reported.
    Disease,
    /// A term that names a value.
    Value,
    /// A term that names a characteristic.
    Characteristic,
    /// A number with its range and unit.
    Quantity,
    /// A listed preposition.
    Preposition,
    /// A listed conjunction.
    Conjunction,
    /// A listed filler, an article or an auxiliary.
    Filler,
    /// A word of a cue.
    Cue,
    /// A word that the project lacks.
    Unknown,
}

/// What `[…]` can test. The doc comments are what the editor shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumIter, EnumMessage, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Feature {
    /// The cases that it can be in.
    Case,
    /// Singular or plural.
    Number,
    /// Its gender.
    Gender,
    /// Case, number and gender at once.
    Agreement,
    /// Its part of speech.
    Pos,
    /// Its STTS tag, in German.
    Tag,
    /// Its head word, in any form.
    Word,
    /// The name of its concept.
    Concept,
    /// The first name of a quantity's unit.
    Unit,
    /// A finding's status.
    Status,
    /// The characteristics to which a finding's own word gives a value, by a part of it or by `implies`.
    Own,
    /// The largest unit of the text that it begins.
    Opens,
    /// Its clause. Items with one variable are in one clause.
    Clause,
    /// The name of its `section` rule, in German.
    Section,
    /// In a branch: it hangs from the term before it, with this function.
    Down,
    /// In a branch: the term before it hangs from it, with this function.
    Up,
    /// In a branch: the first name of its preposition, or `none`.
    Via,
    /// In a branch: its side of the term before it.
    Order,
    /// In a branch: `clause` if it is in the clause of the term before it, or else `sentence`.
    Reach,
}

#[derive(Debug, Clone)]
pub enum Value {
    /// A set, one member to a bit.
    Bits(u64),
    /// Any of these names.
    Keys(SmallVec<[Key; 4]>),
}

impl Value {
    pub fn name(name: &str) -> Self {
        Self::key(Key::of(name))
    }

    pub fn key(key: Key) -> Self {
        Self::Keys(smallvec![key])
    }
}

impl Symbol {
    fn new(leaves: Vec<Leaf>, rarity: usize) -> Self {
        let add = |all: Tags, leaf: &Leaf| match *leaf {
            Leaf::Tag(tag) => Some(all | tag.into()),
            Leaf::Pos(pos) => Some(Tag::ALL.iter().filter(|it| it.pos() == pos).fold(all, |all, &it| all | it.into())),
            _ => None,
        };
        Self {
            tags: leaves.iter().try_fold(Tags::NONE, add).unwrap_or_default(),
            takes_terms: leaves.iter().any(|leaf| matches!(leaf, Leaf::Any | Leaf::Path(_) | Leaf::Class(_))),
            takes_words: leaves.iter().any(|leaf| matches!(leaf, Leaf::Any | Leaf::Pos(_) | Leaf::Tag(_))),
            takes_phrases: leaves.iter().any(|leaf| matches!(leaf, Leaf::Chunk(_) | Leaf::Cue(_) | Leaf::Made(_))),
            leaves,
            rarity,
            place: OnceLock::new(),
        }
    }

    pub fn mark(&self) -> Marks {
        self.place.get().map_or(Marks::MAX, |&(_, mark)| mark)
    }

    pub fn number(&self) -> Option<u32> {
        self.place.get().map(|&(number, _)| number)
    }
}

/// Short words are the common ones, and a class is in every sentence.
fn rarity(atom: &Atom) -> usize {
    match atom {
        Atom::Word(word) if !word.contains('*') => word.chars().count().min(6),
        Atom::Word(_) | Atom::Path(_) => 3,
        Atom::Name(_) | Atom::Any | Atom::Call(_) => 0,
    }
}

impl Leaf {
    /// The names that need no declaration.
    pub fn names() -> impl Iterator<Item = String> {
        let fixed = Class::VARIANTS
            .iter()
            .chain(ChunkKind::VARIANTS)
            .copied()
            .chain(Tag::ALL.iter().map(|tag| tag.name()))
            .map(str::to_owned);
        fixed.chain(EnumSet::<Pos>::all().iter().map(|pos| pos.to_string()))
    }

    /// The keys by which a written word is known: its form, with `#` for each digit too, and its dictionary forms.
    pub fn keys(language: Language, written: &str) -> SmallVec<[Key; 4]> {
        let form = normal(written);
        let mut keys = smallvec![Key::exact(&form)];
        if form.starts_with(char::is_alphabetic) {
            keys.extend(language.word(&form).readings.iter().map(|reading| reading.key));
        } else {
            keys.push(Key::exact(&form.replace(|it: char| it.is_ascii_digit(), "#")));
        }
        keys.dedup();
        keys
    }
}

impl Feature {
    /// The values that it can have; none if they are open, or if it takes only a variable.
    pub fn values(self) -> Vec<(String, Value)> {
        let named = |names: &[&str]| names.iter().map(|&name| (name.to_owned(), Value::name(name))).collect();
        let bits = |feature: chunks::Feature| {
            feature.values().into_iter().map(|(name, bits)| (name.to_owned(), Value::Bits(bits))).collect()
        };
        match self {
            Self::Case => Case::iter()
                .map(|it| (it.to_string().to_lowercase(), Value::Bits(Cells::case(it).bits().into())))
                .collect(),
            Self::Number => bits(chunks::Feature::Number),
            Self::Tag => bits(chunks::Feature::Tag),
            Self::Gender => bits(chunks::Feature::Gender),
            Self::Pos => EnumSet::<Pos>::all()
                .iter()
                .map(|it| (it.to_string(), Value::Bits(EnumSet::only(it).as_u64())))
                .collect(),
            Self::Status => named(Status::VARIANTS),
            Self::Opens => named(&["sentence", "clause", "nothing"]),
            Self::Down | Self::Up => named(&Deprel::ALL.iter().map(|it| it.name()).collect::<Vec<_>>()),
            Self::Order => named(Side::VARIANTS),
            Self::Reach => named(&Reach::VARIANTS[Reach::Clause as usize..=Reach::Sentence as usize]),
            Self::Agreement
            | Self::Clause
            | Self::Word
            | Self::Concept
            | Self::Unit
            | Self::Own
            | Self::Section
            | Self::Via => Vec::new(),
        }
    }
}

impl Alphabet for Terms {
    type Symbol = Arc<Symbol>;
    type Feature = Feature;
    type Value = Value;
    type Start = Start;

    fn start(symbol: &Arc<Symbol>) -> Start {
        Start { marks: if symbol.tags == Tags::NONE { symbol.mark() } else { 0 }, tags: symbol.tags }
    }

    fn unify(left: &Value, right: &Value) -> Option<Value> {
        match (left, right) {
            (Value::Bits(left), Value::Bits(right)) => (left & right != 0).then_some(Value::Bits(left & right)),
            (Value::Keys(left), Value::Keys(right)) => {
                let both: SmallVec<_> = left.iter().copied().filter(|key| right.contains(key)).collect();
                (!both.is_empty()).then_some(Value::Keys(both))
            }
            _ => None,
        }
    }

    fn meet(left: &Value, right: &Value) -> bool {
        match (left, right) {
            (Value::Keys(left), Value::Keys(right)) => left.iter().any(|key| right.contains(key)),
            _ => Self::unify(left, right).is_some(),
        }
    }
}

/// The names that `extract` rules can use, or those that `cue` rules can.
pub struct Names {
    library: Library,
    language: Language,
    /// What the rules declare, and the leaf that each of those names is.
    declared: Vec<Box<str>>,
    leaf: fn(Key) -> Leaf,
    /// What a message calls them.
    what: &'static str,
    /// Each call compiles the rule that it names again, so most atoms and values are asked for many times.
    /// Symbols are filed by the hash of their atoms.
    symbols: RefCell<FxHashMap<u64, Arc<Symbol>>>,
    values: RefCell<FxHashMap<Feature, Vec<(String, Value)>>>,
}

impl Names {
    pub fn for_extracts<'a>(library: Library, language: Language, rules: impl Iterator<Item = Node<'a>>) -> Self {
        let types = rules.flat_map(Node::fields).filter(|(keyword, _)| *keyword == Keyword::Makes);
        let declared = types.filter_map(|(_, field)| Some(field.name()?.text.clone())).collect();
        let (symbols, values) = Default::default();
        Self { library, language, declared, leaf: Leaf::Made, what: "type that a rule makes", symbols, values }
    }

    /// Cues are read before any thing is made.
    pub fn for_cues<'a>(self, rules: impl Iterator<Item = Node<'a>>) -> Self {
        let declared = rules.filter_map(|rule| Some(rule.name()?.text.clone())).collect();
        Self { declared, leaf: Leaf::Cue, what: "cue", symbols: RefCell::default(), ..self }
    }

    fn named(&self, name: &str) -> Result<Leaf, Refusal> {
        let made = || self.declared.iter().any(|it| **it == *name).then(|| (self.leaf)(Key::of(name)));
        let leaf = name
            .parse()
            .map(Leaf::Class)
            .or_else(|_| name.parse().map(Leaf::Pos))
            .or_else(|_| name.parse().map(Leaf::Chunk));
        leaf.ok().or_else(|| Tag::from_name(name).map(Leaf::Tag)).or_else(made).ok_or_else(|| {
            if self.library.rule(name).is_ok() {
                return format!("`{name}` is a rule; call it as `@{name}`").as_str().into();
            }
            let known: Vec<String> = Leaf::names().chain(self.declared.iter().map(|it| it.to_string())).collect();
            let message = format!("`{name}` is no class of words or terms, no part of speech and no {}", self.what);
            Refusal::unknown(message, name, known.iter().map(String::as_str))
        })
    }

    /// A dictionary form stands for all forms of its word, and any other form for itself alone.
    fn word(&self, written: &str) -> SmallVec<[Key; 4]> {
        let form = normal(written);
        let word = form.starts_with(char::is_alphabetic).then(|| self.language.word(&form));
        let cited =
            word.iter().map(|it| it.citation()).filter(|it| *it.lemma == *form || self.language != Language::Russian);
        std::iter::once(Key::exact(&form)).chain(cited.map(|it| it.key)).collect()
    }

    fn leaves(&self, atom: &Atom) -> Result<Vec<Leaf>, Refusal> {
        Ok(match atom {
            Atom::Name(name) => vec![self.named(name)?],
            Atom::Word(word) if word.len() > 1 && (word.starts_with('*') || word.ends_with('*')) => {
                vec![Leaf::Glob(Glob::new(word))]
            }
            Atom::Word(word) if tokenize(&word.replace('#', "0")).len() != 1 => {
                return Err("put each word and each sign in quotes of its own".into());
            }
            Atom::Word(word) => self.word(word).into_iter().map(Leaf::Word).collect(),
            Atom::Path(written) => self.library.path(written)?.iter().copied().map(Leaf::Path).collect(),
            Atom::Any | Atom::Call(_) => vec![Leaf::Any],
        })
    }

    fn united(&self, atoms: &[&Atom]) -> Result<Arc<Symbol>, Refusal> {
        Ok(Arc::clone(match self.symbols.borrow_mut().entry(FxBuildHasher.hash_one(atoms)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let leaves = atoms.iter().map(|atom| self.leaves(atom)).flatten_ok().try_collect()?;
                place.insert(Arc::new(Symbol::new(leaves, atoms.iter().map(|atom| rarity(atom)).min().unwrap_or(0))))
            }
        }))
    }
}

impl Vocabulary<Terms> for Names {
    fn symbol(&self, atom: &Atom) -> Result<Arc<Symbol>, Refusal> {
        self.united(&[atom])
    }

    fn union(&self, atoms: &[&Atom]) -> Option<Arc<Symbol>> {
        self.united(atoms).ok()
    }

    fn feature(&self, name: &str) -> Result<Feature, Refusal> {
        name.parse().map_err(|_| not_among(name, Feature::VARIANTS))
    }

    fn value(&self, feature: Feature, name: &str) -> Result<Value, Refusal> {
        let mut known = self.values.borrow_mut();
        let values = known.entry(feature).or_insert_with(|| feature.values());
        match (feature, values.iter().position(|(known, _)| known == name)) {
            (_, Some(at)) => Ok(values[at].1.clone()),
            (Feature::Word, _) => Ok(Value::Keys(self.word(name))),
            (Feature::Concept | Feature::Unit | Feature::Own | Feature::Section | Feature::Via, _) => {
                Ok(Value::name(name))
            }
            (Feature::Agreement | Feature::Clause, _) => {
                Err("this feature takes a variable, as in [agreement=$a]".into())
            }
            _ => Err(not_among(name, &values.iter().map(|(known, _)| known.as_str()).collect::<Vec<_>>())),
        }
    }

    fn rule(&self, name: &str) -> Result<&[Expr], Refusal> {
        self.library.rule(name)
    }
}
