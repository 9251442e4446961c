//! Tests that drive the real binary. They are one crate, so that it is linked once.

mod check;
mod convert;
mod diff;
mod english;
mod eval;
mod fmt;
mod german;
mod init;
mod learn;
mod lsp;
mod obo;
mod parse;
mod parser;
mod status;
mod support;
mod tutorial;
