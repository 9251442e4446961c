//! The `[lints]` table of the config.

use super::Lint;
use crate::project::{Format, Level, Snapshot};
use crate::syntax::{Diagnostic, Place, Span};

pub const LINTS: &[Lint] = &[Lint {
    name: "invalid-lint",
    summary: "The config or a comment names a lint that doesn't exist, or silences one that can't be silenced.",
    reason: "The setting has no effect. A lint that makes `parse` refuse a project is always an error, since \
             silencing it would give wrong parses.",
    file: "ontolens.toml",
    bad: "language = \"en\"\n\n[lints]\nunused-supression = \"off\"\n",
    good: "language = \"en\"\n\n[lints]\nunused-suppression = \"off\"\n",
    ..Lint::ERROR
}];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let Some(config) = snapshot.own_files().find(|file| file.format == Format::Config) else { return Vec::new() };
    let settings = snapshot.config().lints.iter().filter_map(|(name, &level)| {
        let line = config.text.try_byte_to_line(name.span().start).ok()?;
        let column = |byte: usize| (byte - config.text.line_to_byte(line)) as u32;
        let span = Span { line: line as u32, start: column(name.span().start), end: column(name.span().end) };
        fault(name.get_ref(), level, Place { file: config.id, span })
    });
    settings.collect()
}

/// What is wrong with giving the lint `name` a level.
pub fn fault(name: &str, level: Level, place: Place) -> Option<Diagnostic> {
    let invalid = |message: String| Diagnostic::new("invalid-lint", place, message);
    match Lint::named(name) {
        None => Some(invalid(format!("there is no lint `{name}`")).with_guess(Lint::guess(name))),
        Some(lint) => (lint.blocks && level != Level::Error)
            .then(|| invalid(format!("`{name}` is always an error, since it would make parses wrong"))),
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::{found_in, project};
    use crate::lint::{Severity, blockers, check};

    #[test]
    fn the_config_sets_severities() {
        let severities = |level: &str| -> Vec<Severity> {
            let config = format!("language = 'en'\n[lints]\nfailed-expectation = '{level}'");
            let files = [("ontolens.toml", &*config), ("a.onto", "symptom Cough\n> cough\n  nothing")];
            check(&project(&files)).iter().map(|problem| problem.severity).collect()
        };
        assert_eq!(severities("hint"), [Severity::Hint]);
        assert_eq!(severities("off"), []);
    }

    #[test]
    fn a_blocker_stays_an_error() {
        let snapshot = project(&[("ontolens.toml", "language = 'en'\nlints.syntax = 'off'"), ("a.onto", "symtom A")]);
        assert_eq!(blockers(&snapshot).len(), 1);
        assert_eq!(found_in("syntax", &snapshot).len(), 1);
        assert_eq!(
            found_in("invalid-lint", &snapshot),
            ["2 «syntax» `syntax` is always an error, since it would make parses wrong"]
        );
    }
}
