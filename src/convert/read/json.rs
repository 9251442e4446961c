//! JSON: our own, or an export of IACPaaS.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use super::cells::obsolete;
use crate::convert::{Error, Field, Report, Vocabulary};

/// Unlike `serde_json::Value`, it keeps the order of keys, and keys that repeat.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Json {
    Text(String),
    /// An id of SNOMED CT has more digits than an `f64` keeps.
    Integer(i64),
    Number(f64),
    Boolean(bool),
    List(Vec<Json>),
    Object(#[serde(deserialize_with = "members")] Vec<(String, Json)>),
    Null,
}

pub fn json(text: &str, report: &mut Report) -> Result<Vocabulary, Error> {
    let root: Json = serde_json::from_str(text)?;
    let vocabulary = match root.get("concepts") {
        Some(Json::List(concepts)) => own(&root, concepts, report)?,
        _ => super::iacpaas::read(&root, report)?,
    };
    vocabulary.validate()?;
    Ok(vocabulary)
}

fn own(root: &Json, concepts: &[Json], report: &mut Report) -> Result<Vocabulary, Error> {
    let mut vocabulary = Vocabulary::default();
    vocabulary.obo_header = root.get("obo_header").map(Json::texts).unwrap_or_default();
    if let Some(Json::List(stanzas)) = root.get("obo_stanzas") {
        vocabulary.obo_stanzas = stanzas.iter().map(Json::texts).collect();
    }
    for (key, _) in
        root.members().iter().filter(|(key, _)| !["concepts", "obo_header", "obo_stanzas"].contains(&&**key))
    {
        report.lose(format!("the key `{key}`"), "the top");
    }
    for (number, concept) in (1..).zip(concepts) {
        add(concept, &format!("concept {number}"), &mut vocabulary, report)?;
    }
    vocabulary.note_nameless(report);
    Ok(vocabulary)
}

fn add(concept: &Json, place: &str, vocabulary: &mut Vocabulary, report: &mut Report) -> Result<(), Error> {
    let id = concept.get("id").and_then(|id| id.texts().pop()).filter(|id| !id.trim().is_empty());
    let id = id.ok_or_else(|| Error::at(place, "it has no `id`"))?;
    if let Some(first) = vocabulary.get(&id) {
        return Err(Error::at(place, format!("the id `{id}` is already that of {}", first.place)));
    }
    let entry = vocabulary.entry(&id, || place.to_owned());
    for (key, value) in concept.members().iter().filter(|(key, _)| key != "id") {
        if matches!(value, Json::Object(_)) || value.lists_objects() {
            report.lose(format!("objects under the key `{key}`"), place);
        }
        if key == "obo" {
            entry.obo = value.texts();
            continue;
        }
        let field = key.parse().unwrap_or_else(|_| Field::Other(key.clone()));
        for text in value.texts() {
            let text =
                if field == Field::Obsolete { obsolete(&text).map_err(|it| Error::at(place, it))? } else { &text };
            if !entry.add(field.clone(), text) {
                report.lose(format!("a second `{key}` of one concept"), place);
            }
        }
    }
    Ok(())
}

impl Json {
    pub fn members(&self) -> &[(String, Self)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// It is a list with an object in it, which neither `members` nor `texts` gives.
    pub fn lists_objects(&self) -> bool {
        matches!(self, Self::List(items) if items.iter().any(|it| !it.members().is_empty() || it.lists_objects()))
    }

    /// A plain value, or each one of a list.
    pub fn texts(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Integer(number) => vec![number.to_string()],
            Self::Number(number) => vec![number.to_string()],
            Self::Boolean(truth) => vec![truth.to_string()],
            Self::List(items) => items.iter().flat_map(Self::texts).collect(),
            Self::Object(_) | Self::Null => Vec::new(),
        }
    }
}

fn members<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Json)>, D::Error> {
    struct Members;

    impl<'de> Visitor<'de> for Members {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    deserializer.deserialize_map(Members)
}
