//! What the columns of a table hold, by their headings.

use crate::convert::Field;
use crate::ontology::Kind;
use crate::syntax::fold;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Id,
    /// One level of the tree.
    Level(Option<Kind>),
    Field(Field),
    Obo,
    Unknown,
}

/// The headings that people use, beyond the fields' own names, in the three languages of the packs.
const HEADINGS: &[(Column, &str)] = &[
    (Column::Id, "id|term id|concept id|class id|identifier|curie|key|ид|идентификатор|kennung"),
    (Column::Obo, "obo"),
    (
        Column::Field(Field::Name),
        "label|term|term name|concept|concept name|preferred label|preferred term|preferred name|pref label|preflabel|\
         title|название|наименование|термин|имя|понятие|bezeichnung|begriff|benennung",
    ),
    (
        Column::Field(Field::Parents),
        "parent|parent id|parent ids|parentid|parent code|parent name|parent term|is a|isa|broader|superclass|\
         subclass of|родитель|родители|id родителя|код родителя|oberbegriff|eltern|eltern id|übergeordnet",
    ),
    (
        Column::Field(Field::Synonyms),
        "synonym|exact synonym|exact synonyms|alias|aliases|alt label|alt labels|altlabel|other names|also known as|\
         синоним|синонимы|synonyme",
    ),
    (Column::Field(Field::Codes), "code|xref|xrefs|icd|hpo|hpo id|snomed|snomed ct|код|коды|мкб|kode"),
    (Column::Field(Field::Definition), "def|description|definitions|определение|описание|beschreibung"),
    (Column::Field(Field::Comment), "comments|note|notes|комментарий|примечание|kommentar|bemerkung|anmerkung"),
    (Column::Field(Field::Obsolete), "deprecated|is obsolete|устарел|veraltet"),
    (Column::Level(Some(Kind::Group)), "group|subgroup|группа|подгруппа|группа признаков|gruppe|untergruppe"),
    (Column::Level(Some(Kind::Symptom)), "symptom|симптом|признак"),
    (Column::Level(Some(Kind::Disease)), "disease|заболевание|krankheit"),
    (Column::Level(Some(Kind::Characteristic)), "characteristic|характеристика|merkmal"),
    (Column::Level(Some(Kind::Value)), "value|значение|wert"),
    (
        Column::Level(None),
        "level|lvl|l|tier|category|subcategory|sub category|уровень|категория|подкатегория|ebene|stufe|kategorie|\
         unterkategorie",
    ),
];

impl Column {
    /// Letter case, punctuation and a number at the end don't matter: `Parent_ID`, `Synonym 2`, `Level1`.
    pub fn of(heading: &str) -> Self {
        let words = fold(&heading.replace("(s)", "").replace(|letter: char| !letter.is_alphanumeric(), " "));
        let words = words.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
        let by_name = Field::known().find(|field| field.to_string().replace('_', " ") == words).map(Self::Field);
        let listed = || HEADINGS.iter().find(|(_, headings)| headings.split('|').any(|it| it == words));
        by_name.or_else(|| listed().map(|(column, _)| column.clone())).unwrap_or(Self::Unknown)
    }

    /// The columns under a header. `levels` are the headings of the levels, if the user has named them.
    pub fn all(header: &[String], levels: &[String]) -> Vec<Self> {
        let mut columns: Vec<Self> = header.iter().map(|heading| Self::of(heading)).collect();
        let find = |columns: &[Self], wanted: Self| columns.iter().position(|column| *column == wanted);
        let name = find(&columns, Self::Field(Field::Name));
        let is_level = |column: &Self| matches!(column, Self::Level(_));
        let levels: Vec<usize> = if !levels.is_empty() {
            (0..header.len()).filter(|&at| levels.iter().any(|level| fold(level) == fold(&header[at]))).collect()
        } else if columns.contains(&Self::Field(Field::Parents)) {
            if let (None, Some(code)) = (find(&columns, Self::Id), find(&columns, Self::Field(Field::Codes))) {
                columns[code] = Self::Id;
            }
            let unnamed = || columns.iter().position(is_level).or_else(|| find(&columns, Self::Unknown));
            name.or_else(unnamed).into_iter().for_each(|name| columns[name] = Self::Field(Field::Name));
            Vec::new()
        } else {
            guessed_levels(header, &columns, name)
        };
        for (at, column) in columns.iter_mut().enumerate() {
            match (levels.contains(&at), is_level(column)) {
                (true, false) => *column = Self::Level(None),
                (false, true) => *column = Self::Unknown,
                _ => {}
            }
        }
        columns
    }

    /// The indexes of the levels from the top down: as the user has listed them, or by number, or from the left.
    pub fn levels(header: &[String], columns: &[Self], listed: &[String]) -> Vec<usize> {
        let mut levels: Vec<usize> = (0..header.len()).filter(|&at| matches!(columns[at], Self::Level(_))).collect();
        let rank = |&at: &usize| {
            let number = header[at].rsplit(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok();
            listed.iter().position(|level| fold(level) == fold(&header[at])).or(number)
        };
        if levels.iter().all(|at| rank(at).is_some()) {
            levels.sort_by_key(rank);
        }
        levels
    }
}

/// The levels that are called so, and the name. Unless they are numbered, the unknown columns that adjoin them too.
fn guessed_levels(header: &[String], columns: &[Column], name: Option<usize>) -> Vec<usize> {
    let is_called = |at: usize| matches!(columns[at], Column::Level(_)) || name == Some(at);
    let is_numbered = |at: usize| is_called(at) && header[at].ends_with(|letter: char| letter.is_ascii_digit());
    let is_counter =
        |at: usize| ["", "#", "№", "n", "no", "no.", "nr", "nr.", "row", "№ п/п"].contains(&&*fold(&header[at]));
    let is_unknown = |at: usize| columns[at] == Column::Unknown && !is_counter(at);
    let all = || 0..header.len();
    if all().any(is_numbered) {
        return all().filter(|&at| is_called(at)).collect();
    }
    let is_last =
        |at: usize| name == Some(at) || matches!(columns[at], Column::Level(Some(kind)) if kind != Kind::Group);
    let end = all().rfind(|&at| is_last(at)).map_or(header.len(), |at| at + 1);
    let run =
        (0..end).skip_while(|&at| !is_called(at) && !is_unknown(at)).take_while(|&at| is_called(at) || is_unknown(at));
    let run: Vec<usize> = run.collect();
    all().filter(|at| is_called(*at) || run.contains(at)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(header: &str) -> String {
        let header: Vec<String> = header.split(',').map(String::from).collect();
        let columns = Column::all(&header, &[]).into_iter().zip(header);
        columns.filter(|(column, _)| matches!(column, Column::Level(_))).map(|(_, it)| it).collect::<Vec<_>>().join(",")
    }

    #[test]
    fn levels_are_told_from_other_columns() {
        assert_eq!(levels("#,Level 1,Level2,Author,Synonyms"), "Level 1,Level2");
        assert_eq!(levels("No.,System,Organ,Complaint,Synonyms,Author"), "System,Organ,Complaint");
        assert_eq!(levels("ID,Chapter,Term,Author"), "Chapter,Term");
        assert_eq!(levels("Code,Label,Parent_ID,Level"), "");
    }
}
