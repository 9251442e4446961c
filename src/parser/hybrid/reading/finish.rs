//! The links that a constituent tree doesn't give: those of punctuation, and of relative clauses away from their nouns.

use super::{Phrase, Reading};
use crate::parser::hybrid::{Category, Chunked, WordLink};
use crate::text::Deprel;
use crate::text::german::{Tag, Tags};

impl Reading {
    pub(super) fn finish(&mut self, sentence: &Chunked) {
        self.attach_marks(sentence);
        self.phrases.sort_by_key(|phrase| sentence.head(phrase.seed));
        self.lower_relative_clauses(sentence);
    }

    /// Hangs each mark from the largest phrase that it opens or closes, and the last one from the root.
    fn attach_marks(&mut self, sentence: &Chunked) {
        let root = self.phrases.first().map_or(0, |phrase| sentence.head(phrase.seed));
        // The head and the width of the largest phrase that begins at each word, and of the largest that ends before it.
        let mut bounds = vec![[None; 2]; self.links.len() + 1];
        for phrase in self.phrases.iter().filter(|phrase| sentence.head(phrase.seed) != root) {
            let own = Some((phrase.words.len(), sentence.head(phrase.seed)));
            for (at, side) in [(phrase.words.start, 0), (phrase.words.end, 1)] {
                bounds[at][side] = own.max(bounds[at][side]);
            }
        }
        for (at, word) in sentence.words.iter().enumerate() {
            if at == root || self.links[at] != WordLink::ROOT {
                continue;
            }
            let (opened, closed) = (bounds[at + 1][0], bounds[at][1]);
            let phrase = match word.folded.as_str() {
                "." | "!" | "?" => None,
                ")" | "]" => closed,
                "(" | "[" => opened,
                _ => opened.filter(|&(_, head)| head > root).or(closed).or(opened),
            };
            let function = if word.is_punctuation() { Deprel::Punct } else { Deprel::Dep };
            self.links[at] = WordLink::to(phrase.map_or(root, |(_, head)| head), function);
        }
    }

    /// A relative clause often stands behind the verb, away from its noun, so in the tree it is the verb's. As a
    /// dependency it goes to the nearest noun before it that its pronoun agrees with, appositions aside.
    fn lower_relative_clauses(&mut self, sentence: &Chunked) {
        for clause in self.phrases.iter().filter(|phrase| phrase.category == Category::Srel) {
            let verb = sentence.head(clause.seed);
            let pronoun = sentence.words[clause.words.clone()]
                .iter()
                .take(2)
                .find(|word| matches!(word.tag, Tag::Prels | Tag::Prelat));
            let host = self.links[verb].head.filter(|&host| sentence.words[host].tag.is(Tags::VERB | Tag::Adjd.into()));
            let (Some(pronoun), Some(_), true) = (pronoun, host, self.links[verb].function != Deprel::Conj) else {
                continue;
            };
            let is_antecedent = |phrase: &&Phrase| {
                let noun = sentence.head(phrase.seed);
                noun < clause.words.start
                    && sentence.words[noun].tag.is(Tags::NOUN)
                    && !matches!(self.links[noun].function, Deprel::Appos | Deprel::Flat)
                    && sentence.cells(phrase.seed).any_case().meets(pronoun.cells)
            };
            if let Some(antecedent) = self.phrases.iter().rfind(is_antecedent) {
                self.links[verb] = WordLink::to(sentence.head(antecedent.seed), Deprel::Acl);
            }
        }
    }
}
