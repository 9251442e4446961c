//! `cue` rules: the words that deny a finding, doubt it, or give it to someone else.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{Compiler, Origin, Reach, labels};
use crate::ontology::Label;
use crate::syntax::{Keyword, Node};
use crate::text::Cells;

#[derive(Debug)]
pub struct Cue {
    pub origin: Origin,
    pub status: Status,
    pub reach: Reach,
    /// The cases that it governs, which tell how far a list goes. Empty if it names none.
    pub cases: Cells,
    pub phrases: Vec<(CueRole, Label)>,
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
    /// A longer phrase in which the cue's word is no cue.
    Except,
    Until,
    /// It takes its clause out of the cue's list.
    Unless,
    /// It closes a list that the cue covers whole.
    Through,
}

impl CueRole {
    pub fn gives_status(self) -> bool {
        matches!(self, Self::Before | Self::Leading | Self::After | Self::Answer | Self::Within)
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
    pub(super) fn cue(&mut self, node: Node) -> Option<Cue> {
        let (origin, faults) = (Origin::of(node)?, self.problems.len());
        let (mut status, mut reach, mut phrases) = (None, Reach::Clause, Vec::new());
        let mut cases = Cells::NONE;
        for (keyword, field) in node.fields() {
            let mut add = |role| phrases.extend(labels(field).map(|label| (role, label)));
            match keyword {
                Keyword::Status => status = self.choice(field),
                Keyword::Reach => reach = self.choice(field).unwrap_or(reach),
                Keyword::Via => {
                    cases =
                        self.via(field).iter().filter_map(|via| via.case).fold(cases, |all, it| all | Cells::case(it))
                }
                Keyword::Before => add(CueRole::Before),
                Keyword::After => add(CueRole::After),
                Keyword::Leading => add(CueRole::Leading),
                Keyword::Answer => add(CueRole::Answer),
                Keyword::Unless => add(CueRole::Unless),
                Keyword::Through => add(CueRole::Through),
                Keyword::Except => add(CueRole::Except),
                _ => add(CueRole::Until),
            }
        }
        if status.is_none() && self.problems.len() == faults {
            self.invalid(origin.place, format!("the cue `{}` needs a `status`", origin.name));
        }
        Some(Cue { origin, status: status?, reach, cases, phrases })
    }
}
