//! Grammatical functions.

use std::fmt;

use super::german::{Tag, Tags};

macro_rules! deprels {
    ($($function:ident $name:literal,)*) => {
        /// What a phrase is to its head. The names are those of Universal Dependencies.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Deprel {
            $($function,)*
        }

        impl Deprel {
            pub const ALL: &[Deprel] = &[$(Deprel::$function),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

deprels! {
    Dep "dep", Root "root", Punct "punct",
    Nsubj "nsubj", Obj "obj", Dative "obl:arg", Obl "obl", Expl "expl",
    Csubj "csubj", Ccomp "ccomp", Xcomp "xcomp", Advcl "advcl", Acl "acl", Parataxis "parataxis",
    Nmod "nmod", Amod "amod", Nummod "nummod", Advmod "advmod", Appos "appos", Conj "conj",
    Det "det", Case "case", Mark "mark", Cc "cc", Aux "aux", Cop "cop",
    Flat "flat", Compound "compound", Particle "compound:prt",
}

impl Deprel {
    /// The dependent shares its head's case, number and gender, or governs its case.
    pub fn agrees(self) -> bool {
        matches!(self, Deprel::Det | Deprel::Amod | Deprel::Case)
    }

    /// It can be the function of one phrase in another.
    pub fn joins_phrases(self) -> bool {
        !matches!(self, Deprel::Root | Deprel::Punct)
    }

    /// The function that a word usually has inside a chunk.
    pub fn usual(tag: Tag) -> Deprel {
        match tag {
            Tag::Adja | Tag::Lata => Deprel::Amod,
            Tag::Card => Deprel::Nummod,
            Tag::Appr | Tag::Apprart | Tag::Appo | Tag::Apzr | Tag::Kokom => Deprel::Case,
            Tag::Ptkzu | Tag::Kous | Tag::Koui => Deprel::Mark,
            Tag::Kon => Deprel::Cc,
            Tag::Ne | Tag::Fm => Deprel::Flat,
            Tag::Nn | Tag::Latn => Deprel::Nmod,
            Tag::Trunc => Deprel::Compound,
            Tag::Ptkvz => Deprel::Particle,
            Tag::Adv | Tag::Adjd | Tag::Ptka | Tag::Ptkneg | Tag::Pav | Tag::Pwav | Tag::Pis => Deprel::Advmod,
            _ if tag.is(Tags::DETERMINER) => Deprel::Det,
            _ if tag.is(Tags::AUXILIARY) => Deprel::Aux,
            _ if tag.is(Tags::PUNCTUATION) => Deprel::Punct,
            _ => Deprel::Dep,
        }
    }
}

impl fmt::Display for Deprel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl std::str::FromStr for Deprel {
    type Err = ();

    /// A subtype that is not listed, such as `nsubj:pass`, is read as its main type.
    fn from_str(name: &str) -> Result<Self, ()> {
        let find = |name| Self::ALL.iter().copied().find(|function| function.name() == name);
        find(name).or_else(|| find(name.split_once(':')?.0)).ok_or(())
    }
}
