//! Characters in a name that are not what they seem: letters of the other script, and invisible ones.

use itertools::Itertools;

use super::{Lint, own};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Keyword, Name, Node, Place, is_invisible};

pub const LINTS: &[Lint] = &[
    Lint {
        name: "mixed-script",
        summary: "A word mixes Cyrillic and Latin letters, or a code is typed in Cyrillic look-alikes.",
        reason: "It looks right, but a search doesn't find it, and a path or a code that is typed properly doesn't \
                 equal it. Parts that a hyphen joins may differ in script.",
        bad: "symptom Тошнотa\n",
        good: "symptom Тошнота\n",
        ..Lint::WARNING
    },
    Lint {
        name: "invisible-character",
        summary: "A name holds a soft hyphen, a zero-width space or a direction mark.",
        reason: "They come with text that is pasted from a word processor or the web. They are printed with the name \
                 in every result, where it then equals no name that is typed. `--fix` removes them.",
        bad: "symptom Head\u{ad}ache\n",
        good: "symptom Headache\n",
        ..Lint::WARNING
    },
];

const LATIN: &str = "aceopxykABCEHKMOPTXY";
const CYRILLIC: &str = "асеорхукАВСЕНКМОРТХУ";

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (node, name) in own::names(snapshot).filter(|(node, name)| is_suspect(*node, name)) {
        let place = node.place(&name.columns);
        let line = snapshot.file(place.file).line(node.line);
        let written = &line[place.span.columns()];
        let part = |start: usize, text: &str| {
            let start = name.columns.start + start as u32;
            node.place(&(start..start + text.len() as u32))
        };
        found.extend(invisible(written, place));
        let words = written.split(|letter: char| !letter.is_alphabetic());
        for word in words.filter(|word| !word.is_ascii()) {
            let place = part(word.as_ptr().addr() - written.as_ptr().addr(), word);
            found.extend(mixed(word, place, node.keyword() == Some(Keyword::Code)));
        }
    }
    found
}

/// A quick test on bytes, which nearly every name fails.
fn is_suspect(node: Node, name: &Name) -> bool {
    let is_odd = |byte: u8| byte.is_ascii_alphabetic() | matches!(byte, 0xc2 | 0xe2 | 0xef);
    !name.text.is_ascii()
        && node.keyword() != Some(Keyword::Definition)
        && (node.keyword() == Some(Keyword::Code) || name.text.bytes().fold(false, |found, byte| found | is_odd(byte)))
}

fn invisible(written: &str, place: Place) -> Option<Diagnostic> {
    let hidden = written.chars().filter(|&letter| is_invisible(letter)).unique();
    let codes = hidden.map(|letter| format!("U+{:04X}", u32::from(letter))).join(", ");
    let clean = written.replace(is_invisible, "");
    (!codes.is_empty()).then(|| Diagnostic {
        fix: (!clean.trim().is_empty())
            .then(|| Fix::safe("Remove the invisible characters", Edit::replace(place, &clean))),
        ..Diagnostic::new("invisible-character", place, format!("`{clean}` holds the invisible {codes}"))
    })
}

fn mixed(word: &str, place: Place, is_code: bool) -> Option<Diagnostic> {
    let is_cyrillic = |letter: &char| ('Ѐ'..='ӿ').contains(letter);
    let (cyrillic, latin) = (word.chars().filter(is_cyrillic).count(), word.bytes().filter(u8::is_ascii).count());
    let to_latin = respelt(word, |letter| is_cyrillic(&letter), CYRILLIC, LATIN);
    if cyrillic == 0 || latin == 0 && !(is_code && to_latin.is_some()) {
        return None;
    }
    let to_cyrillic = respelt(word, |letter| letter.is_ascii(), LATIN, CYRILLIC);
    let is_latin = to_latin.is_some() && (is_code || to_cyrillic.is_none() || latin > cyrillic);
    let (strays, script, clean) = match is_latin {
        true => (word.chars().filter(is_cyrillic).unique().join(", "), "Cyrillic", to_latin),
        false => (word.chars().filter(char::is_ascii).unique().join(", "), "Latin", to_cyrillic),
    };
    // A path elsewhere may spell the name in the same way, so the fix is not safe.
    let fix = clean.map(|clean| Fix::suggested(format!("Replace with `{clean}`"), Edit::replace(place, clean)));
    Some(Diagnostic { fix, ..Diagnostic::new("mixed-script", place, format!("`{word}` has the {script} {strays}")) })
}

/// The word with each stray letter replaced by its look-alike, if all have one.
fn respelt(word: &str, is_stray: impl Fn(char) -> bool, from: &str, to: &str) -> Option<String> {
    let twin = |letter| from.chars().zip(to.chars()).find(|&(from, _)| from == letter).map(|(_, to)| to);
    word.chars().map(|letter| if is_stray(letter) { twin(letter) } else { Some(letter) }).collect()
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::{fixed, found, project};

    #[test]
    fn the_stray_letter_is_named() {
        let text = "symptom Боль = сильная бoль | COVID-пневмония | fеver\n  code М54.5\n> бoль";
        assert_eq!(
            found("mixed-script", text),
            ["1 «бoль» `бoль` has the Latin o", "1 «fеver» `fеver` has the Cyrillic е", "2 «М» `М` has the Cyrillic М"]
        );
    }

    #[test]
    fn invisible_characters_are_removed() {
        let snapshot = project(&[("a.onto", "symptom Head\u{ad}ache = \"a/\u{200b}b\"\n")]);
        assert_eq!(fixed(&snapshot, "a.onto"), "symptom Headache = \"a/b\"\n");
    }
}
