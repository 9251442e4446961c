//! The scope of cues: which findings a word such as "no" covers.

use std::ops::Range;

use crate::ontology::Kind;
use crate::parser::{Link, Model, Tree};
use crate::rules::{CueRole, Reach, Status};
use crate::terms::{CueMatch, Meaning, Term};
use crate::text::{Case, Cells, Pos};

/// What the cues say of a term.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verdict {
    pub status: Status,
    pub cue: Option<usize>,
    /// It is a value or a characteristic that is denied, as in "без иррадиации", while its finding stands.
    pub denies_value: bool,
}

/// How many terms a cue's scope can hold.
const LONGEST_SCOPE: usize = 120;

/// One for each term, or none at all if the text has no cue.
pub fn verdicts(model: &Model, tree: &Tree, own: &[Option<&Link>]) -> Vec<Verdict> {
    if tree.cues.is_empty() {
        return Vec::new();
    }
    let mut verdicts = vec![Verdict::default(); tree.terms.len()];
    let mut spent = None;
    // A word that can stand on either side is tried after its finding first: "тошноты нет рвота была".
    let mut order: Vec<usize> = (0..tree.cues.len()).collect();
    order.sort_by_key(|&at| (tree.cues[at].tokens.start, tree.cues[at].role != CueRole::After));
    for index in order {
        let cue = &tree.cues[index];
        let scope = Scope { model, tree, own, cue, index, terms: terms_of(tree, cue) };
        let covered = match cue.role {
            CueRole::Before if spent != Some(&cue.tokens) => scope.after_cue(),
            CueRole::After => scope.before_cue(),
            _ => continue,
        };
        spent = (cue.role == CueRole::After && !covered.is_empty()).then_some(&cue.tokens).or(spent);
        let status = model.rules[cue.cue].status;
        for at in covered {
            let verdict = &mut verdicts[at];
            if !scope.is_finding(at) {
                verdict.denies_value |= status == Status::Absent;
            } else if status > verdict.status {
                (verdict.status, verdict.cue) = (status, Some(index));
            }
        }
    }
    verdicts
}

/// The terms that the cue's own words are in.
fn terms_of(tree: &Tree, cue: &CueMatch) -> Range<usize> {
    let first = tree.terms.partition_point(|term| term.own.start < cue.tokens.start);
    let words = tree.terms[first..].iter().take_while(|term| term.own.start < cue.tokens.end);
    // A cue may be run into its finding: "нетошнит".
    first
        ..first
            + words
                .take_while(|term| {
                    term.own.start > cue.tokens.start
                        || term.meaning != Meaning::Concept
                        || std::ptr::eq(*term, &tree.terms[first])
                })
                .count()
}

struct Scope<'a> {
    model: &'a Model,
    tree: &'a Tree,
    own: &'a [Option<&'a Link>],
    cue: &'a CueMatch,
    index: usize,
    terms: Range<usize>,
}

impl Scope<'_> {
    fn term(&self, at: usize) -> &Term {
        &self.tree.terms[at]
    }

    fn is_finding(&self, at: usize) -> bool {
        self.tree.is_finding(self.model, at, self.own[at])
    }

    fn is_characteristic(&self, at: usize) -> bool {
        self.term(at).concept.is_some_and(|concept| self.model.rules.fit(concept).kind == Kind::Characteristic)
    }

    /// The finding that a term hangs from, or the term itself.
    fn owner(&self, at: usize) -> usize {
        let heads =
            std::iter::successors(Some(at), |&at| self.own[at].filter(|_| !self.is_finding(at)).map(|link| link.head));
        heads.last().unwrap_or(at)
    }

    fn reach(&self) -> Reach {
        self.model.rules[self.cue.cue].reach
    }

    /// The terms on one side of the cue, the nearest first, up to the end of the sentence or a word that ends the scope.
    fn walk(
        &self,
        terms: impl Iterator<Item = usize>,
        mut others: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = usize> {
        let ends = |other: &CueMatch| other.role == CueRole::Until && other.cue == self.cue.cue;
        let end = others
            .by_ref()
            .take(LONGEST_SCOPE)
            .map(|at| &self.tree.cues[at])
            .find(|it| ends(it) && it.tokens != self.cue.tokens);
        let (start, end) = (self.cue.tokens.start, end.map(|end| end.tokens.start));
        let sentence = self.tree.terms.get(self.terms.start).map(|term| term.sentence);
        terms.take(LONGEST_SCOPE).take_while(move |&at| {
            let place = self.term(at).own.start;
            Some(self.term(at).sentence) == sentence
                && end.is_none_or(|end| if end > start { place < end } else { place > end })
        })
    }

    /// What a cue covers that stands before its findings.
    fn after_cue(&self) -> Vec<usize> {
        let mut covered: Vec<usize> = Vec::new();
        let Some(mut last) = self.terms.end.checked_sub(1).filter(|_| !self.terms.is_empty()) else { return covered };
        let opens_list = self
            .tree
            .tokens
            .get(self.cue.tokens.end as usize)
            .is_some_and(|it| it.kind == crate::text::TokenKind::Sign(':'));
        for at in self.walk(self.terms.end..self.tree.terms.len(), self.index + 1..self.tree.cues.len()) {
            let term = self.term(at);
            let first = last < self.terms.end;
            if first && term.clause != self.term(last).clause && !opens_list && self.reach() < Reach::Sentence {
                break;
            }
            let owner = self.owner(at);
            if first
                && (owner < self.terms.start || self.is_characteristic(at) && owner == at)
                && term.meaning == Meaning::Concept
            {
                // The cue is spent on a value of an earlier finding: "не купируется", "not radiating".
                covered.push(at);
                if self.reach() < Reach::Sentence || self.is_characteristic(at) {
                    break;
                }
            }
            let is_finding = self.is_finding(at);
            if !is_finding && (owner != at || !term.is_unknown_noun() || term.grammar.is_adjective()) {
                continue;
            }
            if self.reach() < Reach::Sentence && !first && !self.is_listed(last, at)
                || self.reach() == Reach::Adjacent && !(first && is_finding) && !self.is_conjoined(last, at)
            {
                break;
            }
            covered.extend(is_finding.then_some(at));
            last = at;
        }
        covered
    }

    /// What a cue covers that stands after its findings.
    fn before_cue(&self) -> Vec<usize> {
        let mut covered: Vec<usize> = Vec::new();
        let Some(cue) = self.tree.terms.get(self.terms.start) else { return covered };
        let mut last: Option<usize> = None;
        for at in self.walk((0..self.terms.start).rev(), (0..self.index).rev()) {
            let (term, owner) = (self.term(at), self.owner(at));
            let apart = |at: usize| self.term(at).clause != cue.clause;
            if last.is_none() && term.meaning == Meaning::Concept && !self.is_finding(at) && !apart(at) {
                // "боли днём, ночью нет", "иррадиации нет"
                if self.is_characteristic(at) || owner != at && apart(owner) && self.reach() < Reach::Sentence {
                    covered.push(at);
                    break;
                }
            }
            let is_finding = self.is_finding(at);
            let foreign =
                owner == at && term.grammar.is_noun() && matches!(term.meaning, Meaning::Unknown | Meaning::Concept);
            if term.meaning == Meaning::Cue && (last.is_some() || apart(at)) {
                break;
            }
            // A noun after a preposition is a circumstance, and not what the cue speaks of.
            if !is_finding && (!foreign || self.is_governed(at)) {
                continue;
            }
            let listed = match last {
                _ if self.reach() >= Reach::Sentence => true,
                // A cue that stands alone speaks of the finding before it, unless it has a finding of its own after it.
                None => {
                    !apart(at)
                        || is_finding
                            && self.tree.terms.get(self.terms.end).is_none_or(|next| next.clause != cue.clause)
                }
                Some(last) if self.reach() == Reach::Adjacent => self.is_conjoined(at, last),
                Some(last) => self.is_listed(last, at),
            };
            if !listed {
                break;
            }
            covered.extend(is_finding.then_some(at));
            last = Some(at);
        }
        covered
    }

    fn is_conjoined(&self, first: usize, second: usize) -> bool {
        self.term(first).clause == self.term(second).clause
            && (first..second).any(|at| self.term(at).meaning == Meaning::Conjunction)
    }

    /// `next` goes on the list that `member` is in, and begins no complaint of its own.
    fn is_listed(&self, member: usize, next: usize) -> bool {
        let (a, b) = (self.term(member).grammar, self.term(next).grammar);
        let (first, last) = (member.min(next), member.max(next));
        let cases = self.model.rules[self.cue.cue].cases;
        let governed = if cases.is_empty() { a.cells().any_gender() } else { cases & a.cells().any_gender() };
        if self.is_conjoined(first, last) {
            return a.cells().is_empty() || b.cells().is_empty() || a.cells().any_gender().meets(b.cells());
        }
        // A genitive depends on the noun before it: "без видимых очагов воспаления".
        if self.term(first).clause == self.term(last).clause && !self.is_finding(first) && b.cells().has(Case::Gen) {
            return true;
        }
        let parts = |at: usize| {
            self.term(at).meaning == Meaning::Cue
                || self.term(at).grammar.pos.contains(Pos::Verb) && !self.term(at).grammar.is_noun()
        };
        if (first + 1..last).any(parts) || !governed.meets(b.likely) {
            return false;
        }
        // What "жалобы на" governs is complained of: "на слабость, тошноту отрицает".
        let complained = self.own[next].is_some() || self.is_governed(next);
        let is_own = |at: usize| self.own[at].is_some_and(|link| link.head == next) && self.term(at).grammar.is_noun();
        let bare = !(next + 1..self.tree.terms.len()).take(3).any(is_own);
        match b.likely.has(Case::Nom) {
            _ if b.likely == Cells::ALL && a.likely == Cells::ALL => true,
            // It could as well begin a complaint, so it must be a bare name that the cue's case fits no worse.
            true => {
                bare && !complained
                    && (governed.has(Case::Nom)
                        || governed.has(Case::Acc)
                        || a.likely.has(Case::Nom) && b.likely.has(Case::Gen) && next > member)
            }
            false => !complained || !b.likely.has(Case::Acc),
        }
    }

    /// A preposition stands before it in its clause.
    fn is_governed(&self, at: usize) -> bool {
        let before = (0..at)
            .rev()
            .take(3)
            .take_while(|&it| self.term(it).clause == self.term(at).clause && !self.is_finding(it));
        before.into_iter().any(|it| matches!(self.term(it).meaning, Meaning::Preposition(_)))
    }
}
