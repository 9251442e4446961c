//! Tokens as the lexicon sees them. A token is one atom, or several if it is a compound or words run together.

use tinyvec::ArrayVec;

use super::Repair;
use super::lexicon::{Lexicon, WordId};
use crate::sift;
use crate::text::{Gap, Grammar, MINUS, Pos, Token, TokenKind, is_hyphen, is_symbol};

/// It fills one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub token: u32,
    /// Where the [forms](super::forms::Forms::alone) keep what it means on its own.
    pub alone: u32,
    /// The words of the lexicon that it can be, the likeliest first.
    pub words: ArrayVec<[WordId; 7]>,
    /// How many of `words` it is as written. The rest are of its root, or are what it may be cut from.
    pub whole: u8,
    pub grammar: Grammar,
    /// It is an adjective that seldom stands without its noun.
    pub is_attributive: bool,
    pub class: Class,
    pub repair: Repair,
    pub stop: Stop,
    /// As it is written, it begins a clause though no sign stands before it.
    pub may_begin_clause: bool,
    /// What ends just before it, though no sign says so.
    pub boundary: Boundary,
}

const _: () = assert!(size_of::<Atom>() <= 64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    /// A word that may stand inside a term.
    Filler,
    /// A word that any term may have or lack, such as an article.
    Optional,
    Number,
    /// A sign that parts nothing: a quote, a hyphen, the stop of an abbreviation.
    Silent,
    /// A stop that may be an abbreviation's, or a dash that may be a hyphen. Only a term around it can tell.
    Doubtful(Boundary),
    Sign(Boundary),
}

/// Whose a full stop after a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Free,
    /// The word's, unless a sentence seems to follow.
    Own,
    /// The word's, since a rule lists it as an abbreviation.
    Declared,
}

impl Stop {
    pub fn own_if(is_own: bool) -> Self {
        if is_own { Self::Own } else { Self::Free }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Boundary {
    None,
    Clause,
    Sentence,
}

impl Atom {
    pub fn new(class: Class, grammar: Grammar) -> Self {
        let (repair, boundary) = (Repair::None, Boundary::None);
        Self {
            token: 0,
            alone: 0,
            words: ArrayVec::new(),
            whole: 0,
            grammar,
            is_attributive: false,
            class,
            repair,
            stop: Stop::Free,
            may_begin_clause: false,
            boundary,
        }
    }

    pub fn is_sign(&self) -> bool {
        matches!(self.class, Class::Silent | Class::Doubtful(_) | Class::Sign(_))
    }

    /// The words that find no room are the least likely.
    pub fn add(&mut self, word: WordId) {
        if !self.words.contains(&word) {
            _ = self.words.try_push(word);
        }
    }

    pub fn rank(&self, word: WordId) -> Option<usize> {
        self.words.iter().position(|&own| own == word)
    }

    /// No phrase ends with such a word, so a line break after it ends nothing.
    fn leads_on(&self) -> bool {
        self.class == Class::Sign(Boundary::Clause)
            || !self.grammar.pos.is_disjoint(Pos::Adp | Pos::Cconj | Pos::Det | Pos::Part)
    }
}

/// Gives the atoms what depends on their neighbours.
pub(super) fn place(lexicon: &Lexicon, text: &str, tokens: &[Token], atoms: &mut [Atom]) {
    let depends = |Token { kind, gap, .. }| matches!(kind, TokenKind::Sign(_)) | matches!(gap, Gap::Line | Gap::Wrap);
    for at in sift::places(atoms, |atom| depends(tokens[atom.token as usize])) {
        let (index, before) = (atoms[at].token as usize, at.checked_sub(1).map(|before| &atoms[before]));
        let token = tokens[index];
        let new_line =
            token.gap == Gap::Line || token.gap == Gap::Wrap && !token.text(text).starts_with(char::is_lowercase);
        let ends = |before: &Atom| {
            before.token as usize != index && (!before.leads_on() || tokens[index - 1].kind == TokenKind::Sign(')'))
        };
        let begins_sentence = new_line && before.is_some_and(ends);
        if let TokenKind::Sign(sign) = token.kind {
            atoms[at].class = sign_class(lexicon, sign, text, tokens, index, before);
        }
        if begins_sentence {
            atoms[at].boundary = Boundary::Sentence;
        }
    }
}

fn sign_class(lexicon: &Lexicon, sign: char, text: &str, tokens: &[Token], at: usize, before: Option<&Atom>) -> Class {
    let next = tokens.get(at + 1);
    match sign {
        // "Kv1.4"
        '.' if is_in_code(text, tokens, at) => Class::Doubtful(Boundary::Sentence),
        '.' => {
            let word = before.filter(|before| !before.is_sign() && before.class != Class::Number);
            let Some(word) = word else { return Class::Sign(Boundary::Sentence) };
            let mut letters = next.map_or("", |next| next.text(text)).chars();
            let titled =
                letters.next().is_some_and(char::is_uppercase) && letters.next().is_none_or(char::is_lowercase);

            let may_be_cut = word.words.len() > word.whole as usize && lexicon.language.morphology().cuts_words();
            match (word.stop == Stop::Declared || word.stop == Stop::Own && !titled, titled) {
                (true, _) => Class::Silent,
                (false, false) if may_be_cut => Class::Doubtful(Boundary::Sentence),
                _ => Class::Sign(Boundary::Sentence),
            }
        }
        MINUS => Class::Word,
        '?' if is_query(tokens, at) => Class::Word,
        '!' | '?' | ';' | '…' | '•' => Class::Sign(Boundary::Sentence),
        // A bullet, also where the lines of a list were run into one.
        '*' if tokens[at].gap != Gap::None && next.is_some_and(|next| next.gap != Gap::None) => {
            Class::Sign(Boundary::Sentence)
        }
        ',' | ':' | '(' | ')' | '[' | ']' | '|' => Class::Sign(Boundary::Clause),
        _ if is_hyphen(sign) && tokens[at].gap != Gap::None && next.is_some_and(|next| next.gap != Gap::None) => {
            Class::Doubtful(Boundary::Clause)
        }
        _ if is_symbol(sign) => Class::Sign(Boundary::None),
        _ => Class::Silent,
    }
}

/// The sign stands between the last digit of a word and a number.
fn is_in_code(text: &str, tokens: &[Token], at: usize) -> bool {
    let [before, after] = [tokens[at].start.wrapping_sub(1), tokens[at].end].map(|it| text.as_bytes().get(it as usize));
    after.is_some_and(u8::is_ascii_digit) && before.is_some_and(u8::is_ascii_digit)
}

/// The question mark doubts what follows it, and ends no question: "?fever", "Impression: ?? UTI".
fn is_query(tokens: &[Token], at: usize) -> bool {
    let is_doubled = at > 0 && tokens[at].gap == Gap::None && tokens[at - 1].kind == TokenKind::Sign('?');
    let first = at - usize::from(is_doubled);
    let opens = first == 0
        || tokens[first].gap == Gap::Line
        || matches!(tokens[first - 1].kind, TokenKind::Sign(':' | ',' | '(' | '-'));
    match tokens.get(at + 1).map(|next| next.gap) {
        Some(Gap::None) => opens || tokens[at].gap != Gap::None,
        Some(Gap::Space) => opens,
        _ => false,
    }
}
