//! Each form is read once and then remembered, since a few thousand of them make up most of any archive.

use std::convert::Infallible;
use std::ops::Range;

use indexmap::IndexSet;
use prefetch_index::prefetch_index;
use quick_cache::sync::Cache;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::smallvec;

use super::atom::{Atom, Class, Stop};
use super::compound;
use super::definition::Alone;
use super::inquiry::{Inquiry, Questions};
use super::spelling::{self, Atoms};
use crate::rules::extract::Marks;
use crate::sift;
use crate::syntax::Key;
use crate::text::{Grammar, Token, TokenKind, is_symbol};

/// Past this many, the forms are forgotten, so that memory does not grow with the archive.
const REMEMBERED_FORMS: usize = 28_000;

/// A real word is taken for a cut one only up to this many bytes: "пояс." may be "поясничный".
const SHORT_WORD: u32 = 12;

/// What any thread has read, so that the others need not.
#[derive(Debug)]
pub(super) struct Shared(Cache<Key, (Marks, Atoms)>);

impl Default for Shared {
    fn default() -> Self {
        Self(Cache::new(REMEMBERED_FORMS))
    }
}

/// Those that one thread has met.
#[derive(Default)]
pub(super) struct Forms {
    known: FxHashMap<Key, Place>,
    /// In the order in which they were met, which keeps the common ones together in the processor's cache.
    atoms: Vec<Atom>,
    /// Most forms share these two with many others.
    alone: IndexSet<Alone, FxBuildHasher>,
    marks: IndexSet<Marks, FxBuildHasher>,
    /// What the lexicon was asked about each form, if that is noted.
    asked: FxHashMap<Key, Questions>,
    /// For each token of the latest text.
    keys: Vec<Key>,
    places: Vec<Place>,
}

/// Where the atoms and the marks of a form are. It has no atoms if it is not known yet.
#[derive(Clone, Default)]
struct Place {
    atoms: Range<u32>,
    marks: u32,
}

impl Forms {
    /// Fills `atoms`, with at least one for each token, and `marks`, with one. Each step has a loop of its own, so that
    /// the processor fetches many rare words at once.
    pub fn read(
        &mut self,
        lexicon: &Inquiry,
        text: &str,
        tokens: &[Token],
        atoms: &mut Vec<Atom>,
        marks: &mut Vec<Marks>,
    ) {
        if self.known.len() >= REMEMBERED_FORMS {
            self.known.clear();
            self.atoms.clear();
            self.alone.clear();
            self.marks.clear();
            self.asked.clear();
        }
        self.keys.clear();
        self.keys.extend((0..tokens.len()).map(|at| key(text, form(text, tokens, at))));
        self.places.clear();
        self.places.extend(self.keys.iter().map(|key| self.known.get(key).cloned().unwrap_or_default()));
        for at in 0..tokens.len() {
            if self.places[at].atoms.is_empty() {
                let (token, form) = (tokens[at], &text[form(text, tokens, at)]);
                self.places[at] = self.add(lexicon, self.keys[at], token.kind, token.text(text), form);
            }
        }
        lexicon.note(|asked| self.keys.iter().for_each(|key| asked.extend(&self.asked[key])));
        let fetch = |place: &Place| {
            prefetch_index(&self.atoms, place.atoms.start as usize);
            self.marks[place.marks as usize]
        };
        marks.clear();
        marks.extend(self.places.iter().map(fetch));
        atoms.clear();
        for (place, token) in self.places.iter().zip(0..) {
            let own = &self.atoms[place.atoms.start as usize..place.atoms.end as usize];
            own.iter().for_each(|&atom| atoms.push_mut(atom).token = token);
        }
        if lexicon.has_obo_terms || !lexicon.language.morphology().compound_links().is_empty() {
            self.complete(lexicon, text, tokens, atoms);
        }
    }

    /// The atom must be of the latest text.
    pub fn alone(&self, atom: &Atom) -> &Alone {
        &self.alone[atom.alone as usize]
    }

    /// A truncated word becomes the one atom of the compound that it stands for.
    fn complete(&mut self, lexicon: &Inquiry, text: &str, tokens: &[Token], atoms: &mut Vec<Atom>) {
        let mut completed = None;
        atoms.retain_mut(|atom| {
            let (token, index) = (atom.token, atom.token as usize);
            if completed == Some(token) {
                return false;
            }
            if tokens[index].kind == TokenKind::Word
                && let Some(whole) = compound::completed(lexicon, text, tokens, index)
            {
                (*atom, completed) = (Atom { token, ..self.defined(lexicon, whole) }, Some(token));
            }
            true
        });
    }

    fn defined(&mut self, lexicon: &Inquiry, atom: Atom) -> Atom {
        Atom { alone: self.alone.insert_full(Alone::new(lexicon, &atom)).0 as u32, ..atom }
    }

    #[cold]
    fn add(&mut self, lexicon: &Inquiry, key: Key, kind: TokenKind, token: &str, form: &str) -> Place {
        let start = self.atoms.len() as u32;
        if let Some(place) = self.known.get(&key) {
            return place.clone();
        }
        let lexicon = &Inquiry::new(lexicon, lexicon.is_noting());
        let read =
            || Ok::<_, Infallible>((lexicon.screen.token(lexicon.language, kind, token), atoms(lexicon, kind, form)));
        let Ok((marks, atoms)) =
            if lexicon.is_noting() { read() } else { lexicon.forms.0.get_or_insert_with(&key, read) };
        for atom in atoms {
            let atom = self.defined(lexicon, atom);
            self.atoms.push(atom);
        }
        let place = Place { atoms: start..self.atoms.len() as u32, marks: self.marks.insert_full(marks).0 as u32 };
        self.asked.extend(lexicon.is_noting().then(|| (key, lexicon.take())));
        self.known.entry(key).or_insert(place).clone()
    }
}

/// A token as it is written, with the full stop of a word that may be cut short.
#[inline(always)]
fn form(text: &str, tokens: &[Token], at: usize) -> Range<usize> {
    let Token { start, end, kind, .. } = tokens[at];
    let cut = text.as_bytes().get(end as usize) == Some(&b'.')
        && kind == TokenKind::Word
        && end - start <= SHORT_WORD
        && tokens.get(at + 2).is_some_and(|next| next.text(text).starts_with(char::is_lowercase));
    start as usize..end as usize + usize::from(cut)
}

/// Most forms are hashed at one length, since a hash function branches on that.
#[inline]
fn key(text: &str, form: Range<usize>) -> Key {
    const LENGTH: usize = 32;
    const MASKS: &[u8] = [[u8::MAX; LENGTH], [0; LENGTH]].as_flattened();
    let Some(surplus) = LENGTH.checked_sub(form.len()) else { return Key::exact(&text[form]) };
    Key::of_bytes((sift::window(&text.as_bytes()[form.start..]) & sift::window(&MASKS[surplus..])).as_array())
}

fn atoms(lexicon: &Inquiry, kind: TokenKind, form: &str) -> Atoms {
    match kind {
        TokenKind::Word => word(lexicon, form),
        TokenKind::Number => smallvec![literal(lexicon, form, Class::Number)],
        TokenKind::Sign('\\') => smallvec![literal(lexicon, "/", Class::Silent)],
        TokenKind::Sign(sign) if is_symbol(sign) => smallvec![literal(lexicon, form, Class::Silent)],
        TokenKind::Sign(_) => smallvec![Atom::new(Class::Silent, Grammar::default())],
    }
}

fn word(lexicon: &Inquiry, form: &str) -> Atoms {
    let mut atoms = spelling::read(lexicon, form);
    for atom in &mut atoms {
        if atom.words[..atom.whole as usize].iter().any(|&id| lexicon.entry(id).is_abbreviation) {
            atom.stop = Stop::Declared;
        }
        atom.may_begin_clause = lexicon.language.morphology().begins_clause(form, atom.grammar);
    }
    atoms
}

fn literal(lexicon: &Inquiry, written: &str, class: Class) -> Atom {
    let mut atom = Atom::new(class, Grammar::default());
    atom.words.extend(lexicon.id(Key::exact(written)));
    Atom { whole: atom.words.len() as u8, ..atom }
}
