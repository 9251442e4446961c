//! From tokens to the words that are tagged. An abbreviation has its stop, a truncated compound its hyphen, and a date,
//! a dose or a level such as L4/5 is one word.

use std::ops::Range;

use crate::parser::{Model, Tree};
use crate::text::german::{Tag, Tags, adjective_stem, fold, listed_tags, possible_tags};
use crate::text::{Gap, TokenKind, is_hyphen};

/// The tokens of each word.
pub fn group(model: &Model, text: &str, tree: &Tree) -> Vec<Range<u32>> {
    let (reader, mut words, mut at) = (Reader { model, text, tree }, Vec::with_capacity(tree.tokens.len()), 0);
    while at < tree.tokens.len() {
        let end = reader.end_of_word(at);
        words.push(at as u32..end as u32);
        at = end;
    }
    words
}

struct Reader<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a Tree,
}

impl Reader<'_> {
    fn end_of_word(&self, start: usize) -> usize {
        let mut end = start + 1;
        if let TokenKind::Sign(sign) = self.tree.tokens[start].kind {
            // "...", "--", and quotes written with two signs
            while matches!(sign, '.' | '-' | '`' | '\'') && self.joined(end) == Some(TokenKind::Sign(sign)) {
                end += 1;
            }
            let is_clitic = sign == '\''
                && self.joined(end) == Some(TokenKind::Word)
                && !listed_tags(&self.folded(start..end + 1)).is_empty();
            return end + usize::from(is_clitic);
        }
        while let Some(length) = self.continuation(end) {
            end += length;
        }
        match self.joined(end) {
            Some(TokenKind::Sign('.')) if self.joined(end + 1) != Some(TokenKind::Sign('.')) => {
                self.end_at_stop(start, end)
            }
            Some(TokenKind::Sign(sign)) if is_hyphen(sign) && self.is_truncated(end) => end + 1,
            _ => end,
        }
    }

    /// How many tokens from `at` on still belong to the word before.
    fn continuation(&self, at: usize) -> Option<usize> {
        use TokenKind::{Number, Sign, Word};
        match (self.tree.tokens[at - 1].kind, self.joined(at)?, self.joined(at + 1)) {
            (Number, Sign('/' | '-' | ':'), Some(Number))
            | (Number, Sign('-'), Some(Word))
            | (Word, Sign('-'), Some(Number)) => Some(2),
            (Word, Sign('/' | '.'), Some(Number))
                if self.tree.tokens[at - 1].text(self.text).ends_with(|it: char| it.is_ascii_digit()) =>
            {
                Some(2)
            }
            (Word, Sign('®' | '²' | '³'), _) => Some(1),
            // "70er" and "3fach", but not "10mg"
            (Number, Word, _) => ["er", "te", "fach", "mal", "jähr", "tägig", "stündig", "grad"]
                .iter()
                .any(|it| self.tree.tokens[at].text(self.text).starts_with(it))
                .then_some(1),
            _ => None,
        }
    }

    /// Where a word ends that has a full stop at `stop`.
    fn end_at_stop(&self, start: usize, stop: usize) -> usize {
        // "z.B." is one adverb, while "Z.n." is a noun and a preposition.
        let goes_on =
            self.joined(stop + 1) == Some(TokenKind::Word) && self.joined(stop + 2) == Some(TokenKind::Sign('.'));
        if goes_on && !listed_tags(&self.folded(start..stop + 3)).is_empty() {
            return stop + 3;
        }
        let word = self.tree.tokens[stop - 1].text(self.text);
        let next = self.tree.tokens.get(stop + 1).filter(|next| matches!(next.gap, Gap::None | Gap::Space));
        let leads_on = next
            .is_some_and(|next| next.text(self.text).starts_with(|it: char| it.is_lowercase() || ",:;/".contains(it)));
        let has_stop = if self.tree.tokens[stop - 1].kind == TokenKind::Number {
            let is_ordinal = word.split('.').all(|part| part.len() <= 2) && stop == start + 1;
            // "am 3. Tag" and "Verbrennung 3. Grades", but not "GCS 15. Pupillen"
            let follows_noun = start > 0
                && self.tree.tokens[start].gap == Gap::Space
                && self.tree.tokens[start - 1].text(self.text).starts_with(char::is_uppercase)
                && !opens_sentence(self.tree.tokens[start - 1].text(self.text));
            let is_its_noun = |next: &str| {
                !opens_sentence(next) && (!follows_noun || next.ends_with("es") || self.counts_site(start))
            };
            is_ordinal && next.is_some_and(|next| leads_on || is_its_noun(next.text(self.text)))
        } else {
            let folded = self.folded(start..stop + 1);
            word.chars().nth(1).is_none()
                || self.model.rules.is_abbreviation(&folded[..folded.len() - 1])
                || !listed_tags(&folded).is_empty()
                || leads_on
                || next.is_some() && looks_cut(word)
        };
        stop + usize::from(has_stop)
    }

    /// The number `at` stands between a finding and a value, and is no greater than that of the ribs: "Fraktur 6. Rippe".
    fn counts_site(&self, at: usize) -> bool {
        let is_finding = |token: usize| {
            let term = &self.tree.terms[self.tree.term_at(token as u32)?];
            (!term.concepts.is_empty()).then(|| self.model.finding_in(term).is_some())
        };
        self.tree.tokens[at].text(self.text).parse().is_ok_and(|it: u8| it <= 12)
            && [at - 1, at + 2].map(is_finding) == [Some(true), Some(false)]
    }

    /// The hyphen at `at` stands for the rest of a compound: "Hals- und", "Hals-, Brust-", "Hals-/Nacken".
    fn is_truncated(&self, at: usize) -> bool {
        let next = self.tree.tokens.get(at + 1).map_or("", |next| next.text(self.text));
        self.tree.tokens[at - 1].kind == TokenKind::Word
            && (matches!(next, "," | "/" | "u" | "bzw") || listed_tags(next).meets(Tags::of(&[Tag::Kon, Tag::Kokom])))
    }

    /// The kind of the token `at`, if no space is before it.
    fn joined(&self, at: usize) -> Option<TokenKind> {
        self.tree.tokens.get(at).filter(|token| token.gap == Gap::None).map(|token| token.kind)
    }

    fn folded(&self, tokens: Range<usize>) -> String {
        fold(&self.text[self.tree.tokens[tokens.start].start as usize..self.tree.tokens[tokens.end - 1].end as usize])
    }
}

/// A word in lower case that ends as no German word does: "pall", "konk".
fn looks_cut(word: &str) -> bool {
    let is_whole = word.ends_with(['a', 'e', 'i', 'o', 'u', 'm', 'n', 'r', 's', 't', 'x', 'ß'])
        || ["ig", "ch", "al", "iv", "nd", "rd", "bel"].iter().any(|ending| word.ends_with(ending));
    word.starts_with(char::is_lowercase) && word.len() > 2 && !is_whole && {
        let folded = fold(word);
        possible_tags(&folded).is_empty() && adjective_stem(&folded).is_none()
    }
}

/// It has a capital that only the start of a sentence can explain.
pub fn opens_sentence(word: &str) -> bool {
    let mut letters = word.chars();
    let is_capitalised =
        letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase);
    is_capitalised && !possible_tags(&fold(word)).without(Tags::OPEN.without(Tag::Adv.into())).is_empty()
}
