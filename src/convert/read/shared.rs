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
}

impl Tree {
    pub fn new(kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.split_whitespace().join(" "),
            synonyms: Vec::new(),
            is_normal: false,
            children: Vec::new(),
        }
    }

    /// The child of this kind and name, which is added if it is new.
    pub fn child(&mut self, kind: Kind, name: &str) -> &mut Self {
        let key = Key::of(name);
        let at = self.children.iter().position(|it| it.kind == kind && Key::of(&it.name) == key).unwrap_or_else(|| {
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
    fn print(&self) -> Key {
        let synonyms = self.synonyms.iter().sorted().dedup().collect_vec();
        let children = self.children.iter().map(Self::print).sorted().collect_vec();
        Key::exact(&format!("{:?}", (self.kind, &self.name, self.is_normal, synonyms, children)))
    }

    fn print_of_values(&self) -> Key {
        Key::exact(&format!("{:?}", self.values().map(Self::print).sorted().collect_vec()))
    }
}

/// What may be shared: all the values of a characteristic or a symptom, or one value with those below it.
struct Part<'a> {
    name: &'a str,
    values: Vec<&'a Tree>,
    count: usize,
}

#[derive(Default)]
struct Folder<'a> {
    /// In the order in which they are first met.
    parts: Vec<(Key, Part<'a>)>,
    index: FxHashMap<Key, usize>,
    /// The id to `use` for each repeated part that has been declared.
    declared: FxHashMap<Key, String>,
    vocabulary: Vocabulary,
}

pub fn folded(roots: &[Tree]) -> Vocabulary {
    let mut folder = Folder::default();
    roots.iter().for_each(|root| folder.count(root));
    let mut names: FxHashSet<Key> = roots.iter().map(|root| Key::of(&root.name)).collect();
    let repeated = folder.parts.iter().filter(|(_, part)| part.count > 1);
    let mut repeated = repeated.map(|(print, part)| (*print, part.name, part.values.clone())).collect_vec();
    // The largest first, so that a branch that is also used on its own stays in its tree.
    repeated.sort_by_cached_key(|(_, _, values)| Reverse(values.iter().map(|value| value.size()).sum::<usize>()));
    for (print, name, values) in repeated {
        if !folder.declared.contains_key(&print) {
            let mut numbered = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
            let name = numbered.find(|name| names.insert(Key::of(name))).unwrap_or_default();
            let set = folder.add("", &Tree::new(Kind::Values, &name));
            values.iter().for_each(|value| folder.declare(&set, value));
            folder.declared.insert(print, set);
        }
    }
    roots.iter().for_each(|root| folder.declare("", root));
    folder.vocabulary
}

impl<'a> Folder<'a> {
    /// What stands inside a repeat is not counted again.
    fn count(&mut self, tree: &'a Tree) {
        let is_new = if tree.is_value() {
            tree.children.is_empty() || self.note(tree.print(), &tree.name, vec![tree])
        } else {
            tree.values().map(Tree::size).sum::<usize>() < 2
                || self.note(tree.print_of_values(), &tree.name, tree.values().collect())
        };
        tree.children.iter().filter(|child| is_new || !child.is_value()).for_each(|child| self.count(child));
    }

    fn note(&mut self, print: Key, name: &'a str, values: Vec<&'a Tree>) -> bool {
        let at = *self.index.entry(print).or_insert_with(|| {
            self.parts.push((print, Part { name, values, count: 0 }));
            self.parts.len() - 1
        });
        self.parts[at].1.count += 1;
        self.parts[at].1.count == 1
    }

    fn declare(&mut self, parent: &str, tree: &Tree) {
        let print = tree.is_value().then(|| tree.print());
        if print.is_some_and(|print| self.take_in(parent, print)) {
            return;
        }
        let id = self.add(parent, tree);
        let is_repeated = |print: &Key| self.index.get(print).is_some_and(|&at| self.parts[at].1.count > 1);
        self.declared.extend(print.filter(is_repeated).map(|print| (print, id.clone())));
        let has_set = !tree.is_value() && self.take_in(&id, tree.print_of_values());
        tree.children.iter().filter(|child| !(has_set && child.is_value())).for_each(|child| self.declare(&id, child));
    }

    fn take_in(&mut self, user: &str, print: Key) -> bool {
        self.declared.get(&print).is_some_and(|used| self.vocabulary.entry(user, String::new).add(Field::Uses, used))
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
