//! Reads records from files, folders and stdin, one at a time.

mod json;
mod raw;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;

use self::raw::{Body, LONGEST_RECORD, Origin};
pub use self::raw::{Raw, Record};
use crate::syntax::Key;
use crate::table::{self, LineFeeds, Table};

/// The flags that say how files hold their records.
#[derive(clap::Args, Clone, Default)]
#[group(skip)]
#[command(next_help_heading = "Input")]
pub struct Layout {
    /// The format of the input [default: by a file's extension; lines for stdin]
    #[arg(long, value_enum, value_name = "FORMAT")]
    input: Option<Format>,
    /// Each line of a text file is a record
    #[arg(long)]
    lines: bool,
    /// The column or the JSON key of the text [default: text]
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,
    /// The column or the JSON key of the id [default: id, or else the line number]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The encoding of the input, such as windows-1251 [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The whole file is one record
    #[value(alias = "txt")]
    Text,
    /// Each line is a record
    Lines,
    /// Each line is a JSON object
    #[value(alias = "ndjson")]
    Jsonl,
    Csv,
    Tsv,
    /// An Excel or OpenDocument workbook
    #[value(aliases = ["xlsm", "xls", "ods"])]
    Xlsx,
}

pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("no such encoding; try windows-1251, koi8-r or windows-1252")
}

pub type Raws = Box<dyn Iterator<Item = Result<Raw>> + Send>;

impl Layout {
    /// The id and the text of every record, for commands that go over a corpus several times. A bad record is an error.
    pub fn corpus(&self, paths: &[PathBuf]) -> Result<Vec<(String, String)>> {
        let record = |raw: Result<Raw>| {
            let raw = raw?;
            let Record { id, text, .. } = raw.read();
            Ok((id.into(), text.map_err(|fault| anyhow!(fault))?.into()))
        };
        self.open(files(paths)?).map(record).collect()
    }

    /// The records of the files, in which `-` is stdin. An error means that the input can't be read any further.
    pub fn open(&self, files: Vec<PathBuf>) -> Raws {
        let has_columns = |path: &PathBuf| !matches!(self.format(path), Format::Text | Format::Lines);
        if (self.text_column.is_some() || self.id_column.is_some()) && !files.iter().any(has_columns) {
            let error = anyhow!("the input is read as plain text, which has no columns; name its format with --input");
            return Box::new(std::iter::once(Err(error)));
        }
        let (layout, is_one_of_many) = (self.clone(), files.len() > 1);
        Box::new(files.into_iter().flat_map(move |path| {
            let name = if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() };
            let context = format!("can't read {name}");
            let origin = Arc::new(Origin { name, is_one_of_many, layout: layout.clone() });
            let raws = layout.open_file(&path, origin).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))));
            raws.map(move |raw| raw.with_context(|| context.clone()))
        }))
    }

    fn format(&self, path: &Path) -> Format {
        match self.input.or_else(|| Format::of(path)) {
            None if path == Path::new("-") => Format::Lines,
            None | Some(Format::Text) if self.lines => Format::Lines,
            format => format.unwrap_or(Format::Text),
        }
    }

    fn open_file(&self, path: &Path, origin: Arc<Origin>) -> Result<Raws> {
        let (is_stdin, format) = (path == Path::new("-"), self.format(path));
        let is_packed =
            path.extension().is_some_and(|it| ["gz", "bz2", "xz", "zst", "zip"].iter().any(|own| it == *own));
        ensure!(!is_packed, "it is compressed; unpack it, or pipe it in with --input");
        let is_header = |cells: &[String]| column(cells, self.text_key()).is_some();
        if format == Format::Xlsx {
            ensure!(!is_stdin, "a workbook must be given as a file");
            return self.rows(Table::workbook(path, is_header), origin);
        }
        let bytes: Box<dyn Read + Send> = if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let reader = table::decoded(bytes, self.encoding);
        match format {
            Format::Text => {
                let mut text = Vec::new();
                reader.take(LONGEST_RECORD as u64 + 1).read_to_end(&mut text)?;
                Ok(Box::new(std::iter::once(Ok(Raw::new(&origin, None, Body::Text(text))))))
            }
            Format::Lines => Ok(lines(reader, origin, Body::Text, is_stdin)),
            Format::Jsonl => Ok(lines(reader, origin, Body::Json, is_stdin)),
            _ => self.rows(Table::delimited(reader, is_header), origin),
        }
    }

    fn rows(&self, table: Result<Table, table::Error>, origin: Arc<Origin>) -> Result<Raws> {
        let table = match table {
            Err(table::Error::NoHeader) => {
                bail!("it has no column `{}`; name the one with the texts with --text-column", self.text_key())
            }
            table => table?,
        };
        let header = &table.header.cells;
        let find = |name| {
            column(header, name).with_context(|| format!("it has no column `{name}`, only {}", header.join(", ")))
        };
        let (text, id) =
            (find(self.text_key())?, self.id_column.as_deref().map(find).transpose()?.or_else(|| column(header, "id")));
        Ok(Box::new(table.map(move |row| {
            let (line, mut cells, fault) = match row {
                Ok(row) => (row.line, row.cells, None),
                Err(table::Error::Row { line, fault, readable }) => (line, readable, Some(fault)),
                Err(error) => bail!(error),
            };
            let id = id.and_then(|id| cells.get(id)).map(|id| id.trim().to_owned()).filter(|id| !id.is_empty());
            let text = fault.map_or_else(|| Ok(cells.swap_remove(text)), Err);
            Ok(Raw::new(&origin, Some(line), Body::Cells { id, text }))
        })))
    }

    fn text_key(&self) -> &str {
        self.text_column.as_deref().unwrap_or("text")
    }
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok()
    }
}

fn column(header: &[String], name: &str) -> Option<usize> {
    header
        .iter()
        .position(|cell| cell == name)
        .or_else(|| header.iter().position(|cell| Key::of(cell) == Key::of(name)))
}

/// The files themselves, and those of a known format in the folders, by name.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path == Path::new("-")
            || !path.metadata().with_context(|| format!("can't read {}", path.display()))?.is_dir()
        {
            files.push(path.clone());
            continue;
        }
        // Patient records are just what git is told to ignore.
        let mut walk = ignore::WalkBuilder::new(path);
        walk.standard_filters(false).hidden(true).follow_links(true).sort_by_file_name(Ord::cmp);
        let before = files.len();
        for entry in walk.build() {
            let path = entry?.into_path();
            // Excel keeps one beside each workbook that is open.
            let is_lock = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
            files.extend((Format::of(&path).is_some() && path.is_file() && !is_lock).then_some(path));
        }
        ensure!(files.len() > before, "there is no .txt, .jsonl, .csv, .tsv or .xlsx file in {}", path.display());
    }
    Ok(files)
}

fn lines(reader: impl Read + Send + 'static, origin: Arc<Origin>, body: fn(Vec<u8>) -> Body, may_wait: bool) -> Raws {
    let (mut reader, mut line) = (BufReader::with_capacity(1 << 16, LineFeeds::new(reader)), 0);
    let mut next = move || -> Result<Option<Raw>> {
        loop {
            let mut bytes = Vec::new();
            if reader.by_ref().take(LONGEST_RECORD as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            if bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() > LONGEST_RECORD {
                reader.skip_until(b'\n')?;
            }
            line += 1;
            if !bytes.trim_ascii().is_empty() {
                let mut raw = Raw::new(&origin, Some(line), body(bytes));
                raw.is_last_at_hand = may_wait && reader.buffer().is_empty();
                return Ok(Some(raw));
            }
        }
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}
