//! A reference or a pattern that names a deprecated concept.

use rustc_hash::FxHashMap;

use super::{Lint, own};
use crate::ontology::{ConceptId, Flag, Ontology, Pattern, PatternId};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Place, Span};

pub const LINTS: &[Lint] = &[Lint {
    name: "deprecated-concept",
    summary: "A reference or a rule names a deprecated concept.",
    reason: "It is no longer found in text, so the rule can't link it, and the reference keeps it alive.",
    bad: "symptom Oedema\nsymptom Dropsy\n  deprecated Oedema\nsymptom Ascites\n  is Dropsy\n",
    good: "symptom Oedema\nsymptom Dropsy\n  deprecated Oedema\nsymptom Ascites\n  is Oedema\n",
    ..Lint::WARNING
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut found = in_references(snapshot);
    found.extend(in_patterns(snapshot));
    found
}

fn in_references(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut live = own::concepts(snapshot).filter(|(_, concept)| !concept.has(Flag::Deprecated)).peekable();
    let Some(ontology) = live.peek().map(|_| snapshot.ontology()) else { return Vec::new() };
    let mentions = ontology.mentions.iter().filter(|(_, id)| ontology[*id].has(Flag::Deprecated));
    let deprecated: FxHashMap<Place, ConceptId> = mentions.copied().collect();
    if deprecated.is_empty() {
        return Vec::new();
    }
    let sites = live.flat_map(|(_, concept)| own::sites(snapshot, concept));
    let paths = sites.flat_map(|site| site.declaration.references.iter().map(move |it| (site, &it.path)));
    let faults = paths.filter_map(|(site, path)| {
        let last = path.last()?.span;
        let id = *deprecated.get(&site.place(last))?;
        let whole = site.place(Span { start: path[0].span.start, ..last });
        Some(report(ontology, id, whole, |replacement| ontology.short_path(replacement, |_| true)))
    });
    faults.collect()
}

fn in_patterns(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let Some(rules) = own::rules(snapshot) else { return Vec::new() };
    let ontology = snapshot.ontology();
    let is_deprecated = |id: &ConceptId| ontology[*id].has(Flag::Deprecated);
    let fault = |(pattern, place): (PatternId, &Place)| {
        let Pattern::Glob(path) = rules.matches.pattern(pattern) else { return None };
        let name = path.segments.last()?.name().filter(|name| ontology.named(name.key).iter().any(is_deprecated))?;
        let matched = rules.matches.concepts(pattern);
        let id = *matched.first().filter(|_| matched.iter().all(is_deprecated))?;
        let place = Place { span: Span { end: name.columns.end, ..place.span }, ..*place };
        Some(report(ontology, id, place, |replacement| ontology.path(replacement)))
    };
    (0..).map(PatternId).zip(&rules.pattern_places).filter_map(fault).collect()
}

fn report(ontology: &Ontology, id: ConceptId, place: Place, spell: impl Fn(ConceptId) -> String) -> Diagnostic {
    let replacement = ontology.replacement(id).map(spell);
    let advice = replacement.as_ref().map_or(String::new(), |path| format!("; use `{path}`"));
    let message = format!("`{}` is deprecated{advice}", ontology[id].name());
    let fix = replacement.map(|path| Fix::suggested(format!("Replace with `{path}`"), Edit::replace(place, path)));
    Diagnostic { fix, ..Diagnostic::new("deprecated-concept", place, message) }
        .with_related(ontology[id].place(), "deprecated here")
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn a_pattern_is_reported_only_if_it_spells_the_name() {
        let text = "group G\n  symptom New\n  symptom Old\n    deprecated New\n  symptom Older\n    deprecated Old\n\
                    attach a\n  head G/Old | G/*\n  tail G/New";
        assert_eq!(found("deprecated-concept", text), ["8 «G/Old» `Old` is deprecated; use `G/New`"]);
    }
}
