//! `ontolens init`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use super::Outcome;
use super::source::languages;
use crate::text::Language;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to start it
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The language of its texts
    #[arg(long, default_value = "en", value_parser = languages())]
    lang: Language,
}

pub fn run(Arguments { folder, lang }: &Arguments) -> Result<Outcome> {
    let templates = TEMPLATES.get_dir(lang.to_string()).into_iter().flat_map(Dir::files);
    let files: Vec<_> =
        templates.filter_map(|file| Some((folder.join(file.path().file_name()?), file.contents()))).collect();
    for (path, _) in &files {
        ensure!(path.symlink_metadata().is_err(), "{} is already there; name an empty folder", path.display());
    }
    std::fs::create_dir_all(folder).with_context(|| format!("can't make {}", folder.display()))?;
    for (path, contents) in &files {
        super::write::bytes(path, contents)?;
        writeln!(std::io::stdout(), "Wrote {}", path.display())?;
    }
    writeln!(std::io::stdout(), "Open the samples in your editor, or run `ontolens check {}`.", folder.display())?;
    Ok(Outcome::Fine)
}
