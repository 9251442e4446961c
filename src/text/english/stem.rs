//! What the inflections and the spellings of one word have in common.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Takes off inflection and no more: a full stemmer would make one word of "hepatitis" and "hepatic".
pub fn stem(word: &str) -> String {
    let word = word.strip_suffix("'s").unwrap_or(word);
    let word = IRREGULAR.iter().find(|(form, _)| *form == word).map_or(word, |(_, lemma)| lemma);
    if !word.is_ascii() {
        // "café", "Ménière"
        let plain: String = word.nfd().filter(|&letter| !is_combining_mark(letter)).collect();
        return if plain.is_ascii() { stem(&plain) } else { word.to_owned() };
    }
    if word.len() < 4 || [UNINFLECTED, ACTIVITIES, VERBS, UNFINISHED].iter().any(|words| words.contains(&word)) {
        return word.to_owned();
    }
    let mut stem = without_verb_ending(&singular(word));
    if stem.len() > 3 && (stem.strip_suffix('e').is_some_and(|root| !is_short(root)) || ends_in_long_ll(&stem)) {
        stem.pop();
    }
    american(stem)
}

const IRREGULAR: &[(&str, &str)] = &[
    ("apices", "apex"),
    ("calves", "calf"),
    ("calices", "calyx"),
    ("calyces", "calyx"),
    ("children", "child"),
    ("clubfeet", "clubfoot"),
    ("corpora", "corpus"),
    ("cortices", "cortex"),
    ("crura", "crus"),
    ("epistaxes", "epistaxis"),
    ("fainted", "fainting"),
    ("faints", "fainting"),
    ("feet", "foot"),
    ("felt", "feel"),
    ("femora", "femur"),
    ("flatfeet", "flatfoot"),
    ("foramina", "foramen"),
    ("ganglia", "ganglion"),
    ("halluces", "hallux"),
    ("helices", "helix"),
    ("irides", "iris"),
    ("irises", "iris"),
    ("lenses", "lens"),
    ("meninges", "meninx"),
    ("nares", "naris"),
    ("pelves", "pelvis"),
    ("pelvises", "pelvis"),
    ("phalanges", "phalanx"),
    ("pneumothoraces", "pneumothorax"),
    ("pollices", "pollex"),
    ("sweated", "sweating"),
    ("sweats", "sweating"),
    ("teeth", "tooth"),
    ("testes", "testis"),
    ("varices", "varix"),
];

/// Words that only look inflected, and would be taken for another.
const UNINFLECTED: &[&str] = &[
    "aids", "caries", "evening", "herpes", "lens", "news", "piles", "rabies", "ringing", "scabies", "shingles", "sores",
];

/// These name a behaviour or a symptom that their verb or noun does not: "in order to" is no ordering.
const ACTIVITIES: &[&str] = &[
    "affecting",
    "arranging",
    "branching",
    "burning",
    "collecting",
    "cutting",
    "fainting",
    "fisting",
    "honeycombing",
    "mouthing",
    "ordering",
    "spinning",
    "sweating",
    "tearing",
];

/// These are no forms of the noun that their stem would spell: a "balanced translocation" has no balance.
const VERBS: &[&str] = &["affected", "affects", "balanced", "patched"];

/// A rash that is resolving has not resolved.
const UNFINISHED: &[&str] = &["clearing", "disappearing", "resolving", "settling", "stopping", "subsiding"];

/// Latin and Greek plurals, and their singulars, are brought to one form: "nevi", "septa", "stenoses".
const CLASSICAL: &[(&str, &str)] =
    &[("ae", "a"), ("um", "a"), ("i", "us"), ("omata", "oma"), ("osis", "ose"), ("ysis", "yse"), ("esis", "ese")];

fn singular(word: &str) -> String {
    if let Some(root) = word.strip_suffix("ies").filter(|root| root.len() > 1) {
        return format!("{root}y");
    }
    if let Some(root) = word.strip_suffix('s').filter(|root| !root.ends_with(['s', 'u', 'i'])) {
        return root.to_owned();
    }
    let classical = |(ending, other): &(&str, &str)| {
        word.strip_suffix(ending).filter(|root| root.len() > 2).map(|root| format!("{root}{other}"))
    };
    CLASSICAL.iter().find_map(classical).unwrap_or_else(|| word.to_owned())
}

/// Step 1b of Porter's stemmer, which keeps "scared" from "scarred" and "noted" from "not".
fn without_verb_ending(word: &str) -> String {
    if let Some(root) = word.strip_suffix("ied").filter(|root| root.len() > 1) {
        return format!("{root}y");
    }
    let root = word.strip_suffix("ing").or_else(|| word.strip_suffix("ed").filter(|root| !root.ends_with('e')));
    let Some(root) = root.filter(|root| root.len() > 1 && root.bytes().any(is_vowel)) else { return word.to_owned() };
    match root.as_bytes() {
        [_, _, .., a, b] if a == b && !b"flsz".contains(a) => root[..root.len() - 1].to_owned(),
        _ if is_short(root) => format!("{root}e"),
        _ => root.to_owned(),
    }
}

/// One syllable that ends in one vowel and one consonant. A silent "e" after it makes another word: "bit", "bite".
fn is_short(root: &str) -> bool {
    matches!(root.as_bytes(), [onset @ .., vowel, last]
        if is_vowel(*vowel) && !is_vowel(*last) && !b"wx".contains(last) && !onset.iter().copied().any(is_vowel))
}

/// "controll" of "controlled", but not "fall".
fn ends_in_long_ll(stem: &str) -> bool {
    stem.strip_suffix("ll").is_some_and(|root| root.len() > 4 && !is_short(&stem[..stem.len() - 1]))
}

fn is_vowel(letter: u8) -> bool {
    b"aeiouy".contains(&letter)
}

/// British spellings: "oedema", "anaemia", "tumour", "generalised", "fibre".
fn american(mut stem: String) -> String {
    const SPELLINGS: &[(&str, &str)] = &[
        ("ae", "e"),
        ("oede", "ede"),
        // The "o" of "tracheo-" is the only one left in "tracheoesophageal".
        ("ooeso", "oeso"),
        ("oeso", "eso"),
        ("oestr", "estr"),
        ("oea", "ea"),
        ("oeic", "eic"),
        ("coel", "cel"),
        ("foet", "fet"),
        ("isation", "ization"),
        ("leuco", "leuko"),
        ("grey", "gray"),
        ("sulph", "sulf"),
        ("connexion", "connection"),
        ("gonadotroph", "gonadotrop"),
        ("quadrip", "tetrap"),
    ];
    for (british, american) in SPELLINGS {
        if stem.contains(british) {
            stem = stem.replace(british, american);
        }
    }
    // An "s" is written for both, since it also ends words that have no "z".
    const ENDINGS: &[(&str, &str)] =
        &[("our", "or"), ("oural", "oral"), ("iz", "is"), ("yz", "ys"), ("tr", "ter"), ("br", "ber")];
    let respelt = ENDINGS.iter().find_map(|(ending, other)| {
        stem.strip_suffix(ending).filter(|root| root.bytes().any(is_vowel)).map(|root| format!("{root}{other}"))
    });
    respelt.unwrap_or(stem)
}

#[cfg(test)]
mod tests {
    use super::stem;

    #[test]
    fn forms_of_one_word_share_a_stem() {
        let words = [
            "ache aches aching ached",
            "scar scars scarred scarring",
            "deny denies denied denying",
            "rash rashes",
            "swell swelling swellings",
            "control controlled",
            "use used using",
            "nevus nevi naevus naevi",
            "vertebra vertebrae",
            "diverticulum diverticula",
            "stenosis stenoses",
            "tracheoesophageal tracheooesophageal",
            "sinus sinuses",
            "foot feet",
            "cafe café",
            "edema oedema",
            "diarrhea diarrhoea",
            "tumor tumours",
            "generalized generalised",
            "fiber fibres",
        ];
        for forms in words {
            let stems: Vec<String> = forms.split(' ').map(stem).collect();
            assert!(stems.iter().all(|it| *it == stems[0]), "{forms}: {stems:?}");
        }
    }

    #[test]
    fn different_words_keep_apart() {
        let pairs = [
            ("noted", "not"),
            ("scared", "scar"),
            ("bite", "bit"),
            ("site", "sitting"),
            ("piles", "pill"),
            ("evening", "even"),
            ("ileum", "ileus"),
            ("four", "for"),
            ("hepatitis", "hepatic"),
            ("faint", "fainted"),
            ("tear", "tearing"),
            ("burn", "burning"),
            ("sore", "sores"),
        ];
        for (a, b) in pairs {
            assert_ne!(stem(a), stem(b));
        }
    }
}
