use serde_json::{Value, json};

use crate::support::Folder;

const ONTOLOGY: &str = "\
values Body
  value Knee
group Complaints
  symptom Nausea = queasiness
  symptom Pain = ache
    characteristic Site
      role site
      use Body
";
const RULES: &str = "attach site\n  head Complaints/Pain\n  tail Complaints/Pain/Site/*\n  via in\n";
const CORPUS: &str = r#"{"id": "r1", "text": "Mrs Quill has queasiness"}
{"id": "r2", "text": "nausea"}
{"id": "r3", "text": "pain in the knee"}
{"id": "r4", "text": "queasiness and an ache"}
"#;

fn git(folder: &Folder, arguments: &[&str]) -> String {
    let output = folder.command("git").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn commit(folder: &Folder) {
    git(folder, &["add", "--all", "--force"]);
    git(folder, &["commit", "--message", "edit"]);
}

/// A repository with its project in a folder.
fn repository() -> Folder {
    let folder = Folder::with(&[
        ("p/ontolens.toml", "language = 'en'\nexclude = ['drafts/']"),
        ("p/жалобы.onto", ONTOLOGY),
        ("p/a.rules", RULES),
        ("corpus.jsonl", CORPUS),
    ]);
    git(&folder, &["init"]);
    commit(&folder);
    folder
}

fn diff(folder: &Folder) -> Value {
    let output = folder.run(&["diff", "HEAD", "--project", "p", "--corpus", "corpus.jsonl", "--format", "json"]);
    assert_eq!(output.code, 0, "{}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

/// The changes to findings and values.
fn rows(diff: &Value) -> Vec<Value> {
    let rows = diff["corpus"]["changes"].as_array().unwrap().iter().filter(|row| row["what"] != "relation");
    rows.map(|row| json!([row["change"], row["concept"], row["detail"], row["records"]])).collect()
}

#[test]
fn a_deleted_synonym_and_a_broken_rule_are_traced_to_their_records() {
    let folder = repository();
    folder.write("p/жалобы.onto", ONTOLOGY.replace(" = queasiness", ""));
    folder.write("p/a.rules", RULES.replace("Site", "Sight"));
    let status = git(&folder, &["status", "--porcelain"]);

    let checked = folder.run(&["check", "--format", "concise"]);
    assert_eq!(checked.code, 1);
    assert!(checked.stdout.starts_with("p/a.rules:3:24: error[unknown-path]"), "{}", checked.stdout);

    let diff = diff(&folder);
    assert_eq!(
        rows(&diff),
        [json!(["lost", "Complaints/Nausea", null, ["r1", "r4"]]), json!(["lost", "Complaints/Pain", "site", ["r3"]])]
    );
    assert_eq!(diff["concepts"][0]["removed"], json!(["= queasiness"]));
    assert_eq!(diff["rules"][0]["added"], json!(["tail Complaints/Pain/Sight/*"]));
    assert_eq!(diff["warnings"], json!(["The working tree has 1 error; what can't be read is left out."]));
    let gate = |change| folder.run(&["diff", "HEAD", "--corpus", "corpus.jsonl", "--fail-on", change]).code;
    assert_eq!((gate("lost"), gate("gained,changed")), (1, 0));
    assert_eq!(git(&folder, &["status", "--porcelain"]), status);
}

#[test]
fn patient_text_is_printed_only_when_asked_for() {
    let folder = repository();
    folder.write("p/жалобы.onto", ONTOLOGY.replace("= ache", "= ache | QUILL | quill"));
    for format in ["human", "markdown", "json"] {
        let arguments = ["diff", "HEAD", "--corpus", "corpus.jsonl", "--format", format, "--show-text"];
        let hidden = folder.run(&arguments[..6]);
        assert!(hidden.stdout.contains("r1") && !(hidden.stdout + &hidden.stderr).contains("Quill"), "{format}");
        assert!(folder.run(&arguments).stdout.contains("Quill"), "{format}");
    }
}

#[test]
fn a_renamed_concept_changes_no_record() {
    let folder = repository();
    folder.write("p/жалобы.onto", ONTOLOGY.replace("Nausea =", "Sickness = nausea |").replace("Body", "Anatomy"));
    let diff = diff(&folder);
    assert_eq!(diff["corpus"]["affected"], 0);
    assert_eq!(diff["concepts"][1]["from"], "Complaints/Nausea");
}

#[test]
fn a_new_cue_changes_a_status() {
    let folder = repository();
    folder.write("p/new.rules", "cue hearsay\n  status possible\n  before Quill has");
    assert_eq!(rows(&diff(&folder)), [json!(["changed", "Complaints/Nausea", "present → possible", ["r1"]])]);
}

#[test]
fn the_revision_has_the_same_files_as_a_checkout() {
    let folder = repository();
    folder.write(".gitignore", "ignored.onto");
    for name in ["p/drafts/a.onto", "p/.hidden/a.onto", "p/ignored.onto", "p/inner/a.onto", "common/linked.onto"] {
        folder.write(name, "symptom Cough");
    }
    folder.write("p/inner/ontolens.toml", "language = 'en'");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../common/linked.onto", folder.path("p/linked.onto")).unwrap();
    commit(&folder);
    let diff = diff(&folder);
    assert_eq!([&diff["concepts"], &diff["rules"], &diff["warnings"]], [&json!([]); 3]);
}

#[test]
fn what_cannot_be_compared_says_what_to_do() {
    let folder = repository();
    folder.write("p/b.onto", "symptom Cough");
    commit(&folder);
    let fails = |arguments: &[&str], advice: &str| {
        let output = folder.run(arguments);
        assert!(output.code == 2 && output.stderr.contains(advice), "{}", output.stderr);
    };
    fails(&["diff", "mian"], "no revision `mian`");
    fails(&["diff", "HEAD", "--corpus", "none.jsonl"], "none.jsonl");
    git(&folder, &["clone", "--no-local", "--depth", "1", ".", "shallow"]);
    fails(&["diff", "HEAD~1", "--project", "shallow/p"], "git fetch --unshallow");
    fails(&["diff", "HEAD"], "name one with --project");
}
