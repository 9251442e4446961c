//! After any sequence of edits, the server answers as a fresh one does.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::editor::Editor;
use super::{FILES, project};
use crate::support::Folder;

const NAMES: &[&str] = &["ontolens.toml", "a.onto", "a.rules", "a.samples", "sub/b.onto", "sub/ontolens.toml", "c.obo"];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "", "\n", "\r\n", "  ", "😀", "é", "#", "\"", "/", " | twinge", "*", "\n> knee ache\n  Pain", "\n>> and no pain",
    "\n  symptom Rash\n", "\n  value Hip = coxa\n", "\n  is Pain\n", "\nvalues Body\n  use Body\n", "\nfiller twinge\n",
    "\ncue doubt\n  status possible\n  before twinge\n", "\nextends = []\n", "language = \"en\"\n",
    "\n[Term]\nid: XX:1\nname: twinge\n", "\n[Term]\nid: XX:2\nname: hip\nis_a: XX:1\n",
];

const WHOLE_FILE: &[&str] = &["codeLens", "documentSymbol", "foldingRange", "formatting", "semanticTokens/full"];
const AT_A_PLACE: &[&str] = &["hover", "completion", "definition", "references", "codeAction", "inlayHint", "rename"];

#[derive(Clone, Debug)]
enum Step {
    /// Replaces a few characters, having opened the file if need be.
    Type(Index, usize, &'static str),
    Save,
    Close,
    Delete,
    /// Fills what the server remembers.
    Look,
}

fn step() -> impl Strategy<Value = Step> {
    let typing = (any::<Index>(), prop_oneof![4 => 0..2usize, 1 => 2..40usize], select(PIECES));
    prop_oneof![
        10 => typing.prop_map(|(at, length, text)| Step::Type(at, length, text)),
        2 => Just(Step::Save),
        1 => Just(Step::Close),
        1 => Just(Step::Delete),
        3 => Just(Step::Look),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn answers_do_not_depend_on_the_history(
        steps in prop::collection::vec((select(NAMES), step()), 1..60),
        places in prop::collection::vec((0..8u32, 0..20u32), 4),
    ) {
        let folder = project();
        let (mut edited, mut open) = (Editor::start(folder.root()), BTreeMap::new());
        for (name, step) in steps {
            take(&step, name, &folder, &mut edited, &mut open);
        }
        let mut fresh = Editor::start(folder.root());
        open.iter().for_each(|(name, text)| _ = fresh.open(name, text));
        for (expected, found) in answers(&mut fresh, &places).into_iter().zip(answers(&mut edited, &places)) {
            prop_assert_eq!(expected, found);
        }
    }
}

fn take(step: &Step, name: &'static str, folder: &Folder, editor: &mut Editor, open: &mut BTreeMap<&str, String>) {
    match step {
        Step::Type(at, length, new) => {
            let text = open.entry(name).or_insert_with(|| {
                let text = std::fs::read_to_string(folder.path(name)).unwrap_or_default();
                editor.open(name, &text);
                text
            });
            let inside_line_end = |at: &usize| text[..*at].ends_with('\r') && text[*at..].starts_with('\n');
            let stops: Vec<usize> =
                (0..=text.len()).filter(|at| text.is_char_boundary(*at) && !inside_line_end(at)).collect();
            let first = at.index(stops.len());
            let (start, end) = (stops[first], stops[(first + length).min(stops.len() - 1)]);
            editor.type_in(name, position(&text[..start]), position(&text[..end]), new);
            text.replace_range(start..end, new);
        }
        Step::Save => open.get(name).into_iter().for_each(|text| folder.write(name, text)),
        Step::Close => open.remove(name).into_iter().for_each(|_| editor.close(name)),
        Step::Delete => _ = std::fs::remove_file(folder.path(name)),
        Step::Look => FILES.iter().for_each(|(name, _)| _ = editor.ask("codeLens", name, (0, 0))),
    }
    if matches!(step, Step::Save | Step::Delete) {
        editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    }
}

fn position(before: &str) -> (u32, u32) {
    (before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().encode_utf16().count() as u32)
}

fn answers(editor: &mut Editor, places: &[(u32, u32)]) -> Vec<(String, Value)> {
    // Diagnostics go out in rounds, so once a later round has begun, the one before it is complete.
    editor.open("untitled:sync.onto", "");
    editor.edit("untitled:sync.onto", (0, 0), (0, 0), "");
    editor.diagnostics.retain(|_, found| *found != json!([]));
    let mut answers = vec![("diagnostics".to_owned(), json!(editor.diagnostics))];
    for method in ["ontolens/samples", "ontolens/concepts", "workspace/symbol"] {
        answers.push((method.to_owned(), editor.request(method, json!({ "query": "" }))));
    }
    let asked = places.iter().flat_map(|&place| AT_A_PLACE.iter().map(move |method| (method, place)));
    for (method, place) in asked.chain(WHOLE_FILE.iter().map(|method| (method, (0, 0)))) {
        for name in NAMES {
            let reply = editor.reply(&format!("textDocument/{method}"), editor.place(name, place));
            assert_ne!(reply["error"]["code"], -32603, "{method} panicked in {name} at {place:?}");
            answers.push((format!("{method} {name} {place:?}"), json!([reply["result"], reply["error"]])));
        }
    }
    answers
}
