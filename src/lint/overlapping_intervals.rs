//! Two values that the same number can be.

use super::{Lint, own};
use crate::ontology::{Concept, Kind, Numeric};
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[Lint {
    name: "overlapping-intervals",
    summary: "The intervals of two sibling values overlap.",
    reason: "A number in both is always read as the first. They may share a bound.",
    bad: "symptom Fever\n  value Low\n    interval 37..38.5 °C\n  value High\n    interval 38..42 °C\n",
    good: "symptom Fever\n  value Low\n    interval 37..38 °C\n  value High\n    interval 38..42 °C\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let fault = |(id, concept): (_, &Concept)| {
        let (ontology, own) = (snapshot.ontology(), interval(concept)?);
        let earlier = ontology[concept.home?].children.iter().take_while(|&&sibling| sibling != id);
        let mut intervals = earlier.filter_map(|&sibling| Some((&ontology[sibling], interval(&ontology[sibling])?)));
        let (sibling, other) = intervals.find(|(_, other)| overlap(own, other))?;
        let message = format!("{own} overlaps {other}, the interval of `{}`", sibling.name());
        let overlap = Diagnostic::new("overlapping-intervals", concept.place(), message);
        Some(overlap.with_related(sibling.place(), "this one wins"))
    };
    own::concepts(snapshot).filter_map(fault).collect()
}

fn interval(concept: &Concept) -> Option<&Numeric> {
    concept.numeric().filter(|_| concept.kind() == Kind::Value)
}

fn overlap(a: &Numeric, b: &Numeric) -> bool {
    let starts_before_end = |a: &Numeric, b: &Numeric| a.min.zip(b.max).is_none_or(|(min, max)| min < max);
    a.unit == b.unit && starts_before_end(a, b) && starts_before_end(b, a)
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn open_intervals_overlap_and_other_units_do_not() {
        let text = "symptom Fever\n  value Low\n    interval 37.. °C\n  value High\n    interval 39.. °C\n  \
                    value Imperial\n    interval 100.. °F";
        assert_eq!(found("overlapping-intervals", text), ["4 «High» 39.. °C overlaps 37.. °C, the interval of `Low`"]);
    }
}
