use serde_json::{Value, json};

use crate::support::Folder;

const JSONL: [&str; 5] = ["parse", "--lang", "en", "--format", "jsonl"];

fn records(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The id and the text of each record.
fn texts(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let output = folder.run(&[&JSONL, arguments].concat());
    assert_eq!(output.code, 0, "{}", output.stderr);
    records(&output.stdout)
        .iter()
        .map(|it| format!("{} {}", it["id"].as_str().unwrap(), it["text"].as_str().unwrap()))
        .collect()
}

fn project() -> Folder {
    let folder = Folder::with(&[]);
    folder.run(&["init"]);
    folder
}

#[test]
fn jsonl_has_spans_in_code_points_and_normalised_numbers() {
    let output =
        project().run(&["parse", "--format", "jsonl", "--text", "😀 Pain in lumbar and dorsal spine, 7-8 points"]);
    let site = |concept, spans| json!({"role": "site", "concept": concept, "spans": spans, "rule": "pain-site"});
    let values = json!([
        site("Body/Spine/Lumbar spine", json!([[10, 16], [28, 33]])),
        site("Body/Spine/Dorsal spine", json!([[21, 33]])),
        {"role": "severity", "spans": [[35, 45]], "number": {"min": 7, "max": 8, "unit": "points"}, "rule": "number"},
    ]);
    let finding = json!({"concept": "Complaints/Pains/Pain", "codes": [], "spans": [[2, 6]], "status": "present", "values": values});
    assert_eq!(records(&output.stdout)[0]["findings"], json!([finding]));
}

#[test]
fn conllu_gives_every_word_a_head() {
    let output = project().run(&["parse", "--format", "conllu", "--text", "Severe pain in the low back, nausea."]);
    let rows =
        output.stdout.lines().filter(|line| line.contains('\t')).map(|line| line.split('\t').collect::<Vec<_>>());
    let heads: Vec<String> = rows.map(|row| format!("{} {} {}", row[1], row[6], row[7])).collect();
    let expected = [
        "Severe 2 amod",
        "pain 0 root",
        "in 6 case",
        "the 6 det",
        "low 6 amod",
        "back 2 nmod",
        ", 2 punct",
        "nausea 2 conj",
        ". 2 punct",
    ];
    assert_eq!(heads, expected);
    assert!(output.stdout.starts_with("# newdoc id = 1\n") && output.stdout.contains("TokenRange=7:11"));
}

#[test]
fn the_tree_format_is_a_samples_file_that_passes() {
    let folder = project();
    folder.write(
        "pasted.samples",
        folder.pipe(&["parse", "--explain"], "Severe pain in the head # 1\nno nausea\nfine\n").stdout,
    );
    assert!(folder.read("pasted.samples").contains("absent: Nausea"));
    assert_eq!(folder.run(&["check"]).code, 0);
}

#[test]
fn every_kind_of_input_gives_its_records() {
    let folder = Folder::with(&[
        ("notes/a.txt", "cough\nfever"),
        ("notes/b.jsonl", "\u{feff}{\"id\": 7, \"text\": \"rash\"}\r\n\r\n{\"text\": \"itch\"}"),
        ("notes/scan.pdf", "not a record"),
        ("notes/~$open.xlsx", "Excel's lock"),
        ("export.csv", "Ward 3\n\nNo;Complaint\n007;\"cough; fever\"\n"),
    ]);
    assert_eq!(texts(&folder, &["notes/a.txt"]), ["notes/a.txt cough\nfever"]);
    assert_eq!(texts(&folder, &["notes/a.txt", "--lines"]), ["1 cough", "2 fever"]);
    assert_eq!(texts(&folder, &["notes/b.jsonl"]), ["7 rash", "3 itch"]);
    assert_eq!(texts(&folder, &["notes"]).len(), 3);
    assert_eq!(
        texts(&folder, &["export.csv", "--text-column", "complaint", "--id-column", "No"]),
        ["007 cough; fever"]
    );
    assert_eq!(records(&folder.pipe(&JSONL, "cough\n\nfever\n").stdout)[1]["id"], "3");
}

#[test]
fn a_workbook_is_read_from_its_header_on() {
    let folder = Folder::with(&[]);
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes on the export").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Ward 3").unwrap().write_row(2, 0, ["id", "text"]).unwrap();
    sheet.write(3, 0, 12).unwrap().write(3, 1, "cough").unwrap();
    workbook.save(folder.path("export.xlsx")).unwrap();
    assert_eq!(texts(&folder, &["export.xlsx"]), ["12 cough"]);
}

#[test]
fn a_bad_record_keeps_its_place_and_its_text_stays_out_of_the_log() {
    let folder = Folder::with(&[(
        "in.jsonl",
        "{\"text\": \"cough\"}\n{\"text\": \"secret\n{\"id\": \"c\"}\n{\"text\": \"fever\"}\n",
    )]);
    let output = folder.run(&[&JSONL[..], &["in.jsonl"]].concat());
    let records = records(&output.stdout);
    assert_eq!((output.code, records.len()), (1, 4));
    assert_eq!(records[2], json!({"id": "c", "error": records[2]["error"], "findings": [], "relations": []}));
    assert!(output.stderr.contains("in.jsonl:2: the line is not valid JSON") && !output.stderr.contains("secret"));
    assert!(output.stderr.contains("2 findings in 2 of 4 records; 2 could not be read"), "{}", output.stderr);
}

#[test]
fn a_record_keeps_its_id() {
    let folder = Folder::with(&[
        ("in.csv", "id,text\n101,fever, chills\n102,\"Sharp pain\n2,feels \"dizzy\"\n"),
        ("in.jsonl", r#"{"id": 12345678901234567890123, "text": "cough"}"#),
    ]);
    let output = folder.run(&[&JSONL[..], &["in.csv", "in.jsonl"]].concat());
    let read = records(&output.stdout).iter().map(|it| json!([it["id"], it["error"].is_string()])).collect::<Value>();
    assert_eq!(read, json!([["101", true], ["102", true], ["2", false], ["12345678901234567890123", false]]));
    let conllu = folder.run(&["parse", "--lang", "en", "--format", "conllu", "in.csv"]).stdout;
    assert!(conllu.starts_with("# newdoc id = 101\n# error = in.csv:2: the row has 3 cells"), "{conllu}");
}

#[test]
fn input_that_would_be_misread_is_refused() {
    let folder = Folder::with(&[("in.jsonl.gz", "packed")]);
    let piped = folder.pipe(&[&JSONL[..], &["--text-column", "text"]].concat(), "id,text\n1,cough\n");
    assert!(piped.code == 2 && piped.stdout.is_empty() && piped.stderr.contains("--input"), "{}", piped.stderr);
    let packed = folder.run(&[&JSONL[..], &["in.jsonl.gz"]].concat());
    assert!(packed.code == 2 && packed.stderr.contains("in.jsonl.gz: it is compressed"), "{}", packed.stderr);
}

#[test]
fn a_text_that_a_spreadsheet_took_for_a_formula_is_a_bad_record() {
    let output = Folder::with(&[("in.csv", "id,text\n1,#NAME?\n2,cough\n")]).run(&[&JSONL[..], &["in.csv"]].concat());
    assert_eq!((output.code, records(&output.stdout).len()), (1, 2));
    assert!(output.stderr.contains("in.csv:2: the cell holds #NAME?"), "{}", output.stderr);
}

#[test]
fn a_legacy_encoding_is_named_or_refused() {
    let folder = Folder::with(&[]);
    folder.write("old.txt", encoding_rs::WINDOWS_1251.encode("кашель").0);
    assert_eq!(texts(&folder, &["old.txt", "--encoding", "windows-1251"]), ["old.txt кашель"]);
    let output = folder.run(&[&JSONL[..], &["old.txt"]].concat());
    assert!(output.code == 1 && output.stderr.contains("--encoding") && !output.stdout.contains('\u{fffd}'));
}

#[test]
fn a_record_past_the_limit_is_refused_alone() {
    let output = project().pipe(&["parse", "--format", "jsonl"], format!("{}\nnausea\n", "a ".repeat(9 << 20)));
    let records = records(&output.stdout);
    assert!(records[0]["error"].as_str().unwrap().contains("longer than 16 MiB"));
    assert_eq!((&records[1]["id"], records.len()), (&json!("2"), 2));
}

#[test]
fn the_output_does_not_depend_on_the_jobs() {
    let folder = project();
    folder.write("many.txt", (0..3000).map(|at| format!("pain in the head, {} points\n", at % 13)).collect::<String>());
    for format in ["jsonl", "html"] {
        let run = |jobs| folder.run(&["parse", "many.txt", "--lines", "--format", format, "--jobs", jobs]).stdout;
        assert!(run("1") == run("5") && run("1").len() > 100_000);
    }
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    let folder = Folder::with(&[("a.txt", "cough"), ("b.csv", "no,such\ncolumn,here\n"), ("out.csv", "earlier")]);
    let output = folder.run(&["parse", "--lang", "en", "a.txt", "b.csv", "--output", "out.csv"]);
    assert!(output.code == 2 && output.stderr.contains("b.csv: it has no column `text`"), "{}", output.stderr);
    assert_eq!((folder.read("out.csv").as_str(), folder.root().read_dir().unwrap().count()), ("earlier", 3));
    assert!(folder.run(&["parse", "--lang", "en", "a.txt", "-o", "./a.txt"]).stderr.contains("is an input too"));
}

#[test]
fn text_stays_text_in_a_table_and_a_page() {
    let folder = project();
    folder.write("in.jsonl", r#"{"id": "=cmd()", "text": "<script>x</script> severe pain in the head"}"#);
    assert_eq!(folder.run(&["parse", "in.jsonl", "-o", "out.csv"]).code, 0);
    let table = folder.read("out.csv");
    let rows: Vec<&str> = table.split_terminator("\r\n").collect();
    assert!(rows[0].starts_with("\u{feff}id,finding,") && rows.len() == 3);
    assert_eq!(rows[2], "'=cmd(),1,Complaints/Pains/Pain,,present,pain,26,30,site,Body/Head,,head,,,,,,");
    let scored = folder.run(&["parse", "--lang", "en", "--format", "csv", "--text", "pain 7/10"]).stdout;
    assert!(scored.contains(",'7/10,7,7,"), "{scored}");
    let page = folder.run(&["parse", "in.jsonl", "--format", "html"]).stdout;
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && page.contains("<td>Pain<td>1<td>0"));
}

#[test]
fn a_project_with_errors_is_refused() {
    let folder = project();
    folder.write("more.rules", "attach x\n  head Complaints/Pians/*\n  tail Body/**\n");
    let output = folder.run(&["parse", "--text", "pain"]);
    assert_eq!((output.code, output.stdout.as_str()), (2, ""));
    assert!(
        output.stderr.contains("more.rules:2:19") && output.stderr.contains("did you mean `Pains`?"),
        "{}",
        output.stderr
    );
}

#[test]
fn an_ontology_replaces_the_packs_and_keeps_its_cues() {
    let folder = Folder::with(&[("own.onto", "symptom Hiccups")]);
    let output = folder.run(&[&JSONL[..], &["--ontology", "own.onto", "--text", "cough, no hiccups"]].concat());
    let findings = &records(&output.stdout)[0]["findings"];
    assert_eq!(json!([findings[0]["concept"], findings[0]["status"], findings[1]]), json!(["Hiccups", "absent", null]));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly_and_ctrl_c_leaves_no_file() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let folder = project();
    let start = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ontolens"));
        command.args(arguments).current_dir(folder.root()).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut piped = start(&["parse"]);
    drop(piped.stdout.take());
    piped.stdin.take().unwrap().write_all(b"pain\n").unwrap();
    let output = piped.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));

    let files = || folder.root().read_dir().unwrap().count();
    let before = files();
    let mut interrupted = start(&["parse", "--output", "out.jsonl"]);
    // More than a pipe holds, so that the run is under way.
    let mut stdin = interrupted.stdin.take().unwrap();
    stdin.write_all("pain\n".repeat(30_000).as_bytes()).unwrap();
    Command::new("kill").args(["-INT", &interrupted.id().to_string()]).status().unwrap();
    assert_eq!((interrupted.wait().unwrap().code(), files()), (Some(130), before));
}

#[test]
fn an_output_file_of_an_unknown_kind_is_refused() {
    let folder = Folder::with(&[("a.txt", "cough")]);
    let output = folder.run(&["parse", "--lang", "en", "a.txt", "-o", "findings.xlsx"]);
    assert!(output.code == 2 && output.stderr.contains("there is no output format `xlsx`"), "{}", output.stderr);
    assert!(!folder.root().join("findings.xlsx").exists());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::with(&[("kept.csv", "mine")]);
    let mut permissions = folder.path("kept.csv").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("kept.csv"), permissions).unwrap();
    let output = folder.run(&["parse", "--lang", "en", "--text", "fever", "-o", "kept.csv"]);
    assert!(output.stderr.contains("can't write kept.csv: it is read-only"), "{}", output.stderr);
    assert_eq!(folder.read("kept.csv"), "mine");
}
