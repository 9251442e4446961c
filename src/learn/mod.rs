//! Evaluation, and what is learned from data.

pub mod german;
pub mod train;
pub mod treebank;
