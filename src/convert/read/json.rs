//! JSON: our own, or an export of IACPaaS.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use crate::convert::{Error, Field, Report, Vocabulary};

/// Unlike `serde_json::Value`, it keeps the order of keys, and keys that repeat.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Json {
    Text(String),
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
    for (number, concept) in (1..).zip(concepts) {
        let place = format!("concept {number}");
        let id =
            concept.get("id").and_then(|id| id.texts().pop()).ok_or_else(|| Error::at(&place, "it has no `id`"))?;
        if let Some(first) = vocabulary.get(&id) {
            return Err(Error::at(&place, format!("the id `{id}` is already that of {}", first.place)));
        }
        let entry = vocabulary.entry(&id, || place.clone());
        for (key, value) in concept.members() {
            let field = key.parse().unwrap_or_else(|_| Field::Other(key.clone()));
            match (key.as_str(), value) {
                ("id", _) | ("obsolete", Json::Boolean(false)) => {}
                ("obo", _) => entry.obo = value.texts(),
                (_, Json::Object(_)) => report.lose(format!("the key `{key}`"), &place),
                _ if value.texts().into_iter().all(|text| entry.add(field.clone(), text)) => {}
                _ => report.lose(format!("a second `{key}` of one concept"), &place),
            }
        }
    }
    Ok(vocabulary)
}

impl Json {
    pub fn members(&self) -> &[(String, Self)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// A plain value, or each one of a list.
    pub fn texts(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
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
