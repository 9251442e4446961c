//! The tags that German grammar allows a word. A small treebank has seen few forms of each verb; this knows them all.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::affixes::{Prefixes, Suffixes};
use super::{ADJECTIVE_ENDINGS, Tag, Tags, fold, labelled_lines};
use crate::syntax::Key;

pub const LIST: &str = include_str!("lexicon.txt");

static DEGREES: Suffixes = Suffixes::new(&["er", "est", "st"]);
static LOAN_ENDINGS: Suffixes = Suffixes::new(&["iert", "ieren", "iere", "ierst", "ierte", "ierten"]);
static INSEPARABLE: Prefixes =
    Prefixes::new(&["be", "ent", "er", "miss", "ver", "zer", "ueber", "unter", "um", "wider", "durch", "hinter"]);
/// Longer particles come before those that they begin with.
static SEPARABLE: Prefixes = Prefixes::new(&[
    "ab", "an", "auf", "aus", "bei", "dar", "durch", "ein", "entgegen", "fest", "fort", "frei", "herab", "heran",
    "heraus", "herein", "herum", "hervor", "her", "hinaus", "hinein", "hinzu", "hin", "hoch", "los", "mit", "nach",
    "nieder", "statt", "teil", "um", "unter", "voraus", "vorbei", "vor", "wahr", "weg", "weiter", "wieder", "zurueck",
    "zusammen", "zu",
]);

static FORMS: LazyLock<Forms> = LazyLock::new(|| Forms::read(LIST));

/// The tags that a [folded](fold) word can have, or none if the lexicon lacks it. It holds no nouns.
pub fn listed_tags(word: &str) -> Tags {
    FORMS.get(word)
}

/// As [`listed_tags`], and also for words that are made from listed ones by prefixes and endings.
pub fn possible_tags(word: &str) -> Tags {
    let listed = FORMS.get(word);
    if !listed.is_empty() {
        return listed;
    }
    let is_adjective = |stem: &str| {
        [Some(stem), DEGREES.stems(stem).next(), stem.strip_prefix("un")]
            .into_iter()
            .flatten()
            .any(|it| FORMS.get(it).meets(Tag::Adjd.into()))
    };
    let is_participle = |stem: &str| match stem.strip_suffix('d') {
        Some(infinitive) => Tag::Vvinf.is(verb_tags(infinitive)),
        None => Tag::Vvpp.is(verb_tags(stem)),
    };
    let mut tags = verb_tags(word);
    if is_adjective(word) || (word.ends_with("nd") && is_participle(word)) {
        tags |= Tag::Adjd.into();
    }
    if ADJECTIVE_ENDINGS.stems(word).any(|stem| is_adjective(stem) || is_participle(stem)) {
        tags |= Tag::Adja.into();
    }
    tags
}

/// The particle of a verb and its rest, without the `ge` or `zu` between them: *ab*-ge-*stimmt*, *ab*-zu-*stimmen*.
pub fn without_infix<'a>(word: &'a str, infix: &str) -> Option<[&'a str; 2]> {
    let mut rests = SEPARABLE.stems(word).chain([word]);
    rests.find_map(|rest| Some([&word[..word.len() - rest.len()], rest.strip_prefix(infix)?]))
}

fn verb_tags(word: &str) -> Tags {
    let mut tags = simple_verb_tags(word);
    for rest in SEPARABLE.stems(word) {
        tags |= simple_verb_tags(rest);
        if rest.strip_prefix("zu").is_some_and(|infinitive| Tag::Vvinf.is(simple_verb_tags(infinitive))) {
            tags |= Tag::Vvizu.into();
        }
    }
    tags
}

/// The readings of a verb that has no separable particle.
fn simple_verb_tags(word: &str) -> Tags {
    let mut tags = FORMS.get(word) & Tags::FULL_VERB;
    for rest in INSEPARABLE.stems(word) {
        tags |= FORMS.get(rest) & Tags::of(&[Tag::Vvfin, Tag::Vvinf, Tag::Vvimp]);
        if FORMS.bare_participles.contains(&Key::exact(rest)) {
            tags |= Tag::Vvpp.into();
        }
    }
    let Some(stem) = LOAN_ENDINGS.stems(word).find(|stem| stem.len() > 2) else { return tags };
    match &word[stem.len()..] {
        "iert" => tags | Tags::of(&[Tag::Vvfin, Tag::Vvpp]),
        "ieren" => tags | Tags::of(&[Tag::Vvfin, Tag::Vvinf]),
        _ => tags | Tag::Vvfin.into(),
    }
}

#[derive(Default)]
struct Forms {
    tags: FxHashMap<Key, Tags>,
    /// Participles without their `ge`, as they stand after a prefix: ver-*sucht*, be-*nommen*.
    bare_participles: FxHashSet<Key>,
}

impl Forms {
    fn read(text: &str) -> Forms {
        let mut forms = Forms::default();
        for (class, words) in labelled_lines(text) {
            let tags: Tags = class.split(' ').filter_map(Tag::from_name).collect();
            for word in fold(words).split(' ') {
                match class {
                    "regular" => forms.add_regular(word),
                    "irregular" => forms.add_irregular(word),
                    "adjective" => {
                        forms.add(word, &[""], Tag::Adjd.into());
                        forms.add(word.trim_end_matches('e'), ADJECTIVE_ENDINGS.all, Tag::Adja.into());
                    }
                    _ if class.starts_with("declined") => forms.add(word, ADJECTIVE_ENDINGS.all, tags),
                    _ => forms.add(word, &[""], tags),
                }
            }
        }
        forms
    }

    fn get(&self, word: &str) -> Tags {
        self.tags.get(&Key::exact(word)).copied().unwrap_or_default()
    }

    fn add(&mut self, stem: &str, endings: &[&str], tags: Tags) {
        for ending in endings {
            *self.tags.entry(Key::exact(&[stem, ending].concat())).or_default() |= tags;
        }
    }

    /// Adds the present tense, and gives the stem as it stands before an ending in `t`: *sag*, *arbeite*.
    fn add_present(&mut self, infinitive: &str) -> String {
        let stem = infinitive.strip_suffix("en").or(infinitive.strip_suffix('n')).unwrap_or(infinitive);
        let needs_e = ["t", "d", "chn", "ffn", "gn", "dn", "tm", "dm", "ckn"].iter().any(|end| stem.ends_with(end));
        let linked = [stem, if needs_e { "e" } else { "" }].concat();
        self.add(infinitive, &[""], Tags::of(&[Tag::Vvfin, Tag::Vvinf]));
        self.add(stem, &["e"], Tag::Vvfin.into());
        self.add(stem, &[""], Tag::Vvimp.into());
        self.add(&linked, &["t", "st"], Tag::Vvfin.into());
        linked
    }

    fn add_regular(&mut self, infinitive: &str) {
        let stem = self.add_present(infinitive);
        self.add(&stem, &["te", "ten", "test", "tet"], Tag::Vvfin.into());
        let has_prefix = stem.len() > 4 && (stem.starts_with("ge") || INSEPARABLE.marks(&stem, 0));
        self.add_participle(&[if has_prefix { "" } else { "ge" }, &stem, "t"].concat());
    }

    fn add_irregular(&mut self, parts: &str) {
        let [infinitive, present, past, participle] = parts.split('/').collect::<Vec<_>>()[..] else { return };
        self.add_present(infinitive);
        let changed_stem = present.trim_end_matches('t');
        self.add(present, &[""], Tag::Vvfin.into());
        self.add(changed_stem, &["st"], Tag::Vvfin.into());
        if changed_stem.contains('i') && !infinitive.contains('i') {
            self.add(changed_stem, &[""], Tag::Vvimp.into());
        }
        self.add(past, if past.ends_with('e') { &["", "n", "st"] } else { &["", "en", "st"] }, Tag::Vvfin.into());
        if let Some(vowel) = past.rfind(['a', 'o', 'u']) {
            let subjunctive = [&past[..=vowel], "e", past[vowel + 1..].trim_end_matches('e')].concat();
            self.add(&subjunctive, &["e", "en"], Tag::Vvfin.into());
        }
        self.add_participle(participle);
    }

    fn add_participle(&mut self, participle: &str) {
        self.add(participle, &[""], Tag::Vvpp.into());
        self.bare_participles.extend(participle.strip_prefix("ge").map(Key::exact));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(word: &str, expected: &str) {
        assert_eq!(possible_tags(&fold(word)).iter().map(Tag::name).collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn inflects_and_derives() {
        check("nähme", "VVFIN");
        check("atmetest", "VVFIN");
        check("entnommen", "VVPP");
        check("abzuklären", "VVIZU");
        check("ausgestrahlt", "VVPP");
        check("ausstrahlende", "ADJA");
        check("unscharfer", "ADJA");
        check("punktiert", "VVFIN VVPP");
        check("Leber", "");
    }
}
