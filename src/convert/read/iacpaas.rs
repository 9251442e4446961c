//! The export of the database of Geltser et al.: objects whose keys are in turn a kind of thing and a name.

use itertools::Itertools;

use super::json::Json;
use super::shared::{self, Tree};
use crate::convert::{Error, Report, Vocabulary};
use crate::ontology::{Kind, Numeric};
use crate::syntax::fold;
use crate::text::number;

pub fn read(root: &Json, report: &mut Report) -> Result<Vocabulary, Error> {
    let mut top = Tree::new(Kind::Group, "");
    for (name, json) in root.members() {
        match json {
            Json::Object(_) if declared_kind(&fold(name), Kind::Group).is_none() => {
                fill(top.child(Kind::Group, name), json, name, report);
            }
            _ => fill_from(&mut top, name, json, "the top", report),
        }
    }
    if top.children.iter().all(|tree| tree.children.is_empty()) {
        let expected = "`concepts`, as in our own JSON, nor `Группа признаков`, as in an export of IACPaaS";
        return Err(Error::Layout(format!("it has neither {expected}")));
    }
    Ok(shared::folded(&top.children))
}

fn fill(tree: &mut Tree, json: &Json, place: &str, report: &mut Report) {
    json.members().iter().for_each(|(key, json)| fill_from(tree, key, json, place, report));
    json.texts().iter().filter(|text| !text.is_empty()).for_each(|_| report.lose("text in place of an object", place));
}

fn fill_from(tree: &mut Tree, key: &str, json: &Json, place: &str, report: &mut Report) {
    let key = fold(key);
    if json.lists_objects() {
        report.lose(format!("objects in a list under `{key}`"), place);
    }
    if let Some(kind) = declared_kind(&key, tree.kind) {
        let (listed, nested) = (json.texts().into_iter().map(|it| (it, &Json::Null)), json.members().iter());
        for (name, json) in listed.chain(nested.map(|(name, json)| (name.clone(), json))) {
            if name.trim().is_empty() {
                report.lose("an entry with no name", place);
                continue;
            }
            fill(tree.child(kind, &name), json, &format!("{place}/{name}"), report);
        }
        return;
    }
    match &*key {
        "простой признак" | "составной признак" | "тип возможных значений" | "качественные значения" =>
        {
            fill(tree, json, place, report);
        }
        "синонимы" if !json.members().is_empty() => fill(tree, json, place, report),
        "синонимы" | "синоним" | "синоним (для значения)" => {
            tree.add_synonyms(json.texts())
        }
        "норма" => {
            let mut normal = Tree::new(tree.kind, "");
            fill(&mut normal, json, place, report);
            for mut value in normal.children {
                value.is_normal = true;
                tree.merge(value);
            }
        }
        "числовые значения" => _ = tree.child(Kind::Number, &range(json, place, report).to_string()),
        _ => report.lose(format!("the key `{key}` and all under it"), place),
    }
}

/// The kind of the things named under a key, in a concept of the kind `parent`.
fn declared_kind(key: &str, parent: Kind) -> Option<Kind> {
    match key {
        "значение" | "интегрирующее значение" => Some(Kind::Value),
        _ if key.starts_with("группа") && parent != Kind::Group => Some(Kind::Value),
        "группа признаков" | "группа факторов" => Some(Kind::Group),
        "признак" => Some(Kind::Symptom),
        "фактор" => Some(Kind::Factor),
        "характеристика" => Some(Kind::Characteristic),
        _ => None,
    }
}

fn range(json: &Json, place: &str, report: &mut Report) -> Numeric {
    let mut range = Numeric::default();
    for (key, json) in json.members() {
        let text = json.texts().concat().split_whitespace().join(" ");
        match (&*fold(key), number(&text)) {
            _ if text.is_empty() && json.members().is_empty() => {}
            ("нижняя граница", Some(min)) => range.min = Some(min),
            ("верхняя граница", Some(max)) => range.max = Some(max),
            ("единица измерения", _) => range.unit = Some(text.into()),
            _ => report.lose(format!("`{key}` of a number"), place),
        }
    }
    if range.min.zip(range.max).is_some_and(|(min, max)| min > max) {
        report.lose("bounds of which the lower is above the upper", place);
        (range.min, range.max) = (None, None);
    }
    range
}
