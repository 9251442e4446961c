//! Phrase structure trees with the labels of NEGRA and TIGER: `(S (NP-SB (ART Die) (NN Wunde)) (VVFIN-HD heilt))`.

use super::{Sentence, TreebankError, tags, tiger};
use crate::text::german::{Tag, Tags};

pub fn read(text: &str) -> Result<Vec<Sentence>, TreebankError> {
    let (mut sentences, mut tree, mut open) = (Vec::new(), Tree::default(), Vec::<Phrase>::new());
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.starts_with(['#', '%'])) {
        let error = |message| TreebankError { line: index + 1, message };
        let spaced = line.replace("($(", "($LRB").replace('(', " ( ").replace(')', " ) ");
        for token in spaced.split_whitespace() {
            match (token, open.last_mut()) {
                ("(", _) => open.push(Phrase { line: index + 1, ..Phrase::default() }),
                (_, None) => return Err(error("this stands outside any tree")),
                (")", Some(_)) => match (open.pop().and_then(|phrase| tree.close(phrase)), open.last_mut()) {
                    (child, Some(parent)) => parent.children.extend(child),
                    (Some(_), None) => sentences.push(std::mem::take(&mut tree).into_sentence()),
                    (None, None) => {}
                },
                (label, Some(phrase)) if phrase.label.is_empty() => phrase.label = label.to_owned(),
                (form, Some(phrase)) => phrase.form = Some(form.replace("-LRB-", "(").replace("-RRB-", ")")),
            }
        }
    }
    match open.first() {
        Some(phrase) => Err(TreebankError { line: phrase.line, message: "this tree is never closed" }),
        None => Ok(sentences),
    }
}

#[derive(Default)]
struct Phrase {
    line: usize,
    /// The category, and after a hyphen the function.
    label: String,
    form: Option<String>,
    children: Vec<Child>,
}

struct Child {
    head: usize,
    function: Option<String>,
}

#[derive(Default)]
struct Tree {
    sentence: Sentence,
    heads: Vec<Option<usize>>,
    labels: Vec<String>,
}

impl Tree {
    /// Links the children of a phrase to its head. A trace or an empty phrase gives nothing.
    fn close(&mut self, phrase: Phrase) -> Option<Child> {
        let (category, function) = phrase
            .label
            .split_once('-')
            .map_or((&*phrase.label, None), |(category, function)| (category, Some(function.to_lowercase())));
        if let Some(form) = phrase.form {
            let tag = tags::stts(category);
            let is_trace = phrase.label.starts_with(['*', '-']) || form.starts_with('*');
            if tag.is_none() && is_trace {
                return None;
            }
            self.sentence.tags.push(tag.map_or(Tags::NONE, Tags::from));
            self.sentence.forms.push(form);
            self.heads.push(None);
            self.labels.push("ROOT".to_owned());
            return Some(Child { head: self.heads.len() - 1, function });
        }
        let head = self.head(category, &phrase.children)?;
        for child in phrase.children.into_iter().filter(|child| child.head != head) {
            self.heads[child.head] = Some(head);
            self.labels[child.head] =
                child.function.unwrap_or_else(|| self.likely_function(category, child.head).to_owned());
        }
        // A conjunction governs the conjunct after it.
        for conjunction in (head..self.heads.len()).filter(|&word| self.labels[word] == "cd") {
            let conjunct = (conjunction..self.heads.len())
                .find(|&word| self.heads[word] == Some(head) && self.labels[word] == "cj");
            if let Some(conjunct) = conjunct.filter(|_| self.heads[conjunction] == Some(head)) {
                self.heads[conjunct] = Some(conjunction);
            }
        }
        Some(Child { head, function })
    }

    fn head(&self, category: &str, children: &[Child]) -> Option<usize> {
        let labelled = |function: &str| children.iter().find(|child| child.function.as_deref() == Some(function));
        let tagged = |tags: Tags| children.iter().filter(move |child| self.sentence.tags[child.head].meets(tags));
        let mut words = tagged(Tags::ANY.without(Tags::PUNCTUATION));
        let by_category = match category {
            "PP" => tagged(Tags::PREPOSITION | Tag::Appo.into()).next(),
            "NP" => tagged(Tags::NOUN).find(|child| child.function.as_deref().is_none_or(|it| it == "nk")),
            "S" => tagged(Tags::FINITE).next(),
            "VP" | "VZ" => tagged(Tags::VERB).next_back(),
            "AP" | "AVP" | "PN" | "MPN" => words.next_back(),
            _ => labelled("cj"),
        };
        labelled("hd").or(by_category).or(words.next()).or(children.first()).map(|child| child.head)
    }

    /// Many bracketed files leave out the functions that the categories imply.
    fn likely_function(&self, parent: &str, word: usize) -> &'static str {
        let has = |tags: Tags| self.sentence.tags[word].meets(tags);
        match parent {
            _ if has(Tags::PUNCTUATION) => "punct",
            _ if has(Tag::Kon.into()) => "cd",
            _ if has(Tags::of(&[Tag::Kous, Tag::Koui, Tag::Ptkzu])) => "cp",
            _ if has(Tag::Ptkvz.into()) => "svp",
            "NP" | "PP" if has(Tags::PREPOSITION) => "mnr",
            "NP" | "PP" => "nk",
            "PN" | "MPN" => "pnc",
            _ if parent.starts_with('C') => "cj",
            _ if has(Tags::VERB) => "oc",
            _ => "mo",
        }
    }

    fn into_sentence(mut self) -> Sentence {
        let labels: Vec<&str> = self.labels.iter().map(String::as_str).collect();
        self.sentence.links = tiger::to_universal(&self.sentence, self.heads, &labels);
        self.sentence
    }
}
