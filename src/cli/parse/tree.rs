//! The format for people: each record as a sample with its expectation, ready to be pasted into a file.

use std::io::{Result, Write};

use crate::extract::{Analysis, Cause, Line, lines, relation_lines};
use crate::parser::Model;

/// A record's text and its analysis, or why it could not be read.
pub type Read<'a> = std::result::Result<(&'a str, &'a Analysis), &'a str>;

pub fn write(out: &mut Vec<u8>, model: &Model, id: &str, read: Read, explain: bool) -> Result<()> {
    writeln!(out, "# {}", on_one_line(id))?;
    let (text, analysis) = match read {
        Ok(read) => read,
        Err(error) => return writeln!(out, "# error: {}\n", on_one_line(error)),
    };
    if text.trim().is_empty() {
        return writeln!(out);
    }
    for (at, line) in text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).enumerate() {
        writeln!(out, "{} {}", if at == 0 { ">" } else { ">>" }, on_one_line(line.trim()))?;
    }
    let findings = lines(model, text, analysis);
    let rows: Vec<(String, &Line)> = (findings.iter().flat_map(Line::outline))
        .map(|(depth, line)| (format!("{}{line}", "  ".repeat(depth + 1)), line))
        .collect();
    let width = rows.iter().map(|(row, _)| row.chars().count()).max().unwrap_or(0);
    let mut previous = None;
    for (row, line) in rows {
        if previous.replace(line.term) == Some(line.term) {
            writeln!(out, "{}", on_one_line(&row))?;
        } else {
            let words = analysis.tree.terms[line.term].text(&analysis.tree.tokens, text);
            writeln!(out, "{:width$}  # {}", on_one_line(&row), on_one_line(&words))?;
        }
    }
    if findings.is_empty() {
        writeln!(out, "  {}", Line::NOTHING)?;
    }
    write_relations(out, model, text, analysis, explain)?;
    for (at, term) in analysis.tree.terms.iter().enumerate().filter(|_| explain) {
        let explanation = model.explain(text, analysis, at);
        if explanation.cause != Cause::Function {
            writeln!(
                out,
                "  # {}",
                on_one_line(&format!("\"{}\": {explanation}", term.text(&analysis.tree.tokens, text)))
            )?;
        }
    }
    writeln!(out)
}

/// Things such as dates and numbers would bury the rest, so they are shown only with the explanations.
fn write_relations(out: &mut Vec<u8>, model: &Model, text: &str, analysis: &Analysis, explain: bool) -> Result<()> {
    for (instance, line) in analysis.relations.iter().zip(relation_lines(model, text, analysis)) {
        let rule = instance.rule(model);
        if explain || !rule.is_entity {
            writeln!(out, "  {}", on_one_line(&format!("{line}  # {}", rule.origin.name)))?;
            line.children.iter().try_for_each(|arg| writeln!(out, "    {}", on_one_line(&arg.to_string())))?;
        }
    }
    Ok(())
}

/// A record's control characters must not reach the terminal.
pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
