//! Every tuple of terms in a corpus that could be an instance, with the tree pattern that joins them.
//!
//! Patterns are built bottom-up, as in DARE: one for two arguments grows into one for three by a further branch.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::seed::{Filler, Seeds, argument};
use crate::extract::{Analysis, Graph, Step, Walk};
use crate::parser::{Model, Tree};
use crate::rules::Reach;
use crate::syntax::Key;
use crate::text::{Case, Language, normal};

pub struct Mention {
    pub fillers: Vec<Filler>,
    /// As they are written in a rule.
    pub branches: Vec<String>,
    /// How far its links bind the arguments, from 0 to 1.
    bond: f32,
    pub text: usize,
    pub bytes: Range<usize>,
}

/// Rules go into git, so a word gets into one only if so many texts have it that it can't be a patient's name.
const COMMON_WORD: usize = 5;
/// What is left of the trust in a pattern after each link but the first, which the parser may have got wrong.
const PER_LINK: f32 = 0.85;
/// What is left after a link that only sets two things side by side, or that crosses a comma or a bracket.
const PER_LOOSE_LINK: f32 = 0.5;
/// What is left if a nearer term could take an argument's place: the two may merely occur together.
const WITH_RIVAL: f32 = 0.3;
const MOST_TUPLES: usize = 64;

pub fn all(model: &Model, seeds: &Seeds, texts: &[&str], analyses: &[Analysis]) -> Vec<Mention> {
    let words = texts.iter().zip(analyses).flat_map(|(text, it)| {
        it.tree.terms.iter().map(|term| key(model.language(), it.tree.tokens[term.head as usize].text(text))).unique()
    });
    let spread: FxHashMap<Key, usize> = words.counts().into_iter().collect();
    let read = |(index, (text, analysis)): (usize, (&&str, &Analysis))| {
        let (graph, tree) = (analysis.graph(model, text), &analysis.tree);
        let arguments = (0..tree.terms.len()).map(|term| argument(model, text, tree, &graph, term)).collect();
        Reader { model, seeds, spread: &spread, index, text, tree, graph, arguments }.mentions()
    };
    texts.par_iter().zip(analyses).enumerate().flat_map_iter(read).collect()
}

fn key(language: Language, written: &str) -> Key {
    language.word(&normal(written)).citation().key
}

/// How far a pattern can be trusted by the form of its mentions alone, from 0 to 1.
pub fn prior(mentions: &[&Mention]) -> f32 {
    mentions.iter().map(|it| it.bond).sum::<f32>() / mentions.len() as f32
}

struct Reader<'a> {
    model: &'a Model,
    seeds: &'a Seeds,
    /// In how many texts each word is.
    spread: &'a FxHashMap<Key, usize>,
    index: usize,
    text: &'a str,
    tree: &'a Tree,
    graph: Graph<'a>,
    /// For each term, its class and what it stands for.
    arguments: Vec<Option<(String, Filler)>>,
}

/// The terms of the first roles, and for each but the first the role and the walk by which it was reached.
#[derive(Clone)]
struct Tuple {
    terms: Vec<usize>,
    walks: Vec<(usize, Walk)>,
}

impl Reader<'_> {
    fn fits(&self, role: usize, term: usize) -> bool {
        self.arguments[term].as_ref().is_some_and(|(class, _)| self.seeds.takes(role, class))
    }

    fn mentions(&self) -> Vec<Mention> {
        let starts = (0..self.tree.terms.len()).filter(|&term| self.fits(0, term));
        let tuples = starts.flat_map(|term| {
            let grow = |tuples: Vec<Tuple>, _| tuples.iter().flat_map(|it| self.grown(it)).take(MOST_TUPLES).collect();
            (1..self.seeds.roles.len()).fold(vec![Tuple { terms: vec![term], walks: Vec::new() }], grow)
        });
        tuples.filter_map(|tuple| self.mention(&tuple)).collect()
    }

    /// The tuple with each term that can fill the next role, joined to the argument that is nearest to it.
    fn grown(&self, tuple: &Tuple) -> Vec<Tuple> {
        let end = |walk: &Walk| walk[walk.len() - 1].term;
        let walks = tuple
            .terms
            .iter()
            .enumerate()
            .flat_map(|(role, &term)| self.graph.walks(term).into_iter().map(move |it| (role, it)));
        let fitting =
            walks.filter(|(_, walk)| self.fits(tuple.terms.len(), end(walk)) && !tuple.terms.contains(&end(walk)));
        let nearest = fitting.sorted_by_key(|(_, walk)| walk.len()).unique_by(|(_, walk)| end(walk));
        nearest
            .map(|walk| Tuple {
                terms: [&tuple.terms[..], &[end(&walk.1)]].concat(),
                walks: [&tuple.walks[..], &[walk]].concat(),
            })
            .collect()
    }

    fn mention(&self, tuple: &Tuple) -> Option<Mention> {
        let branches = || tuple.walks.iter().zip(1..).map(|((from, walk), to)| (*from, walk, to));
        let spans = || tuple.terms.iter().flat_map(|&term| self.tree.terms[term].spans(&self.tree.tokens));
        Some(Mention {
            fillers: tuple
                .terms
                .iter()
                .map(|&term| Some(self.arguments[term].as_ref()?.1.clone()))
                .collect::<Option<_>>()?,
            branches: branches().map(|(from, walk, to)| self.branch(from, walk, to)).collect::<Option<_>>()?,
            bond: branches().map(|(from, walk, to)| self.bond(from, walk, to)).product(),
            text: self.index,
            bytes: spans().map(|it| it.start).min()? as usize..spans().map(|it| it.end).max()? as usize,
        })
    }

    fn bond(&self, from: usize, walk: &Walk, to: usize) -> f32 {
        let when = |holds: bool, factor: f32| if holds { factor } else { 1.0 };
        let link = |step: &Step| {
            let is_loose = matches!(step.function, "conj" | "parataxis" | "dep");
            PER_LINK * when(is_loose, PER_LOOSE_LINK) * when(step.reach != Reach::Clause, PER_LOOSE_LINK)
        };
        walk[1..].iter().map(link).product::<f32>() / PER_LINK * when(self.has_rival(from, walk, to), WITH_RIVAL)
    }

    /// An end has a term of the other's class nearer to it in the tree.
    fn has_rival(&self, from: usize, walk: &Walk, to: usize) -> bool {
        let nearer = |term: usize, role: usize| {
            let is_apart = |other: usize| self.tree.terms[other].own != self.tree.terms[term].own;
            let ends =
                self.graph.walks(term).into_iter().filter(|it| it.len() < walk.len()).map(|it| it[it.len() - 1].term);
            ends.into_iter().any(|other| self.fits(role, other) && is_apart(other))
        };
        nearer(walk[0].term, to) || nearer(walk[walk.len() - 1].term, from)
    }

    fn branch(&self, from: usize, walk: &Walk, to: usize) -> Option<String> {
        let argument = |role: usize| format!("{}:{}", self.seeds.roles[role], self.seeds.symbol(role));
        let part = |(at, step): (usize, &Step)| {
            let symbol = match at {
                0 => argument(from),
                _ if at + 1 == walk.len() => argument(to),
                _ => self.symbol(step.term)?,
            };
            // The preposition belongs to the lower term of a link.
            let is_lower = at > 0 && !step.is_up || walk.get(at + 1).is_some_and(|next| next.is_up);
            let tests = (at > 0)
                .then(|| link_tests(step))
                .into_iter()
                .flatten()
                .chain(is_lower.then(|| self.marking(step.term)).flatten());
            let tests = tests.collect_vec();
            Some(if tests.is_empty() { symbol } else { format!("{symbol}[{}]", tests.join(", ")) })
        };
        Some(walk.iter().enumerate().map(part).collect::<Option<Vec<_>>>()?.join(" "))
    }

    /// A term between the arguments: its class, or else its word, or else its part of speech.
    fn symbol(&self, term: usize) -> Option<String> {
        let written = self.tree.tokens[self.tree.terms[term].head as usize].text(self.text);
        let word = || {
            self.is_common(written)
                .then(|| format!("\"{}\"", self.model.language().word(&normal(written)).citation().lemma))
        };
        let class = self.arguments[term].as_ref().map(|(class, _)| class.clone());
        class.or_else(word).or_else(|| Some(self.graph.pos(term)?.to_string()))
    }

    fn is_common(&self, written: &str) -> bool {
        written.chars().all(char::is_alphabetic)
            && self.spread.get(&key(self.model.language(), written)) >= Some(&COMMON_WORD)
    }

    /// The preposition, and where there is none, whether a Russian term can be a genitive. Other nouns seldom show their case.
    fn marking(&self, term: usize) -> Option<String> {
        let (via, cells) = (self.graph.via(term), self.tree.terms[term].grammar.cells());
        Some(match via.as_str() {
            "none" if self.model.language() != Language::Russian => "via=none".to_owned(),
            "none" => format!("via=none, case{}=gen", if cells.has(Case::Gen) { "" } else { "!" }),
            _ if via.chars().all(char::is_alphabetic) => format!("via={via}"),
            _ => format!("via=\"{}\"", via.replace(['"', '\\'], "")),
        })
    }
}

fn link_tests(step: &Step) -> Vec<String> {
    let function =
        if step.function.contains(':') { format!("\"{}\"", step.function) } else { step.function.to_owned() };
    let link = format!("{}={function}", if step.is_up { "up" } else { "down" });
    let reach = if step.reach == Reach::Clause { Reach::Clause } else { Reach::Sentence };
    vec![link, format!("order={}", step.side), format!("reach={reach}")]
}
