//! Denials of one circumstance, to which the text opposes another: "no pain at rest, only on exertion".

use std::ops::Range;

use super::scope::{LONGEST_SCOPE, Scope};
use crate::ontology::Flag;
use crate::rules::CueRole;
use crate::terms::{Meaning, Term};
use crate::text::Pos;

impl Scope<'_> {
    /// The values that are denied in place of a covered finding, if its sentence goes on to affirm others.
    pub fn opposed_values(&self, finding: usize) -> Option<Vec<usize>> {
        if !(self.denies() && self.rule.has_contrast) {
            return None;
        }
        let later = (finding + 1..self.tree.terms.len()).take(LONGEST_SCOPE);
        let later =
            later.take_while(|&at| self.term(at).sentence == self.term(finding).sentence && !self.is_finding(at));
        let mut values: Vec<usize> =
            later.filter(|&at| self.holder(at).is_some() && self.owner(at) == finding).collect();
        let last = |index: usize| values[..index].last().copied().unwrap_or(finding);
        let turn = (0..values.len()).find(|&index| self.turns(last(index), values[index]))?;
        let (affirmed, rules) = (values.split_off(turn), &self.model.rules);
        // A site stays with its finding, unless it is opposed to another.
        values.retain(|&at| {
            affirmed.iter().any(|&other| self.holder(other) == self.holder(at))
                || self.holder(at).is_some_and(|holder| !rules.fit(holder).flags.contains(Flag::Required))
        });
        Some(values)
    }

    /// The denial ends between a finding or a value and the `next` value, which no other cue speaks of.
    fn turns(&self, last: usize, next: usize) -> bool {
        let (start, clause) = (self.terms.end.max(last + 1), self.clause_of(next));
        if next < start {
            return false;
        }
        let tokens = |terms: Range<usize>| self.term(terms.start).own.start..self.term(terms.end - 1).own.end;
        let is_light = |at: usize| {
            self.owner(at) == self.owner(next) || !matches!(self.term(at).meaning, Meaning::Concept | Meaning::Unknown)
        };
        let is_opposed =
            || clause.start >= start && self.holder(last).is_some() && self.is_opposed(last, clause.clone());
        (self.marks(CueRole::Contrast, tokens(start..next + 1)).next().is_some() || is_opposed())
            && (start..next).all(is_light)
            && !self.cues_in(tokens(start..clause.end)).iter().any(|it| it.role.gives_status())
    }

    /// The clause has nothing but values, one of them of the same sort or with its own verb. It is no further member of a
    /// list: it follows a cue that has closed its own clause, or has an adjective besides. "Кашля днём нет, ночью сильный".
    fn is_opposed(&self, value: usize, clause: Range<usize>) -> bool {
        let is_own = |at: usize| self.owner(at) == self.owner(value);
        let is_alike = |at: usize| self.holder(at) == self.holder(value);
        let is_adjective = |at: usize| {
            self.own[at].is_some_and(|link| link.preposition.is_none()) && self.term(at).grammar.is_adjective()
        };
        let introduces =
            |term: &Term| matches!(term.meaning, Meaning::Preposition(_)) || term.grammar.pos.contains(Pos::Det);
        let (is_closed, terms) = (value < self.terms.start, || clause.clone());
        let is_graded = terms().any(|at| !is_alike(at) && is_adjective(at));
        let has_verb = terms().any(|at| self.is_characteristic(at));
        (terms().any(is_alike) && (is_closed || is_graded) || is_closed && has_verb)
            && terms().all(|at| is_own(at) || introduces(self.term(at)))
    }
}
