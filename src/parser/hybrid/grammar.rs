//! The unlexicalised PCFG, markovised after Klein and Manning (Krieger et al., section 2.4).
//!
//! A phrase grows from its head, first to the left and then to the right. An incomplete phrase is a [`State`]:
//!
//! ```text
//! PP-obl^S        →  ⟨noun, preposition | NP on the right⟩                  completes a phrase
//! ⟨noun, … | NP⟩  →  ⟨noun, … | ADP on the left⟩  NP-nmod^PP                takes one more dependent
//! ⟨noun, … | ⟩    →  a tag or a chunk                                       with probability 1
//! ```
//!
//! A complete phrase knows its parent (vertical order 2), and a state its last dependent (horizontal order 1).
//! A rule's probability is a product of four small tables, which lets a small treebank cover rules it never showed.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::text::Deprel;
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

/// The probabilities of the rules. Each table is indexed by the function of the same name in [`index`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Grammar {
    /// P(core before | core after, dependent)
    pub(crate) growth: Vec<LogProbability>,
    /// P(dependent before | head, dependent), or none if such a head never took such a dependent.
    pub(crate) order: Vec<LogProbability>,
    /// P(function | parent, dependent) · P(core | dependent, function, parent), for the likeliest function.
    pub(crate) role: Vec<(LogProbability, Deprel)>,
    /// P(last dependent | core)
    pub(crate) ending: Vec<LogProbability>,
}

/// A natural logarithm in eighths, negated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogProbability(u8);

impl LogProbability {
    pub const IMPOSSIBLE: LogProbability = LogProbability(u8::MAX);

    pub fn new(probability: f64) -> LogProbability {
        LogProbability((-8.0 * probability.ln()).round().min(f64::from(u8::MAX - 1)) as u8)
    }
}

impl Grammar {
    /// The log probability of `head` taking `dependent` and of that being complete, if the grammar has the rule.
    pub fn attach(&self, head: State, side: Side, dependent: State) -> Option<f32> {
        let sibling = Sibling::new(side, dependent.category);
        let order = self.order[index::order(head.core.head, sibling, head.last)];
        (order != LogProbability::IMPOSSIBLE).then(|| {
            let role = self.role[index::role(Some((head.category, side)), dependent.core)].0;
            sum([order, self.growth[index::growth(head.core, sibling)], role, self.ending[index::ending(dependent)]])
        })
    }

    /// The log probability of a phrase being the whole sentence.
    pub fn root(&self, phrase: State) -> f32 {
        sum([self.role[index::role(None, phrase.core)].0, self.ending[index::ending(phrase)]])
    }

    /// The function that [`Grammar::attach`] has in mind.
    pub fn function(&self, head: State, side: Side, dependent: State) -> Deprel {
        self.role[index::role(Some((head.category, side)), dependent.core)].1
    }

    pub(crate) fn has_all_rules(&self) -> bool {
        [self.growth.len(), self.order.len(), self.role.len(), self.ending.len()]
            == [index::GROWTH, index::ORDER, index::ROLE, index::ENDING]
    }
}

fn sum<const N: usize>(terms: [LogProbability; N]) -> f32 {
    f32::from(terms.iter().map(|term| u16::from(term.0)).sum::<u16>()) / -8.0
}

/// Where each rule stands in the grammar's tables, and how long they are.
pub(crate) mod index {
    use super::{Category, Core, Head, Sibling, Side, State};

    pub const GROWTH: usize = Core::COUNT * Sibling::COUNT;
    pub const ORDER: usize = Head::COUNT * Sibling::COUNT * Sibling::COUNT;
    pub const ROLE: usize = Sibling::COUNT * Core::COUNT;
    pub const ENDING: usize = Core::COUNT * Sibling::COUNT;

    pub fn growth(before: Core, dependent: Sibling) -> usize {
        before.index() * Sibling::COUNT + dependent.index()
    }

    pub fn order(head: Head, dependent: Sibling, before: Sibling) -> usize {
        (head as usize * Sibling::COUNT + dependent.index()) * Sibling::COUNT + before.index()
    }

    pub fn role(parent: Option<(Category, Side)>, dependent: Core) -> usize {
        parent.map_or(Sibling::NONE, |(category, side)| Sibling::new(side, category)).index() * Core::COUNT
            + dependent.index()
    }

    pub fn ending(phrase: State) -> usize {
        phrase.core.index() * Sibling::COUNT + phrase.last.index()
    }
}
