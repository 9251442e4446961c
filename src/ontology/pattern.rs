//! Path patterns, matched against every path of the graph without listing the paths.
//!
//! All patterns run at once, as one automaton that is built as it goes. A walk visits each concept once for each
//! state in which it is reached, however many paths lead there.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use regex_automata::Anchored;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ConceptId, Kind, Ontology};
use crate::syntax::{Path, Segment};

#[derive(Clone, Debug)]
pub enum Pattern {
    Glob(Path),
    /// It matches the concepts whose path it spells, and all that belong to them.
    Regex(Arc<dense::DFA<Vec<u32>>>),
}

/// An index into the patterns that were matched together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PatternId(pub u32);

/// Room for any expression that a person would write, and a quick refusal of one that explodes.
const REGEX_BYTES: usize = 2 << 20;

/// The progress of a regular expression that has matched.
const MATCHED: u32 = u32::MAX;

impl Pattern {
    /// The error says what is wrong with the expression.
    pub fn regex(source: &str) -> Result<Self, String> {
        let config = dense::Config::new()
            .start_kind(StartKind::Anchored)
            .match_kind(regex_automata::MatchKind::All)
            .dfa_size_limit(Some(REGEX_BYTES))
            .determinize_size_limit(Some(REGEX_BYTES));
        let mut builder = dense::Builder::new();
        let built = builder.configure(config).syntax(syntax::Config::new().case_insensitive(true)).build(source);
        built.map(|dfa| Self::Regex(Arc::new(dfa))).map_err(|error| {
            let cause = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source()).last();
            let cause = cause.map(ToString::to_string).unwrap_or_default();
            cause.lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()
        })
    }

    fn start(&self) -> Option<u32> {
        match self {
            Self::Glob(_) => Some(0),
            Self::Regex(dfa) => {
                dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok().map(|it| it.as_u32())
            }
        }
    }

    fn accepts(&self, progress: u32) -> bool {
        match self {
            Self::Glob(path) => progress as usize == path.segments.len(),
            Self::Regex(_) => progress == MATCHED,
        }
    }

    /// Where one more segment leads.
    fn step(&self, progress: u32, concept: &super::Concept) -> [Option<u32>; 2] {
        match self {
            Self::Glob(Path { segments, .. }) => {
                let at = progress as usize;
                let stays = at > 0 && matches!(segments[at - 1], Segment::Many(_));
                let advances = segments.get(at).is_some_and(|next| next.key().is_none_or(|key| concept.is_called(key)));
                [stays.then_some(progress), advances.then_some(progress + 1)]
            }
            Self::Regex(_) if progress == MATCHED => [Some(MATCHED), None],
            Self::Regex(dfa) => {
                let from = StateID::must(progress as usize);
                let state = concept.name().bytes().fold(from, |state, byte| dfa.next_state(state, byte));
                if dfa.is_match_state(dfa.next_eoi_state(state)) {
                    return [Some(MATCHED), None];
                }
                [Some(dfa.next_state(state, b'/')).filter(|&it| !dfa.is_dead_state(it)).map(|it| it.as_u32()), None]
            }
        }
    }
}

/// How far each live pattern has got: for a glob, the segments that it has matched.
type State = Vec<(PatternId, u32)>;

/// One way to reach a concept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Visit {
    pub concept: ConceptId,
    /// The characteristic or simple symptom whose value it is on this path.
    pub holder: Option<ConceptId>,
    /// Visits with the same state match the same patterns.
    pub state: u32,
}

#[derive(Debug)]
pub struct Matches {
    patterns: Vec<Pattern>,
    states: Vec<State>,
    visits: Vec<Visit>,
    /// For each state, the concepts that are visited in it.
    visited: OnceLock<Vec<Vec<ConceptId>>>,
    /// For each pattern, its greatest progress in any state.
    furthest: OnceLock<Vec<u32>>,
}

impl Matches {
    pub fn new(ontology: &Ontology, patterns: Vec<Pattern>) -> Self {
        let mut automaton = Lazy::new(&patterns, ontology);
        let kinds: Vec<Kind> = ontology.ids().map(|id| ontology[id].kind()).collect();
        let members: Vec<_> = ontology.ids().map(|id| ontology.members(id)).collect();
        let mut seen = FxHashSet::with_capacity_and_hasher(2 * members.len(), Default::default());
        let mut visits = Vec::with_capacity(8 * members.len());
        let mut enter = |visits: &mut Vec<Visit>, concept: ConceptId, holder, from| {
            let visit = Visit { concept, holder, state: automaton.step(from, concept) };
            // Most concepts are leaves, where a second visit leads nowhere and is quicker than a look at `seen`.
            if members[concept.index()].is_empty() || seen.insert(visit) {
                visits.push(visit);
            }
        };
        ontology.roots().for_each(|root| enter(&mut visits, root, None, 0));
        let mut at = 0;
        while let Some(&Visit { concept, holder, state }) = visits.get(at) {
            let holds = !matches!(kinds[concept.index()], Kind::Values | Kind::Value | Kind::Term);
            for &member in members[concept.index()].iter() {
                let is_value = matches!(kinds[member.index()], Kind::Value | Kind::Number | Kind::Term);
                enter(&mut visits, member, if holds && is_value { Some(concept) } else { holder }, state);
            }
            at += 1;
        }
        let states = automaton.states;
        Self { patterns, states, visits, visited: OnceLock::new(), furthest: OnceLock::new() }
    }

    /// It is what these patterns would give. Of regular expressions that is never known.
    pub fn are_of(&self, patterns: &[Pattern]) -> bool {
        let is_same =
            |pair: (&Pattern, &Pattern)| matches!(pair, (Pattern::Glob(own), Pattern::Glob(other)) if own == other);
        self.patterns.len() == patterns.len() && self.patterns.iter().zip(patterns).all(is_same)
    }

    pub fn pattern(&self, id: PatternId) -> &Pattern {
        &self.patterns[id.0 as usize]
    }

    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// For each state in turn, the patterns that match in it.
    pub fn accepted(&self) -> impl Iterator<Item = impl Iterator<Item = PatternId>> {
        let accepts = |&&(pattern, progress): &&(PatternId, u32)| self.pattern(pattern).accepts(progress);
        self.states.iter().map(move |state| state.iter().filter(accepts).map(|&(pattern, _)| pattern))
    }

    /// The concepts that a pattern matches, in the order of their declarations.
    pub fn concepts(&self, pattern: PatternId) -> Vec<ConceptId> {
        in_order(self.matched(pattern))
    }

    /// The same in no order, and some more than once.
    pub fn matched(&self, pattern: PatternId) -> impl Iterator<Item = ConceptId> {
        self.reached(pattern, move |progress| self.pattern(pattern).accepts(progress))
    }

    /// The concepts that the first `length` segments of a glob match.
    pub fn prefix(&self, pattern: PatternId, length: usize) -> Vec<ConceptId> {
        in_order(self.reached(pattern, |progress| progress as usize == length))
    }

    /// How many segments of a glob match something. A regular expression has one segment.
    pub fn progress(&self, pattern: PatternId) -> usize {
        let furthest = self.furthest.get_or_init(|| {
            let mut furthest = vec![0; self.patterns.len()];
            for &(PatternId(id), progress) in self.states.iter().flatten() {
                furthest[id as usize] = progress.max(furthest[id as usize]);
            }
            furthest
        });
        match (self.pattern(pattern), furthest[pattern.0 as usize]) {
            (Pattern::Glob(_), progress) => progress as usize,
            (Pattern::Regex(_), progress) => usize::from(progress == MATCHED),
        }
    }

    fn reached(&self, pattern: PatternId, wanted: impl Fn(u32) -> bool) -> impl Iterator<Item = ConceptId> {
        let visited = self.visited.get_or_init(|| {
            let mut visited = vec![Vec::new(); self.states.len()];
            self.visits.iter().for_each(|visit| visited[visit.state as usize].push(visit.concept));
            visited
        });
        let states = self.states.iter().zip(visited).filter(move |(state, _)| positions(state, pattern).any(&wanted));
        states.flat_map(|(_, concepts)| concepts).copied()
    }
}

fn in_order(concepts: impl Iterator<Item = ConceptId>) -> Vec<ConceptId> {
    concepts.collect::<FxHashSet<_>>().into_iter().sorted_unstable().collect()
}

/// How far a pattern has got in a state.
fn positions(state: &State, pattern: PatternId) -> impl Iterator<Item = u32> {
    let own = state[state.partition_point(|&(id, _)| id < pattern)..].iter();
    own.map_while(move |&(id, progress)| (id == pattern).then_some(progress))
}

/// The deterministic automaton of all patterns. State 0 is the start.
struct Lazy<'a> {
    patterns: &'a [Pattern],
    ontology: &'a Ontology,
    /// For each concept, whether a glob names it. All others lead the same way, unless a regular expression is under way.
    is_named: Vec<bool>,
    /// For each state, where those others lead, once that is known.
    otherwise: Vec<Option<u32>>,
    states: Vec<State>,
    ids: FxHashMap<State, u32>,
    steps: FxHashMap<(u32, ConceptId), u32>,
}

impl<'a> Lazy<'a> {
    fn new(patterns: &'a [Pattern], ontology: &'a Ontology) -> Self {
        let globs = patterns.iter().filter_map(|it| if let Pattern::Glob(path) = it { Some(path) } else { None });
        let mut is_named = vec![false; ontology.ids().len()];
        let names = globs.flat_map(|glob| &glob.segments).filter_map(Segment::key);
        names.flat_map(|name| ontology.named(name)).for_each(|id| is_named[id.index()] = true);
        let start = (0..).zip(patterns).filter_map(|(id, it)| Some((PatternId(id), it.start()?))).collect();
        let (ids, steps) = Default::default();
        Self { patterns, ontology, is_named, otherwise: vec![None], states: vec![start], ids, steps }
    }

    #[inline]
    fn step(&mut self, from: u32, concept: ConceptId) -> u32 {
        let is_named = self.is_named[concept.index()];
        let known = self.otherwise[from as usize].filter(|_| !is_named);
        known.or_else(|| self.steps.get(&(from, concept)).copied()).unwrap_or_else(|| {
            let spells = |&(id, at): &(PatternId, u32)| {
                matches!(self.patterns[id.0 as usize], Pattern::Regex(_)) && at != MATCHED
            };
            let matters = is_named || self.states[from as usize].iter().any(spells);
            let to = self.advance(from, concept);
            if matters {
                self.steps.insert((from, concept), to);
            } else {
                self.otherwise[from as usize] = Some(to);
            }
            to
        })
    }

    fn advance(&mut self, from: u32, concept: ConceptId) -> u32 {
        let (before, mut state) = (&self.states[from as usize], State::new());
        state.reserve(before.len() + before.len() / 2);
        // It stays in order, since a step leads no further than to the next position.
        for &(id, progress) in before {
            let [stays, advances] = self.patterns[id.0 as usize].step(progress, &self.ontology[concept]);
            if let Some(next) = stays.filter(|&next| state.last() != Some(&(id, next))) {
                state.push((id, next));
            }
            if let Some(next) = advances {
                state.push((id, next));
            }
        }
        *self.ids.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.otherwise.push(None);
            self.states.len() as u32 - 1
        })
    }
}
