//! A group, a set or a characteristic with nothing in it.

use super::{Lint, own};
use crate::ontology::{Concept, ConceptId, Flag, Kind, Relation};
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[
    Lint {
        name: "empty-group",
        summary: "A group has no finding, or a set has no value.",
        reason: "Most often the lines that were meant to be in it are not indented under it, and so don't inherit \
                 its characteristics.",
        bad: "group Pains\nsymptom Headache\n",
        good: "group Pains\n  symptom Headache\n",
        ..Lint::WARNING
    },
    Lint {
        name: "empty-characteristic",
        summary: "A characteristic has no value.",
        reason: "Nothing can be filed under it. Give it a `value`, a `number` or a `use`. It may be empty if it \
                 hides an inherited one, or if a rule files terms under it with `as`.",
        bad: "symptom Pain\n  characteristic Intensity\n  value Severe\n",
        good: "symptom Pain\n  characteristic Intensity\n    value Severe\n",
        ..Lint::WARNING
    },
];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let fault = |(id, concept): (ConceptId, &Concept)| {
        let ontology = snapshot.ontology();
        let holds = |&child: &ConceptId| ontology[child].kind() != Kind::Characteristic;
        let (code, content) = match concept.kind() {
            _ if concept.children.iter().any(holds) || has_use(concept) || concept.has(Flag::Deprecated) => {
                return None;
            }
            Kind::Group => ("empty-group", "finding"),
            Kind::Values => ("empty-group", "value"),
            Kind::Characteristic if !hides(snapshot, id) && !is_filled_by_rule(snapshot, concept) => {
                ("empty-characteristic", "value")
            }
            _ => return None,
        };
        (!has_broken_line(snapshot, concept))
            .then(|| Diagnostic::new(code, concept.place(), format!("`{}` has no {content}", concept.name())))
    };
    own::concepts(snapshot).filter_map(fault).collect()
}

/// One that names nothing counts too, since it has been reported.
fn has_use(concept: &Concept) -> bool {
    concept.declarations().flat_map(|it| &it.references).any(|it| matches!(it.relation, Relation::Use))
}

fn has_broken_line(snapshot: &Snapshot, concept: &Concept) -> bool {
    concept.sites.iter().any(|site| {
        let file = snapshot.file(site.file);
        let lines = file.outline().and_then(|outline| outline.node(site.line)).map_or(0..0, |node| node.lines());
        file.problems.iter().any(|problem| lines.contains(&problem.place.span.line))
    })
}

fn hides(snapshot: &Snapshot, id: ConceptId) -> bool {
    let ontology = snapshot.ontology();
    let above = ontology[id].home.into_iter().flat_map(|owner| &ontology[owner].parents);
    above.flat_map(|&it| ontology.characteristics(it)).any(|it| ontology[it].key() == ontology[id].key())
}

fn is_filled_by_rule(snapshot: &Snapshot, concept: &Concept) -> bool {
    snapshot.rules().links.iter().filter_map(|rule| rule.filed_as.as_ref()).any(|name| name.key == concept.key())
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn characteristics_alone_leave_a_group_empty() {
        let text = "group A\n  characteristic Size\n    value Big\ngroup B\nsymptom C\n  is B";
        assert_eq!(found("empty-group", text), ["1 «A» `A` has no finding"]);
    }

    #[test]
    fn a_broken_line_is_reported_once() {
        assert_eq!(found("empty-group", "group A\n  symtom B"), [""; 0]);
        assert_eq!(found("empty-characteristic", "symptom A\n  characteristic B\n    use C"), [""; 0]);
    }

    #[test]
    fn an_empty_characteristic_may_hide_another_or_be_filled_by_a_rule() {
        let text = "group A\n  characteristic Size\n    value Big\n  symptom B\n    characteristic Size\n    \
                    characteristic Cause\n    characteristic Site\n\
                    attach cause\n  head A/B\n  tail-kind unknown\n  as Cause\n  via after";
        assert_eq!(found("empty-characteristic", text), ["7 «Site» `Site` has no value"]);
    }
}
