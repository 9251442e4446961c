//! A problem with the lines that it is on, its related places, and what its fix would change.

use annotate_snippets::renderer::{DEFAULT_ADDITION_STYLE, DEFAULT_NONE_STYLE, DEFAULT_REMOVAL_STYLE};
use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;
use similar::{ChangeTag, TextDiff};

use crate::cli::output::{printable, shown};
use crate::lint::{Problem, Severity};
use crate::project::Snapshot;
use crate::syntax::{Edit, Place};

/// The rest would bury the problem itself. The other formats have them all.
const MOST_RELATED: usize = 4;

pub fn render(snapshot: &Snapshot, problem: &Problem) -> String {
    let Problem { severity, diagnostic } = problem;
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let mut group = level.primary_title(&diagnostic.message).id(diagnostic.code).element(snippet(
        snapshot,
        diagnostic.place,
        AnnotationKind::Primary.span(diagnostic.place.span.columns()),
    ));
    let fix = diagnostic.fix.as_ref();
    if let Some(edit) = fix
        .and_then(|fix| fix.edits.first())
        .filter(|it| it.range.start.0 < it.range.end.0 && problem.is_failed_expectation())
    {
        let message = format!("- expected, + parsed\n{}", tree_diff(snapshot, edit));
        return Renderer::styled().render(&[group.element(Level::NOTE.with_name("diff").message(message))]);
    }
    for (place, note) in diagnostic.related.iter().take(MOST_RELATED) {
        group =
            group.element(snippet(snapshot, *place, AnnotationKind::Context.span(place.span.columns()).label(note)));
    }
    let help = fix.filter(|_| !diagnostic.message.contains("did you mean"));
    let help = help.map(|fix| format!("{}{}", printable(&fix.title), if fix.safe { " (`--fix` does)" } else { "" }));
    Renderer::styled().render(&[group.elements(help.map(|help| Level::HELP.message(help)))])
}

fn snippet<'a>(snapshot: &'a Snapshot, place: Place, annotation: Annotation<'a>) -> Snippet<'a, Annotation<'a>> {
    let (file, line) = (snapshot.file(place.file), place.span.line);
    Snippet::source(file.line(line))
        .line_start(line as usize + 1)
        .path(printable(&shown(&file.path)))
        .annotation(annotation)
}

/// The sample and its expectation, against the same lines once the parse is accepted.
fn tree_diff(snapshot: &Snapshot, edit: &Edit) -> String {
    let file = snapshot.file(edit.file);
    let old = (edit.range.start.0..=edit.range.end.0).map(|line| file.line(line)).collect_vec();
    let (old, new) = (old.iter().map(|line| &**line).collect_vec(), edit.text.split('\n').collect_vec());
    let diff = TextDiff::from_slices(&old, &new);
    let lines = diff.iter_all_changes().map(|change| {
        let style = match change.tag() {
            ChangeTag::Equal => DEFAULT_NONE_STYLE,
            ChangeTag::Delete => DEFAULT_REMOVAL_STYLE,
            ChangeTag::Insert => DEFAULT_ADDITION_STYLE,
        };
        format!("{style}{} {}{style:#}", change.tag(), printable(&change.value().replace('\t', "    ")))
    });
    lines.collect_vec().join("\n")
}
