//! Statuses that depend on line breaks, which a sample can't hold, and the patterns of a project's own cues.

use serde_json::Value;

use crate::support::Folder;

/// Each text must give its findings, as `status words`, with no status if it is present.
fn check(language: &str, cases: &[(&str, &str)]) {
    let variants = cases.iter().flat_map(|&(text, wanted)| ["\n", "\r\n"].map(|end| (text.replace('\n', end), wanted)));
    let cases: Vec<(String, &str)> = variants.collect();
    let input: String = cases.iter().map(|(text, _)| format!("{}\n", serde_json::json!({ "text": text }))).collect();
    let output = Folder::with(&[]).pipe(&["parse", "--lang", language, "--input", "jsonl", "--format", "jsonl"], input);
    assert_eq!(output.stdout.lines().count(), cases.len(), "{}", output.stderr);
    for ((text, wanted), line) in cases.iter().zip(output.stdout.lines()) {
        let show = |finding: &Value| {
            let [start, end]: [usize; 2] = serde_json::from_value(finding["spans"][0].clone()).unwrap();
            let words: String = text.chars().take(end).skip(start).collect();
            format!("{} {words}", finding["status"].as_str().unwrap()).replace("present ", "")
        };
        let record: Value = serde_json::from_str(line).unwrap();
        let found: Vec<String> = record["findings"].as_array().unwrap().iter().map(show).collect();
        assert_eq!(found.join(", "), *wanted, "{text}");
    }
}

#[test]
fn a_heading_covers_its_lines_up_to_a_blank_one_or_the_next_heading() {
    let family = "other-person asthma, other-person eczema, cough";
    let denied = "absent fever, absent chills, cough";
    check(
        "en",
        &[
            ("Family history:\nasthma\neczema\n\ncough", family),
            ("Family history:\n\nasthma\neczema\nComplaints: cough", family),
            ("Family history: asthma\neczema\nSeen for: cough", family),
            ("FAMILY HISTORY\nasthma.\neczema.\nTODAY'S VISIT\ncough", family),
            ("## Family history\nasthma\neczema\n## Today\ncough", family),
            ("Family history:\nasthma: yes\neczema: yes\nToday: cough", family),
            ("Family history:\nComplaints: cough", "cough"),
            ("Family history: none\ncough", "cough"),
            ("Patient denies the following:\nfever\nchills\nShe has a cough.", denied),
            ("Denies\nfever\nchills\nReports:\ncough", denied),
            ("Denies: fever, chills\ncough", denied),
            ("Return if:\nfever\nchills", "hypothetical fever, hypothetical chills"),
        ],
    );
    check("ru", &[("Отрицает:\nкашель\nнасморк\nЖалобы:\nслабость", "absent кашель, absent насморк, слабость")]);
    check("de", &[("Verneint werden:\nFieber\nHusten\n\nSchwindel", "absent Fieber, absent Husten, Schwindel")]);
}

#[test]
fn a_heading_covers_only_the_lines_that_are_set_in() {
    let denied = "absent fever, absent chills, cough";
    check(
        "en",
        &[
            ("Denies:\n- fever\n- chills\ncough", denied),
            ("Denies:\n1. fever\n2. chills\ncough", denied),
            ("Denies:\n  General: fever\n  Other: chills\ncough", denied),
            ("- Denies:\n  - fever\n  - chills\n- cough", denied),
        ],
    );
}

#[test]
fn an_answer_belongs_to_its_own_line() {
    check(
        "en",
        &[
            ("fever: no\ncough: yes\nrash: N", "absent fever, cough, absent rash"),
            ("fever\tno\ncough\tyes", "absent fever, cough"),
            ("fever?\nNo\ncough?\nYes", "absent fever, cough"),
            ("Allergies: no\ncough", "absent Allergies, cough"),
        ],
    );
    check("ru", &[("кашель: нет\nнасморк: да", "absent кашель, насморк")]);
    check("de", &[("Ödeme: keine\nHusten: ja", "absent Ödeme, Husten")]);
}

const ONTOLOGY: &str = "symptom Pain\nsymptom Fever\nvalues Remedies\n  value Ibuprofen\n";

fn project(rules: &str) -> Folder {
    Folder::with(&[("ontolens.toml", "language = \"en\"\n"), ("a.onto", ONTOLOGY), ("a.rules", rules)])
}

#[test]
fn a_pattern_makes_a_cue_of_what_it_labels() {
    let rules = "cue advice\n  status hypothetical\n  match <Remedies/*> before:\"for\" finding\n";
    let explained = |text| project(rules).run(&["parse", "--explain", "--text", text]).stdout;
    let advice = explained("Ibuprofen for pain or fever");
    assert_eq!(advice.matches("hypothetical because of \"for\" (the cue `advice`)").count(), 2, "{advice}");
    assert!(!explained("Seen for pain or fever").contains("hypothetical"));
}

#[test]
fn an_except_spares_a_finding_from_the_inherited_cues_of_its_status_alone() {
    let rules = "cue news\n  status absent\n  match denial except:finding \"but\" \"today\"\n";
    let parsed = |text| project(rules).run(&["parse", "--text", text]).stdout;
    assert!(parsed("No pain but tired").contains("absent: Pain"));
    assert!(parsed("No pain but today").contains("\n  Pain"));
    assert!(parsed("Mother has no pain but today").contains("other-person: Pain"));
}

#[test]
fn a_pattern_of_a_cue_needs_a_field_as_its_label() {
    for (pattern, message) in [
        ("\"no\" finding", "label the words that are the cue"),
        ("befor:\"no\"", "a label is one of before, leading"),
        ("before:denail", "no part of speech and no cue"),
    ] {
        let output = project(&format!("cue a\n  status absent\n  match {pattern}\n")).run(&["check"]);
        assert!(output.code == 1 && output.stdout.contains(message), "{}", output.stdout);
    }
}
