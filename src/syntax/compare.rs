//! What an edit left as it was, so that what was worked out from it can be kept.

use super::{Body, Digest, Key, Keyword, Node, Outline};

impl Outline {
    /// They differ at most in comments, samples and blank lines.
    pub fn says_the_same(&self, other: &Self) -> bool {
        self.meaning().eq(other.meaning())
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

impl Node<'_> {
    /// What it says with the lines under it, samples aside.
    pub fn gist(self) -> Key {
        let below = Digest::of_all(self.children().filter(|child| !child.is_sample()).map(Self::gist));
        Digest::of((self.keyword(), &self.statement.body, self.statement.invalid.is_some(), below)).key()
    }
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
        let is_alike = |text| old.says_the_same(&outline(text));
        assert!(is_alike("# a\ngroup A # b\n\n  symptom B = c\n> b\n  B"));
        assert!(!is_alike("group A\n  symptom B = c | d\n"));
        assert!(!is_alike("group A\n> b\n  symptom B = c\n"));
        assert!(!is_alike("group A\n  symptom D = c\n"));
    }
}
