//! A unit that is a typo, or the rest of a range.

use super::{Lint, own};
use crate::ontology::Concept;
use crate::project::Snapshot;
use crate::rules::Function;
use crate::syntax::{Diagnostic, Key, Keyword, Place, Span, closest};

pub const LINTS: &[Lint] = &[Lint {
    name: "bad-unit",
    summary: "A unit is close to a listed one but not the same, or holds a part of the range.",
    reason: "A number fits only with its unit, so none would be found. If the unit is a new one, list it with `unit`.",
    bad: "unit tablets = tabs\nsymptom Overdose\n  number 1..100 tablest\n",
    good: "unit tablets = tabs\nsymptom Overdose\n  number 1..100 tablets\n",
    ..Lint::WARNING
}];

/// Short units differ by one letter and are both right: "mg", "ml".
const SHORTEST_TYPO: usize = 4;

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let fault = |(_, concept): (_, &Concept)| {
        let unit = concept.numeric()?.unit.as_deref()?;
        let units = snapshot.rules().words.iter().filter(|words| words.function == Function::Unit);
        let (spellings, key) = (units.flat_map(|words| &words.phrases), Key::of(unit));
        if spellings.clone().any(|spelling| spelling.key == key) {
            return None;
        }
        let report = |message: String| Some(Diagnostic::new("bad-unit", place(snapshot, concept, unit)?, message));
        if unit.split_whitespace().take(2).any(|word| word.trim_start_matches(['.', '-']).parse::<u32>().is_ok()) {
            return report(format!("`{unit}` is read as the unit; write a range as `0..10`"));
        }
        let is_word = unit.chars().all(char::is_alphabetic) && unit.chars().count() >= SHORTEST_TYPO;
        let guess = closest(unit, spellings.map(|spelling| &*spelling.text)).filter(|_| is_word)?;
        Some(report(format!("there is no unit `{unit}`"))?.with_guess(Some(guess)))
    };
    own::concepts(snapshot).filter_map(fault).collect()
}

fn place(snapshot: &Snapshot, concept: &Concept, unit: &str) -> Option<Place> {
    let site = concept.sites.iter().rfind(|site| site.declaration.numeric.is_some())?;
    let file = snapshot.file(site.file);
    let node = file.outline()?.node(site.line)?;
    let node = node.fields().find(|(keyword, _)| *keyword == Keyword::Interval).map_or(node, |(_, field)| field);
    let start = file.line(node.line)[..node.statement.columns.end as usize].rfind(unit)? as u32;
    Some(Place { file: file.id, span: Span { line: node.line, start, end: start + unit.len() as u32 } })
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::found;

    #[test]
    fn a_range_in_words_is_no_unit() {
        assert_eq!(
            found("bad-unit", "symptom Pain\n  value Mild\n    interval 1 to 3 points"),
            ["3 «to 3 points» `to 3 points` is read as the unit; write a range as `0..10`"]
        );
    }

    #[test]
    fn a_new_unit_is_fine() {
        assert_eq!(found("bad-unit", "symptom Limp\n  number 0.. furlongs"), [""; 0]);
    }
}
