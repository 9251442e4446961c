//! For each concept, the rules that it can be an end of. Two terms can be linked where their sets meet.

use std::hint::select_unpredictable;
use std::sync::Arc;

use enumset::EnumSet;
use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::{Action, End, Preposition, Rule, RuleId};
use crate::ontology::{ConceptId, Flag, Implied, Kind, Matches, Ontology};
use crate::sift;
use crate::syntax::Key;
use crate::text::{Case, Cells};

/// What the parser needs to know of a concept.
/// What is asked of every term fills the first line of the processor's cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Fit {
    pub kind: Kind,
    pub flags: EnumSet<Flag>,
    /// A symptom, a factor, a disease, or an OBO term that is no one's value.
    pub is_finding: bool,
    pub is_numeric: bool,
    /// A bit for each holder in `slots`, some of which share one.
    slot_bits: u64,
    pub heads: RuleSet,
    /// Those of them that are `join` rules.
    pub joins: RuleSet,
    /// The rules whose tail it is by some path.
    pub tails: RuleSet,
    /// Each characteristic or simple symptom that it is a value of, and the rules whose tail it is as that value. The
    /// values of one set mostly share them.
    pub slots: Arc<[(ConceptId, RuleSet)]>,
    /// Of a finding, what can hold its values: itself, the findings above it, and its characteristics.
    pub holders: Vec<ConceptId>,
    holder_names: Vec<Key>,
    /// As `slot_bits`, for `holders`.
    holder_bits: u64,
    /// Of a finding, the values that it has by its very name.
    pub implied: Box<[Implied]>,
}

impl Fit {
    /// The rules whose tail it is as a value of `holder`, if it is one.
    pub fn slot(&self, holder: ConceptId) -> Option<&RuleSet> {
        if !self.may_have_slot(holder) {
            return None;
        }
        self.slots.binary_search_by_key(&holder, |&(holder, _)| holder).ok().map(|at| &self.slots[at].1)
    }

    /// Those of the `owner`'s holders that it is a value of, in their order, each with its [slot](Self::slot).
    pub fn slots_of(&self, owner: &Self) -> impl Iterator<Item = (ConceptId, &RuleSet)> {
        let holders = if self.slot_bits & owner.holder_bits == 0 { &[][..] } else { &owner.holders };
        let likely = sift::places(holders, |&holder| self.may_have_slot(holder));
        likely.filter_map(|at| Some((holders[at], self.slot(holders[at])?)))
    }

    pub fn holder_named(&self, name: Key) -> Option<ConceptId> {
        self.holder_names.iter().position(|&it| it == name).map(|at| self.holders[at])
    }

    fn may_have_slot(&self, holder: ConceptId) -> bool {
        self.slot_bits & bit(holder) != 0
    }
}

fn bit(holder: ConceptId) -> u64 {
    1 << (holder.index() % 64)
}

pub fn fits(ontology: &Ontology, rules: &[Rule], matches: &Matches) -> Vec<Fit> {
    let heads = Ends::new(rules, matches, |rule| &rule.head);
    let tails = Ends::new(rules, matches, |rule| &rule.tail);
    let blank = |id: ConceptId| Fit {
        kind: ontology[id].kind(),
        flags: ontology[id].declarations().fold(EnumSet::empty(), |flags, it| flags | it.flags),
        is_finding: false,
        is_numeric: ontology[id].numeric().is_some(),
        heads: RuleSet::default(),
        joins: RuleSet::default(),
        tails: RuleSet::default(),
        slots: Arc::default(),
        slot_bits: 0,
        holders: Vec::new(),
        holder_names: Vec::new(),
        holder_bits: 0,
        implied: Box::default(),
    };
    let mut fits: Vec<Fit> = ontology.ids().map(blank).collect();
    // A pattern such as `Body/**` names a value by no characteristic, and so holds for every one of them.
    let mut unheld = vec![RuleSet::default(); fits.len()];
    let mut slots: Vec<Vec<(ConceptId, RuleSet)>> = vec![Vec::new(); fits.len()];
    for visit in matches.visits() {
        let fit = &mut fits[visit.concept.index()];
        let as_tail = tails.at(visit.state, fit.kind);
        fit.heads.unite(&heads.at(visit.state, fit.kind));
        fit.tails.unite(&as_tail);
        match visit.holder {
            None => unheld[visit.concept.index()].unite(&as_tail),
            Some(holder) => match slots[visit.concept.index()].iter_mut().rfind(|(known, _)| *known == holder) {
                Some((_, rules)) => rules.unite(&as_tail),
                None => slots[visit.concept.index()].push((holder, as_tail)),
            },
        }
    }
    let joins: RuleSet =
        (0..).map(RuleId).zip(rules).filter(|(_, it)| it.action != Action::Attach).map(|(id, _)| id).collect();
    let mut shared: Arc<[(ConceptId, RuleSet)]> = Arc::default();
    for (id, fit, mut slots, unheld) in izip!(ontology.ids(), &mut fits, slots, &unheld) {
        fit.joins = &fit.heads & &joins;
        slots.sort_unstable_by_key(|&(holder, _)| holder);
        slots.iter_mut().for_each(|(_, rules)| rules.unite(unheld));
        if *shared != *slots {
            shared = slots.into();
        }
        fit.slots = Arc::clone(&shared);
        fit.slot_bits = fit.slots.iter().fold(0, |bits, &(holder, _)| bits | bit(holder));
        fit.is_finding = Kind::FINDINGS.contains(fit.kind) && (fit.kind != Kind::Term || fit.slots.is_empty());
        if fit.is_finding {
            fit.implied = ontology.implied(id).into();
        }
        if fit.is_finding && fit.kind != Kind::Term {
            fit.holders.extend(ontology.homes(id).filter(|&home| ontology[home].kind() != Kind::Group));
            fit.holders.extend(ontology.characteristics(id));
            fit.holder_names = fit.holders.iter().map(|&holder| ontology[holder].key()).collect();
            fit.holder_bits = fit.holders.iter().fold(0, |bits, &holder| bits | bit(holder));
        }
        if fit.kind == Kind::Value && ontology.homes(id).any(|home| ontology[home].has(Flag::Normal)) {
            fit.flags |= Flag::Normal;
        }
    }
    fits
}

/// The heads or the tails of all rules, by what they ask of a concept.
struct Ends {
    by_state: Vec<RuleSet>,
    by_kind: Vec<RuleSet>,
}

impl Ends {
    fn new(rules: &[Rule], matches: &Matches, end: impl Fn(&Rule) -> &End) -> Self {
        let those = |holds: &dyn Fn(&End) -> bool| -> RuleSet {
            (0..).map(RuleId).zip(rules).filter(|(_, rule)| holds(end(rule))).map(|(id, _)| id).collect()
        };
        let by_state = matches.accepted().map(|accepted| {
            let accepted: Vec<_> = accepted.collect();
            those(&|end| end.patterns.is_empty() || end.patterns.iter().any(|it| accepted.binary_search(it).is_ok()))
        });
        let takes = |end: &End, kind| {
            end.kinds.contains(kind) || end.kinds.is_empty() && !(end.unknown && end.patterns.is_empty())
        };
        let by_kind = EnumSet::<Kind>::all().iter().map(|kind| those(&|end| takes(end, kind)));
        Self { by_state: by_state.collect(), by_kind: by_kind.collect() }
    }

    fn at(&self, state: u32, kind: Kind) -> RuleSet {
        &self.by_state[state as usize] & &self.by_kind[kind as usize]
    }
}

/// The [bits](RuleSet::bits) of the `attach` rules that allow each preposition, in each case.
#[derive(Debug)]
pub struct Vias {
    bare: ByCase,
    by_preposition: FxHashMap<Key, ByCase>,
    /// For a preposition that no rule names.
    otherwise: ByCase,
}

type ByCase = [u64; Case::VARIANTS.len()];

impl Vias {
    pub fn new(rules: &[Rule]) -> Self {
        let allowing = |preposition| {
            let mut bits = ByCase::default();
            for (at, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.action == Action::Attach) {
                let cases = Case::VARIANTS.iter().copied().filter(|&case| rule.allows(preposition, Cells::case(case)));
                cases.for_each(|case| bits[case as usize] |= 1 << (at % 64));
            }
            bits
        };
        let named = rules.iter().flat_map(|rule| &rule.via).filter_map(|via| match via.preposition {
            Preposition::Word(key, _) => Some(key),
            Preposition::None | Preposition::Any => None,
        });
        let by_preposition = named.unique().map(|it| (it, allowing(Some(it)))).collect();
        Self { bare: allowing(None), by_preposition, otherwise: allowing(Some(Key::exact(""))) }
    }

    /// Those that may [allow](Rule::allows) these.
    pub fn allowing(&self, preposition: Option<Key>, cells: Cells) -> u64 {
        let by_case = preposition.map_or(&self.bare, |key| self.by_preposition.get(&key).unwrap_or(&self.otherwise));
        let cells = if cells.is_empty() { Cells::ALL } else { cells };
        let cases = Case::VARIANTS.iter().zip(by_case);
        cases.fold(0, |all, (&case, &bits)| all | select_unpredictable(cells.has(case), bits, 0))
    }
}

/// A bit set that needs no allocation for the first 64 rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleSet {
    first: u64,
    rest: Option<Box<Rest>>,
}

/// Behind a thin pointer, which keeps the set small.
#[derive(Clone, Debug, PartialEq)]
struct Rest(Vec<u64>);

impl RuleSet {
    fn new(first: u64, rest: impl Iterator<Item = u64>) -> Self {
        let rest: Vec<u64> = rest.collect();
        Self { first, rest: (!rest.is_empty()).then(|| Box::new(Rest(rest))) }
    }

    fn rest(&self) -> &[u64] {
        self.rest.as_ref().map_or(&[], |rest| &rest.0)
    }

    /// A bit for each rule, some of which share one. Sets whose bits don't meet have no rule in common.
    pub fn bits(&self) -> u64 {
        self.rest().iter().fold(self.first, |bits, word| bits | word)
    }

    pub fn contains(&self, rule: RuleId) -> bool {
        let word = (rule.0 as usize / 64).checked_sub(1).map_or(Some(&self.first), |at| self.rest().get(at));
        word.is_some_and(|word| word >> (rule.0 % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = RuleId> {
        self.common(self)
    }

    /// The rules in both sets, in their order.
    pub fn common(&self, other: &Self) -> impl Iterator<Item = RuleId> {
        let (mut word, mut passed) = (self.first & other.first, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                (word, passed) = (self.rest().get(passed)? & other.rest().get(passed)?, passed + 1);
            }
            let rule = RuleId(64 * passed as u32 + word.trailing_zeros());
            word &= word - 1;
            Some(rule)
        })
    }

    pub fn unite(&mut self, other: &Self) {
        self.first |= other.first;
        if other.rest.is_some() {
            let pairs = self.rest().iter().copied().zip_longest(other.rest().iter().copied());
            *self = Self::new(self.first, pairs.map(|pair| pair.reduce(|a, b| a | b)));
        }
    }
}

impl std::ops::BitAnd for &RuleSet {
    type Output = RuleSet;

    fn bitand(self, other: Self) -> RuleSet {
        RuleSet::new(self.first & other.first, self.rest().iter().zip(other.rest()).map(|(a, b)| a & b))
    }
}

impl FromIterator<RuleId> for RuleSet {
    fn from_iter<I: IntoIterator<Item = RuleId>>(rules: I) -> Self {
        let mut words = vec![0];
        for RuleId(rule) in rules {
            words.resize(words.len().max(rule as usize / 64 + 1), 0);
            words[rule as usize / 64] |= 1 << (rule % 64);
        }
        Self::new(words[0], words.into_iter().skip(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_holds_any_number_of_rules() {
        let set = |ids: &[u32]| ids.iter().copied().map(RuleId).collect::<RuleSet>();
        let mut united = set(&[3, 64]);
        united.unite(&set(&[63, 200]));
        assert_eq!(united.iter().map(|it| it.0).collect_vec(), [3, 63, 64, 200]);
        assert_eq!(united.common(&set(&[0, 64, 200, 300])).map(|it| it.0).collect_vec(), [64, 200]);
        assert!(united.contains(RuleId(200)) && !united.contains(RuleId(136)) && !united.contains(RuleId(999)));
    }
}
