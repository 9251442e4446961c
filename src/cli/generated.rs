//! The files that are made from the code. `UPDATE_GENERATED=1 cargo test --lib generated` writes them anew.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::check::{baseline, explain, report};
use super::{diff, eval, learn};
use crate::convert::write::JsonFile;
use crate::extract::Record;
use crate::lint::{CHECKS, Lint};
use crate::project::Config;

#[test]
fn generated_files_are_fresh() {
    let schemas = [
        ("config", config()),
        ("check", output::<Vec<report::Report>>("ontolens check --format json")),
        ("baseline", output::<baseline::Known>("ontolens check --update-baseline")),
        ("ontology", output::<JsonFile>("An ontology that ontolens convert writes as JSON")),
        ("diff", output::<diff::Diff>("ontolens diff --format json")),
        ("eval", output::<eval::report::Report>("ontolens eval --format json")),
        ("eval-german", output::<eval::german::Report>("ontolens eval --format json, with --treebank or --letters")),
        ("term", output::<learn::terms::Row>("A line of ontolens learn terms --format jsonl")),
        ("record", output::<Record>("A line of ontolens parse --format jsonl")),
    ];
    let schemas =
        schemas.map(|(name, schema)| (format!("ontology-schema/{name}.schema.json"), format!("{schema:#}\n")));
    let mut stale = Vec::new();
    for (name, text) in schemas.into_iter().chain([("docs/lints.md".to_owned(), reference())]) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name);
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            fs::write(&path, &text).unwrap();
        }
        stale.extend((fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n") != text).then_some(name));
    }
    assert!(stale.is_empty(), "{stale:?} are stale; run `UPDATE_GENERATED=1 cargo test --lib generated`");
}

fn output<T: JsonSchema>(title: &str) -> Value {
    let mut schema = SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = title.into();
    schema
}

/// It names each lint, so that an editor can complete them.
fn config() -> Value {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Config>().to_value();
    let property = |lint: &Lint| {
        let level = if lint.blocks { json!({"const": "error"}) } else { json!({"$ref": "#/definitions/Level"}) };
        (lint.name.to_owned(), json!({"description": lint.summary, "default": lint.default, "allOf": [level]}))
    };
    schema["title"] = "ontolens.toml".into();
    schema["properties"]["lints"]["properties"] = Lint::all().map(property).collect::<Map<_, _>>().into();
    schema["properties"]["lints"]["additionalProperties"] = false.into();
    schema
}

fn reference() -> String {
    let mut text =
        "# Lints\n\n<!-- Generated from src/lint by `UPDATE_GENERATED=1 cargo test --lib generated`. -->\n\n\
                    The editor and `ontolens check` run the same lints, and `ontolens check --explain NAME` prints an \
                    entry of this page.\n[ci.md](ci.md) says how to change a level or silence a lint.\n"
            .to_owned();
    let row =
        |it: &&Lint| format!("| [{0}](#{0}) | {1} | {2} |\n", it.name, it.default, it.summary.replace('|', "\\|"));
    for topic in CHECKS.iter().map(|check| check.topic).unique() {
        let lints = CHECKS.iter().filter(|check| check.topic == topic).flat_map(|check| check.lints).collect_vec();
        text += &format!("\n## {topic}\n\n| lint | default | what it finds |\n| --- | --- | --- |\n");
        text.extend(lints.iter().map(row));
        text.extend(lints.iter().map(|lint| format!("\n{}", explain::markdown(lint))));
    }
    text
}
