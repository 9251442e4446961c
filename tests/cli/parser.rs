//! The ontological parser through the library: the paper's example, the language's features, and any text at all.

use std::sync::LazyLock;

use itertools::Itertools;
use ontolens::extract::{Line, Record, lines};
use ontolens::parser::{Parser, Strategy};
use ontolens::project::{Config, Format, Input, Snapshot};
use ontolens::text::Language;
use proptest::prelude::{ProptestConfig, prop, prop_assert, proptest};

static RUSSIAN: LazyLock<Snapshot> = LazyLock::new(|| Snapshot::bundled(Language::Russian));
static ENGLISH: LazyLock<Snapshot> = LazyLock::new(|| Snapshot::bundled(Language::English));

/// Each link as the paper writes it: head, tail and preposition.
fn connections(pack: &Snapshot, strategy: Strategy, text: &str) -> Vec<String> {
    let tree = Parser::with_strategy(pack.model(), strategy).parse(text);
    let words = |at: usize| tree.terms[at].text(&tree.tokens, text);
    let links = tree.links.iter().sorted_by_key(|link| link.tail);
    links.map(|link| [link.head, link.tail].into_iter().chain(link.preposition).map(words).join(" → ")).collect()
}

#[test]
fn the_papers_example_in_english() {
    let text = "Complaints on the significant levels of pain in lumbar and dorsal spine, increased pain on exertion, ambulation disorder.";
    for strategy in [Strategy::Paper, Strategy::Ontological] {
        let expected = [
            "pain → significant levels of",
            "Complaints → pain → on",
            "pain → lumbar ~ spine → in",
            "pain → dorsal spine → in",
            "pain → increased pain",
            "increased pain → exertion → on",
            "Complaints → ambulation disorder → on",
        ];
        assert_eq!(connections(&ENGLISH, strategy, text), expected, "{strategy}");
    }
}

#[test]
fn the_papers_example_in_russian() {
    let text = "Жалобы на выраженные боли в поясничном и грудном отделах позвоночника, усиление боли при физической нагрузке, нарушение ходьбы.";
    for strategy in [Strategy::Paper, Strategy::Ontological] {
        let expected = [
            "боли → выраженные",
            "Жалобы → боли → на",
            "боли → поясничном ~ отделах позвоночника → в",
            "боли → грудном отделах позвоночника → в",
            "боли → усиление боли",
            "усиление боли → физической нагрузке → при",
            "Жалобы → нарушение ходьбы → на",
        ];
        assert_eq!(connections(&RUSSIAN, strategy, text), expected, "{strategy}");
    }
}

const ONTOLOGY: &str = "
values Body
  value Dorsal aorta
  value Dorsal artery
  value Dorsal spine
  value Lumbar spine
  value Back
group Complaints
  group Pains
    characteristic Localization
      use Body
    characteristic Amplification = worse
      value Exertion
    symptom Pain
    symptom Notalgia
      implies Localization: Back
    symptom Dolor
      deprecated Pain
  symptom Fever
    number 35..43 °C
    normal Normal
    value Subfebrile
      interval 37.1..38 °C
  factor Smoking
";

const SITE: &str = "attach site\n  head Complaints/Pains/*\n  tail Complaints/Pains/*/Localization/**\n  via in\n";

fn project(rules: &str) -> Snapshot {
    let inputs =
        vec![Input::new("a.onto".into(), Format::Onto, ONTOLOGY), Input::new("a.rules".into(), Format::Rules, rules)];
    let snapshot = Snapshot::with_config(Config::new(Language::English, None), inputs);
    assert_eq!(ontolens::lint::blockers(&snapshot), []);
    snapshot
}

#[track_caller]
fn check(rules: &str, text: &str, expected: &str) {
    let project = project(rules);
    let lines = lines(project.model(), text, &Parser::new(project.model()).analyze(text));
    assert_eq!(lines.iter().flat_map(Line::outline).map(|(_, line)| line).join(", "), expected);
}

#[test]
fn packed_lists_are_restored_in_both_directions() {
    check(SITE, "pain in dorsal and lumbar spine", "Pain, Localization: Dorsal spine, Localization: Lumbar spine");
    check(SITE, "pain in dorsal, lumbar spine", "Pain, Localization: Dorsal spine, Localization: Lumbar spine");
    check(SITE, "pain in dorsal aorta and artery", "Pain, Localization: Dorsal aorta, Localization: Dorsal artery");
}

#[test]
fn terms_are_found_inflected_and_misspelt_but_real_words_are_left_alone() {
    check(SITE, "pains in the lumabr spine", "Pain, Localization: Lumbar spine");
    check(SITE, "paint, never", "");
}

#[test]
fn simple_symptoms_factors_and_implied_normal_and_deprecated_concepts() {
    check("", "smoking, fever 39 °C", "Smoking, Fever, 39 °C");
    check("", "fever 37.5 °C", "Fever, Subfebrile");
    check("", "normal fever, dolor", "");
    check(SITE, "notalgia", "Notalgia, Localization: Back");
    check(SITE, "notalgia in lumbar spine", "Notalgia, Localization: Lumbar spine");
}

#[test]
fn every_field_of_the_tuple_narrows_a_rule() {
    let rule = "attach site\n  head regex \".+/Pains\"\n  tail regex \".+/Pains/.+/Localization/.+\"\n  via in\n";
    for (field, linked) in [
        ("", true),
        ("head-word pain\n  tail-word spine\n  head-kind symptom\n  tail-kind value", true),
        ("head-word notalgia", false),
        ("tail-word aorta", false),
        ("head-kind characteristic", false),
        ("tail-kind number", false),
        ("order before", false),
    ] {
        check(
            &format!("{rule}  {field}\n"),
            "pain in dorsal spine",
            if linked { "Pain, Localization: Dorsal spine" } else { "Pain" },
        );
    }
}

#[test]
fn a_heading_covers_its_bulleted_lines() {
    check("", "Denies:\n- pain\n- fever\nSmoking", "absent: Pain, absent: Fever, Smoking");
    check(
        "",
        "Family history:\r\n* notalgia.\r\n* Smoking.",
        "other-person: Notalgia, Localization: Back, other-person: Smoking",
    );
}

#[test]
fn a_project_replaces_an_inherited_rule_by_name() {
    check("", "no pain", "absent: Pain");
    check("cue denial\n  status possible\n  before no\n", "no pain", "possible: Pain");
}

#[test]
fn the_paper_closes_a_head_that_a_later_link_has_passed() {
    let rules = format!("{SITE}attach word\n  head Complaints/Pains/Pain\n  tail-kind characteristic\n");
    let links = |text| connections(&project(&rules), Strategy::Paper, text);
    assert_eq!(links("pain in back worse"), ["pain → back → in", "pain → worse"]);
    assert!(links("pain worse in lumbar spine").iter().all(|link| !link.starts_with("pain → lumbar")));
}

#[test]
fn a_missing_link_is_explained() {
    let why = |pack: &Snapshot, text: &str| {
        let analysis = Parser::new(pack.model()).analyze(text);
        pack.model().explain(text, &analysis, analysis.tree.terms.len() - 1).to_string()
    };
    assert!(why(&project(SITE), "pain in back").ends_with("as its Localization, by the rule `site`"));
    assert_eq!(why(&project(SITE), "pain in knee"), "not in the ontology");
    assert!(why(&project(""), "pain in back").contains("no rule joins `Complaints/Pains/Pain`"));
    assert!(why(&project(SITE), "pain on back").ends_with("needs the preposition \"in\", and here is \"on\""));
    assert!(why(&project(SITE), "pain, fever in back").contains("was already closed"));
    let own =
        "group Жалобы\n  symptom Боль\n    value Спина\nattach a\n  head **/Боль\n  tail **/Спина\n  via в Case=Loc\n";
    assert!(
        why(&Snapshot::new(vec![Input::new("a.onto".into(), Format::Onto, own)]), "боль в спину")
            .ends_with("needs the case Loc, and this is Acc")
    );
}

#[test]
fn a_list_of_500_packed_terms_is_whole() {
    let text = format!("Боли в {}поясничном отделе позвоночника", "шейном, грудном, ".repeat(250));
    assert_eq!(Parser::new(RUSSIAN.model()).analyze(&text).findings[0].values.len(), 501);
}

const PIECES: &str = "боль|боли|в|на|при|и|не|нет|без|шейном|грудном|отделе|позвоночника|левой|руки|усиление|усиливается|\
    снижение|памяти|сильная|фоне|АД|жалобы|ходьбе|поз-ка|приходьбе|раза|день|по|ВАШ|pain|in|of|the|no|and|chest|left|worse|on|\
    increased|fever|if|160|7|/|-|,|.|:|(|)|\n|\u{301}|😀|\0|";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::with_cases(1500) })]

    #[test]
    fn any_text_gives_spans_inside_it_and_a_tree(
        pieces in prop::collection::vec((prop::sample::select(PIECES.split('|').collect_vec()), " {0,1}| "), 0..24),
    ) {
        let text: String = pieces.iter().flat_map(|(piece, gap)| [*piece, gap]).collect();
        for (pack, strategy) in [&*RUSSIAN, &*ENGLISH].into_iter().cartesian_product([Strategy::Paper, Strategy::Ontological]) {
            let analysis = Parser::with_strategy(pack.model(), strategy).analyze(&text);
            let record = Record::new(pack.model(), "", &text, &analysis);
            let spans = record.findings.iter().flat_map(|it| it.values.iter().flat_map(|it| it.spans).chain(it.spans));
            prop_assert!(spans.into_iter().all(|[start, end]| start < end && end as usize <= text.chars().count()));
            let words = analysis.tree.dependencies(pack.model());
            for block in analysis.tree.blocks() {
                let above = |word: u32| std::iter::successors(Some(word), |&it| words[it as usize].head).take(words.len() + 1);
                prop_assert!(block.clone().all(|word| above(word).count() <= words.len() && above(word).all(|it| block.contains(&it))));
                prop_assert!(block.clone().filter(|&word| words[word as usize].head.is_none()).count() == 1);
            }
            (0..analysis.tree.terms.len()).for_each(|term| drop(pack.model().explain(&text, &analysis, term)));
        }
    }
}
