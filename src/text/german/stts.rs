//! The Stuttgart-Tübingen tag set, with two more tags for Latin (Krieger et al., section 2.2).

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

use crate::text::Pos;

macro_rules! tags {
    ($($tag:ident $name:literal $pos:ident $meaning:literal,)*) => {
        /// A part of speech.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Tag {
            $(#[doc = $meaning] $tag,)*
        }

        impl Tag {
            pub const ALL: &[Tag] = &[$(Tag::$tag),*];

            pub fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            /// The nearest tag of Universal Dependencies.
            pub fn pos(self) -> Pos {
                [$(Pos::$pos),*][self as usize]
            }

            pub fn meaning(self) -> &'static str {
                [$($meaning),*][self as usize]
            }
        }
    };
}

tags! {
    Adja "ADJA" Adj "attributive adjective: der *akute* Schmerz",
    Adjd "ADJD" Adj "predicative or adverbial adjective: Abdomen *weich*",
    Adv "ADV" Adv "adverb: *bereits*, *links*",
    Appr "APPR" Adp "preposition: *nach* Sturz",
    Apprart "APPRART" Adp "preposition with article: *im*, *zur*",
    Appo "APPO" Adp "postposition: dem Befund *zufolge*",
    Apzr "APZR" Adp "right part of a circumposition: von Geburt *an*",
    Art "ART" Det "article: *der*, *eine*",
    Card "CARD" Num "cardinal number: *zwei*, *40*",
    Fm "FM" X "foreign word",
    Itj "ITJ" Intj "interjection",
    Koui "KOUI" Sconj "conjunction before an infinitive: *um* zu klären",
    Kous "KOUS" Sconj "subordinating conjunction: *weil*, *dass*",
    Kon "KON" Cconj "coordinating conjunction: *und*, *sowie*",
    Kokom "KOKOM" Adp "comparing particle: *als*, *wie*",
    Nn "NN" Noun "common noun: *Schmerz*",
    Ne "NE" Propn "proper noun: *Berlin*",
    Pds "PDS" Pron "demonstrative pronoun: *dies* spricht dafür",
    Pdat "PDAT" Det "demonstrative determiner: *dieser* Befund",
    Pis "PIS" Pron "indefinite pronoun: *man*, *nichts*",
    Piat "PIAT" Det "indefinite determiner: *kein* Fieber",
    Pidat "PIDAT" Det "indefinite determiner that can stand beside an article: *beide* Nieren",
    Pper "PPER" Pron "personal pronoun: *wir*",
    Pposs "PPOSS" Pron "possessive pronoun: *meiner*",
    Pposat "PPOSAT" Det "possessive determiner: *unsere* Klinik",
    Prels "PRELS" Pron "relative pronoun: ein Herd, *der* wächst",
    Prelat "PRELAT" Det "relative determiner: ein Herd, *dessen* Rand",
    Prf "PRF" Pron "reflexive pronoun: *sich*",
    Pws "PWS" Pron "interrogative pronoun: *wer*, *was*",
    Pwat "PWAT" Det "interrogative determiner: *welche* Seite",
    Pwav "PWAV" Adv "interrogative or relative adverb: *wo*, *wobei*",
    Pav "PAV" Adv "pronominal adverb: *darunter*, *deshalb*",
    Ptkzu "PTKZU" Part "*zu* before an infinitive",
    Ptkneg "PTKNEG" Part "*nicht*",
    Ptkvz "PTKVZ" Adp "separated verb particle: strahlt *aus*",
    Ptkant "PTKANT" Intj "answering particle: *ja*, *nein*",
    Ptka "PTKA" Part "particle before an adjective: *zu* hoch",
    Trunc "TRUNC" X "first part of a truncated compound: *Hals-* und Brustwirbel",
    Vvfin "VVFIN" Verb "finite full verb: *zeigt*",
    Vvimp "VVIMP" Verb "imperative of a full verb",
    Vvinf "VVINF" Verb "infinitive of a full verb: *zeigen*",
    Vvizu "VVIZU" Verb "infinitive with zu inside: *abzuklären*",
    Vvpp "VVPP" Verb "past participle of a full verb: *gezeigt*",
    Vafin "VAFIN" Aux "finite auxiliary: *ist*, *wurde*",
    Vaimp "VAIMP" Aux "imperative of an auxiliary",
    Vainf "VAINF" Aux "infinitive of an auxiliary: *werden*",
    Vapp "VAPP" Aux "past participle of an auxiliary: *worden*",
    Vmfin "VMFIN" Aux "finite modal verb: *sollte*",
    Vminf "VMINF" Aux "infinitive of a modal verb: *können*",
    Vmpp "VMPP" Aux "past participle of a modal verb: *gekonnt*",
    Xy "XY" X "not a word: a code or a symbol",
    Comma "$," Punct "comma",
    Stop "$." Punct "sentence punctuation: . ! ? : ;",
    Bracket "$(" Punct "other punctuation: brackets, quotes and dashes",
    Latn "LATN" Noun "Latin noun: *Arteria cerebri* media",
    Lata "LATA" Adj "Latin adjective, which follows its noun: Arteria cerebri *media*",
}

impl Tag {
    pub fn from_name(name: &str) -> Option<Tag> {
        Tag::ALL.iter().copied().find(|tag| tag.name() == name)
    }

    pub fn is(self, tags: Tags) -> bool {
        tags.0 >> self as u8 & 1 == 1
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of tags.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tags(u64);

impl Tags {
    pub const NONE: Tags = Tags(0);
    pub const ANY: Tags = Tags::of(Tag::ALL);
    pub const PUNCTUATION: Tags = Tags::of(&[Tag::Comma, Tag::Stop, Tag::Bracket]);
    pub const NOUN: Tags = Tags::of(&[Tag::Nn, Tag::Ne, Tag::Latn]);
    pub const LATIN: Tags = Tags::of(&[Tag::Latn, Tag::Lata]);
    pub const DETERMINER: Tags =
        Tags::of(&[Tag::Art, Tag::Pdat, Tag::Piat, Tag::Pidat, Tag::Pposat, Tag::Prelat, Tag::Pwat]);
    pub const PREPOSITION: Tags = Tags::of(&[Tag::Appr, Tag::Apprart]);
    pub const FINITE: Tags = Tags::of(&[Tag::Vvfin, Tag::Vafin, Tag::Vmfin, Tag::Vvimp, Tag::Vaimp]);
    pub const FULL_VERB: Tags = Tags::of(&[Tag::Vvfin, Tag::Vvimp, Tag::Vvinf, Tag::Vvizu, Tag::Vvpp]);
    pub const AUXILIARY: Tags =
        Tags::of(&[Tag::Vafin, Tag::Vaimp, Tag::Vainf, Tag::Vapp, Tag::Vmfin, Tag::Vminf, Tag::Vmpp]);
    pub const VERB: Tags = Tags(Tags::FULL_VERB.0 | Tags::AUXILIARY.0);
    /// The classes that no lexicon can list in full, apart from nouns.
    pub const OPEN: Tags = Tags(Tags::FULL_VERB.0 | Tags::of(&[Tag::Adja, Tag::Adjd, Tag::Adv, Tag::Card, Tag::Itj]).0);
    /// The pronouns that open a relative or an interrogative clause.
    pub const RELATIVE: Tags = Tags::of(&[Tag::Prels, Tag::Prelat, Tag::Pws, Tag::Pwat, Tag::Pwav]);

    pub const fn of(tags: &[Tag]) -> Tags {
        match tags {
            [] => Tags::NONE,
            [first, rest @ ..] => Tags(1 << *first as u8 | Tags::of(rest).0),
        }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Tags) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Tags) -> Tags {
        Tags(self.0 & !other.0)
    }

    /// The tag, if there is exactly one.
    pub fn only(self) -> Option<Tag> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }

    pub fn iter(self) -> impl Iterator<Item = Tag> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let tag = *Tag::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(tag)
        })
    }

    pub fn bits(self) -> u64 {
        self.0
    }
}

impl From<Tag> for Tags {
    fn from(tag: Tag) -> Tags {
        Tags(1 << tag as u8)
    }
}

impl FromIterator<Tag> for Tags {
    fn from_iter<I: IntoIterator<Item = Tag>>(tags: I) -> Tags {
        tags.into_iter().fold(Tags::NONE, |set, tag| set | tag.into())
    }
}

impl BitOr for Tags {
    type Output = Tags;

    fn bitor(self, other: Tags) -> Tags {
        Tags(self.0 | other.0)
    }
}

impl BitOrAssign for Tags {
    fn bitor_assign(&mut self, other: Tags) {
        self.0 |= other.0;
    }
}

impl BitAnd for Tags {
    type Output = Tags;

    fn bitand(self, other: Tags) -> Tags {
        Tags(self.0 & other.0)
    }
}
