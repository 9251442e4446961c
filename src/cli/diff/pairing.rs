//! Which concept of the working tree each concept of the revision has become.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::likeness::Likeness;
use crate::ontology::{Concept, ConceptId, Kind, Ontology};
use crate::syntax::Key;

pub struct Pairing<'a> {
    pub old: &'a Ontology,
    pub new: &'a Ontology,
    successors: Vec<Option<ConceptId>>,
    is_taken: Vec<bool>,
    /// The new concepts, by their home and their name or id.
    by_place: FxHashMap<(Option<ConceptId>, Key), ConceptId>,
}

impl<'a> Pairing<'a> {
    pub fn new(old: &'a Ontology, new: &'a Ontology) -> Self {
        let by_place = new.ids().map(|id| ((new[id].home, identity(&new[id])), id)).collect();
        let (successors, is_taken) = (vec![None; old.ids().len()], vec![false; new.ids().len()]);
        let mut pairing = Self { old, new, successors, is_taken, by_place };
        // A home comes before what is declared under it, so whatever follows a moved concept is paired by its place.
        for id in old.ids() {
            pairing.pair(id, pairing.in_place(id));
        }
        let likeness = Likeness::new(old, new, pairing.added().filter(|&id| new[id].kind() != Kind::Term));
        for id in pairing.removed().filter(|&id| old[id].kind() != Kind::Term).collect_vec() {
            let successor = pairing
                .in_place(id)
                .or_else(|| pairing.most_alike(id, &likeness))
                .or_else(|| pairing.respelt(id, &likeness));
            pairing.pair(id, successor);
        }
        pairing
    }

    pub fn successor(&self, old: ConceptId) -> Option<ConceptId> {
        self.successors[old.index()]
    }

    pub fn pairs(&self) -> impl Iterator<Item = (ConceptId, ConceptId)> {
        self.old.ids().filter_map(|id| Some((id, self.successor(id)?)))
    }

    pub fn removed(&self) -> impl Iterator<Item = ConceptId> {
        self.old.ids().filter(|&id| self.successor(id).is_none())
    }

    pub fn added(&self) -> impl Iterator<Item = ConceptId> {
        self.new.ids().filter(|id| !self.is_taken[id.index()])
    }

    /// Whether the new concept is declared under what the old one's home has become.
    pub fn has_same_home(&self, old: ConceptId, new: ConceptId) -> bool {
        self.new_home(old) == Some(self.new[new].home)
    }

    fn pair(&mut self, old: ConceptId, new: Option<ConceptId>) {
        self.successors[old.index()] = new;
        new.iter().for_each(|new| self.is_taken[new.index()] = true);
    }

    /// `None` if its home is gone, and `Some(None)` at the top.
    fn new_home(&self, old: ConceptId) -> Option<Option<ConceptId>> {
        self.old[old].home.map_or(Some(None), |home| self.successor(home).map(Some))
    }

    fn in_place(&self, old: ConceptId) -> Option<ConceptId> {
        let new = *self.by_place.get(&(self.new_home(old)?, identity(&self.old[old])))?;
        (!self.is_taken[new.index()]).then_some(new)
    }

    fn can_be(&self, old: ConceptId, new: ConceptId) -> bool {
        !self.is_taken[new.index()] && self.old[old].kind() == self.new[new].kind()
    }

    fn most_alike(&self, id: ConceptId, likeness: &Likeness) -> Option<ConceptId> {
        let (old, marks) = (&self.old[id], likeness.marks(id));
        let alike = marks.iter().flat_map(|&mark| likeness.bearers(mark, self.new_home(id))).copied();
        let rank = |(new, shared): (ConceptId, usize)| {
            let concept = &self.new[new];
            let is_named = concept.key() == old.key() || concept.synonyms().any(|it| it.key == old.key());
            let has_code = concept.codes().any(|code| old.codes().contains(&code));
            let rank = (concept.key() == old.key(), self.has_same_home(id, new), shared, std::cmp::Reverse(new));
            (is_named || has_code || 2 * shared >= marks.len()).then_some((rank, new))
        };
        alike.filter(|&new| self.can_be(id, new)).counts().into_iter().filter_map(rank).max().map(|(_, new)| new)
    }

    /// A sibling whose name is the old one with a typo mended.
    fn respelt(&self, id: ConceptId, likeness: &Likeness) -> Option<ConceptId> {
        let siblings = likeness.respellings(id, self.new_home(id)?);
        siblings.filter(|&new| self.can_be(id, new)).min_by_key(|&new| self.new[new].name())
    }
}

fn identity(concept: &Concept) -> Key {
    concept.id().map_or(concept.key(), |id| id.key)
}
