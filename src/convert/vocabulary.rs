//! An ontology as a flat list of entries that refer to one another by id.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{Error, Report};
use crate::ontology::cycles::Components;
use crate::ontology::{Kind, Numeric};
use crate::syntax::{closest, quote};

#[derive(Debug, Default)]
pub struct Vocabulary {
    pub entries: Vec<Entry>,
    index: FxHashMap<String, usize>,
    /// The lines of an OBO header, as written.
    pub obo_header: Vec<String>,
    /// The lines of each OBO stanza that is not a term, as written.
    pub obo_stanzas: Vec<Vec<String>>,
}

#[derive(Debug)]
pub struct Entry {
    /// A concept that has no id of its own has its path here, after a `/`.
    pub id: String,
    /// Where it is in the input, for messages.
    pub place: String,
    fields: BTreeMap<Field, Vec<String>>,
    /// Its OBO lines that say more than its fields do, as written.
    pub obo: Vec<String>,
}

/// Its name is the heading of its column and its key in JSON.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Name,
    /// Left out for a symptom.
    Kind,
    /// It is nested in the first, unless it is flagged [`Entry::TOP`].
    Parents,
    Synonyms,
    NarrowSynonyms,
    BroadSynonyms,
    RelatedSynonyms,
    Codes,
    Definition,
    Comment,
    Obsolete,
    ReplacedBy,
    Role,
    Interval,
    Flags,
    Uses,
    /// `characteristic => id`
    Implies,
    /// A column of the user's own.
    #[strum(default)]
    Other(String),
}

impl Field {
    pub fn known() -> impl Iterator<Item = Self> {
        Self::iter().filter(|field| !matches!(field, Self::Other(_)))
    }

    pub fn is_list(&self) -> bool {
        use Field::*;
        !matches!(self, Name | Kind | Definition | Comment | Obsolete | Role | Interval | Other(_))
    }
}

impl Entry {
    /// The flag of a concept that has parents and yet is declared at the top of its file.
    pub const TOP: &str = "top";
    pub const FLAGS: [&str; 4] = ["normal", "neutral", "required", Self::TOP];
    pub const IMPLIES: &str = " => ";

    /// False if the field takes one value and has another.
    pub fn add(&mut self, field: Field, value: impl Into<String>) -> bool {
        let value = value.into();
        if value.trim().is_empty() || field == Field::Kind && value == Kind::Symptom.to_string() {
            return true;
        }
        let is_list = field.is_list();
        let values = self.fields.entry(field).or_default();
        let (is_known, has_room) = (values.contains(&value), is_list || values.is_empty());
        values.extend((!is_known && has_room).then_some(value));
        is_known || has_room
    }

    pub fn take(&mut self, field: &Field) -> Vec<String> {
        self.fields.remove(field).unwrap_or_default()
    }

    pub fn all(&self, field: &Field) -> &[String] {
        self.fields.get(field).map_or(&[], Vec::as_slice)
    }

    pub fn one(&self, field: &Field) -> Option<&str> {
        self.all(field).first().map(String::as_str)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Field, &[String])> {
        self.fields.iter().map(|(field, values)| (field, values.as_slice()))
    }

    pub fn name(&self) -> &str {
        self.one(&Field::Name).unwrap_or(&self.id)
    }

    pub fn kind(&self) -> Kind {
        let kind = self.one(&Field::Kind).and_then(|kind| kind.parse().ok());
        kind.filter(|&kind| kind != Kind::Term).unwrap_or(Kind::Symptom)
    }

    pub fn is_flagged(&self, flag: &str) -> bool {
        self.all(&Field::Flags).iter().any(|it| it == flag)
    }

    pub fn own_id(&self) -> Option<&str> {
        Some(self.id.as_str()).filter(|id| !id.starts_with('/'))
    }

    /// The id of a concept that has none, under the one with the id `parent`.
    pub fn path_id(parent: &str, name: &str) -> String {
        match parent {
            "" => format!("/{}", quote(name)),
            _ => format!("/{}/{}", parent.trim_start_matches('/'), quote(name)),
        }
    }

    /// What is wrong with the fields whose values are not free text.
    fn fault(&self) -> Option<String> {
        let kinds = enumset::EnumSet::<Kind>::all().iter().map(|kind| kind.to_string()).collect_vec();
        let range = if self.kind() == Kind::Number { self.one(&Field::Name) } else { self.one(&Field::Interval) };
        if let Some(kind) = self.all(&Field::Kind).iter().find(|kind| !kinds.contains(kind)) {
            return Some(format!("`{kind}` is not a kind of concept; the kinds are {}", kinds.join(", ")));
        }
        if let Some(flag) = self.all(&Field::Flags).iter().find(|flag| !Self::FLAGS.contains(&flag.as_str())) {
            return Some(format!("`{flag}` is not a flag; the flags are {}", Self::FLAGS.join(", ")));
        }
        Some(range?.parse::<Numeric>().err()?.to_string())
    }
}

impl Vocabulary {
    /// The entry of this id, which is added if it is new.
    pub fn entry(&mut self, id: &str, place: impl FnOnce() -> String) -> &mut Entry {
        let index = *self.index.entry(id.to_owned()).or_insert_with(|| {
            self.entries.push(Entry { id: id.to_owned(), place: place(), fields: BTreeMap::new(), obo: Vec::new() });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.index.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.find(id).map(|index| &self.entries[index])
    }

    pub fn parents(&self, entry: &Entry) -> impl Iterator<Item = usize> {
        entry.all(&Field::Parents).iter().filter_map(|id| self.find(id))
    }

    /// The entry that it is nested in.
    pub fn home(&self, entry: &Entry) -> Option<usize> {
        self.parents(entry).next().filter(|_| !entry.is_flagged(Entry::TOP))
    }

    pub fn note_nameless(&self, report: &mut Report) {
        if let Some(entry) = self.entries.iter().find(|entry| entry.one(&Field::Name).is_none()) {
            report.notes.push(format!("a concept with no name, as at {}, goes by its id", entry.place));
        }
    }

    /// Refuses what no ontology can hold. A parent that is missing must look like a term of another ontology.
    pub fn validate(&self) -> Result<(), Error> {
        let prefixes: Vec<_> = self.entries.iter().filter_map(|it| curie_prefix(&it.id)).unique().collect();
        for entry in &self.entries {
            entry.fault().map_or(Ok(()), |fault| Err(Error::at(&entry.place, fault)))?;
            let is_foreign = |id: &str| curie_prefix(id).is_some_and(|prefix| !prefixes.contains(&prefix));
            if let Some(parent) =
                entry.all(&Field::Parents).iter().find(|id| self.find(id).is_none() && !is_foreign(id))
            {
                let guess = closest(parent, self.entries.iter().map(Entry::name));
                let guess = guess.map(|guess| format!("; did you mean `{guess}`?")).unwrap_or_default();
                return Err(Error::at(&entry.place, format!("the parent `{parent}` is not in the file{guess}")));
            }
        }
        let edges = (0..).zip(&self.entries).flat_map(|(at, entry)| self.parents(entry).map(move |to| (at, to as u32)));
        let edges = edges.collect_vec();
        let components = Components::new(self.entries.len(), &edges);
        let Some(&(child, parent)) = edges.iter().find(|&&(from, to)| components.joins(from, to)) else {
            return Ok(());
        };
        let (lower, upper) = (&self.entries[child as usize], &self.entries[parent as usize]);
        Err(Error::at(&lower.place, crate::ontology::cycles::message(upper.name(), lower.name(), child == parent)))
    }
}

fn curie_prefix(id: &str) -> Option<&str> {
    Some(id.split_once(':')?.0).filter(|_| !id.contains(char::is_whitespace) && !id.starts_with('/'))
}
