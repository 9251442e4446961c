//! `check --explain`, and the text of the lint reference.

use anyhow::{Context, Result};

use crate::lint::Lint;

pub fn named(name: &str) -> Result<String> {
    let lint = Lint::named(name).with_context(|| match Lint::guess(name) {
        Some(guess) => format!("there is no lint `{name}`; did you mean `{guess}`?"),
        None => format!("there is no lint `{name}`; `ontolens check --explain` lists them"),
    })?;
    Ok(markdown(lint))
}

pub fn list() -> String {
    let width = Lint::all().map(|lint| lint.name.len()).max().unwrap_or_default();
    Lint::all().map(|lint| format!("{:width$}  {:7}  {}\n", lint.name, lint.default, lint.summary)).collect()
}

pub fn markdown(lint: &Lint) -> String {
    let Lint { name, summary, reason, file, .. } = lint;
    let level = match lint.blocks {
        true => "Always an error; `parse` refuses the project.".to_owned(),
        false => format!("Default: {}.", lint.default),
    };
    let syntax = file.rsplit('.').next().unwrap_or_default();
    let example = |text: &str| format!("```{syntax}\n{}\n```", text.trim_end());
    let (bad, good) = (example(lint.bad), example(lint.good));
    format!("### {name}\n\n{summary} {level}\n\n{reason}\n\nBad:\n\n{bad}\n\nGood:\n\n{good}\n")
}
