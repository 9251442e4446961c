//! Reads a quantity: "7-8 баллов", "2-х дней", "150-160/90 мм рт. ст.", "more than 30 minutes".

use super::{Limits, Quantity};
use crate::ontology::Concepts;
use crate::rules::Bound;
use crate::terms::atom::{Atom, Class};
use crate::terms::inquiry::Inquiry;
use crate::terms::lexicon::Sense;
use crate::terms::matching::Match;
use crate::terms::scale::Measure;
use crate::text::{Case, Cells, Gap, Pos, Token, TokenKind, is_hyphen, number};

/// A quantity at the start of some matches.
pub(in crate::terms) struct Read {
    pub quantity: Quantity,
    pub concepts: Concepts,
    /// How many matches it takes.
    pub length: usize,
}

#[derive(Clone, Copy)]
pub(in crate::terms) struct Reader<'a> {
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
        let numbers = greatest.map(|it| (Limits::exactly(it), None)).or_else(|| self.numbers());
        let unit = self.unit();
        let several = !cells.meets(Cells::SINGULAR);
        let unstated = Limits { min: Some(if several { 2.0 } else { 1.0 }), max: (!several).then_some(1.0) };
        let (limits, over) = numbers.or(unit.map(|_| (unstated, None)))?;
        let is_inverted = numbers.is_none() && cells.has(Case::Gen) && cells != Cells::ALL;
        let later = unit.and_then(|_| {
            let with_half = self.attempt(Self::half).map(|half| limits.plus(half));
            with_half.or_else(|| is_inverted.then(|| self.attempt(Self::estimate))?)
        });
        let (mut limits, bare) = (later.unwrap_or(limits), numbers.is_none() && later.is_none() && bound.is_none());
        match bound {
            Some(Bound::Min) => limits.max = None,
            Some(_) => limits = Limits { min: None, max: limits.max.or(limits.min) },
            None => {}
        }
        let is_single = limits.min.is_some() && limits.max.is_some() && over.is_none();
        let unit = unit.map(|unit| &self.lexicon.units[unit as usize]);
        let concepts = self.lexicon.scales(Measure { ends: limits.ends(), is_single, unit: unit.map(|it| it.key) });
        let quantity = Quantity { min: limits.min, max: limits.max, over, dimensions, unit: unit.cloned(), bare };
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
