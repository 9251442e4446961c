//! Tests that drive the real binary. They are one crate, so that it is linked once.

mod init;
mod lsp;
mod support;
