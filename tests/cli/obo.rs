use serde_json::{Value, json};

use crate::support::Folder;

const TERMS: &str = "\
ontology: xo

[Term]
id: XO:1
name: Headache
synonym: \"Sore head\" EXACT []
synonym: \"Hangover\" RELATED []

[Term]
id: XO:2
name: Vapours
is_obsolete: true

[Term]
id: XO:3
name: Limb
is_a: OTHER:1

[Term]
id: XO:4
name: Arm
is_a: XO:3 ! Limb
";

fn findings(folder: &Folder, source: &[&str], text: &str) -> Vec<Value> {
    let output = folder.run(&[&["parse", "--format", "jsonl", "--text", text], source].concat());
    assert_eq!(output.code, 0, "{}", output.stderr);
    serde_json::from_str::<Value>(&output.stdout).unwrap()["findings"].as_array().unwrap().clone()
}

fn concepts(folder: &Folder, source: &[&str], text: &str) -> Value {
    findings(folder, source, text).iter().map(|finding| finding["concept"].clone()).collect()
}

#[test]
fn only_names_and_exact_synonyms_of_current_terms_are_found() {
    let (folder, source) = (Folder::with(&[("x.obo", TERMS)]), ["--lang", "en", "--ontology", "x.obo"]);
    assert_eq!(concepts(&folder, &source, "Sore head. Hangover. Vapours. Headaches."), json!(["XO:1", "XO:1"]));
}

#[test]
fn a_project_may_take_other_synonyms_too() {
    let config = "language = \"en\"\nobo-synonyms = [\"exact\", \"related\"]\n";
    let folder = Folder::with(&[("x.obo", TERMS), ("ontolens.toml", config)]);
    assert_eq!(concepts(&folder, &[], "Hangover."), json!(["XO:1"]));
}

#[test]
fn terms_can_be_values_and_stand_in_paths() {
    let onto = "symptom Rash\n  characteristic Site\n    role site\n    use XO:3\n";
    let rules = "attach site\n  head Rash\n  tail Rash/Site/Limb/**\n  via on\n";
    let config = "language = \"en\"\n";
    let folder = Folder::with(&[("x.obo", TERMS), ("a.onto", onto), ("a.rules", rules), ("ontolens.toml", config)]);
    assert_eq!(findings(&folder, &[], "rash on the arm")[0]["values"][0]["concept"], "XO:4");
}

#[test]
fn imports_are_read_from_local_files() {
    let main =
        "import: http://example.org/near.owl\nimport: http://example.org/far\nimport: http://example.org/none.obo\n";
    let folder = Folder::with(&[
        ("main.obo", main),
        ("imports/near.obo", "import: ../main.obo\n[Term]\nid: N:1\nname: Cough\n"),
        ("catalog-v001.xml", "<catalog><uri name=\"http://example.org/far\" uri=\"mirror/f.obo\"/></catalog>"),
        ("mirror/f.obo", TERMS),
    ]);
    assert_eq!(
        concepts(&folder, &["--lang", "en", "--ontology", "main.obo"], "Cough. Headache."),
        json!(["N:1", "XO:1"])
    );
}

#[test]
fn only_what_breaks_the_graph_is_an_error() {
    for (line, code) in [("xref: bad", 0), ("is_a: OTHER:9", 0), ("is_a: XO:9", 1), ("is_a: XO:4", 1), ("def: bare", 1)]
    {
        let folder = Folder::with(&[("x.obo", &format!("{TERMS}{line}\n"))]);
        assert_eq!(folder.run(&["check", "x.obo"]).code, code, "{line}");
        assert_eq!(folder.run(&["parse", "--ontology", "x.obo", "--text", "arm"]).code, 2 * code, "{line}");
    }
}
