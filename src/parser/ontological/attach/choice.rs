//! Whether a given head can take a term where it stands.

use super::{Head, LOOK_BACK, Linker, key_of};
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Licence, Reason};
use crate::rules::{Reach, Rule, RuleId, Side};
use crate::syntax::Key;
use crate::terms::{Meaning, Term};
use crate::text::Case;

/// A link that could be made.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub head: Head,
    pub preposition: Option<usize>,
    pub licence: Licence,
}

/// A term that looks for its head by one preposition, or by none.
#[derive(Clone, Copy)]
pub(super) struct Tail {
    pub at: usize,
    pub preposition: Option<usize>,
    key: Option<Key>,
    /// Most heads have none of these rules, which is far quicker to tell than which rule links the two.
    rules: u64,
}

impl Tail {
    pub fn has_rules(&self) -> bool {
        self.rules != 0
    }
}

impl Linker<'_> {
    pub(super) fn tail(&self, at: usize, preposition: Option<usize>) -> Tail {
        let key = key_of(&self.tree.terms, preposition);
        Tail { at, preposition, key, rules: self.model.rules_for(self.term(at), key) }
    }

    pub(super) fn by_agreement(&self, head: Head, at: usize) -> Option<Choice> {
        let agreed = || {
            self.model.membership(head.owner, self.term(at), Reason::Agreement, |concept, _| {
                self.model.rules.fit(concept).kind != Kind::Number
            })
        };
        self.by_rule(head, self.tail(at, None), |_, it| it.holder.is_some())
            .or_else(|| Some(Choice { head, preposition: None, licence: agreed()? }))
    }

    /// A unit with no number needs a preposition, and a number with no unit must not count the noun after it.
    pub(super) fn is_plausible(&self, at: usize, concept: ConceptId, preposition: Option<usize>) -> bool {
        let term = self.term(at);
        let Some(quantity) = term.quantity.as_ref().filter(|_| self.model.rules.fit(concept).is_numeric) else {
            return true;
        };
        let counts =
            |next: &Term| next.clause == term.clause && next.is_unknown_noun() && next.grammar.noun.has(Case::Gen);
        let preposition = preposition.or(self.phrases[at].preposition);
        if quantity.bare {
            preposition.is_some()
        } else {
            quantity.unit.is_some() || quantity.over.is_some() || !self.tree.terms.get(at + 1).is_some_and(counts)
        }
    }

    pub(super) fn by_rule(
        &self,
        head: Head,
        tail @ Tail { at, .. }: Tail,
        accepts: impl Fn(&Rule, &Licence) -> bool,
    ) -> Option<Choice> {
        let side = if head.term < at { Side::After } else { Side::Before };
        self.licensed(head, tail, |_, rule, licence| {
            rule.order.is_none_or(|order| order == side)
                && (rule.reach == Reach::Record || self.distance(head.term, at) <= rule.reach)
                && accepts(rule, licence)
        })
    }

    pub(super) fn licensed(
        &self,
        head: Head,
        Tail { at, preposition, key, rules }: Tail,
        accepts: impl Fn(RuleId, &Rule, &Licence) -> bool,
    ) -> Option<Choice> {
        if self.model.rules.fit(head.concept).heads.bits() & rules == 0
            || self.model.measures_other(self.text, self.tree, head.term, at)
        {
            return None;
        }
        let licence = self.model.licence(self.text, self.tree, head, at, |id, rule, licence| {
            rule.allows(key, self.term(at).grammar.cells())
                && accepts(id, rule, licence)
                && licence.concept.is_none_or(|concept| self.is_plausible(at, concept, preposition))
        });
        licence.map(|licence| Choice { head, preposition, licence })
    }

    pub(super) fn distance(&self, a: usize, b: usize) -> Reach {
        let (first, last) = (a.min(b), a.max(b));
        let light = |at: usize| {
            !matches!(self.term(at).meaning, Meaning::Concept | Meaning::Unknown)
                || !self.term(at).grammar.is_noun()
                || self.phrases[at].noun == Some(last)
        };
        match (self.term(first), self.term(last)) {
            (a, b) if a.sentence != b.sentence => Reach::Record,
            (a, b) if a.clause != b.clause => Reach::Sentence,
            _ if last - first <= LOOK_BACK && (first + 1..last).all(light) => Reach::Adjacent,
            _ => Reach::Clause,
        }
    }
}
