//! The last lines of `check`: what was found, and what to do next.

use itertools::Itertools;

use super::report::Report;
use super::targets::Target;
use crate::lint::{Problem, Severity};
use crate::wording::counted;

#[derive(Default)]
pub struct Summary {
    pub fixed: usize,
    /// In files of the same projects that were not asked about.
    pub errors_elsewhere: usize,
    /// Problems that the baseline lists, and that are still there.
    pub known: usize,
    /// Those that it lists, and that are gone.
    pub mended: usize,
}

impl Summary {
    pub fn line(&self, targets: &[Target], reports: &[Report]) -> String {
        let count = |holds: &dyn Fn(&Problem) -> bool| reports.iter().filter(|it| holds(&it.problem)).count();
        let nouns = [
            (Severity::Error, "error"),
            (Severity::Warning, "warning"),
            (Severity::Info, "note"),
            (Severity::Hint, "hint"),
        ];
        let counts = nouns.map(|(severity, noun)| (count(&|problem| problem.severity == severity), noun));
        let found = counts.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).join(", ");
        let files = counted(targets.iter().flat_map(Target::files).count(), "file");
        let remarks = [
            (self.fixed, "Fixed ", "problem"),
            (count(&Problem::has_safe_fix), "`--fix` mends ", "problem"),
            (count(&Problem::is_failed_expectation), "`--accept` updates ", "expectation"),
            (self.known, "The baseline hides ", "problem"),
            (self.mended, "`--update-baseline` drops ", "mended problem"),
            (self.errors_elsewhere, "The rest of the project has ", "error"),
        ];
        let remarks = remarks.iter().filter(|it| it.0 > 0);
        let remarks = remarks.map(|&(count, before, noun)| format!(" {before}{}.", counted(count, noun)));
        format!("Checked {files}: {}.{}", if found.is_empty() { "no problems" } else { &found }, remarks.format(""))
    }
}
