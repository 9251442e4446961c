//! A rule's pattern names a concept that is not there, or matches nothing.

use super::Lint;
use crate::ontology::{Pattern, PatternId};
use crate::project::{File, Snapshot};
use crate::syntax::{Diagnostic, Place, Span};

pub const LINTS: &[Lint] = &[Lint {
    name: "unmatched-pattern",
    summary: "A rule's pattern matches no concept.",
    reason: "The rule can never link by it. `*` and `**` each need at least one more segment, and a regular \
             expression must spell a whole path.",
    bad: "symptom Pain\n  value Knee\nattach site\n  head Pain/*/*\n  tail Pain/*\n  via in\n",
    good: "symptom Pain\n  value Knee\nattach site\n  head Pain\n  tail Pain/*\n  via in\n",
    ..Lint::BLOCKER
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    if !snapshot.own_files().any(File::has_rules) {
        return Vec::new();
    }
    let patterns = (0..).map(PatternId).zip(&snapshot.rules().pattern_places);
    patterns
        .filter(|(_, place)| !snapshot.file(place.file).inherited)
        .filter_map(|(id, &place)| fault(snapshot, id, place))
        .collect()
}

fn fault(snapshot: &Snapshot, id: PatternId, place: Place) -> Option<Diagnostic> {
    let (ontology, matches) = (snapshot.ontology(), &snapshot.rules().matches);
    let unmatched = || Diagnostic::new("unmatched-pattern", place, "this pattern matches no concept");
    let progress = matches.progress(id);
    let Pattern::Glob(path) = matches.pattern(id) else { return (progress == 0).then(unmatched) };
    let Some(name) = path.segments.get(progress)?.name() else { return Some(unmatched()) };
    let (candidates, message) = match progress.checked_sub(1).map(|last| &path.segments[last]) {
        None => (ontology.roots().collect(), format!("there is no `{}` at the top of the ontology", name.text)),
        Some(above) => {
            let mut members: Vec<_> =
                matches.prefix(id, progress).iter().flat_map(|&it| ontology.members(it).into_owned()).collect();
            members.sort_unstable();
            members.dedup();
            (members, format!("there is no `{}` under `{above}`", name.text))
        }
    };
    let place = Place { span: Span::new(place.span.line, &name.columns), ..place };
    Some(Diagnostic::new("unknown-path", place, message).with_guess(ontology.guess(&name.text, &candidates)))
}
