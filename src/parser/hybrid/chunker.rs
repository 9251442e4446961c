//! The finite-state cascade, after Abney (Krieger et al., section 2.2).
//!
//! Each level passes over the sentence from left to right. At each place the longest match of its rules becomes a chunk.

use itertools::Itertools;

use super::chunk::{Chunked, Item, Maker, Part};
use super::view::{Place, View};
use super::{Mention, Word, WordLink};
use crate::rules::alphabet::Chunks;
use crate::rules::pattern::{Match, Matcher, Start as _};
use crate::rules::{ChunkPattern, Role, Rules};
use crate::text::Deprel;
use crate::text::german::{Tag, Tags};

/// Chunks tagged words.
pub fn chunk(words: Vec<Word>, terms: &[Mention], rules: &Rules) -> Chunked {
    let mut sentence = Chunked::new(words);
    let mut places: Vec<Place> = sentence.items.iter().map(|&word| Place::of(&sentence, word)).collect();
    let (mut matcher, mut roles, mut first_rule) = (Matcher::default(), Vec::new(), 0);
    for level in rules.chunks.chunk_by(|a, b| a.level == b.level) {
        let mut at = 0;
        while at < places.len() {
            let view = View { sentence: &sentence, terms, rules, places: &places, sees_inside: false };
            let (mut best, mut end) = (None, at);
            for (index, rule) in level.iter().enumerate() {
                let Some(kind) = rule.makes else { continue };
                for pattern in rule.patterns.iter().filter(|pattern| pattern.start.meets(places[at].start)) {
                    if let Some(found) =
                        matcher.longest(&pattern.pattern, &view, at).filter(|found| found.span.end > end)
                    {
                        (best, end) = (Some((index, kind)), found.span.end);
                        assign_roles(&view, pattern, found, &mut roles);
                    }
                }
            }
            if let Some((index, kind)) = best {
                let parts = link(&sentence, &roles);
                let chunk = sentence.add(kind, parts, Maker::Chunk(first_rule + index));
                places[at..end].fill(Place::of(&sentence, Item::Chunk(chunk)));
            }
            at = sentence.span(places[at].owner).end;
        }
        first_rule += level.len();
    }
    sentence.items = places.iter().map(|place| place.owner).dedup().collect();
    sentence
}

/// Lists the items of a match, each with the role of the innermost label around it.
fn assign_roles(
    view: &View,
    pattern: &ChunkPattern,
    found: &Match<Chunks, Item>,
    roles: &mut Vec<(Item, Option<Role>)>,
) {
    roles.clear();
    for at in found.span.clone().filter(|&at| view.sentence.span(view.places[at].owner).start == at) {
        let around = found.captures.iter().rfind(|capture| capture.span.contains(&at));
        roles.push((view.places[at].owner, around.map(|capture| pattern.roles[capture.label.index()])));
    }
}

/// Gives each item its place in the chunk. The head is the first item labelled so, or else the last.
fn link(sentence: &Chunked, roles: &[(Item, Option<Role>)]) -> Vec<Part> {
    let head = roles.iter().position(|&(_, role)| role == Some(Role::Head)).unwrap_or(roles.len() - 1);
    let word = |index: usize| sentence.head(roles[index].0);
    let tag = |index: usize| sentence.words[word(index)].tag;
    let function = |index: usize| match roles[index].1 {
        Some(Role::Dependent(function)) => function,
        _ => Deprel::usual(tag(index)),
    };
    let governor = |index: usize| {
        let mut later = (index + 1..roles.len()).filter(|&next| !tag(next).is(Tags::PUNCTUATION));
        match function(index) {
            Deprel::Cc | Deprel::Punct => later.find(|&next| function(next) != Deprel::Cc),
            // "die bereits bekannte Stenose", "etwa drei Wochen"
            Deprel::Advmod if index < head => later
                .find(|&next| function(next) != Deprel::Advmod)
                .filter(|&next| matches!(tag(next), Tag::Adja | Tag::Card)),
            _ => None,
        }
    };
    let part = |index: usize| Part {
        item: roles[index].0,
        link: (index != head).then(|| WordLink::to(word(governor(index).unwrap_or(head)), function(index))),
        hyphen: false,
    };
    (0..roles.len()).map(part).collect()
}
