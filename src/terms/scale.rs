//! The concepts that numbers can be.

use std::ops::RangeInclusive;

use super::Unit;
use crate::ontology::{ConceptId, Kind, Numeric, Ontology};
use crate::syntax::Key;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scale {
    pub concept: ConceptId,
    pub unit: Option<Unit>,
    pub is_interval: bool,
    pub range: RangeInclusive<f64>,
    /// The ranges of its siblings that have another unit.
    pub rivals: Vec<RangeInclusive<f64>>,
}

/// All of a quantity that decides which scales it is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    /// The least and the greatest of the numbers that it names.
    pub ends: [f64; 2],
    /// It is no open range, and no pair such as a blood pressure.
    pub is_single: bool,
    pub unit: Option<Key>,
}

impl Scale {
    pub fn new(ontology: &Ontology, concept: ConceptId, numeric: &Numeric, unit: Option<Unit>) -> Self {
        let is_interval = ontology[concept].kind() != Kind::Number;
        let siblings = ontology[concept].home.iter().filter(|_| !is_interval).flat_map(|&it| &ontology[it].children);
        let numbers = siblings.map(|&it| &ontology[it]).filter(|it| it.kind() == Kind::Number);
        let rivals = numbers.filter_map(|it| it.numeric()).filter(|it| unit.is_some() && it.unit != numeric.unit);
        Self { concept, rivals: rivals.map(Numeric::range).collect(), range: numeric.range(), unit, is_interval }
    }

    pub fn takes(&self, &Measure { ends: [least, most], is_single, unit }: &Measure) -> bool {
        let lies_in = |range: &RangeInclusive<f64>| (*range.start() <= least) & (most <= *range.end());
        let is_on_it = || (is_single | !self.is_interval) & lies_in(&self.range);
        match (unit, &self.unit) {
            (Some(unit), Some(own)) => own.key == unit && is_on_it(),
            (Some(_), None) => self.is_interval && is_on_it(),
            // A number with no unit is on a scale only if no other unit could be meant there.
            (None, _) => is_on_it() && !self.rivals.iter().any(lies_in),
        }
    }
}
