//! The project's own rules, settings and models that differ. Comments, spacing and samples don't count.

use std::collections::BTreeMap;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use similar::{Algorithm, DiffTag};

use super::concepts::{Edit, Lines};
use crate::project::{CONFIG_FILE, File, Format, Snapshot};
use crate::syntax::{Body, Node};

#[derive(Serialize, JsonSchema)]
pub struct RuleChange {
    pub change: Edit,
    /// The keyword that begins it, or `config`, or `model`.
    pub kind: &'static str,
    pub name: String,
    #[serde(flatten)]
    pub lines: Lines,
}

/// Its kind and its name.
type Id = (&'static str, String);

#[derive(Default)]
struct Written {
    lines: BTreeMap<Id, Vec<String>>,
    /// The rules of which the first that fits wins, in their order.
    turns: Vec<Id>,
}

pub fn changes(old: &Snapshot, new: &Snapshot) -> Vec<RuleChange> {
    let (old, new) = (Written::of(old), Written::of(new));
    let moved = moved(&old, &new);
    let change = |id: &Id| {
        let (before, after) = (old.lines.get(id), new.lines.get(id));
        let lines = Lines::between(before.map_or(&[], |it| it), after.map_or(&[], |it| it));
        let change = match (before, after) {
            (None, _) => Edit::Added,
            (_, None) => Edit::Removed,
            _ if moved.contains(id) => Edit::Moved,
            _ => (before != after).then_some(Edit::Changed)?,
        };
        Some(RuleChange { change, kind: id.0, name: id.1.clone(), lines })
    };
    old.lines.keys().chain(new.lines.keys()).unique().filter_map(change).sorted_by_key(|it| it.change).collect()
}

/// The fewest rules whose moving explains the new order.
fn moved(old: &Written, new: &Written) -> Vec<Id> {
    let kept = |these: &Written, others: &Written| {
        these.turns.iter().filter(|id| others.lines.contains_key(id)).cloned().sorted_by_key(|id| id.0).collect_vec()
    };
    let (before, after) = (kept(old, new), kept(new, old));
    let steps = similar::capture_diff_slices(Algorithm::Myers, &before, &after);
    steps
        .iter()
        .filter(|step| step.tag() != DiffTag::Equal)
        .flat_map(|step| &after[step.new_range()])
        .cloned()
        .collect()
}

impl Written {
    fn of(snapshot: &Snapshot) -> Self {
        let mut written = Self::default();
        let packs = snapshot.config().packs().into_iter().map(|pack| format!("extends {pack}"));
        let settings = packs.chain([format!("language {}", snapshot.language())]).collect();
        written.lines.insert(("config", CONFIG_FILE.to_owned()), settings);
        for file in snapshot.own_files() {
            if file.format == Format::Model {
                let name = file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let hash = format!("hash {:016x}", xxhash_rust::xxh3::xxh3_64(&file.bytes));
                written.lines.insert(("model", name), vec![hash]);
            }
            file.outline().iter().flat_map(|outline| outline.roots()).for_each(|node| written.add(file, node));
        }
        written
    }

    fn add(&mut self, file: &File, rule: Node) {
        let Some((keyword, name)) = rule.keyword().filter(|it| it.is_rule()).zip(rule.name()) else { return };
        let id = (keyword.as_str(), name.text.to_string());
        if keyword.is_link() {
            self.turns.push(id.clone());
        }
        let is_field = |node: &Node| !node.is_sample() && !matches!(node.statement.body, Body::Synonyms(_));
        let fields = rule
            .children()
            .filter(is_field)
            .map(|field| file.line(field.line)[field.whole().span.columns()].split_whitespace().join(" "));
        let synonyms = rule.synonyms().map(|(_, name)| format!("= {}", name.text));
        self.lines.entry(id).or_default().extend(synonyms.chain(fields));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Input;

    fn changed(old: &str, new: &str) -> Vec<String> {
        let [old, new] = [old, new].map(|text| Snapshot::new(vec![Input::new("a".into(), Format::Rules, text)]));
        let shown = |it: RuleChange| format!("{} {} {:?} {:?}", it.change, it.name, it.lines.removed, it.lines.added);
        changes(&old, &new).into_iter().map(shown).collect()
    }

    #[test]
    fn only_what_a_rule_says_counts() {
        assert_eq!(changed("attach a\n  via in", "# why\nattach a\n    via  in # so\n  > text\n    nothing"), [""; 0]);
        assert_eq!(changed("attach a\n  via in", "attach a\n  via on"), [r#"changed a ["via in"] ["via on"]"#]);
    }

    #[test]
    fn a_rule_that_is_tried_sooner_has_moved() {
        assert_eq!(changed("attach a\nattach b\nattach c", "attach c\nattach a\nattach b"), ["moved c [] []"]);
    }
}
