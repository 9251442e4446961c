//! The hybrid parser's work, step by step: tags, chunks, repairs and constituent trees.

use std::io::{Result, Write};

use super::tree::on_one_line;
use crate::parser::{Model, Tree};

pub fn write(out: &mut Vec<u8>, model: &Model, text: &str, tree: &Tree) -> Result<()> {
    for notation in tree.notations(text) {
        for line in notation.report(&model.rules) {
            writeln!(out, "{}", on_one_line(&line))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
