//! Tokens as the lexicon sees them. A token is one atom, or several if it is a compound or words run together.

use tinyvec::ArrayVec;

use super::Repair;
use super::forms::Forms;
use super::inquiry::Inquiry;
use super::lexicon::{Lexicon, WordId};
use crate::text::{Gap, Grammar, MINUS, Pos, Token, TokenKind, is_hyphen, is_symbol};

#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub token: u32,
    /// The words of the lexicon that it can be, the likeliest first.
    pub words: ArrayVec<[WordId; 8]>,
    /// How many of `words` it is as written. The rest are of its root, or are what it may be cut from.
    pub whole: u8,
    pub grammar: Grammar,
    /// It is an adjective that seldom stands without its noun.
    pub is_attributive: bool,
    pub class: Class,
    pub repair: Repair,
    /// A full stop after it is its own.
    pub takes_stop: bool,
    /// What ends just before it, though no sign says so.
    pub boundary: Boundary,
}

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
            words: ArrayVec::new(),
            whole: 0,
            grammar,
            is_attributive: false,
            class,
            repair,
            takes_stop: false,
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

/// Fills `atoms`. The `forms` must have read this text last.
pub(super) fn read(lexicon: &Inquiry, forms: &Forms, text: &str, tokens: &[Token], atoms: &mut Vec<Atom>) {
    let has_compounds = lexicon.has_obo_terms || !lexicon.language.morphology().compound_links().is_empty();
    atoms.clear();
    for (index, &token) in tokens.iter().enumerate() {
        let (first, own) = (atoms.len(), forms.atoms(index));
        let placed = |atom: Atom| Atom { token: index as u32, ..atom };
        if let TokenKind::Sign(sign) = token.kind {
            let class = sign_class(lexicon, sign, text, tokens, index, atoms.last());
            atoms.push(Atom { class, ..placed(own[0]) });
        } else if has_compounds
            && token.kind == TokenKind::Word
            && let Some(whole) = super::compound::completed(lexicon, text, tokens, index)
        {
            atoms.push(placed(whole));
        } else {
            own.iter().for_each(|&atom| atoms.push(placed(atom)));
        }
        let new_line =
            token.gap == Gap::Line || token.gap == Gap::Wrap && !token.text(text).starts_with(char::is_lowercase);
        if new_line && first > 0 && (!atoms[first - 1].leads_on() || tokens[index - 1].kind == TokenKind::Sign(')')) {
            atoms[first].boundary = Boundary::Sentence;
        }
    }
}

fn sign_class(lexicon: &Lexicon, sign: char, text: &str, tokens: &[Token], at: usize, before: Option<&Atom>) -> Class {
    let next = tokens.get(at + 1);
    match sign {
        '.' => {
            let word = before.filter(|before| !before.is_sign() && before.class != Class::Number);
            let Some(word) = word else { return Class::Sign(Boundary::Sentence) };
            let mut letters = next.map_or("", |next| next.text(text)).chars();
            let titled =
                letters.next().is_some_and(char::is_uppercase) && letters.next().is_none_or(char::is_lowercase);
            let declared = word.words[..word.whole as usize].iter().any(|&id| lexicon.entry(id).is_abbreviation);
            let may_be_cut = word.words.len() > word.whole as usize && lexicon.language.morphology().cuts_words();
            match (declared || word.takes_stop && !titled, titled) {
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

/// The question mark doubts what follows it, and ends no question: "?fever", "Impression: ? UTI".
fn is_query(tokens: &[Token], at: usize) -> bool {
    let opens =
        at == 0 || tokens[at].gap == Gap::Line || matches!(tokens[at - 1].kind, TokenKind::Sign(':' | ',' | '(' | '-'));
    match tokens.get(at + 1).map(|next| next.gap) {
        Some(Gap::None) => opens || tokens[at].gap != Gap::None,
        Some(Gap::Space) => opens,
        _ => false,
    }
}
