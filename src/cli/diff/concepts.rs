//! The concepts that were added, removed, moved, renamed or changed.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::pairing::Pairing;
use crate::ontology::{ConceptId, Kind, Ontology};

#[derive(Serialize, JsonSchema)]
pub struct ConceptChange {
    pub change: Edit,
    /// The keyword that declares it, or `term` in an OBO file.
    pub kind: String,
    /// Its path or id in the working tree, or at the revision if it is removed.
    pub concept: String,
    /// Its path at the revision, if that was another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(flatten)]
    pub lines: Lines,
}

/// What a concept or a rule says only in one of the two versions.
#[derive(Default, Serialize, JsonSchema)]
pub struct Lines {
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// A concept that is both moved and renamed is `renamed`. A rule is `moved` if its turn among the others is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Edit {
    Removed,
    Renamed,
    Moved,
    Changed,
    Added,
}

impl Lines {
    pub fn between(old: &[String], new: &[String]) -> Self {
        let only =
            |these: &[String], others: &[String]| these.iter().filter(|it| !others.contains(it)).cloned().collect();
        Self { removed: only(old, new), added: only(new, old) }
    }

    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }
}

/// What only follows a moved or renamed concept is not listed.
pub fn changes(pairing: &Pairing) -> Vec<ConceptChange> {
    let whole = |change, ontology: &Ontology, id: ConceptId| ConceptChange {
        change,
        kind: ontology[id].kind().to_string(),
        concept: ontology.path(id),
        from: None,
        lines: Lines::default(),
    };
    let altered = pairing.pairs().filter_map(|(old, new)| {
        let (change, lines) = alteration(pairing, old, new)?;
        let from = Some(pairing.old.path(old)).filter(|from| change != Edit::Changed && *from != pairing.new.path(new));
        Some(ConceptChange { from, lines, ..whole(change, pairing.new, new) })
    });
    let removed = pairing.removed().map(|id| whole(Edit::Removed, pairing.old, id));
    let added = pairing.added().map(|id| whole(Edit::Added, pairing.new, id));
    removed.chain(altered).chain(added).sorted_by_key(|it| it.change).collect()
}

fn alteration(pairing: &Pairing, old: ConceptId, new: ConceptId) -> Option<(Edit, Lines)> {
    let present_path = |id| pairing.successor(id).map_or_else(|| pairing.old.path(id), |id| pairing.new.path(id));
    let lines =
        Lines::between(&says(pairing.old, old, present_path), &says(pairing.new, new, |id| pairing.new.path(id)));
    let (before, after) = (&pairing.old[old], &pairing.new[new]);
    // An OBO term has no home, only parents.
    let has_other_parents = || lines.removed.iter().chain(&lines.added).any(|line| line.starts_with("is "));
    let change = if before.name() != after.name() {
        Edit::Renamed
    } else if !pairing.has_same_home(old, new) || after.kind() == Kind::Term && has_other_parents() {
        Edit::Moved
    } else {
        (!lines.is_empty()).then_some(Edit::Changed)?
    };
    Some((change, lines))
}

/// All that is said of a concept, apart from its path, as lines of our language.
fn says(ontology: &Ontology, id: ConceptId, path: impl Fn(ConceptId) -> String) -> Vec<String> {
    let concept = &ontology[id];
    let mut lines = vec![concept.kind().to_string()];
    lines.extend(concept.id().map(|_| format!("name {}", concept.name())));
    lines.extend(concept.synonyms().map(|synonym| format!("= {}", synonym.text)));
    lines.extend(concept.codes().map(|code| format!("code {code}")));
    lines.extend(concept.definition().map(|text| format!("definition {text}")));
    lines.extend(concept.numeric().filter(|_| concept.kind() != Kind::Number).map(|it| format!("interval {it}")));
    for declaration in concept.declarations() {
        lines.extend(declaration.role.iter().map(|role| format!("role {role}")));
        lines.extend(declaration.flags.iter().map(|flag| format!("{flag:?}").to_lowercase()));
    }
    let mut refer = |keyword: &str, target: ConceptId| lines.push(format!("{keyword} {}", path(target)));
    concept.parents.iter().filter(|&&parent| Some(parent) != concept.home).for_each(|&it| refer("is", it));
    ontology.uses(id).iter().for_each(|&used| refer("use", used));
    ontology.replacement(id).into_iter().for_each(|replacement| refer("deprecated", replacement));
    let implied = ontology.implied(id);
    if concept.home.is_none_or(|home| ontology.implied(home) != implied) {
        implied.iter().for_each(|implied| refer("implies", implied.value));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{Format, Input, Snapshot};

    fn changed(format: Format, old: &str, new: &str) -> Vec<String> {
        let [old, new] = [old, new].map(|text| Snapshot::new(vec![Input::new("a".into(), format, text)]));
        let shown = |it: ConceptChange| {
            let lines = it
                .lines
                .removed
                .iter()
                .map(|it| format!(" -{it}"))
                .chain(it.lines.added.iter().map(|it| format!(" +{it}")));
            format!("{} {}{}", it.change, it.from.iter().chain([&it.concept]).join(" > "), lines.format(""))
        };
        changes(&Pairing::new(old.ontology(), new.ontology())).into_iter().map(shown).collect()
    }

    #[test]
    fn what_follows_a_renamed_group_is_not_listed() {
        let text = |name: &str| format!("group {name}\n  symptom Cough\n  symptom Wheeze\nsymptom Croup\n  is Cough");
        assert_eq!(changed(Format::Onto, &text("Lungs"), &text("Chest")), ["renamed Lungs > Chest"]);
    }

    #[test]
    fn a_concept_is_known_by_its_name_code_or_synonyms() {
        let old = "group G\n  symptom Cough\n  symptom Dropsy\n    code X1\n  symptom Fevr\n  symptom Rash = spots\n  symptom Itch";
        let new =
            "group G\n  symptom Oedema\n    code X1\n  symptom Fever\n  symptom Rash\n  symptom Limp\nsymptom Cough";
        assert_eq!(
            changed(Format::Onto, old, new),
            [
                "removed G/Itch",
                "renamed G/Dropsy > G/Oedema",
                "renamed G/Fevr > G/Fever",
                "moved G/Cough > Cough",
                "changed G/Rash -= spots",
                "added G/Limp"
            ]
        );
    }

    #[test]
    fn only_a_slip_in_a_long_name_is_a_new_spelling() {
        let text = |names: [&str; 3]| format!("group G\n  symptom {}", names.join("\n  symptom "));
        assert_eq!(
            changed(Format::Onto, &text(["Cuogh", "Gout", "Nausea"]), &text(["Cough", "Gut", "Nasal"])),
            ["removed G/Gout", "removed G/Nausea", "renamed G/Cuogh > G/Cough", "added G/Gut", "added G/Nasal"]
        );
    }

    #[test]
    fn children_that_others_have_too_make_no_rename() {
        let kept = |old: &str, new: &str| {
            let changes = changed(Format::Onto, old, new);
            changes.into_iter().filter(|it| !it.starts_with("removed") && !it.starts_with("added")).collect_vec()
        };
        let asked = |name: &str| format!("  characteristic {name}\n    value Yes\n    value No\n");
        let factor = |name: &str| format!("factor {name}\n{}", asked("Answer"));
        let travel = factor("Travel");
        assert_eq!(kept(&(factor("Smoking") + &travel), &(factor("Pregnancy") + &travel)), [""; 0]);
        let history = |name: &str| format!("factor History\n{}{}", asked("Travels"), asked(name));
        assert_eq!(kept(&history("Smokes"), &history("Pregnant")), [""; 0]);
        // No other characteristic of this finding has them.
        let smoking = |name: &str| format!("{travel}factor Smoking\n{}", asked(name));
        assert_eq!(kept(&smoking("Answer"), &smoking("Reply")), ["renamed Smoking/Answer > Smoking/Reply"]);
    }

    #[test]
    fn an_obo_term_is_known_by_its_id() {
        let text =
            |name: &str, parent: &str| format!("[Term]\nid: X:1\nname: {name}\n\n[Term]\nid: X:2\nname: b\n{parent}");
        assert_eq!(
            changed(Format::Obo, &text("a", ""), &text("c", "is_a: X:1\n")),
            ["renamed X:1 -name a +name c", "moved X:2 +is X:1"]
        );
    }
}
