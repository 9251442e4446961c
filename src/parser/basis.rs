//! What the parse of some terms rests on, as a hash that knows concepts and rules by name and not by number.
//!
//! Whatever linking or extraction asks of a concept or a rule must be hashed here.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::Model;
use crate::ontology::ConceptId;
use crate::rules::{End, Fit, Rule, RuleSet, Rules};
use crate::syntax::{Digest, Key};

impl Model {
    /// Two models with the same basis for the concepts of some terms make the same of those terms. The hybrid parser
    /// rests on too much to have one.
    pub fn basis(&self, concepts: &[ConceptId]) -> Option<Key> {
        let (rules, bases) = (&*self.rules, self.trained.is_none().then(|| self.bases())?);
        // A rule does nothing in a text that has none of its tails.
        let mut live = bases.for_unknown_nouns.clone();
        concepts.iter().for_each(|&concept| live.unite(&rules.fit(concept).tails));
        let mut digest = Digest::of(rules.gist);
        live.iter().for_each(|rule| digest.add(bases.rules[rule.0 as usize]));
        for &concept in concepts {
            digest.add(bases.concepts[concept.index()].get_or_init(|| self.concept_basis(bases, concept)));
            rules.fit(concept).heads.common(&live).for_each(|rule| digest.add(rules[rule].origin.identity));
        }
        Some(digest.key())
    }

    fn bases(&self) -> &Bases {
        self.bases.get_or_init(|| Bases {
            rules: self.rules.links.iter().map(rule_basis).collect(),
            for_unknown_nouns: self.rules.ids().filter(|&rule| self.rules[rule].tail.unknown).collect(),
            slots: self.slot_bases(),
            concepts: self.ontology.ids().map(|_| OnceLock::new()).collect(),
        })
    }

    /// The values of one set mostly share their slots, of which they may have hundreds.
    fn slot_bases(&self) -> Vec<Key> {
        let slots = self.ontology.ids().map(|id| &self.rules.fit(id).slots);
        let runs = slots.dedup_by_with_count(|a, b| Arc::ptr_eq(a, b)).flat_map(|(count, slots)| {
            let named =
                slots.iter().map(|(holder, tails)| (self.ontology[*holder].identity(), names(&self.rules, tails)));
            std::iter::repeat_n(Digest::of_all(named), count)
        });
        runs.collect()
    }

    fn concept_basis(&self, bases: &Bases, id: ConceptId) -> Key {
        let (ontology, rules) = (&*self.ontology, &*self.rules);
        let Fit { kind, flags, is_finding, is_numeric, tails, holders, implied, .. } = rules.fit(id);
        let identity = |concept: ConceptId| ontology[concept].identity();
        Digest::of((
            (kind, flags, is_finding, is_numeric),
            (ontology[id].name(), Digest::of_all(ontology[id].synonyms().map(|label| label.key))),
            Digest::of_all(ontology.lineage(id).into_iter().map(identity)),
            names(rules, tails),
            bases.slots[id.index()],
            Digest::of_all(holders.iter().map(|&it| (identity(it), rules.fit(it).kind, rules.fit(it).flags))),
            Digest::of_all(
                implied.iter().map(|it| (identity(it.holder), identity(it.value), ontology[it.value].name())),
            ),
            Digest::of_all(rules.inner_patterns().map(|pattern| rules.is_match(pattern, id))),
        ))
        .key()
    }
}

#[derive(Debug)]
pub(super) struct Bases {
    rules: Vec<Key>,
    for_unknown_nouns: RuleSet,
    /// These two are by concept.
    slots: Vec<Key>,
    concepts: Vec<OnceLock<Key>>,
}

fn names(rules: &Rules, set: &RuleSet) -> Key {
    Digest::of_all(set.iter().map(|rule| rules[rule].origin.identity))
}

/// Its paths and kinds count only by the concepts that they take.
fn rule_basis(Rule { origin, action, head, tail, via, filed_as, order, reach, shared }: &Rule) -> Key {
    let end = |End { words, word_keys, unknown, patterns: _, kinds: _ }: &End| {
        Digest::of((words.len(), word_keys, unknown)).key()
    };
    let filed_as = filed_as.as_ref().map(|name| name.key);
    Digest::of((origin.identity, action, end(head), end(tail), via, filed_as, order, reach, shared)).key()
}
