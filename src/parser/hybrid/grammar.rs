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

mod state;

use serde::{Deserialize, Serialize};

pub use self::state::{Category, Core, Head, Sibling, Side, State};
use crate::text::Deprel;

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
