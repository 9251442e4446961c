//! Other readings for what the chunker may have got wrong (Krieger et al., section 2.3).

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::chunk::{ChunkId, Chunked, Item, Maker, Part};
use super::feature::FeatureKey;
use super::view::{Place, View};
use super::{Mention, WordLink};
use crate::rules::pattern::{Capture, Matcher};
use crate::rules::{Bracket, Piece, Rules};
use crate::text::Deprel;

/// One more way to chunk a stretch of words.
#[derive(Debug, Clone)]
pub struct Repair {
    /// An index into the repair rules.
    pub rule: usize,
    pub words: Range<usize>,
    pub chunks: Vec<ChunkId>,
    /// The chunker's reading of these words is given up.
    pub rewrites: bool,
    /// How likely the error model thinks this reading is.
    pub probability: f32,
    /// What the error model files it under: its line of the rule, and that with the word that triggered it.
    pub(crate) contexts: [FeatureKey; 2],
}

/// How often each repair was right, in corrected samples and in the treebanks.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ErrorModel {
    /// Times right, and times offered.
    counts: BTreeMap<u32, (u32, u32)>,
}

impl ErrorModel {
    /// How many observations the estimate for the wider context is worth.
    const PRIOR_STRENGTH: f32 = 2.0;

    /// Counts a repair as `weight` observations.
    pub fn observe(&mut self, repair: &Repair, is_right: bool, weight: u32) {
        for context in repair.contexts {
            let (right, offered) = self.counts.entry(context.short()).or_default();
            (*right, *offered) = (*right + weight * u32::from(is_right), *offered + weight);
        }
    }

    /// A rule that training never saw is as likely to be right as wrong.
    pub fn weigh(&self, repair: &mut Repair) {
        repair.probability = repair.contexts.iter().fold(0.5, |prior, context| {
            let (right, offered) = self.counts.get(&context.short()).copied().unwrap_or_default();
            (right as f32 + prior * Self::PRIOR_STRENGTH) / (offered as f32 + Self::PRIOR_STRENGTH)
        });
    }
}

/// Runs each rule over the chunker's output. Rules don't see each other's readings.
pub fn repair(sentence: &mut Chunked, terms: &[Mention], rules: &Rules, errors: &ErrorModel) -> Vec<Repair> {
    let places = Place::all(sentence);
    let (mut matcher, mut repairs) = (Matcher::default(), Vec::new());
    for (index, rule) in rules.repairs.iter().enumerate() {
        let mut at = 0;
        while at < places.len() {
            let view = View { sentence, terms, rules, places: &places, sees_inside: true };
            let Some(found) = matcher.longest(&rule.pattern, &view, at) else {
                at += 1;
                continue;
            };
            let trigger = sentence.words[sentence.head(found.steps[0].item)].key;
            for (line, template) in (0u32..).zip(&rule.templates) {
                let mut builder =
                    Builder { sentence, captures: &found.captures, maker: Maker::Repair(index), end: None };
                let chunks: Option<Vec<_>> = template.brackets.iter().map(|bracket| builder.bracket(bracket)).collect();
                let Some(chunks) = chunks else { continue };
                let words = sentence[chunks[0]].words.start..sentence[chunks[chunks.len() - 1]].words.end;
                // Two rewrites that overlap would leave no way through the sentence.
                let clashes =
                    |other: &Repair| other.rewrites && other.words.start < words.end && words.start < other.words.end;
                if template.rewrites && repairs.iter().any(clashes) {
                    continue;
                }
                let context = FeatureKey::of(&*rule.origin.name).with(line);
                let contexts = [context, context.with(trigger)];
                let mut repair =
                    Repair { rule: index, words, chunks, rewrites: template.rewrites, probability: 0.0, contexts };
                errors.weigh(&mut repair);
                repairs.push(repair);
            }
            at = found.span.end;
        }
    }
    repairs
}

struct Builder<'a> {
    sentence: &'a mut Chunked,
    captures: &'a [Capture],
    maker: Maker,
    /// Where the last piece ended.
    end: Option<usize>,
}

impl Builder<'_> {
    /// `None` if the head piece took nothing, or the pieces don't follow one another.
    fn bracket(&mut self, bracket: &Bracket) -> Option<ChunkId> {
        let pieces: Vec<Vec<Part>> = bracket.pieces.iter().map(|piece| self.piece(piece)).collect::<Option<_>>()?;
        let root = |parts: &[Part]| {
            let roots = parts.iter().filter(|part| part.link.is_none()).map(|part| self.sentence.head(part.item));
            roots.rev().find(|&word| !self.sentence.words[word].is_punctuation())
        };
        let head = root(&pieces[bracket.head])?;
        let mut parts = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let compound = pieces
                .get(index + 1)
                .filter(|_| piece.last().is_some_and(|part| part.hyphen))
                .and_then(|next| root(next));
            parts.extend(piece.iter().map(|&part| {
                let word = self.sentence.head(part.item);
                let link = match compound {
                    Some(next) => WordLink::to(next, Deprel::Compound),
                    None => WordLink::to(head, Deprel::usual(self.sentence.words[word].tag)),
                };
                Part { link: part.link.or((word != head).then_some(link)), ..part }
            }));
        }
        Some(self.sentence.add(bracket.kind, parts, self.maker))
    }

    fn piece(&mut self, piece: &Piece) -> Option<Vec<Part>> {
        let (label, hyphen) = match piece {
            Piece::Bracket(inner) => {
                return Some(vec![Part { item: Item::Chunk(self.bracket(inner)?), link: None, hyphen: false }]);
            }
            Piece::Captured { label, hyphen } => (*label, *hyphen),
        };
        let spans = self.captures.iter().filter(|capture| capture.label == label && !capture.span.is_empty());
        let Some(words) = spans.map(|capture| capture.span.clone()).reduce(|first, last| first.start..last.end) else {
            return Some(Vec::new());
        };
        if self.end.replace(words.end).is_some_and(|end| end != words.start) {
            return None;
        }
        let mut parts = Vec::new();
        for &item in &self.sentence.items {
            collect(self.sentence, Part { item, link: None, hyphen: false }, &words, &mut parts);
        }
        parts.last_mut()?.hyphen = hyphen;
        Some(parts)
    }
}

/// Gathers the largest items within `words`. They keep the links that stay among those words.
fn collect(sentence: &Chunked, part: Part, words: &Range<usize>, parts: &mut Vec<Part>) {
    let span = sentence.span(part.item);
    if words.start <= span.start && span.end <= words.end {
        let link = part.link.filter(|link| link.head.is_some_and(|head| words.contains(&head)));
        parts.push(Part { link, ..part });
    } else if span.start < words.end && words.start < span.end {
        for inner in sentence.parts(part.item) {
            collect(sentence, Part { link: inner.link.or(part.link), ..*inner }, words, parts);
        }
    }
}
