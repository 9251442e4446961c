//! Whether the ontology and the rules let two terms be linked, wherever they stand.

use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Reason, Tree};
use crate::rules::{Action, End, Rule, RuleId};
use crate::syntax::Key;
use crate::terms::Term;
use crate::text::{TokenKind, normal};

/// A term that can take tails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub term: usize,
    pub concept: ConceptId,
    /// The finding whose characteristics its tails are filed under: itself, or the one that it hangs from.
    pub owner: ConceptId,
}

/// How a tail is read if it is linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Licence {
    pub reason: Reason,
    /// `None` for a noun that the ontology lacks.
    pub concept: Option<ConceptId>,
    pub holder: Option<ConceptId>,
}

impl Head {
    pub fn of(term: usize, concept: ConceptId) -> Self {
        Self { term, concept, owner: concept }
    }
}

impl Model {
    /// The first `attach` rule that joins the paths, kinds and words of the two terms, and that `accepts` takes.
    /// This is also what settles a term that has several places in the ontology.
    pub fn licence(
        &self,
        text: &str,
        tree: &Tree,
        head: Head,
        tail: usize,
        accepts: impl Fn(RuleId, &Rule, &Licence) -> bool,
    ) -> Option<Licence> {
        let (rules, term) = (&*self.rules, &tree.terms[tail]);
        let (heads, owner) = (&rules.fit(head.concept).heads, rules.fit(head.owner));
        let mut best: Option<(RuleId, Licence)> = None;
        let mut offer = |id: RuleId, concept, holder| {
            let (rule, licence) = (&rules[id], Licence { reason: Reason::Rule(id), concept, holder });
            // Under "worse", a value that "worse" can have itself is its own, and no other characteristic's.
            let better = best.is_none_or(|(first, _)| id < first || id == first && holder == Some(head.concept));
            let worded = || {
                self.has_word(text, tree, &rule.head, &tree.terms[head.term])
                    && self.has_word(text, tree, &rule.tail, term)
            };
            if better && rule.action == Action::Attach && accepts(id, rule, &licence) && worded() {
                best = Some((id, licence));
            }
        };
        let filed = |id: RuleId| owner.holder_named(rules[id].filed_as.as_ref()?.key);
        for &concept in &term.concepts {
            let fit = rules.fit(concept);
            if heads.bits() & fit.tails.bits() == 0 {
                continue;
            }
            for (holder, tails) in fit.slots_of(owner) {
                for id in heads.common(tails).filter(|&id| rules[id].filed_as.is_none()) {
                    offer(id, Some(concept), Some(holder));
                }
            }
            let stands_alone = fit.is_finding || fit.kind == Kind::Characteristic && owner.holders.contains(&concept);
            for id in heads.common(&fit.tails) {
                match filed(id) {
                    Some(holder) => offer(id, Some(concept), Some(holder)),
                    None if stands_alone && rules[id].filed_as.is_none() => offer(id, Some(concept), None),
                    None => {}
                }
            }
        }
        if term.is_unknown_noun() {
            let open = heads.iter().filter(|&id| rules[id].tail.unknown);
            open.for_each(|id| filed(id).into_iter().for_each(|holder| offer(id, None, Some(holder))));
        }
        best.map(|(_, licence)| licence)
    }

    /// The [bits](crate::rules::RuleSet::bits) of the rules that could take the term by this preposition.
    pub(super) fn rules_for(&self, tail: &Term, preposition: Option<Key>) -> u64 {
        let rules = &*self.rules;
        let any = if tail.concepts.is_empty() { u64::MAX } else { 0 };
        let tails = tail.concepts.iter().fold(any, |bits, &concept| bits | rules.fit(concept).tails.bits());
        tails & rules.vias.allowing(preposition, tail.grammar.cells())
    }

    /// How a term is a value of `owner` with no rule at all, by the first of its characteristics that `accepts` takes.
    pub fn membership(
        &self,
        owner: ConceptId,
        term: &Term,
        reason: Reason,
        accepts: impl Fn(ConceptId, ConceptId) -> bool,
    ) -> Option<Licence> {
        term.concepts.iter().find_map(|&concept| {
            let mut slots = self.rules.fit(concept).slots_of(self.rules.fit(owner));
            let (holder, _) = slots.find(|&(holder, _)| accepts(concept, holder))?;
            Some(Licence { reason, concept: Some(concept), holder: Some(holder) })
        })
    }

    /// The first finding that the term can name.
    pub fn finding_in(&self, term: &Term) -> Option<ConceptId> {
        let find = || term.concepts.iter().copied().find(|&concept| self.rules.fit(concept).is_finding);
        (!term.kinds.is_disjoint(Kind::FINDINGS)).then(find)?
    }

    pub fn concept_in(&self, term: &Term, kind: Kind) -> Option<ConceptId> {
        let find = || term.concepts.iter().copied().find(|&concept| self.rules.fit(concept).kind == kind);
        term.kinds.contains(kind).then(find)?
    }

    #[inline]
    pub(super) fn has_word(&self, text: &str, tree: &Tree, end: &End, term: &Term) -> bool {
        end.words.is_empty() || self.has_any(text, tree, &end.word_keys, term)
    }

    fn has_any(&self, text: &str, tree: &Tree, keys: &[Key], term: &Term) -> bool {
        let tokens = term.tokens.iter().map(|&token| tree.tokens[token as usize]);
        let written = tokens.filter(|it| !matches!(it.kind, TokenKind::Sign(_))).map(|it| it.text(text));
        // A number holds the first name of its unit, however that is written.
        let unit = term.quantity.as_ref().and_then(|it| Some(&*it.unit.as_ref()?.name));
        let mut words = written.chain(unit).map(|it| self.language().word(&normal(it)));
        words
            .any(|word| word.readings.iter().map(|it| it.key).chain([word.capitals_key()]).any(|it| keys.contains(&it)))
    }
}

impl Tree {
    pub(in crate::parser) fn link(&mut self, head: usize, tail: usize, preposition: Option<usize>, licence: Licence) {
        let Licence { reason, concept, holder } = licence;
        self.terms[tail].concept = concept;
        self.links.push(crate::parser::Link { head, tail, preposition, holder, reason, shared: false });
    }
}
