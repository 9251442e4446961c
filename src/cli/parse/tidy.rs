//! A tidy table: one row for each value. A finding with no value has one row, and so has a record with no finding.

use std::io::Result;

use itertools::Itertools;

use crate::extract::{Record, ValueRecord};
use crate::table::inert;

/// The byte-order mark tells Excel that the file is UTF-8.
pub const HEADER: &str = "\u{feff}id,finding,concept,codes,status,words,start,end,\
    role,value,qualifiers,value_words,min,max,over_min,over_max,unit,error\r\n";

const FINDING_COLUMNS: usize = 7;
const VALUE_COLUMNS: usize = 9;

pub fn write(out: &mut Vec<u8>, record: &Record) -> Result<()> {
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).buffer_capacity(512).from_writer(out);
    let mut row = |finding: &[String; FINDING_COLUMNS], value: &[String; VALUE_COLUMNS]| {
        let cells = finding.iter().chain(value).map(String::as_str);
        let cells = [record.id].into_iter().chain(cells).chain([record.error.unwrap_or_default()]);
        // Where Excel splits at semicolons, a formula could begin after one.
        table.write_record(cells.map(|cell| cell.split(';').map(inert).join(";")))
    };
    let letters: Vec<char> = record.text.unwrap_or_default().chars().collect();
    let words = |spans: &[[u32; 2]]| {
        undated(spans.iter().map(|&[start, end]| String::from_iter(&letters[start as usize..end as usize])).join(" "))
    };
    for (finding, number) in record.findings.iter().zip(1..) {
        let (start, end) = (finding.spans[0][0], finding.spans[finding.spans.len() - 1][1]);
        let cells = [
            format!("{number}"),
            finding.concept.to_owned(),
            finding.codes.join(" "),
            finding.status.to_string(),
            words(&finding.spans),
            start.to_string(),
            end.to_string(),
        ];
        finding.values.iter().try_for_each(|value| row(&cells, &value_cells(&value, words(&value.spans))))?;
        if finding.values.iter().next().is_none() {
            row(&cells, &Default::default())?;
        }
    }
    if record.findings.iter().next().is_none() {
        row(&Default::default(), &Default::default())?;
    }
    table.flush()
}

/// A spreadsheet would make a date of "7/10" or "7-8".
fn undated(words: String) -> String {
    let is_numeric = words.starts_with(|it: char| it.is_ascii_digit()) && !words.contains(char::is_alphabetic);
    if is_numeric && words.contains(['/', '-']) { format!("'{words}") } else { words }
}

fn value_cells(value: &ValueRecord, words: String) -> [String; VALUE_COLUMNS] {
    let (limits, over) = (value.number.map(|it| it.limits()), value.number.and_then(|it| it.over));
    let number = |number: Option<f64>| number.map(|it| it.to_string()).unwrap_or_default();
    [
        value.role.to_owned(),
        value.concept.unwrap_or_default().to_owned(),
        value.qualifiers.join(" | "),
        words,
        number(limits.and_then(|it| it.min)),
        number(limits.and_then(|it| it.max)),
        number(over.and_then(|it| it.min)),
        number(over.and_then(|it| it.max)),
        value.number.and_then(|it| it.unit.as_ref()).map(|unit| unit.name.to_string()).unwrap_or_default(),
    ]
}
