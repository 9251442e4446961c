//! A head for every token, in the relations of Universal Dependencies.

use std::ops::Range;

use super::{Link, Model, Tree};
use crate::ontology::Kind;
use crate::terms::{Meaning, Term};
use crate::text::{Case, Pos, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// A token of the same block, or `None` for its root.
    pub head: Option<u32>,
    pub relation: &'static str,
}

impl Tree {
    /// The runs of tokens that are one tree each: the sentences, or the whole text if a link crosses them.
    pub fn blocks(&self) -> Vec<Range<u32>> {
        if !self.sentences.is_empty() {
            return self.sentences.iter().map(|it| it.tokens.clone()).collect();
        }
        let crossed = self.links.iter().any(|link| self.terms[link.head].sentence != self.terms[link.tail].sentence);
        let mut bounds = vec![0];
        let mut reached = 0;
        for (at, pair) in self.terms.windows(2).enumerate() {
            reached = reached.max(self.terms[at].tokens[self.terms[at].tokens.len() - 1] + 1);
            let start = pair[1].tokens[0];
            bounds.extend((!crossed && pair[0].sentence != pair[1].sentence && start >= reached).then_some(start));
        }
        bounds.push(self.tokens.len() as u32);
        bounds.windows(2).map(|pair| pair[0]..pair[1]).filter(|block| !block.is_empty()).collect()
    }

    /// One for each token.
    pub fn dependencies(&self, model: &Model) -> Vec<Dependency> {
        if !self.sentences.is_empty() {
            return self.sentences.iter().flat_map(|it| it.tokens.clone().map(|token| it.dependency(token))).collect();
        }
        let mut words = Words {
            model,
            tree: self,
            own: self.own_links(),
            anchors: Vec::new(),
            heads: vec![None; self.tokens.len()],
        };
        words.choose_anchors();
        let mut first = 0;
        for block in self.blocks() {
            let count = self.terms[first..].iter().take_while(|term| term.own.start < block.end).count();
            words.attach_block(block, first..first + count);
            first += count;
        }
        words.heads.into_iter().map(|head| head.unwrap_or(Dependency { head: None, relation: "root" })).collect()
    }
}

struct Words<'a> {
    model: &'a Model,
    tree: &'a Tree,
    own: super::PerTerm<Option<&'a Link>>,
    /// The token that stands for each term. Of the terms that were run into one token, only one has it.
    anchors: Vec<Option<u32>>,
    heads: Vec<Option<Dependency>>,
}

impl Words<'_> {
    fn choose_anchors(&mut self) {
        let terms = &self.tree.terms;
        let mut taken = vec![false; self.tree.tokens.len()];
        self.anchors = vec![None; terms.len()];
        let mut order: Vec<usize> = (0..terms.len()).collect();
        order.sort_by_key(|&at| (terms[at].meaning != Meaning::Concept, !terms[at].own.contains(&terms[at].head)));
        for at in order {
            let term = &terms[at];
            let free = [term.head, term.own.start]
                .into_iter()
                .find(|&token| !taken[token as usize] && term.own.contains(&token));
            self.anchors[at] = free.inspect(|&token| taken[token as usize] = true);
        }
    }

    fn attach_block(&mut self, tokens: Range<u32>, terms: Range<usize>) {
        let anchored = || terms.clone().filter(|&at| self.anchors[at].is_some());
        let free = || anchored().filter(|&at| self.own[at].is_none());
        let top = free()
            .find(|&at| self.is_top(at))
            .or_else(|| free().find(|&at| self.tree.terms[at].grammar.is_noun()))
            .or_else(|| free().next());
        let root = top.and_then(|top| self.anchors[top]).unwrap_or(tokens.start);
        self.heads[root as usize] = Some(Dependency { head: None, relation: "root" });
        // The latest finding or characteristic, which what the ontology lacks most likely belongs to.
        let mut governor = None;
        for at in terms.clone() {
            let Some(anchor) = self.anchors[at] else { continue };
            let (head, relation) = self.head_of(at, &terms, governor, top);
            let head = head.and_then(|head| self.anchors[head]).unwrap_or(root);
            self.set(anchor, head, relation, root);
            let kind = self.tree.terms[at].concept.map(|concept| self.model.rules.fit(concept).kind);
            if self.tree.is_finding(self.model, at, self.own[at])
                || kind == Some(Kind::Characteristic) && self.own[at].is_some()
            {
                governor = Some(at);
            }
        }
        for at in terms {
            let (term, Some(anchor)) = (&self.tree.terms[at], self.anchors[at]) else { continue };
            for &token in term.tokens.iter().filter(|token| term.own.contains(token) && tokens.contains(token)) {
                let relation = match self.tree.tokens[token as usize].kind {
                    TokenKind::Sign(_) => "punct",
                    TokenKind::Number => "nummod",
                    TokenKind::Word if term.meaning != Meaning::Concept => "fixed",
                    TokenKind::Word if token < anchor => "amod",
                    TokenKind::Word => "nmod",
                };
                self.set(token, anchor, relation, root);
            }
        }
        for token in tokens {
            let sign = matches!(self.tree.tokens[token as usize].kind, TokenKind::Sign(_));
            self.set(token, root, if sign { "punct" } else { "dep" }, root);
        }
    }

    /// Gives a token its head unless it has one. A link that would close a cycle goes to the root instead.
    fn set(&mut self, token: u32, head: u32, relation: &'static str, root: u32) {
        if self.heads[token as usize].is_none() {
            let mut above = std::iter::successors(Some(head), |&it| self.heads[it as usize]?.head);
            self.heads[token as usize] =
                Some(Dependency { head: Some(if above.any(|it| it == token) { root } else { head }), relation });
        }
    }

    fn is_top(&self, at: usize) -> bool {
        let group =
            self.tree.terms[at].concept.is_some_and(|concept| self.model.rules.fit(concept).kind == Kind::Group);
        group || self.tree.is_finding(self.model, at, None)
    }

    fn head_of(
        &self,
        at: usize,
        block: &Range<usize>,
        governor: Option<usize>,
        top: Option<usize>,
    ) -> (Option<usize>, &'static str) {
        let terms = &self.tree.terms;
        let term = &terms[at];
        let attribute = self.own[at].is_some_and(|link| link.head > at && link.preposition.is_none());
        let adjective = term.grammar.is_adjective() && (attribute || !term.grammar.is_noun());
        let modifier = if adjective {
            "amod"
        } else if term.grammar.pos.contains(Pos::Adv) {
            "advmod"
        } else {
            "nmod"
        };
        if let Some(link) = self.own[at] {
            let verb = link.holder.is_none() && term.grammar.pos.contains(Pos::Verb);
            let listed = self.tree.is_finding(self.model, at, Some(link))
                && !terms[link.head].concept.is_some_and(|it| self.model.rules.fit(it).kind == Kind::Group);
            return (
                Some(link.head),
                if listed {
                    "conj"
                } else if verb {
                    "acl"
                } else {
                    modifier
                },
            );
        }
        let is_content = |it: &Term| matches!(it.meaning, Meaning::Concept | Meaning::Unknown);
        let mut clause = (at + 1..block.end).take(8).take_while(|&next| terms[next].clause == term.clause);
        let next = clause.clone().find(|&next| {
            terms[next].meaning == Meaning::Concept || is_content(&terms[next]) && terms[next].grammar.is_noun()
        });
        let before = (block.start..at).rev().take(4).take_while(|&before| terms[before].clause == term.clause);
        match term.meaning {
            _ if self.is_top(at) => (top, "conj"),
            Meaning::Preposition(_) => (next.or(governor), "case"),
            Meaning::Conjunction => (next.or(governor), "cc"),
            Meaning::Filler | Meaning::Cue if term.grammar.pos.contains(Pos::Det) => (next.or(governor), "det"),
            Meaning::Filler | Meaning::Cue => (next.or(governor), "advmod"),
            _ => {
                if let Some(noun) = clause
                    .find(|&noun| terms[noun].grammar.is_noun())
                    .filter(|&noun| adjective && term.grammar.agrees_with(terms[noun].grammar))
                {
                    return (Some(noun), "amod");
                }
                let governed = before.clone().any(|it| {
                    terms[it].grammar.pos.contains(Pos::Adp) || matches!(terms[it].meaning, Meaning::Preposition(_))
                });
                let subject = term.grammar.is_noun() && term.grammar.likely.has(Case::Nom)
                    || term.grammar.pos.contains(Pos::Verb);
                match governor {
                    Some(governor) if governed || !subject || term.meaning == Meaning::Concept => {
                        (Some(governor), modifier)
                    }
                    _ => (top, "conj"),
                }
            }
        }
    }
}
