//! `chunk` rules: the levels of the finite-state cascade (Krieger et al., section 2.2).

use super::alphabet::{ChunkKind, Chunks, Names, Start};
use super::pattern::{Expr, Pattern, PatternError};
use super::{Compiler, Origin};
use crate::syntax::{Keyword, Node, closest};
use crate::text::Deprel;

#[derive(Debug)]
pub struct ChunkRule {
    pub origin: Origin,
    /// `None` for a rule that is only called by others.
    pub makes: Option<ChunkKind>,
    /// Lower levels run first, and later ones see their chunks.
    pub level: u32,
    pub patterns: Vec<ChunkPattern>,
}

#[derive(Debug)]
pub struct ChunkPattern {
    pub pattern: Pattern<Chunks>,
    /// What each of its labels makes of the items under it.
    pub roles: Vec<Role>,
    pub start: Start,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Head,
    Dependent(Deprel),
}

impl ChunkPattern {
    fn compile(expr: &Expr, names: &Names) -> Result<Self, PatternError> {
        let pattern = Pattern::compile(expr, names)?;
        let roles = pattern.labels().iter().map(|label| match label.text.as_str() {
            "head" => Ok(Role::Head),

            name => name.parse().map(Role::Dependent).map_err(|_| PatternError {
                guess: closest(name, Deprel::ALL.iter().map(|it| it.name()).chain(["head"])).map(str::to_owned),
                ..PatternError::new(
                    label.range.clone(),
                    format!("`{name}` is neither `head` nor a function such as `amod`"),
                )
            }),
        });
        Ok(Self { roles: roles.collect::<Result<_, _>>()?, start: pattern.start(), pattern })
    }
}

impl Compiler {
    pub(super) fn chunk_rule(&mut self, node: Node, names: &Names) -> Option<ChunkRule> {
        let faults = self.problems.len();
        let mut rule = ChunkRule { origin: Origin::of(node)?, makes: None, level: 1, patterns: Vec::new() };
        for (keyword, field) in node.fields() {
            match (keyword, field.name()) {
                (Keyword::Makes, _) => rule.makes = self.choice(field),
                (Keyword::Level, Some(level)) => match level.text.parse() {
                    Ok(level) => rule.level = level,
                    Err(_) => self.invalid(field.place(&level.columns), "a level is a whole number, such as 2"),
                },
                (Keyword::Match, _) => {
                    rule.patterns.extend(self.compiled(field, |expr| ChunkPattern::compile(expr, names)))
                }
                _ => {}
            }
        }
        if rule.patterns.is_empty() && self.problems.len() == faults {
            self.invalid(rule.origin.place, format!("the rule `{}` needs a `match`", rule.origin.name));
        }
        (self.problems.len() == faults).then_some(rule)
    }
}
