//! Each form is read once and then remembered, since a few thousand of them make up most of any archive.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::atom::{Atom, Class};
use super::inquiry::{Inquiry, Question};
use super::spelling;
use crate::rules::extract::Marks;
use crate::syntax::Key;
use crate::text::{Grammar, TokenKind, is_symbol};

/// Past this many, the forms are forgotten, so that memory does not grow with the archive.
const REMEMBERED_FORMS: usize = 28_000;

#[derive(Default)]
pub(super) struct Forms {
    known: FxHashMap<Key, (Marks, Range<u32>)>,
    /// In the order in which they were met, which keeps the common ones together in the processor's cache.
    atoms: Vec<Atom>,
    /// What the lexicon was asked about each, if that is noted.
    asked: FxHashMap<Key, Vec<Question>>,
}

impl Forms {
    /// The marks and the atoms of a token. A word is `written` with its full stop if it may be cut short.
    pub fn read(&mut self, lexicon: &Inquiry, kind: TokenKind, written: &str) -> (Marks, &[Atom]) {
        let key = Key::exact(written);
        let (marks, atoms) = self.known.get(&key).cloned().unwrap_or_else(|| self.add(lexicon, kind, written));
        if lexicon.is_noting() {
            lexicon.note(self.asked[&key].iter().copied());
        }
        (marks, &self.atoms[atoms.start as usize..atoms.end as usize])
    }

    #[cold]
    fn add(&mut self, lexicon: &Inquiry, kind: TokenKind, written: &str) -> (Marks, Range<u32>) {
        if self.known.len() >= REMEMBERED_FORMS {
            self.known.clear();
            self.atoms.clear();
            self.asked.clear();
        }
        let (key, start) = (Key::exact(written), self.atoms.len() as u32);
        let lexicon = &Inquiry::new(lexicon, lexicon.is_noting());
        match kind {
            TokenKind::Word => self.atoms.extend(spelling::read(lexicon, written)),
            TokenKind::Number => self.atoms.push(literal(lexicon, written, Class::Number)),
            TokenKind::Sign('\\') => self.atoms.push(literal(lexicon, "/", Class::Silent)),
            TokenKind::Sign(sign) if is_symbol(sign) => self.atoms.push(literal(lexicon, written, Class::Silent)),
            TokenKind::Sign(_) => self.atoms.push(Atom::new(Class::Silent, Grammar::default())),
        }
        let token = if kind == TokenKind::Word { written.trim_end_matches('.') } else { written };
        let form = (lexicon.screen.token(lexicon.language, kind, token), start..self.atoms.len() as u32);
        self.known.insert(key, form.clone());
        self.asked.extend(lexicon.is_noting().then(|| (key, lexicon.take())));
        form
    }
}

fn literal(lexicon: &Inquiry, written: &str, class: Class) -> Atom {
    let mut atom = Atom::new(class, Grammar::default());
    atom.words.extend(lexicon.id(Key::exact(written)));
    Atom { whole: atom.words.len() as u8, ..atom }
}
