use serde_json::{Value, json};

use crate::support::Folder;

fn scores(files: &[(&str, &str)], arguments: &[&str]) -> Value {
    let folder = Folder::with(files);
    folder.run(&["init"]);
    let output = folder.run(&[&["eval", "--format", "json"], arguments].concat());
    assert_eq!(output.code, 0, "{}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

#[test]
fn json_lines_are_scored_by_link_finding_and_role() {
    let gold = json!({"id": "a", "text": "Severe pain over the head, no hiccups", "terms": [
        {"spans": [[7, 11]], "label": "finding", "head": null},
        {"spans": [[0, 6]], "label": "severity", "head": 0},
        {"spans": [[21, 25]], "label": "site", "head": 0},
        {"spans": [[30, 37]], "label": "absent", "head": null},
    ]});
    let scores = &scores(&[("gold.jsonl", &gold.to_string())], &["gold.jsonl"])["ontological"];
    assert_eq!(scores["findings"], json!({"gold": 2, "precision": 1.0, "recall": 0.5, "f1": 2.0 / 3.0}));
    assert_eq!(
        json!([scores["links"], scores["roles"]["severity"]["f1"], scores["roles"]["site"]["f1"]]),
        json!([4, 1.0, 0.0])
    );
    let causes: Vec<&Value> = scores["causes"].as_array().unwrap().iter().map(|it| &it["cause"]).collect();
    assert_eq!(
        causes,
        ["missed finding: it is not in the ontology", "missed site: `pain-site` needs another preposition"]
    );
    assert!(!scores.to_string().contains("hiccups"));
}

#[test]
fn samples_are_gold_and_strategies_stand_side_by_side() {
    let gold = "> Pain in the head, 7 points\n  Pain\n    Localization: Head\n    Intensity: 7 points\n";
    let scores = scores(&[("gold.samples", gold)], &["gold.samples", "--strategy", "ontological,paper"]);
    assert_eq!(json!([scores["ontological"]["uas"], scores["ontological"]["facts"]["f1"]]), json!([1.0, 1.0]));
    assert_eq!(json!([scores["paper"]["findings"]["f1"], scores["paper"]["facts"]["recall"]]), json!([1.0, 0.5]));
}

#[test]
fn bad_gold_is_refused_with_its_line() {
    let folder = Folder::with(&[(
        "gold.jsonl",
        "\n{\"text\": \"a\", \"terms\": [{\"spans\": [[0, 9]], \"label\": \"finding\"}]}",
    )]);
    let output = folder.run(&["eval", "--lang", "en", "gold.jsonl"]);
    assert!(output.code == 2 && output.stderr.contains("gold.jsonl: line 2: a span of term 0"), "{}", output.stderr);
}

#[test]
fn only_the_findings_of_an_expectation_are_gold() {
    let gold =
        "> Pain, no nausea\n  Pain\n  Absent: Nausea\n  no relation: measure\n> Nausea\n  no relation: measure\n";
    let scores = &scores(&[("gold.samples", gold)], &["gold.samples"])["ontological"];
    assert_eq!(scores["findings"], json!({"gold": 2, "precision": 1.0, "recall": 1.0, "f1": 1.0}));
}

#[test]
fn samples_that_cannot_be_read_are_not_scored() {
    let folder = Folder::with(&[("quote.samples", "> nausea\n  Nau\"sea\n")]);
    folder.write("latin.samples", b"> caf\xe9 cough\n  Cough\n");
    for (name, message) in [("quote.samples", "line 2: unexpected quote"), ("latin.samples", "not in UTF-8")] {
        let output = folder.run(&["eval", "--lang", "en", name]);
        assert!(output.code == 2 && output.stderr.contains(message), "{}", output.stderr);
    }
}
