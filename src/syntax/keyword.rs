//! The keywords, where each may stand, and what it means.

use strum::{Display, EnumIter, EnumMessage, EnumString, IntoStaticStr};

/// The first word of a statement. The doc comments are what the editor shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumMessage, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Keyword {
    /// A folder of findings, whose characteristics they all inherit.
    Group,
    /// A finding that describes the patient's state.
    Symptom,
    /// A finding that describes a risk.
    Factor,
    /// A finding that is a diagnosis.
    Disease,
    /// A property of every finding below its parent.
    Characteristic,
    /// A set of values that characteristics share.
    Values,
    /// A qualitative value.
    Value,
    /// A value that means all is well.
    Normal,

    /// A code in another terminology.
    Code,
    /// What the concept means.
    Definition,
    /// The role of the values in the output.
    Role,
    /// Takes in a set's values.
    Use,
    /// A numeric value: its range and unit.
    Number,
    /// Numbers in this range are this value.
    Interval,
    /// One more parent.
    Is,
    /// A value that the finding has unless the text gives another.
    Implies,
    /// The finding is reported only when it has a value.
    Neutral,
    /// The finding borrows this value from its neighbour in a list.
    Required,
    /// No longer found in text. A path names its replacement.
    Deprecated,

    /// A rule that links a tail to a head.
    Attach,
    /// A rule that makes one term of two neighbours.
    Join,
    /// A rule that sets the status of the findings near its words.
    Cue,
    /// A rule of the German chunker: a pattern over tags, words, terms and earlier chunks.
    Chunk,
    /// A rule that offers other chunks where the chunker may have gone wrong.
    Repair,
    /// A section of a letter, with the words of its headings.
    Section,
    /// A rule that finds a relation, or a thing such as a date.
    Extract,

    /// The paths of the head.
    Head,
    /// The paths of the tail.
    Tail,
    /// Words of which the head must hold one.
    HeadWord,
    /// Words of which the tail must hold one.
    TailWord,
    /// The kinds of concept that the head may be.
    HeadKind,
    /// The kinds of concept that the tail may be.
    TailKind,
    /// The paths of a neighbour that is kept as a qualifier.
    Part,
    /// The paths of a neighbour that is taken in and dropped.
    Frame,
    /// The preposition and the case.
    Via,
    /// The characteristic that the tail is filed under.
    As,
    /// The side of the head on which the other term stands.
    Order,
    /// How far the rule reaches.
    Reach,
    /// The tail belongs to the findings that "and" joins to the head too, or with `list` to all of its list.
    Shared,
    /// The status that the cue gives.
    Status,
    /// Cues that stand before the finding.
    Before,
    /// Cues that stand before the finding, and count only at the start of a clause.
    Leading,
    /// Cues that stand after the finding.
    After,
    /// Cues that count only as the whole answer to a label, as in `Fever: N`.
    Answer,
    /// Phrases that only look like a cue.
    Except,
    /// Words that end the cue's scope.
    Until,
    /// Words that make their clause a statement of its own, and no member of the cue's list.
    Unless,
    /// Words that close a list which the cue covers whole.
    Through,
    /// Words after which a denied finding is affirmed, as in "no pain at rest, only on exertion".
    Contrast,
    /// A regular pattern, such as `ART? ap* head:NN`. In a cue its labels are fields, as in `before:"for" finding`.
    Match,
    /// A pattern over a walk in the sentence's tree, such as `problem:finding site:<Body/**>[down=nmod]`.
    Branch,
    /// How many different instances a learned rule found in its corpus.
    Support,
    /// How far the rule is trusted, from 0 to 1. With 0 it is an exception: no rule of its type relates what it labels.
    Confidence,
    /// The kind of chunk or the type of relation that the rule makes. A rule without it is only called by others.
    Makes,
    /// When the rule runs. It sees the chunks of lower levels.
    Level,
    /// One more reading of what the pattern matched, such as `[ap first second] [np rest]`.
    Add,
    /// A reading that takes the place of the chunker's.
    Rewrite,
    /// Each line of the section is an item of its own.
    Lines,
    /// The `.model` file that parses the section, without its extension.
    Model,
    /// The chunks that a sample should have.
    Chunks,

    /// A preposition, of one word or several.
    Preposition,
    /// The cases that the preposition can govern.
    Governs,
    /// A word that joins a list.
    Conjunction,
    /// A word that carries no meaning.
    Filler,
    /// Words that may stand for another in any term.
    Word,
    /// A unit and its spellings.
    Unit,
    /// A number in words.
    Numeral,
    /// Words that make a number an open range, or join two; or the units of a size.
    Bound,
    /// A word whose full stop ends no sentence.
    Abbreviation,
}

impl Keyword {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn doc(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// It declares a concept that has a name.
    pub fn is_concept(self) -> bool {
        use Keyword::*;
        matches!(self, Group | Symptom | Factor | Disease | Characteristic | Values | Value | Normal)
    }

    /// It lists words that are no concept.
    pub fn is_words(self) -> bool {
        use Keyword::*;
        matches!(self, Preposition | Conjunction | Filler | Word | Unit | Numeral | Bound | Abbreviation)
    }

    pub fn is_link(self) -> bool {
        matches!(self, Self::Attach | Self::Join)
    }

    pub fn has_synonyms(self) -> bool {
        self.is_concept() || self.is_words() || self == Self::Section
    }

    /// It begins a rule, which a project can replace by name.
    pub fn is_rule(self) -> bool {
        matches!(
            self,
            Self::Attach | Self::Join | Self::Cue | Self::Chunk | Self::Repair | Self::Section | Self::Extract
        ) || self.is_words()
    }

    /// It may stand under `parent`, or at the top of a file if that is `None`.
    pub fn fits_under(self, parent: Option<Self>) -> bool {
        use Keyword::*;
        let Some(parent) = parent else {
            return self.is_rule() || matches!(self, Group | Symptom | Factor | Disease | Values);
        };
        let finding = matches!(parent, Symptom | Factor | Disease);
        match self {
            Group => parent == Group,
            Symptom | Factor | Disease | Characteristic => parent == Group || finding,
            Value | Normal | Use | Number => finding || matches!(parent, Characteristic | Values | Value | Normal),
            Code | Definition | Is | Deprecated => parent.is_concept(),
            Role => finding || parent == Characteristic,
            Interval => matches!(parent, Value | Normal),
            Implies | Neutral => finding,
            Governs => parent == Preposition,
            Required => parent == Characteristic,
            Head | HeadWord | HeadKind | Order => matches!(parent, Attach | Join),
            Via => matches!(parent, Attach | Join | Cue),
            Tail | TailWord | TailKind | As | Shared => parent == Attach,
            Part | Frame => parent == Join,
            Reach => matches!(parent, Attach | Cue),
            Status => matches!(parent, Cue | Section),
            Before | Leading | After | Answer | Except | Until | Unless | Through | Contrast => parent == Cue,
            Match => matches!(parent, Cue | Chunk | Repair | Extract),
            Branch | Support | Confidence => parent == Extract,
            Makes => matches!(parent, Chunk | Extract),
            Level => parent == Chunk,
            Add | Rewrite => parent == Repair,
            Lines | Model => parent == Section,
            _ => false,
        }
    }
}
