//! A set of values that nothing takes in.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Lint, own};
use crate::ontology::{ConceptId, Flag, Kind};
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[Lint {
    name: "unused-values",
    summary: "No `use` takes in a set or any of its values, and no rule names them.",
    reason: "Its values are found in text and then attached to nothing.",
    bad: "values Body\n  value Knee\nsymptom Pain\n",
    good: "values Body\n  value Knee\nsymptom Pain\n  characteristic Site\n    use Body\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let sets = own::concepts(snapshot).filter(|(_, it)| it.kind() == Kind::Values && !it.has(Flag::Deprecated));
    let mut unused = sets.map(|(id, _)| id).collect_vec();
    // A reference that names nothing may have been meant for the set.
    if unused.is_empty() || !snapshot.ontology().problems.is_empty() {
        return Vec::new();
    }
    let ontology = snapshot.ontology();
    let mut spare = |used: &mut dyn Iterator<Item = ConceptId>| {
        let tops: FxHashSet<ConceptId> = used.filter_map(|id| ontology.homes(id).last()).collect();
        unused.retain(|set| !tops.contains(set));
        !unused.is_empty()
    };
    let is_given_away = |&id: &ConceptId| ontology[id].parents.len() > usize::from(ontology[id].home.is_some());
    let used = ontology.ids().flat_map(|id| ontology.uses(id)).copied();
    if spare(&mut used.chain(ontology.ids().filter(is_given_away))) {
        let matches = &snapshot.rules().matches;
        let accepts = matches.accepted().map(|mut patterns| patterns.next().is_some()).collect_vec();
        spare(&mut matches.visits().iter().filter(|visit| accepts[visit.state as usize]).map(|visit| visit.concept));
    }
    let report = |id: ConceptId| {
        Diagnostic::new("unused-values", ontology[id].place(), format!("nothing uses `{}`", ontology[id].name()))
    };
    unused.into_iter().map(report).collect()
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn one_value_or_a_rule_is_use_enough() {
        let text = "values Body\n  value Knee\nvalues Sides\n  value Left\nvalues Colours\n  value Red\n\
                    symptom Pain\n  use Knee\njoin side\n  head Body/**\n  part Sides/*";
        assert_eq!(found("unused-values", text), ["5 «Colours» nothing uses `Colours`"]);
    }
}
