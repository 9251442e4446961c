use crate::support::Folder;

const ONTO: &str = "\
values Body
  value Spine = backbone
    value \"C1/C2\"

group Complaints  # what patients say
  group Pains
    characteristic Site
      role site
      required
      use Body
    characteristic Strength
      value High = 8; 9 | \"a|b\"
        interval 8..10 points
      normal None
      number 0..10 points
    symptom Pain = ache
      code ICD10:R52
      definition \"It hurts: \\\"ouch\\\" {!}\"
    symptom Back pain
      implies Site: Spine
    symptom Dorsalgia
      deprecated Back pain
  factor \"=Smoking\"
    neutral

disease Lumbago
  is Pains
";

const OBO: &str = "\
format-version: 1.4
synonymtypedef: lay \"Lay\"
ontology: x

[Term]
id: X:1
name: Pain

[Term]
id: X:2
name: Head finding

[Term]
id: X:3
name: Headache
alt_id: X:9
def: \"Pain in the head.\" [PMID:1]
synonym: \"Sore head\" EXACT lay []
synonym: \"Migraine\" NARROW []
xref: ICD10:R51
is_a: X:1 ! Pain
is_a: X:2 ! Head finding
is_a: Y:1
relationship: near X:2 {by=\"me\"} ! Head finding

[Typedef]
id: near
";

/// The last file, after the first has been converted through each in turn, and all that was reported.
fn through(first: (&str, &str), names: &[&str]) -> (String, String) {
    let (folder, mut from, mut reported) = (Folder::with(&[first]), first.0, String::new());
    for name in names {
        let output = folder.run(&["convert", from, name]);
        assert_eq!(output.code, 0, "{}", output.stderr);
        reported += &output.stderr;
        from = name;
    }
    (folder.read(from), reported)
}

fn refusal(name: &str, text: &str) -> String {
    let folder = Folder::with(&[(name, text)]);
    let output = folder.run(&["convert", name, "out.onto"]);
    assert_eq!((output.code, folder.path("out.onto").exists()), (2, false));
    output.stderr
}

#[test]
fn an_onto_file_comes_back_from_every_format() {
    for name in ["b.csv", "b.tsv", "b.json", "b.obo"] {
        let (back, reported) = through(("a.onto", ONTO), &[name, "c.onto"]);
        assert_eq!(back, ONTO, "{name}");
        assert!(!reported.contains("not carried"), "{name}: {reported}");
    }
}

#[test]
fn an_obo_file_comes_back_from_json_whole_and_from_csv_with_its_terms() {
    assert_eq!(through(("a.obo", OBO), &["b.json", "c.obo"]), (OBO.to_owned(), String::new()));
    let (back, reported) = through(("a.obo", OBO), &["b.csv", "c.obo"]);
    assert!(back.contains(&OBO[OBO.find("[Term]").unwrap()..OBO.find("\n[Typedef]").unwrap()]), "{back}");
    assert!(reported.contains("`[Typedef]` stanzas") && reported.contains("lines of the OBO header"));
}

#[test]
fn what_onto_cannot_hold_is_reported() {
    let (back, reported) = through(("a.obo", OBO), &["b.onto", "c.obo"]);
    assert!(back.contains("id: X:3\nname: Headache\n") && back.contains("is_a: X:1 ! Pain\nis_a: X:2"), "{back}");
    for loss in ["`alt_id` lines (at a.obo:14)", "narrow synonyms", "sources of `def`", "`parents` that are not in"] {
        assert!(reported.contains(loss), "{loss}: {reported}");
    }
}

#[test]
fn every_layout_of_a_sheet_gives_the_same_ontology() {
    let expected = "symptom Pain\n  symptom Headache = cephalgia | sore head\n  symptom Backache\n";
    for sheet in [
        "Level 1,Level 2,Synonyms\nPain,Headache,cephalgia; sore head\nPain,Backache,\n",
        "\u{feff}Our terms;;\r\n;;\r\nLevel 1;Level 2;Synonyms\r\nPain ;Headache;cephalgia|sore head\r\n;Backache;\r\n;;\r\n",
        "System\tComplaint\tSynonym 1\tSynonym 2\nPain\n\tHeadache\tcephalgia\tsore head\n\tBackache\n",
        "Synonyms,L2,L1\ncephalgia;sore head,Headache,Pain\n,Backache,Pain\n",
        "Parent,Name,Synonyms\npain,Headache,\"cephalgia\nsore head\"\n-,Pain\nPain,Backache\n",
    ] {
        assert_eq!(through(("a.csv", sheet), &["b.onto"]).0, expected, "{sheet}");
    }
}

#[test]
fn ids_become_codes_and_further_rows_further_parents() {
    let (onto, reported) = through(("a.csv", "id,label,parent_id,Author\n1,A,0\n2,B,\n3,C,1,me\n3,C,2\n"), &["b.onto"]);
    assert_eq!(onto, "symptom A\n  code 1\n  symptom C\n    code 3\n    is B\n\nsymptom B\n  code 2\n");
    assert_eq!(reported, "not carried: the column `Author` (at line 4)\n");
}

#[test]
fn a_bad_sheet_is_refused_at_its_line() {
    assert!(
        refusal("a.csv", "name,parent\nPain,\nAche,Pian\n")
            .contains("line 3: the parent `Pian` is not in the file; did")
    );
    assert!(refusal("a.csv", "id,name,parent\n1,A,2\n2,B,1\n").contains("line 2: this makes a cycle"));
    assert!(refusal("a.csv", "id,name,parent\n1,A,\n1,B,\n").contains("line 3: the id `1` is already that of `A`"));
    assert!(refusal("a.csv", "name,parent,kind\nKnee,,value\n").contains("`value` can't stand at the top"));
    assert!(refusal("a.json", "{\"a\": 1}").contains("neither `concepts`"));
}

#[test]
fn no_cell_can_run_as_a_formula() {
    assert!(through(("a.onto", ONTO), &["b.csv"]).0.contains(",'=Smoking,"));
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = Folder::with(&[("a.onto", ONTO), ("b.csv", "mine")]);
    assert_eq!((folder.run(&["convert", "a.onto", "b.csv"]).code, &*folder.read("b.csv")), (2, "mine"));
    assert_eq!(folder.run(&["convert", "--force", "a.onto", "./a.onto"]).code, 2);
    assert_eq!(folder.run(&["convert", "--force", "a.onto", "b.csv"]).code, 0);
}

#[test]
fn the_repeats_of_an_iacpaas_export_are_shared() {
    let head = r#""Голова": {"Значение": {"Висок": {"Синонимы": {"синоним (для значения)": ["височная область"]}}}}"#;
    let site = |values: &str| {
        format!(
            r#"{{"Составной признак": {{"Характеристика": {{"Место": {{"Тип возможных значений": {{"Качественные значения": {{{values}}}}}}}}}}}}}"#
        )
    };
    let (body, head) = (
        site(&format!(r#""Значение": {{"Шея": {{}}}}, "Интегрирующее значение": {{{head}}}"#)),
        site(&format!(r#""Интегрирующее значение": {{{head}}}"#)),
    );
    let simple = r#"{"Простой признак": {"Синонимы": {"синоним": ["пульс"]}, "Цвет": {},
        "Качественные значения": {"Норма": {"значение": ["ровный"]}},
        "Числовые значения": {"нижняя граница": 1.0, "верхняя граница": 250.0, "единица измерения": "уд/мин"}}}"#;
    let export = format!(
        r#"{{"Жалобы": {{"Группа признаков": {{"Общие": {{"Признак": {{"Боль": {body}, "Зуд": {body}, "Шум": {head}, "ЧСС": {simple}}}}}}}}}}}"#
    );
    let (onto, reported) = through(("a.json", &export), &["b.onto"]);
    let expected = "\
values Место
  value Шея
  value Голова
    value Висок = височная область

group Жалобы
  group Общие
    symptom Боль
      characteristic Место
        use Место
    symptom Зуд
      characteristic Место
        use Место
    symptom Шум
      characteristic Место
        use Голова
    symptom ЧСС = пульс
      normal ровный
      number 1..250 уд/мин
";
    assert_eq!(onto, expected);
    assert_eq!(reported, "not carried: the key `цвет` and all under it (at Жалобы/Общие/ЧСС)\n");
}

#[test]
fn a_workbook_gives_what_its_table_gives_as_csv() {
    let rows = [["id", "name", "parent"], ["1", "Pain", ""], ["2", "Headache", "1"], ["10", "Мигрень", "2"]];
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes on the next sheet").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Our terms").unwrap();
    // There is a title, an empty column and empty rows, and the ids are numbers.
    for (row, cells) in (2..).step_by(2).zip(rows) {
        for (column, cell) in (1..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    let folder = Folder::with(&[]);
    folder.write("terms.xlsx", workbook.save_to_buffer().unwrap());
    let output = folder.run(&["convert", "terms.xlsx", "terms.onto"]);
    assert_eq!(output.code, 0, "{}", output.stderr);
    let (from_csv, _) = through(("terms.csv", &rows.map(|cells| cells.join(",")).join("\n")), &["terms.onto"]);
    assert_eq!(folder.read("terms.onto"), from_csv);
    assert!(from_csv.contains("    symptom Мигрень"), "{from_csv}");
}

#[test]
fn a_file_that_is_no_workbook_is_refused_by_name() {
    assert!(refusal("terms.xlsx", "id,name\n1,Pain\n").contains("terms.xlsx"));
}

#[test]
fn a_markdown_fence_is_no_concept() {
    let (onto, _) = through(("terms.csv", "```csv\nLevel 1,Level 2\nPain,Headache\n```\n"), &["terms.onto"]);
    assert_eq!(onto, "symptom Pain\n  symptom Headache\n");
}

#[test]
fn json_keeps_long_ids_and_says_what_it_drops() {
    let json = r#"{"version": 3, "concepts": [
        {"id": 900000000000207008, "name": "A", "obsolete": "false", "synonyms": ["b", {"label": "c"}]},
        {"id": 2.0, "obsolete": 1}]}"#;
    let (onto, reported) = through(("a.json", json), &["b.onto"]);
    assert_eq!(onto, "symptom A = b\n  code 900000000000207008\n\nsymptom 2\n  code 2\n  deprecated\n");
    for told in ["the key `version`", "objects under the key `synonyms`", "no name, as at concept 2"] {
        assert!(reported.contains(told), "{reported}");
    }
    assert!(refusal("a.json", r#"{"concepts": [{"id": "", "name": "A"}]}"#).contains("concept 1: it has no `id`"));
    let export = r#"{"Жалобы": {"Признак": ["Зуд", {"Боль": {}}]}}"#;
    assert!(through(("a.json", export), &["b.onto"]).1.contains("objects in a list under `признак`"));
}

#[test]
fn a_failed_formula_is_no_text() {
    let (onto, reported) = through(("a.csv", "name,parent,code\nPain,,#N/A\n"), &["b.onto"]);
    assert_eq!((&*onto, &*reported), ("symptom Pain\n", "not carried: the spreadsheet's error `#N/A` (at line 2)\n"));
    assert!(refusal("a.csv", "Level 1,Level 2\n#REF!,Headache\n").contains("line 2: `#REF!` is a spreadsheet's error"));
}

#[test]
fn a_second_column_of_ids_or_names_is_not_passed_over() {
    assert!(through(("a.csv", "id,name,Concept ID\n1,Pain,C1\n"), &["b.json"]).1.contains("the column `Concept ID`"));
    assert!(refusal("a.csv", "name,Термин\nPain,Боль\n").contains("two names, `Pain` and `Боль`"));
}

#[test]
fn csv_tells_excel_that_it_is_utf_8() {
    let written = |name| through(("a.onto", "symptom Übelkeit"), &[name]).0;
    assert!(written("b.csv").starts_with("\u{feff}id,"));
    assert!(written("b.tsv").starts_with("id\t"));
}
