//! `ontolens fmt`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::check::{human, targets};
use super::output::shown;
use super::{Outcome, write};
use crate::lint::{self, Problem};

#[derive(clap::Args)]
pub struct Arguments {
    /// Projects, folders or files
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing, and list the files that would change
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let (mut stdout, mut problems) = (anstream::stdout(), false);
    for target in targets::find(&arguments.paths)? {
        for file in target.files() {
            let Some(outline) = file.outline() else { continue };
            // A file that is not in UTF-8 has such an error too.
            let is_its_error = |it: &Problem| it.diagnostic.place.file == file.id && it.diagnostic.code == "syntax";
            let is_broken = file.problems.iter().any(|problem| problem.code == "syntax");
            match outline.format(&file.text).filter(|_| !is_broken) {
                Some(edits) if edits.is_empty() => {}
                Some(_) if arguments.check => {
                    problems = true;
                    writeln!(stdout, "would format {}", shown(&file.path))?;
                }
                Some(edits) => {
                    write::edits(file, &edits)?;
                    writeln!(stdout, "formatted {}", shown(&file.path))?;
                }
                None => {
                    problems = true;
                    for error in lint::blockers(&target.snapshot).into_iter().filter(is_its_error) {
                        anstream::eprintln!("{}\n", human::render(&target.snapshot, &error));
                    }
                    anstream::eprintln!("{} can't be formatted until its errors are mended", shown(&file.path));
                }
            }
        }
    }
    Ok(Outcome::problems_if(problems))
}
