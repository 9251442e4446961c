//! The grammar's symbols: what it knows of a phrase, complete or not.

use strum::VariantArray;

use crate::text::german::{Tag, Tags};

/// The label of a complete phrase. Those from `Det` on are function words, which stand for themselves in a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub enum Category {
    S,
    /// A clause that a subordinating conjunction opens.
    Sbar,
    /// A clause that a relative or an interrogative phrase opens.
    Srel,
    Vp,
    /// An infinitive with *zu*.
    Vz,
    Np,
    Pp,
    Ap,
    Avp,
    /// A phrase that holds a relative or an interrogative pronoun.
    Whp,
    Det,
    Preposition,
    Conjunction,
    Subjunction,
    Zu,
    FiniteAuxiliary,
    Auxiliary,
    Particle,
}

impl Category {
    pub const COUNT: usize = Category::VARIANTS.len();

    /// `None` for a function word.
    pub fn name(self) -> Option<&'static str> {
        ["S", "SBAR", "SREL", "VP", "VZ", "NP", "PP", "AP", "AVP", "WHP"].get(self as usize).copied()
    }
}

/// The class of a phrase's head word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub enum Head {
    Noun,
    Name,
    Pronoun,
    Number,
    Attribute,
    Predicate,
    Adverb,
    Finite,
    Infinitive,
    Participle,
    FiniteAuxiliary,
    Auxiliary,
    Determiner,
    Preposition,
    Conjunction,
    Subjunction,
    Zu,
    Particle,
}

impl Head {
    pub const COUNT: usize = Head::VARIANTS.len();

    pub fn of(tag: Tag) -> Head {
        match tag {
            Tag::Nn | Tag::Latn | Tag::Trunc => Head::Noun,
            Tag::Ne | Tag::Fm | Tag::Xy => Head::Name,
            Tag::Pds | Tag::Pis | Tag::Pper | Tag::Pposs | Tag::Prels | Tag::Prf | Tag::Pws => Head::Pronoun,
            Tag::Card => Head::Number,
            Tag::Adja | Tag::Lata => Head::Attribute,
            Tag::Adjd => Head::Predicate,
            Tag::Adv | Tag::Pav | Tag::Pwav | Tag::Ptkneg | Tag::Ptka | Tag::Ptkant | Tag::Itj => Head::Adverb,
            Tag::Vvfin | Tag::Vvimp => Head::Finite,
            Tag::Vvinf | Tag::Vvizu => Head::Infinitive,
            Tag::Vvpp => Head::Participle,
            Tag::Vafin | Tag::Vaimp | Tag::Vmfin => Head::FiniteAuxiliary,
            Tag::Vainf | Tag::Vapp | Tag::Vminf | Tag::Vmpp => Head::Auxiliary,
            Tag::Art | Tag::Pdat | Tag::Piat | Tag::Pidat | Tag::Pposat | Tag::Prelat | Tag::Pwat => Head::Determiner,
            Tag::Appr | Tag::Apprart | Tag::Appo | Tag::Apzr | Tag::Kokom => Head::Preposition,
            Tag::Kon => Head::Conjunction,
            Tag::Kous | Tag::Koui => Head::Subjunction,
            Tag::Ptkzu => Head::Zu,
            Tag::Ptkvz | Tag::Comma | Tag::Stop | Tag::Bracket => Head::Particle,
        }
    }
}

/// The function word that has most to say about a phrase, from the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
enum Opener {
    None,
    Preposition,
    Zu,
    Relative,
    Subjunction,
}

/// What a phrase holds so far. These are the grammar's linguistic annotations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Core {
    pub head: Head,
    opener: Opener,
    /// It has a subject or a finite verb beside its head, or it is a finite full verb.
    is_clause: bool,
    /// It begins with a coordinating conjunction.
    pub is_conjunct: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Core {
    pub const COUNT: usize = Head::COUNT * Opener::VARIANTS.len() * 4;

    pub fn all() -> impl Iterator<Item = Core> {
        let cores = itertools::iproduct!(Head::VARIANTS, Opener::VARIANTS, [false, true], [false, true]);
        cores.map(|(&head, &opener, is_clause, is_conjunct)| Core { head, opener, is_clause, is_conjunct })
    }

    pub fn of(tag: Tag) -> Core {
        let head = Head::of(tag);
        let opener = match tag {
            Tag::Vvizu => Opener::Zu,
            _ if tag.is(Tags::RELATIVE) => Opener::Relative,
            _ => Opener::None,
        };
        Core { head, opener, is_clause: head == Head::Finite, is_conjunct: false }
    }

    /// The core of the phrase once it has taken a dependent.
    pub fn with(mut self, side: Side, dependent: Category) -> Core {
        let opener = match (side, dependent) {
            (Side::Left, Category::Preposition) => Opener::Preposition,
            (Side::Left, Category::Whp) => Opener::Relative,
            (Side::Left, Category::Subjunction) => Opener::Subjunction,
            (_, Category::Zu) => Opener::Zu,
            _ => Opener::None,
        };
        self.opener = self.opener.max(opener);
        self.is_conjunct |= (side, dependent) == (Side::Left, Category::Conjunction);
        self.is_clause |= dependent == Category::FiniteAuxiliary
            || (self.head == Head::FiniteAuxiliary && dependent != Category::Auxiliary);
        self
    }

    pub fn category(self) -> Category {
        let is_verbal = matches!(self.head, Head::Infinitive | Head::Participle | Head::Auxiliary);
        match (self.opener, self.head) {
            (Opener::Subjunction, _) if self.is_clause || !is_verbal => Category::Sbar,
            (Opener::Relative, _) if self.is_clause || is_verbal => Category::Srel,
            (Opener::Relative, _) => Category::Whp,
            _ if self.is_clause => Category::S,
            (Opener::Zu | Opener::Subjunction, _) => Category::Vz,
            (Opener::Preposition, _) => Category::Pp,
            (_, Head::Noun | Head::Name | Head::Pronoun | Head::Number) => Category::Np,
            (_, Head::Attribute | Head::Predicate) => Category::Ap,
            (_, Head::Adverb) => Category::Avp,
            (_, Head::Finite | Head::Infinitive | Head::Participle) => Category::Vp,
            (_, Head::FiniteAuxiliary) => Category::FiniteAuxiliary,
            (_, Head::Auxiliary) => Category::Auxiliary,
            (_, Head::Determiner) => Category::Det,
            (_, Head::Preposition) => Category::Preposition,
            (_, Head::Conjunction) => Category::Conjunction,
            (_, Head::Subjunction) => Category::Subjunction,
            (_, Head::Zu) => Category::Zu,
            (_, Head::Particle) => Category::Particle,
        }
    }

    pub fn index(self) -> usize {
        (self.head as usize * Opener::VARIANTS.len() + self.opener as usize) * 4
            + usize::from(self.is_clause) * 2
            + usize::from(self.is_conjunct)
    }
}

/// The dependent that a phrase took last, as an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sibling(u8);

impl Sibling {
    pub const NONE: Sibling = Sibling(0);
    pub const COUNT: usize = 1 + 2 * Category::COUNT;

    pub fn new(side: Side, category: Category) -> Sibling {
        Sibling(1 + category as u8 * 2 + side as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    fn is_right(self) -> bool {
        self != Sibling::NONE && self.0.is_multiple_of(2)
    }
}

/// An incomplete phrase. Any state may also be completed as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub core: Core,
    /// The category of `core`, which the chart asks for too often to work it out each time.
    pub category: Category,
    pub last: Sibling,
}

impl State {
    pub fn seed(core: Core) -> State {
        State { core, category: core.category(), last: Sibling::NONE }
    }

    pub fn with(self, side: Side, dependent: Category) -> State {
        State { last: Sibling::new(side, dependent), ..State::seed(self.core.with(side, dependent)) }
    }

    /// Left dependents come first, so that each tree has one derivation.
    pub fn is_open(self, side: Side) -> bool {
        side == Side::Right || !self.last.is_right()
    }
}
