//! Words made from one another by a suffix. They are guessed freely, since only those that a term has are ever used.

/// The stems that the word can stand for even alone: "ataxic" says ataxia, and "severely" severe.
pub fn equivalents(stem: &str) -> impl Iterator<Item = String> {
    const ENDINGS: &[(&str, &str)] = &[
        ("ic", "ia"),
        ("ic", "y"),
        ("ic", "ism"),
        ("tic", "s"),
        ("tic", "sia"),
        ("tic", "ia"),
        ("istic", "ism"),
        ("ia", "y"),
        ("ia", "ism"),
        ("ism", "ia"),
        ("ism", "y"),
        ("aly", "alus"),
        ("alus", "aly"),
        ("alic", "alus"),
        ("onia", "onus"),
        ("ectas", "ectasia"),
        ("ectasis", "ectasia"),
        ("ectasia", "ectasis"),
        ("kines", "kinesia"),
        ("opsia", "opia"),
        ("almia", "almo"),
        ("almo", "almia"),
        ("almus", "almia"),
        ("almus", "almo"),
        ("aly", "alia"),
        ("ylous", "yly"),
        ("alous", "aly"),
        ("athous", "athia"),
        ("ngy", "ngia"),
        ("ngy", "ngism"),
        ("yly", "ylia"),
        ("yly", "ylism"),
        ("thyroid", "thyroidism"),
        ("omatos", "oma"),
        ("ly", ""),
        ("ely", ""),
        ("ally", ""),
    ];
    /// Adverbs that don't mean their adjective, and adjectives that tell of a stain or a molecule and of no disorder.
    const OPAQUE: &[&str] = &[
        "abnormally",
        "clearly",
        "hardly",
        "largely",
        "lately",
        "likely",
        "presently",
        "roughly",
        "shortly",
        "basophilic",
        "eosinophilic",
        "hydrophobic",
        "neutrophilic",
    ];
    let endings = ENDINGS.iter().filter(move |_| stem.len() > 5 && !OPAQUE.contains(&stem));
    endings.filter_map(move |&(ending, other)| swap(stem, ending, other))
}

/// The stems that it can stand for among the other words of a term: "patellar dislocation", "dislocated patella".
pub fn relatives(stem: &str) -> impl Iterator<Item = String> {
    const PAIRS: &[(&str, &[&str])] = &[
        ("al", &["", "a", "e", "us", "ia", "is"]),
        ("ar", &["", "a", "us"]),
        ("ial", &["", "e", "y", "us"]),
        ("eal", &["", "us"]),
        ("geal", &["x"]),
        ("ceal", &["x"]),
        ("ical", &["ic", "ex", "icus", "y"]),
        ("ular", &["l"]),
        ("ary", &["", "a"]),
        ("ual", &["ion"]),
        ("ian", &["y"]),
        ("in", &["us"]),
        ("ic", &["", "a", "ia", "is", "ism", "us", "y"]),
        ("cic", &["x"]),
        ("tic", &["s", "sia", "sy", "ia"]),
        ("ac", &["a"]),
        ("ous", &["", "a"]),
        ("a", &[""]),
        ("atous", &["a"]),
        ("ion", &["", "iv"]),
        ("ation", &[""]),
        ("ication", &["y"]),
        ("ization", &["ation"]),
        ("ment", &[""]),
        ("ory", &["ion"]),
        ("orly", &["or"]),
        ("ally", &["al"]),
        ("ness", &[""]),
        ("iness", &["y"]),
        ("ity", &[""]),
        ("ility", &["l"]),
        ("en", &["", "e"]),
        ("anc", &["ant"]),
        ("enc", &["ent"]),
        ("ency", &["ent", "it"]),
    ];
    /// Verbs that don't mean their derivatives: tumors that "develop late" are no delayed development.
    const OPAQUE: &[&str] = &["develop", "lead"];
    let pairs = PAIRS
        .iter()
        .filter(move |_| !OPAQUE.contains(&stem))
        .flat_map(|&(derived, bases)| bases.iter().map(move |&base| (derived, base)));
    pairs.flat_map(move |(derived, base)| [swap(stem, derived, base), swap(stem, base, derived)]).flatten()
}

fn swap(stem: &str, ending: &str, other: &str) -> Option<String> {
    let may_end = ending.bytes().last().is_none_or(|last| stem.as_bytes().last() == Some(&last));
    may_end.then(|| stem.strip_suffix(ending))?.filter(|root| root.len() > 2).map(|root| [root, other].concat())
}

#[cfg(test)]
mod tests {
    use super::super::stem;
    use super::*;

    #[test]
    fn an_adjective_says_its_disorder() {
        for (word, said) in [
            ("ataxic", "ataxia"),
            ("stenotic", "stenosis"),
            ("atrophic", "atrophy"),
            ("hydrocephalic", "hydrocephalus"),
        ] {
            assert!(equivalents(&stem(word)).any(|it| it == stem(said)), "{word}");
        }
        assert_eq!(["hardly", "eosinophilic"].map(|word| equivalents(&stem(word)).count()), [0, 0]);
    }

    #[test]
    fn relatives_are_mutual() {
        let pairs = [
            ("patella", "patellar"),
            ("clavicles", "clavicular"),
            ("larynx", "laryngeal"),
            ("face", "facial"),
            ("dislocated", "dislocation"),
            ("calcified", "calcification"),
            ("short", "shortening"),
            ("posterior", "posteriorly"),
            ("iliac", "ilium"),
        ];
        for (a, b) in pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            assert!(relatives(&stem(a)).any(|it| it == stem(b)), "{a} {b}");
        }
    }
}
