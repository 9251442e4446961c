//! SARIF 2.1.0.

use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};

use super::explain;
use super::forges::with_unique_fingerprints;
use super::report::{Location, Related, Remedy, Replacement, Report};
use crate::lint::{Lint, Severity};

pub fn log(reports: &[Report]) -> Value {
    let results = with_unique_fingerprints(reports).map(|(report, fingerprint)| result(report, &fingerprint));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "ontolens",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Lint::all().map(rule).collect_vec(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect_vec(),
        }],
    })
}

fn rule(lint: &Lint) -> Value {
    let severity = Severity::of(lint.default);
    json!({
        "id": lint.name,
        "shortDescription": {"text": lint.summary},
        "fullDescription": {"text": lint.reason},
        "help": {"text": lint.reason, "markdown": explain::markdown(lint)},
        "defaultConfiguration": {"enabled": severity.is_some(), "level": level(severity.unwrap_or(Severity::Warning))},
    })
}

fn result(report: &Report, fingerprint: &str) -> Value {
    let on_disk = report.related.iter().filter(|related| !related.location.is_bundled);
    json!({
        "ruleId": report.code,
        "level": level(report.severity),
        "message": message(&report.message),
        "locations": [{"physicalLocation": physical(&report.location)}],
        "relatedLocations": on_disk.enumerate().map(related).collect_vec(),
        "fixes": report.fix.iter().map(fix).collect_vec(),
        "partialFingerprints": {"ontolens/v1": fingerprint},
    })
}

fn related((id, related): (usize, &Related)) -> Value {
    json!({"id": id, "physicalLocation": physical(&related.location), "message": message(&related.message)})
}

fn fix(remedy: &Remedy) -> Value {
    let replacement =
        |edit: &Replacement| json!({"deletedRegion": region(&edit.location), "insertedContent": {"text": edit.text}});
    let change = |edits: &[Replacement]| {
        json!({
            "artifactLocation": {"uri": uri(&edits[0].location.file)},
            "replacements": edits.iter().map(replacement).collect_vec(),
        })
    };
    let changes = remedy.edits.chunk_by(|a, b| a.location.file == b.location.file).map(change);
    json!({"description": message(&remedy.title), "artifactChanges": changes.collect_vec()})
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "note",
    }
}

/// In a message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}

fn physical(location: &Location) -> Value {
    json!({"artifactLocation": {"uri": uri(&location.file)}, "region": region(location)})
}

fn region(at: &Location) -> Value {
    json!({"startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column})
}

fn uri(file: &str) -> String {
    let encoded = file.bytes().map(|byte| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    });
    let encoded = encoded.collect::<String>();
    if Path::new(file).is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
