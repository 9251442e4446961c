//! What an edit left as it was, so that what was worked out from it can be kept.

use itertools::{EitherOrBoth, Itertools};

use super::{Body, Key, Keyword, Node, Outline};

impl Outline {
    /// They differ at most in comments, samples and blank lines.
    pub fn says_the_same(&self, other: &Self) -> bool {
        self.meaning().eq(other.meaning())
    }

    /// Each name that was changed, with its new key. `None` if they differ in more than names, synonyms, and what
    /// is only printed.
    pub fn renamings(&self, other: &Self) -> Option<Vec<(Key, Key)>> {
        let mut renamings = Vec::new();
        let is_alike = |pair: EitherOrBoth<Said, Said>| match pair.both() {
            Some(((a, b, Body::Declaration { name: old, .. }, _), (c, d, Body::Declaration { name: new, .. }, _))) => {
                renamings
                    .extend(old.as_ref().zip(new.as_ref()).filter(|_| old != new).map(|(old, new)| (old.key, new.key)));
                (a, b, old.is_some()) == (c, d, new.is_some())
            }
            Some(((a, _, Body::Synonyms(_), _), (b, _, Body::Synonyms(_), _))) => a == b,
            Some(((a, Some(old), ..), (b, Some(new), ..))) if is_only_printed(old) => (a, old) == (b, new),
            Some((old, new)) => old == new,
            None => false,
        };
        self.meaning().zip_longest(other.meaning()).all(is_alike).then_some(renamings)
    }

    fn meaning(&self) -> impl Iterator<Item = Said<'_>> {
        let counts = |node: &Node| {
            !node.statement.columns.is_empty() && !node.is_sample() && !node.ancestors().any(Node::is_sample)
        };
        self.nodes()
            .filter(counts)
            .map(|it| (it.ancestors().count(), it.keyword(), &it.statement.body, it.statement.invalid.is_some()))
    }
}

/// No parse depends on what such a statement says.
fn is_only_printed(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Code | Keyword::Definition | Keyword::Role)
}

/// A statement's depth, its keyword, its body, and whether it is broken.
type Said<'a> = (usize, Option<Keyword>, &'a Body, bool);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::FileId;

    #[test]
    fn only_statements_count() {
        let outline = |text: &str| Outline::new(FileId(0), &text.into(), false);
        let old = outline("group A\n  symptom B = c\n");
        let alike = |text| (old.says_the_same(&outline(text)), old.renamings(&outline(text)));
        assert_eq!(alike("# a\ngroup A # b\n\n  symptom B = c\n> b\n  B"), (true, Some(vec![])));
        assert_eq!(alike("group A\n  symptom B = c | d\n"), (false, Some(vec![])));
        assert_eq!(alike("group A\n> b\n  symptom B = c\n"), (false, None));
        assert_eq!(alike("group A\n  symptom D = c\n"), (false, Some(vec![(Key::of("B"), Key::of("D"))])));
    }
}
