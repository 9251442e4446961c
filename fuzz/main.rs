//! Feeds libFuzzer's inputs to the readers and the parsers; `fuzz/run` starts it.
//!
//! An input's first byte is `r`, `e` or `d` for a language, and its second says what the rest is.

#![no_main]

use std::sync::LazyLock;

use ontolens::convert::{Report, Vocabulary, read, write};
use ontolens::extract::Record;
use ontolens::parser::{Parser, Strategy};
use ontolens::project::{Config, File, Format, Input, Snapshot};
use ontolens::table::Table;
use ontolens::text::Language;
use ontolens::{ide, learn, lint};

const LANGUAGES: [(u8, Language); 3] = [(b'r', Language::Russian), (b'e', Language::English), (b'd', Language::German)];

static PACKS: LazyLock<[Snapshot; 3]> = LazyLock::new(|| LANGUAGES.map(|(_, language)| Snapshot::bundled(language)));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [language, kind, bytes @ ..] = input else { return };
    let Some(index) = LANGUAGES.iter().position(|(letter, _)| letter == language) else { return };
    let text = String::from_utf8_lossy(bytes);
    let file = |format| project(LANGUAGES[index].1, Input::decode("input".into(), format, bytes));
    match kind {
        b't' => parse(&PACKS[index], &text),
        b'o' => file(Format::Onto),
        b'b' => file(Format::Obo),
        b'c' => {
            let open = |is_header: &dyn Fn(&[String]) -> bool| {
                Table::delimited(std::io::Cursor::new(bytes.to_vec()), is_header)
            };
            read::table(open, &read::TableOptions::default(), &mut Report::default()).iter().for_each(convert);
        }
        b'j' => read::json(&text, &mut Report::default()).iter().for_each(convert),
        b'u' => _ = learn::treebank::read(&text),
        _ => {}
    }
});

fn parse(pack: &Snapshot, text: &str) {
    for strategy in [Strategy::default_for(pack.language()), Strategy::Paper] {
        let analysis = Parser::with_strategy(pack.model(), strategy).analyze(text);
        let length = text.chars().count() as u32;
        for finding in Record::new(pack.model(), "", text, &analysis).findings.iter() {
            let mut spans = finding.values.iter().flat_map(|value| value.spans).chain(finding.spans);
            assert!(spans.all(|[start, end]| start < end && end <= length));
        }
        analysis.tree.dependencies(pack.model());
    }
}

fn project(language: Language, input: Input) {
    let open = |input| Snapshot::with_config(Config::new(language, Some(Vec::new())), vec![input]);
    let snapshot = open(input.clone());
    let file = snapshot.own_files().next().expect("there is one");
    ask(&snapshot, file);
    if lint::blockers(&snapshot).is_empty() {
        convert(&read::project(&snapshot, &[file.id], &mut Report::default()));
    }
    let format = |file: &File| Some(lint::fix::apply(&file.text, &file.outline()?.format(&file.text)?));
    if let Some(once) = format(file) {
        let again = open(Input::new(input.path, input.format, &once));
        assert_eq!(again.own_files().find_map(format), Some(once), "formatting is idempotent");
    }
}

/// What an editor would, with the cursor in the middle of each line.
fn ask(snapshot: &Snapshot, file: &File) {
    let problems = lint::check(snapshot);
    ide::lenses(snapshot, file.id);
    ide::colours(snapshot, file.id);
    ide::symbols(snapshot, file.id);
    for line in 0..file.text.len_lines() as u32 {
        let text = file.line(line);
        let at = ide::Position { file: file.id, line, column: text.floor_char_boundary(text.len() / 2) as u32 };
        ide::hover(snapshot, at);
        ide::complete(snapshot, at);
        ide::references(snapshot, at, true);
        ide::actions(snapshot, &problems, at, at);
    }
}

fn convert(vocabulary: &Vocabulary) {
    if vocabulary.validate().is_ok() {
        let report = &mut Report::default();
        write::onto(vocabulary, report);
        write::obo(vocabulary, "input", report);
        _ = (write::json(vocabulary), write::table(vocabulary, b',', report));
    }
}
