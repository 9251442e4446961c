//! Numbers with their ranges and units.

mod read;

use std::fmt;

use itertools::Itertools;
use smol_str::SmolStr;

pub(super) use self::read::{Read, Reader};
use crate::ontology::Numeric;
use crate::syntax::Key;

#[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
pub struct Quantity {
    #[serde(serialize_with = "plain")]
    pub min: Option<f64>,
    #[serde(serialize_with = "plain")]
    pub max: Option<f64>,
    /// The second number of a blood pressure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<Limits>,
    /// Those of a size such as "10 x 7 mm", as they are written. `min` and `max` are then the greatest.
    #[serde(skip_serializing_if = "<[f64]>::is_empty", serialize_with = "all_plain")]
    pub dimensions: Box<[f64]>,
    /// The unit's first name.
    #[schemars(with = "Option<String>")]
    pub unit: Option<Unit>,
    /// The text has a unit and no number, as in "for a week".
    #[serde(skip)]
    pub bare: bool,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(transparent)]
pub struct Unit {
    pub name: SmolStr,
    #[serde(skip)]
    pub key: Key,
    #[serde(skip)]
    pub is_length: bool,
}

/// Equal for a single number. An open range, such as "more than 30", lacks one.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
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
        self.unit.iter().try_for_each(|unit| write!(f, " {}", unit.name))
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
