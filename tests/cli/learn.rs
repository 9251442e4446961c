use crate::support::Folder;

const ONTOLOGY: &str = "values Body\n  value Knee\n  value Elbow\n  value Chest\n\
    group Complaints\n  characteristic Site\n    use Body\n  symptom Pain\n  symptom Rash\n";
const CORPUS: &str = "Pain in the knee, says Quillfeather.\nRash in the chest.\nPain in the elbow.\n\
    Pain in the wrist.\nRash in the wrist.\nRash in the wrists.\n";
const RELATIONS: &[&str] = &["learn", "relations", "--seeds", "seeds.csv", "--corpus", "corpus.txt", "--lines"];

fn project() -> Folder {
    Folder::with(&[
        ("ontolens.toml", "language = \"en\""),
        ("a.onto", ONTOLOGY),
        ("corpus.txt", CORPUS),
        ("seeds.csv", "relation,problem,site\nsited,pain,knee\nsited,rash,chest\nsited,rash,knee\n"),
    ])
}

#[test]
fn learned_government_and_relations_parse_new_text() {
    let folder = project();
    let government = folder.run(&["learn", "government", "--corpus", "corpus.txt", "--lines", "-o", "links.rules"]);
    assert_eq!(government.code, 0, "{}", government.stderr);
    let relations = folder.run(&[RELATIONS, &["-o", "sited.rules", "--instances", "found.csv"]].concat());
    assert!(relations.stderr.contains("seeds.csv:4: no sentence"), "{}", relations.stderr);
    assert!(folder.read("sited.rules").contains("support 3"));
    assert!(folder.read("found.csv").contains("sited,Pain,Elbow,0."));

    let parsed = folder.run(&["parse", "--text", "No rash in the elbow", "--format", "jsonl"]);
    let relation = &serde_json::from_str::<serde_json::Value>(&parsed.stdout).unwrap()["relations"][0];
    assert_eq!((&relation["rule"], &relation["status"]), (&"learned-sited-1".into(), &"absent".into()));
    assert_eq!(relation["args"][1], serde_json::json!({"role": "site", "concept": "Body/Elbow", "spans": [[15, 20]]}));
}

#[test]
fn letter_case_does_not_split_a_relation() {
    let folder = project();
    let learned = folder.run(RELATIONS).stdout;
    folder.write("seeds.csv", "relation,problem,site\nsited,pain,knee\nSited,rash,chest\nSITED,rash,knee\n");
    assert!(learned.contains("makes sited"));
    assert_eq!(folder.run(RELATIONS).stdout, learned);
}

#[test]
fn the_corpus_is_quoted_only_on_request() {
    let (folder, command) = (project(), ["learn", "government", "--corpus", "corpus.txt", "--lines"]);
    assert!(!folder.run(&command).stdout.contains("Quillfeather"));
    assert!(
        folder.run(&[&command[..], &["--examples"]].concat()).stdout.contains("> Pain in the knee, says Quillfeather.")
    );
}

#[test]
fn a_missing_term_is_listed_with_its_count_and_place() {
    let listed = project().run(&["learn", "terms", "--corpus", "corpus.txt", "--lines", "--limit", "1"]).stdout;
    let row: Vec<&str> = listed.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!((row[0], &row[2..]), ("3", &["wrist", "under", "Body"][..]));
}

#[test]
fn nothing_is_overwritten() {
    let folder = project();
    let output = folder.run(&[RELATIONS, &["-o", "a.onto"]].concat());
    assert_eq!((output.code, folder.read("a.onto").as_str()), (2, ONTOLOGY));
    assert!(output.stderr.contains("overwrites nothing"));
}

#[test]
fn each_failure_names_its_cause() {
    for (file, text, message) in [
        ("corpus.txt", "\n", "the corpus has no text"),
        ("corpus.txt", "Pain in the elbow.", "no sentence of the corpus holds"),
        ("seeds.csv", "pain,knee\n", "needs a header"),
        ("seeds.csv", "relation,problem,site\n", "it has no seeds"),
        ("seeds.csv", "relation,problem,site\nsited,pain,spleen\n", "line 2: `spleen` is not one term"),
    ] {
        let folder = project();
        folder.write(file, text);
        let output = folder.run(RELATIONS);
        assert!(output.code == 2 && output.stderr.contains(message), "{}", output.stderr);
    }
}

#[test]
fn a_sample_expects_the_relations_that_it_names() {
    let folder = project();
    let rules =
        "extract a\n  makes sited\n  match site:<Body/**> problem:finding\n\n> knee pain\n  no relation: sited\n";
    folder.write("a.rules", rules);
    assert!(folder.run(&["check", "--format", "json"]).stdout.contains("wrong `relation: sited`"));
    folder.run(&["check", "--accept"]);
    assert!(folder.read("a.rules").ends_with("> knee pain\n  relation: sited\n    site: knee\n    problem: pain\n"));
}

#[test]
fn seeds_in_a_legacy_encoding_are_not_sent_to_the_flag_of_the_corpus() {
    let folder = project();
    folder.write("seeds.csv", b"relation,problem,site\nsited,pain,kn\xe9e\n");
    assert!(folder.run(RELATIONS).stderr.contains("seeds.csv: line 2: it is not in UTF-8"));
}

#[test]
#[cfg(unix)]
fn files_that_quote_the_corpus_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = project();
    folder.run(&[RELATIONS, &["-o", "plain.txt", "--instances", "found.csv"]].concat());
    folder.run(&[RELATIONS, &["-o", "quoting.txt", "--examples"]].concat());
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["found.csv", "quoting.txt", "plain.txt"].map(mode), [0o600, 0o600, mode("seeds.csv")]);
}
