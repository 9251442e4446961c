//! The tags of OBO, and the shape of each one's value.

use enumset::{EnumSet, EnumSetType, enum_set};

use super::StanzaKind;

#[derive(Debug, EnumSetType, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Tag {
    Id,
    IsAnonymous,
    Name,
    Namespace,
    AltId,
    Def,
    Comment,
    Subset,
    #[strum(
        to_string = "synonym",
        serialize = "exact_synonym",
        serialize = "narrow_synonym",
        serialize = "broad_synonym",
        serialize = "related_synonym"
    )]
    Synonym,
    #[strum(to_string = "xref", serialize = "xref_analog", serialize = "xref_unk", serialize = "xref_unknown")]
    Xref,
    Builtin,
    PropertyValue,
    IsA,
    IntersectionOf,
    UnionOf,
    EquivalentTo,
    DisjointFrom,
    Relationship,
    CreatedBy,
    CreationDate,
    IsObsolete,
    ReplacedBy,
    #[strum(to_string = "consider", serialize = "use_term")]
    Consider,
    InstanceOf,

    Domain,
    Range,
    InverseOf,
    TransitiveOver,
    DisjointOver,
    HoldsOverChain,
    EquivalentToChain,
    ExpandAssertionTo,
    ExpandExpressionTo,
    IsAntiSymmetric,
    IsAsymmetric,
    IsCyclic,
    IsReflexive,
    IsSymmetric,
    IsTransitive,
    IsFunctional,
    IsInverseFunctional,
    IsMetadataTag,
    IsClassLevel,

    #[strum(serialize = "format-version")]
    FormatVersion,
    #[strum(serialize = "data-version")]
    DataVersion,
    #[strum(serialize = "default-namespace")]
    DefaultNamespace,
    Date,
    Ontology,
    Import,
    Subsetdef,
    Synonymtypedef,
    Idspace,
    Remark,

    /// A tag that the format doesn't define, which it allows.
    #[strum(serialize = "")]
    Other,
}

/// What follows a tag, before the qualifiers and the comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Text,
    Boolean,
    /// At least and at most this many ids.
    Ids(usize, usize),
    /// `"text" [xrefs]`
    Definition,
    /// `"text" SCOPE type [xrefs]`
    Synonym,
    /// `id "description"`
    Xref,
    /// `property "value" type` or `property id`
    Property,
    /// `name "description" SCOPE`, or `prefix url "description"`
    Declaration,
}

impl Tag {
    /// The tags whose last id names a term, or in a `[Typedef]` a relation or a term.
    pub const REFERENCES: EnumSet<Self> = enum_set!(
        Self::IsA
            | Self::IntersectionOf
            | Self::UnionOf
            | Self::EquivalentTo
            | Self::DisjointFrom
            | Self::Relationship
            | Self::ReplacedBy
            | Self::Consider
            | Self::InstanceOf
            | Self::Domain
            | Self::Range
            | Self::InverseOf
            | Self::TransitiveOver
            | Self::DisjointOver
            | Self::HoldsOverChain
            | Self::EquivalentToChain
    );

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The tags that belong in a stanza of this kind, in the order in which they are usually written.
    pub fn of(kind: StanzaKind) -> EnumSet<Self> {
        let between = |first: Self, last: Self| EnumSet::from_u64((2 << last as u8) - (1 << first as u8));
        let common = between(Self::Id, Self::Consider);
        match kind {
            StanzaKind::Header => between(Self::FormatVersion, Self::Remark) | Self::PropertyValue,
            StanzaKind::Typedef => common | between(Self::Domain, Self::IsClassLevel),
            StanzaKind::Instance => common | Self::InstanceOf,
            StanzaKind::Term | StanzaKind::Other => common,
        }
    }

    pub fn is_boolean(self) -> bool {
        self.shape() == Shape::Boolean
    }

    pub(super) fn shape(self) -> Shape {
        use Tag::*;
        match self {
            Name | Namespace | Comment | CreatedBy | CreationDate | FormatVersion | DataVersion | DefaultNamespace
            | Date | Ontology | Import | Remark | Other => Shape::Text,
            IsAnonymous | Builtin | IsObsolete | IsAntiSymmetric | IsAsymmetric | IsCyclic | IsReflexive
            | IsSymmetric | IsTransitive | IsFunctional | IsInverseFunctional | IsMetadataTag | IsClassLevel => {
                Shape::Boolean
            }
            Id | AltId | Subset | IsA | UnionOf | EquivalentTo | DisjointFrom | ReplacedBy | Consider | InstanceOf
            | Domain | Range | InverseOf | TransitiveOver | DisjointOver => Shape::Ids(1, 1),
            IntersectionOf => Shape::Ids(1, 2),
            Relationship | HoldsOverChain | EquivalentToChain => Shape::Ids(2, 2),
            Def | ExpandAssertionTo | ExpandExpressionTo => Shape::Definition,
            Synonym => Shape::Synonym,
            Xref => Shape::Xref,
            PropertyValue => Shape::Property,
            Subsetdef | Synonymtypedef | Idspace => Shape::Declaration,
        }
    }
}

/// How near a synonym is to its term's meaning.
#[derive(Debug, EnumSetType, strum::EnumString, strum::IntoStaticStr, serde::Deserialize, schemars::JsonSchema)]
#[strum(serialize_all = "UPPERCASE")]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Exact,
    Narrow,
    Broad,
    Related,
}

impl Scope {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
