//! The lints that reading and linking the files report.

use super::Lint;

pub const ONTOLOGY: &[Lint] = &[
    Lint {
        name: "syntax",
        summary: "A line can't be read, lacks a part, or stands in the wrong place.",
        reason: "The line is left out, with all that is indented under it. Every other line keeps working.",
        bad: "symtom Cough\n",
        good: "symptom Cough\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "unknown-path",
        summary: "A path or a pattern names a concept that is not there.",
        reason: "The reference has no effect, so values or links go missing from every parse. The usual causes are a \
                 typo, a synonym in place of the name, and a concept that was renamed or moved.",
        bad: "values Body\n  value Knee\nsymptom Pain\n  characteristic Site\n    use Bodi\n",
        good: "values Body\n  value Knee\nsymptom Pain\n  characteristic Site\n    use Body\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "ambiguous-path",
        summary: "The ending of a path fits several concepts.",
        reason: "A guess could be wrong, and could change when a file is added. Write more of the path.",
        bad: "group Eyes\n  group Acute\n    symptom Stye\ngroup Ears\n  group Acute\n    symptom Earache\n\
              symptom Red eye\n  is Acute\n",
        good: "group Eyes\n  group Acute\n    symptom Stye\ngroup Ears\n  group Acute\n    symptom Earache\n\
               symptom Red eye\n  is Eyes/Acute\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "cyclic-reference",
        summary: "An `is` or a `use` puts a concept below itself.",
        reason: "A cycle has no top to inherit from, so its references are left out. Remove the one that points down.",
        bad: "symptom Headache\n  is Migraine\nsymptom Migraine\n  is Headache\n",
        good: "symptom Headache\nsymptom Migraine\n  is Headache\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "duplicate-concept",
        summary: "Two siblings have the same name.",
        reason: "They would have one path, so no rule or result could tell them apart. Merge them, or rename one. \
                 Only a `group` or a `values` set may be opened twice.",
        bad: "symptom Fever\nsymptom Fever = pyrexia\n",
        good: "symptom Fever = pyrexia\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "bad-range",
        summary: "A `number` or an `interval` is malformed, or its bounds are the wrong way round.",
        reason: "No number in a text could fit it.",
        bad: "symptom Pain\n  number 10..0 points\n",
        good: "symptom Pain\n  number 0..10 points\n",
        ..Lint::BLOCKER
    },
];

pub const RULES: &[Lint] = &[
    Lint {
        name: "invalid-rule",
        summary: "A rule lacks a field, or a field has a value that it can't take.",
        reason: "The whole rule is left out, since half of it would link what it was not meant to.",
        bad: "symptom Cough\ncue denial\n  status absnet\n  before no\n",
        good: "symptom Cough\ncue denial\n  status absent\n  before no\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "duplicate-rule",
        summary: "Two rules of one kind have the same name.",
        reason: "A link is explained by the name of its rule, and the second rule is left out. Merge them, or rename \
                 one.",
        bad: "symptom Cough\ncue denial\n  status absent\n  before no\ncue denial\n  status absent\n  before denies\n",
        good: "symptom Cough\ncue denial\n  status absent\n  before no | denies\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "invalid-model",
        summary: "A `.model` file can't be read, or a section names one that is not there.",
        reason: "German text would be parsed with another model than the one that was meant. `ontolens train` makes \
                 the file anew.",
        bad: "symptom Übelkeit = Würgen | Brechgefühl\nsection Befund\n  model befund\n",
        good: "symptom Übelkeit = Würgen | Brechgefühl\nsection Befund\n  model de\n",
        ..Lint::BLOCKER
    },
];

pub const CONFIG: &[Lint] = &[Lint {
    name: "invalid-config",
    summary: "`ontolens.toml` is not TOML, or has an unknown key or value.",
    reason: "None of its settings apply, so the project may be read in the wrong language.",
    file: "ontolens.toml",
    bad: "langauge = \"en\"\n",
    good: "language = \"en\"\n",
    ..Lint::BLOCKER
}];
