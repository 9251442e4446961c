//! `join` rules: "задней поверхности левого бедра" is one value, a thigh with qualifiers.

use smallvec::SmallVec;

use crate::ontology::{ConceptId, Concepts, Flag};
use crate::parser::{Model, PerTerm, Tree};
use crate::rules::{Action, RuleId, Side};
use crate::sift;
use crate::terms::{Meaning, Quantity, Term};
use crate::text::{Grammar, Pos};

/// No phrase has more parts than this, so a longer run of them is a list.
const MOST_PARTS: usize = 8;

/// How many prepositions and other light words may stand between two parts.
const MOST_BETWEEN: usize = 2;

pub fn neighbours(model: &Model, text: &str, tree: &mut Tree) {
    let mut terms = std::mem::take(&mut tree.terms);
    let mut starts = PerTerm::new();
    for at in sift::places(&terms, |term| !term.kinds.is_empty()) {
        if let Some(&concept) = terms[at].concepts.first() {
            model.prefetch(concept);
            starts.push(at);
        }
    }
    // From right to left, so that "пальцев" meets "левой руки" whole. A term that was absorbed is left with no tokens.
    for &at in starts.iter().rev() {
        let Some((first, mut rest)) = terms[at..].split_first_mut() else { continue };
        for _ in 0..MOST_PARTS {
            let Some((rule, taken)) = (Joiner { model, text, tree }).absorb(first, rest) else { break };
            tree.joins.push(rule);
            rest[..taken].iter_mut().for_each(|term| term.tokens.clear());
            let gone = rest.iter().take_while(|term| term.tokens.is_empty()).count();
            rest = &mut rest[gone..];
        }
    }
    terms.retain(|term| !term.tokens.is_empty());
    tree.terms = terms;
}

struct Joiner<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a Tree,
}

/// How two terms make one.
struct Join {
    rule: RuleId,
    /// The first of the two is the head.
    head_first: bool,
    heads: Concepts,
    part: ConceptId,
}

impl Joiner<'_> {
    /// Joins a term with its neighbour among the `rest`, and says how many of those it took.
    fn absorb(&self, first: &mut Term, rest: &[Term]) -> Option<(RuleId, usize)> {
        let (mut between, mut preposition) = (0, None);
        let second = loop {
            let term = rest.get(between).filter(|_| between <= MOST_BETWEEN)?;
            let is_attribute = |noun: &Term| term.grammar.agrees_with(noun.grammar) && !term.grammar.is_noun();
            match term.meaning {
                Meaning::Concept => break term,
                Meaning::Preposition(key) if preposition.is_none() => preposition = Some(key),
                Meaning::Conjunction if between == 0 => {
                    self.distribute(first, rest.get(1)?);
                    return None;
                }
                Meaning::Filler if term.grammar.pos == Pos::Det => {}
                Meaning::Unknown if rest.get(between + 1).is_some_and(is_attribute) => {}
                _ => return None,
            }
            between += 1;
        };
        if first.clause != second.clause {
            if between == 0 {
                self.distribute(first, second);
            }
            return None;
        }
        let join = self.join(first, second, preposition)?;
        *first = self.merge(first, &rest[..between], second, &join);
        Some((join.rule, between + 1))
    }

    /// "правой и левой ноге": a part that is listed with the part of the next term takes that term's head too.
    fn distribute(&self, term: &mut Term, next: &Term) {
        if next.sentence != term.sentence || next.tokens.len() < 2 {
            return;
        }
        let ontology = &self.model.ontology;
        let Some(&other) = next.qualifiers.last().filter(|_| next.own.start < next.head) else { return };
        let alike = |part: &ConceptId| ontology.homes(*part).last() == ontology.homes(other).last();
        let parallel = term.quantity.is_some()
            || term.grammar.is_adjective() && term.grammar.adjective.any_gender().meets(next.grammar.cells());
        if !parallel || !term.qualifiers.is_empty() || term.concepts.iter().find(|part| alike(part)).is_none() {
            return;
        }
        let mut shared = next.clone();
        shared.qualifiers.pop();
        shared.tokens.remove(0);
        let Some(join) = self.join(term, &shared, None).filter(|join| !join.head_first) else { return };
        *term = Term { own: term.own.clone(), clause: term.clause, ..self.merge(term, &[], &shared, &join) };
    }

    fn join(&self, first: &Term, second: &Term, preposition: Option<crate::syntax::Key>) -> Option<Join> {
        let rules = &*self.model.rules;
        // Most neighbours have no rule in common, which is far quicker to tell.
        let ends = |term: &Term| {
            let fits = term.concepts.iter().map(|&concept| rules.fit(concept));
            fits.fold((0, 0), |(heads, tails), fit| (heads | fit.joins.bits(), tails | fit.tails.bits()))
        };
        let (left, right) = (ends(first), ends(second));
        if left.0 & right.1 | right.0 & left.1 == 0 {
            return None;
        }
        // An adjective that does not agree is the end of another phrase: "в руке правой ноги".
        let attribute = first.grammar.is_adjective() && !first.grammar.is_noun();
        let discord = attribute
            && second.grammar.is_noun()
            && !first.grammar.adjective.any_gender().meets(second.grammar.cells());
        let mut best: Option<Join> = None;
        for (head_first, head, tail) in [(false, second, first), (true, first, second)] {
            for (&concept, &part) in head.concepts.iter().flat_map(|it| std::iter::repeat(it).zip(&tail.concepts)) {
                for id in rules.fit(concept).joins.common(&rules.fit(part).tails) {
                    let rule = &rules[id];
                    let fits = (rules.fit(concept).is_finding || !self.names_complaint(head))
                        && rule.order != Some(if head_first { Side::Before } else { Side::After })
                        && (preposition.is_some() || !discord)
                        && rule.allows(preposition, second.grammar.cells())
                        && self.model.has_word(self.text, self.tree, &rule.head, head)
                        && self.model.has_word(self.text, self.tree, &rule.tail, tail);
                    match &mut best {
                        _ if !fits => {}
                        Some(join) if (join.rule, join.head_first) == (id, head_first) => {
                            join.heads.extend((!join.heads.contains(&concept)).then_some(concept));
                        }
                        Some(join) if join.rule <= id => {}
                        _ => best = Some(Join { rule: id, head_first, heads: tinyvec::tiny_vec!(_ => concept), part }),
                    }
                }
            }
        }
        best
    }

    /// "редкий кашель" is no qualified trigger, since the cough may be a finding.
    fn names_complaint(&self, term: &Term) -> bool {
        self.model.finding_in(term).is_some_and(|it| !self.model.rules.fit(it).flags.contains(Flag::Neutral))
    }

    fn merge(&self, left: &Term, between: &[Term], right: &Term, join: &Join) -> Term {
        let mut tokens = SmallVec::from_slice(&left.tokens);
        let signs = if between.is_empty() && right.own.start <= left.own.end + 2 && right.tokens[0] == right.own.start {
            left.own.end..right.own.start
        } else {
            0..0
        };
        between.iter().flat_map(|term| term.own.clone()).chain(signs).for_each(|token| tokens.push(token));
        tokens.extend_from_slice(&right.tokens);
        tokens.sort_unstable();
        tokens.dedup();
        // The phrase declines as its first noun does, and an adjective with a frame is still an adjective.
        let attribute = left.grammar.agrees_with(right.grammar)
            && between.iter().all(|it| !matches!(it.meaning, Meaning::Preposition(_)));
        let grammar = match (attribute, join.head_first) {
            (true, true) => Grammar { noun: right.grammar.noun, ..left.grammar | right.grammar },
            (true, false) => right.grammar,
            (false, false) if !left.grammar.is_noun() && !left.grammar.pos.contains(Pos::Adp) => right.grammar,
            (false, _) => left.grammar,
        };
        let (own, repair) = (left.own.start..right.own.end.max(left.own.end), left.repair.max(right.repair));
        let (head, tail) = if join.head_first { (left, right) } else { (right, left) };
        let mut qualifiers = head.qualifiers.clone();
        qualifiers.extend_from_slice(&tail.qualifiers);
        if self.model.rules[join.rule].action == Action::JoinPart {
            qualifiers.push(join.part);
        }
        let quantity = head.quantity.as_deref().map(|it| Box::new(Quantity { bare: false, ..it.clone() }));
        let (concepts, nested) = (join.heads.clone(), head.nested.clone());
        Term { concepts, qualifiers, nested, quantity, tokens, own, grammar, repair, ..*head }
    }
}
