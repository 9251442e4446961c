//! A `chunk` or an `extract` rule, which patterns call as `@name`: going to it, and renaming it.

use super::{Position, RenameError, pattern};
use crate::project::Snapshot;
use crate::syntax::{Edit, Keyword, Node, Place, Span};

pub struct Callee<'a> {
    /// Its name under the cursor.
    pub span: Span,
    pub name: &'a str,
    /// Where it is declared.
    pub place: Place,
    family: Keyword,
    rule: Node<'a>,
}

impl<'a> Callee<'a> {
    /// The rule whose name or call has the cursor.
    pub fn at(snapshot: &'a Snapshot, at: Position) -> Option<Self> {
        let declared = || {
            let rule =
                at.node(snapshot).filter(|it| matches!(it.keyword(), Some(Keyword::Chunk | Keyword::Extract)))?;
            let place = rule.place(&rule.name()?.columns);
            at.touches(place).then_some((place.span, rule))
        };
        let (span, rule) = declared().or_else(|| pattern::call_at(snapshot, at))?;
        let name = rule.name()?;
        Some(Self { span, name: &name.text, place: rule.place(&name.columns), family: rule.keyword()?, rule })
    }

    pub fn calls(&self, snapshot: &Snapshot) -> Vec<Place> {
        pattern::calls(snapshot, self.rule)
    }

    pub fn renamed(&self, snapshot: &Snapshot, name: &str) -> Result<Vec<Edit>, RenameError> {
        if name.is_empty() {
            return Err(RenameError::Empty);
        }
        if !name.chars().all(pattern::is_in_name) {
            return Err(RenameError::Uncallable);
        }
        self.refuse_bundled(snapshot, name)?;
        Ok([self.place].into_iter().chain(self.calls(snapshot)).map(|place| Edit::replace(place, name)).collect())
    }

    /// A rule replaces the bundled one of its name, so to take or to leave such a name would change parses.
    pub fn refuse_bundled(&self, snapshot: &Snapshot, name: &str) -> Result<(), RenameError> {
        let namesakes = pattern::rules_named(snapshot, self.family, name);
        let is_bundled = namesakes.iter().any(|rule| snapshot.file(rule.whole().file).inherited);
        if is_bundled { Err(RenameError::BundledRule(name.to_owned())) } else { Ok(()) }
    }
}
