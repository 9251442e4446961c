//! What a concept can be recognised by under another path, and which of the new concepts have that.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::ontology::{ConceptId, Kind, Ontology};
use crate::syntax::Key;

/// What more new concepts than this have in common points to none of them.
const MOST_BEARERS: usize = 16;

/// `None` at the top.
type Home = Option<ConceptId>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A name, a synonym or a code.
    Own(Key),
    /// The name of a child.
    Child(Key),
}

pub struct Likeness<'a> {
    old: Version<'a>,
    new: Version<'a>,
    /// Each is listed under its home, and under `None`.
    by_mark: FxHashMap<(Option<Home>, Mark), Vec<ConceptId>>,
    by_spelling: FxHashMap<(Home, Key), Vec<ConceptId>>,
}

impl<'a> Likeness<'a> {
    /// `candidates` are the new concepts that an old one may have become.
    pub fn new(old: &'a Ontology, new: &'a Ontology, candidates: impl Iterator<Item = ConceptId>) -> Self {
        let (by_mark, by_spelling) = Default::default();
        let mut likeness = Self { old: Version::of(old), new: Version::of(new), by_mark, by_spelling };
        for id in candidates {
            for place in [None, Some(new[id].home)].into_iter().cartesian_product(likeness.new.marks(id)) {
                likeness.by_mark.entry(place).or_default().push(id);
            }
            for spelling in spellings(new[id].name()) {
                likeness.by_spelling.entry((new[id].home, spelling)).or_default().push(id);
            }
        }
        likeness
    }

    pub fn marks(&self, old: ConceptId) -> Vec<Mark> {
        self.old.marks(old)
    }

    /// The candidates with a mark of an old concept. `home` is what its home has become, unless that is gone.
    pub fn bearers(&self, mark: Mark, home: Option<Home>) -> &[ConceptId] {
        let (Mark::Own(key) | Mark::Child(key)) = mark;
        // A `Yes` that went with its home has not moved to a new one.
        let may_move = self.old.is_rare(key) && self.new.is_rare(key) || home.is_some() && mark == Mark::Own(key);
        let places = may_move.then_some(None).into_iter().chain(home.map(Some));
        let mut bearers = places.filter_map(|place| self.by_mark.get(&(place, mark)));
        bearers.find(|bearers| bearers.len() <= MOST_BEARERS).map_or(&[], Vec::as_slice)
    }

    /// The candidates under `home` whose name is one edit from the old one, and long enough for that not to be chance.
    pub fn respellings(&self, old: ConceptId, home: Home) -> impl Iterator<Item = ConceptId> {
        let name = self.old.ontology[old].name();
        let near = spellings(name).filter_map(move |it| self.by_spelling.get(&(home, it))).flatten().copied();
        near.filter(move |&id| {
            let new = self.new.ontology[id].name();
            new.chars().count() > 4 && strsim::osa_distance(name, new) == 1
        })
    }
}

/// The name, and the name less each letter. Two names that are one edit apart share one of these.
fn spellings(name: &str) -> impl Iterator<Item = Key> {
    let without = |(at, letter): (usize, char)| Key::exact(&[&name[..at], &name[at + letter.len_utf8()..]].concat());
    name.char_indices().map(without).chain([Key::exact(name)])
}

struct Version<'a> {
    ontology: &'a Ontology,
    /// How many of the characteristics under a home have a child of a name.
    cousins: std::collections::HashMap<(Home, Key), usize>,
}

impl<'a> Version<'a> {
    fn of(ontology: &'a Ontology) -> Self {
        let holders = ontology.ids().map(|id| &ontology[id]).filter(|it| it.kind() == Kind::Characteristic);
        let values = holders.flat_map(|it| it.children.iter().map(move |&child| (it.home, ontology[child].key())));
        Self { ontology, cousins: values.counts() }
    }

    fn is_rare(&self, name: Key) -> bool {
        self.ontology.named(name).len() <= 1
    }

    /// A child counts only if it sets the concept apart, which `Yes` and `No` do not.
    fn marks(&self, id: ConceptId) -> Vec<Mark> {
        let concept = &self.ontology[id];
        let own = concept.synonyms().map(|it| it.key).chain(concept.codes().map(Key::of)).chain([concept.key()]);
        let children = concept.children.iter().map(|&it| &self.ontology[it]).filter(|child| match concept.kind() {
            Kind::Characteristic => self.cousins[&(concept.home, child.key())] == 1,
            // Values say how a finding is, and not which it is.
            kind if Kind::FINDINGS.contains(kind) && child.kind() == Kind::Value => false,
            _ => self.is_rare(child.key()),
        });
        own.map(Mark::Own).chain(children.map(|child| Mark::Child(child.key()))).unique().collect()
    }
}
