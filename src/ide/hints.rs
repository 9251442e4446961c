//! Inlay hints: how much a pattern matches, and what a misspelt, abbreviated or packed term was taken for.

use std::ops::Range;

use super::parse::name_of;
use super::usage;
use crate::ontology::{Pattern, PatternId};
use crate::project::Snapshot;
use crate::syntax::{FileId, Span};
use crate::terms::Repair;
use crate::wording::counted;

#[derive(Debug)]
pub struct Hint {
    /// It is shown after this.
    pub span: Span,
    pub label: String,
}

pub fn hints(snapshot: &Snapshot, file: FileId, lines: Range<u32>) -> Vec<Hint> {
    if let Some(document) = snapshot.file(file).obo() {
        return super::obo::hints(snapshot.obo(), document, lines);
    }
    let mut hints = Vec::new();
    if snapshot.file(file).has_rules() {
        let rules = snapshot.rules();
        let patterns = (0..).map(PatternId).zip(&rules.pattern_places);
        for (id, place) in patterns.filter(|(_, place)| place.file == file && lines.contains(&place.span.line)) {
            let is_plain = matches!(rules.matches.pattern(id), Pattern::Glob(path) if path.segments.iter().all(|it| it.name().is_some()));
            let label = || counted(rules.matches.concepts(id).len(), "concept");
            hints.extend((!is_plain).then(|| Hint { span: place.span, label: label() }));
        }
    }
    for (sample, analysis) in snapshot.samples(file) {
        let terms = analysis.tree.terms.iter().enumerate();
        for (index, term) in terms.filter(|(_, it)| it.repair != Repair::None || it.runs().nth(1).is_some()) {
            let span = usage::term_span(sample, &analysis.tree, index);
            let name = name_of(snapshot.model(), term).filter(|_| lines.contains(&span.line));
            hints.extend(name.map(|name| Hint { span, label: format!("= {name}") }));
        }
    }
    hints
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::ide::fixture::check;

    #[test]
    fn patterns_and_guesses_have_hints() {
        let text = "attach a\n  head Complaints/Nausea\n  tail Body/**\n> ache, nausae";
        let shown = |snapshot: &Snapshot, file| hints(snapshot, file, 0..9).iter().map(|it| &it.label).join(", ");
        check("z.rules", text, |snapshot, at| shown(snapshot, at.file), "2 concepts, = Nausea");
    }
}
