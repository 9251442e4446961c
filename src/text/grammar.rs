//! Parts of speech, cases, and agreement.

use std::ops::{BitAnd, BitOr};

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantArray};

use crate::syntax::Key;

/// The parts of speech of Universal Dependencies.
#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Pos {
    Adj,
    Adp,
    Adv,
    Aux,
    Cconj,
    Det,
    Intj,
    Noun,
    Num,
    Part,
    Pron,
    Propn,
    Punct,
    Sconj,
    Sym,
    Verb,
    X,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Case {
    Nom,
    Gen,
    Dat,
    Acc,
    Ins,
    Loc,
}

/// A set of cells of the declension table: each case in three genders and the plural.
/// Two words agree if they have a cell in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u32);

impl Cells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0xff_ffff);
    pub const MASCULINE: Self = Self(0x11_1111);
    pub const FEMININE: Self = Self(0x22_2222);
    pub const NEUTER: Self = Self(0x44_4444);
    pub const SINGULAR: Self = Self(0x77_7777);
    pub const PLURAL: Self = Self(0x88_8888);

    pub const fn case(case: Case) -> Self {
        Self(0xf << (4 * case as u32))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn has(self, case: Case) -> bool {
        self.meets(Self::case(case))
    }

    /// The same cases, in any gender and number.
    pub fn any_gender(self) -> Self {
        let pairs = self.0 | self.0 >> 1;
        Self(((pairs | pairs >> 2) & Self::MASCULINE.0) * 0xf)
    }

    /// The same genders, in any case. The plural has none, and counts as a fourth.
    pub fn any_case(self) -> Self {
        let genders = (0..6).fold(0, |genders, case| genders | self.0 >> (4 * case) & 0xf);
        Self(genders * Self::MASCULINE.0)
    }

    /// The same numbers, in any case and gender.
    pub fn any_of_number(self) -> Self {
        [Self::SINGULAR, Self::PLURAL].into_iter().filter(|&number| self.meets(number)).fold(Self::NONE, Self::bitor)
    }

    /// What both allow, or `self` if they clash: real texts are full of wrong endings.
    pub fn narrowed(self, other: Self) -> Self {
        if self.meets(other) { self & other } else { self }
    }

    pub const fn bits(self) -> u32 {
        self.0
    }

    pub(super) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn cases(self) -> impl Iterator<Item = Case> {
        Case::iter().filter(move |&case| self.has(case))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One way to read a word form.
#[derive(Clone, Debug)]
pub struct Reading {
    pub lemma: Box<str>,
    /// What the forms of one word share. A term's words are matched by it.
    pub key: Key,
    /// A participle is an adjective.
    pub pos: Pos,
    /// Empty if the word doesn't decline, and full if it could be in any case.
    pub cells: Cells,
    pub probability: f32,
}

impl Reading {
    /// `Case=Loc|Gender=Fem|Number=Sing`, as far as the reading decides them.
    pub fn features(&self) -> String {
        let only = |cells: Cells| !self.cells.is_empty() && self.cells & cells == self.cells;
        let case = Case::iter().find(|&case| only(Cells::case(case))).map(|case| format!("Case={case}"));
        let others = [
            (Cells::MASCULINE, "Gender=Masc"),
            (Cells::FEMININE, "Gender=Fem"),
            (Cells::NEUTER, "Gender=Neut"),
            (Cells::SINGULAR, "Number=Sing"),
            (Cells::PLURAL, "Number=Plur"),
        ];
        let others = others.into_iter().filter(|&(cells, _)| only(cells)).map(|(_, feature)| feature.to_owned());
        case.into_iter().chain(others).collect::<Vec<_>>().join("|")
    }
}

/// All readings of a word at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grammar {
    pub pos: EnumSet<Pos>,
    /// Its cells as a noun.
    pub noun: Cells,
    /// Its cells as an adjective.
    pub adjective: Cells,
    /// The cells of its likelier readings.
    pub likely: Cells,
}

impl Grammar {
    /// Of a word that shows nothing, such as an abbreviation.
    pub const ANY: Self = Self {
        pos: enumset::enum_set!(Pos::Noun | Pos::Adj),
        noun: Cells::ALL,
        adjective: Cells::ALL,
        likely: Cells::ALL,
    };

    /// Of a noun that doesn't decline.
    pub const NOUN: Self = Self { pos: enumset::enum_set!(Pos::Noun), adjective: Cells::NONE, ..Self::ANY };

    pub fn of(readings: &[Reading]) -> Self {
        let likely = readings.first().map_or(0.0, |reading| reading.probability / 3.0);
        readings.iter().fold(Self::default(), |sum, reading| {
            let when = |holds: bool| if holds { reading.cells } else { Cells::NONE };
            sum | Self {
                pos: reading.pos.into(),
                noun: when(matches!(reading.pos, Pos::Noun | Pos::Propn | Pos::X)),
                adjective: when(matches!(reading.pos, Pos::Adj | Pos::Det)),
                likely: when(reading.probability >= likely),
            }
        })
    }

    pub fn is_noun(self) -> bool {
        !self.noun.is_empty()
    }

    pub fn is_adjective(self) -> bool {
        !self.adjective.is_empty()
    }

    pub fn cells(self) -> Cells {
        self.noun | self.adjective
    }

    /// What is left of a noun's cases after an adjective that agrees with it: "головные боли" is no genitive.
    pub fn after(self, adjective: Self) -> Self {
        if adjective.is_noun() || !adjective.agrees_with(self) {
            return self;
        }
        let (noun, likely) = (self.noun & adjective.adjective, self.likely & adjective.adjective);
        Self { noun, adjective: Cells::NONE, likely: if likely.is_empty() { noun } else { likely }, ..self }
    }

    /// It can be an adjective of `noun`.
    pub fn agrees_with(self, noun: Self) -> bool {
        self.adjective.meets(noun.noun)
    }
}

impl BitOr for Grammar {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            pos: self.pos | other.pos,
            noun: self.noun | other.noun,
            adjective: self.adjective | other.adjective,
            likely: self.likely | other.likely,
        }
    }
}
