//! Tests that drive the real binary. They are one crate, so that it is linked once.

mod check;
mod diff;
mod german;
mod init;
mod learn;
mod lsp;
mod support;
