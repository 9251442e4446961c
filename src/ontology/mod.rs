//! The concept graph. Each file is lowered to declarations on its own, and linking them is cheap.
//! Paths are views of the graph, and are never all listed.

pub mod cycles;
mod declaration;
mod link;
pub mod obo;
pub mod onto;
mod pattern;
mod resolve;

use std::borrow::Cow;

pub use declaration::{Declaration, Flag, Kind, Label, Numeric, NumericError, Reference, Relation, Site};
use itertools::Itertools;
pub use link::Source;
pub use pattern::{Matches, Pattern, PatternId, Visit};
pub use resolve::Unresolved;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tinyvec::{ArrayVec, TinyVec};

use crate::syntax::{Diagnostic, Key, Place, quote};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConceptId(u32);

impl ConceptId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Unlike a `SmallVec`, a short one is cloned with no loop.
pub type Concepts = TinyVec<[ConceptId; 5]>;

/// `Concepts::new()` is built on the stack and then copied, which stalls the processor.
pub const NO_CONCEPTS: Concepts = TinyVec::Inline(ArrayVec::from_array_empty([ConceptId(0); 5]));

#[derive(Debug, Default)]
pub struct Ontology {
    concepts: Vec<Concept>,
    /// By name, and OBO terms by id as well.
    by_name: FxHashMap<Key, Concepts>,
    uses: FxHashMap<ConceptId, Concepts>,
    /// The children that are characteristics. A group may have thousands of others.
    own_characteristics: FxHashMap<ConceptId, Concepts>,
    implied: FxHashMap<ConceptId, Vec<Implied>>,
    replacements: FxHashMap<ConceptId, ConceptId>,
    /// Each segment of each path that a declaration refers to, and what it names.
    pub mentions: Vec<(Place, ConceptId)>,
    pub problems: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Concept {
    /// Several if a group is opened again, or a project adds to a concept that it inherits.
    pub sites: SmallVec<[Site; 1]>,
    /// The concept that it is declared under.
    pub home: Option<ConceptId>,
    /// `home` first. There are no cycles.
    pub parents: Concepts,
    pub children: Concepts,
    /// Those of its declaration, which every walk of the graph asks for.
    kind: Kind,
    key: Key,
    identity: Key,
}

/// A value that a finding has by its very name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Implied {
    pub holder: ConceptId,
    pub value: ConceptId,
}

impl Concept {
    pub fn declarations(&self) -> impl DoubleEndedIterator<Item = &Declaration> {
        self.sites.iter().map(|site| &*site.declaration)
    }

    pub fn declaration(&self) -> &Declaration {
        &self.sites[0].declaration
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn name(&self) -> &str {
        &self.declaration().name.text
    }

    pub fn key(&self) -> Key {
        self.key
    }

    /// It stands for its path or its id. Unlike its number, it outlives the edits of other concepts.
    pub fn identity(&self) -> Key {
        self.identity
    }

    pub fn id(&self) -> Option<&Label> {
        self.declaration().id.as_ref()
    }

    /// A path segment may be its name or its id.
    pub fn is_called(&self, key: Key) -> bool {
        self.key == key || self.kind == Kind::Term && self.id().is_some_and(|id| id.key == key)
    }

    /// Where its name is first declared.
    pub fn place(&self) -> Place {
        self.sites[0].place(self.declaration().name.span)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.declarations().any(|declaration| declaration.flags.contains(flag))
    }

    pub fn synonyms(&self) -> impl Iterator<Item = &Label> {
        self.declarations().flat_map(|declaration| &declaration.synonyms)
    }

    /// Its name, and then its synonyms.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        std::iter::once(&self.declaration().name).chain(self.synonyms())
    }

    /// An OBO term's id first.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.id().into_iter().chain(self.declarations().flat_map(|it| &it.codes)).map(|code| &*code.text)
    }

    pub fn definition(&self) -> Option<&str> {
        self.declarations().rev().find_map(|declaration| declaration.definition.as_deref())
    }

    pub fn numeric(&self) -> Option<&Numeric> {
        self.declarations().rev().find_map(|declaration| declaration.numeric.as_deref())
    }

    /// The role of its values. A characteristic that declares none is its own role.
    pub fn role(&self) -> &str {
        let declared = self.declarations().rev().find_map(|declaration| declaration.role.as_deref());
        declared.unwrap_or_else(|| if self.kind() == Kind::Characteristic { self.name() } else { "value" })
    }

    /// Its names are looked for in text. Of the groups, only the top ones are: "complaints" is a word, and the
    /// folder "Pains" must not hide the symptom "Pain".
    pub fn is_term(&self) -> bool {
        let named = match self.kind() {
            Kind::Group => self.home.is_none(),
            Kind::Values | Kind::Number => false,
            _ => true,
        };
        named && !self.has(Flag::Deprecated)
    }
}

impl std::ops::Index<ConceptId> for Ontology {
    type Output = Concept;

    fn index(&self, id: ConceptId) -> &Concept {
        &self.concepts[id.index()]
    }
}

impl Ontology {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ConceptId> + use<> {
        (0..self.concepts.len() as u32).map(ConceptId)
    }

    pub fn roots(&self) -> impl Iterator<Item = ConceptId> {
        let is_root =
            |concept: &Concept| concept.parents.is_empty() || concept.home.is_none() && concept.kind() != Kind::Term;
        self.ids().filter(move |&id| is_root(&self[id]))
    }

    /// The concepts of this name or id.
    pub fn named(&self, key: Key) -> &[ConceptId] {
        self.by_name.get(&key).map_or(&[], |ids| ids)
    }

    /// The sets and values that it takes in with `use`.
    pub fn uses(&self, id: ConceptId) -> &[ConceptId] {
        self.uses.get(&id).map_or(&[], |ids| ids)
    }

    pub fn replacement(&self, id: ConceptId) -> Option<ConceptId> {
        self.replacements.get(&id).copied()
    }

    /// The values that a finding implies: its own, or else those of the nearest finding above it.
    pub fn implied(&self, id: ConceptId) -> &[Implied] {
        self.homes(id).find_map(|id| self.implied.get(&id)).map_or(&[], |implied| implied)
    }

    /// The concept, the one that it is declared under, and so on up.
    pub fn homes(&self, id: ConceptId) -> impl Iterator<Item = ConceptId> {
        std::iter::successors(Some(id), |&id| self[id].home)
    }

    /// The concept and all above it, by any parent, the nearest first.
    pub fn lineage(&self, id: ConceptId) -> Vec<ConceptId> {
        spread(id, |id| self[id].parents.iter().copied())
    }

    /// Its own characteristics and the inherited ones that no nearer one of the same name hides.
    pub fn characteristics(&self, id: ConceptId) -> Vec<ConceptId> {
        let mut found: Vec<ConceptId> = Vec::new();
        // What a finding says of itself with `is` comes before what its folder says.
        for owner in spread(id, |id| self[id].parents.iter().rev().copied()) {
            for &child in self.own_characteristics.get(&owner).into_iter().flatten() {
                if found.iter().all(|&nearer| self[nearer].key() != self[child].key()) {
                    found.push(child);
                }
            }
        }
        found
    }

    /// What can follow it in a path: its children, a finding's inherited characteristics, and shared values.
    pub fn members(&self, id: ConceptId) -> Cow<'_, [ConceptId]> {
        let inherits = matches!(self[id].kind(), Kind::Group | Kind::Symptom | Kind::Factor | Kind::Disease);
        if !inherits && self.uses(id).is_empty() {
            return Cow::Borrowed(&self[id].children);
        }
        let is_set = |id: ConceptId| self[id].kind() == Kind::Values;
        let mut members = if inherits { self.characteristics(id) } else { Vec::new() };
        for set in spread(id, |id| self.uses(id).iter().copied().filter(|&used| is_set(used))) {
            members.extend(self[set].children.iter().filter(|&&child| self[child].kind() != Kind::Characteristic));
            members.extend(self.uses(set).iter().filter(|&&used| !is_set(used)));
        }
        Cow::Owned(members)
    }

    /// Every value that a characteristic or a simple symptom can have.
    pub fn values(&self, holder: ConceptId) -> Vec<ConceptId> {
        let is_value = |id: &ConceptId| matches!(self[*id].kind(), Kind::Value | Kind::Number | Kind::Term);
        spread(holder, |id| self.members(id).iter().copied().filter(is_value).collect_vec()).split_off(1)
    }

    /// The path at which it is declared, or an OBO term's id.
    pub fn path(&self, id: ConceptId) -> String {
        self.path_ending(id, usize::MAX)
    }

    /// The last `length` segments of its path.
    pub fn path_ending(&self, id: ConceptId, length: usize) -> String {
        match self[id].id() {
            Some(id) => id.text.to_string(),
            None => self.homes(id).take(length).collect_vec().iter().rev().map(|&id| quote(self[id].name())).join("/"),
        }
    }
}

/// `start` and all that can be reached from it, each once, the nearest first.
fn spread<I: IntoIterator<Item = ConceptId>>(start: ConceptId, next: impl Fn(ConceptId) -> I) -> Vec<ConceptId> {
    /// Up to this many, searching the list is quicker than hashing.
    const FEW: usize = 32;
    let (mut found, mut seen, mut at) = (vec![start], FxHashSet::default(), 0);
    while let Some(&id) = found.get(at) {
        for id in next(id) {
            if !found.iter().take(FEW).contains(&id) && (found.len() < FEW || seen.insert(id)) {
                found.push(id);
            }
        }
        at += 1;
    }
    found
}
