//! Joins the declarations of all files into one graph.

use std::collections::hash_map::Entry;

use enumset::EnumSet;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::cycles::{self, Components};
use super::{Concept, ConceptId, Concepts, Implied, Kind, Ontology, Reference, Relation, Site};
use crate::syntax::{Diagnostic, Digest, Key, Place, Span};

/// The declarations of one file.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub sites: &'a [Site],
    /// It comes from a pack that the project extends. The project may add to its concepts.
    pub inherited: bool,
}

impl Ontology {
    /// Inherited sources come first.
    pub fn link(sources: &[Source]) -> Self {
        let mut ontology = Self::default();
        let declared = ontology.declare(sources);
        let references = || {
            let sites = declared.iter().filter(|(_, site)| !site.declaration.references.is_empty());
            sites.flat_map(|&(id, site)| site.declaration.references.iter().map(move |reference| (id, site, reference)))
        };
        // Each kind of reference may name its target by the edges of the kinds before it.
        let mut edges = Vec::new();
        for (id, site, reference) in references().filter(|(.., it)| matches!(it.relation, Relation::Is)) {
            let kinds = match ontology[id].kind() {
                Kind::Value | Kind::Values => Kind::Value | Kind::Values | Kind::Characteristic | Kind::Term,
                _ => Kind::FINDINGS | Kind::Group,
            };
            let Some(parent) = ontology.refer(site, reference, |it| kinds.contains(it.kind())) else { continue };
            if !ontology[id].parents.contains(&parent) {
                ontology.concepts[id.index()].parents.push(parent);
                ontology.adopt(parent, id);
                edges.push((parent, id, place(site, reference)));
            }
        }
        for (id, site, reference) in references().filter(|(.., it)| matches!(it.relation, Relation::Use)) {
            let kinds: EnumSet<Kind> = Kind::Values | Kind::Value | Kind::Term;
            let Some(used) = ontology.refer(site, reference, |it| kinds.contains(it.kind())) else { continue };
            ontology.uses.entry(id).or_default().push(used);
            edges.push((id, used, place(site, reference)));
        }
        ontology.break_cycles(&edges);
        for (id, site, reference) in references() {
            match reference.relation {
                Relation::Implies { .. } => ontology.imply(id, site, reference),
                Relation::ReplacedBy => {
                    let replacement = ontology.refer(site, reference, |_| true);
                    ontology.replacements.extend(replacement.map(|replacement| (id, replacement)));
                }
                Relation::Is | Relation::Use => {}
            }
        }
        ontology
    }

    fn declare<'a>(&mut self, sources: &[Source<'a>]) -> Vec<(ConceptId, &'a Site)> {
        let count = sources.iter().map(|source| source.sites.len()).sum();
        let mut declared: Vec<(ConceptId, &Site)> = Vec::with_capacity(count);
        let mut siblings = FxHashMap::default();
        self.concepts.reserve(count);
        self.by_name.reserve(count);
        siblings.reserve(count);
        for source in sources {
            let first = declared.len();
            for site in source.sites {
                let declaration = &site.declaration;
                let home = site.parent.map(|parent| declared[first + parent as usize].0);
                let key = declaration.id.as_ref().unwrap_or(&declaration.name).key;
                let id = match siblings.entry((home, key)) {
                    Entry::Vacant(entry) => entry.insert((self.add(site, home, key), source.inherited)).0,
                    Entry::Occupied(mut entry) => {
                        let (id, inherited) = *entry.get();
                        self.reopen(id, site, inherited && !source.inherited);
                        entry.insert((id, source.inherited)).0
                    }
                };
                declared.push((id, site));
            }
        }
        declared
    }

    fn add(&mut self, site: &Site, home: Option<ConceptId>, segment: Key) -> ConceptId {
        let id = ConceptId(self.concepts.len() as u32);
        let parents = home.into_iter().collect();
        let (kind, key) = (site.declaration.kind, site.declaration.name.key);
        self.concepts.push(Concept {
            sites: smallvec![site.clone()],
            home,
            parents,
            children: Concepts::new(),
            kind,
            key,
            identity: Digest::of((segment, home.map(|home| self[home].identity))).key(),
        });
        if let Some(home) = home {
            self.adopt(home, id);
        }
        let Site { declaration, .. } = site;
        let alias = declaration.id.as_ref().filter(|id| id.key != declaration.name.key);
        for label in std::iter::once(&declaration.name).chain(alias) {
            self.by_name.entry(label.key).or_default().push(id);
        }
        id
    }

    fn adopt(&mut self, parent: ConceptId, child: ConceptId) {
        self.concepts[parent.index()].children.push(child);
        if self[child].kind() == Kind::Characteristic {
            self.own_characteristics.entry(parent).or_default().push(child);
        }
    }

    fn reopen(&mut self, id: ConceptId, site: &Site, extends: bool) {
        let (concept, kind) = (&self[id], site.declaration.kind);
        if kind != concept.kind() || !(extends || matches!(kind, Kind::Group | Kind::Values | Kind::Term)) {
            let message = format!("`{}` is already declared here as a {}", concept.name(), concept.kind());
            let duplicate = Diagnostic::new("duplicate-concept", site.place(site.declaration.name.span), message);
            self.problems.push(duplicate.with_related(concept.place(), "first declared here"));
        }
        self.concepts[id.index()].sites.push(site.clone());
    }

    /// Resolves a reference, and notes either what it mentions or what is wrong with it.
    fn refer(&mut self, site: &Site, reference: &Reference, fits: impl Fn(&Concept) -> bool) -> Option<ConceptId> {
        if site.declaration.kind == Kind::Term {
            // OBO refers by id alone, often to an ontology that we don't have. `obo::Graph` knows which ids dangle.
            let key = reference.path[0].key;
            return self.named(key).iter().copied().find(|&id| self[id].id().is_some_and(|id| id.key == key));
        }
        let resolved = self.resolve(&reference.path, |id| fits(&self[id]));
        self.note(site, reference, resolved)
    }

    fn note(
        &mut self,
        site: &Site,
        reference: &Reference,
        resolved: Result<Concepts, super::Unresolved>,
    ) -> Option<ConceptId> {
        match resolved {
            Ok(chain) => {
                let places = reference.path.iter().map(|label| site.place(label.span));
                self.mentions.extend(places.zip(chain.iter().copied()));
                chain.last().copied()
            }
            Err(unresolved) => {
                let problem = unresolved.diagnostic(self, &reference.path, |span| site.place(span));
                self.problems.push(problem);
                None
            }
        }
    }

    fn imply(&mut self, finding: ConceptId, site: &Site, reference: &Reference) {
        let Relation::Implies { characteristic } = &reference.relation else { return };
        let mut holders = self.characteristics(finding);
        if let Some(label) = characteristic {
            let Some(&holder) = holders.iter().find(|&&holder| self[holder].key() == label.key) else {
                let message = format!("`{}` has no characteristic `{}`", self[finding].name(), label.text);
                let guess = crate::syntax::closest(&label.text, holders.iter().map(|&holder| self[holder].name()));
                let problem = Diagnostic::new("unknown-path", site.place(label.span), message).with_guess(guess);
                return self.problems.push(problem);
            };
            self.mentions.push((site.place(label.span), holder));
            holders = vec![holder];
        }
        let values: Vec<Vec<ConceptId>> = holders.iter().map(|&holder| self.values(holder)).collect();
        let holder_of = |value| values.iter().position(|values| values.contains(&value)).map(|at| holders[at]);
        let resolved = self.resolve(&reference.path, |value| holder_of(value).is_some());
        if let Some(value) = self.note(site, reference, resolved) {
            self.implied.entry(finding).or_default().extend(holder_of(value).map(|holder| Implied { holder, value }));
        }
    }

    /// Reports and removes the `is` and `use` edges that close a cycle, so that every walk ends.
    fn break_cycles(&mut self, edges: &[(ConceptId, ConceptId, Place)]) {
        let below = |id: ConceptId| self[id].children.iter().chain(self.uses(id)).map(move |lower| (id.0, lower.0));
        let components = Components::new(self.concepts.len(), &self.ids().flat_map(below).collect::<Vec<_>>());
        for &(upper, lower, place) in edges.iter().filter(|(upper, lower, _)| components.joins(upper.0, lower.0)) {
            // A cycle of OBO terms is reported by `obo::Graph`.
            if self[upper].kind() != Kind::Term || self[lower].kind() != Kind::Term {
                let message = cycles::message(self[upper].name(), self[lower].name(), upper == lower);
                self.problems.push(Diagnostic::new("cyclic-reference", place, message));
            }
            self.uses.entry(upper).or_default().retain(|id| *id != lower);
            if self[lower].home != Some(upper) {
                self.concepts[upper.index()].children.retain(|id| *id != lower);
                self.own_characteristics.entry(upper).or_default().retain(|id| *id != lower);
                self.concepts[lower.index()].parents.retain(|id| *id != upper);
            }
        }
    }
}

fn place(site: &Site, reference: &Reference) -> Place {
    site.place(Span { end: reference.path[reference.path.len() - 1].span.end, ..reference.path[0].span })
}
