use itertools::Itertools;

use crate::extract::relation_lines;
use crate::learn::fixture::project;
use crate::parser::Parser;
use crate::project::{Format, Input, Snapshot};
use crate::text::Language;

fn relations(snapshot: &Snapshot, text: &str) -> Vec<String> {
    let analysis = Parser::new(snapshot.model()).analyze(text);
    let lines = relation_lines(snapshot.model(), text, &analysis);
    lines.iter().map(|line| format!("{}({})", line.name, line.children.iter().join(", "))).collect()
}

/// The instances of one rule, whose lines after `makes r` are given.
#[track_caller]
fn check(rule: &str, text: &str, expected: &[&str]) {
    assert_eq!(relations(&project(&format!("extract a\n  makes r\n  {rule}")), text), expected);
}

#[track_caller]
fn refused(rule: &str, message: &str) {
    let snapshot = Snapshot::new(vec![Input::new("a.rules".into(), Format::Rules, &format!("extract a\n  {rule}"))]);
    let messages = snapshot.problems().map(|it| &it.message).join("\n");
    assert!(messages.contains(message), "{messages}");
}

#[test]
fn a_path_takes_in_narrower_concepts_only() {
    check(
        "match a:finding \"in\" b:<Body/Limb/**>",
        "Pain in knees. Pain in limb. Rash in chest.",
        &["r(a: Pain, b: knees)"],
    );
}

#[test]
fn a_repeated_label_gives_an_instance_for_each_part() {
    let rule = "match a:finding \"of\" b:value (conjunction b:value)*";
    check(
        rule,
        "No rash of knee or chest",
        &["r(a: rash, b: knee, status: absent)", "r(a: rash, b: chest, status: absent)"],
    );
}

#[test]
fn findings_are_the_same_without_relations() {
    let (pack, text) = (Snapshot::bundled(Language::German), "Keine Schmerzen im Knie seit dem 3.4.2021.");
    let [with, without] = [true, false].map(|it| Parser::new(pack.model()).with_relations(it).analyze(text));
    assert_eq!((with.relations.len(), without.relations.len()), (2, 0));
    assert_eq!(with.findings, without.findings);
}

#[test]
fn a_variable_must_have_one_value() {
    check(
        "match a:value[concept=$c] _* b:value[concept=$c]",
        "Knee and chest and knees. Knee, chest.",
        &["r(a: Knee, b: knees)"],
    );
}

#[test]
fn a_match_stays_in_its_sentence() {
    check("match a:finding _* b:value", "Pain. Knee.", &[]);
}

#[test]
fn the_longest_thing_wins_and_later_rules_can_name_it() {
    let rules = "match a:finding \"on\" b:day\nextract n\n  makes n\n  match digits\nextract d\n  makes day\n  match \"##\" \"May\"";
    check(rules, "Rash on 12 May, 3", &["r(a: Rash, b: 12 May)", "day(day: 12 May)", "n(n: 3)"]);
}

#[test]
fn branches_meet_at_their_shared_label() {
    let rules = "branch a:finding b:<Body/**>[via=in]\n  branch a:finding c:<Activities/**>[down=nmod]\n\
        attach any\n  head-kind finding\n  tail-kind value\n  via in | on";
    check(rules, "Pain on walking in the knee, rash in the chest", &["r(a: Pain, b: knee, c: walking)"]);
}

#[test]
fn an_instance_is_reported_once() {
    check(
        "match a:finding b:value\nextract b\n  makes r\n  match a:symptom b:_",
        "Pain knee",
        &["r(a: Pain, b: knee)"],
    );
}

#[test]
fn a_rule_with_a_confidence_gives_way() {
    let rules = "match a:finding _* b:value\n  confidence 0.6\nextract b\n  makes r\n  match a:finding b:value";
    check(rules, "Pain knee near chest. Rash near chest.", &["r(a: Pain, b: knee)", "r(a: Rash, b: chest)"]);
}

#[test]
fn a_guess_gives_way_to_a_likelier_one() {
    let likelier = "extract b\n  makes r\n  match a:finding b:value\n  confidence 0.9";
    let rules = format!("match a:finding _* b:value\n  confidence 0.6\n{likelier}");
    check(&rules, "Pain knee near chest. Rash near chest.", &["r(a: Pain, b: knee)", "r(a: Rash, b: chest)"]);
}

#[test]
fn an_exception_rules_its_arguments_out() {
    let exception = "extract b\n  makes r\n  match \"old\" a:word\n  confidence 0";
    let rules = format!("match a:word \"in\" b:value\n{exception}");
    check(&rules, "Old lump in knee. New lump in chest.", &["r(a: lump, b: chest)"]);
    check(&rules, "Old lump.", &[]);
    check(&rules.replacen("a:word", "a:finding", 1), "Old rash in knee. Pain in chest.", &["r(a: Pain, b: chest)"]);
}

#[test]
fn a_learned_rule_gives_way_to_a_written_one_by_either_argument() {
    let learned = "match a:finding _* b:value\n  support 9\n  confidence 0.9";
    let rules = format!("{learned}\nextract b\n  makes r\n  match a:finding b:value\n  confidence 0.6");
    check(&rules, "Rash and pain knee. Rash near chest.", &["r(a: pain, b: knee)", "r(a: Rash, b: chest)"]);
}

#[test]
fn a_finding_can_have_a_value_in_its_own_word() {
    let config = Input::new("ontolens.toml".into(), Format::Config, "language = \"de\"\nextends = [\"de\"]");
    let rule = "extract a\n  makes r\n  match a:finding[own=Lokalisation]";
    let snapshot = Snapshot::new(vec![config, Input::new("a.rules".into(), Format::Rules, rule)]);
    let found = relations(&snapshot, "Leberzysten. Kopfweh. Zysten der Leber.");
    assert_eq!(found.iter().filter(|it| it.starts_with("r(")).collect_vec(), ["r(a: Leberzysten)", "r(a: Kopfweh)"]);
}

#[test]
fn words_agree_in_russian() {
    let rule = "extract a\n  makes r\n  match a:ADJ[agreement=$x] b:\"нога\"[agreement=$x]";
    let config = Input::new("ontolens.toml".into(), Format::Config, "language = \"ru\"");
    let snapshot = Snapshot::new(vec![config, Input::new("a.rules".into(), Format::Rules, rule)]);
    assert_eq!(relations(&snapshot, "в левой ноге, левый ноги"), ["r(a: левой, b: ноге)"]);
}

#[test]
fn a_faulty_rule_says_why() {
    refused("makes r", "needs a `match` or a `branch`");
    refused("makes r\n  match a:word b:word\n  match word", "a `match` with labels and one with none");
    refused("makes r\n  match findng", "no class of words");
    refused("makes r\n  match \"a b\"", "quotes of its own");
    refused("makes {x}-r\n  match y:word", "no label `x`");
    refused("makes r\n  branch a:word _\n  branch b:word _", "must repeat one");
    refused("makes r\n  match word\n  confidence 7", "from 0 to 1");
}

#[test]
fn a_concept_has_one_code_in_all_packs() {
    let codes = |language, text| {
        let pack = Snapshot::bundled(language);
        let findings = Parser::new(pack.model()).analyze(text).findings;
        findings.iter().flat_map(|it| pack.ontology()[it.concept].codes()).join(" ")
    };
    let expected = "HP:0002315 HP:0001945 HP:0002018";
    assert_eq!(codes(Language::English, "headache, fever, nausea"), expected);
    assert_eq!(codes(Language::German, "Kopfschmerz, Fieber, Übelkeit"), expected);
    assert_eq!(codes(Language::Russian, "головная боль, лихорадка, тошнота"), expected);
}

#[test]
fn the_examples_of_krieger_et_al() {
    let (english, german) = (Snapshot::bundled(Language::English), Snapshot::bundled(Language::German));
    let found = relations(&english, "chest pain lasting more than 30 minutes");
    let three = "body-part-symptom-duration(site: chest, problem: pain, duration: more than 30 minutes)";
    assert_eq!(found, [three, "duration(duration: more than 30 minutes)"]);

    let text =
        "Ischämische Hirninfarkte im Versorgungsgebiet der Arteria cerebri posterior, media und anterior beidseits";
    let concepts = |text| {
        let analysis = Parser::new(german.model()).analyze(text);
        let names =
            |it: &super::Instance| it.args.iter().map(|arg| german.ontology()[arg.concept.unwrap()].name()).join(" > ");
        analysis.relations.iter().map(names).collect_vec()
    };
    let sites = concepts(text)
        .iter()
        .filter_map(|it| Some(it.split_once(" > Arteria cerebri ")?.1.to_owned()))
        .sorted()
        .collect_vec();
    assert_eq!(sites, ["anterior", "media", "posterior"]);
    assert_eq!(concepts("Fehlstellung des Fußes"), ["Fehlstellung > Fuß"]);
}
