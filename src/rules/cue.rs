//! `cue` rules: the words that deny a finding, doubt it, or give it to someone else.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::extract::{ExtractPattern, Names, Needs};
use super::pattern::{Expr, Name, Pattern, PatternError};
use super::{Compiler, Origin, Reach, labels};
use crate::ontology::Label;
use crate::syntax::{Keyword, Node, closest};
use crate::text::Cells;

#[derive(Debug)]
pub struct Cue {
    pub origin: Origin,
    pub status: Status,
    pub reach: Reach,
    /// The cases that it governs, which tell how far a list goes. Empty if it names none.
    pub cases: Cells,
    pub phrases: Vec<(CueRole, Label)>,
    /// It has a `contrast` field.
    pub has_contrast: bool,
    /// Their roles are indices into [`CueRole::FIELDS`].
    pub patterns: Vec<ExtractPattern>,
}

/// What the text says of a finding. Where several cues cover it, the greatest wins, so a denial always does.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    #[default]
    Present,
    /// The mention says nothing about the patient, and is no finding.
    #[serde(skip)]
    Ignored,
    Possible,
    Hypothetical,
    OtherPerson,
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CueRole {
    Before,
    /// It stands before its findings, and counts only at the start of a clause: "Should fever occur".
    Leading,
    After,
    /// It counts only as the whole answer to a label: "Fever: N".
    Answer,
    /// It is inside the term that it covers: "afebrile".
    Within,
    /// No cue of its status begins in it, or covers a finding in it.
    Except,
    Until,
    /// It takes its clause out of the cue's list.
    Unless,
    /// It closes a list that the cue covers whole.
    Through,
    /// A value after it is affirmed of the finding that is denied before it.
    Contrast,
}

impl CueRole {
    /// The fields that list phrases. They are the labels of a pattern too.
    pub const FIELDS: [(Keyword, Self); 9] = [
        (Keyword::Before, Self::Before),
        (Keyword::Leading, Self::Leading),
        (Keyword::After, Self::After),
        (Keyword::Answer, Self::Answer),
        (Keyword::Except, Self::Except),
        (Keyword::Until, Self::Until),
        (Keyword::Unless, Self::Unless),
        (Keyword::Through, Self::Through),
        (Keyword::Contrast, Self::Contrast),
    ];

    /// Those of the labels of a cue's pattern, in their order.
    pub fn all_of(pattern: &ExtractPattern) -> impl Iterator<Item = Self> {
        pattern.roles.iter().map(|&field| Self::FIELDS[field].1)
    }

    pub fn gives_status(self) -> bool {
        matches!(self, Self::Before | Self::Leading | Self::After | Self::Answer | Self::Within)
    }

    /// It only shapes the scopes of its own rule.
    pub fn bounds(self) -> bool {
        matches!(self, Self::Until | Self::Unless | Self::Through | Self::Contrast)
    }

    pub fn looks_ahead(self) -> bool {
        matches!(self, Self::Before | Self::Leading)
    }

    /// Of such phrases that overlap, only the longest counts. The others are ordinary words in most places.
    pub fn vies(self) -> bool {
        matches!(self, Self::Before | Self::After | Self::Within | Self::Except)
    }
}

impl Compiler {
    pub(super) fn cue(&mut self, node: Node, names: &Names) -> Option<Cue> {
        let (origin, faults) = (Origin::of(node)?, self.problems.len());
        let (mut status, mut reach, mut phrases) = (None, Reach::Clause, Vec::new());
        let (mut cases, mut patterns) = (Cells::NONE, Vec::new());
        for (keyword, field) in node.fields() {
            match keyword {
                Keyword::Status => status = self.choice(field),
                Keyword::Reach => reach = self.choice(field).unwrap_or(reach),
                Keyword::Via => {
                    cases =
                        self.via(field).iter().filter_map(|via| via.case).fold(cases, |all, it| all | Cells::case(it))
                }
                Keyword::Match => patterns.extend(self.compiled(field, |expr| pattern(expr, names))),
                _ => {
                    let role = CueRole::FIELDS.iter().find(|(it, _)| *it == keyword);
                    phrases.extend(
                        role.into_iter().flat_map(|&(_, role)| labels(field, self.language).map(move |it| (role, it))),
                    );
                }
            }
        }
        if status.is_none() && self.problems.len() == faults {
            self.invalid(origin.place, format!("the cue `{}` needs a `status`", origin.name));
        }
        let has_contrast = node.fields().any(|(keyword, _)| keyword == Keyword::Contrast);
        Some(Cue { origin, status: status?, reach, cases, phrases, has_contrast, patterns })
    }
}

fn pattern(expr: &Expr, names: &Names) -> Result<ExtractPattern, PatternError> {
    let pattern = Pattern::compile(expr, names)?;
    let fields = CueRole::FIELDS.map(|(keyword, _)| keyword.as_str());
    let role = |label: &Name| {
        fields.iter().position(|&it| it == label.text).ok_or_else(|| {
            let message = format!("in a cue, a label is one of {}", fields.join(", "));
            let guess = closest(&label.text, fields).map(str::to_owned);
            PatternError { guess, ..PatternError::new(label.range.clone(), message) }
        })
    };
    let roles: Vec<_> = pattern.labels().iter().map(role).collect::<Result<_, _>>()?;
    if roles.is_empty() {
        return Err(PatternError::new(expr.range.clone(), "label the words that are the cue, as in before:\"no\""));
    }
    Ok(ExtractPattern { pattern, roles, needs: Needs::default() })
}
