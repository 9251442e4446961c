//! The scope of cues: which findings a word such as "no" covers.

use std::ops::Range;

use crate::ontology::Kind;
use crate::parser::{Link, Model, Tree};
use crate::rules::{CueRole, Reach, Status};
use crate::terms::{CueMatch, Meaning, Term};
use crate::text::{Case, Cells, Gap, Grammar, Pos, Token, TokenKind, is_hyphen};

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

/// How many terms ahead the conjunction of a list may stand.
const LONGEST_LIST: usize = 8;

/// How many cues one phrase can be part of.
const MOST_SENSES: usize = 8;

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
            CueRole::After if !scope.yields() => scope.before_cue(),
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
    // It may end a word that begins with its finding: "pain-free".
    let in_word = tree.terms[first..].iter().take_while(|term| term.own.start == cue.tokens.start);
    let first = first + in_word.into_iter().position(|term| term.meaning == Meaning::Cue).unwrap_or(0);
    let words = tree.terms[first..].iter().take_while(|term| term.own.start < cue.tokens.end);
    // A cue may be run into its finding: "нетошнит".
    let is_own = |&(index, term): &(usize, &Term)| {
        index == 0 || term.own.start > cue.tokens.start || term.meaning != Meaning::Concept
    };
    first..first + words.enumerate().take_while(is_own).count()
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

    /// A colon or a dash follows the cue.
    fn opens_list(&self) -> bool {
        let next = self.tree.tokens.get(self.cue.tokens.end as usize);
        next.is_some_and(|it| matches!(it.kind, TokenKind::Sign(sign) if sign == ':' || is_hyphen(sign)))
    }

    /// The tokens of the bulleted lines that the cue is the heading of.
    fn bullets(&self) -> Range<u32> {
        let first = self.cue.tokens.end + 1;
        let tokens = self.tree.tokens.get(first as usize..).filter(|_| self.opens_list()).unwrap_or_default();
        let starts_line = |token: &Token| matches!(token.gap, Gap::Line | Gap::Wrap);
        let Some(bullet) = tokens.first().filter(|it| starts_line(it) && matches!(it.kind, TokenKind::Sign(_))) else {
            return 0..0;
        };
        let listed = tokens.iter().take(4 * LONGEST_SCOPE).take_while(|it| !starts_line(it) || it.kind == bullet.kind);
        first..first + listed.count() as u32
    }

    /// An earlier rule has the same words before a finding, and something follows them: "nausea no vomiting".
    fn yields(&self) -> bool {
        let near = &self.tree.cues[self.index.saturating_sub(MOST_SENSES)..];
        let is_rival =
            |it: &CueMatch| it.tokens == self.cue.tokens && it.role == CueRole::Before && it.cue.0 < self.cue.cue.0;
        let leads = |next: &Term| {
            let is_near = self.terms.end.checked_sub(1).is_some_and(|last| self.term(last).clause == next.clause);
            self.opens_list() || is_near && !matches!(next.meaning, Meaning::Preposition(_) | Meaning::Conjunction)
        };
        near.iter().take(2 * MOST_SENSES).any(is_rival) && self.tree.terms.get(self.terms.end).is_some_and(leads)
    }

    /// A word that would end a long denial is what it denies if it comes first: "no reports of fever".
    fn is_object(&self, end: &CueMatch) -> bool {
        let rule = &self.model.rules[self.cue.cue];
        let mut passed = self.tree.terms[self.terms.end..].iter().take_while(|it| it.own.start <= end.tokens.start);
        let clause = self.tree.terms[self.terms.clone()].last().map(|it| it.clause);
        (rule.status, rule.reach) == (Status::Absent, Reach::Sentence)
            && end.tokens.start >= self.cue.tokens.end
            && passed.all(|it| {
                Some(it.clause) == clause && (it.meaning == Meaning::Filler || it.own.start == end.tokens.start)
            })
    }

    /// The token that no scope goes past: the end of the cue's brackets, or of the word whose prefix it is.
    fn limit(&self) -> u32 {
        let start = self.cue.tokens.start;
        let is_prefix = self.tree.terms.get(self.terms.start + 1).is_some_and(|next| next.own.start == start);
        if is_prefix && self.reach() == Reach::Adjacent {
            return self.cue.tokens.end;
        }
        let mut depth = 0;
        let tokens = (start..).zip(&self.tree.tokens[start as usize..]).take(LONGEST_SCOPE);
        let closing = tokens.into_iter().find(|(_, token)| {
            depth += i32::from(token.kind == TokenKind::Sign('(')) - i32::from(token.kind == TokenKind::Sign(')'));
            depth < 0
        });
        closing.map_or(u32::MAX, |(at, _)| at)
    }

    /// The terms on one side of the cue, the nearest first, up to the end of the sentence or a word that ends the scope.
    fn walk(
        &self,
        terms: impl Iterator<Item = usize>,
        mut others: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = usize> {
        let ends =
            |other: &CueMatch| other.role == CueRole::Until && other.cue == self.cue.cue && !self.is_object(other);
        let end = others
            .by_ref()
            .take(LONGEST_SCOPE)
            .map(|at| &self.tree.cues[at])
            .find(|it| ends(it) && it.tokens != self.cue.tokens);
        let (start, end) = (self.cue.tokens.start, end.map(|end| end.tokens.start));
        let (sentence, bullets) = (self.tree.terms.get(self.terms.start).map(|term| term.sentence), self.bullets());
        terms.take(LONGEST_SCOPE).take_while(move |&at| {
            let place = self.term(at).own.start;
            (Some(self.term(at).sentence) == sentence || bullets.contains(&place))
                && end.is_none_or(|end| if end > start { place < end } else { place > end })
        })
    }

    /// What a cue covers that stands before its findings.
    fn after_cue(&self) -> Vec<usize> {
        let mut covered: Vec<usize> = Vec::new();
        let Some(mut last) = self.terms.end.checked_sub(1).filter(|_| !self.terms.is_empty()) else { return covered };
        let (limit, denies) = (self.limit(), self.model.rules[self.cue.cue].status == Status::Absent);
        let terms = self.walk(self.terms.end..self.tree.terms.len(), self.index + 1..self.tree.cues.len());
        for at in terms.take_while(|&at| self.term(at).own.start < limit) {
            let term = self.term(at);
            let first = last < self.terms.end;
            let parted = term.clause != self.term(at - 1).clause && !(at == self.terms.end && self.opens_list());
            let ends = match self.reach() < Reach::Sentence {
                // "возможно, обморок"
                true => first && (denies || at > self.terms.end),
                // "no fever, with cough"
                false => denies && matches!(term.meaning, Meaning::Preposition(_)),
            };
            if parted && ends {
                break;
            }
            let owner = self.owner(at);
            if first
                && (owner < self.terms.start
                    || self.is_characteristic(at) && (owner == at || self.reach() == Reach::Adjacent)
                    || owner != at && self.term(owner).own.start >= limit)
                && term.meaning == Meaning::Concept
            {
                // The cue is spent on a value of an earlier finding: "не купируется", "not radiating".
                covered.push(at);
                if self.reach() < Reach::Sentence {
                    break;
                }
            }
            let is_finding = self.is_finding(at);
            // Where any word can be an adjective, an unknown one after "not" is more likely a verb.
            let modifies =
                term.grammar.is_adjective() && (self.reach() > Reach::Adjacent || term.grammar.noun != Cells::ALL);
            if !is_finding && (owner != at || !term.is_unknown_noun() || modifies) {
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
        let (a, b) = (self.grammar(member), self.grammar(next));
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
        let is_cues_list = next > member && self.opens_sentence();
        if (first + 1..last).any(parts) || !governed.meets(if is_cues_list { b.cells() } else { b.likely }) {
            return false;
        }
        // What "жалобы на" governs is complained of: "на слабость, тошноту отрицает".
        let complained = self.own[next].is_some() || self.is_governed(next);
        let is_own = |at: usize| self.own[at].is_some_and(|link| link.head == next) && self.term(at).grammar.is_noun();
        let bare = !(next + 1..self.tree.terms.len()).take(3).any(is_own);
        match b.likely.has(Case::Nom) {
            _ if b.likely == Cells::ALL && a.likely == Cells::ALL => self.is_closed(first, last),
            // It could as well begin a complaint, so it must be a bare name, or in a sentence that the cue opens.
            true => (bare || is_cues_list) && !complained,
            false => !complained || !b.likely.has(Case::Acc),
        }
    }

    /// No finding stands before the cue in its sentence.
    fn opens_sentence(&self) -> bool {
        let sentence = self.term(self.terms.start).sentence;
        !(0..self.terms.start)
            .rev()
            .take(LONGEST_SCOPE)
            .take_while(|&at| self.term(at).sentence == sentence)
            .any(|at| self.is_finding(at))
    }

    /// A term's grammar, less the cases that the adjective before it rules out.
    fn grammar(&self, at: usize) -> Grammar {
        let attribute = at.checked_sub(1).filter(|&before| self.own[before].is_some_and(|link| link.head == at));
        attribute.into_iter().fold(self.term(at).grammar, |noun, before| noun.after(self.term(before).grammar))
    }

    /// With no cases to go by, two terms are a list if they are one word, or a conjunction joins on the last member.
    fn is_closed(&self, first: usize, last: usize) -> bool {
        let end = if last < self.terms.start { self.terms.start } else { last + LONGEST_LIST };
        let rest = self.tree.terms[first..].iter().take(end - first);
        self.term(first).own.end > self.term(last).own.start
            || (rest.take_while(|it| it.sentence == self.term(first).sentence))
                .any(|it| it.meaning == Meaning::Conjunction)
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
