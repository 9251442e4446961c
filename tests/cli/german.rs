use crate::support::Folder;

const PROJECT: (&str, &str) = ("ontolens.toml", "language = \"de\"\nextends = [\"de\"]\n");

/// A house style in which "Xantho" is a verb.
fn treebank() -> String {
    let sentence = |noun: &str| format!("(S (NP-SB (ART Die) (NN {noun})) (VVFIN-HD Xantho) (ADJD-MO gut) ($. .))\n");
    ["Wunde", "Narbe", "Haut", "Leber"].map(sentence).concat()
}

fn tags(folder: &Folder, text: &str) -> String {
    let output = folder.run(&["parse", "--format", "syntax", "--text", text]);
    assert_eq!(output.code, 0, "{}", output.stderr);
    output.stdout
}

#[test]
fn conllu_has_whole_words_with_stts_tags() {
    let output = Folder::with(&[]).run(&["parse", "--lang", "de", "--format", "conllu", "--text", "Ödem im Knie li."]);
    let rows: Vec<&str> = output.stdout.lines().filter(|line| line.contains('\t')).collect();
    assert_eq!(rows[1], "2\tim\t_\tADP\tAPPRART\tCase=Dat|Gender=Masc,Neut|Number=Sing\t3\tcase\t_\tTokenRange=5:7");
    assert_eq!(rows[3], "4\tli.\t_\tADV\tADV\t_\t3\tadvmod\t_\tTokenRange=13:16");
}

#[test]
fn the_hybrid_strategy_is_for_german() {
    let output = Folder::with(&[]).run(&["parse", "--lang", "en", "--strategy", "hybrid", "--text", "pain"]);
    assert_eq!(output.code, 2);
    assert!(output.stderr.contains("German"), "{}", output.stderr);
}

#[test]
fn training_is_reproducible_and_a_section_can_choose_the_model() {
    let rules = ("own.rules", "section Hausbefund\n  model haus\n");
    let folder = Folder::with(&[PROJECT, rules, ("trees.txt", &treebank())]);
    let refused = folder.run(&["parse", "--text", "Husten"]);
    assert!(refused.code == 2 && refused.stderr.contains("no file `haus.model`"), "{}", refused.stderr);

    for name in ["haus.model", "again.model"] {
        let output = folder.run(&["train", "trees.txt", "--output", name]);
        assert_eq!(output.code, 0, "{}", output.stderr);
    }
    let [first, second] = ["haus.model", "again.model"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert!(first == second);
    assert!(tags(&folder, "Hausbefund: Die Naht Xantho gut.").contains("Xantho/VVFIN"));
    assert!(!tags(&folder, "Anamnese: Die Naht Xantho gut.").contains("Xantho/VVFIN"));
}

#[test]
fn a_file_that_is_no_model_is_refused_by_name() {
    let output = Folder::with(&[PROJECT, ("de.model", "notes")]).run(&["parse", "--text", "Husten"]);
    assert_eq!(output.code, 2);
    assert!(output.stderr.contains("not an ontolens model") && output.stderr.contains("de.model"), "{}", output.stderr);
}

#[test]
fn training_says_what_is_wrong_with_a_treebank() {
    let folder = Folder::with(&[PROJECT, ("tags.vrt", "Husten\tNN\n"), ("cut.txt", "\n(S (NN Husten)\n")]);
    for (name, message) in
        [("tags.vrt", "have no trees"), ("cut.txt", "cut.txt: line 2"), ("gone.conllu", "gone.conllu")]
    {
        let output = folder.run(&["train", name, "--output", "de.model"]);
        assert!(output.code == 2 && output.stderr.contains(message), "{}", output.stderr);
    }
    assert!(!folder.path("de.model").exists());
}

#[test]
fn a_sample_can_expect_chunks() {
    let sample = |chunks: &str| format!("> starker Husten\n  chunks {chunks}\n");
    let folder = Folder::with(&[PROJECT, ("a.samples", &sample("[np starker Husten]"))]);
    assert_eq!(folder.run(&["check"]).code, 0);
    folder.write("a.samples", sample("[ap starker] [np Husten]"));
    let output = folder.run(&["check"]);
    assert!(output.code == 1 && output.stdout.contains("wrong chunks `[np starker Husten]`"), "{}", output.stdout);
}

#[test]
fn eval_scores_what_the_files_have() {
    let chunks = "Starker ADJA B-NC\nHusten VVFIN I-NC\nim APPRART B-PC\nLiegen NN B-NC\n";
    let folder =
        Folder::with(&[("chunks.conll", chunks), ("brief.txt", "Anamnese: Fieber.\nBefund: Haut rosig. Leber weich.")]);
    let output = folder.run(&["eval", "--lang", "de", "--treebank", "chunks.conll", "--letters", "brief.txt"]);
    let rows: Vec<String> =
        output.stdout.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows,
        ["tag accuracy 0.7500 3 of 4", "chunk F1 0.4000 2 of 5", "full parses 1.0000 2 of 2"],
        "{}",
        output.stderr
    );
}

#[test]
fn a_treebank_is_read_however_it_was_saved() {
    let (folder, tagged) = (Folder::with(&[]), "Übelkeit NN\nim APPRART\nLiegen NN\n");
    let scored = |bytes: &[u8]| {
        folder.write("tags.vrt", bytes);
        let output = folder.run(&["eval", "--lang", "de", "--treebank", "tags.vrt"]);
        output.stdout + &output.stderr
    };
    let utf_16: Vec<u8> = format!("\u{feff}{tagged}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [tagged.as_bytes(), tagged.replace('\n', "\r").as_bytes(), &utf_16] {
        assert!(scored(saved).contains("3 of 3"), "{}", scored(saved));
    }
    assert!(scored(&encoding_rs::WINDOWS_1252.encode(tagged).0).contains("tags.vrt: it is not in UTF-8"));
}

#[test]
fn the_learned_and_the_local_relation_rules_each_work_without_the_others() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/rules/de");
    for left_out in [&["gelernt.rules"][..], &["lokal.rules", "unbekannt.rules", "ausnahmen.rules"]] {
        let folder = Folder::with(&[]);
        for entry in ignore::Walk::new(pack).map(Result::unwrap) {
            if entry.path().is_file() && !left_out.iter().any(|name| entry.file_name() == *name) {
                let name = entry.path().strip_prefix(pack).unwrap().to_str().unwrap();
                folder.write(name, std::fs::read(entry.path()).unwrap());
            }
        }
        let output = folder.run(&["parse", "--text", "Schmerzen im Knie."]);
        assert!(output.stdout.contains("site: Knie"), "without {left_out:?}: {}{}", output.stdout, output.stderr);
    }
}
