//! The formats that GitHub and GitLab show beside the lines of a pull request.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::report::{Location, Report};
use crate::lint::Severity;

/// A workflow command of GitHub Actions.
pub fn github(report: &Report) -> String {
    let command = match report.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "notice",
    };
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let Location { file, line, column, end_line, end_column, .. } = &report.location;
    // The log shows only the message, so that has the place as well.
    let message = data(&format!("{file}:{line}:{column}: {}", report.message));
    let (file, code) = (data(file).replace(':', "%3A").replace(',', "%2C"), report.code);
    format!(
        "::{command} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},\
         title=ontolens ({code})::{message}"
    )
}

/// A Code Quality report.
pub fn gitlab(reports: &[Report]) -> Vec<Value> {
    let issue = |(report, fingerprint): (&Report, String)| {
        let severity = match report.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Info | Severity::Hint => "info",
        };
        json!({
            "description": report.message,
            "check_name": report.code,
            "fingerprint": fingerprint,
            "severity": severity,
            "location": {"path": report.location.file, "lines": {"begin": report.location.line}},
        })
    };
    with_unique_fingerprints(reports).map(issue).collect()
}

/// A forge shows only one of the problems that have the same fingerprint.
pub fn with_unique_fingerprints<'a>(reports: &'a [Report]) -> impl Iterator<Item = (&'a Report<'a>, String)> {
    let mut counts: FxHashMap<(&str, &str), usize> = FxHashMap::default();
    reports.iter().map(move |report| {
        let (file, fingerprint) = (&*report.location.file, &*report.fingerprint);
        let count = counts.entry((file, fingerprint)).and_modify(|count| *count += 1).or_default();
        (report, format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{file}\n{fingerprint}\n{count}").as_bytes())))
    })
}
