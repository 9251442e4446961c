//! The id and the text in a line of JSON. Its other values are passed over, however many there are.

use std::borrow::Cow;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

pub fn read<'a>(
    line: &'a str,
    id_key: Option<&str>,
    text_key: &str,
) -> (Option<Cow<'a, str>>, Result<Cow<'a, str>, String>) {
    let mut reader = serde_json::Deserializer::from_str(line);
    let values = reader.deserialize_map(Values([id_key.unwrap_or("id"), text_key]));
    let (id, text) = match values.and_then(|values| reader.end().map(|()| values)) {
        Ok(values) => values,
        Err(_) => return (None, Err(fault(line))),
    };
    // A number stays as it is written, since a long one would be rounded.
    let id = match (id.map(RawValue::get), id_key) {
        (None, Some(key)) => return (None, Err(format!("the object has no key `{key}`"))),
        (None | Some("null"), _) => None,
        (Some(id), _) if id.contains('\\') => Some(serde_json::from_str(id).map_or(id.into(), Cow::Owned)),
        (Some(id), _) => Some(id.trim_matches('"').into()),
    };
    let text = match text {
        Some(Item::Text(text)) => Ok(text),
        Some(_) => Err(format!("`{text_key}` is not a string")),
        None => Err(format!("the object has no key `{text_key}`; name the one with the text with --text-column")),
    };
    (id, text)
}

/// The library's error for a value of another type would quote it.
fn fault(line: &str) -> String {
    match serde_json::from_str::<Value>(line) {
        Ok(_) => "the line is not a JSON object".to_owned(),
        Err(error) => format!("the line is not valid JSON: {}", error.to_string().replace(" at line 1 ", " at ")),
    }
}

/// Reads the values of two keys of an object.
struct Values<'a>([&'a str; 2]);

impl<'de> Visitor<'de> for Values<'_> {
    type Value = (Option<&'de RawValue>, Option<Item<'de>>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut first, mut second) = (None, None);
        while let Some(Name(key)) = map.next_key()? {
            match self.0.map(|wanted| wanted == key) {
                [false, false] => _ = map.next_value::<IgnoredAny>()?,
                [true, false] => first = Some(map.next_value()?),
                [false, true] => second = Some(map.next_value()?),
                [true, true] => second = Item::deserialize(*first.insert(map.next_value()?)).ok(),
            }
        }
        Ok((first, second))
    }
}

/// A string is not copied unless it has escapes.
#[derive(Deserialize)]
#[serde(untagged)]
enum Item<'a> {
    Text(#[serde(borrow)] Cow<'a, str>),
    Other(IgnoredAny),
}

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);
