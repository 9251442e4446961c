//! Turns a pattern into a program for the [matcher](super::Matcher).
//!
//! Calls are written out in place and may not recur, so every pattern stays regular.

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use super::start::Next;
use super::syntax::{ExprKind, Operand, Test};
use super::{Alphabet, Atom, Expr, Name, PatternError, Refusal};

/// The most nodes that a pattern may have once its calls and counts are written out.
const MAX_NODES: usize = 4096;
const MAX_CALL_DEPTH: usize = 16;

/// What the names in a pattern mean.
pub trait Vocabulary<A: Alphabet> {
    /// Never asked about an [`Atom::Call`].
    fn symbol(&self, atom: &Atom) -> Result<A::Symbol, Refusal>;
    /// One symbol that matches whatever any of the atoms does, which makes `ART | PDAT` a single test. `None` if one of
    /// them is faulty.
    fn union(&self, atoms: &[&Atom]) -> Option<A::Symbol>;
    fn feature(&self, name: &str) -> Result<A::Feature, Refusal>;
    fn value(&self, feature: A::Feature, name: &str) -> Result<A::Value, Refusal>;
    /// The alternative patterns of the rule that `@name` calls.
    fn rule(&self, name: &str) -> Result<&[Expr], Refusal>;
}

/// A compiled pattern. It always takes at least one item.
#[derive(Debug)]
pub struct Pattern<A: Alphabet> {
    pub(super) program: Vec<Instruction<A>>,
    /// The names of the variables; `None` for those of called rules, which are their own.
    pub(super) variables: Vec<Option<String>>,
    labels: Vec<Name>,
    pub(super) nexts: OnceLock<Vec<Next<A>>>,
}

/// A label of one pattern. A call is captured too, under the label `@name`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label(u16);

impl Label {
    /// Its place in [`Pattern::labels`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Debug)]
pub(super) enum Instruction<A: Alphabet> {
    Take {
        symbol: A::Symbol,
        checks: Vec<Check<A>>,
    },
    /// Go on with the next instruction, and afterwards try this one.
    Fork(usize),
    Jump(usize),
    Open(Label),
    Close,
    /// The instructions from here to an `Accept` are tried without moving on; then comes `next`.
    Ahead {
        wanted: bool,
        next: usize,
    },
    Accept,
}

#[derive(Debug)]
pub(super) enum Check<A: Alphabet> {
    Among { feature: A::Feature, values: Vec<A::Value>, wanted: bool },
    Unify { feature: A::Feature, variable: usize },
}

impl<A: Alphabet> Pattern<A> {
    pub fn compile(expr: &Expr, vocabulary: &impl Vocabulary<A>) -> Result<Self, PatternError> {
        let pattern =
            Pattern { program: Vec::new(), variables: Vec::new(), labels: Vec::new(), nexts: OnceLock::new() };
        let mut compiler =
            Compiler { vocabulary, pattern, tests: Vec::new(), calls: Vec::new(), scope: Vec::new(), nodes: 0 };
        if compiler.emit(expr)? == Width::MaybeEmpty {
            return Err(PatternError::new(expr.range.clone(), "this can match nothing at all; make a part required"));
        }
        compiler.pattern.program.push(Instruction::Accept);
        for (name, slot) in compiler.scope {
            compiler.pattern.variables[slot] = Some(name);
        }
        Ok(compiler.pattern)
    }

    /// Each label with the place of its first use. For a label of a called rule, that is the call.
    pub fn labels(&self) -> &[Name] {
        &self.labels
    }

    pub fn label(&self, name: &str) -> Option<Label> {
        self.labels.iter().position(|label| label.text == name).map(|index| Label(index as u16))
    }

    /// The index of `$name` for [`Match::value`](super::Match::value).
    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.as_deref() == Some(name))
    }

    pub fn symbols(&self) -> impl Iterator<Item = &A::Symbol> {
        self.program.iter().filter_map(|it| if let Instruction::Take { symbol, .. } = it { Some(symbol) } else { None })
    }

    /// Its symbol, if it takes just one item.
    pub fn only_symbol(&self) -> Option<&A::Symbol> {
        if let [Instruction::Take { symbol, .. }, Instruction::Accept] = &self.program[..] {
            Some(symbol)
        } else {
            None
        }
    }

    /// A few sets of symbols, as the union of their `mark`s. Every match takes or looks ahead to all of one set.
    pub fn requirements(&self, mark: impl Fn(&A::Symbol) -> u128) -> Vec<u128> {
        /// More sets than this give way to what they all have.
        const MOST_SETS: usize = 6;
        type Sets = SmallVec<[u128; 2]>;
        let mut from = vec![Sets::new(); self.program.len()];
        for (at, instruction) in self.program.iter().enumerate().rev() {
            let mut sets: Sets = match instruction {
                Instruction::Take { symbol, .. } => from[at + 1].iter().map(|set| set | mark(symbol)).collect(),
                Instruction::Fork(other) => from[at + 1].iter().chain(&from[*other]).copied().collect(),
                Instruction::Ahead { wanted: true, next } => {
                    from[at + 1].iter().flat_map(|ahead| from[*next].iter().map(move |set| set | ahead)).collect()
                }
                // A jump back has no sets yet, and needs none: a match that repeats takes no less than one that doesn't.
                Instruction::Jump(next) | Instruction::Ahead { next, .. } => from[*next].clone(),
                Instruction::Open(_) | Instruction::Close => from[at + 1].clone(),
                Instruction::Accept => smallvec![0],
            };
            sets.sort_by_key(|set| set.count_ones());
            for set in sets {
                if from[at].iter().all(|smaller| smaller & !set != 0) {
                    from[at].push(set);
                }
            }
            if from[at].len() > MOST_SETS {
                from[at] = smallvec![from[at].iter().fold(u128::MAX, |all, set| all & set)];
            }
        }
        from[0].to_vec()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    MaybeEmpty,
    NeverEmpty,
}

/// One way through a choice.
enum Branch<'a, A: Alphabet> {
    United(A::Symbol),
    Apart(&'a Expr),
}

struct Compiler<'a, A: Alphabet, V> {
    vocabulary: &'a V,
    pattern: Pattern<A>,
    /// The tests of the enclosing groups, which hold for every item inside them.
    tests: Vec<Check<A>>,
    calls: Vec<Name>,
    /// The variables of the rule being written out.
    scope: Vec<(String, usize)>,
    nodes: usize,
}

impl<A: Alphabet, V: Vocabulary<A>> Compiler<'_, A, V> {
    fn emit(&mut self, expr: &Expr) -> Result<Width, PatternError> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(PatternError::new(expr.range.clone(), "the pattern grows too large here; lower its counts"));
        }
        match &expr.kind {
            ExprKind::Atom(Atom::Call(rule)) => self.call(rule, &expr.range),
            ExprKind::Atom(atom) => {
                let symbol = self.vocabulary.symbol(atom).map_err(at(&expr.range))?;
                Ok(self.take(symbol))
            }
            ExprKind::Sequence(parts) => {
                parts.iter().try_fold(Width::MaybeEmpty, |width, part| Ok(width.max(self.emit(part)?)))
            }
            ExprKind::Choice(parts) => self.choice(parts),
            ExprKind::Repeat { body, min, max } => self.repeat(body, *min, *max),
            ExprKind::Labelled { label, body } => self.capture(label, body),
            ExprKind::Tested { body, tests } => {
                let outer = self.tests.len();
                for test in tests {
                    let check = self.check(test)?;
                    self.tests.push(check);
                }
                let width = self.emit(body)?;
                self.tests.truncate(outer);
                Ok(width)
            }
            ExprKind::Ahead { body, wanted } => {
                let start = self.reserve();
                let tests = std::mem::take(&mut self.tests);
                self.emit(body)?;
                self.tests = tests;
                self.pattern.program.push(Instruction::Accept);
                self.pattern.program[start] = Instruction::Ahead { wanted: *wanted, next: self.here() };
                Ok(Width::MaybeEmpty)
            }
        }
    }

    fn take(&mut self, symbol: A::Symbol) -> Width {
        self.pattern.program.push(Instruction::Take { symbol, checks: self.tests.clone() });
        Width::NeverEmpty
    }

    fn choice(&mut self, parts: &[Expr]) -> Result<Width, PatternError> {
        let (mut width, mut exits) = (Width::NeverEmpty, Vec::new());
        let mut branches = self.branches(parts).into_iter().peekable();
        while let Some(branch) = branches.next() {
            let fork = branches.peek().is_some().then(|| self.reserve());
            width = width.min(match branch {
                Branch::United(symbol) => self.take(symbol),
                Branch::Apart(part) => self.emit(part)?,
            });
            if let Some(fork) = fork {
                exits.push(self.reserve());
                self.pattern.program[fork] = Instruction::Fork(self.here());
            }
        }
        for exit in exits {
            self.pattern.program[exit] = Instruction::Jump(self.here());
        }
        Ok(width)
    }

    /// A choice of atoms is one test, and so is each run of quoted words in any other choice.
    fn branches<'e>(&self, parts: &'e [Expr]) -> Vec<Branch<'e, A>> {
        let parts = alternatives(parts);
        let is_leaf = |part: &&Expr| matches!(&part.kind, ExprKind::Atom(atom) if !matches!(atom, Atom::Call(_)));
        let is_word = |part: &Expr| matches!(part.kind, ExprKind::Atom(Atom::Word(_)));
        let are_leaves = parts.iter().all(is_leaf);
        let runs = parts.chunk_by(|left, right| are_leaves || is_word(left) && is_word(right));
        runs.flat_map(|run| match self.union(run) {
            Some(symbol) => vec![Branch::United(symbol)],
            None => run.iter().copied().map(Branch::Apart).collect(),
        })
        .collect()
    }

    fn union(&self, parts: &[&Expr]) -> Option<A::Symbol> {
        let atoms = parts.iter().map(|part| match &part.kind {
            ExprKind::Atom(atom) if !matches!(atom, Atom::Call(_)) => Some(atom),
            _ => None,
        });
        self.vocabulary.union(&atoms.collect::<Option<SmallVec<[_; 16]>>>()?)
    }

    fn repeat(&mut self, body: &Expr, min: usize, max: Option<usize>) -> Result<Width, PatternError> {
        let mut width = Width::MaybeEmpty;
        for _ in 0..min {
            width = self.emit(body)?;
        }
        let mut forks = Vec::new();
        for _ in 0..max.map_or(1, |max| max - min) {
            let fork = self.reserve();
            forks.push(fork);
            if self.emit(body)? == Width::MaybeEmpty && max.is_none() {
                return Err(PatternError::new(body.range.clone(), "this can match nothing, so it can't be repeated"));
            }
            if max.is_none() {
                self.pattern.program.push(Instruction::Jump(fork));
            }
        }
        for fork in forks {
            self.pattern.program[fork] = Instruction::Fork(self.here());
        }
        Ok(width)
    }

    fn call(&mut self, rule: &str, range: &Range<usize>) -> Result<Width, PatternError> {
        if self.calls.iter().any(|call| call.text == rule) {
            return Err(PatternError::new(range.clone(), format!("`{rule}` calls itself; use `*` or `+` to repeat")));
        }
        if self.calls.len() == MAX_CALL_DEPTH {
            return Err(PatternError::new(range.clone(), "calls are nested too deeply"));
        }
        let patterns = self.vocabulary.rule(rule).map_err(at(&(range.start + 1..range.end)))?;
        if patterns.is_empty() {
            return Err(PatternError::new(range.clone(), format!("`{rule}` has no pattern")));
        }
        let scope = std::mem::take(&mut self.scope);
        self.calls.push(Name { text: rule.to_owned(), range: range.clone() });
        // The callee may stand in another file, so its faults are shown at the call.
        let width = self.choice(patterns);
        let width = width.map_err(|error| PatternError::new(range.clone(), format!("in `{rule}`: {error}")))?;
        self.calls.pop();
        self.scope = scope;
        Ok(width)
    }

    fn capture(&mut self, name: &Name, body: &Expr) -> Result<Width, PatternError> {
        let label = self.pattern.label(&name.text).unwrap_or_else(|| {
            let range = self.calls.first().unwrap_or(name).range.clone();
            self.pattern.labels.push(Name { text: name.text.clone(), range });
            Label(self.pattern.labels.len() as u16 - 1)
        });
        self.pattern.program.push(Instruction::Open(label));
        let width = self.emit(body)?;
        self.pattern.program.push(Instruction::Close);
        Ok(width)
    }

    fn check(&mut self, test: &Test) -> Result<Check<A>, PatternError> {
        let feature = self.vocabulary.feature(&test.feature.text).map_err(at(&test.feature.range))?;
        match &test.operand {
            Operand::Values { values, wanted } => {
                let values =
                    values.iter().map(|value| self.vocabulary.value(feature, &value.text).map_err(at(&value.range)));
                Ok(Check::Among { feature, values: values.collect::<Result<_, _>>()?, wanted: *wanted })
            }
            Operand::Variable(name) => {
                let known = self.scope.iter().find(|(known, _)| *known == name.text).map(|&(_, slot)| slot);
                let variable = known.unwrap_or_else(|| {
                    self.scope.push((name.text.clone(), self.pattern.variables.len()));
                    self.pattern.variables.push(None);
                    self.pattern.variables.len() - 1
                });
                Ok(Check::Unify { feature, variable })
            }
        }
    }

    /// Leaves room for an instruction whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.pattern.program.push(Instruction::Accept);
        self.here() - 1
    }

    fn here(&self) -> usize {
        self.pattern.program.len()
    }
}

/// The parts of a choice, with those of the choices among them.
fn alternatives(parts: &[Expr]) -> Vec<&Expr> {
    parts
        .iter()
        .flat_map(|part| if let ExprKind::Choice(inner) = &part.kind { alternatives(inner) } else { vec![part] })
        .collect()
}

// Deriving this would ask for `A: Clone`.
impl<A: Alphabet> Clone for Check<A> {
    fn clone(&self) -> Self {
        match self {
            Self::Among { feature, values, wanted } => {
                Self::Among { feature: *feature, values: values.clone(), wanted: *wanted }
            }
            Self::Unify { feature, variable } => Self::Unify { feature: *feature, variable: *variable },
        }
    }
}

fn at(range: &Range<usize>) -> impl Fn(Refusal) -> PatternError {
    move |Refusal { message, guess }| PatternError { range: range.clone(), message, guess }
}
