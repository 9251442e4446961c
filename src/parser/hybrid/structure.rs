//! The structure of a letter: sections, list items, and sentences that have no reliable end mark.

use std::ops::Range;

use super::Word;
use super::words::opens_sentence;
use crate::rules::{Rules, SectionId, Status};
use crate::text::german::{Shape, Tag, Tags, looks_attributive};
use crate::text::{Gap, Token};

/// A run of words that is parsed on its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub words: Range<usize>,
    pub form: Form,
    pub section: Option<SectionId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    Sentence,
    /// It names a section.
    Heading,
    /// It begins with a bullet or a number, or is a line of a section that is a list.
    Item,
}

/// A run of more words than this is cut, so that no step's time grows faster than the text.
const LONGEST_SENTENCE: usize = 1000;

/// A heading that ends in a colon may be this long, and one that fills its line half as long.
const LONGEST_HEADING: usize = 8;

pub fn segments(text: &str, tokens: &[Token], words: &[Word], rules: &Rules) -> Vec<Segment> {
    let letter = Letter { text, tokens, words, rules };
    let (mut segments, mut section, mut start) = (Vec::new(), None, 0);
    while start < words.len() {
        let (end, form) = match letter.heading(start) {
            Some((end, named)) => {
                section = Some(named);
                (end, Form::Heading)
            }
            None => {
                // What a family history says of its findings must not spill over a heading that the pack lacks.
                let is_over =
                    |&section: &SectionId| rules[section].status != Status::Present && letter.starts_paragraph(start);
                let follows_heading = segments.last().is_some_and(|last: &Segment| last.form == Form::Heading);
                section = section.filter(|section| follows_heading || !is_over(section));
                let is_list = section.is_some_and(|section| rules[section].is_list);
                let is_item = letter.is_marker(start) || is_list && letter.starts_line(start);
                let end = (start + 1..words.len()).find(|&at| letter.is_boundary(start, at, is_list));
                (end.unwrap_or(words.len()), if is_item { Form::Item } else { Form::Sentence })
            }
        };
        segments.push(Segment { words: start..end, form, section });
        start = end;
    }
    segments
}

struct Letter<'a> {
    text: &'a str,
    tokens: &'a [Token],
    words: &'a [Word],
    rules: &'a Rules,
}

impl Letter<'_> {
    /// The end of the heading that begins at `start`, and its section.
    fn heading(&self, start: usize) -> Option<(usize, SectionId)> {
        if !self.starts_line(start) {
            return None;
        }
        let is_end = |&at: &usize| at == self.words.len() || self.starts_line(at) || self.words[at - 1].folded == ":";
        let end = (start + 1..=start + LONGEST_HEADING).find(is_end)?;
        let words = &self.words[start..end];
        let has_colon = words[words.len() - 1].folded == ":";
        let is_prose = |word: &Word| {
            word.folded == "."
                || word.shape == Shape::Lower && word.possible.meets(Tags::FINITE) && !Tag::Adja.is(word.possible)
        };
        let is_short =
            words.len() <= LONGEST_HEADING / 2 || self.rules.section_named(&words[0].folded, false).is_some();
        let stands_alone = is_short && end < self.words.len() && !self.is_marker(start);
        if !has_colon && !stands_alone || words[0].shape == Shape::Sign || words.iter().any(is_prose) {
            return None;
        }
        // "Chemotherapie" in a list of diagnoses is no heading, so a compound has to be set off.
        let is_set_off = has_colon || self.follows_blank_line(start) || words[0].shape == Shape::Capitals;
        let names = |word: &Word| self.rules.section_named(&word.folded, is_set_off);
        let section = if is_set_off {
            words.iter().find_map(names)
        } else {
            names(&words[words.len() - 1]).filter(|_| words.len() <= 2)
        };
        Some((end, section?))
    }

    /// Whether a sentence that began at `start` ends before the word `at`.
    fn is_boundary(&self, start: usize, at: usize, is_list: bool) -> bool {
        let (last, word) = (&self.words[at - 1], &self.words[at]);
        if at - start == LONGEST_SENTENCE {
            return true;
        }
        if at == start + 1 && self.is_marker(start) {
            return self.starts_line(at);
        }
        if self.starts_line(at) {
            let is_wrapped = match word.shape {
                Shape::Lower if self.gap(at) == Gap::Line => !word.possible.is_empty() && !Tag::Adja.is(word.possible),
                Shape::Lower | Shape::Sign => self.gap(at) == Gap::Wrap,
                Shape::Number => self.gap(at) == Gap::Wrap && !word.folded.contains('.'),
                _ => false,
            };
            let runs_on = self.leads_on(at - 1, is_list)
                || self.is_attribute(at - 1)
                || is_wrapped && !is_list && last.folded != ".";
            return !runs_on || self.follows_blank_line(at) || self.is_marker(at) || self.heading(at).is_some();
        }
        let is_mark = |word: &Word| matches!(&*word.folded, "." | "!" | "?");
        let closes =
            |word: &Word| matches!(&*word.folded, ")" | "]" | "\"" | "''" | "'" | "“" | "”" | "«" | "‘" | "," | ";");
        let has_ended = self.words[start..at].iter().rev().take(4).find(|word| !closes(word)).is_some_and(is_mark)
            && last.folded != ",";
        if has_ended {
            // A stop with a space before it, or before a word in lower case, is a slip or an abbreviation's.
            let is_stray = last.folded == "." && self.gap(at - 1) != Gap::None && !opens_sentence(self.written(at));
            return !is_mark(word) && !closes(word) && word.shape != Shape::Lower && !is_stray;
        }
        let space = self.space_before(at);
        let may_have_ended = last.shape != Shape::Sign && (last.folded.ends_with('.') || space.len() > 1);
        space.contains('\t') && last.folded != ":"
            || may_have_ended && (opens_sentence(self.written(at)) || self.is_label(at))
    }

    /// No sentence ends with this word.
    fn leads_on(&self, at: usize, is_list: bool) -> bool {
        let word = &self.words[at];
        let is_open =
            word.possible.meets(Tags::DETERMINER | Tags::PREPOSITION | Tags::of(&[Tag::Kon, Tag::Kous, Tag::Adja]))
                && !Tag::Adjd.is(word.possible);
        word.shape == Shape::Lower && is_open
            || word.folded.ends_with('-')
            || word.folded == "," && !is_list && self.gap(at + 1) == Gap::Wrap
    }

    /// It follows an article, and so its noun is still to come: "der distalen", "im re.".
    fn is_attribute(&self, at: usize) -> bool {
        let word = &self.words[at];
        let articles = Tags::of(&[Tag::Art, Tag::Apprart]);
        word.shape == Shape::Lower
            && (word.folded.ends_with('.') || looks_attributive(&word.folded))
            && self.words[..at].last().is_some_and(|before| before.possible.meets(articles))
    }

    /// A bullet, or the number of an item.
    fn is_marker(&self, at: usize) -> bool {
        let word = &self.words[at].folded;
        let is_numbered = self.words[at].shape == Shape::Number
            && word.len() <= 3
            && (word.ends_with('.') || self.words.get(at + 1).is_some_and(|next| next.folded == ")"));
        self.starts_line(at) && (is_numbered || matches!(&**word, "•" | "-" | "–" | "*" | "·" | "▪" | "●"))
    }

    /// "Abdomen:"
    fn is_label(&self, at: usize) -> bool {
        self.words[at].shape == Shape::Capitalised && self.words.get(at + 1).is_some_and(|next| next.folded == ":")
    }

    fn starts_paragraph(&self, at: usize) -> bool {
        let line = (at + 1..self.words.len()).take_while(|&next| !self.starts_line(next));
        let has_colon = line.take(LONGEST_HEADING / 2 - 1).any(|next| self.words[next].folded == ":");
        self.follows_blank_line(at) || self.starts_line(at) && has_colon
    }

    fn starts_line(&self, at: usize) -> bool {
        matches!(self.gap(at), Gap::Line | Gap::Wrap)
    }

    fn follows_blank_line(&self, at: usize) -> bool {
        let space = self.space_before(at);
        at == 0 || ['\n', '\r'].iter().any(|&end| space.matches(end).nth(1).is_some())
    }

    fn gap(&self, at: usize) -> Gap {
        self.tokens[self.words[at].tokens.start as usize].gap
    }

    fn written(&self, at: usize) -> &str {
        &self.text[self.words[at].bytes(self.tokens)]
    }

    fn space_before(&self, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |last| self.words[last].bytes(self.tokens).end);
        &self.text[start..self.words[at].bytes(self.tokens).start]
    }
}
