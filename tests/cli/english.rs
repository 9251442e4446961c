use serde_json::Value;

use crate::support::Folder;

const PHENOTYPES: &[(&str, &str)] = &[
    ("Carcinoma", ""),
    ("Basal cell carcinoma", ""),
    ("Pain", ""),
    ("Pain insensitivity", ""),
    ("Spina bifida", ""),
    ("Spina bifida occulta", "is_a: X:4"),
    ("Neuroma", ""),
    ("Vestibular schwannoma", "synonym: \"Acoustic neuroma\" EXACT []"),
    ("Abnormality of the kidney", ""),
    ("Abnormal rib morphology", ""),
    ("Patellar dislocation", ""),
    ("Microcephaly", ""),
    ("Dysphagia", ""),
    ("Preauricular pit", ""),
    ("Cafe-au-lait spot", ""),
    ("Tremor", ""),
    ("Absent tremor", ""),
    ("Asthenia", "synonym: \"Weakness\" EXACT []"),
    ("Facial weakness", ""),
    ("Aplasia/Hypoplasia of the thumb", ""),
    ("Thumb aplasia", ""),
    ("Short 5th metacarpal", ""),
    ("Type A1 brachydactyly", ""),
    ("Abnormality of the middle ear", ""),
    ("Abnormality of the inner ear", ""),
    ("Preaxial polydactyly", ""),
    ("Postaxial polydactyly", ""),
    ("Long face", ""),
    ("Narrow face", ""),
    ("Sparse hair", ""),
    ("Sparse facial hair", ""),
    ("Chronic", ""),
    ("Chronic pain", ""),
    ("Chronic tremor", ""),
    ("Dysphagia, severe", ""),
    ("Enlarged cornea", ""),
    ("Abnormal limb bone morphology", "synonym: \"Limb abnormality\" EXACT []"),
    ("Abnormality of limbs", ""),
    ("Short arm", ""),
    ("Chronic pain of the skin", ""),
    ("Skin tumor", ""),
    ("Renal hypoplasia", ""),
    ("Abnormality of the helix", "synonym: \"Ear anomalies\" EXACT []\nis_a: X:43"),
    ("Abnormality of the ear", "synonym: \"Ear anomaly\" EXACT []"),
    ("Right", ""),
    ("Abnormality of the face", ""),
    ("Long nail", ""),
    ("Kidney cyst", ""),
    ("Cyst", ""),
    ("Collectionism", "synonym: \"Collecting\" EXACT []"),
    ("Abnormal collecting system", ""),
    ("Tracheoesophageal fistula", ""),
    ("Distal muscle weakness", ""),
    ("Telangiectasia", ""),
    ("Absence seizure", ""),
    ("Seizure", ""),
    ("Autism", "synonym: \"ASD\" EXACT []"),
    ("Septal defect", ""),
    ("Atrial septal defect", "synonym: \"ASD\" EXACT []\nis_a: X:57"),
    ("Ventricular septal defect", "synonym: \"VSD\" EXACT []\nis_a: X:57"),
    ("Anti-Kv1.4 antibody", ""),
    ("Cone dystrophy", ""),
    ("Decreased circulating zinc concentration", ""),
    ("Rod-cone dystrophy", ""),
    ("Increased low-density lipoprotein", ""),
    ("Abnormality of the mouth", ""),
    ("Abnormal mouth shape", "synonym: \"Anomaly of mouth shape\" EXACT []"),
];

/// Each finding as `status name <words>`, with no status if it is present.
fn findings(text: &str) -> Vec<String> {
    let stanzas = PHENOTYPES.iter().enumerate();
    let stanzas: String =
        stanzas.map(|(id, (name, tag))| format!("\n[Term]\nid: X:{id}\nname: {name}\n{tag}\n")).collect();
    let folder = Folder::with(&[("x.obo", &format!("format-version: 1.2\nontology: x\n{stanzas}"))]);
    let output = folder.run(&["parse", "--lang", "en", "--ontology", "x.obo", "--format", "jsonl", "--text", text]);
    assert_eq!(output.code, 0, "{}", output.stderr);
    let record: Value = serde_json::from_str(&output.stdout).unwrap();
    let show = |finding: &Value| {
        let id: usize = finding["concept"].as_str().unwrap()[2..].parse().unwrap();
        let spans: Vec<[usize; 2]> = serde_json::from_value(finding["spans"].clone()).unwrap();
        let words: Vec<String> =
            spans.iter().map(|&[start, end]| text.chars().take(end).skip(start).collect()).collect();
        let shown = format!("{} {} <{}>", finding["status"].as_str().unwrap(), PHENOTYPES[id].0, words.join(" ~ "));
        shown.trim_start_matches("present ").to_owned()
    };
    record["findings"].as_array().unwrap().iter().map(show).collect()
}

#[test]
fn a_nested_term_is_a_finding_where_it_is_implied() {
    assert_eq!(
        findings("No basal cell carcinomas."),
        ["absent Basal cell carcinoma <basal cell carcinomas>", "absent Carcinoma <carcinomas>"]
    );
    assert_eq!(
        findings("spina bifida occulta"),
        ["Spina bifida occulta <spina bifida occulta>", "Spina bifida <spina bifida>"]
    );
}

#[test]
fn a_nested_term_that_is_not_implied_is_no_finding() {
    assert_eq!(findings("pain insensitivity"), ["Pain insensitivity <pain insensitivity>"]);
    assert_eq!(findings("acoustic neuroma"), ["Vestibular schwannoma <acoustic neuroma>"]);
    assert_eq!(findings("facial weakness"), ["Facial weakness <facial weakness>"]);
    assert_eq!(findings("absent tremor"), ["Absent tremor <absent tremor>"]);
}

#[test]
fn a_cue_is_no_attribute_of_what_it_denies() {
    assert_eq!(findings("absence of seizures"), ["absent Seizure <seizures>"]);
    assert_eq!(findings("absence seizures")[0], "Absence seizure <absence seizures>");
    assert_eq!(findings("absence of tremor"), ["Absent tremor <absence of tremor>"]);
}

#[test]
fn terms_are_found_in_other_words() {
    assert_eq!(findings("dislocation of the patella"), ["Patellar dislocation <dislocation of the patella>"]);
    assert_eq!(findings("a microcephalic child"), ["Microcephaly <microcephalic>"]);
    assert_eq!(findings("pre-auricular pits"), ["Preauricular pit <pre-auricular pits>"]);
    assert_eq!(findings("café au lait spots"), ["Cafe-au-lait spot <café au lait spots>"]);
    assert_eq!(
        findings("renal and rib anomalies"),
        ["Abnormality of the kidney <renal ~ anomalies>", "Abnormal rib morphology <rib anomalies>"]
    );
}

#[test]
fn a_phrase_may_stand_for_a_part_of_a_term_that_no_other_term_fits() {
    assert_eq!(findings("short fifth metacarpals"), ["Short 5th metacarpal <short fifth metacarpals>"]);
    assert_eq!(findings("brachydactyly type A-1"), ["Type A1 brachydactyly <brachydactyly type A-1>"]);
    assert_eq!(findings("hypoplastic thumbs"), ["Aplasia/Hypoplasia of the thumb <hypoplastic thumbs>"]);
    assert_eq!(findings("aplasia of the thumb"), ["Thumb aplasia <aplasia of the thumb>"]);
}

#[test]
fn a_term_is_found_around_a_word_that_it_lacks() {
    assert_eq!(findings("dislocation of the left patella"), ["Patellar dislocation <dislocation ~ patella>"]);
    assert_eq!(findings("dislocation spares the patella"), [""; 0]);
    assert_eq!(
        findings("renal, ectodermal and rib anomalies"),
        ["Abnormality of the kidney <renal ~ anomalies>", "Abnormal rib morphology <rib anomalies>"]
    );
}

#[test]
fn the_members_of_a_list_share_words_on_both_sides() {
    assert_eq!(
        findings("No defects of the outer, middle or inner ear."),
        [
            "absent Abnormality of the middle ear <defects ~ middle ~ ear>",
            "absent Abnormality of the inner ear <defects ~ inner ear>"
        ]
    );
    assert_eq!(findings("facial swelling and sparse hair"), ["Sparse hair <sparse hair>"]);
    assert_eq!(
        findings("chronic pain and benign skin tumors"),
        ["Chronic pain <chronic pain>", "Pain <pain>", "Skin tumor <skin tumors>"]
    );
}

#[test]
fn a_list_may_have_a_bare_prefix_or_no_comma() {
    assert_eq!(
        findings("pre- and postaxial polydactyly"),
        ["Preaxial polydactyly <pre ~ polydactyly>", "Postaxial polydactyly <postaxial polydactyly>"]
    );
    assert_eq!(findings("a long narrow face"), ["Long face <long ~ face>", "Narrow face <narrow face>"]);
}

#[test]
fn a_whole_term_takes_no_qualifier_from_its_neighbour() {
    assert_eq!(findings("chronic pain and tremor"), ["Chronic pain <chronic pain>", "Pain <pain>", "Tremor <tremor>"]);
}

#[test]
fn words_of_different_phrases_make_no_term() {
    assert_eq!(findings("dysphagia, severe tremor"), ["Dysphagia <dysphagia>", "Tremor <tremor>"]);
    assert_eq!(findings("dysphagia, severe."), ["Dysphagia, severe <dysphagia, severe>"]);
    assert_eq!(findings("enlarged corneal nerves"), [""; 0]);
    assert_eq!(findings("hypoplastic renal arteries"), [""; 0]);
    assert_eq!(findings("the short arm of chromosome 9"), [""; 0]);
}

#[test]
fn a_name_is_likelier_than_a_synonym_in_other_words() {
    assert_eq!(findings("limb abnormality"), ["Abnormal limb bone morphology <limb abnormality>"]);
    assert_eq!(findings("limb defects"), ["Abnormality of limbs <limb defects>"]);
}

#[test]
fn words_that_name_a_term_and_its_ancestor_give_the_ancestor() {
    assert_eq!(findings("ear anomalies"), ["Abnormality of the ear <ear anomalies>"]);
}

#[test]
fn a_label_is_found_with_its_slash() {
    assert_eq!(
        findings("aplasia/hypoplasia of the thumb"),
        ["Aplasia/Hypoplasia of the thumb <aplasia/hypoplasia of the thumb>"]
    );
}

#[test]
fn a_qualifier_may_stand_inside_a_term() {
    assert_eq!(findings("a long right nail"), ["Long nail <long ~ nail>", "Right <right>"]);
    assert_eq!(findings("a long broken nail"), [""; 0]);
}

#[test]
fn the_terms_around_an_abbreviation_say_what_it_stands_for() {
    assert_eq!(findings("ASD and VSD"), ["Atrial septal defect <ASD>", "Ventricular septal defect <VSD>"]);
    assert_eq!(findings("ASD and tremor"), ["Autism <ASD>", "Tremor <tremor>"]);
}

#[test]
fn a_hyphenated_word_is_not_taken_apart() {
    assert_eq!(findings("rod-cone dystrophy"), ["Rod-cone dystrophy <rod-cone dystrophy>"]);
    assert_eq!(findings("high low-density lipoprotein").len(), 1);
    assert_eq!(findings("low high-density lipoprotein"), [""; 0]);
}

#[test]
fn a_denied_attribute_leaves_its_noun_standing() {
    assert_eq!(findings("non-chronic pain"), ["absent Chronic <non-chronic>", "Pain <pain>"]);
}

#[test]
fn a_whole_label_is_likelier_than_one_without_its_filler() {
    assert_eq!(findings("oral anomalies"), ["Abnormality of the mouth <oral anomalies>"]);
}

#[test]
fn a_label_may_lack_one_filler_and_have_another_for_the_next() {
    for text in ["low serum zinc", "low zinc levels", "low levels of zinc", "reduced zinc concentration"] {
        assert!(findings(text)[0].starts_with("Decreased circulating zinc concentration"), "{text}");
    }
    assert_eq!(findings("a low zinc diet"), [""; 0]);
}

#[test]
fn a_stop_inside_a_code_ends_no_term() {
    assert_eq!(findings("anti-Kv1.4 antibodies"), ["Anti-Kv1.4 antibody <anti-Kv1.4 antibodies>"]);
}

#[test]
fn a_term_ends_with_its_sentence() {
    assert_eq!(findings("He has dysphagia. Severe."), ["Dysphagia <dysphagia>"]);
}

#[test]
fn a_list_may_have_members_that_make_no_term() {
    assert_eq!(findings("renal and craniofacial anomalies"), ["Abnormality of the kidney <renal ~ anomalies>"]);
    assert_eq!(findings("renal and other cysts"), ["Kidney cyst <renal ~ cysts>", "Cyst <cysts>"]);
    assert_eq!(findings("it scars the kidney and causes cysts"), ["Cyst <cysts>"]);
    assert_eq!(
        findings("anomalies of the face, spleen and kidney"),
        ["Abnormality of the face <anomalies of the face>", "Abnormality of the kidney <anomalies ~ kidney>"]
    );
}

#[test]
fn a_word_of_another_phrase_is_no_member_of_a_list() {
    assert_eq!(findings("other anomalies, long face"), ["Long face <long face>"]);
    assert_eq!(findings("a long face and nail changes"), ["Long face <long face>"]);
    assert_eq!(findings("pits (on the face), renal defects"), ["Abnormality of the kidney <renal defects>"]);
}

#[test]
fn a_filler_that_hides_a_term_can_be_a_member_of_a_list() {
    assert_eq!(findings("the collecting system"), [""; 0]);
    assert_eq!(
        findings("defects of the kidney or collecting system"),
        [
            "Abnormality of the kidney <defects of the kidney>",
            "Abnormal collecting system <defects ~ collecting system>"
        ]
    );
}

#[test]
fn a_term_is_found_in_another_spelling_or_without_what_goes_without_saying() {
    assert_eq!(findings("tracheo-oesophageal fistula"), ["Tracheoesophageal fistula <tracheo-oesophageal fistula>"]);
    assert_eq!(findings("telangiectases"), ["Telangiectasia <telangiectases>"]);
    assert_eq!(findings("distal weakness"), ["Distal muscle weakness <distal weakness>"]);
}

#[test]
fn only_a_typo_is_repaired() {
    assert_eq!(findings("microcehpaly"), ["Microcephaly <microcehpaly>"]);
    assert_eq!(findings("macrocephaly, dysphasia, micro, carcin."), [""; 0]);
}

#[test]
fn the_example_of_the_paper_has_its_links_under_both_strategies() {
    let text = "Complaints on the significant levels of pain in lumbar and dorsal spine, increased pain on exertion, \
                ambulation disorder.";
    for strategy in ["paper", "ontological"] {
        let output = Folder::with(&[]).run(&["parse", "--lang", "en", "--strategy", strategy, "--text", text]);
        let lines = output
            .stdout
            .lines()
            .filter(|line| line.starts_with(' '))
            .map(|line| line.split('#').next().unwrap().trim());
        assert_eq!(
            lines.filter(|line| !line.is_empty()).collect::<Vec<_>>(),
            [
                "Pain",
                "Intensity: Significant",
                "Localization: Lumbar spine",
                "Localization: Dorsal spine",
                "Amplification: Exertion",
                "Ambulation disorder"
            ]
        );
    }
}

#[test]
fn the_pack_passes_its_own_check() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/rules/en");
    let output = Folder::with(&[]).run(&["check", "--format", "json", pack]);
    assert_eq!((output.code, output.stdout.trim()), (0, "[]"));
}
