//! The format for people: each record as a sample with its expectation, ready to be pasted into a file.

use std::io::{Result, Write};

use crate::extract::{Analysis, Line, lines};
use crate::parser::Model;

pub fn write(out: &mut Vec<u8>, model: &Model, text: &str, analysis: &Analysis) -> Result<()> {
    for (at, line) in text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).enumerate() {
        writeln!(out, "{} {}", if at == 0 { ">" } else { ">>" }, printable(line.trim()))?;
    }
    let findings = lines(model, text, analysis);
    let rows: Vec<(String, &Line)> = (findings.iter().flat_map(Line::outline))
        .map(|(depth, line)| (format!("{}{line}", "  ".repeat(depth + 1)), line))
        .collect();
    let width = rows.iter().map(|(row, _)| row.chars().count()).max().unwrap_or(0);
    let mut previous = None;
    for (row, line) in rows {
        if previous.replace(line.term) == Some(line.term) {
            writeln!(out, "{}", printable(&row))?;
        } else {
            let words = analysis.tree.terms[line.term].text(&analysis.tree.tokens, text);
            writeln!(out, "{:width$}  # {}", printable(&row), printable(&words))?;
        }
    }
    if findings.is_empty() {
        writeln!(out, "  {}", Line::NOTHING)?;
    }
    writeln!(out)
}

/// A record's control characters must not reach the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
