//! Runs the commands of the tutorial. Each must succeed, and print the lines that are shown under it.
#![cfg(unix)]

use std::path::Path;

use crate::support::Folder;

#[test]
fn the_tutorial_works_as_written() {
    let folder = Folder::with(&[]);
    let binaries = Path::new(env!("CARGO_BIN_EXE_ontolens")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let blocks = include_str!("../../docs/tutorial.md").split("```console").skip(1);
    let steps: Vec<&str> =
        blocks.flat_map(|block| block.split("\n```").next().unwrap().split("\n$ ").skip(1)).collect();
    assert!(steps.len() > 10);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let output = folder.command("sh").args(["-c", command]).env("PATH", &path).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{command}\n{printed}{}", String::from_utf8_lossy(&output.stderr));
        assert!(printed.contains(shown), "{command}\n{printed}");
    }
}
