//! Gives each term the number of its sentence and of its clause.

use super::{Word, word_at};
use crate::terms::Term;
use crate::text::{Gap, Token, TokenKind};

/// The sentences and the clauses so far.
#[derive(Default)]
pub struct Counts {
    sentence: u32,
    clause: u32,
}

impl Counts {
    /// The term finder knows less of German abbreviations and line breaks, so its sentences give way to these. A
    /// semicolon ends no tree, but it does end the reach of a cue.
    pub fn number(&mut self, words: &[Word], terms: &mut [Term], tokens: &[Token]) {
        (self.sentence, self.clause) = (self.sentence + 1, self.clause + 1);
        let mut passed = 0;
        for term in terms {
            let at = word_at(words, term.own.start);
            for word in &words[passed.min(at)..at] {
                let token = tokens[word.tokens.start as usize];
                self.sentence += u32::from(token.kind == TokenKind::Sign(';'));
                self.clause += u32::from(match token.kind {
                    TokenKind::Sign('-' | '–') => token.gap != Gap::None,
                    kind => matches!(kind, TokenKind::Sign(',' | ';' | ':' | '(' | ')' | '[' | ']')),
                });
            }
            passed = word_at(words, term.own.end - 1);
            (term.sentence, term.clause) = (self.sentence, self.clause);
        }
    }
}
