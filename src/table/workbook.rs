//! Excel and OpenDocument workbooks.

use std::path::Path;

use calamine::{Data, Reader};

use super::{Error, Row, Table};

pub fn open(path: &Path, is_header: &dyn Fn(&[String]) -> bool) -> Result<Table, Error> {
    let mut workbook = calamine::open_workbook_auto(path)?;
    for name in workbook.sheet_names() {
        let sheet = workbook.worksheet_range(&name)?;
        let first = sheet.start().map_or(0, |(row, _)| u64::from(row)) + 1;
        let rows = (0..sheet.height())
            .map(move |row| Row { line: first + row as u64, cells: sheet[row].iter().map(cell).collect() });
        if let Ok(table) = Table::under_header(Box::new(rows.filter(|row| !row.is_blank()).map(Ok)), is_header) {
            return Ok(table);
        }
    }
    Err(Error::NoHeader)
}

fn cell(data: &Data) -> String {
    match data {
        Data::DateTime(moment) if moment.is_datetime() => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        data => data.to_string(),
    }
}
