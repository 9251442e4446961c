//! What a pattern can ask about a token or a term.

use std::borrow::Cow;
use std::cell::{LazyCell, OnceCell};

use enumset::EnumSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::{Arg, Args, Instance};
use crate::extract::Finding;
use crate::extract::status::Verdict;
use crate::ontology::{ConceptId, Kind};
use crate::parser::{Model, Tree};
use crate::rules::Status;
use crate::rules::extract::{Class, Feature, Leaf, Symbol, Value};
use crate::syntax::Key;
use crate::terms::{Meaning, Term};
use crate::text::german::{self, Tags};
use crate::text::{Cells, Pos, TokenKind, normal};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub model: &'a Model,
    pub text: &'a str,
    pub tree: &'a Tree,
    pub findings: &'a [Finding],
    /// For each term, or none at all.
    pub verdicts: &'a [Verdict],
    pub memo: Option<&'a Memo>,
}

/// The [keys](Leaf::keys) of the tokens that patterns have asked about.
pub type Memo = OnceCell<Box<[OnceCell<Keys>]>>;
type Keys = SmallVec<[Key; 4]>;

/// A token, a term, or a chunk by its head.
#[derive(Clone, Copy, Default)]
pub struct Item {
    /// Where it begins: a token, or a step of a walk.
    pub at: usize,
    pub head: u32,
    pub term: Option<usize>,
    /// The one of the term's concepts by which it matched.
    pub concept: Option<ConceptId>,
}

impl Class {
    pub(super) fn of_term(term: &Term) -> Option<Self> {
        let class = match term.meaning {
            Meaning::Concept => None,
            Meaning::Preposition(_) => Some(Self::Preposition),
            Meaning::Conjunction => Some(Self::Conjunction),
            Meaning::Filler => Some(Self::Filler),
            Meaning::Cue => Some(Self::Cue),
            Meaning::Unknown => Some(Self::Unknown),
        };
        class.or(term.quantity.as_ref().filter(|it| !it.bare).map(|_| Self::Quantity))
    }
}

impl<'a> View<'a> {
    pub fn finding(self, term: usize) -> Option<&'a Finding> {
        self.findings.binary_search_by_key(&term, |it| it.term).ok().map(|at| &self.findings[at])
    }

    pub fn written(self, token: u32) -> &'a str {
        self.tree.tokens[token as usize].text(self.text)
    }

    fn keys(self, token: u32) -> Cow<'a, Keys> {
        let read = || Leaf::keys(self.model.language(), self.written(token));
        let Some(memo) = self.memo else { return Cow::Owned(read()) };
        let memo = memo.get_or_init(|| vec![OnceCell::new(); self.tree.tokens.len()].into());
        Cow::Borrowed(memo[token as usize].get_or_init(read))
    }

    /// What a term can name, the parser's choice first. A finding that is not reported, as in "sleep is normal", is out.
    pub fn concepts(self, term: usize) -> impl Iterator<Item = ConceptId> {
        let Term { concept, concepts, .. } = &self.tree.terms[term];
        let stands = move |it: &ConceptId| !self.model.rules.fit(*it).is_finding || self.finding(term).is_some();
        concept.iter().chain(concepts).copied().filter(stands)
    }

    /// The term as an item, if the leaf is about terms and matches it.
    pub fn term(self, leaf: &Leaf, at: usize, index: usize) -> Option<Item> {
        let (term, rules) = (&self.tree.terms[index], &self.model.rules);
        let concept = match *leaf {
            Leaf::Any => self.concepts(index).next(),
            Leaf::Path(pattern) => Some(self.concepts(index).find(|&it| rules.is_match(pattern, it))?),
            Leaf::Class(Class::Finding) => Some(self.finding(index)?.concept),
            Leaf::Class(class) if Class::of_term(term) == Some(class) => self.concepts(index).next(),
            Leaf::Class(class) => {
                Some(self.concepts(index).find(|&it| Class::of_kind(rules.fit(it).kind) == Some(class))?)
            }
            _ => return None,
        };
        Some(Item { at, head: self.head(term), term: Some(index), concept })
    }

    /// Where words are tagged, a term that has a noun is headed by one.
    fn head(self, term: &Term) -> u32 {
        let is_noun = |token: &u32| self.tree.tagged(*token).is_some_and(|word| word.tag.is(Tags::NOUN));
        if self.tree.sentences.is_empty() || term.own.len() <= 1 || is_noun(&term.head) {
            return term.head;
        }
        term.own.clone().find(is_noun).unwrap_or(term.head)
    }

    /// Whether any leaf that is about tokens matches. The word is looked up once for all of them.
    pub fn has_token(self, symbol: &Symbol, token: u32) -> bool {
        let (leaves, is_marked) = (&symbol.leaves, self.tree.marks[token as usize] & symbol.mark() != 0);
        if !is_marked || self.model.rules.screen.is_sure_of(symbol) {
            return is_marked;
        }
        let written = self.written(token);
        let keys = LazyCell::new(|| self.keys(token));
        let folded = LazyCell::new(|| german::fold(written));
        leaves.iter().any(|leaf| match leaf {
            Leaf::Any => true,
            Leaf::Class(class) => Class::of_token(self.tree.tokens[token as usize].kind, written).contains(class),
            Leaf::Pos(pos) => self.grammar(token).0.contains(*pos),
            Leaf::Tag(tag) => self.tree.tagged(token).is_some_and(|word| word.tag == *tag),
            Leaf::Word(key) => keys.contains(key),
            Leaf::Glob(glob) => glob.matches(&folded),
            Leaf::Chunk(_) | Leaf::Path(_) | Leaf::Made(_) | Leaf::Cue(_) => false,
        })
    }

    /// What the tagger says of a token, or else all that the morphology allows.
    pub fn grammar(self, token: u32) -> (EnumSet<Pos>, Cells) {
        match (self.tree.tagged(token), self.tree.tokens[token as usize].kind) {
            (Some(word), _) => (word.tag.pos().into(), word.cells),
            (None, TokenKind::Number) => (Pos::Num.into(), Cells::NONE),
            (None, TokenKind::Sign(_)) => (Pos::Punct.into(), Cells::NONE),
            (None, TokenKind::Word) => {
                let grammar = self.model.language().word(&normal(self.written(token))).grammar;
                (grammar.pos, grammar.cells())
            }
        }
    }

    pub fn feature(self, item: Item, feature: Feature) -> Option<Value> {
        let around = || item.term.or_else(|| self.tree.term_before(item.head));
        Some(match feature {
            Feature::Case | Feature::Number | Feature::Gender | Feature::Agreement => {
                let cells =
                    item.term.map_or_else(|| self.grammar(item.head).1, |it| self.tree.terms[it].grammar.cells());
                Value::Bits(Some(cells).filter(|it| !it.is_empty())?.bits().into())
            }
            Feature::Pos => Value::Bits(self.grammar(item.head).0.as_u64()),
            Feature::Tag => Value::Bits(Tags::from(self.tree.tagged(item.head)?.tag).bits()),
            Feature::Word => Value::Keys(self.keys(item.head).into_owned()),
            Feature::Concept => Value::key(self.model.ontology[item.concept?].key()),
            Feature::Unit => Value::key(self.tree.terms[item.term?].quantity.as_ref()?.unit.as_ref()?.key),
            Feature::Status => Value::name(self.finding(item.term?)?.status.into()),
            Feature::Own => self.own(self.finding(item.term?)?),
            Feature::Opens => Value::name(self.opens(item)),
            Feature::Clause => Value::name(&self.tree.terms[around()?].clause.to_string()),
            Feature::Section => Value::name(&self.model.rules[self.tree.sentence_at(item.head)?.section?].origin.name),
            Feature::Down | Feature::Up | Feature::Via | Feature::Order | Feature::Reach => return None,
        })
    }

    fn own(self, finding: &Finding) -> Value {
        let terms = &self.tree.terms;
        let values = finding.values.iter().filter(|it| terms[it.term].own.start == terms[finding.term].own.start);
        Value::Keys(values.map(|it| self.model.ontology[it.holder].key()).collect())
    }

    fn opens(self, item: Item) -> &'static str {
        let terms = &self.tree.terms;
        let start = item.term.map_or(item.head, |it| terms[it].own.start);
        let at = self.tree.next_term(start);
        match (at.checked_sub(1).map(|before| &terms[before]), terms.get(at).filter(|it| it.own.start == start)) {
            (_, None) => "nothing",
            (Some(before), Some(term)) if before.clause == term.clause => "nothing",
            (Some(before), Some(term)) if before.sentence == term.sentence => "clause",
            _ => "sentence",
        }
    }

    pub fn term_arg(self, role: usize, term: usize, concept: Option<ConceptId>) -> Arg {
        let mut runs = smallvec::SmallVec::new();
        self.tree.terms[term].runs().for_each(|(first, last)| runs.push(first..last + 1));
        let named = concept.filter(|&it| self.model.rules.fit(it).kind != Kind::Number);
        Arg { role, runs, term: Some(term), concept: named }
    }

    pub fn instance(self, rule: usize, mut args: Args) -> Instance {
        args.sort_by_key(|arg| arg.role);
        let status = |term: usize| match self.verdicts.get(term) {
            Some(verdict) if verdict.denies_value && args.len() > 1 => Some(Status::Absent),
            _ => self.finding(term).map(|finding| finding.status),
        };
        let statuses = args.iter().filter_map(|arg| status(arg.term?));
        Instance { rule, status: statuses.max().unwrap_or_default(), args }
    }
}
