//! Runs a compiled pattern. Unification rules out an automaton, so it backtracks, on a fixed budget.

use std::ops::Range;

use super::compile::{Check, Instruction};
use super::start::Next;
use super::{Alphabet, Label, Pattern, Start};

/// The most instructions that one attempt may run. When they are used up, the longest match so far stands.
const BUDGET: usize = 2000;

/// What a pattern is matched against: a lattice whose items (words, chunks, terms) lead from a position to a later one.
pub trait Input<A: Alphabet> {
    type Item: Copy;

    /// All that there is at a position, which may be the end.
    fn start(&self, at: usize) -> A::Start;

    /// The `nth` item that starts at `at` and matches `symbol`, and the position after it. It is asked only where
    /// the symbol meets the [start](Self::start).
    fn item(&self, symbol: &A::Symbol, at: usize, nth: usize) -> Option<(Self::Item, usize)>;

    /// `None` if the item has no such feature. It then fails `=` and passes `!=`.
    fn feature(&self, item: Self::Item, feature: A::Feature) -> Option<A::Value>;
}

/// What a pattern took.
pub struct Match<A: Alphabet, Item> {
    pub span: Range<usize>,
    pub steps: Vec<Step<Item>>,
    /// In the order in which they open, so that a capture comes before those inside it.
    pub captures: Vec<Capture>,
    values: Vec<Option<A::Value>>,
}

/// One item of a match.
#[derive(Debug, Clone)]
pub struct Step<Item> {
    pub item: Item,
    pub span: Range<usize>,
}

/// A labelled part of a match. It is empty if all of it was optional and is absent.
#[derive(Debug, Clone)]
pub struct Capture {
    pub label: Label,
    pub span: Range<usize>,
    /// Its part of [`Match::steps`].
    pub steps: Range<usize>,
    /// The capture directly around it, as an index into [`Match::captures`].
    pub parent: Option<usize>,
}

impl<A: Alphabet, Item> Match<A, Item> {
    /// The captures under `label` that took something.
    pub fn captured(&self, label: Label) -> impl Iterator<Item = &Capture> {
        self.captures.iter().filter(move |capture| capture.label == label && !capture.steps.is_empty())
    }

    /// What the items that were tested against a [variable](Pattern::variable) have in common.
    pub fn value(&self, variable: usize) -> Option<&A::Value> {
        self.values.get(variable)?.as_ref()
    }
}

enum Event<Item> {
    Take(Item, usize),
    Open(Label),
    Close,
}

struct Program<'a, A: Alphabet> {
    instructions: &'a [Instruction<A>],
    nexts: &'a [Next<A>],
}

impl<A: Alphabet> Program<'_, A> {
    fn may_go(&self, next: usize, here: A::Start) -> bool {
        self.nexts[next].is_none_or(|start| start.meets(here))
    }
}

/// Finds matches. It keeps its buffers from one attempt to the next, so make one and use it often.
pub struct Matcher<A: Alphabet, Item> {
    trail: Vec<Event<Item>>,
    values: Vec<Option<A::Value>>,
    /// The values that unification replaced, to be put back when a path is given up.
    replaced: Vec<(usize, Option<A::Value>)>,
    budget: usize,
    best: Match<A, Item>,
}

impl<A: Alphabet, Item> Default for Matcher<A, Item> {
    fn default() -> Self {
        let best = Match { span: 0..0, steps: Vec::new(), captures: Vec::new(), values: Vec::new() };
        Self { trail: Vec::new(), values: Vec::new(), replaced: Vec::new(), budget: 0, best }
    }
}

impl<A: Alphabet, Item: Copy> Matcher<A, Item> {
    /// The longest match that starts at `at`. Among equals, earlier alternatives and greedier repetitions win.
    pub fn longest(
        &mut self,
        pattern: &Pattern<A>,
        input: &impl Input<A, Item = Item>,
        at: usize,
    ) -> Option<&Match<A, Item>> {
        let program = Program { instructions: &pattern.program, nexts: pattern.nexts() };
        if !program.may_go(0, input.start(at)) {
            return None;
        }
        // Every attempt leaves them unbound.
        if self.values.len() != pattern.variables.len() {
            self.values.resize(pattern.variables.len(), None);
        }
        self.budget = BUDGET;
        self.best.span = at..at;
        self.explore(&program, input, 0, at, false);
        (!self.best.span.is_empty()).then_some(&self.best)
    }

    /// Tries every path from instruction `next` on and leaves the state as it found it. When it only looks
    /// `ahead`, it stops at the first path that succeeds and says so.
    fn explore(
        &mut self,
        program: &Program<A>,
        input: &impl Input<A, Item = Item>,
        mut next: usize,
        at: usize,
        ahead: bool,
    ) -> bool {
        let (depth, here) = (self.trail.len(), input.start(at));
        let found = loop {
            if self.budget == 0 || !program.may_go(next, here) {
                break false;
            }
            self.budget -= 1;
            let instruction = &program.instructions[next];
            next += 1;
            match instruction {
                Instruction::Take { .. } => break self.follow(program, input, next - 1, at, ahead),
                Instruction::Fork(_) if program.may_go(next, here) && self.follow(program, input, next, at, ahead) => {
                    break true;
                }
                Instruction::Fork(target) | Instruction::Jump(target) => next = *target,
                Instruction::Open(label) => self.trail.push(Event::Open(*label)),
                Instruction::Close => self.trail.push(Event::Close),
                Instruction::Ahead { wanted, next: after } => {
                    if self.explore(program, input, next, at, true) != *wanted {
                        break false;
                    }
                    next = *after;
                }
                Instruction::Accept => {
                    if !ahead && at > self.best.span.end {
                        self.record();
                    }
                    break ahead;
                }
            }
        };
        self.trail.truncate(depth);
        found
    }

    /// As `explore`, with no call if the path begins with an item.
    #[inline(always)]
    fn follow(
        &mut self,
        program: &Program<A>,
        input: &impl Input<A, Item = Item>,
        next: usize,
        at: usize,
        ahead: bool,
    ) -> bool {
        let Instruction::Take { symbol, checks } = &program.instructions[next] else {
            return self.explore(program, input, next, at, ahead);
        };
        (0..).map_while(|nth| input.item(symbol, at, nth)).any(|(item, end)| {
            let replaced = self.replaced.len();
            self.trail.push(Event::Take(item, end));
            let found = checks.iter().all(|check| self.passes(check, input, item))
                && self.explore(program, input, next + 1, end, ahead);
            self.trail.pop();
            self.restore(replaced);
            found
        })
    }

    fn passes(&mut self, check: &Check<A>, input: &impl Input<A, Item = Item>, item: Item) -> bool {
        match check {
            Check::Among { feature, values, wanted } => {
                let own = input.feature(item, *feature);
                own.is_some_and(|own| values.iter().any(|value| A::meet(&own, value))) == *wanted
            }
            Check::Unify { feature, variable } => {
                let unified = input.feature(item, *feature).and_then(|own| match &self.values[*variable] {
                    Some(bound) => A::unify(bound, &own),
                    None => Some(own),
                });
                let Some(unified) = unified else { return false };
                self.replaced.push((*variable, self.values[*variable].replace(unified)));
                true
            }
        }
    }

    fn restore(&mut self, length: usize) {
        while self.replaced.len() > length
            && let Some((variable, value)) = self.replaced.pop()
        {
            self.values[variable] = value;
        }
    }

    /// Makes the present path the best match.
    fn record(&mut self) {
        let Match { span, steps, captures, values } = &mut self.best;
        steps.clear();
        captures.clear();
        values.clone_from(&self.values);
        let (mut at, mut open) = (span.start, None);
        for event in &self.trail {
            match *event {
                Event::Take(item, end) => {
                    steps.push(Step { item, span: at..end });
                    at = end;
                }
                Event::Open(label) => {
                    captures.push(Capture { label, span: at..at, steps: steps.len()..steps.len(), parent: open });
                    open = Some(captures.len() - 1);
                }
                Event::Close => {
                    let Some(capture) = open.map(|index| &mut captures[index]) else { continue };
                    (capture.span.end, capture.steps.end) = (at, steps.len());
                    open = capture.parent;
                }
            }
        }
        span.end = at;
    }
}
