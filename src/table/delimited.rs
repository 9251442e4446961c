//! CSV and TSV.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::{Error, Fault, Row, Rows, Table, text};

/// The separator is chosen by this many bytes.
const SAMPLE: u64 = 1 << 16;

/// A last row of our own. If a cell swallows it, that cell's quote was never closed.
const SENTINEL: &[u8] = b"\n\x04\n";

pub fn open(mut reader: impl Read + Send + 'static, is_header: &dyn Fn(&[String]) -> bool) -> Result<Table, Error> {
    let mut sample = Vec::new();
    reader.by_ref().take(SAMPLE).read_to_end(&mut sample)?;
    // The widest header wins, and then the separator that leaves the fewest bad rows.
    let merit = |&separator: &u8| {
        let table = Table::under_header(rows(Cursor::new(sample.clone()), separator), is_header).ok()?;
        Some((table.header.cells.len(), table.filter(Result::is_ok).count()))
    };
    let separator = b"|\t;,".iter().copied().max_by_key(merit).unwrap_or(b',');
    Table::under_header(rows(Cursor::new(sample).chain(reader), separator), is_header)
}

fn rows(reader: impl Read + Send + 'static, separator: u8) -> Rows {
    let reader = LineFeeds::new(reader.chain(SENTINEL));
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(reader);
    let mut record = csv::ByteRecord::new();
    let next = move || {
        match reader.read_byte_record(&mut record) {
            Ok(true) if record.as_slice() != &SENTINEL[1..2] => {}
            Ok(_) => return None,
            Err(error) => return Some(Err(io::Error::from(error).into())),
        }
        // A record's own position is that of the blank lines before it, so count back from its end.
        let open = record.as_slice().ends_with(SENTINEL);
        let breaks = memchr::memchr_iter(b'\n', record.as_slice()).count() as u64;
        let line = reader.position().line() - breaks - u64::from(!open);
        let cells = if open {
            Err(Fault::OpenQuote)
        } else {
            record.iter().map(|cell| text(cell).map(str::to_owned)).collect()
        };
        Some(cells.map(|cells| Row { line, cells }).map_err(|fault| Error::Row { line, fault }))
    };
    Box::new(std::iter::from_fn(next).filter(|row| !row.as_ref().is_ok_and(Row::is_blank)))
}

/// Makes `\n` of every line end, so that lines are counted and cells are the same on every system.
pub struct LineFeeds<R> {
    reader: BufReader<R>,
    after_return: bool,
}

impl<R: Read> LineFeeds<R> {
    pub fn new(reader: R) -> Self {
        Self { reader: BufReader::with_capacity(SAMPLE as usize, reader), after_return: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.after_return) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let available = self.reader.fill_buf()?;
        let mut length = available.len().min(out.len());
        let carriage_return = memchr::memchr(b'\r', &available[..length]);
        length = carriage_return.map_or(length, |at| at + 1);
        out[..length].copy_from_slice(&available[..length]);
        if let Some(at) = carriage_return {
            (out[at], self.after_return) = (b'\n', true);
        }
        self.reader.consume(length);
        Ok(length)
    }
}
