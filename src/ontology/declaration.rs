//! What a file says of a concept, whatever the file's format.

use std::fmt;
use std::sync::{Arc, OnceLock};

use enumset::{EnumSet, EnumSetType};

use crate::syntax::{FileId, Key, Name, Place, Span};
use crate::text::{Language, Phrase, number};

/// A declaration at its place. Its own lines count from `line`, so it can be kept when the lines above it move.
#[derive(Clone, Debug)]
pub struct Site {
    pub file: FileId,
    pub line: u32,
    /// The index, among the sites of its file, of the one that it is nested in.
    pub parent: Option<u32>,
    pub declaration: Arc<Declaration>,
}

impl Site {
    pub fn place(&self, span: Span) -> Place {
        Place { file: self.file, span: Span { line: self.line + span.line, ..span } }
    }
}

#[derive(Debug, PartialEq)]
pub struct Declaration {
    pub kind: Kind,
    pub name: Label,
    /// An OBO term's id, which stands for its path.
    pub id: Option<Label>,
    pub synonyms: Vec<Label>,
    pub codes: Vec<Label>,
    pub definition: Option<Box<str>>,
    pub role: Option<Box<str>>,
    /// The range of a number, or the interval of a value.
    pub numeric: Option<Box<Numeric>>,
    pub flags: EnumSet<Flag>,
    pub references: Vec<Reference>,
}

impl Declaration {
    pub fn new(kind: Kind, name: Label) -> Self {
        Self {
            kind,
            name,
            id: None,
            synonyms: Vec::new(),
            codes: Vec::new(),
            definition: None,
            role: None,
            numeric: None,
            flags: EnumSet::empty(),
            references: Vec::new(),
        }
    }
}

#[derive(Debug, EnumSetType, strum::Display, strum::EnumString, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Group,
    Symptom,
    Factor,
    Disease,
    Characteristic,
    /// A shared set of values.
    Values,
    Value,
    Number,
    /// A term of an OBO file: a finding, unless a characteristic uses it.
    Term,
}

impl Kind {
    pub const FINDINGS: EnumSet<Self> = enumset::enum_set!(Self::Symptom | Self::Factor | Self::Disease | Self::Term);
}

#[derive(Debug, EnumSetType)]
pub enum Flag {
    Normal,
    Neutral,
    Required,
    Deprecated,
}

/// A name, a synonym or a code, and where it is written.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: Box<str>,
    pub key: Key,
    pub span: Span,
    phrase: OnceLock<Arc<Phrase>>,
}

impl Label {
    pub fn new(text: impl Into<Box<str>>, span: Span) -> Self {
        let text = text.into();
        Self { key: Key::of(&text), text, span, phrase: OnceLock::new() }
    }

    pub fn of(name: &Name, line: u32) -> Self {
        Self { text: name.text.clone(), key: name.key, span: Span::new(line, &name.columns), phrase: OnceLock::new() }
    }

    /// One that is made anew at every edit, as those of rules are.
    pub fn recurring(name: &Name, line: u32, language: Language) -> Self {
        Self { phrase: Phrase::remembered(language, &name.text).into(), ..Self::of(name, line) }
    }

    /// Its words, which are analysed once: a file belongs to one project, and a project has one language.
    pub fn phrase(&self, language: Language) -> &Phrase {
        self.phrase.get_or_init(|| Arc::new(Phrase::new(language, &self.text)))
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.span) == (&other.text, other.span)
    }
}

#[derive(Debug, PartialEq)]
pub struct Reference {
    pub relation: Relation,
    /// A path or an ending of one; never empty.
    pub path: Vec<Label>,
}

#[derive(Debug, PartialEq)]
pub enum Relation {
    Is,
    Use,
    Implies { characteristic: Option<Box<Label>> },
    ReplacedBy,
}

/// `0..10 points`. Any of the three parts may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numeric {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub unit: Option<Box<str>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumericError {
    #[error("`{0}` is not a number or a range such as `0..10`")]
    Malformed(String),
    #[error("the range is empty: its lower bound is above its upper one")]
    Reversed,
}

impl Numeric {
    pub fn range(&self) -> std::ops::RangeInclusive<f64> {
        self.min.unwrap_or(f64::NEG_INFINITY)..=self.max.unwrap_or(f64::INFINITY)
    }
}

impl std::str::FromStr for Numeric {
    type Err = NumericError;

    fn from_str(text: &str) -> Result<Self, NumericError> {
        let text = text.trim().replace(" .. ", "..");
        let unit = |unit: &str| Some(unit.trim().trim_matches('"')).filter(|it| !it.is_empty()).map(Box::from);
        if !text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '.' | '-')) {
            return Ok(Self { unit: unit(&text), ..Self::default() });
        }
        let (range, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        let bound = |bound: &str| match bound {
            "" => Ok(None),
            _ => number(bound).map(Some).ok_or_else(|| NumericError::Malformed(range.to_owned())),
        };
        let (min, max) = range.split_once("..").unwrap_or((range, range));
        match (bound(min)?, bound(max)?) {
            (Some(min), Some(max)) if min > max => Err(NumericError::Reversed),
            (min, max) => Ok(Self { min, max, unit: unit(rest) }),
        }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = |bound: Option<f64>| bound.map(|it| it.to_string()).unwrap_or_default();
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => write!(f, "{min}")?,
            (min, max) => write!(f, "{}..{}", bound(min), bound(max))?,
        }
        self.unit.iter().try_for_each(|unit| write!(f, " {unit}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_read_as_people_type_them() {
        let read = |text: &str| text.parse::<Numeric>().map(|numeric| numeric.to_string());
        assert_eq!(read("37,1 .. 38 °C").unwrap(), "37.1..38 °C");
        assert_eq!(read("-5..").unwrap(), "-5..");
        assert_eq!(read("times a day").unwrap(), ".. times a day");
        assert_eq!(read("0-10 points"), Err(NumericError::Malformed("0-10".into())));
        assert_eq!(read("10..0"), Err(NumericError::Reversed));
    }
}
