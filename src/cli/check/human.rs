//! A problem with the line that it is on.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::lint::{Problem, Severity};
use crate::project::Snapshot;

pub fn render(snapshot: &Snapshot, Problem { severity, diagnostic }: &Problem) -> String {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP,
    };
    let (file, span) = (snapshot.file(diagnostic.place.file), diagnostic.place.span);
    let snippet =
        Snippet::source(file.line(span.line)).line_start(span.line as usize + 1).path(super::shown(&file.path));
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code);
    Renderer::styled().render(&[title.element(snippet.annotation(AnnotationKind::Primary.span(span.columns())))])
}
