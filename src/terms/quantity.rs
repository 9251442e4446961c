//! Numbers with their ranges and units: "7-8 баллов", "2-х дней", "150-160/90 мм рт. ст.", "more than 30 minutes".

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::atom::{Atom, Class};
use super::inquiry::Inquiry;
use super::lexicon::Sense;
use super::matching::Match;
use super::scale::Measure;
use crate::ontology::{Concepts, Numeric};
use crate::rules::Bound;
use crate::text::{Case, Cells, Gap, Pos, Token, TokenKind, is_hyphen, number};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Quantity {
    #[serde(serialize_with = "plain")]
    pub min: Option<f64>,
    #[serde(serialize_with = "plain")]
    pub max: Option<f64>,
    /// The second number of a blood pressure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub over: Option<Limits>,
    /// Those of a size such as "10 x 7 mm", as they are written. `min` and `max` are then the greatest.
    #[serde(default, skip_serializing_if = "<[f64]>::is_empty", serialize_with = "all_plain")]
    pub dimensions: Box<[f64]>,
    /// The unit's first name.
    pub unit: Option<Arc<str>>,
    /// The text has a unit and no number, as in "for a week".
    #[serde(skip)]
    pub bare: bool,
}

/// Equal for a single number. An open range, such as "more than 30", lacks one.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Limits {
    #[serde(serialize_with = "plain")]
    pub min: Option<f64>,
    #[serde(serialize_with = "plain")]
    pub max: Option<f64>,
}

/// Writes 7 and not 7.0.
fn plain<S: serde::Serializer>(value: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *value {
        Some(value) if value == f64::from(value as u32) => serializer.serialize_some(&(value as u32)),
        Some(value) if value.abs() < 1e15 && value == value as i64 as f64 => serializer.serialize_some(&(value as i64)),
        value => serde::Serialize::serialize(&value, serializer),
    }
}

fn all_plain<S: serde::Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(serde::Serialize)]
    struct Plain(#[serde(serialize_with = "plain")] Option<f64>);
    serializer.collect_seq(values.iter().map(|&value| Plain(Some(value))))
}

impl Quantity {
    pub fn limits(&self) -> Limits {
        Limits { min: self.min, max: self.max }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |Limits { min, max }| Numeric { min, max, unit: None };
        match &*self.dimensions {
            [] => write!(f, "{}", range(self.limits()))?,
            dimensions => write!(f, "{}", dimensions.iter().format("x"))?,
        }
        self.over.iter().try_for_each(|&over| write!(f, "/{}", range(over)))?;
        self.unit.iter().try_for_each(|unit| write!(f, " {unit}"))
    }
}

impl Limits {
    fn exactly(value: f64) -> Self {
        Self { min: Some(value), max: Some(value) }
    }

    fn up_to(self, other: Self) -> Self {
        let least = |a: Option<f64>, b: Option<f64>| a.zip(b).map(|(a, b)| a.min(b));
        Self { min: least(self.min, other.min), max: self.max.zip(other.max).map(|(a, b)| a.max(b)) }
    }

    fn plus(self, more: f64) -> Self {
        Self { min: self.min.map(|it| it + more), max: self.max.map(|it| it + more) }
    }

    fn ends(self) -> [f64; 2] {
        [self.min.or(self.max), self.max.or(self.min)].map(Option::unwrap_or_default)
    }
}

/// A quantity at the start of some matches.
pub(super) struct Read {
    pub quantity: Quantity,
    pub concepts: Concepts,
    /// How many matches it takes.
    pub length: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub lexicon: &'a Inquiry<'a>,
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub atoms: &'a [Atom],
    pub rest: &'a [Match],
}

impl Reader<'_> {
    pub fn read(mut self) -> Option<Read> {
        let length = self.rest.len();
        let bound = [Bound::Min, Bound::Max]
            .into_iter()
            .find(|&bound| self.sense(|it| (it == Sense::Bound(bound)).then_some(())).is_some());
        let cells = self.atoms[self.rest.first()?.head as usize].grammar.likely;
        let dimensions = self.attempt(Self::dimensions).unwrap_or_default();
        let greatest = dimensions.iter().copied().reduce(f64::max);
        let mut numbers = greatest.map(|it| (Limits::exactly(it), None)).or_else(|| self.numbers());
        let unit = self.unit();
        let several = !cells.meets(Cells::SINGULAR);
        let unstated = Limits { min: Some(if several { 2.0 } else { 1.0 }), max: (!several).then_some(1.0) };
        let (mut limits, over) = numbers.or(unit.map(|_| (unstated, None)))?;
        if unit.is_some() {
            let is_genitive = cells.has(Case::Gen) && cells != Cells::ALL;
            let after = self.attempt(Self::half).map(|half| limits.plus(half));
            let after = after.or_else(|| (numbers.is_none() && is_genitive).then(|| self.attempt(Self::estimate))?);
            (limits, numbers) = after.map_or((limits, numbers), |it| (it, Some((it, over))));
        }
        match bound {
            Some(Bound::Min) => limits.max = None,
            Some(_) => limits = Limits { min: None, max: limits.max.or(limits.min) },
            None => {}
        }
        let is_single = limits.min.is_some() && limits.max.is_some() && over.is_none();
        let unit = unit.map(|unit| &self.lexicon.units[unit as usize]);
        let concepts = self.lexicon.scales(Measure { ends: limits.ends(), is_single, unit: unit.map(|it| it.key) });
        let unit = unit.map(|unit| Arc::clone(&unit.name));
        let (Limits { min, max }, bare) = (limits, numbers.is_none() && bound.is_none());
        let quantity = Quantity { min, max, over, dimensions, unit, bare };
        Some(Read { quantity, concepts, length: length - self.rest.len() })
    }

    fn numbers(&mut self) -> Option<(Limits, Option<Limits>)> {
        let first = self.range()?;
        let Some(over) = self.attempt(|it| it.slash().and_then(|()| it.number())) else { return Some((first, None)) };
        let Some(next) = self.attempt(|it| it.dash().and_then(|()| it.number())) else {
            return Some((first, Some(over)));
        };
        Some(match self.attempt(|it| it.slash().and_then(|()| it.number())) {
            // 140/80-160/90
            Some(last) => (first.up_to(next), Some(over.up_to(last))),
            // 140-160/80-90
            None => (first, Some(over.up_to(next))),
        })
    }

    /// They are read only before a unit of length, since "3 x 500 mg" is no size.
    fn dimensions(&mut self) -> Option<Box<[f64]>> {
        let text = self.text;
        let times = |it: &mut Self| {
            it.take(|found, _, token| {
                let is_sign = matches!(token.text(text), "x" | "X" | "х" | "Х" | "×" | "*");
                (is_sign || found.senses.contains(&Sense::Bound(Bound::Over))).then_some(())
            })
        };
        times(&mut Self { rest: self.rest.get(1..)?, ..*self })?;
        let mut dimensions = vec![self.digits()?];
        dimensions.extend(std::iter::from_fn(|| self.attempt(|it| times(it).and_then(|()| it.digits()))));
        let unit = &self.lexicon.units[{ *self }.unit()? as usize];
        (unit.is_length && dimensions.len() > 1).then(|| dimensions.into())
    }

    fn range(&mut self) -> Option<Limits> {
        let first = self.number()?;
        Some(self.attempt(|it| it.dash().and_then(|()| it.number())).map_or(first, |last| first.up_to(last)))
    }

    /// "two weeks and a half", but not "two weeks and half a day".
    fn half(&mut self) -> Option<f64> {
        self.sense(|sense| (sense == Sense::Conjunction).then_some(()))?;
        self.take(|_, atom, _| atom.grammar.pos.contains(Pos::Det).then_some(()));
        self.numeral()?.max.filter(|&part| part < 1.0 && self.is_last())
    }

    /// A number after its unit is a rough one: "лет десять".
    fn estimate(&mut self) -> Option<Limits> {
        let first = self.numeral()?;
        let limits = self.numeral().map_or(first, |last| first.up_to(last));
        self.is_last().then_some(limits)
    }

    /// No noun follows, which the number would count.
    fn is_last(&self) -> bool {
        self.rest.first().is_none_or(|next| !self.atoms[next.head as usize].grammar.is_noun())
    }

    fn numeral(&mut self) -> Option<Limits> {
        let numerals = &self.lexicon.numerals;
        let index = self.sense(|sense| if let Sense::Numeral(index) = sense { Some(index as usize) } else { None })?;
        Some(Limits { min: numerals[index].min, max: numerals[index].max })
    }

    fn number(&mut self) -> Option<Limits> {
        if let Some(worded) = self.numeral() {
            return Some(worded);
        }
        let value = self.digits()?;
        self.attempt(Self::ending);
        Some(Limits::exactly(value))
    }

    fn digits(&mut self) -> Option<f64> {
        let text = self.text;
        self.take(|found, atom, token| {
            (atom.class == Class::Number && found.atoms.len() == 1).then(|| number(token.text(text)))?
        })
    }

    /// The case ending of a number: "2-х", "5ти", "2 х". The "no" of "38 no cough" is none.
    fn ending(&mut self) -> Option<()> {
        let hyphen = self.sign(is_hyphen).is_some();
        let text = self.text;
        self.take(|found, atom, token| {
            let short = !atom.is_sign() && atom.class != Class::Number && token.text(text).chars().nth(2).is_none();
            let unit = found.senses.iter().any(|sense| matches!(sense, Sense::Unit(_)));
            let is_tied = token.gap == Gap::None;
            let is_word = !is_tied && !atom.words.is_empty() && token.text(text).chars().nth(1).is_some();
            (short && !unit && (found.senses.is_empty() && !is_word || hyphen && is_tied)).then_some(())
        })
    }

    fn unit(&mut self) -> Option<u32> {
        let unit = |it: &mut Self| it.sense(|sense| if let Sense::Unit(unit) = sense { Some(unit) } else { None });
        unit(self).or_else(|| self.attempt(|it| it.sign(|sign| is_hyphen(sign) || sign == '/').and_then(|()| unit(it))))
    }

    fn dash(&mut self) -> Option<()> {
        self.sign(is_hyphen).or_else(|| self.sense(|sense| (sense == Sense::Bound(Bound::To)).then_some(())))
    }

    fn slash(&mut self) -> Option<()> {
        let word = |it: &mut Self| it.sense(|sense| (sense == Sense::Bound(Bound::Over)).then_some(()));
        self.sign(|sign| matches!(sign, '/' | '\\')).or_else(|| word(self))
    }

    fn sign(&mut self, wanted: impl Fn(char) -> bool) -> Option<()> {
        self.take(|found, _, token| {
            matches!(token.kind, TokenKind::Sign(sign) if wanted(sign) && found.atoms.len() == 1).then_some(())
        })
    }

    fn sense<T>(&mut self, wanted: impl Fn(Sense) -> Option<T>) -> Option<T> {
        self.take(|found, _, _| found.senses.iter().find_map(|&sense| wanted(sense)))
    }

    fn take<T>(&mut self, wanted: impl Fn(&Match, &Atom, Token) -> Option<T>) -> Option<T> {
        let (found, rest) = self.rest.split_first()?;
        let atom = &self.atoms[found.own.start as usize];
        let value = wanted(found, atom, self.tokens[atom.token as usize])?;
        self.rest = rest;
        Some(value)
    }

    /// Reads on only if all of `read` succeeds.
    fn attempt<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }
}
