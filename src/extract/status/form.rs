//! Answers, as on a form: "Fever: no", "Fever? No.", "Diabetes (mother)".

use super::scope::Scope;
use crate::rules::CueRole;
use crate::terms::Meaning;
use crate::text::{Gap, MINUS, is_hyphen};

impl Scope<'_> {
    /// The cue is set off from the words before it, and has none of its own after it.
    pub fn answers(&self) -> bool {
        let (layout, tokens) = (self.layout, &self.cue.tokens);
        if tokens.start == 0 || self.terms.is_empty() {
            return false;
        }
        let sign = layout.sign_before(tokens.start);
        let is_set_off = sign.is_some_and(|sign| matches!(sign, ':' | '?' | '=' | '(' | '…') || is_hyphen(sign))
            && !layout.starts_line(tokens.start - 1)
            || layout.sign(tokens.start) == Some(MINUS);
        let follows_finding = || {
            let last = tokens.start - 1 - u32::from(sign.is_some() && tokens.start > 1);
            self.has_finding(last..last + 1)
        };
        if self.ends_line() {
            return is_set_off || !layout.starts_line(tokens.start) && sign.is_none() && follows_finding();
        }
        let is_closed = matches!(layout.sign(tokens.end), Some(',' | '.' | ';' | ')' | '!' | '|' | '*' | '•'));
        is_set_off && (is_closed || follows_finding() && self.precedes_label())
    }

    /// The question mark is right after a finding, unlike that of "АД до 160/?", and no answer follows.
    pub fn is_open_question(&self) -> bool {
        let start = self.cue.tokens.start;
        self.tree.tokens[start as usize].gap == Gap::None
            && self.has_finding(start - 1..start)
            && !self.may_answer(start + 1)
    }

    /// A phrase that some cue has as an `answer` begins at the token.
    pub fn may_answer(&self, token: u32) -> bool {
        self.cues_in(token..token + 1).iter().any(|it| it.role == CueRole::Answer)
    }

    pub fn ends_line(&self) -> bool {
        self.layout.starts_line(self.cue.tokens.end)
    }

    /// The next field follows on the same line: "Fever: no Cough: yes".
    fn precedes_label(&self) -> bool {
        let label = self.layout.label(self.cue.tokens.end);
        label.is_some_and(|words| {
            let is_marked = self.layout.sign(words.end) == Some('(') && self.layout.sign(words.end + 1) == Some('+');
            (is_marked || matches!(self.layout.sign(words.end), Some(':' | MINUS)))
                && words.len() <= 3
                && self.has_finding(words.end - 1..words.end)
        })
    }

    /// The answer's sentence is a list of names and nothing else: "Nausea, vomiting, diarrhea: none".
    pub fn answers_row(&self) -> bool {
        let Some(last) = self.terms.start.checked_sub(1).filter(|_| self.is_answer) else { return false };
        let mut row = (0..=last).rev().take_while(|&at| self.term(at).sentence == self.term(last).sentence);
        self.layout.sign_before(self.cue.tokens.start) == Some(':')
            && row.all(|at| {
                let term = self.term(at);
                let is_name = self.is_finding(at) || self.owner(at) == at + 1 && term.quantity.is_none();
                (is_name || term.meaning == Meaning::Conjunction)
                    && (at == last || self.layout.sign(term.own.end) != Some(':'))
            })
    }
}
