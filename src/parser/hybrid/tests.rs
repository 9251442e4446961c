use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::parser::Parser;
use crate::project::{Config, Format, Input, Pack, Snapshot};
use crate::text::Language;

static PACK: LazyLock<Snapshot> = LazyLock::new(|| Snapshot::bundled(Language::German));

fn parse(text: &str) -> Tree {
    Parser::new(PACK.model()).parse(text)
}

fn first<'a>(tree: &'a Tree, text: &'a str) -> Notation<'a> {
    tree.notations(text).next().expect("the text has a sentence")
}

/// The bundled pack with more rules.
fn extended(rules: &str) -> Snapshot {
    let config = Config::new(Language::German, Some(vec![Pack::whole(Language::German)]));
    Snapshot::with_config(config, vec![Input::new("own.rules".into(), Format::Rules, rules)])
}

#[track_caller]
fn check_words(text: &str, expected: &str) {
    let tree = parse(text);
    let words = tree.notations(text).map(|it| (0..it.sentence.words().len()).map(|word| it.word(word)).join(" "));
    assert_eq!(words.format(" | ").to_string(), expected);
}

#[track_caller]
fn check_fault(rules: &str, place: &str, message: &str) {
    let snapshot = extended(rules);
    let fault = snapshot.problems().exactly_one().unwrap_or_else(|all| panic!("{:?}", all.collect_vec()));
    assert_eq!(&snapshot.file(fault.place.file).line(fault.place.span.line)[fault.place.span.columns()], place);
    assert!(fault.message.contains(message), "{}", fault.message);
}

#[test]
fn example_1_has_latin_word_order() {
    let text =
        "Ischämische Hirninfarkte im Versorgungsgebiet der Arteria cerebri posterior, media und anterior beidseits";
    let tree = parse(text);
    assert!(
        first(&tree, text)
            .tags()
            .contains("im/APPRART Versorgungsgebiet/NN der/ART Arteria/LATN cerebri/LATN posterior/LATA")
    );
    assert_eq!(
        tree.chunks(text),
        "[np Ischämische Hirninfarkte] [pp im Versorgungsgebiet] [np der Arteria cerebri posterior, media und anterior beidseits]"
    );
    let name = |concept| PACK.ontology()[concept].name();
    let sites = tree.links.iter().map(|link| &tree.terms[link.tail]);
    let sites = sites.map(|site| site.concept.iter().chain(&site.qualifiers).map(|&it| name(it)).join(" "));
    assert_eq!(
        sites.collect_vec(),
        ["posterior", "media", "anterior"].map(|it| format!("Arteria cerebri {it} Beidseits"))
    );
}

#[test]
fn example_2_gains_readings_3_to_5() {
    let text = "KM affiner SD-Knoten rechts basal";
    let tree = parse(text);
    let notation = first(&tree, text);
    assert_eq!(notation.chunker_reading(), "[np KM] [np affiner SD-Knoten rechts basal]");
    let readings = notation.sentence.repairs.iter().map(|repair| notation.brackets(&repair.chunks)).collect_vec();
    let expected = [
        "[ap KM affiner] [np SD-Knoten rechts basal]",
        "[np KM affiner SD-Knoten rechts basal]",
        "[np KM-affiner SD-Knoten rechts basal]",
    ];
    assert_eq!(readings, expected);
    assert_eq!(tree.chunks(text), expected[2]);
}

#[test]
fn the_sentence_of_figure_1_gets_a_tree_with_functions() {
    let text = "Wir empfehlen die schmerz- und befundadaptierte Belastungssteigerung innerhalb der nächsten Wochen.";
    let tree = parse(text);
    let notation = first(&tree, text);
    let nodes = notation.tree(notation.sentence.best()).into_iter().map(|(_, node)| node).collect_vec();
    assert_eq!(nodes[..3], ["S-root", "NP-nsubj [np Wir/PPER]", "[vp empfehlen/VVFIN]"]);
    assert!(nodes[3].starts_with("NP-obj"));
    assert!(nodes.concat().contains("[ap schmerz-/TRUNC und/KON befundadaptierte/ADJA]"));
    assert!(nodes[nodes.len() - 1].ends_with("[pp innerhalb/APPR [np der/ART [ap nächsten/ADJA] Wochen/NN]]"));
}

#[test]
fn the_n_best_trees_differ_and_come_in_order() {
    let tree = Parser::new(PACK.model()).with_best(3).parse("Wir entfernten den Tumor am Hals mit dem Laser.");
    let readings = tree.sentences[0].readings();
    assert_eq!(readings.len(), 3);
    assert!(readings.is_sorted_by(|a, b| a.score >= b.score));
    assert!(readings.iter().array_combinations().all(|[a, b]| a.links != b.links));
}

#[test]
fn what_the_grammar_cannot_join_comes_as_fragments() {
    let tree = parse(&"Fieber, ".repeat(400));
    let reading = tree.sentences[0].best();
    assert!(!reading.is_full_parse());
    assert_eq!(reading.links.iter().filter(|link| link.head.is_none()).count(), 1);
}

#[test]
fn words_keep_their_stops_hyphens_and_digits() {
    check_words("Z.n. Sturz am 3.4.2021, z.B. L4/5 li. (M51.1)", "Z. n. Sturz am 3.4.2021 , z.B. L4/5 li. ( M51.1 )");
    check_words("Fraktur 6. Rippe. Fieber 39. Lunge frei", "Fraktur 6. Rippe . | Fieber 39 . | Lunge frei");
    check_words("Ramipril 2,5mg 1-0-1/2 ab dem 3. Tag", "Ramipril 2,5 mg 1-0-1/2 ab dem 3. Tag");
    check_words("Hals- und Kopfweh - 6-jähriger Junge", "Hals- und Kopfweh - 6-jähriger Junge");
}

#[test]
fn sentences_end_without_a_reliable_mark() {
    check_words("Haut rosig. Leber weich. Unter konk. Therapie", "Haut rosig . | Leber weich . | Unter konk. Therapie");
    check_words(
        "Ödeme bds. Keine Dyspnoe. GCS 15. Pupillen rund",
        "Ödeme bds. | Keine Dyspnoe . | GCS 15 . | Pupillen rund",
    );
    check_words("Schwellung im\nKnie\nHusten\r\n- Fieber\tPuls 80", "Schwellung im Knie | Husten | - Fieber | Puls 80");
}

#[test]
fn a_final_adjective_is_no_abbreviation() {
    check_words("Leber palpabel. Milz weich", "Leber palpabel . | Milz weich");
}

#[test]
fn a_line_break_ends_no_noun_phrase() {
    check_words("Zyste im re.\nOvar\nBruch der distalen\nUlna", "Zyste im re. Ovar | Bruch der distalen Ulna");
    check_words("Asthma bronchiale\nGonarthrose re.\nGicht", "Asthma bronchiale | Gonarthrose re. | Gicht");
}

#[test]
fn headings_open_sections() {
    let text = "Nebendiagnosen:\nGicht\nchron. Gastritis\nChemotherapie\n\nKÖRPERLICHER BEFUND\nHaut rosig.\n\
        Familienanamnese: Asthma\n\nHusten";
    let tree = parse(text);
    let name = |section: Option<SectionId>| section.map_or("none", |section| &PACK.rules()[section].origin.name);
    let found = tree.sentences.iter().map(|it| format!("{} {}", it.form, name(it.section))).join(", ");
    let expected = "heading Diagnosen, item Diagnosen, item Diagnosen, item Diagnosen, heading Befund, sentence Befund, \
        heading Familienanamnese, sentence Familienanamnese, sentence none";
    assert_eq!(found, expected);
}

#[test]
fn a_family_history_reaches_to_the_next_heading() {
    let tree = parse("Familienanamnese:\nDiabetes\nAsthma\n\nBefund:\nHusten");
    let name = |sentence: &Sentence| &*PACK.rules()[sentence.section.unwrap()].origin.name;
    assert_eq!([name(&tree.sentences[2]), name(&tree.sentences[4])], ["Familienanamnese", "Befund"]);
}

#[test]
fn a_rewrite_takes_the_chunkers_reading_away() {
    let snapshot = extended("repair grade\n  match noun:np grade:(\"Grad\" CARD)\n  rewrite [np head:noun grade]\n");
    let text = "Mukositis Grad 2";
    let tree = Parser::new(snapshot.model()).with_best(5).parse(text);
    let notation = first(&tree, text);
    assert_ne!(notation.chunker_reading(), "[np Mukositis Grad 2]");
    assert_eq!(
        notation.sentence.readings().iter().map(|it| notation.chunks(it)).collect_vec(),
        ["[np Mukositis Grad 2]"]
    );
}

#[test]
fn a_chunk_rule_can_name_the_ontology() {
    let snapshot = extended("chunk level\n  makes np\n  level 2\n  match head:NN <Anatomie/Wirbelsäule/**>\n");
    let text = "Prolaps L4/5, Prolaps Uterus";
    let tree = Parser::new(snapshot.model()).parse(text);
    assert_eq!(first(&tree, text).chunker_reading(), "[np Prolaps L4/5] , [np Prolaps] [np Uterus]");
}

#[test]
fn faulty_rules_are_reported_at_the_fault() {
    check_fault("chunk a\n  match ART ADJAA* NN\n", "ADJAA", "did you mean `ADJA`?");
    check_fault("chunk a\n  match NN[case=genn]\n", "genn", "nom, gen, dat, acc");
    check_fault("chunk a\n  match @determinr NN\n", "determinr", "did you mean `determiner`?");
    check_fault("chunk a\n  match haed:NN\n", "haed", "neither `head` nor a function");
    check_fault("chunk a\n  match NN |\n", "match NN |", "expected a tag");
    check_fault("chunk a\n  makes np\n", "a", "needs a `match`");
    check_fault("repair a\n  match x:NN y:NN\n  add [np y x]\n", "x", "in the order of the pattern");
    check_fault("repair a\n  match x:NN\n  add [np z]\n", "z", "no label `z`");
}

const BUNDLED_MODEL: &[u8] = include_bytes!("../../../rules/de/de.model");

#[test]
fn the_bundled_model_is_up_to_date_and_survives_its_file() {
    let model = Trained::from_bytes(BUNDLED_MODEL).unwrap_or_else(|error| panic!("rules/de/de.model: {error}"));
    assert!(model.to_bytes() == BUNDLED_MODEL);
}

#[test]
fn a_model_of_other_features_is_refused() {
    let (header, rest) = BUNDLED_MODEL.split_at(19);
    let body = [&[rest[4] ^ 1], &rest[5..]].concat();
    let bytes = [header, &crc32fast::hash(&body).to_le_bytes(), &body].concat();
    assert_eq!(Trained::from_bytes(&bytes).err(), Some(TrainedError::Stale));
}

#[test]
fn damage_to_a_model_is_noticed() {
    let bytes = BUNDLED_MODEL;
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    assert_eq!(Trained::from_bytes(&changed(0)).err(), Some(TrainedError::NotAModel));
    assert_eq!(Trained::from_bytes(&changed(15)).err(), Some(TrainedError::Format(0)));
    assert_eq!(Trained::from_bytes(&changed(100_000)).err(), Some(TrainedError::Damaged));
    assert_eq!(Trained::from_bytes(&bytes[..bytes.len() / 2]).err(), Some(TrainedError::Damaged));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(300) })]

    #[test]
    fn every_sentence_is_one_tree(
        text in "(KM |affiner |Leber|knoten |Befund|der |im |und |ist |li|Hals-|3|ß|Arteria media|[ .,:/()\n\t'-]){0,25}",
    ) {
        let tree = parse(&text);
        prop_assert_eq!(tree.dependencies(PACK.model()).len(), tree.tokens.len());
        for links in tree.sentences.iter().map(|sentence| &sentence.best().links) {
            prop_assert_eq!(links.iter().filter(|link| link.head.is_none()).count(), 1);
            let depth = |word| std::iter::successors(Some(word), |&word: &usize| links[word].head).take(99).count();
            prop_assert!((0..links.len()).all(|word| depth(word) <= links.len()));
        }
    }
}

#[test]
fn a_word_is_explained_by_its_tag_its_rules_and_its_link() {
    let text = "Ödem im Knie";
    let lines = parse(text).explain_word(PACK.rules(), text, 2);
    assert!(
        lines[0].starts_with("NN (") && lines[0].ends_with("Case=Acc,Dat,Nom|Gender=Neut|Number=Sing"),
        "{}",
        lines[0]
    );
    let chunks = ["`[pp im Knie]` by the rule `prepositional-phrase`", "`[np Knie]` by the rule `noun-phrase`"];
    assert_eq!(lines[1..], [chunks[0], chunks[1], "nmod of \"Ödem\""]);
}
