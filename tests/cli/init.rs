use crate::support::Folder;

#[test]
fn a_new_project_passes_check() {
    for language in ["en", "ru", "de"] {
        let folder = Folder::with(&[]);
        assert_eq!(folder.run(&["init", "--lang", language]).code, 0);
        let checked = folder.run(&["check"]);
        assert_eq!(checked.code, 0, "{}", checked.stdout);
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::with(&[("complaints.rules", "# mine")]);
    let output = folder.run(&["init"]);
    assert_eq!(output.code, 2);
    assert!(output.stderr.contains("complaints.rules is already there"), "{}", output.stderr);
    assert_eq!(folder.read("complaints.rules"), "# mine");
    assert!(!folder.path("ontolens.toml").exists());
}
