//! Our own JSON, which holds everything that any reader gives.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::convert::{Entry, Error, Field, Vocabulary};

#[derive(serde::Serialize)]
struct File<'a> {
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    obo_header: &'a [String],
    concepts: &'a [Entry],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    obo_stanzas: &'a [Vec<String>],
}

pub fn json(Vocabulary { entries, obo_header, obo_stanzas, .. }: &Vocabulary) -> Result<String, Error> {
    Ok(serde_json::to_string_pretty(&File { obo_header, concepts: entries, obo_stanzas })? + "\n")
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        for (field, values) in self.fields() {
            match field {
                Field::Obsolete => map.serialize_entry(&field.to_string(), &true)?,
                _ if field.is_list() => map.serialize_entry(&field.to_string(), values)?,
                _ => map.serialize_entry(&field.to_string(), &values.concat())?,
            }
        }
        if !self.obo.is_empty() {
            map.serialize_entry("obo", &self.obo)?;
        }
        map.end()
    }
}
