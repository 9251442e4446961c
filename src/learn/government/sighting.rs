//! Pairs of terms that the ontology allows to be linked, and that stand so that they most likely are.

use itertools::Itertools;

use crate::ontology::{ConceptId, Kind};
use crate::parser::{Head, Model, Reason, Tree};
use crate::rules::Side;
use crate::terms::{Meaning, Term};
use crate::text::{Cells, Pos, normal};

#[derive(Clone, Debug)]
pub struct Sighting {
    pub governor: Governor,
    pub head: ConceptId,
    pub tail: Tail,
    /// `None` for a noun that the ontology lacks.
    pub concept: Option<ConceptId>,
    pub preposition: Option<String>,
    pub cells: Cells,
    pub side: Side,
    pub text: usize,
}

/// Characteristics go by name, since one name may be declared in many places.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Governor {
    Group(String),
    Characteristic(String),
    Finding,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tail {
    Finding,
    Characteristic,
    /// A value of this characteristic.
    Value(String),
    /// A term of this kind that is no value of the characteristic, after a preposition that is typical of its values.
    Stray(String, &'static str),
}

impl Governor {
    pub fn name(&self) -> &str {
        match self {
            Self::Group(name) | Self::Characteristic(name) => name,
            Self::Finding => "finding",
        }
    }
}

impl Tail {
    pub fn name(&self) -> &str {
        match self {
            Self::Finding => "finding",
            Self::Characteristic => "characteristic",
            Self::Value(name) => name,
            Self::Stray(_, kind) => kind,
        }
    }
}

/// How many terms away a head is looked for.
const WINDOW: usize = 12;
/// A preposition is typical of a characteristic if it brings that one's values so often.
const TYPICAL: f64 = 0.5;
/// Findings count as its values only if they are this common after it. Fewer are lists that lack a comma.
const COMMON: f64 = 0.03;

pub fn sightings(model: &Model, texts: &[&str], trees: &[Tree]) -> Vec<Sighting> {
    let readers = texts.iter().zip(trees).enumerate().map(|(index, (text, tree))| Reader { model, text, tree, index });
    let all = readers.flat_map(|reader| (0..reader.tree.terms.len()).filter_map(move |at| reader.sighting(at)));
    let groups = all.into_group_map_by(|it| it.preposition.clone()).into_values();
    groups.flat_map(file_strays).collect()
}

/// Gives the findings and unknown nouns after one preposition to the characteristic that it is typical of, or drops them.
fn file_strays(seen: Vec<Sighting>) -> Vec<Sighting> {
    let known = seen.iter().filter(|it| it.concept.is_some() && !matches!(it.governor, Governor::Characteristic(_)));
    let counts = known.map(|it| it.tail.clone()).counts();
    let total = counts.values().sum::<usize>() as f64;
    let typical = counts.iter().find_map(|(tail, &count)| match tail {
        Tail::Value(name) if count as f64 > TYPICAL * total => Some(name),
        _ => None,
    });
    let is_common = |tail: &Tail| counts.get(tail).is_none_or(|&count| count as f64 >= COMMON * total);
    let file = |sighting: Sighting| match sighting.tail {
        Tail::Stray(_, kind) if is_common(&sighting.tail) => {
            Some(Sighting { tail: Tail::Stray(typical?.clone(), kind), ..sighting })
        }
        Tail::Stray(..) => None,
        _ => Some(sighting),
    };
    seen.into_iter().filter_map(file).collect()
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a Tree,
    index: usize,
}

impl Reader<'_> {
    fn term(&self, at: usize) -> &Term {
        &self.tree.terms[at]
    }

    /// The nearest head before the term in its clause, or else after it, or else earlier in its sentence.
    fn sighting(&self, at: usize) -> Option<Sighting> {
        let (term, preposition) = (self.term(at), self.preposition(at));
        if term.concepts.is_empty() && !(term.is_unknown_noun() && preposition.is_some()) {
            return None;
        }
        let near = |other: &usize| self.term(*other).clause == term.clause;
        let before = (0..at).rev().take(WINDOW).take_while(|&other| self.term(other).sentence == term.sentence);
        let after = (at + 1..self.tree.terms.len()).take(WINDOW).take_while(near);
        let mut others = before.clone().take_while(near).chain(after).chain(before.skip_while(near));
        let (other, (governor, head, tail, concept)) =
            others.find_map(|other| Some((other, self.link(other, at, preposition.is_some())?)))?;
        let side = if other < at { Side::After } else { Side::Before };
        Some(Sighting {
            governor,
            head,
            tail,
            concept,
            preposition,
            cells: term.grammar.cells(),
            side,
            text: self.index,
        })
    }

    fn link(&self, other: usize, at: usize, governed: bool) -> Option<(Governor, ConceptId, Tail, Option<ConceptId>)> {
        let (model, term) = (self.model, self.term(at));
        let name = |concept: ConceptId| model.ontology[concept].name().to_owned();
        let finding = model.finding_in(term);
        if let Some(group) = model.concept_in(self.term(other), Kind::Group) {
            let listed = finding.is_some() && governed && other < at;
            return listed.then(|| (Governor::Group(name(group)), group, Tail::Finding, finding));
        }
        let Head { concept: head, owner, .. } = self.head(other)?;
        let governor = if head == owner { Governor::Finding } else { Governor::Characteristic(name(head)) };
        let value = model.membership(owner, term, Reason::Agreement, |_, holder| head == owner || holder == head);
        let characteristic = term.concepts.iter().copied().find(|it| head == owner && self.holds(owner, *it));
        let (tail, concept) = match (characteristic, value) {
            (Some(_), _) => (Tail::Characteristic, characteristic),
            (_, Some(value)) if finding.is_none() || governed => (Tail::Value(name(value.holder?)), value.concept),
            _ if !governed || other > at => return None,
            _ if finding.is_some() => (Tail::Stray(String::new(), "finding"), finding),
            _ if term.concepts.is_empty() => (Tail::Stray(String::new(), "unknown"), None),
            _ => return None,
        };
        Some((governor, head, tail, concept))
    }

    /// The term as a finding, or as a characteristic of the nearest finding before it.
    fn head(&self, at: usize) -> Option<Head> {
        let term = self.term(at);
        self.model.finding_in(term).map(|finding| Head::of(at, finding)).or_else(|| {
            self.model.concept_in(term, Kind::Characteristic)?;
            let owner = (0..at).rev().take(2 * WINDOW).find_map(|it| self.model.finding_in(self.term(it)))?;
            Some(Head { term: at, concept: term.concepts.iter().copied().find(|&it| self.holds(owner, it))?, owner })
        })
    }

    fn holds(&self, finding: ConceptId, characteristic: ConceptId) -> bool {
        let rules = &self.model.rules;
        rules.fit(characteristic).kind == Kind::Characteristic && rules.fit(finding).holders.contains(&characteristic)
    }

    /// The name of the preposition before the term, or before its attributes.
    fn preposition(&self, at: usize) -> Option<String> {
        let term = self.term(at);
        // In "на сильную боль" it belongs to the finding.
        let modifies = |next: &Term| term.grammar.agrees_with(next.grammar) && self.model.finding_in(next).is_some();
        if !term.grammar.is_noun() && self.tree.terms[at + 1..].iter().take(2).any(modifies) {
            return None;
        }
        let is_attribute =
            |it: &&Term| it.meaning == Meaning::Filler || it.grammar.agrees_with(term.grammar) && !it.grammar.is_noun();
        let mut clause = self.tree.terms[..at].iter().rev().take(WINDOW).take_while(|it| it.clause == term.clause);
        let before = clause.find(|it| matches!(it.meaning, Meaning::Preposition(_)) || !is_attribute(it))?;
        match before.meaning {
            Meaning::Preposition(key) => self.model.rules.preposition_name(key).map(str::to_owned),
            Meaning::Unknown if before.grammar.pos == Pos::Adp => {
                Some(normal(&before.text(&self.tree.tokens, self.text)))
            }
            _ => None,
        }
    }
}
