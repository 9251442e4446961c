use crate::support::Folder;

const MESSY: &str = "\u{feff}group A\r\n\tsymptom B=c|d # why\r\n";

#[test]
fn check_reports_what_fmt_then_changes() {
    let folder = Folder::with(&[("ontolens.toml", "language = \"en\""), ("a.onto", MESSY), ("b.rules", "")]);
    let checked = folder.run(&["fmt", "--check"]);
    assert_eq!((checked.code, &*checked.stdout), (1, "would format a.onto\n"));
    assert_eq!(folder.read("a.onto"), MESSY);

    assert_eq!(folder.run(&["fmt"]).code, 0);
    assert_eq!(folder.read("a.onto"), "\u{feff}group A\r\n  symptom B = c | d # why\r\n");
    assert_eq!(folder.run(&["fmt", "--check"]).code, 0);
}

#[test]
fn a_broken_file_is_reported_and_the_others_are_formatted() {
    let folder = Folder::with(&[("a.onto", "group  A\n  symtpom B\n"), ("b.onto", "group  B")]);
    folder.write("c.onto", b"group  \xe1\xee\xeb\xfc\n");
    let output = folder.run(&["fmt"]);
    assert_eq!((output.code, &*output.stdout), (1, "formatted b.onto\n"));
    assert!(output.stderr.contains("a.onto:2:3") && output.stderr.contains("not in UTF-8"), "{}", output.stderr);
    assert_eq!(folder.read("a.onto"), "group  A\n  symtpom B\n");
}
