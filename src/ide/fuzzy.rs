//! Finding names by a few typed letters, which may hold a typo.

use itertools::Itertools;

use crate::ontology::{ConceptId, Label, Ontology};

/// More than anyone scrolls through. Typing on narrows the list.
pub const MOST: usize = 100;

/// With this many exact matches, the text is taken to have no typo.
const ENOUGH: usize = 3;

/// How well a name fits; the least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    WordStart,
    Inside,
    Typos(usize),
}

/// The best concepts for what was typed, each with the name, id or synonym that fits.
pub fn concepts<'a>(ontology: &'a Ontology, typed: &str, candidates: &[ConceptId]) -> Vec<(ConceptId, &'a Label)> {
    let labels = |&id: &ConceptId| {
        let concept = &ontology[id];
        std::iter::once(&concept.declaration().name).chain(concept.id()).chain(concept.synonyms())
    };
    best(typed, candidates, labels, |label| &label.text).into_iter().map(|(&id, label)| (id, label)).collect()
}

/// The best items for what was typed.
pub fn items<'a, T>(typed: &str, candidates: &'a [T], name: impl Fn(&'a T) -> &'a str) -> Vec<&'a T> {
    best(typed, candidates, |item| std::iter::once(name(item)), |name| name).into_iter().map(|(item, _)| item).collect()
}

/// How many typos make what was typed the beginning of a name, if few enough do.
pub fn typos(typed: &str) -> impl FnMut(&str) -> Option<usize> + use<> {
    let mut matcher = Matcher::new(typed);
    move |name| if let Fit::Typos(count) = matcher.nearly(name)? { Some(count) } else { None }
}

/// An item's first name counts for more than its others. With nothing typed, the order is kept.
fn best<'a, 'n, T, N: Copy, I: Iterator<Item = N>>(
    typed: &str,
    candidates: &'a [T],
    names: impl Fn(&'a T) -> I,
    text: impl Fn(N) -> &'n str,
) -> Vec<(&'a T, N)> {
    let mut matcher = Matcher::new(typed);
    if matcher.typed.is_empty() {
        return candidates.iter().filter_map(|item| Some((item, names(item).next()?))).take(MOST).collect();
    }
    let mut pass = |fit: fn(&mut Matcher, &str) -> Option<Fit>| {
        let ranked = candidates.iter().enumerate().filter_map(|(index, item)| {
            let rank =
                |(at, name)| Some(((fit(&mut matcher, text(name))?, at > 0, text(name).len(), index), item, name));
            names(item).enumerate().filter_map(rank).min_by_key(|it| it.0)
        });
        ranked.k_smallest_by_key(MOST, |it| it.0).map(|(_, item, name)| (item, name)).collect_vec()
    };
    let mut found = pass(Matcher::exactly);
    if found.len() < ENOUGH {
        let mut near = pass(Matcher::nearly);
        near.retain(|(item, _)| !found.iter().any(|(known, _)| std::ptr::eq(*known, *item)));
        found.append(&mut near);
    }
    found
}

struct Matcher {
    typed: Vec<char>,
    /// Reused for each name.
    name: Vec<char>,
}

impl Matcher {
    fn new(typed: &str) -> Self {
        Self { typed: typed.trim().chars().map(lower).collect(), name: Vec::new() }
    }

    fn read(&mut self, name: &str) {
        self.name.clear();
        self.name.extend(name.chars().map(lower));
    }

    fn starts_word(&self, at: usize) -> bool {
        at == 0 || matches!(self.name[at - 1], ' ' | '-' | ':' | '(' | '/')
    }

    fn exactly(&mut self, name: &str) -> Option<Fit> {
        self.read(name);
        let windows = self.name.windows(self.typed.len());
        let fit = |at| match at {
            0 if self.name.len() == self.typed.len() => Some(Fit::Whole),
            0 => Some(Fit::Start),
            _ if self.starts_word(at) => Some(Fit::WordStart),
            _ => (self.typed.len() > 2).then_some(Fit::Inside),
        };
        windows.positions(|window| window[0] == self.typed[0] && window == self.typed).filter_map(fit).min()
    }

    /// The name begins with what was typed, but for a typo or two.
    fn nearly(&mut self, name: &str) -> Option<Fit> {
        let allowed = match self.typed.len() {
            4..=6 => 1,
            7..=LONGEST => 2,
            _ => return None,
        };
        // Two typos in the first two letters are too rare to look for.
        name.chars().take(2).map(lower).find(|letter| self.typed[..2].contains(letter))?;
        self.read(name);
        prefix_distance(&self.typed, &self.name, allowed).map(Fit::Typos)
    }
}

/// The longest text in which typos are looked for.
const LONGEST: usize = 40;

/// The fewest insertions, deletions, changes and swaps that make `typed` a beginning of `name`, up to `allowed`.
fn prefix_distance(typed: &[char], name: &[char], allowed: usize) -> Option<usize> {
    let mut last: [u8; LONGEST + 1] = std::array::from_fn(|at| at as u8);
    let (mut earlier, mut least) = (last, typed.len() as u8);
    for (at, &letter) in name.iter().enumerate() {
        let mut row = [at as u8 + 1; LONGEST + 1];
        for (index, &wanted) in typed.iter().enumerate() {
            row[index + 1] = (last[index] + u8::from(letter != wanted)).min(last[index + 1] + 1).min(row[index] + 1);
            if at > 0 && index > 0 && letter == typed[index - 1] && name[at - 1] == wanted {
                row[index + 1] = row[index + 1].min(earlier[index - 1] + 1);
            }
        }
        least = least.min(row[typed.len()]);
        if row[..=typed.len()].iter().all(|&distance| usize::from(distance) > allowed) {
            break;
        }
        (earlier, last) = (last, row);
    }
    Some(least.into()).filter(|&least| least <= allowed)
}

fn lower(letter: char) -> char {
    match letter {
        '\0'..='\x7f' => letter.to_ascii_lowercase(),
        'а'..='я' => letter,
        'ё' | 'Ё' => 'е',
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beginning_beats_a_later_word_and_that_a_typo() {
        let names = ["Heat rash", "Sore head", "Fever", "Headache", "Head", "Отёк"];
        let found = |typed| items(typed, &names, |name| name).into_iter().join(", ");
        assert_eq!(found("head"), "Head, Headache, Sore head");
        assert_eq!(found("Haedach"), "Headache");
        assert_eq!(found("heat"), "Heat rash, Head, Headache");
        assert_eq!(found("ОТЕ"), "Отёк");
    }
}
