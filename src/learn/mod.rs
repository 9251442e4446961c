//! Evaluation, and what is learned from data.

mod corpus;
pub mod eval;
#[cfg(test)]
pub(crate) mod fixture;
pub mod german;
mod government;
mod relations;
mod suggest;
mod terms;
pub mod train;
pub mod treebank;

pub use corpus::{Corpus, LearnError};
pub use government::{Government, government};
pub use relations::{Demands, Learned, LearnedInstance, LearnedRule, SeedError, Seeds, relations};
pub use suggest::{Placement, Suggestion, suggest};
pub use terms::{Proposal, terms};
