//! `extract` rules: patterns over the words of a sentence, after SProUT, or over its tree, after DARE
//! (Krieger et al., section 3).

mod alphabet;
mod class;
mod screen;
mod ways;

pub use alphabet::{Class, Feature, Leaf, Names, Symbol, Terms, Value};
use itertools::Itertools;
pub use screen::{Marks, Needs, Purpose, Screen, Start};
pub use ways::PatternPlace;

use super::pattern::{self, Pattern};
use super::{Compiler, Origin};
use crate::syntax::{Key, Keyword, Node};

/// A rule that reports something. One that is only called lives on in its callers.
#[derive(Debug)]
pub struct ExtractRule {
    pub origin: Origin,
    /// The type of its instances, in which `{role}` stands for the kind of that argument's concept.
    pub makes: Box<str>,
    /// A rule with no labels names a thing, such as a date. Its one role is then its type.
    pub roles: Vec<Box<str>>,
    pub is_entity: bool,
    /// Alternatives, over the words.
    pub matches: Vec<ExtractPattern>,
    /// Walks in the tree, which must all be there and which meet at the labels that they share.
    pub branches: Vec<ExtractPattern>,
    pub support: Option<u32>,
    pub confidence: Option<f32>,
}

#[derive(Debug)]
pub struct ExtractPattern {
    pub pattern: Pattern<Terms>,
    /// For each of its labels, an index into the rule's roles.
    pub roles: Vec<usize>,
    pub needs: Needs,
}

impl ExtractRule {
    /// It takes its arguments so that no other rule does, and reports nothing.
    pub fn is_exception(&self) -> bool {
        self.confidence == Some(0.0) && self.support.is_none()
    }

    fn pattern(&mut self, pattern: Pattern<Terms>) -> ExtractPattern {
        let mut role = |name: &str| {
            self.roles.iter().position(|it| **it == *name).unwrap_or_else(|| {
                self.roles.push(name.into());
                self.roles.len() - 1
            })
        };
        let roles = pattern.labels().iter().map(|it| role(&it.text)).collect();
        ExtractPattern { pattern, roles, needs: Needs::default() }
    }

    /// What is wrong with the rule as a whole.
    fn fault(&self) -> Option<String> {
        let mut placeholders = self.makes.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or(rest));
        let meets = |(at, branch): (usize, &ExtractPattern)| {
            let earlier = || self.branches[..at].iter().flat_map(|it| &it.roles);
            branch.roles.iter().any(|role| at == 0 || earlier().any(|it| it == role))
        };
        match (self.matches.is_empty(), self.branches.is_empty()) {
            (true, true) => Some("needs a `match` or a `branch`".to_owned()),
            (false, false) => Some("has both `match` and `branch`; write two rules".to_owned()),
            (true, false) if self.makes.is_empty() => {
                Some("needs a line `makes`, since a branch can't be called".to_owned())
            }
            _ if !self.makes.is_empty() && !self.matches.iter().map(|it| it.roles.is_empty()).all_equal() => {
                Some("has a `match` with labels and one with none; to pass over words, put them after a `|`".to_owned())
            }
            _ if !self.branches.iter().enumerate().all(meets) => Some(
                "needs a label in each branch, and each later branch must repeat one of an earlier branch".to_owned(),
            ),
            _ => {
                let unknown = placeholders.find(|name| !self.roles.iter().any(|role| **role == **name))?;
                Some(format!("has no label `{unknown}` to put in its type"))
            }
        }
    }
}

impl Compiler {
    pub(super) fn extract_rules<'a>(
        &mut self,
        nodes: impl Iterator<Item = Node<'a>>,
        names: &Names,
    ) -> Vec<ExtractRule> {
        nodes.filter_map(|node| self.extract_rule(node, names)).filter(|rule| !rule.makes.is_empty()).collect()
    }

    fn extract_rule(&mut self, node: Node, names: &Names) -> Option<ExtractRule> {
        let faults = self.problems.len();
        let (origin, (makes, roles, is_entity, matches, branches, support, confidence)) =
            (Origin::of(node)?, Default::default());
        let mut rule = ExtractRule { origin, makes, roles, is_entity, matches, branches, support, confidence };
        for (keyword, field) in node.fields() {
            match keyword {
                Keyword::Makes => rule.makes = field.name().map(|name| name.text.clone()).unwrap_or_default(),
                Keyword::Support => {
                    rule.support = self.number(field, |_| true, "support is a whole number, such as 12")
                }
                Keyword::Confidence => {
                    rule.confidence =
                        self.number(field, |it| (0.0..=1.0).contains(it), "confidence is a number from 0 to 1");
                }
                _ => {
                    let compiled = self.compiled(field, |expr: &pattern::Expr| Pattern::compile(expr, names));
                    let pattern = compiled.map(|pattern| rule.pattern(pattern));
                    if keyword == Keyword::Match { &mut rule.matches } else { &mut rule.branches }.extend(pattern);
                }
            }
        }
        if let Some(fault) = rule.fault().filter(|_| self.problems.len() == faults) {
            self.invalid(rule.origin.place, format!("the rule `{}` {fault}", rule.origin.name));
        }
        rule.is_entity = rule.roles.is_empty();
        rule.roles.extend(rule.is_entity.then(|| rule.makes.clone()));
        (self.problems.len() == faults).then_some(rule)
    }

    fn number<T: std::str::FromStr>(&mut self, field: Node, fits: impl Fn(&T) -> bool, message: &str) -> Option<T> {
        let written = field.name()?;
        let number = written.text.parse().ok().filter(fits);
        if number.is_none() {
            self.invalid(field.place(&written.columns), message);
        }
        number
    }
}

impl super::Rules {
    /// The first name of a preposition.
    pub fn preposition_name(&self, key: Key) -> Option<&str> {
        self.words.iter().find(|it| it.function == super::Function::Preposition(key)).map(|it| &*it.origin.name)
    }
}
