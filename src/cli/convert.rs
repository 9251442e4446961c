//! `ontolens convert`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use super::Outcome;
use super::source::refuse_errors;
use crate::convert::read::{self, TableOptions};
use crate::convert::{Report, Vocabulary, write};
use crate::lint;
use crate::project::{Config, Format, Input, Snapshot, disk};
use crate::table::{self, Table};
use crate::text::Language;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .csv, .tsv, .xlsx, .ods, .json, .obo or .onto file, or a project's folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The .onto, .obo, .csv, .tsv or .json file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Overwrite OUT if it is there
    #[arg(short, long)]
    force: bool,
    /// The headings of a table's level columns [default: guessed]
    #[arg(long, value_name = "HEADING", value_delimiter = ',')]
    levels: Vec<String>,
    /// Split a table's lists at commas too, and not only at `|`, `;` and line breaks
    #[arg(long)]
    split_commas: bool,
    /// The encoding of a CSV, TSV or JSON file that has no byte-order mark [default: UTF-8]
    #[arg(long, value_parser = super::records::encoding)]
    encoding: Option<&'static Encoding>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { input, output, force, .. } = arguments;
    ensure!(
        *force || output.symlink_metadata().is_err(),
        "{} is already there; --force overwrites it",
        output.display()
    );
    let is_input = output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_input, "IN and OUT are the same file");
    let mut report = Report::default();
    let vocabulary = read(arguments, &mut report).with_context(|| format!("can't convert {}", input.display()))?;
    let is_empty =
        vocabulary.entries.is_empty() && vocabulary.obo_header.is_empty() && vocabulary.obo_stanzas.is_empty();
    ensure!(!is_empty, "there are no concepts in {}", input.display());
    let bytes = written(&vocabulary, output, &mut report)?;
    verify(output, &bytes)?;
    super::write::bytes(output, &bytes)?;
    anstream::eprint!("{report}");
    writeln!(std::io::stdout(), "Wrote {} to {}", counted(vocabulary.entries.len(), "concept"), output.display())?;
    Ok(Outcome::Fine)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read(
    Arguments { input, levels, split_commas, encoding, .. }: &Arguments,
    report: &mut Report,
) -> Result<Vocabulary> {
    if input.metadata()?.is_dir() || Format::of(input).is_some_and(Format::is_ontology) {
        let snapshot = disk::load(input)?;
        refuse_errors(&snapshot)?;
        let files = snapshot.own_files().filter(|file| file.path.starts_with(input)).map(|file| file.id);
        return Ok(read::project(&snapshot, &files.collect::<Vec<_>>(), report));
    }
    let options = TableOptions { levels: levels.clone(), split_commas: *split_commas };
    let decoded = || File::open(input).map(|file| table::decoded(file, *encoding));
    Ok(match &*extension(input) {
        "csv" | "tsv" | "txt" => read::table(|is_header| Table::delimited(decoded()?, is_header), &options, report)?,
        "xlsx" | "xlsm" | "xls" | "ods" => {
            read::table(|is_header| Table::workbook(input, is_header), &options, report)?
        }
        "json" => {
            let mut bytes = Vec::new();
            decoded()?.read_to_end(&mut bytes)?;
            read::json(&table::text(&bytes).map(str::to_owned)?, report)?
        }
        _ => bail!("its name must end in .csv, .tsv, .xlsx, .ods, .json, .obo or .onto"),
    })
}

fn written(vocabulary: &Vocabulary, output: &Path, report: &mut Report) -> Result<Vec<u8>> {
    Ok(match &*extension(output) {
        "onto" => write::onto(vocabulary, report).into(),
        "obo" => write::obo(vocabulary, &output.file_stem().unwrap_or_default().to_string_lossy(), report).into(),
        "json" => write::json(vocabulary)?.into(),
        "csv" => write::table(vocabulary, b',', report)?,
        "tsv" => write::table(vocabulary, b'\t', report)?,
        _ => bail!("can't write {}: its name must end in .onto, .obo, .csv, .tsv or .json", output.display()),
    })
}

/// A table can say what an ontology can't, such as a value with nothing above it.
fn verify(output: &Path, bytes: &[u8]) -> Result<()> {
    let Some(format) = Format::of(output) else { return Ok(()) };
    let input = Input::decode(output.to_owned(), format, bytes);
    let snapshot = Snapshot::with_config(Config::new(Language::English, Some(Vec::new())), vec![input]);
    let Some(lint::Problem { diagnostic, .. }) = lint::blockers(&snapshot).into_iter().next() else { return Ok(()) };
    let line = snapshot.file(diagnostic.place.file).line(diagnostic.place.span.line);
    bail!(
        "{} was not written, since it would have an error at `{}`: {}",
        output.display(),
        line.trim(),
        diagnostic.message
    )
}
