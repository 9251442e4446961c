//! Reads records from files and stdin.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The flags that say how files hold their records.
#[derive(clap::Args, Default)]
#[group(skip)]
#[command(next_help_heading = "Input")]
pub struct Layout {
    /// Each line of a text file is a record
    #[arg(long)]
    lines: bool,
}

impl Layout {
    /// All records at once, for commands that go over a corpus several times. A bad record is an error.
    pub fn corpus(&self, paths: &[PathBuf]) -> Result<Vec<(String, String)>> {
        let mut records = Vec::new();
        for path in paths {
            let file = std::fs::File::open(path).with_context(|| format!("can't read {}", path.display()))?;
            for (line, number) in BufReader::new(file).lines().zip(1..) {
                let line = line?;
                if self.lines {
                    records.push((number.to_string(), line));
                    continue;
                }
                let value: serde_json::Value = serde_json::from_str(&line)?;
                let id = value["id"].as_str().map_or(number.to_string(), str::to_owned);
                records.push((id, value["text"].as_str().context("no text")?.to_owned()));
            }
        }
        Ok(records)
    }
}
