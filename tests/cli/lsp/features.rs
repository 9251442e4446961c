use serde_json::{Value, json};

use super::editor::{Editor, errors, strings};
use super::{ONTOLOGY, RULES, SAMPLES, project};

#[test]
fn a_synonym_in_an_unsaved_buffer_changes_a_lens() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.samples", SAMPLES);
    assert_eq!(editor.lenses("a.samples"), ["✓ as expected", "Pain (Knee)", "no finding", "left over: twinge, knee"]);
    let arguments = editor.ask("codeLens", "a.samples", (0, 0))[1]["command"]["arguments"].take();
    assert_eq!(arguments, json!([editor.uri("a.samples"), 0, 5]));

    editor.open("a.onto", ONTOLOGY);
    editor.edit("a.onto", (3, 21), (3, 21), " | twinge");
    assert_eq!(editor.lenses("a.samples"), ["✓ as expected", "Pain (Knee)", "Pain (Knee)"]);
    assert_eq!(editor.lenses("a.rules"), ["fires in 2 samples"]);
    let counted = editor.request("ontolens/countedSamples", editor.place("a.rules", (0, 7)));
    assert_eq!([&counted[0]["range"], &counted[1]["range"]], [&range(0, 17, 21), &range(3, 14, 18)]);

    editor.close("a.onto");
    assert_eq!(editor.lenses("a.samples")[2], "no finding");
}

#[test]
fn an_unsaved_edit_refreshes_the_diagnostics_of_closed_files() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.onto", ONTOLOGY);
    editor.edit("a.onto", (2, 6), (2, 7), "K");
    editor.await_codes("a.rules", &["unknown-path"]);
    editor.edit("a.onto", (2, 6), (2, 7), "C");
    editor.await_codes("a.rules", &[]);
}

#[test]
fn a_misspelt_path_is_completed_or_fixed() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    assert_eq!(errors(&editor.open("a.rules", &RULES.replace("Pain", "Pian"))), ["unknown-path"]);
    let edit = json!({ "range": range(1, 18, 22), "newText": "Pain" });
    assert_eq!(editor.ask("completion", "a.rules", (1, 22))["items"][0]["textEdit"], edit);
    assert_eq!(
        editor.ask("codeAction", "a.rules", (1, 20))[0]["edit"]["changes"][editor.uri("a.rules")],
        json!([edit])
    );
}

#[test]
fn navigation_crosses_files() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.samples", SAMPLES);
    let declaration = json!({ "uri": editor.uri("a.onto"), "range": range(3, 10, 14) });
    assert_eq!(editor.ask("definition", "a.samples", (0, 6)), json!([declaration]));
    assert_eq!(editor.ask("references", "a.samples", (0, 6)).as_array().unwrap().len(), 4);
    assert_eq!(editor.ask("rename", "a.samples", (1, 3))["changes"].as_object().unwrap().len(), 3);
    assert_eq!(strings(&editor.request("workspace/symbol", json!({ "query": "kne" })), "/name"), ["Knee"]);

    let item = json!({ "item": editor.ask("prepareTypeHierarchy", "a.samples", (1, 3))[0] });
    assert_eq!(strings(&editor.request("typeHierarchy/supertypes", item.clone()), "/name"), ["Complaints"]);
    assert_eq!(strings(&editor.request("typeHierarchy/subtypes", item), "/name"), ["Site"]);
    assert_eq!(editor.capabilities["typeHierarchyProvider"], true);
}

#[test]
fn a_change_of_letter_case_needs_no_synonym() {
    let folder = project();
    folder.write("a.obo", "[Term]\nid: X:1\nname: Twinge\n");
    let mut editor = Editor::start(folder.root());
    let mut params = editor.place("a.obo", (2, 8));
    params["newName"] = "twinge".into();
    let renamed = editor.request("textDocument/rename", params);
    assert_eq!(strings(&renamed["changes"][editor.uri("a.obo")], "/newText"), ["twinge"]);
}

#[test]
fn edits_keep_a_file_s_line_ends() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.samples", "ache\r\n\r\n\r\n>ache");
    let accepted = editor.ask("codeAction", "a.samples", (0, 0))[0]["edit"]["changes"][editor.uri("a.samples")].take();
    assert_eq!(strings(&accepted, "/newText"), ["> ache\r\n  Pain"]);
    assert_eq!(strings(&editor.ask("formatting", "a.samples", (0, 0)), "/newText"), ["", "> ache\r\n"]);
}

#[test]
fn the_custom_requests_show_parses_concepts_and_samples() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    let parse = editor.request("ontolens/parse", editor.place("a.samples", (2, 5)));
    assert_eq!(parse["outline"], "Pain\n  Site: Knee");
    assert_eq!(strings(&parse["terms"], "/kind"), ["finding", "function", "function", "value"]);
    assert_eq!(parse["links"], json!([{ "head": 0, "tail": 3, "label": "Site", "rule": "site" }]));

    let roots = editor.request("ontolens/concepts", json!({}));
    assert_eq!(strings(&roots, "/name"), ["Body", "Complaints"]);
    assert_eq!(strings(&editor.request("ontolens/concepts", json!({ "parent": roots[1]["id"] })), "/name"), ["Pain"]);
    assert_eq!(strings(&editor.request("ontolens/samples", json!({})), "/state"), ["passed", "unchecked"]);
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
