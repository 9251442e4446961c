//! Links values to findings. The `attach` rules say which links can be, and the dependency tree which are meant.

use std::ops::Range;

use super::{Sentence, word_at};
use crate::ontology::ConceptId;
use crate::parser::ontological::{join, share};
use crate::parser::{Head, Licence, Model, Tree};
use crate::rules::{Action, Reach, Side};
use crate::terms::{Meaning, Repair, Term};
use crate::text::german::{Shape, Tag, Tags, fold};
use crate::text::{Cells, Deprel, Grammar};

/// No value is further from its finding than this many links.
const LONGEST_PATH: usize = 4;
/// How many terms on either side of a value are tried as its finding.
const WINDOW: usize = 40;

pub fn link(model: &Model, text: &str, tree: &mut Tree) {
    let sentences = std::mem::take(&mut tree.sentences);
    for sentence in &sentences {
        let terms = tree.terms_in(&sentence.tokens);
        inform(model, sentence, &mut tree.terms[terms]);
    }
    // An article is part of its noun's chunk, and must not part two terms: "Stromgebiet der Arteria …".
    let is_article = |term: &Term| {
        let sentence = &sentences[sentences.partition_point(|it| it.tokens.end <= term.head)];
        term.meaning == Meaning::Filler && sentence.words()[sentence.word_at(term.head)].tag == Tag::Art
    };
    tree.terms.retain(|term| !is_article(term));
    join::neighbours(model, text, tree);
    for sentence in &sentences {
        let terms = tree.terms_in(&sentence.tokens);
        spread_qualifiers(&mut tree.terms[terms.clone()]);
        let linker = Linker { model, text, tree, sentence, terms: terms.clone() };
        let links: Vec<_> = terms.clone().filter_map(|tail| Some((tail, linker.head_of(tail)?))).collect();
        for term in &mut tree.terms[terms] {
            term.concept = model.finding_in(term);
        }
        for (tail, Choice { head, preposition, licence }) in links {
            tree.link(head, tail, preposition, licence);
        }
    }
    tree.sentences = sentences;
    share::values(model, tree);
}

/// Gives the terms the grammar that the tagger found in their context.
fn inform(model: &Model, sentence: &Sentence, terms: &mut [Term]) {
    for at in 0..terms.len() {
        let is_modifier =
            terms.get(at + 1).is_some_and(|next| next.own == terms[at].own && next.repair == Repair::Compound);
        let is_framed = is_modifier && frames(model, &terms[at + 1], &terms[at]);
        let term = &mut terms[at];
        let word = &sentence.words()[sentence.word_at(term.head)];
        if term.concepts.len() > 1 {
            disambiguate(model, term, &word.folded, is_modifier);
        }
        let is_misread = match term.repair {
            // "Tumor|anämie" reports an anaemia, and says nothing of a tumour. "Tumor|zapfen" does.
            _ if is_modifier => model.finding_in(term).is_some() && !is_framed,
            // "rest|lichen" is no lichen, "schmerz- und befundadaptiert" no pain, and "ca." no carcinoma.
            Repair::Compound => {
                word.shape == Shape::Lower
                    && !term.grammar.is_adjective()
                    && !word.tag.is(Tags::NOUN | Tags::of(&[Tag::Adjd, Tag::Vvpp]))
            }
            Repair::None if word.tag == Tag::Trunc => model.finding_in(term).is_some(),
            _ => {
                word.tag == Tag::Adv
                    && Tag::Adv.is(word.possible)
                    && term.own.len() == 1
                    && model.finding_in(term).is_some()
            }
        };
        if term.quantity.is_none() {
            let when = |tags: Tags| if word.tag.is(tags) { word.cells } else { Cells::NONE };
            let (noun, adjective) =
                (when(Tags::NOUN | Tags::of(&[Tag::Trunc, Tag::Fm, Tag::Xy])), when(Tag::Adja.into()));
            term.grammar = Grammar { pos: word.tag.pos().into(), noun, adjective, likely: noun | adjective };
        }
        if is_misread {
            term.meaning = Meaning::Filler;
            term.concepts.clear();
        }
    }
}

/// A `join` rule makes the one term a mere frame of the other's finding.
fn frames(model: &Model, frame: &Term, term: &Term) -> bool {
    let rules = &*model.rules;
    model.finding_in(term).is_some_and(|finding| {
        let mut linking = frame.concepts.iter().flat_map(|&it| rules.fit(finding).heads.common(&rules.fit(it).tails));
        linking.any(|id| rules[id].action == Action::JoinFrame)
    })
}

/// With no dictionary, words share forms by chance. A concept that has the very spelling wins: "Drüsen" are no "Drusen",
/// and "Verhalten" is no "Verhalt". The first part of a compound is rather a value than a finding: "Blasen|wand".
fn disambiguate(model: &Model, term: &mut Term, word: &str, is_modifier: bool) {
    let is_meant = |id: &ConceptId| {
        let concept = &model.ontology[*id];
        let mut names = concept.synonyms().map(|label| &*label.text).chain([concept.name()]);
        if is_modifier { !model.rules.fit(*id).is_finding } else { names.any(|name| word.ends_with(&fold(name))) }
    };
    if term.concepts.iter().any(is_meant) {
        term.concepts.retain(|id| is_meant(id));
    }
}

/// "Arteria cerebri posterior, media und anterior beidseits": what follows a packed list holds for all its members.
fn spread_qualifiers(terms: &mut [Term]) {
    for at in (1..terms.len()).rev() {
        let (before, rest) = terms.split_at_mut(at);
        let last = &rest[0];
        let is_member = |term: &&mut Term| term.tokens.contains(&last.tokens[0]) && term.qualifiers.is_empty();
        let is_packed = last.tokens[0] < last.own.start && !last.qualifiers.is_empty();
        if let Some(member) = before.iter_mut().rev().take(if is_packed { 2 } else { 0 }).find(is_member) {
            member.qualifiers.clone_from(&last.qualifiers);
        }
    }
}

struct Choice {
    head: usize,
    preposition: Option<usize>,
    licence: Licence,
}

struct Linker<'a> {
    model: &'a Model,
    text: &'a str,
    tree: &'a Tree,
    sentence: &'a Sentence,
    terms: Range<usize>,
}

impl Linker<'_> {
    /// The finding nearest in the tree that a rule lets the term belong to.
    fn head_of(&self, tail: usize) -> Option<Choice> {
        let term = &self.tree.terms[tail];
        if term.concepts.is_empty() || self.model.finding_in(term).is_some() {
            return None;
        }
        let near = tail.saturating_sub(WINDOW).max(self.terms.start)..(tail + WINDOW).min(self.terms.end);
        let findings = near.filter_map(|at| Some(Head::of(at, self.model.finding_in(&self.tree.terms[at])?)));
        let choices = findings.filter_map(|head| {
            let cost = self.path_cost(self.word(tail), self.word(head.term))?;
            Some(((cost, head.term.abs_diff(tail)), self.choice(head, tail)?))
        });
        choices.min_by_key(|(cost, _)| *cost).map(|(_, choice)| choice)
    }

    fn choice(&self, head: Head, tail: usize) -> Option<Choice> {
        let (finding, term) = (&self.tree.terms[head.term], &self.tree.terms[tail]);
        // A preposition before a compound governs its last part.
        let preposition = self.preposition(tail).filter(|_| self.word(tail) != self.word(head.term));
        let key = preposition.map(|at| {
            if let Meaning::Preposition(key) = self.tree.terms[at].meaning {
                key
            } else {
                crate::syntax::Key::exact("")
            }
        });
        let side = if head.term < tail { Side::After } else { Side::Before };
        let reach = match head.term.abs_diff(tail) {
            _ if finding.sentence != term.sentence => return None,
            _ if finding.clause != term.clause => Reach::Sentence,
            distance if distance <= 1 + usize::from(preposition.is_some()) => Reach::Adjacent,
            _ => Reach::Clause,
        };
        let licence = self.model.licence(self.text, self.tree, head, tail, |_, rule, licence| {
            licence.holder.is_some()
                && rule.allows(key, term.grammar.cells())
                && rule.order.is_none_or(|order| order == side)
                && reach <= rule.reach
        })?;
        Some(Choice { head: head.term, preposition, licence })
    }

    /// The preposition that governs a term, or the first conjunct of its list.
    fn preposition(&self, tail: usize) -> Option<usize> {
        let links = &self.sentence.best().links;
        let carries = |word: &usize| {
            matches!(links[*word].function, Deprel::Conj | Deprel::Amod | Deprel::Compound | Deprel::Flat)
        };
        let mut nouns =
            std::iter::successors(Some(self.word(tail)), |word| links[*word].head.filter(|_| carries(word)))
                .take(LONGEST_PATH);
        let word = nouns.find_map(|noun| {
            (noun.saturating_sub(WINDOW)..noun)
                .rfind(|&word| links[word].head == Some(noun) && links[word].function == Deprel::Case)
        })?;
        let token = self.sentence.words()[word].tokens.start;
        (self.terms.start..tail).rev().take(WINDOW).find(|&at| self.tree.terms[at].own.contains(&token))
    }

    /// What it costs to go from a value up the tree and then down to a finding, if the value can be meant for it.
    fn path_cost(&self, value: usize, finding: usize) -> Option<usize> {
        let links = &self.sentence.best().links;
        let chain = |word: usize| std::iter::successors(Some(word), |&word| links[word].head).take(LONGEST_PATH + 1);
        let (ups, downs) = chain(value)
            .enumerate()
            .find_map(|(ups, word)| Some((ups, chain(finding).position(|above| above == word)?)))?;
        let is_clause = |word: usize| self.sentence.words()[word].tag.is(Tags::VERB);
        let climbs = chain(value).take(ups).enumerate().all(|(step, word)| match links[word].function {
            // A list of sites is climbed to its first member. In "Ödeme, Leber vergrößert" the next word is no such member.
            Deprel::Conj => {
                step == 0 && links[word].head != Some(finding) && !is_clause(word) && !self.has_own_predicate(word)
            }
            Deprel::Parataxis | Deprel::Advcl | Deprel::Ccomp | Deprel::Dep => false,
            _ => true,
        });
        let descends = chain(finding).take(downs).all(|word| match links[word].function {
            Deprel::Nsubj | Deprel::Obj | Deprel::Xcomp | Deprel::Advmod => true,
            Deprel::Appos | Deprel::Amod | Deprel::Flat | Deprel::Compound => true,
            // "Abdomen: weich, druckschmerzhaft"
            Deprel::Conj => ups == 0 && links[word].head != Some(value) && value < finding,
            // "Leber mit Zysten"
            Deprel::Nmod | Deprel::Obl => value < finding && ups == 0,
            _ => false,
        });
        Some(ups + 2 * downs).filter(|&cost| climbs && descends && cost <= LONGEST_PATH)
    }

    /// In telegraphic style each conjunct may be a statement: "Milz normal, Leber vergrößert".
    fn has_own_predicate(&self, word: usize) -> bool {
        self.sentence.words().get(word + 1).is_some_and(|next| {
            matches!(next.tag, Tag::Adjd | Tag::Vvpp) && self.sentence.best().links[word + 1].head == Some(word)
                || next.folded == ":"
        })
    }

    /// The word that stands for a term: of those at its own place, the highest in the tree.
    fn word(&self, term: usize) -> usize {
        let (own, words) = (&self.tree.terms[term].own, self.sentence.words());
        let own = word_at(words, own.start)..=word_at(words, own.end - 1);
        let leaves = |word: &usize| self.sentence.best().links[*word].head.is_none_or(|head| !own.contains(&head));
        own.clone()
            .filter(leaves)
            .max_by_key(|&word| (words[word].tag.is(Tags::NOUN), std::cmp::Reverse(word)))
            .unwrap_or(*own.start())
    }
}
