//! Why a term was linked as it was, or why it was not.

use std::fmt;

use itertools::Itertools;

use super::Analysis;
use crate::ontology::{ConceptId, Flag, Kind};
use crate::parser::{Head, Link, Model, Reason};
use crate::rules::{Preposition, Rule, RuleId, Status};
use crate::terms::{Meaning, Repair, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub cause: Cause,
    message: String,
}

/// `head` is the index of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is not in the ontology.
    Unknown,
    /// It is a preposition, a conjunction, a filler, a cue, or the word for "complaints".
    Function,
    Finding,
    /// It names a finding that is normal, has no value, or is ignored by a cue.
    Unreported,
    Linked {
        head: usize,
        reason: Reason,
    },
    /// No finding near it can have it.
    NoHead,
    /// The head can have it, but no rule joins the two paths.
    NoRule {
        head: usize,
        holder: Option<ConceptId>,
    },
    OtherPreposition {
        head: usize,
        rule: RuleId,
    },
    OtherCase {
        head: usize,
        rule: RuleId,
    },
    /// The rule fits, but the head was closed, too far away, or on the other side.
    Closed {
        head: usize,
        rule: RuleId,
    },
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// How many terms away a head is still worth naming.
const NEARBY: usize = 40;

impl Model {
    pub fn explain(&self, text: &str, analysis: &Analysis, term: usize) -> Explanation {
        let explainer = Explainer { model: self, text, analysis, at: term };
        let (cause, message) = explainer.cause();
        let repair = match analysis.tree.terms[term].repair {
            Repair::None => "",
            Repair::Split => " (run together with another word)",
            Repair::Typo => " (misspelt)",
            Repair::Compound => " (part of a compound)",
            Repair::Abbreviation => " (abbreviated)",
        };
        let named = analysis.tree.terms[term].concept.map(|concept| format!("{}{repair}: ", self.path(concept)));
        Explanation { cause, message: named.unwrap_or_default() + &message }
    }
}

struct Explainer<'a> {
    model: &'a Model,
    text: &'a str,
    analysis: &'a Analysis,
    at: usize,
}

impl Explainer<'_> {
    fn term(&self, at: usize) -> &Term {
        &self.analysis.tree.terms[at]
    }

    fn words(&self, at: usize) -> String {
        format!("\"{}\"", self.term(at).text(&self.analysis.tree.tokens, self.text))
    }

    fn link(&self, at: usize) -> Option<&Link> {
        self.analysis.tree.links.iter().find(|link| link.tail == at && !link.shared)
    }

    fn cause(&self) -> (Cause, String) {
        let (term, link) = (self.term(self.at), self.link(self.at));
        if self.analysis.tree.is_finding(self.model, self.at, link) {
            return self.finding(link);
        }
        if let Some(link) = link {
            return (Cause::Linked { head: link.head, reason: link.reason }, self.linked(link));
        }
        let function = |what: &str| (Cause::Function, what.to_owned());
        match term.meaning {
            Meaning::Unknown => (Cause::Unknown, "not in the ontology".to_owned()),
            Meaning::Preposition(_) => function("a preposition"),
            Meaning::Conjunction => function("a conjunction"),
            Meaning::Filler => function("a filler"),
            Meaning::Cue => function("a word of a cue"),
            Meaning::Concept if self.model.concept_in(term, Kind::Group).is_some() => {
                function("the root of the findings")
            }
            Meaning::Concept => self.unlinked(),
        }
    }

    fn linked(&self, link: &Link) -> String {
        let role = link.holder.map(|holder| format!(" as its {}", self.model.ontology[holder].name()));
        let why = match link.reason {
            Reason::Rule(_) => format!("by the rule `{}`", link.reason.name(self.model)),
            Reason::Agreement => "since it agrees with it".to_owned(),
            Reason::Number => "since the number fits".to_owned(),
        };
        let sharers = self.analysis.tree.links.iter().filter(|it| it.tail == link.tail && it.shared);
        let shared = sharers.map(|it| format!("; shared with {}", self.words(it.head))).join("");
        format!("linked to {}{}, {why}{shared}", self.words(link.head), role.unwrap_or_default())
    }

    fn finding(&self, link: Option<&Link>) -> (Cause, String) {
        let tree = &self.analysis.tree;
        let Some(finding) = self.analysis.findings.iter().find(|finding| finding.term == self.at) else {
            let has =
                |at: usize, flag| self.term(at).concept.is_some_and(|it| self.model.rules.fit(it).flags.contains(flag));
            let why = match tree.links.iter().find(|link| link.head == self.at && has(link.tail, Flag::Normal)) {
                Some(normal) => format!("{} is a normal value", self.words(normal.tail)),
                None if has(self.at, Flag::Neutral) => "it is `neutral`, and has no value".to_owned(),
                None => format!("a cue with the status `{}` covers it", Status::Ignored),
            };
            return (Cause::Unreported, format!("not reported, since {why}"));
        };
        let status = finding.cue.map(|cue| &tree.cues[cue]).map(|cue| {
            let words = tree.tokens[cue.tokens.start as usize].start..tree.tokens[cue.tokens.end as usize - 1].end;
            let (words, name) =
                (&self.text[words.start as usize..words.end as usize], &self.model.rules[cue.cue].origin.name);
            format!(", {} because of \"{words}\" (the cue `{name}`)", finding.status)
        });
        let link = link.map(|link| format!(", {}", self.linked(link)));
        (Cause::Finding, format!("a finding{}{}", status.unwrap_or_default(), link.unwrap_or_default()))
    }

    /// The nearest head that comes closest to having the term.
    fn unlinked(&self) -> (Cause, String) {
        let (model, tree, term) = (self.model, &self.analysis.tree, self.term(self.at));
        let heads = self.heads();
        let preposition = self.preposition();
        let key = preposition
            .and_then(|at| if let Meaning::Preposition(key) = self.term(at).meaning { Some(key) } else { None });
        let first = |accepts: &dyn Fn(&Rule) -> bool| {
            heads.iter().find_map(|&head| {
                match model.licence(self.text, tree, head, self.at, |_, rule, _| accepts(rule))?.reason {
                    Reason::Rule(rule) => Some((head.term, rule, &model.rules[rule])),
                    _ => None,
                }
            })
        };
        if let Some((head, rule, Rule { origin, .. })) = first(&|rule| rule.allows(key, term.grammar.cells())) {
            let why = match head < self.at {
                _ if model.measures_other(self.text, tree, head, self.at) => "may not be what the bare number measures",
                true => "was already closed, or is out of reach",
                false => "comes too late",
            };
            let message =
                format!("not linked: the rule `{}` fits, but the head {} {why}", origin.name, self.words(head));
            return (Cause::Closed { head, rule }, message);
        }
        if let Some((head, rule, Rule { origin, via, .. })) = first(&|rule| rule.via.iter().any(|via| via.takes(key))) {
            let wanted = via.iter().filter(|via| via.takes(key)).filter_map(|via| via.case).join(" or ");
            let found = term.grammar.cells().cases().join(" or ");
            let message = format!(
                "not linked to {}: the rule `{}` needs the case {wanted}, and this is {found}",
                self.words(head),
                origin.name
            );
            return (Cause::OtherCase { head, rule }, message);
        }
        if let Some((head, rule, Rule { origin, via, .. })) = first(&|_| true) {
            let wanted = via.iter().map(|via| match &via.preposition {
                Preposition::None => "no preposition".to_owned(),
                Preposition::Any => "a preposition".to_owned(),
                Preposition::Word(_, word) => format!("the preposition \"{word}\""),
            });
            let (wanted, found) =
                (wanted.unique().join(" or "), preposition.map_or("none".to_owned(), |at| self.words(at)));
            let message = format!(
                "not linked to {}: the rule `{}` needs {wanted}, and here is {found}",
                self.words(head),
                origin.name
            );
            return (Cause::OtherPreposition { head, rule }, message);
        }
        self.unruled(&heads)
    }

    fn unruled(&self, heads: &[Head]) -> (Cause, String) {
        let (model, term) = (self.model, self.term(self.at));
        let able = heads.iter().filter(|head| head.concept == head.owner).find_map(|head| {
            let own = term.concepts.iter().any(|it| model.rules.fit(head.owner).holders.contains(it));
            let value = model.membership(head.owner, term, Reason::Agreement, |_, _| true);
            (own || value.is_some()).then(|| (head, value.and_then(|it| it.holder)))
        });
        match (able, heads.first()) {
            (Some((head, holder)), _) => {
                let message = format!(
                    "not linked to {}: no rule joins `{}` and this path",
                    self.words(head.term),
                    model.path(head.concept)
                );
                (Cause::NoRule { head: head.term, holder }, message)
            }
            _ if term.concepts.is_empty() => {
                (Cause::NoHead, "not linked: no `number` line has this range and unit".to_owned())
            }
            (None, Some(head)) => {
                (Cause::NoHead, format!("not linked: no characteristic of {} has this value", self.words(head.term)))
            }
            (None, None) => (Cause::NoHead, "not linked: there is no finding for it to belong to".to_owned()),
        }
    }

    /// The findings and characteristics before the term, the nearest first, and then those after it in its sentence.
    fn heads(&self) -> Vec<Head> {
        let terms = &self.analysis.tree.terms;
        let after =
            (self.at + 1..terms.len()).take(NEARBY).take_while(|&at| terms[at].sentence == terms[self.at].sentence);
        let head = |at: usize| {
            let concept = terms[at].concept?;
            match self.model.rules.fit(concept) {
                fit if fit.is_finding => Some(Head::of(at, concept)),
                fit if fit.kind == Kind::Characteristic => {
                    Some(Head { term: at, concept, owner: terms[self.link(at)?.head].concept? })
                }
                _ => None,
            }
        };
        (0..self.at).rev().take(NEARBY).chain(after).filter_map(head).collect()
    }

    /// The preposition before the term and its attributes.
    fn preposition(&self) -> Option<usize> {
        let is_modifier = |term: &Term| {
            term.meaning == Meaning::Filler || term.meaning == Meaning::Unknown && term.grammar.is_adjective()
        };
        let before = (0..self.at).rev().find(|&at| !is_modifier(self.term(at)))?;
        matches!(self.term(before).meaning, Meaning::Preposition(_)).then_some(before)
    }
}
