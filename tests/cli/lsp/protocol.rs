use serde_json::{Value, json};

use super::editor::{Editor, errors};
use super::features::range;
use super::{CONFIG, ONTOLOGY, RULES, SAMPLES, project};
use crate::support::Folder;

#[test]
fn columns_are_counted_as_the_client_asks() {
    let folder = project();
    for (encoding, start) in [("utf-16", 5), ("utf-8", 7)] {
        let capabilities = json!({ "capabilities": { "general": { "positionEncodings": [encoding] } } });
        let mut editor = Editor::start_with(folder.root(), capabilities);
        assert_eq!(editor.capabilities["positionEncoding"], encoding);
        editor.open("a.samples", SAMPLES);
        editor.edit("a.samples", (0, start), (0, start + 4), "pains");
        assert_eq!(editor.ask("hover", "a.samples", (0, start))["range"], range(0, start, start + 5));
        assert_eq!(editor.ask("hover", "a.samples", (0, 3)), Value::Null);
        assert_eq!(editor.ask("semanticTokens/full", "a.samples", (0, 0))["data"][1], start);
    }
}

#[test]
fn a_burst_of_edits_is_applied_in_order() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.samples", "");
    let text = "ache in the knee, ".repeat(60) + "ache";
    for (column, letter) in (0..).zip(text.chars()) {
        editor.type_in("a.samples", (0, column), (0, column), &letter.to_string());
    }
    assert_eq!(editor.request("ontolens/parse", editor.place("a.samples", (0, 0)))["text"], text);
}

#[test]
fn bad_messages_get_errors_and_the_server_lives_on() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    for (body, code) in
        [(&b"{\"id\": "[..], -32700), (b"\xff", -32700), (b"[]", -32600), (b"{\"id\":1,\"method\":2}", -32600)]
    {
        editor.send_bytes(body);
        assert_eq!(editor.wait(|message| message["error"].is_object())["error"]["code"], code);
    }
    assert_eq!(editor.reply("textDocument/hover", json!({}))["error"]["code"], -32602);
    assert_eq!(editor.reply("no/such", json!({}))["error"]["code"], -32601);
    editor.type_in("never-opened.onto", (9, 9), (0, 0), "x");
    assert_eq!(editor.ask("hover", "never-opened.onto", (0, 0)), Value::Null);
    assert_eq!(editor.lenses("a.rules"), ["fires in 1 sample"]);
}

#[test]
fn a_cancelled_request_is_answered_once() {
    let folder = project();
    folder.write("many.samples", "ache in the knee\n".repeat(3000));
    let mut editor = Editor::start(folder.root());
    editor.send(
        json!({ "id": "slow", "method": "textDocument/codeLens", "params": editor.place("many.samples", (0, 0)) }),
    );
    editor.notify("$/cancelRequest", json!({ "id": "slow" }));
    // It may have been done before the cancellation came.
    let reply = editor.wait(|message| message["id"] == "slow");
    assert!(reply["error"]["code"] == -32800 || reply["result"].is_array());
    assert_eq!(editor.lenses("a.rules"), ["fires in 3001 samples"]);
}

#[test]
fn exit_does_not_wait_for_stdin_to_close() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.send(json!({ "id": "last", "method": "shutdown" }));
    assert_eq!(editor.wait(|message| message["id"] == "last")["error"], Value::Null);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::start(folder.root()).exit(), Some(1));
}

#[test]
fn changes_on_the_disk_are_noticed_unannounced() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.rules", RULES);
    std::fs::remove_file(folder.path("a.onto")).unwrap();
    editor.await_codes("a.rules", &["unknown-path", "unknown-path"]);
    folder.write("new/folder/b.onto", ONTOLOGY);
    editor.await_codes("a.rules", &[]);
    folder.write("new/folder/b.onto", ONTOLOGY.replace("Pain", "Pang"));
    editor.await_codes("a.rules", &["unknown-path"]);
    folder.write("ontolens.toml", format!("{CONFIG}exclude = [\"new\"]\n"));
    editor.await_codes("a.rules", &["unknown-path", "unknown-path"]);
}

#[test]
fn an_unsaved_config_takes_effect() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    editor.open("a.samples", "no ache");
    assert_eq!(editor.lenses("a.samples"), ["absent: Pain"]);
    editor.open("ontolens.toml", &format!("{CONFIG}extends = []\n"));
    assert_eq!(editor.lenses("a.samples")[0], "Pain");
    assert_eq!(errors(&editor.edit("ontolens.toml", (0, 0), (0, 1), "")), ["invalid-config"]);
}

#[test]
fn folders_come_and_go_and_their_projects_stay_apart() {
    let (first, second) = (project(), Folder::with(&[("deep/ontolens.toml", CONFIG), ("deep/a.rules", RULES)]));
    let mut editor = Editor::start(first.root());
    let uri = |name| editor.uri(&format!("../{}/{name}", second.root().file_name().unwrap().display()));
    let (folders, rules) = (json!([{ "uri": uri(""), "name": "second" }]), uri("deep/a.rules"));
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": folders, "removed": [] } }));
    editor.await_codes(&rules, &["unknown-path", "unknown-path"]);
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [], "removed": folders } }));
    editor.await_codes(&rules, &[]);
}

#[test]
fn a_file_is_the_same_however_its_uri_is_spelt() {
    let folder = project();
    let mut editor = Editor::start(folder.root());
    let escaped = editor.uri("a.onto").replace("a.onto", "%61%2eonto");
    assert_eq!(errors(&editor.open(&escaped, ONTOLOGY)), [""; 0]);
    assert_eq!(editor.ask("definition", "a.rules", (1, 19))[0]["uri"], escaped);
}

#[test]
fn untitled_and_ignored_samples_use_the_project() {
    let folder = project();
    folder.write(".gitignore", "real.samples");
    folder.write("real.samples", "ache in the knee");
    let mut editor = Editor::start(folder.root());
    for name in ["untitled:Untitled-1", "real.samples"] {
        editor.open(name, "ache in the knee");
        assert_eq!(editor.lenses(name), ["Pain (Knee)"]);
    }
}

#[test]
fn a_lone_file_uses_the_pack_of_its_language() {
    let folder = Folder::with(&[]);
    let mut editor = Editor::start(folder.root());
    editor.open("untitled:1", "nausea");
    assert_eq!(editor.lenses("untitled:1"), ["Nausea"]);
    assert_eq!(editor.ask("definition", "untitled:1", (0, 2)), Value::Null);
    editor.edit("untitled:1", (0, 0), (0, 6), "тошнота");
    assert_eq!(editor.lenses("untitled:1"), ["Тошнота"]);
}

#[test]
fn a_client_is_sent_only_what_it_can_take() {
    let folder = project();
    let able = json!({
        "capabilities": { "workspace": { "codeLens": { "refreshSupport": true } } },
        "initializationOptions": { "refreshNotifications": true },
    });
    let mut editor = Editor::start_with(folder.root(), able);
    editor.wait(|message| message["method"] == "workspace/codeLens/refresh");
    assert!(editor.calls.contains(&"ontolens/didRefresh".to_owned()));

    let mut editor = Editor::start(folder.root());
    editor.open("a.rules", RULES);
    editor.edit("a.rules", (4, 0), (4, 0), "att");
    assert_eq!(editor.ask("completion", "a.rules", (4, 3))["items"][0]["textEdit"]["newText"], "attach");
    assert_eq!(editor.ask("hover", "a.rules", (1, 19))["contents"]["kind"], "plaintext");
    assert!(editor.calls.iter().all(|method| method == "textDocument/publishDiagnostics"));
}
