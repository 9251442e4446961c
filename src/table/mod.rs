//! Spreadsheets as people save them: with any separator, a byte-order mark, or a title above the header.

mod delimited;
mod workbook;

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

pub use delimited::LineFeeds;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The rows under a header. Blank rows are left out.
pub struct Table {
    /// Its cells are trimmed.
    pub header: Row,
    rows: Rows,
}

type Rows = Box<dyn Iterator<Item = Result<Row, Error>> + Send>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line on which it begins, or its row in the sheet, from 1.
    pub line: u64,
    pub cells: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The library's error already spells out its causes, so it is not given as a source too.
    #[error("it is damaged or not a workbook: {0}")]
    Workbook(calamine::Error),
    #[error("none of the first {HEADER_ROWS} rows is a header with the columns that are needed")]
    NoHeader,
    /// The rows after it can still be read.
    #[error("line {line}: {fault}")]
    Row {
        line: u64,
        fault: Fault,
        /// Its first cells, as far as they are surely in their columns. One that is no text is empty.
        readable: Vec<String>,
    },
}

impl From<calamine::Error> for Error {
    fn from(error: calamine::Error) -> Self {
        match error {
            calamine::Error::Io(error) => Self::Io(error),
            error => Self::Workbook(error),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the text is not valid in its encoding; name the right one with --encoding, such as windows-1251")]
    Encoding,
    #[error("the row has {found} cells and the header {expected}; a cell that holds the separator needs quotes")]
    ExtraCells { found: usize, expected: usize },
    #[error("a cell opens with a quote and does not close with one")]
    OpenQuote,
}

/// How far down a header is looked for.
const HEADER_ROWS: usize = 30;

impl Table {
    /// CSV or TSV, from a reader that `decoded` gave. The separator is the one under which `is_header` takes a row.
    pub fn delimited(reader: impl Read + Send + 'static, is_header: impl Fn(&[String]) -> bool) -> Result<Self, Error> {
        delimited::open(reader, &is_header)
    }

    /// The first sheet of an Excel or OpenDocument workbook in which `is_header` takes a row.
    pub fn workbook(path: &Path, is_header: impl Fn(&[String]) -> bool) -> Result<Self, Error> {
        workbook::open(path, &is_header)
    }

    /// The header among the first rows, and the rest of them.
    fn under_header(mut rows: Rows, is_header: &dyn Fn(&[String]) -> bool) -> Result<Self, Error> {
        let mut fault = None;
        for _ in 0..HEADER_ROWS {
            match rows.next() {
                Some(Ok(Row { line, cells })) => {
                    let cells: Vec<String> = cells.iter().map(|cell| cell.trim().to_owned()).collect();
                    if is_header(&cells) {
                        return Ok(Self { header: Row { line, cells }, rows });
                    }
                }
                Some(Err(error)) => fault = fault.or(Some(error)),
                None => break,
            }
        }
        Err(fault.unwrap_or(Error::NoHeader))
    }
}

impl Iterator for Table {
    type Item = Result<Row, Error>;

    /// A row has as many cells as the header.
    fn next(&mut self) -> Option<Self::Item> {
        let expected = self.header.cells.len();
        Some(self.rows.next()?.and_then(|mut row| match row.cells.iter().rposition(|cell| !cell.trim().is_empty()) {
            Some(last) if last >= expected => {
                row.cells.truncate(1);
                let fault = Fault::ExtraCells { found: last + 1, expected };
                Err(Error::Row { line: row.line, fault, readable: row.cells })
            }
            _ => {
                row.cells.resize(expected, String::new());
                Ok(row)
            }
        }))
    }
}

impl Row {
    /// So is the fence that a table pasted from Markdown ends in.
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| matches!(cell.trim(), "" | "```"))
    }
}

/// The bytes as UTF-8, with no byte-order mark. With no encoding they are passed as they are, for `text` to check.
pub fn decoded<R: Read + Send>(reader: R, encoding: Option<&'static Encoding>) -> impl Read + Send + use<R> {
    let encoding = encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}

/// The text of bytes that `decoded` gave. UTF-16 with no byte-order mark is valid UTF-8, but full of NULs.
pub fn text(bytes: &[u8]) -> Result<&str, Fault> {
    let text = simdutf8::basic::from_utf8(bytes).ok().filter(|_| memchr::memchr(0, bytes).is_none());
    text.ok_or(Fault::Encoding)
}

/// The cell shows that its formula failed, as Excel writes that in English, Russian and German.
pub fn is_error(cell: &str) -> bool {
    const ERRORS: &str = "#N/A #NAME? #REF! #VALUE! #DIV/0! #NUM! #NULL! #Н/Д #ИМЯ? #ССЫЛКА! #ЗНАЧ! #NV #BEZUG! #WERT!";
    cell.starts_with('#') && ERRORS.split(' ').any(|error| error == cell)
}

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A cell that a spreadsheet shows as text, and does not run as a formula.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let risky = cell.trim_start_matches([' ', '\'']).starts_with(FORMULA_STARTS);
    if risky { Cow::Owned(format!("'{cell}")) } else { Cow::Borrowed(cell) }
}

/// The cell that `inert` was given.
pub fn restored(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| inert(rest) == cell).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &'static [u8]) -> Vec<Result<(u64, String), String>> {
        let table = Table::delimited(decoded(bytes, None), |cells| cells.iter().any(|cell| cell == "text")).unwrap();
        table.map(|row| row.map(|row| (row.line, row.cells.join("|"))).map_err(|error| error.to_string())).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_cells() {
        for saved in [
            &b"id,text\n1,\"a, b\"\n"[..],
            b"\xef\xbb\xbfid;text\r\n1;a, b\r\n;\r\n",
            b"id\ttext\r1\ta, b",
            b"\xff\xfei\0d\0\t\0t\0e\0x\0t\0\n\x001\0\t\0a\0,\0 \0b\0",
        ] {
            assert_eq!(read(saved), [Ok((2, "1|a, b".into()))]);
        }
        assert_eq!(read(b"Export, May\r\n\r\nid;text\r\n1;a, b\r\n"), [Ok((4, "1|a, b".into()))]);
        assert_eq!(read(b"text\na, b\n"), [Ok((2, "a, b".into()))]);
    }

    #[test]
    fn a_bad_row_is_named_and_the_rest_go_on() {
        let rows = read(b"id,text\n1,a,b\n2,\xe1\xee\n3,c\n4,\"d\n5,e\n");
        assert!(rows[0].as_ref().unwrap_err().starts_with("line 2: the row has 3 cells"));
        assert!(rows[1].as_ref().unwrap_err().contains("--encoding"));
        assert_eq!(rows[2..], [Ok((4, "3|c".into())), open_quote(5), Ok((6, "5|e".into()))]);
    }

    fn open_quote(line: u64) -> Result<(u64, String), String> {
        Err(format!("line {line}: {}", Fault::OpenQuote))
    }

    #[test]
    fn a_stray_quote_takes_no_other_row() {
        let rows = read(b"id,text\n1,\"a\n\n2,b \"c\"\n3,\"d\n4,\"e\n\"\"f\"\"\" \n5,g");
        let good = |line, cells: &str| Ok((line, cells.to_owned()));
        assert_eq!(rows, [open_quote(2), good(4, "2|b \"c\""), open_quote(5), good(6, "4|e\n\"f\" "), good(8, "5|g")]);
    }

    #[test]
    fn formulas_stay_text_and_come_back() {
        for cell in ["=1+1", " @x", "'=1", "'plain", "plain"] {
            assert!(!inert(cell).trim_start().starts_with(FORMULA_STARTS));
            assert_eq!(restored(&inert(cell)), cell);
        }
    }
}
