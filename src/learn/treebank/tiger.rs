//! From the dependencies of NEGRA and TIGER, whose heads are function words, to Universal Dependencies.

use super::Sentence;
use crate::parser::hybrid::WordLink;
use crate::text::Deprel;
use crate::text::german::{Tag, Tags, fold};

const NOMINAL: Tags = Tags::of(&[
    Tag::Nn,
    Tag::Ne,
    Tag::Fm,
    Tag::Xy,
    Tag::Trunc,
    Tag::Pper,
    Tag::Prf,
    Tag::Pds,
    Tag::Pis,
    Tag::Prels,
    Tag::Pws,
]);
const COPULAS: &[&str] =
    &["bin", "bist", "ist", "sind", "seid", "war", "waren", "sei", "seien", "waere", "waeren", "sein", "gewesen"];

/// `None` if the tree is plainly broken: it takes a word for punctuation, or punctuation for a head.
pub fn to_universal(sentence: &Sentence, heads: Vec<Option<usize>>, labels: &[&str]) -> Option<Vec<WordLink>> {
    let tags: Vec<Tag> = sentence.tags.iter().map(|tags| tags.only().unwrap_or(Tag::Xy)).collect();
    let is_word = |at: usize| sentence.forms[at].contains(char::is_alphanumeric) || sentence.forms[at] == "%";
    let hangs_from_mark = |at: usize| heads[at].is_some_and(|head| !is_word(head) && tags[head] != Tag::Kon);
    let is_broken = |at: usize| is_word(at) && (labels[at] == "punct" || hangs_from_mark(at));
    if (0..tags.len()).any(is_broken) || !labels.iter().any(|label| label.eq_ignore_ascii_case("root")) {
        return None;
    }
    let mut tree = Tree { heads, labels: labels.iter().map(|label| label.to_lowercase()).collect(), tags };
    let words = 0..labels.len();
    words.clone().for_each(|word| tree.lower_conjunction(word));
    words.clone().for_each(|word| tree.lower_preposition(word));
    words.clone().for_each(|word| tree.lower_auxiliary(word, COPULAS.contains(&fold(&sentence.forms[word]).as_str())));
    words.clone().rev().for_each(|word| tree.raise_first_name(word));
    words.clone().for_each(|word| tree.flatten(word));
    Some(words.map(|word| WordLink { head: tree.heads[word], function: tree.function(word) }).collect())
}

struct Tree {
    heads: Vec<Option<usize>>,
    labels: Vec<String>,
    tags: Vec<Tag>,
}

impl Tree {
    fn children(&self, word: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.heads.len()).filter(move |&child| self.heads[child] == Some(word))
    }

    fn child(&self, word: usize, label: &str, tags: Tags) -> Option<usize> {
        self.children(word).find(|&child| self.labels[child] == label && self.tags[child].is(tags))
    }

    /// Puts `child` in the place of `word`, which becomes its dependent and hands over its own.
    fn swap(&mut self, word: usize, child: usize, label: &str) {
        self.heads.iter_mut().filter(|head| **head == Some(word)).for_each(|head| *head = Some(child));
        self.heads[child] = self.heads[word].replace(child);
        self.labels[child] = std::mem::replace(&mut self.labels[word], label.to_owned());
    }

    fn lower_conjunction(&mut self, word: usize) {
        if let Some(conjunct) = self.child(word, "cj", Tags::ANY).filter(|_| self.labels[word] == "cd") {
            self.swap(word, conjunct, "cd");
            self.labels[conjunct] = "cj".to_owned();
        }
    }

    fn lower_preposition(&mut self, word: usize) {
        let object = self.child(word, "nk", NOMINAL).or(self.children(word).rfind(|&child| self.labels[child] == "nk"));
        if let Some(object) = object.filter(|_| self.tags[word].is(Tags::PREPOSITION | Tag::Appo.into())) {
            self.swap(word, object, "ac");
        }
    }

    fn lower_auxiliary(&mut self, word: usize, is_copula: bool) {
        if !self.tags[word].is(Tags::AUXILIARY) || ["aux", "cop"].contains(&self.labels[word].as_str()) {
            return;
        }
        // In "ist zu lesen" and "hat zu tun", the finite verb is the head.
        let lacks_zu = |&verb: &usize| self.tags[verb] != Tag::Vvizu && self.child(verb, "pm", Tags::ANY).is_none();
        if let Some(verb) =
            self.child(word, "oc", Tags::VERB).filter(lacks_zu).or(self.child(word, "pd", Tag::Vvpp.into()))
        {
            self.swap(word, verb, "aux");
        } else if let Some(predicate) = self.child(word, "pd", Tags::ANY).filter(|_| is_copula) {
            self.swap(word, predicate, "cop");
        }
    }

    fn raise_first_name(&mut self, word: usize) {
        if let Some(first) = self.child(word, "pnc", Tags::ANY).filter(|&first| first < word) {
            self.swap(word, first, "pnc");
        }
    }

    /// In TIGER each conjunct hangs from the one before it.
    fn flatten(&mut self, word: usize) {
        let chained = |head: &usize| self.labels[word] == "cj" && self.labels[*head] == "cj";
        if let Some(head) = self.heads[word].filter(chained) {
            self.heads[word] = self.heads[head];
        }
    }

    fn function(&self, word: usize) -> Deprel {
        let Some(head) = self.heads[word] else { return Deprel::Root };
        let tag = self.tags[word];
        let has = |labels: &[&str]| self.children(word).any(|child| labels.contains(&self.labels[child].as_str()));
        let is_clause = tag.is(Tags::VERB) || has(&["cop", "cp"]);
        let under_noun =
            self.tags[head].is(NOMINAL) && self.child(head, "cop", Tags::ANY).is_none_or(|_| self.labels[word] != "mo");
        match self.labels[word].as_str() {
            _ if tag.is(Tags::PUNCTUATION) => Deprel::Punct,
            "sb" if is_clause => Deprel::Csubj,
            "sb" => Deprel::Nsubj,
            "oa" | "oa2" | "og" => Deprel::Obj,
            "da" => Deprel::Dative,
            "ep" | "ph" => Deprel::Expl,
            "cj" => Deprel::Conj,
            "cd" | "ju" => Deprel::Cc,
            "ac" | "cm" => Deprel::Case,
            "cp" | "pm" => Deprel::Mark,
            "aux" => Deprel::Aux,
            "cop" => Deprel::Cop,
            "svp" => Deprel::Particle,
            "pnc" | "uc" | "nmc" => Deprel::Flat,
            "rc" => Deprel::Acl,
            "par" if is_clause => Deprel::Parataxis,
            "app" | "par" => Deprel::Appos,
            "oc" | "re" if under_noun => Deprel::Acl,
            "oc" | "re" | "rs" if tag.is(Tags::FINITE) || has(&["sb"]) => Deprel::Ccomp,
            "oc" | "re" | "pd" => Deprel::Xcomp,
            "nk" if tag.is(NOMINAL) => Deprel::Appos,
            "nk" => Deprel::usual(tag),
            _ if is_clause => Deprel::Advcl,
            _ if !tag.is(NOMINAL | Tag::Card.into()) => Deprel::Advmod,
            _ if under_noun => Deprel::Nmod,
            _ => Deprel::Obl,
        }
    }
}
