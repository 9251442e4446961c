//! A cue that is a heading, such as "Denies:" or "Family history", and the lines under it.

use std::ops::Range;

use super::scope::{LONGEST_SCOPE, Scope};
use crate::rules::{CueRole, Reach};
use crate::terms::Meaning;
use crate::text::is_hyphen;

/// How many tokens can stand under a heading.
const LONGEST_BLOCK: usize = 16 * LONGEST_SCOPE;

pub struct Heading {
    /// The tokens that it speaks of, if it goes past its own sentence.
    pub block: Option<Range<u32>>,
    /// They begin on its own line.
    is_run_in: bool,
}

impl Scope<'_> {
    pub fn heading(&self) -> Option<Heading> {
        let first = self.end_of_heading()?;
        let is_run_in = !self.layout.starts_line(first);
        let has_block = first < self.layout.end() && (!is_run_in || self.rule.reach == Reach::Record);
        Some(Heading { block: has_block.then(|| first..self.end_of_block(first, is_run_in)), is_run_in })
    }

    /// The findings under the heading, after those of its own sentence.
    pub fn under(&self, heading: &Heading) -> Vec<usize> {
        let mut covered = Vec::new();
        let Some(block) = &heading.block else { return covered };
        let own = self.rest_of_sentence(self.terms.start);
        let mut first = self.tree.next_term(own.end);
        while self.tree.terms.get(first).is_some_and(|term| term.own.start < block.end) {
            let sentence = self.rest_of_sentence(first);
            let end = self.marks(CueRole::Until, sentence.clone()).next();
            // "She has a cough" leaves the list, but "mild pain" is one of its lines.
            let is_item = self.term(first).meaning == Meaning::Concept && self.owner(first) != first;
            let opens_with_end = end == Some(sentence.start);
            let is_statement = || self.marks(CueRole::Unless, sentence.clone()).next().is_some();
            if opens_with_end && !is_item || heading.is_run_in && is_statement() {
                break;
            }
            let end = end.filter(|_| !opens_with_end).unwrap_or(sentence.end).min(block.end);
            let next = self.tree.next_term(sentence.end).max(first + 1);
            covered.extend((first..next).filter(|&at| self.term(at).own.start < end && self.is_finding(at)));
            first = next;
        }
        covered
    }

    /// The token after the heading that the cue is in.
    fn end_of_heading(&self) -> Option<u32> {
        let (layout, tokens) = (self.layout, &self.cue.tokens);
        // It needs no colon if it has a line to itself, unless it could answer the line before.
        if self.ends_line() {
            let is_alone = layout.starts_line(tokens.start) || layout.sign_before(tokens.start) == Some('#');
            return (is_alone && !self.may_answer(tokens.start) && self.rule.reach >= Reach::Sentence)
                .then_some(tokens.end);
        }
        let rest = layout.label(tokens.end)?;
        let is_heading = match layout.sign(rest.end)? {
            ':' if rest.is_empty() => true,
            // "Denies any of the following:"
            ':' => {
                self.rule.reach > Reach::Adjacent
                    && layout.starts_line(rest.end + 1)
                    && !self.has_finding(rest.clone())
                    && self.marks(CueRole::Until, rest.clone()).all(|end| self.is_object(end))
            }
            sign => is_hyphen(sign) && rest.is_empty() && layout.starts_line(rest.end + 1),
        };
        is_heading.then_some(rest.end + 1)
    }

    /// A blank line ends what is under a heading. So does the next heading, or if it is indented the end of that.
    fn end_of_block(&self, first: u32, is_run_in: bool) -> u32 {
        let layout = self.layout;
        let depth = layout.depth(self.cue.tokens.start);
        let is_indented = !is_run_in && layout.depth(first) > depth;
        let is_end = |&at: &u32| match layout.starts_line(at) {
            _ if at == layout.end() => true,
            true if at > first && layout.follows_blank_line(at) => true,
            true if is_indented => layout.depth(at) <= depth,
            true => self.is_other_heading(at),
            false => !is_indented && matches!(layout.sign_before(at), Some('.' | ';')) && self.is_other_heading(at),
        };
        (first..).take(LONGEST_BLOCK).find(is_end).unwrap_or(first + LONGEST_BLOCK as u32)
    }

    /// "Plan:", "## Plan" and "MEDICATIONS" are. Under "Family history", "Mother:" and "Diabetes: yes" are not.
    fn is_other_heading(&self, first: u32) -> bool {
        if self.layout.sign(first) == Some('#') {
            return true;
        }
        let first = first + u32::from(self.layout.sign(first).is_some());
        let Some(words) = self.layout.label(first).filter(|words| !words.is_empty()) else { return false };
        let mut cues = self.cues_in(words.clone()).iter();
        if cues.any(|it| it.role.looks_ahead() && it.cue != self.cue.cue && self.status_of(it) == self.rule.status) {
            return false;
        }
        if self.layout.sign(words.end) != Some(':') {
            return self.layout.is_shouted(words.clone()) && !self.has_finding(words);
        }
        !(self.may_answer(words.end + 1) && self.has_finding(words))
    }
}
