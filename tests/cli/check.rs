use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::Folder;

const CONFIG: (&str, &str) = ("ontolens.toml", "language = \"en\"\n");

fn concise(folder: &Folder, arguments: &[&str]) -> (i32, Vec<String>) {
    let output = folder.run(&[&["check", "--format", "concise"], arguments].concat());
    (output.code, output.stdout.lines().map(|line| line.split("]:").next().unwrap().to_owned() + "]").collect())
}

#[test]
fn the_bundled_packs_and_templates_have_no_problems() {
    let root = env!("CARGO_MANIFEST_DIR");
    let output =
        Folder::with(&[]).run(&["check", "--deny", "all", &format!("{root}/rules"), &format!("{root}/templates")]);
    assert_eq!(output.code, 0, "{}{}", output.stdout, output.stderr);
}

#[test]
fn a_failed_expectation_is_a_tree_diff_that_can_be_accepted() {
    let samples = "\u{feff}# mine\r\n> mild pain, cough\r\n  Pain # keep\r\n    Intensity: Severe\r\n  Fever\r\n";
    let ontology =
        "symptom Cough\nsymptom Fever\nsymptom Pain\n  characteristic Intensity\n    value Mild\n    value Severe";
    let folder = Folder::with(&[CONFIG, ("a.onto", ontology), ("a.samples", samples)]);
    let output = folder.run(&["check"]);
    assert_eq!(output.code, 1);
    for line in
        ["extra `Cough`", "wrong `Pain > Intensity: Mild`", "missing `Fever`", "-   Fever", "+     Intensity: Mild"]
    {
        assert!(output.stdout.contains(line), "{}", output.stdout);
    }
    assert_eq!(folder.run(&["check", "--fix"]).code, 1);
    assert_eq!(folder.run(&["check", "--accept"]).code, 0);
    assert_eq!(folder.read("a.samples"), samples.replace("Severe", "Mild").replace("Fever", "Cough"));
}

#[test]
fn a_broken_project_is_not_accepted() {
    let folder = Folder::with(&[("a.onto", "symtom Cough\n> cough\n  Cough\n")]);
    assert_eq!(folder.run(&["check", "--accept"]).code, 2);
    assert!(folder.read("a.onto").ends_with("  Cough\n"));
}

#[test]
fn a_file_is_checked_and_fixed_within_its_project() {
    let folder = Folder::with(&[CONFIG, ("a.onto", "symptom A = a\n  is B\n"), ("sub/b.onto", "symptom B = b\n")]);
    assert_eq!(concise(&folder, &["sub/../a.onto"]), (0, vec!["a.onto:1:13: warning[duplicate-synonym]".into()]));
    assert_eq!(concise(&folder, &["sub", "--deny", "warnings"]).0, 1);
    assert_eq!(concise(&folder, &["a.onto", "--fix"]), (0, vec![]));
    assert_eq!([folder.read("a.onto"), folder.read("sub/b.onto")], ["symptom A\n  is B\n", "symptom B = b\n"]);
}

#[test]
fn a_folder_has_projects_and_loose_files() {
    let folder = Folder::with(&[
        ("one/ontolens.toml", CONFIG.1),
        ("one/a.onto", "group A"),
        ("one/inner/ontolens.toml", CONFIG.1),
        ("one/inner/a.onto", "symptom A\nsymptom A"),
        ("loose.onto", "symptom B\n  is A"),
    ]);
    let (code, lines) = concise(&folder, &[]);
    assert_eq!(code, 1);
    assert_eq!(
        lines,
        [
            "one/a.onto:1:7: warning[empty-group]",
            "one/inner/a.onto:2:9: error[duplicate-concept]",
            "loose.onto:2:6: error[unknown-path]"
        ]
    );
}

#[test]
fn nothing_to_check_is_never_a_pass() {
    let folder = Folder::with(&[("empty/notes.txt", ""), ("bare/ontolens.toml", CONFIG.1), ("a.onto", "symptom A")]);
    for path in ["empty", "bare", "empty/notes.txt", "missing.onto"] {
        let output = folder.run(&["check", "a.onto", path]);
        assert!(output.code == 2 && output.stderr.contains(path), "{path}: {}", output.stderr);
    }
}

#[test]
fn a_misspelt_key_or_lint_gets_a_guess() {
    let guess =
        |config: &str| Folder::with(&[("ontolens.toml", config), ("a.onto", "symptom A")]).run(&["check"]).stdout;
    assert!(guess("language = 'en'\n[lint]").contains("did you mean `lints`?"));
    assert!(guess("language = 'en'\n[lints]\nempty_group = 'off'").contains("did you mean `empty-group`?"));
    assert!(guess("language = 'en'\n[lints]\nempty-group = 'warn'").contains("`warning`"));
    let folder = Folder::with(&[]);
    assert!(folder.run(&["check", "--explain", "empty-group"]).stdout.contains("group Pains"));
    assert!(folder.run(&["check", "--explain", "empty-grup"]).stderr.contains("did you mean `empty-group`?"));
}

#[test]
fn a_bad_exclude_pattern_is_reported_at_its_line() {
    let folder = Folder::with(&[("ontolens.toml", "language = 'en'\nexclude = ['[z-a]']"), ("a.onto", "symptom A")]);
    let output = folder.run(&["check", "--format", "concise"]);
    assert_eq!(output.code, 1);
    assert!(output.stdout.starts_with("ontolens.toml:2:12: error[invalid-config]"), "{}", output.stdout);
}

#[test]
fn a_baseline_survives_moved_lines_and_hides_nothing_new() {
    let folder = Folder::with(&[CONFIG, ("a.onto", "group Old\nsymptom A\n> secret\n  A\n")]);
    assert_eq!(concise(&folder, &["--baseline", "known.json"]).0, 2);
    assert_eq!(concise(&folder, &["--baseline", "known.json", "--update-baseline"]), (0, vec![]));
    assert!(!folder.read("known.json").contains("secret"));
    folder.write("a.onto", "group New\n> secret\n  A\ngroup G\n  symptom A\n  group Old = former\n");
    assert_eq!(concise(&folder, &["--baseline", "known.json"]).1, ["a.onto:1:7: warning[empty-group]"]);
}

#[test]
fn names_stay_text_in_every_format() {
    let folder = Folder::with(&[("a,b %.onto", "group \"Я<&>%0A::[x]\u{1}\"\n")]);
    let printed = |format| folder.run(&["check", "--deny", "warnings", "--format", format]).stdout;
    let parsed = |format| serde_json::from_str::<Value>(&printed(format)).unwrap();
    let problem = &parsed("json")[0];
    assert_eq!(
        json!([problem["line"], problem["column"], problem["end_column"], problem["severity"]]),
        json!([1, 7, 22, "warning"])
    );
    assert!(printed("concise").ends_with("[x]\\u{1}` has no finding\n"));
    assert!(printed("github").starts_with("::warning file=a%2Cb %25.onto,line=1,col=7,"));
    assert!(printed("github").contains("%250A"));
    assert!(printed("junit").contains("message=\"`Я&lt;&amp;&gt;%0A::[x]\\u{1}` has no finding\""));
    assert_eq!(parsed("gitlab")[0]["location"], json!({"path": "a,b %.onto", "lines": {"begin": 1}}));
    let result = &parsed("sarif")["runs"][0]["results"][0];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2Cb%20%25.onto");
    assert!(result["message"]["text"].as_str().unwrap().contains("\\[x\\]"));
}

#[test]
fn watch_checks_again_after_a_change() {
    let folder = Folder::with(&[CONFIG, ("a.onto", "symptom A")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_ontolens"));
    let mut child =
        command.args(["check", "--watch"]).current_dir(folder.root()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next();
    folder.write("b.onto", "group B");
    let reported = lines.any(|line| line.contains("empty-group"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(first.unwrap(), "Checked 2 files: no problems.");
    assert!(reported);
}
