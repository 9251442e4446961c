//! One code on two concepts.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Lint, own};
use crate::ontology::Flag;
use crate::project::Snapshot;
use crate::syntax::Diagnostic;

pub const LINTS: &[Lint] = &[Lint {
    name: "duplicate-code",
    summary: "Two concepts have the same code, or one has it twice.",
    reason: "Whoever reads the results by code will count two things as one. It is usually left from copying a \
             concept. A narrower concept may repeat the code of one above it.",
    bad: "symptom Headache\n  code HP:0002315\nsymptom Cough\n  code HP:0002315\n",
    good: "symptom Headache\n  code HP:0002315\nsymptom Cough\n  code HP:0012735\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let (mut firsts, mut found) = (FxHashMap::default(), Vec::new());
    for (id, concept) in own::concepts(snapshot).filter(|(_, concept)| !concept.has(Flag::Deprecated)) {
        let ontology = snapshot.ontology();
        let codes = concept.sites.iter().flat_map(|site| site.declaration.codes.iter().map(move |code| (site, code)));
        for (site, code) in codes {
            let place = site.place(code.span);
            match firsts.entry(code.key) {
                Entry::Vacant(entry) => _ = entry.insert((id, place)),
                Entry::Occupied(entry) => {
                    let (first, first_place) = *entry.get();
                    let is_below = |lower, upper| ontology.lineage(lower)[1..].contains(&upper);
                    if !is_below(id, first) && !is_below(first, id) {
                        let message = format!("`{}` is already the code of `{}`", code.text, ontology.path(first));
                        let duplicate = Diagnostic::new("duplicate-code", place, message);
                        found.push(duplicate.with_related(first_place, "first given here"));
                    }
                }
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn only_unrelated_concepts_must_not_share_a_code() {
        let text = "symptom A\n  code R51\n  symptom B\n    code R51\nsymptom C\n  code R51\n\
                    symptom D\n  deprecated A\n  code R51";
        assert_eq!(found("duplicate-code", text), ["6 «R51» `R51` is already the code of `A`"]);
    }
}
