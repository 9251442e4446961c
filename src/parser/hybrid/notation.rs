//! Tags, chunks and trees as text, the way the paper writes them.

use itertools::Itertools;

use super::{Chunk, ChunkId, Item, Phrase, Reading, Sentence};
use crate::parser::Tree;
use crate::rules::{Origin, Rules};
use crate::text::Token;

impl Tree {
    pub fn notations<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Notation<'a>> {
        self.sentences.iter().map(move |sentence| Notation { sentence, text, tokens: &self.tokens })
    }

    /// The chunk and repair rules that had a part in the parse, each with the token that it began at.
    pub fn chunk_rules<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a Origin, u32)> {
        self.sentences.iter().flat_map(move |sentence| {
            let chunks = sentence.chunked.all();
            chunks.map(move |chunk| (chunk.maker.origin(rules), sentence.words()[chunk.words.start].tokens.start))
        })
    }

    /// What the hybrid parser made of the word that holds a token: its tag, its chunks and its link.
    pub fn explain_word(&self, rules: &Rules, text: &str, token: u32) -> Vec<String> {
        let Some(sentence) = self.sentence_at(token) else { return Vec::new() };
        let (notation, at, chunked) =
            (Notation { sentence, text, tokens: &self.tokens }, sentence.word_at(token), &sentence.chunked);
        let (word, link) = (&sentence.words()[at], sentence.best().links[at]);
        let mut lines =
            vec![format!("{} ({:.2}) {}", word.tag, word.confidence, word.features()).trim_end().to_owned()];
        let holds = |chunk: &&Chunk| chunk.words.contains(&at);
        let around = std::iter::successors(sentence.chunks(sentence.best()).find(holds), |chunk| {
            chunk.parts.iter().filter_map(|part| chunked.chunk(part.item)).find(holds)
        });
        lines
            .extend(around.map(|chunk| {
                format!("`{}` by the rule `{}`", notation.bracket(chunk), chunk.maker.origin(rules).name)
            }));
        lines.push(
            link.head.map_or("the root".to_owned(), |head| format!("{} of \"{}\"", link.function, notation.word(head))),
        );
        lines
    }

    /// [`Tree::chunks`], if they are not the expected ones.
    pub fn wrong_chunks(&self, text: &str, expected: &str) -> Option<String> {
        Some(self.chunks(text)).filter(|parsed| !expected.split_whitespace().eq(parsed.split_whitespace()))
    }

    /// The chunks of the best trees, as a sample's `chunks` line has them.
    pub fn chunks(&self, text: &str) -> String {
        self.notations(text).map(|notation| notation.chunks(notation.sentence.best())).join(" ")
    }
}

/// Writes out one sentence of a text.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub sentence: &'a Sentence,
    pub text: &'a str,
    pub tokens: &'a [Token],
}

impl<'a> Notation<'a> {
    pub fn word(self, word: usize) -> &'a str {
        &self.text[self.sentence.words()[word].bytes(self.tokens)]
    }

    /// Each step of the pipeline, on lines that begin with its name.
    pub fn report(self, rules: &Rules) -> Vec<String> {
        let Sentence { form, section, repairs, .. } = self.sentence;
        let section = section.map_or(String::new(), |section| format!(" in {}", rules[section].origin.name));
        let mut lines = vec![
            format!("{form}{section}"),
            format!("  tags    {}", self.tags()),
            format!("  chunks  {}", self.chunker_reading()),
        ];
        lines.extend(repairs.iter().map(|repair| {
            let (name, probability) = (&rules.repairs[repair.rule].origin.name, repair.probability);
            format!("  repair  {}  # {name}, {probability:.2}", self.brackets(&repair.chunks))
        }));
        for reading in self.sentence.readings().iter().filter(|reading| !reading.phrases.is_empty()) {
            lines.push(match reading.fragments {
                1 => format!("  tree    score {:.2}", reading.score),
                count => format!("  no full parse: {count} fragments"),
            });
            lines.extend(
                self.tree(reading).into_iter().map(|(depth, node)| format!("{}{node}", "  ".repeat(depth + 2))),
            );
        }
        lines
    }

    /// `Wir/PPER empfehlen/VVFIN`
    pub fn tags(self) -> String {
        self.sentence.words().iter().enumerate().map(|(at, word)| format!("{}/{}", self.word(at), word.tag)).join(" ")
    }

    /// The chunker's own reading: `[np KM] [np affiner Knoten]`.
    pub fn chunker_reading(self) -> String {
        self.line(self.sentence.chunked.chunks())
    }

    /// The chunks that a tree is built on.
    pub fn chunks(self, reading: &'a Reading) -> String {
        self.line(self.sentence.chunks(reading))
    }

    /// Some chunks, without the rest of the sentence.
    pub fn brackets(self, chunks: &[ChunkId]) -> String {
        chunks.iter().map(|&chunk| self.bracket(&self.sentence.chunked[chunk])).join(" ")
    }

    pub fn bracket(self, chunk: &Chunk) -> String {
        format!("[{} {}]", chunk.kind, self.words_of(chunk))
    }

    fn line(self, chunks: impl Iterator<Item = &'a Chunk>) -> String {
        let (mut pieces, mut at) = (Vec::new(), 0);
        for chunk in chunks {
            pieces.extend((at..chunk.words.start).map(|word| self.word(word).to_owned()));
            pieces.push(self.bracket(chunk));
            at = chunk.words.end;
        }
        pieces.extend((at..self.sentence.words().len()).map(|word| self.word(word).to_owned()));
        pieces.join(" ")
    }

    fn words_of(self, chunk: &Chunk) -> String {
        let mut words = String::new();
        let mut hyphen = false;
        for part in &chunk.parts {
            let next = match part.item {
                Item::Word(word) => self.word(word).to_owned(),
                Item::Chunk(inner) => self.words_of(&self.sentence.chunked[inner]),
            };
            words += if hyphen {
                "-"
            } else if words.is_empty() || next == "," {
                ""
            } else {
                " "
            };
            words += &next;
            hyphen = part.hyphen;
        }
        words
    }

    /// The constituent tree, one node to a line with its depth. A node is a category with its function, or a chunk or a
    /// word, which have the same line as their phrase if they are all of it. Each fragment is a tree of its own.
    pub fn tree(self, reading: &Reading) -> Vec<(usize, String)> {
        let (mut lines, mut open) = (Vec::new(), Vec::<&Phrase>::new());
        let mut phrases =
            reading.phrases.iter().sorted_by_key(|it| (it.words.start, std::cmp::Reverse(it.words.end))).peekable();
        for leaf in &reading.phrases {
            let span = self.sentence.chunked.span(leaf.seed);
            open.retain(|phrase| phrase.words.end > span.start);
            let mut label = String::new();
            while let Some(phrase) = phrases.next_if(|phrase| phrase.words.start <= span.start) {
                let function = reading.links[self.sentence.chunked.head(phrase.seed)].function;
                let name = phrase
                    .category
                    .name()
                    .map_or_else(|| function.to_string(), |category| format!("{category}-{function}"));
                if phrase.words == span {
                    label = name + " ";
                } else {
                    lines.push((open.len(), name));
                    open.push(phrase);
                }
            }
            lines.push((open.len(), label + &self.leaf(leaf.seed)));
        }
        lines
    }

    fn leaf(self, item: Item) -> String {
        match item {
            Item::Word(word) => format!("{}/{}", self.word(word), self.sentence.words()[word].tag),
            Item::Chunk(id) => {
                let chunk = &self.sentence.chunked[id];
                format!("[{} {}]", chunk.kind, chunk.parts.iter().map(|part| self.leaf(part.item)).join(" "))
            }
        }
    }
}
