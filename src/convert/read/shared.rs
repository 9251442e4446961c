//! Folds the repeated parts of a tree into shared value sets.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::{Entry, Field, Vocabulary};
use crate::ontology::Kind;
use crate::syntax::Key;

#[derive(Debug)]
pub struct Tree {
    pub kind: Kind,
    pub name: String,
    pub synonyms: Vec<String>,
    pub is_normal: bool,
    pub children: Vec<Tree>,
    /// The index of the child of each kind and name.
    by_name: FxHashMap<(u8, Key), usize>,
}

impl Tree {
    pub fn new(kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.split_whitespace().join(" "),
            synonyms: Vec::new(),
            is_normal: false,
            children: Vec::new(),
            by_name: FxHashMap::default(),
        }
    }

    /// The child of this kind and name, which is added if it is new.
    pub fn child(&mut self, kind: Kind, name: &str) -> &mut Self {
        let at = *self.by_name.entry((kind as u8, Key::of(name))).or_insert_with(|| {
            self.children.push(Self::new(kind, name));
            self.children.len() - 1
        });
        &mut self.children[at]
    }

    pub fn add_synonyms(&mut self, synonyms: Vec<String>) {
        self.synonyms.extend(synonyms.iter().map(|synonym| synonym.split_whitespace().join(" ")));
    }

    pub fn merge(&mut self, other: Self) {
        let child = self.child(other.kind, &other.name);
        child.is_normal |= other.is_normal;
        child.synonyms.extend(other.synonyms);
        other.children.into_iter().for_each(|it| child.merge(it));
    }

    fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Value | Kind::Number)
    }

    fn values(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.is_value())
    }

    fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// The same for values that differ only in the order of their parts.
    fn digest(&self) -> Key {
        let synonyms = self.synonyms.iter().sorted().dedup().collect_vec();
        let children = self.children.iter().map(Self::digest).sorted().collect_vec();
        Key::exact(&format!("{:?}", (self.kind, &self.name, self.is_normal, synonyms, children)))
    }

    fn digest_of_values(&self) -> Key {
        Key::exact(&format!("{:?}", self.values().map(Self::digest).sorted().collect_vec()))
    }
}

/// What may be shared: all the values of a characteristic or a symptom, or one value with those below it.
struct Part<'a> {
    name: &'a str,
    values: Vec<&'a Tree>,
    count: usize,
}

#[derive(Default)]
struct Sharing<'a> {
    /// In the order in which they are first met.
    parts: Vec<(Key, Part<'a>)>,
    index: FxHashMap<Key, usize>,
    /// The id to `use` for each repeated part that has been declared.
    declared: FxHashMap<Key, String>,
    vocabulary: Vocabulary,
}

/// The trees as concepts, with each repeated part declared once and taken in by `use`.
pub fn folded(roots: &[Tree]) -> Vocabulary {
    let mut sharing = Sharing::default();
    roots.iter().for_each(|root| sharing.count(root));
    let mut names: FxHashSet<Key> = roots.iter().map(|root| Key::of(&root.name)).collect();
    let repeated = sharing.parts.iter().filter(|(_, part)| part.count > 1);
    let mut repeated = repeated.map(|(digest, part)| (*digest, part.name, part.values.clone())).collect_vec();
    // The largest first, so that a branch that is also used on its own stays in its tree.
    repeated.sort_by_cached_key(|(_, _, values)| Reverse(values.iter().map(|value| value.size()).sum::<usize>()));
    for (digest, name, values) in repeated {
        if !sharing.declared.contains_key(&digest) {
            let mut numbered = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
            let name = numbered.find(|name| names.insert(Key::of(name))).unwrap_or_default();
            let set = sharing.add("", &Tree::new(Kind::Values, &name));
            values.iter().for_each(|value| sharing.declare(&set, value));
            sharing.declared.insert(digest, set);
        }
    }
    roots.iter().for_each(|root| sharing.declare("", root));
    sharing.vocabulary
}

impl<'a> Sharing<'a> {
    /// What stands inside a repeat is not counted again.
    fn count(&mut self, tree: &'a Tree) {
        let is_new = if tree.is_value() {
            tree.children.is_empty() || self.note(tree.digest(), &tree.name, vec![tree])
        } else {
            tree.values().map(Tree::size).sum::<usize>() < 2
                || self.note(tree.digest_of_values(), &tree.name, tree.values().collect())
        };
        tree.children.iter().filter(|child| is_new || !child.is_value()).for_each(|child| self.count(child));
    }

    /// Counts a part, and tells whether it is the first of its kind.
    fn note(&mut self, digest: Key, name: &'a str, values: Vec<&'a Tree>) -> bool {
        let at = *self.index.entry(digest).or_insert_with(|| {
            self.parts.push((digest, Part { name, values, count: 0 }));
            self.parts.len() - 1
        });
        self.parts[at].1.count += 1;
        self.parts[at].1.count == 1
    }

    fn declare(&mut self, parent: &str, tree: &Tree) {
        let digest = tree.is_value().then(|| tree.digest());
        if digest.is_some_and(|digest| self.take_in(parent, digest)) {
            return;
        }
        let id = self.add(parent, tree);
        let is_repeated = |digest: &Key| self.index.get(digest).is_some_and(|&at| self.parts[at].1.count > 1);
        self.declared.extend(digest.filter(is_repeated).map(|digest| (digest, id.clone())));
        let has_set = !tree.is_value() && self.take_in(&id, tree.digest_of_values());
        tree.children.iter().filter(|child| !(has_set && child.is_value())).for_each(|child| self.declare(&id, child));
    }

    /// Makes `user` use the part, if that has been declared.
    fn take_in(&mut self, user: &str, digest: Key) -> bool {
        self.declared.get(&digest).is_some_and(|used| self.vocabulary.entry(user, String::new).add(Field::Uses, used))
    }

    fn add(&mut self, parent: &str, tree: &Tree) -> String {
        let mut id = Entry::path_id(parent, &tree.name);
        if self.vocabulary.find(&id).is_some() {
            id = format!("{id} ({})", tree.kind);
        }
        let entry = self.vocabulary.entry(&id, || id[1..].to_owned());
        entry.add(Field::Name, &tree.name);
        entry.add(Field::Kind, tree.kind.to_string());
        entry.add(Field::Parents, parent);
        entry.add(Field::Flags, if tree.is_normal { "normal" } else { "" });
        tree.synonyms.iter().for_each(|synonym| _ = entry.add(Field::Synonyms, synonym));
        id
    }
}
