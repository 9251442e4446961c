//! CSV and TSV: a row for each concept, and a column for each field that some concept has.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::convert::{Entry, Error, Field, Report, Vocabulary};
use crate::table::inert;

pub fn table(vocabulary: &Vocabulary, separator: u8, report: &mut Report) -> Result<Vec<u8>, Error> {
    super::lose_obo_frame(vocabulary, report);
    let used = vocabulary.entries.iter().flat_map(Entry::fields).map(|(field, _)| field);
    let fields: BTreeSet<&Field> = used.chain([&Field::Name, &Field::Parents]).collect();
    let has_obo = vocabulary.entries.iter().any(|entry| !entry.obo.is_empty());
    // CSV is opened in Excel, which needs the mark. TSV is read by programs, which often stumble on it.
    let mark = if separator == b',' { "\u{feff}" } else { "" };
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::from(mark));
    let mut write = |id: &str, cells: Vec<String>, obo: &str| {
        let cells = std::iter::once(id).chain(cells.iter().map(String::as_str)).chain(has_obo.then_some(obo));
        writer.write_record(cells.map(|cell| inert(cell).into_owned()))
    };
    write("id", fields.iter().map(ToString::to_string).collect(), "obo")?;
    for entry in &vocabulary.entries {
        write(&entry.id, fields.iter().map(|field| cell(entry, field)).collect(), &entry.obo.join("\n"))?;
    }
    writer.into_inner().map_err(|error| csv::Error::from(error.into_error()).into())
}

fn cell(entry: &Entry, field: &Field) -> String {
    if !field.is_list() {
        return entry.all(field).concat();
    }
    let escaped = |item: &String| {
        ["\\", "|", ";", "\n"].iter().fold(item.clone(), |it, sign| it.replace(sign, &format!("\\{sign}")))
    };
    entry.all(field).iter().map(escaped).join(" | ")
}
