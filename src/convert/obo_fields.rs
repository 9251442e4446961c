//! How each field is said in OBO. What OBO has no tag for goes in properties and relations of our own.

use super::{Entry, Field};
use crate::ontology::Kind;
use crate::ontology::obo::{Clause, Part, Scope, Tag, escape, quoted};

pub const PREFIX: &str = "ontolens:";
/// In the header: the prefix of the ids that were made up for concepts that had none.
pub const GENERATED_IDS: &str = "ontolens:generated_ids";
const CHARACTERISTIC_OF: &str = "ontolens:characteristic_of";
const VALUE_OF: &str = "ontolens:value_of";
const USES: &str = "ontolens:uses";
const IMPLIES: &str = "ontolens:implies";
pub const RELATIONS: [&str; 4] = [CHARACTERISTIC_OF, VALUE_OF, USES, IMPLIES];

const SCOPES: [(Scope, Field); 4] = [
    (Scope::Exact, Field::Synonyms),
    (Scope::Narrow, Field::NarrowSynonyms),
    (Scope::Broad, Field::BroadSynonyms),
    (Scope::Related, Field::RelatedSynonyms),
];

/// The field that a clause fills, and with what.
pub fn field(clause: &Clause) -> Option<(Field, String)> {
    let (word, content) = (|at: usize| clause.words.get(at).map(|word| word.text()), clause.content().text());
    let (field, value) = match clause.tag {
        Tag::Name => (Field::Name, content),
        Tag::Def => (Field::Definition, content),
        Tag::Comment => (Field::Comment, content),
        Tag::Synonym => (SCOPES.into_iter().find(|(scope, _)| *scope == clause.scope())?.1, content),
        Tag::Xref => (Field::Codes, word(0)?),
        Tag::IsA => (Field::Parents, word(0)?),
        Tag::ReplacedBy => (Field::ReplacedBy, word(0)?),
        Tag::IsObsolete if clause.is_true() => (Field::Obsolete, "true".into()),
        Tag::PropertyValue => (word(0)?.strip_prefix(PREFIX)?.parse().ok()?, clause.quoted?.text()),
        Tag::Relationship => match &*word(0)? {
            CHARACTERISTIC_OF | VALUE_OF => (Field::Parents, word(1)?),
            USES => (Field::Uses, word(1)?),
            IMPLIES => {
                let (_, holder) = clause.qualifiers?.raw.strip_suffix("\"}")?.split_once('"')?;
                let holder = Part { raw: holder, ..Part::default() }.text();
                (Field::Implies, format!("{holder}{}{}", Entry::IMPLIES, word(1)?).into())
            }
            _ => return None,
        },
        _ => return None,
    };
    Some((field, value.into_owned()))
}

/// What a clause says beyond its field, or `None` if its field holds it all.
pub fn surplus(clause: &Clause) -> Option<String> {
    let detail = match field(clause) {
        _ if clause.tag == Tag::Id => return None,
        None => return Some(format!("`{}` lines", clause.name.raw)),
        Some((Field::Implies, _)) => return None,
        Some(_) if clause.listed_xrefs().next().is_some() => "sources",
        Some(_) if clause.tag == Tag::Synonym && clause.synonym_type().is_some() => "types",
        Some(_) if clause.tag == Tag::Xref && clause.quoted.is_some() => "descriptions",
        Some(_) if clause.qualifiers.is_some() => "qualifiers",
        Some(_) => return None,
    };
    Some(format!("the {detail} of `{}` lines", clause.tag.name()))
}

/// A term that a line refers to.
pub struct Target {
    pub id: String,
    pub comment: String,
    pub kind: Option<Kind>,
}

/// The line for one value of a field of a concept of this kind.
pub fn line(kind: Kind, field: &Field, value: &str, target: impl Fn(&str) -> Target) -> String {
    let refer = |start: &str, id: &str, qualifiers: &str| {
        let Target { id, comment, .. } = target(id);
        format!("{start} {}{qualifiers}{}{comment}", word(&id), if comment.is_empty() { "" } else { " ! " })
    };
    let relate =
        |relation: &str, id: &str, qualifiers: &str| refer(&format!("relationship: {relation}"), id, qualifiers);
    if let Some((scope, _)) = SCOPES.iter().find(|(_, synonyms)| synonyms == field) {
        return format!("synonym: {} {} []", quoted(value), scope.name());
    }
    match field {
        Field::Name => format!("name: {}", escape(value)),
        Field::Definition => format!("def: {} []", quoted(value)),
        Field::Comment => format!("comment: {}", escape(value)),
        Field::Codes => format!("xref: {}", word(value)),
        Field::Obsolete => "is_obsolete: true".to_owned(),
        Field::ReplacedBy => refer("replaced_by:", value, ""),
        // "Site" is no kind of pain, and "Knee" no kind of site.
        Field::Parents => match (kind, target(value).kind) {
            (Kind::Characteristic, _) => relate(CHARACTERISTIC_OF, value, ""),
            (Kind::Value, Some(Kind::Value | Kind::Values)) => refer("is_a:", value, ""),
            (Kind::Value | Kind::Number, _) => relate(VALUE_OF, value, ""),
            _ => refer("is_a:", value, ""),
        },
        Field::Uses => relate(USES, value, ""),
        Field::Implies => {
            let (holder, id) = value.split_once(Entry::IMPLIES).unwrap_or(("", value));
            relate(IMPLIES, id, &format!(" {{{PREFIX}characteristic={}}}", quoted(holder)))
        }
        _ => format!("property_value: {PREFIX}{} {} xsd:string", word(&field.to_string()), quoted(value)),
    }
}

/// Text as one word.
pub fn word(text: &str) -> String {
    escape(text).replace('"', "\\\"").replace(|letter: char| letter.is_whitespace(), "\\ ")
}
