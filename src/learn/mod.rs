//! Evaluation, and what is learned from data.

pub mod eval;
pub mod german;
pub mod train;
pub mod treebank;
