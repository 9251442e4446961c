//! Local rules, after SProUT: regular patterns over the tokens, terms and chunks of one sentence.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::marks::sentences;
use super::view::{Item, View};
use super::{Arg, Args, Instance, arguments};
use crate::parser::hybrid::Word;
use crate::rules::extract::{ExtractPattern, Feature, Leaf, Marks, Purpose, Start, Symbol, Terms, Value};
use crate::rules::pattern::{Input, Match, Matcher, Step};
use crate::sift;
use crate::text::german::Tags;

/// A label that is repeated gives an instance for each part that it took, but no match gives more than this.
const MOST_COMBINATIONS: usize = 256;

/// Things come first, so that the rules for relations can name their types.
pub fn add_instances(view: View, marks: &[Marks], matcher: &mut Matcher<Terms, Item>, found: &mut Vec<Instance>) {
    for (tokens, present) in sentences(view, marks) {
        let first = found.len();
        let mut sentence = Sentence::new(view, marks, tokens, present).tagged();
        sentence.things(matcher, found);
        sentence.entities = &found[first..];
        sentence.tried.get_mut().clear();
        let mut relations = sentence.relations(Purpose::Relations, matcher);
        found.append(&mut relations);
    }
}

/// What the exceptions take. It matters only in the few sentences in which a relation was `found`.
pub fn exceptions(
    view: View,
    marks: &[Marks],
    found: &[Instance],
    matcher: &mut Matcher<Terms, Item>,
) -> Vec<Instance> {
    if !view.model.rules.screen.has_patterns(Purpose::Exceptions) {
        return Vec::new();
    }
    let is_thing = |it: &&Instance| it.rule(view.model).is_entity;
    let (things, relations) =
        (found.iter().filter(is_thing).cloned().collect_vec(), found.iter().filter(|it| !is_thing(it)));
    let mut is_related = vec![false; marks.len()];
    relations.flat_map(|it| &it.args).for_each(|arg| is_related[arg.runs[0].start as usize] = true);
    let related = sentences(view, marks).filter(|(tokens, _)| is_related[tokens.clone()].contains(&true));
    let taken = |(tokens, present)| {
        let sentence = Sentence { entities: &things, ..Sentence::new(view, marks, tokens, present).tagged() };
        sentence.relations(Purpose::Exceptions, matcher)
    };
    related.flat_map(taken).collect()
}

/// A lattice whose positions are tokens.
pub struct Sentence<'a> {
    view: View<'a>,
    marks: &'a [Marks],
    tokens: Range<usize>,
    /// The marks of all its tokens.
    present: Marks,
    /// What the tagger says of each of its tokens. Where this is empty, any tag may be meant.
    words: Vec<&'a Word>,
    /// In the order of the text.
    entities: &'a [Instance],
    /// What each symbol took at each token. Only tagged text has it, whose many patterns ask the same again and again.
    tried: RefCell<FxHashMap<(u32, u32), Option<Taken>>>,
    /// The token that was asked about last, and the term that begins at it.
    latest: Cell<(usize, Option<usize>)>,
}

/// An item, and the token after it.
type Taken = (Item, usize);

impl<'a> Sentence<'a> {
    pub fn new(view: View<'a>, marks: &'a [Marks], tokens: Range<usize>, present: Marks) -> Self {
        let (tried, latest) = (RefCell::default(), Cell::new((usize::MAX, None)));
        Self { view, marks, tokens, present, words: Vec::new(), entities: &[], tried, latest }
    }

    #[inline]
    fn tagged(self) -> Self {
        if self.view.tree.sentences.is_empty() {
            return self;
        }
        let mut words = Vec::with_capacity(self.tokens.len());
        words.extend(self.tokens.clone().map_while(|token| self.view.tree.tagged(token as u32)));
        let tried = FxHashMap::with_capacity_and_hasher(8 * words.len(), FxBuildHasher);
        Self { words, tried: tried.into(), ..self }
    }

    /// The patterns that may match in it, each with the index of its rule.
    fn patterns(&self, purpose: Purpose) -> impl Iterator<Item = (usize, &ExtractPattern)> {
        let rules = &*self.view.model.rules;
        let patterns = rules.screen.patterns(purpose, self.present).into_iter();
        patterns.map(|it| (it.rule as usize, &rules.extracts[it.rule as usize].matches[it.index as usize]))
    }

    /// From left to right up to `end`, `attempt` is made at each token with one of the marks `first`, and says where to
    /// go on.
    fn walk(&self, first: Marks, end: usize, mut attempt: impl FnMut(usize) -> Option<usize>) {
        let mut reached = self.tokens.start;
        for start in sift::places(&self.marks[reached..end], |marks| marks & first != 0) {
            let start = self.tokens.start + start;
            if start >= reached {
                reached = attempt(start).unwrap_or(start);
            }
        }
    }

    /// A token is part of one thing at most: the number in a date is no number of its own.
    fn things(&self, matcher: &mut Matcher<Terms, Item>, things: &mut Vec<Instance>) {
        let mut patterns = SmallVec::<[_; 8]>::new();
        self.patterns(Purpose::Things).for_each(|it| patterns.push(it));
        if patterns.is_empty() {
            return;
        }
        self.walk(patterns.iter().fold(0, |first, (_, it)| first | it.needs.first), self.tokens.end, |start| {
            let (mut end, mut longest) = (start, None);
            for (rule, pattern) in patterns.iter().filter(|(_, it)| self.marks[start] & it.needs.first != 0) {
                let is_one_term = || pattern.pattern.only_symbol().is_some_and(|it| !it.takes_phrases);
                if end > start && is_one_term() && end >= self.term_end(start) {
                    continue;
                }
                if let Some(found) = matcher.longest(&pattern.pattern, self, start).filter(|it| it.span.end > end) {
                    (end, longest) = (found.span.end, Some((*rule, self.arg(0, &found.steps))));
                }
            }
            let (rule, arg) = longest?;
            // A tagged word may go on after the thing, and hold another: "6-0-6 mg".
            let end = things.push_mut(self.view.instance(rule, smallvec![arg])).tokens().end as usize;
            Some(end)
        });
    }

    /// Reports the longest match at each place.
    pub fn scan(
        &self,
        pattern: &ExtractPattern,
        matcher: &mut Matcher<Terms, Item>,
        mut report: impl FnMut(&Match<Terms, Item>),
    ) {
        let mut ahead = 0;
        let can_start = |at: &usize| {
            ahead |= self.marks[*at];
            self.marks[*at] & pattern.needs.first != 0 && pattern.needs.are_met(ahead)
        };
        let Some(last) = self.tokens.clone().rfind(can_start) else { return };
        self.walk(pattern.needs.first, last + 1, |start| {
            matcher.longest(&pattern.pattern, self, start).inspect(|found| report(found)).map(|found| found.span.end)
        });
    }

    fn relations(&self, purpose: Purpose, matcher: &mut Matcher<Terms, Item>) -> Vec<Instance> {
        let mut relations = Vec::new();
        for (rule, pattern) in self.patterns(purpose) {
            let mut report = |args| relations.push(self.view.instance(rule, args));
            self.scan(pattern, matcher, |found| self.combinations(pattern, found, &mut report));
        }
        relations
    }

    fn combinations(&self, pattern: &ExtractPattern, found: &Match<Terms, Item>, report: &mut impl FnMut(Args)) {
        if pattern.roles.is_empty() {
            return report(smallvec![self.arg(0, &found.steps)]);
        }
        let args = arguments(pattern, found)
            .flat_map(|(role, it)| self.members(self.arg(role, &found.steps[it.steps.clone()])));
        let by_role = args.sorted_by_key(|arg| arg.role).chunk_by(|arg| arg.role);
        let choices = by_role.into_iter().map(|(_, args)| args.collect_vec()).collect_vec();
        let combinations = choices.into_iter().multi_cartesian_product().take(MOST_COMBINATIONS);
        // Arguments may be optional, but one alone relates nothing.
        let least = pattern.roles.len().min(2);
        combinations.filter(|args| args.len() >= least).for_each(|args| report(args.into()));
    }

    /// It has the concept of the last finding in it, or else of the first term.
    fn arg(&self, role: usize, steps: &[Step<Item>]) -> Arg {
        let items = || steps.iter().map(|step| step.item).filter_map(|item| Some((item.term?, item.concept)));
        let finding = items().rfind(|&(term, _)| self.view.finding(term).is_some());
        let meant = finding.or_else(|| {
            items().find(|&(term, concept)| concept.is_some() || self.view.tree.terms[term].quantity.is_some())
        });
        let tokens = steps[0].span.start as u32..steps[steps.len() - 1].span.end as u32;
        match meant.map(|(term, concept)| self.view.term_arg(role, term, concept)) {
            Some(arg)
                if steps.len() == 1 && self.entity_at(steps[0].item.at).is_none_or(|it| it.tokens() != tokens) =>
            {
                arg
            }
            Some(arg) => Arg { runs: smallvec![tokens], ..arg },
            None => Arg { role, runs: smallvec![tokens], term: None, concept: None },
        }
    }

    /// The terms that a slash puts before this one in its token: "corpus/cauda".
    fn listed(&self, term: usize) -> impl Iterator<Item = usize> {
        let terms = &self.view.tree.terms;
        let shares_token = move |it: &usize| {
            terms[*it].own == terms[term].own && self.view.written(terms[term].own.start).contains('/')
        };
        (0..term).rev().take_while(shares_token)
    }

    /// The argument, and the terms of its kind that are listed with it.
    fn members(&self, arg: Arg) -> Vec<Arg> {
        let (view, role) = (self.view, arg.role);
        let Some((term, concept)) = arg.term.zip(arg.concept) else { return vec![arg] };
        let root = |concept| view.model.ontology.homes(concept).last();
        let alike = |other: usize| view.concepts(other).find(|&it| root(it) == root(concept));
        let others = self.listed(term).filter_map(|other| Some(view.term_arg(role, other, Some(alike(other)?))));
        others.chain([arg]).collect()
    }

    fn entity_at(&self, at: usize) -> Option<&Instance> {
        self.entities.binary_search_by_key(&at, |it| it.tokens().start as usize).ok().map(|it| &self.entities[it])
    }

    /// A symbol takes the largest thing that it matches, so that no stretch of text can be read in many ways.
    fn largest(&self, symbol: &Symbol, at: usize) -> Option<Taken> {
        let token = || {
            let item = Item { at, head: at as u32, ..Item::default() };
            self.view
                .has_token(symbol, item.head)
                .then(|| (item, if symbol.takes_words { self.word_end(item.head) } else { at + 1 }))
        };
        let phrase =
            symbol.takes_phrases.then(|| symbol.leaves.iter().find_map(|leaf| self.phrase(leaf, at))).flatten();
        phrase.or_else(|| symbol.takes_terms.then(|| self.term(&symbol.leaves, at))?).or_else(token)
    }

    /// Of the parts of a compound only the last is an item, since it says what the whole is.
    fn term(&self, leaves: &[Leaf], at: usize) -> Option<Taken> {
        let index = self.term_from(at)?;
        let matched = |term| leaves.iter().find_map(|leaf| self.view.term(leaf, at, term));
        let item = matched(index).or_else(|| self.listed(index).find_map(matched))?;
        // A first part begins earlier than the last if a word is joined to it: "li. Nieren|zyste".
        let (end, next) = (self.view.tree.terms[index].own.end, self.view.tree.terms.get(index + 1));
        next.is_none_or(|next| next.own.start >= end).then(|| (item, self.word_end(end - 1)))
    }

    /// The last term that begins at a token.
    fn term_from(&self, at: usize) -> Option<usize> {
        if self.latest.get().0 != at {
            let term =
                self.view.tree.term_before(at as u32).filter(|&it| self.view.tree.terms[it].own.start as usize == at);
            self.latest.set((at, term));
        }
        self.latest.get().1
    }

    /// Where the term that begins at a token ends, or else its word.
    fn term_end(&self, at: usize) -> usize {
        self.word_end(self.term_from(at).map_or(at as u32, |it| self.view.tree.terms[it].own.end - 1))
    }

    /// A tagged word may have several tokens, such as an abbreviation and its stop.
    fn word_end(&self, token: u32) -> usize {
        let own = self.words.get(token as usize - self.tokens.start).copied();
        own.or_else(|| self.view.tree.tagged(token)).map_or(token + 1, |word| word.tokens.end) as usize
    }

    fn phrase(&self, leaf: &Leaf, at: usize) -> Option<Taken> {
        match *leaf {
            Leaf::Made(kind) => {
                let entity =
                    self.entity_at(at).filter(|it| crate::syntax::Key::of(&it.rule(self.view.model).makes) == kind)?;
                let Arg { term, concept, .. } = entity.args[0];
                Some((Item { at, head: at as u32, term, concept }, entity.tokens().end as usize))
            }
            Leaf::Cue(name) => {
                let (cues, screen) = (&self.view.tree.cues, &self.view.model.rules.screen);
                let rest = cues[cues.partition_point(|it| (it.tokens.start as usize) < at)..].iter();
                let mut here = rest.take_while(|it| it.tokens.start as usize == at);
                let end = here.find(|it| it.role.gives_status() && screen.cue(it.cue).0 == name)?.tokens.end;
                Some((Item { at, head: end - 1, ..Item::default() }, end as usize))
            }
            Leaf::Chunk(kind) => {
                let sentence = self.view.tree.sentence_at(at as u32)?;
                let tokens = |word: usize| &sentence.words()[word].tokens;
                let chunk = sentence
                    .chunks(sentence.best())
                    .find(|it| it.kind == kind && tokens(it.words.start).start as usize == at)?;
                let head = tokens(chunk.head).start;
                let term = self.view.tree.term_before(head);
                let concept = term.and_then(|it| self.view.concepts(it).next());
                Some((Item { at, head, term, concept }, tokens(chunk.words.end - 1).end as usize))
            }
            _ => None,
        }
    }
}

impl Input<Terms> for Sentence<'_> {
    type Item = Item;

    fn start(&self, at: usize) -> Start {
        if at >= self.tokens.end {
            return Start::default();
        }
        let tags = self.words.get(at - self.tokens.start).map_or(Tags::ANY, |word| word.tag.into());
        Start { marks: self.marks[at], tags }
    }

    #[inline]
    fn item(&self, symbol: &Arc<Symbol>, at: usize, nth: usize) -> Option<Taken> {
        if nth > 0 {
            return None;
        }
        if let Some(word) = self.words.get(at - self.tokens.start).filter(|_| symbol.tags != Tags::NONE) {
            return Some((Item { at, head: at as u32, ..Item::default() }, word.tokens.end as usize));
        }
        let Some(number) = symbol.number().filter(|_| !self.view.tree.sentences.is_empty()) else {
            return self.largest(symbol, at);
        };
        *self.tried.borrow_mut().entry((number, at as u32)).or_insert_with(|| self.largest(symbol, at))
    }

    fn feature(&self, item: Item, feature: Feature) -> Option<Value> {
        self.view.feature(item, feature)
    }
}
