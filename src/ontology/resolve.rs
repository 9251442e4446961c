//! From a path, or an ending of one, to its concept.

use itertools::Itertools;

use super::{ConceptId, Concepts, Label, Ontology};
use crate::syntax::{Diagnostic, Key, Place, Span, closest, quote};

#[derive(Debug, PartialEq, Eq)]
pub enum Unresolved {
    /// The index of the first segment that names nothing.
    Unknown {
        segment: usize,
        guess: Option<String>,
    },
    /// It names a concept of a kind that can't stand here.
    Unfit(ConceptId),
    Ambiguous(Concepts),
}

impl Ontology {
    /// The concept of each segment. Only concepts that `fit` can be the last, and a whole path wins over an ending.
    pub fn resolve(&self, path: &[Label], fits: impl Fn(ConceptId) -> bool) -> Result<Concepts, Unresolved> {
        let mut chains = self.chains(path).filter(|chain| fits(chain[path.len() - 1]));
        let Some(first) = chains.next() else { return Err(self.unknown(path, fits)) };
        let Some(second) = chains.next() else { return Ok(first) };
        let chains = [first, second].into_iter().chain(chains).collect_vec();
        let is_whole = |chain: &&Concepts| self[chain[0]].parents.is_empty();
        let whole = chains.iter().filter(is_whole).exactly_one().ok().cloned();
        whole.ok_or_else(|| Unresolved::Ambiguous(chains.iter().map(|chain| chain[path.len() - 1]).collect()))
    }

    /// Whether `id` has a path that ends in `keys`.
    pub fn ends_with(&self, id: ConceptId, keys: &[Key]) -> bool {
        self.chain(id, keys.iter().copied()).is_some()
    }

    fn chains(&self, path: &[Label]) -> impl Iterator<Item = Concepts> {
        let named = path.last().map_or(&[][..], |last| self.named(last.key));
        named.iter().filter_map(|&id| self.chain(id, path.iter().map(|label| label.key)))
    }

    fn chain(&self, last: ConceptId, keys: impl DoubleEndedIterator<Item = Key>) -> Option<Concepts> {
        let mut chain = Concepts::new();
        for key in keys.rev() {
            let candidates = chain.last().map_or(std::slice::from_ref(&last), |&below| &self[below].parents);
            let found = *candidates.iter().find(|&&id| self[id].is_called(key))?;
            chain.push(found);
        }
        chain.reverse();
        Some(chain)
    }

    fn unknown(&self, path: &[Label], fits: impl Fn(ConceptId) -> bool) -> Unresolved {
        let Some(segment) = (0..path.len()).find(|&at| self.chains(&path[..=at]).next().is_none()) else {
            return self
                .chains(path)
                .map(|chain| Unresolved::Unfit(chain[path.len() - 1]))
                .next()
                .unwrap_or(Unresolved::Unknown { segment: 0, guess: None });
        };
        let mut candidates = match segment {
            0 => self.ids().collect_vec(),
            _ => self.chains(&path[..segment]).flat_map(|chain| self[chain[segment - 1]].children.clone()).collect(),
        };
        candidates.retain(|&id| segment + 1 < path.len() || fits(id));
        Unresolved::Unknown { segment, guess: self.guess(&path[segment].text, &candidates) }
    }

    /// The name, ready to be written, of the candidate that `typed` is a synonym or a misspelling of.
    pub fn guess(&self, typed: &str, candidates: &[ConceptId]) -> Option<String> {
        let key = Key::of(typed);
        let mut concepts = candidates.iter().map(|&id| &self[id]);
        let by_synonym = concepts.clone().find(|concept| concept.synonyms().any(|synonym| synonym.key == key));
        let name =
            by_synonym.map(|concept| concept.name()).or_else(|| closest(typed, concepts.by_ref().map(|it| it.name())));
        name.map(|name| quote(name).into_owned())
    }

    /// The shortest ending of its path that tells it from the other concepts that `fit`.
    pub fn short_path(&self, id: ConceptId, fits: impl Fn(ConceptId) -> bool) -> String {
        let rivals = self.named(self[id].key()).iter().filter(|&&rival| rival != id && fits(rival));
        let common = |&rival: &ConceptId| {
            self.homes(id).zip(self.homes(rival)).take_while(|&(a, b)| self[a].key() == self[b].key()).count()
        };
        match rivals.map(common).max() {
            None => quote(self[id].name()).into_owned(),
            Some(common) => self.path_ending(id, common + 1),
        }
    }
}

impl Unresolved {
    pub fn diagnostic(&self, ontology: &Ontology, path: &[Label], place: impl Fn(Span) -> Place) -> Diagnostic {
        let whole = place(Span { end: path[path.len() - 1].span.end, ..path[0].span });
        let written = |path: &[Label]| path.iter().map(|label| &label.text).join("/");
        match self {
            Self::Unknown { segment, guess } => {
                let name = &path[*segment].text;
                let message = match segment {
                    0 => format!("there is no concept `{name}`"),
                    _ => format!("there is no `{name}` under `{}`", written(&path[..*segment])),
                };
                Diagnostic::new("unknown-path", place(path[*segment].span), message).with_guess(guess.as_ref())
            }
            Self::Unfit(id) => {
                let message = format!("the {} `{}` can't stand here", ontology[*id].kind(), ontology.path(*id));
                Diagnostic::new("unknown-path", whole, message).with_related(ontology[*id].place(), "declared here")
            }
            Self::Ambiguous(ids) => {
                let paths = ids.iter().take(3).map(|&id| format!("`{}`", ontology.path(id))).join(" or ");
                let message = format!("`{}` could be {paths}; write more of its path", written(path));
                let ambiguous = Diagnostic::new("ambiguous-path", whole, message);
                ids.iter()
                    .fold(ambiguous, |it, &id| it.with_related(ontology[id].place(), "one of them is declared here"))
            }
        }
    }
}
