//! Gives each term its head. The rules say which links are possible, and position says which is meant.
//!
//! As in the paper, the open heads are a stack, and a link closes those above its head. Beyond the paper, a head may
//! also follow its tail, and punctuation counts as a hint.

mod choice;
mod heads;

use smallvec::SmallVec;

use self::choice::{Choice, Tail};
use super::licence::Head;
use super::phrases::{self, Phrase, continues_list, key_of};
use crate::ontology::Kind;
use crate::parser::{Link, Model, PerTerm, Reason, Tree};
use crate::rules::{Action, Reach, Rule, RuleId, Side};
use crate::sift;
use crate::terms::{Meaning, Term};
use crate::text::Cells;

/// How many open heads, or members of a list, a tail may look past.
const LOOK_BACK: usize = 6;

pub fn terms(model: &Model, text: &str, tree: &mut Tree) {
    let phrases = &mut PerTerm::new();
    phrases.reserve_exact(tree.terms.len());
    phrases::read(model, &tree.terms, phrases);
    let linkable = sift::places(&tree.terms, |term| matches!(term.meaning, Meaning::Concept) | term.is_unknown_noun());
    let mut linker = Linker { model, text, tree, phrases, open: SmallVec::new(), root: None, last: None };
    linkable.for_each(|at| linker.visit(at));
}

struct Linker<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a mut Tree,
    phrases: &'a mut [Phrase],
    open: SmallVec<[Head; 4 * LOOK_BACK]>,
    /// The word for "complaints", and its preposition once that has been met.
    root: Option<(Head, Option<usize>)>,
    /// The latest link of a value, which the next value may continue as a list.
    last: Option<(Head, Link)>,
}

impl Linker<'_> {
    fn term(&self, at: usize) -> &Term {
        &self.tree.terms[at]
    }

    fn visit(&mut self, at: usize) {
        let (term, phrase) = (self.term(at), self.phrases[at]);
        // Only a preposition, its own or its list's, says what an unknown noun is to the finding.
        let listed = || self.last.is_some_and(|(_, last)| last.preposition.is_some() && at - last.tail <= LOOK_BACK);
        if term.is_unknown_noun() && (phrase.noun.is_some() || phrase.preposition.is_none() && !listed()) {
            return;
        }
        if let Some(finding) = phrase.finding {
            return self.open_finding(Head::of(at, finding));
        }
        let characteristic = self.model.concept_in(term, Kind::Characteristic).and_then(|_| self.characteristic(at));
        if let Some(choice) = self.attribute(at).or(characteristic).or_else(|| self.value(at)) {
            return self.link(at, choice);
        }
        if let Some(finding) = self.model.finding_in(term) {
            return self.open_finding(Head::of(at, finding));
        }
        let (group, first) = (self.model.concept_in(term, Kind::Group), term.concepts.first().copied());
        self.root = group.map(|group| (Head::of(at, group), None)).or(self.root);
        self.tree.terms[at].concept = group.or(first);
    }

    /// A finding needs no word for "complaints", but hangs from one where a rule allows.
    fn open_finding(&mut self, mut head: Head) {
        self.tree.terms[head.term].concept = Some(head.concept);
        if let Some((root, reused)) =
            self.root.filter(|(root, _)| self.term(root.term).sentence == self.term(head.term).sentence)
        {
            let preposition = self.phrases[head.term].preposition;
            let choice = [preposition, reused]
                .into_iter()
                .find_map(|it| self.by_rule(root, self.tail(head.term, it), |_, it| it.holder.is_none()));
            if let Some(Choice { preposition, licence, .. }) = choice {
                self.tree.link(root.term, head.term, preposition, licence);
                self.root = Some((root, preposition));
                head = licence.concept.map_or(head, |concept| Head::of(head.term, concept));
            }
        }
        self.phrases[head.term].finding = Some(head.concept);
        self.close_from(self.open.len().saturating_sub(LOOK_BACK));
        self.open.push(head);
    }

    /// Closes the characteristics and values that are open from `depth` up. Findings stay open, since a later
    /// value may belong to none but an earlier one.
    fn close_from(&mut self, depth: usize) {
        let (open, mut kept) = (&mut self.open[..], depth);
        for at in depth..open.len() {
            open[kept] = open[at];
            kept += usize::from(self.phrases[open[kept].term].finding.is_some());
        }
        self.open.truncate(kept);
    }

    fn link(&mut self, at: usize, Choice { head, preposition, licence }: Choice) {
        self.tree.link(head.term, at, preposition, licence);
        if let Some(index) = (0..self.open.len()).rev().take(LOOK_BACK).find(|&it| self.open[it].term == head.term) {
            self.close_from(index + 1);
        }
        if licence.holder.is_some() {
            self.last = self.tree.links.last().map(|&link| (head, link));
        }
        if let Some(concept) = licence.concept {
            let fit = self.model.rules.fit(concept);
            if fit.is_finding || fit.kind == Kind::Characteristic {
                self.open.push(Head { term: at, concept, owner: if fit.is_finding { concept } else { head.owner } });
            }
        }
    }

    /// An adjective before a finding that it agrees with (step 4).
    fn attribute(&self, at: usize) -> Option<Choice> {
        let noun = self.phrases[at].noun?;
        let head = Head::of(noun, self.phrases[noun].finding?);
        // "pain in chest headache": a word that can be a noun itself keeps its preposition if it can.
        let governed = self.term(at).grammar.is_noun()
            && self.phrases[at].preposition.is_some()
            && self.back(self.tail(at, self.phrases[at].preposition)).is_some_and(|it| {
                self.term(at).grammar.noun != Cells::ALL || Some(it.head.term + 1) == self.phrases[at].preposition
            });
        (!governed).then(|| self.by_agreement(head, at))?
    }

    /// A word such as "radiates" goes to the finding with the first rule for it, and among those to the nearest.
    fn characteristic(&self, at: usize) -> Option<Choice> {
        let tail = self.tail(at, self.phrases[at].preposition);
        let by_rule = |head| self.by_rule(head, tail, |_, it| it.holder.is_none());
        let rank =
            |choice: &Choice| if let Reason::Rule(rule) = choice.licence.reason { rule } else { RuleId(u32::MAX) };
        let findings = self.reachable(at).filter(|head| self.phrases[head.term].finding.is_some());
        let back = findings
            .filter_map(by_rule)
            .min_by_key(|it| (self.term(it.head.term).clause != self.term(at).clause, rank(it)));
        let ahead = self
            .ahead(at)
            .find_map(|next| self.phrases[next].finding.map(|finding| Head::of(next, finding)))
            .and_then(by_rule);
        // "усиление болей", "появилась слабость"
        let adjacent = ahead.filter(|it| {
            self.distance(at, it.head.term) <= Reach::Clause
                && (at + 1..it.head.term).all(|it| !matches!(self.term(it).meaning, Meaning::Preposition(_)))
        });
        adjacent.or_else(|| ahead.filter(|it| self.prefers(at, it.head, back))).or(back)
    }

    fn value(&self, at: usize) -> Option<Choice> {
        let (term, Phrase { preposition, noun, .. }) = (self.term(at), self.phrases[at]);
        // The adjective of some other noun is a value only by the noun's preposition.
        let modifies =
            noun.is_some_and(|noun| !self.term(noun).grammar.is_adjective() && self.phrases[noun].finding.is_none());
        if let Some(choice) = self.continuation(at) {
            return Some(choice);
        }
        if modifies && preposition.is_none() {
            return None;
        }
        let choice = Some(self.tail(at, preposition)).filter(Tail::has_rules).and_then(|tail| {
            let back = self.back(tail);
            self.forward(tail, back).or(back)
        });
        choice.or_else(|| (!modifies && term.meaning == Meaning::Concept).then(|| self.unruled(at))?)
    }

    /// The next member of a list reuses its preposition: "при ходьбе, наклонах".
    fn continuation(&self, at: usize) -> Option<Choice> {
        let (head, last) = self.last?;
        let phrase = self.phrases[at];
        let mut follows = phrase.follows?;
        // An unknown member does not end the list, but a finding does: "sore throat and itchy eyes".
        let is_attribute = |it: Phrase| it.noun == Some(at) && it.finding.is_none();
        while follows > last.tail
            && (self.term(follows).meaning == Meaning::Unknown || is_attribute(self.phrases[follows]))
            && at - follows < LOOK_BACK
        {
            follows = self.phrases[follows].follows?;
        }
        let same = phrase.preposition.is_none()
            || key_of(&self.tree.terms, phrase.preposition) == key_of(&self.tree.terms, last.preposition);
        let unknown = self.term(at).meaning == Meaning::Unknown;
        let parted =
            self.term(at).clause != self.term(last.tail).clause || self.term(at - 1).meaning == Meaning::Conjunction;
        if follows != last.tail || !same || unknown && !(parted && continues_list(&self.tree.terms, last.tail, at)) {
            return None;
        }
        let alone = |rule: &Rule| rule.order.is_none_or(|side| (side == Side::After) == (head.term < at));
        let choice = self
            .licensed(head, self.tail(at, last.preposition), |_, rule, it| it.holder == last.holder && alone(rule))?;
        // "боли в шее, в пояснице жжение"
        let rival = phrase.preposition.is_some()
            && parted
            && head.term < at
            && self.forward(self.tail(at, phrase.preposition), Some(choice)).is_some();
        (!rival).then_some(Choice { preposition: phrase.preposition.or(last.preposition), ..choice })
    }

    /// What needs no rule: an adjective after the finding that it agrees with, and a number that no rule speaks of.
    fn unruled(&self, at: usize) -> Option<Choice> {
        let (term, rules) = (self.term(at), &*self.model.rules);
        let findings = self.reachable(at).filter(|head| self.term(head.term).sentence == term.sentence);
        if term.quantity.is_some() {
            let unspoken = |concept, holder| {
                self.is_plausible(at, concept, None)
                    && rules.fit(concept).is_numeric
                    && rules
                        .fit(concept)
                        .slot(holder)
                        .is_some_and(|it| it.iter().all(|rule| rules[rule].action != Action::Attach))
            };
            let preposition = self.phrases[at].preposition;
            let mut findings = findings.filter(|head| !self.model.measures_other(self.text, self.tree, head.term, at));
            return findings.find_map(|head| {
                Some(Choice {
                    head,
                    preposition,
                    licence: self.model.membership(head.owner, term, Reason::Number, unspoken)?,
                })
            });
        }
        // Where every word can be an adjective, only one that follows its noun at once is taken for one.
        let agrees = |head: &Head| {
            let near = !term.grammar.is_noun()
                || self.phrases[at].follows == Some(head.term)
                    && (term.grammar.noun != Cells::ALL || self.term(head.term).clause == term.clause);
            near && term.grammar.agrees_with(self.term(head.term).grammar) && self.phrases[head.term].finding.is_some()
        };
        findings
            .filter(|_| self.phrases[at].preposition.is_none())
            .filter(agrees)
            .find_map(|head| self.by_agreement(head, at))
    }
}
