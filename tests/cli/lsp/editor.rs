//! A client that drives the real server over stdio.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

/// Only so that a server that hangs fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
    root: PathBuf,
    /// Of requests and of versions.
    counter: i64,
    pub capabilities: Value,
    /// The latest of each file, by URI.
    pub diagnostics: BTreeMap<String, Value>,
    /// The methods that the server has called.
    pub calls: Vec<String>,
}

impl Editor {
    /// A client with no optional capability.
    pub fn start(root: &Path) -> Self {
        Self::start_with(root, json!({ "capabilities": {} }))
    }

    pub fn start_with(root: &Path, mut params: Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ontolens"));
        let mut server = command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || while read(&mut stdout).is_some_and(|message| sender.send(message).is_ok()) {});
        let (diagnostics, calls, capabilities) = Default::default();
        let mut editor = Self { server, messages, root: root.to_owned(), counter: 0, capabilities, diagnostics, calls };
        params["workspaceFolders"] = json!([{ "uri": editor.uri(""), "name": "test" }]);
        editor.capabilities = editor.request("initialize", params)["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            name.to_owned()
        } else {
            Uri::from_file_path(self.root.join(name)).unwrap().to_string()
        }
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.server.stdin.as_mut().unwrap().write_all(&frame).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    pub fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("the server is silent");
            self.calls.extend(message["method"].as_str().map(str::to_owned));
            if message["method"] == "textDocument/publishDiagnostics" {
                let params = &message["params"];
                self.diagnostics.insert(params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].clone());
            } else if message["method"].is_string() && !message["id"].is_null() {
                self.send(json!({ "id": message["id"], "result": null }));
            }
            if wanted(&message) {
                return message;
            }
        }
    }

    pub fn reply(&mut self, method: &str, params: Value) -> Value {
        let id = self.next();
        self.send(json!({ "id": id, "method": method, "params": params }));
        self.wait(|message| message["id"] == id && message["method"].is_null())
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params);
        assert_eq!(reply["error"], Value::Null, "{method}");
        reply["result"].take()
    }

    /// Parameters that suit every request about a place in a document.
    pub fn place(&self, name: &str, (line, character): (u32, u32)) -> Value {
        let position = json!({ "line": line, "character": character });
        json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 2, "insertSpaces": true },
            "newName": "Renamed",
        })
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, name: &str, position: (u32, u32)) -> Value {
        self.request(&format!("textDocument/{method}"), self.place(name, position))
    }

    pub fn lenses(&mut self, name: &str) -> Vec<String> {
        strings(&self.ask("codeLens", name, (0, 0)), "/command/title")
    }

    /// Gives the document's diagnostics.
    pub fn open(&mut self, name: &str, text: &str) -> Value {
        let version = self.next();
        let document =
            json!({ "uri": self.uri(name), "languageId": "ontolens-samples", "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics_of(version)
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Gives the new version, and waits for nothing.
    pub fn type_in(&mut self, name: &str, start: (u32, u32), end: (u32, u32), text: &str) -> i64 {
        let (version, position) = (self.next(), |(line, character)| json!({ "line": line, "character": character }));
        let change = json!({ "range": { "start": position(start), "end": position(end) }, "text": text });
        let document = json!({ "uri": self.uri(name), "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
        version
    }

    /// Gives the document's diagnostics.
    pub fn edit(&mut self, name: &str, start: (u32, u32), end: (u32, u32), text: &str) -> Value {
        let version = self.type_in(name, start, end, text);
        self.diagnostics_of(version)
    }

    /// Waits until a file's latest diagnostics have these codes.
    pub fn await_codes(&mut self, name: &str, codes: &[&str]) {
        let uri = self.uri(name);
        while self.diagnostics.get(&uri).map(errors).unwrap_or_default() != codes {
            self.wait(|_| true);
        }
    }

    /// The exit code. Its stdin stays open.
    pub fn exit(mut self) -> Option<i32> {
        self.send(json!({ "method": "exit" }));
        let _stdin = self.server.stdin.take();
        while self.messages.recv_timeout(PATIENCE).is_ok() {}
        assert_eq!(self.messages.try_recv(), Err(mpsc::TryRecvError::Disconnected));
        self.server.wait().unwrap().code()
    }

    fn diagnostics_of(&mut self, version: i64) -> Value {
        self.wait(|message| message["params"]["version"] == version)["params"]["diagnostics"].take()
    }

    fn next(&mut self) -> i64 {
        self.counter += 1;
        self.counter
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// The text at `pointer` in each item.
pub fn strings(items: &Value, pointer: &str) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap().to_owned()).collect()
}

/// The codes of the diagnostics that are errors.
pub fn errors(diagnostics: &Value) -> Vec<String> {
    strings(&diagnostics.as_array().unwrap().iter().filter(|it| it["severity"] == 1).cloned().collect(), "/code")
}

fn read(stdout: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    (0..2).try_for_each(|_| stdout.read_line(&mut header).ok().map(drop))?;
    let mut body = Vec::new();
    stdout.take(header.strip_prefix("Content-Length:")?.trim().parse().ok()?).read_to_end(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
