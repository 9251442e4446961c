//! Our own JSON, which holds everything that any reader gives.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::convert::{Entry, Error, Field, Vocabulary};

#[derive(serde::Serialize, JsonSchema)]
pub struct JsonFile<'a> {
    /// The lines of an OBO header, as written.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    obo_header: &'a [String],
    concepts: &'a [Entry],
    /// The lines of each OBO stanza that is not a term, as written.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    obo_stanzas: &'a [Vec<String>],
}

pub fn json(Vocabulary { entries, obo_header, obo_stanzas, .. }: &Vocabulary) -> Result<String, Error> {
    Ok(serde_json::to_string_pretty(&JsonFile { obo_header, concepts: entries, obo_stanzas })? + "\n")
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

impl JsonSchema for Entry {
    fn schema_name() -> Cow<'static, str> {
        "Concept".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (text, list) = (generator.subschema_for::<String>(), generator.subschema_for::<Vec<String>>());
        let mut schema = json_schema!({
            "description": "Any other key is a column of the user's own.",
            "type": "object",
            "properties": {"id": text, "obo": list},
            "required": ["id"],
            "additionalProperties": text,
        })
        .to_value();
        for field in Field::known() {
            schema["properties"][field.to_string()] = match field {
                Field::Obsolete => serde_json::json!({"const": true}),
                _ if field.is_list() => list.clone().to_value(),
                _ => text.clone().to_value(),
            };
        }
        schema.try_into().expect("it is an object")
    }
}
