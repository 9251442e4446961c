//! Spreadsheets: one column for each level of the tree, or a row for each concept with a column for its parents.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::{items, tidy, values};
use super::columns::Column;
use crate::convert::{Entry, Error, Field, Report, Vocabulary};
use crate::syntax::{Key, fold};
use crate::table::{self, Row, Table};

#[derive(Debug, Default)]
pub struct TableOptions {
    /// The headings of the levels. If there are none, they are guessed.
    pub levels: Vec<String>,
    /// Commas separate the items of a list too.
    pub split_commas: bool,
}

type IsHeader<'a> = &'a dyn Fn(&[String]) -> bool;

/// `open` opens the table under the first row that it is told is a header.
pub fn table(
    open: impl Fn(IsHeader) -> Result<Table, table::Error>,
    options: &TableOptions,
    report: &mut Report,
) -> Result<Vocabulary, Error> {
    let table = under_header(open, options)?;
    let header = table.header.cells.clone();
    let columns = Column::all(&header, &options.levels);
    let levels = Column::levels(&header, &columns, &options.levels);
    if levels.is_empty() && !columns.contains(&Column::Field(Field::Name)) {
        return Err(Error::Layout(
            "no column holds the names; head one `name`, or name the levels with --levels".into(),
        ));
    }
    if options.levels.is_empty() && levels.iter().any(|&at| Column::of(&header[at]) == Column::Unknown) {
        let names = levels.iter().map(|&at| format!("`{}`", header[at])).join(", ");
        let line = table.header.line;
        report.notes.push(format!("took {names} on line {line} as the headings of the levels; --levels names others"));
    }
    let mut sheet = Sheet {
        header,
        columns,
        levels,
        options,
        vocabulary: Vocabulary::default(),
        path: Vec::new(),
        known: FxHashMap::default(),
    };
    for row in table {
        let Row { line, cells } = row?;
        let cells = cells.iter().map(|cell| tidy(cell)).collect_vec();
        // A header may be repeated on each printed page.
        if cells != sheet.header {
            let place = format!("line {line}");
            sheet.add(&sheet.without_errors(cells, &place, report)?, &place, report)?;
        }
    }
    let mut vocabulary = sheet.vocabulary;
    resolve_parents(&mut vocabulary)?;
    note_commas(&vocabulary, options, report);
    vocabulary.note_nameless(report);
    vocabulary.validate()?;
    Ok(vocabulary)
}

/// The likeliest header is looked for first, so that a title is not taken for it.
fn under_header(
    open: impl Fn(IsHeader) -> Result<Table, table::Error>,
    options: &TableOptions,
) -> Result<Table, Error> {
    if !options.levels.is_empty() {
        return Ok(open(&|cells| options.levels.iter().all(|level| cells.iter().any(|it| fold(it) == fold(level))))?);
    }
    // A header has at least so many headings that we know, and so many in all.
    let is_header = |cells: &[String], (known, filled): (usize, usize)| {
        cells.iter().filter(|cell| Column::of(cell) != Column::Unknown).count() >= known
            && cells.iter().filter(|cell| !cell.is_empty()).count() >= filled
    };
    let mut attempts = [(2, 2), (1, 2), (1, 1), (0, 2)].into_iter().map(|needs| open(&|cells| is_header(cells, needs)));
    let is_settled = |attempt: &Result<Table, table::Error>| match attempt {
        Err(table::Error::Row { fault, .. }) => *fault == table::Fault::Encoding,
        Err(table::Error::NoHeader) => false,
        _ => true,
    };
    Ok(attempts.find(is_settled).unwrap_or(Err(table::Error::NoHeader))?)
}

struct Sheet<'a> {
    header: Vec<String>,
    columns: Vec<Column>,
    levels: Vec<usize>,
    options: &'a TableOptions,
    vocabulary: Vocabulary,
    /// The level and the id of the last row's concept and of each one above it.
    path: Vec<(usize, String)>,
    /// The id of each name under each id.
    known: FxHashMap<(String, Key), String>,
}

impl Sheet<'_> {
    /// Empties the cells whose formula failed, unless the concept's place in the tree depends on them.
    fn without_errors(&self, mut cells: Vec<String>, place: &str, report: &mut Report) -> Result<Vec<String>, Error> {
        for (column, cell) in self.columns.iter().zip(&mut cells).filter(|(_, cell)| table::is_error(cell)) {
            if matches!(column, Column::Level(_) | Column::Field(Field::Name | Field::Parents)) {
                return Err(Error::at(place, format!("`{cell}` is a spreadsheet's error; mend its formula")));
            }
            report.lose(format!("the spreadsheet's error `{cell}`"), place);
            cell.clear();
        }
        Ok(cells)
    }

    fn add(&mut self, cells: &[String], place: &str, report: &mut Report) -> Result<(), Error> {
        let cell = |wanted: Column| self.columns.iter().zip(cells).find(|(it, _)| **it == wanted).map(|(_, cell)| cell);
        let given = cell(Column::Id).filter(|id| !id.is_empty());
        let id = if self.levels.is_empty() {
            let name = cell(Column::Field(Field::Name)).filter(|name| !name.is_empty());
            given.cloned().or_else(|| Some(self.id_under("", name?, None)))
        } else {
            self.descend(cells, given, place)?
        };
        let id = id.ok_or_else(|| Error::at(place, "this row has no name"))?;
        let entry = self.vocabulary.entry(&id, || place.to_owned());
        entry.add(Field::Codes, given.filter(|&given| *given != id).cloned().unwrap_or_default());
        for ((column, heading), cell) in
            self.columns.iter().zip(&self.header).zip(cells).filter(|(_, it)| !it.is_empty())
        {
            let field = match column {
                Column::Field(field) => field.clone(),
                Column::Unknown => Field::Other(if heading.is_empty() { "unnamed" } else { heading }.to_owned()),
                Column::Obo => {
                    entry.obo.extend(cell.lines().map(String::from));
                    continue;
                }
                Column::Id if Some(cell) != given => {
                    report.lose(format!("the column `{heading}`, since an earlier one has the ids"), place);
                    continue;
                }
                Column::Id | Column::Level(_) => continue,
            };
            for value in values(&field, cell, self.options.split_commas).map_err(|message| Error::at(place, message))? {
                if field == Field::Name {
                    name(entry, &value, place)?;
                } else if !entry.add(field.clone(), value) {
                    report.lose(format!("a second `{heading}` of one concept"), place);
                }
            }
        }
        Ok(())
    }

    /// The row's deepest level. Empty cells before its first are those of the row above, as merged cells are.
    fn descend(&mut self, cells: &[String], given: Option<&String>, place: &str) -> Result<Option<String>, Error> {
        let filled = self.levels.iter().positions(|&column| !cells[column].is_empty()).collect_vec();
        let Some(&first) = filled.first() else { return Ok(None) };
        self.path.retain(|&(level, _)| level < first);
        for &level in &filled {
            let parent = self.path.last().map(|(_, id)| id.clone()).unwrap_or_default();
            let label = cells[self.levels[level]].split_whitespace().join(" ");
            let id = self.id_under(&parent, &label, given.filter(|_| Some(&level) == filled.last()));
            let entry = self.vocabulary.entry(&id, || place.to_owned());
            name(entry, &label, place)?;
            entry.add(Field::Parents, parent);
            if let Column::Level(Some(kind)) = self.columns[self.levels[level]] {
                entry.add(Field::Kind, kind.to_string());
            }
            self.path.push((level, id));
        }
        Ok(self.path.last().map(|(_, id)| id.clone()))
    }

    fn id_under(&mut self, parent: &str, name: &str, given: Option<&String>) -> String {
        let fresh = || given.cloned().unwrap_or_else(|| Entry::path_id(parent, name));
        self.known.entry((parent.to_owned(), Key::of(name))).or_insert_with(fresh).clone()
    }
}

/// Rows may repeat an id to give it more parents, but not to give it another name.
fn name(entry: &mut Entry, name: &str, place: &str) -> Result<(), Error> {
    if entry.add(Field::Name, name) || Key::of(entry.name()) == Key::of(name) {
        return Ok(());
    }
    if entry.place == place {
        let names = format!("`{}` and `{name}`", entry.name());
        return Err(Error::at(place, format!("this row has two names, {names}; head one of their columns `synonyms`")));
    }
    Err(Error::at(place, format!("the id `{}` is already that of `{}`, on {}", entry.id, entry.name(), entry.place)))
}

fn note_commas(vocabulary: &Vocabulary, options: &TableOptions, report: &mut Report) {
    let lists = || vocabulary.entries.iter().map(|entry| (entry, entry.all(&Field::Synonyms)));
    if !options.split_commas
        && lists().all(|(_, list)| list.len() < 2)
        && let Some((entry, list)) = lists().find(|(_, list)| list.iter().any(|it| it.contains(',')))
    {
        report
            .notes
            .push(format!("took `{}` on {} as one synonym; --split-commas makes it several", list[0], entry.place));
    }
}

/// A parent may be given by its id or by its name, and a root's by a word for nothing.
fn resolve_parents(vocabulary: &mut Vocabulary) -> Result<(), Error> {
    let by_name = vocabulary.entries.iter().map(|it| (Key::of(it.name()), it.id.clone())).into_group_map();
    for at in 0..vocabulary.entries.len() {
        let is_known = |it: &str| vocabulary.find(it).is_some() || by_name.contains_key(&Key::of(it));
        let pieces = |cell: &String| if is_known(cell) { vec![cell.clone()] } else { items(cell, true) };
        let written = vocabulary.entries[at].all(&Field::Parents).iter().flat_map(pieces).collect_vec();
        vocabulary.entries[at].take(&Field::Parents);
        for parent in written {
            let id = match by_name.get(&Key::of(&parent)).map(Vec::as_slice) {
                _ if vocabulary.find(&parent).is_some() => &parent,
                Some([id]) => id,
                Some(_) => {
                    let message = format!("several rows are named `{parent}`; give the parent by its id");
                    return Err(Error::at(&vocabulary.entries[at].place, message));
                }
                None if ["0", "-", "–", "—", "null", "none", "na", "n/a", "root"].contains(&&*fold(&parent)) => {
                    continue;
                }
                None => &parent,
            };
            vocabulary.entries[at].add(Field::Parents, id);
        }
    }
    Ok(())
}
