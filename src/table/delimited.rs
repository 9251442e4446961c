//! CSV and TSV.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use csv_core::ReadRecordResult;
use itertools::Itertools;

use super::{Error, Fault, Row, Rows, Table, text};

/// The separator is chosen by this many bytes.
const SAMPLE: u64 = 1 << 16;

/// A quote that is still open after this many bytes is taken for a stray one.
const LONGEST_QUOTE: usize = 64 << 20;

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
    let mut splitter = Splitter {
        reader: BufReader::new(LineFeeds::new(reader)),
        parser: csv_core::ReaderBuilder::new().delimiter(separator).build(),
        separator,
        again: VecDeque::new(),
        lines: 0,
    };
    Box::new(std::iter::from_fn(move || splitter.row().transpose()).filter(|it| !it.as_ref().is_ok_and(Row::is_blank)))
}

/// Feeds the parser line by line, so that the rows which a stray quote swallows can be read again.
struct Splitter<R> {
    reader: R,
    parser: csv_core::Reader,
    separator: u8,
    /// What the last stray quote swallowed.
    again: VecDeque<u8>,
    lines: u64,
}

impl<R: BufRead> Splitter<R> {
    fn row(&mut self) -> Result<Option<Row>, Error> {
        let mut raw = Vec::new();
        while raw.len() < 2 {
            raw.clear();
            if !self.add_line(&mut raw)? {
                return Ok(None);
            }
            self.lines += 1;
        }
        let (line, first, mut cells) = (self.lines, raw.len(), Cells::default());
        let mut is_whole = self.parse(&raw, &mut cells);
        let on_first_line = cells.ends.len();
        // A quote that opens among swallowed lines would only swallow the same again.
        while let start = raw.len()
            && (!is_whole && self.again.is_empty() && start < LONGEST_QUOTE)
            && self.add_line(&mut raw)?
        {
            is_whole = self.parse(&raw[start..], &mut cells);
        }
        if !is_whole || raw.len() > first && !cells.iter().all(|cell| is_closed(cell, &raw)) {
            raw[first..].iter().rev().for_each(|&byte| self.again.push_front(byte));
            self.parser.reset();
            cells.ends.truncate(on_first_line);
            return Err(Error::Row { line, fault: Fault::OpenQuote, readable: cells.readable() });
        }
        self.lines += memchr::memchr_iter(b'\n', &raw[first..]).count() as u64;
        let texts = cells.iter().map(|cell| text(cell).map(str::to_owned)).try_collect();
        let texts = texts.map_err(|fault| Error::Row { line, fault, readable: cells.readable() })?;
        Ok(Some(Row { line, cells: texts }))
    }

    /// Whether there was one. The last gets a line feed too.
    fn add_line(&mut self, raw: &mut Vec<u8>) -> io::Result<bool> {
        let is_there = (&mut self.again).chain(&mut self.reader).read_until(b'\n', raw)? > 0;
        raw.extend((is_there && !raw.ends_with(b"\n")).then_some(b'\n'));
        Ok(is_there)
    }

    /// Whether the line ends the row.
    fn parse(&mut self, line: &[u8], Cells { bytes, ends }: &mut Cells) -> bool {
        let (length, count) = (bytes.len(), ends.len());
        bytes.resize(length + line.len(), 0);
        ends.resize(count + memchr::memchr_iter(self.separator, line).count() + 1, 0);
        let (result, _, written, ended) = self.parser.read_record(line, &mut bytes[length..], &mut ends[count..]);
        bytes.truncate(length + written);
        ends.truncate(count + ended);
        result == ReadRecordResult::Record
    }
}

/// Those of one row, end to end.
#[derive(Default)]
struct Cells {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Cells {
    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.bytes[start..end])
    }

    fn readable(&self) -> Vec<String> {
        self.iter().map(|cell| text(cell).unwrap_or_default().to_owned()).collect()
    }
}

/// A cell of several lines must end at its closing quote. The parser would take any later quote for that.
fn is_closed(cell: &[u8], raw: &[u8]) -> bool {
    let doubled = || cell.trim_ascii_end().split(|&byte| byte == b'"').collect_vec().join(&b"\"\""[..]);
    !cell.contains(&b'\n') || memchr::memmem::find(raw, &[&b"\""[..], &doubled()].concat()).is_some()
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
