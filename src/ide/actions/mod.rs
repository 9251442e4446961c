//! Code actions: mending the project from the line at which it shows to be wrong.

mod insert;
mod rule;
mod word;

use super::Position;
use super::parse::sample_at;
use crate::lint::{self, Problem};
use crate::project::Snapshot;
use crate::syntax::Edit;

#[derive(Debug)]
pub struct Action<'a> {
    pub title: String,
    pub edits: Vec<Edit>,
    /// The problem that it mends, if there is one.
    pub problem: Option<&'a Problem>,
}

/// The actions for a selection, or for a cursor if both ends are the same. `problems` are the project's.
pub fn actions<'a>(snapshot: &Snapshot, problems: &'a [Problem], start: Position, end: Position) -> Vec<Action<'a>> {
    let here = problems.iter().filter(|Problem { diagnostic, .. }| {
        diagnostic.place.file == start.file && (start.line..=end.line).contains(&diagnostic.place.span.line)
    });
    let fixes = here.filter_map(|problem| {
        let fix = problem.diagnostic.fix.clone()?;
        Some(Action { title: fix.title, edits: fix.edits, problem: Some(problem) })
    });
    let mut actions: Vec<Action> = fixes.collect();
    let Some((sample, analysis)) = sample_at(snapshot, start) else { return actions };
    // Teaching the ontology comes before accepting a parse that lacks what it should have found.
    let mut lessons = word::actions(snapshot, sample, analysis, start, end);
    lessons.extend(rule::actions(snapshot, sample, analysis, start, end));
    actions.splice(0..0, lessons);
    let accept =
        lint::accept(snapshot, sample, analysis).filter(|edit| !actions.iter().any(|it| it.edits.contains(edit)));
    actions.extend(accept.map(|edit| Action::new("Accept this parse as the expectation".to_owned(), edit)));
    actions
}

impl Action<'_> {
    fn new(title: String, edit: Edit) -> Self {
        Self { title, edits: vec![edit], problem: None }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::ide::fixture::{self, changed_lines};

    /// The lines that the action with this title writes, for a selection of `length` bytes from the cursor.
    #[track_caller]
    fn check(text: &str, length: u32, title: &str, expected: &str) {
        let applied = |snapshot: &Snapshot, at: Position| {
            let problems = lint::check(snapshot);
            let offered = actions(snapshot, &problems, at, Position { column: at.column + length, ..at });
            let chosen = offered.iter().find(|action| action.title == title);
            chosen
                .map_or_else(|| offered.iter().map(|it| &it.title).join("\n"), |it| changed_lines(snapshot, &it.edits))
        };
        fixture::check("z.rules", text, applied, expected);
    }

    #[test]
    fn a_misspelt_path_is_mended() {
        check(
            "attach a\n  head Complaints/Na$0usae\n  tail Body/*",
            0,
            "Replace with `Nausea`",
            "z.rules:   head Complaints/Nausea",
        );
    }

    #[test]
    fn an_unknown_word_becomes_a_synonym_of_what_was_expected() {
        let added = "base.onto:     symptom Pain = ache | twinge";
        check("> Twin$0ge in the knee\n  Pain", 0, "Add \"twinge\" as a synonym of Pain", added);
    }

    #[test]
    fn an_unknown_word_becomes_a_synonym_of_what_it_resembles() {
        check(
            "> nause$0ous",
            0,
            "Add \"nauseous\" as a synonym of Nausea",
            "base.onto:   symptom Nausea = feeling sick | nauseous",
        );
    }

    #[test]
    fn an_unknown_word_becomes_the_finding_that_its_values_lack() {
        let text = "> twin$0ge in the knee";
        check(text, 0, "Add \"twinge\" as a synonym of Pain", "base.onto:     symptom Pain = ache | twinge");
        check(text, 0, "Add \"twinge\" as a symptom under Pains", "base.onto:     symptom Twinge");
    }

    #[test]
    fn an_unknown_word_becomes_a_value_that_a_rule_would_link() {
        check("> ache in the el$0bow", 0, "Add \"elbow\" as a value under Body", "base.onto:   value Elbow");
    }

    #[test]
    fn a_selection_becomes_a_term() {
        let title = "Add \"pins/needles today\" as a symptom under Complaints";
        check("> $0pins/needles today", 18, title, "base.onto:   symptom \"Pins/needles today\"");
    }

    #[test]
    fn a_rule_is_created_or_widened_to_link_two_terms() {
        let text = "> ache under the kn$0ee";
        let rule = "z.rules: attach pain-localization\nz.rules:   head Complaints/Pains/Pain\n\
                    z.rules:   tail Complaints/Pains/Localization/**\nz.rules:   via under";
        check(text, 0, "Create a rule that links \"knee\" to \"ache\"", rule);
        check(text, 0, "Let the rule pain-site take \"under\"", "base.rules:   via in | under");
    }

    #[test]
    fn a_parse_is_accepted() {
        check("> ac$0he", 0, "Accept this parse as the expectation", "z.rules:   Pain");
    }
}
