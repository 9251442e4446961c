//! A block's names, synonyms and ids as one folded text, which can be searched at the speed of memory.

use itertools::Itertools;
use memchr::memmem::Finder;

use super::{Placed, StanzaKind, Tag};
use crate::syntax::fold;

#[derive(Debug, Default)]
pub struct Names {
    /// One to a line.
    text: String,
    named: Vec<Named>,
}

#[derive(Debug)]
pub struct Named {
    bytes: std::ops::Range<u32>,
    /// The index of its stanza in the block, and its line in the block.
    pub stanza: u32,
    pub line: u32,
    pub kind: StanzaKind,
    pub is_synonym: bool,
}

impl<'a> Placed<'a> {
    /// Those of its stanzas that are not obsolete. They are gathered when they are first asked for.
    pub fn names(self) -> &'a Names {
        self.block.names.get_or_init(|| {
            let mut names = Names::default();
            for (index, stanza) in (0..).zip(self.stanzas()).filter(|(_, stanza)| !stanza.is_obsolete()) {
                for clause in stanza.tagged(Tag::Id | Tag::Name | Tag::Synonym) {
                    let start = names.text.len() as u32;
                    names.text.push_str(&fold(&clause.content().text()));
                    names.named.push(Named {
                        bytes: start..names.text.len() as u32,
                        stanza: index,
                        line: clause.name.span.line - self.line,
                        kind: stanza.kind(),
                        is_synonym: clause.tag == Tag::Synonym,
                    });
                    names.text.push('\n');
                }
            }
            names
        })
    }
}

impl Names {
    pub fn all(&self) -> impl Iterator<Item = (&Named, &str)> {
        self.named.iter().map(|named| self.with_text(named))
    }

    /// Those that hold a folded word.
    pub fn holding<'a>(&'a self, word: &Finder) -> impl Iterator<Item = (&'a Named, &'a str)> {
        let index = |at: usize| self.named.partition_point(|named| named.bytes.end as usize <= at);
        word.find_iter(self.text.as_bytes()).map(index).dedup().map(|index| self.with_text(&self.named[index]))
    }

    fn with_text<'a>(&'a self, named: &'a Named) -> (&'a Named, &'a str) {
        (named, &self.text[named.bytes.start as usize..named.bytes.end as usize])
    }
}
