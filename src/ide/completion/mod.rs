//! Completion: of keywords, of a field's fixed words, and of paths, segment by segment.

mod paths;
mod words;

use super::{Position, SymbolKind, fuzzy, obo};
use crate::ontology::{ConceptId, Label};
use crate::project::{Format, Snapshot};
use crate::syntax::{Body, Keyword, Node, Outline, Span, quote};

/// The best first.
#[derive(Debug)]
pub struct Completions {
    /// What each of them replaces. It begins at or before the cursor.
    pub span: Span,
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: Option<String>,
    pub insert: String,
    /// Takes the place of `insert` in an editor that has snippets.
    pub snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Word,
    Symbol(SymbolKind),
}

pub fn complete(snapshot: &Snapshot, at: Position) -> Option<Completions> {
    if let Some(document) = snapshot.file(at.file).obo() {
        return obo::complete(snapshot, document, at);
    }
    super::pattern::complete(snapshot, at)
        .or_else(|| complete_statement(snapshot, snapshot.file(at.file).outline()?, at))
}

/// The item of a statement that is being typed.
struct Context<'a> {
    snapshot: &'a Snapshot,
    at: Position,
    node: Option<Node<'a>>,
    parent: Option<Node<'a>>,
    /// Where the item begins.
    start: u32,
    /// The sign before the item, if it is not the statement's first.
    after: Option<char>,
    /// The item up to the cursor, without its quotes.
    typed: &'a str,
}

fn complete_statement(snapshot: &Snapshot, outline: &Outline, at: Position) -> Option<Completions> {
    let (line, node) = (snapshot.file(at.file).line(at.line), outline.node(at.line));
    let statement = node.map(|node| node.statement);
    let is_text = statement.is_some_and(|it| matches!(it.body, Body::Sample(_) | Body::Continuation(_)));
    if is_text || statement.and_then(|it| it.comment.as_ref()).is_some_and(|comment| comment.start < at.column) {
        return None;
    }
    let first = statement.map_or(at.column, |it| it.columns.start.min(at.column));
    let keyword = node.and_then(Node::keyword).filter(|it| at.column > first + it.as_str().len() as u32);
    let from = first as usize + keyword.map_or(0, |keyword| keyword.as_str().len());
    let (start, after) = item_start(&line[..at.column as usize], from, keyword);
    let parent = (0..at.line).rev().filter_map(|line| outline.node(line)).find(|above| {
        !above.statement.columns.is_empty()
            && above.statement.columns.start < first
            && !matches!(above.statement.body, Body::Continuation(_))
    });
    let typed = line[start..at.column as usize].trim_matches('"');
    let context = Context { snapshot, at, node, parent, start: start as u32, after, typed };
    let in_sample = parent.is_some_and(|parent| parent.is_sample() || parent.ancestors().any(Node::is_sample));
    let items = match keyword {
        None if in_sample => paths::expectation(&context),
        // There, any other line is a sample.
        None if snapshot.file(at.file).format == Format::Samples => return None,
        None if after.is_none() => words::keywords(&context, at.column as usize >= line.trim_end().len()),
        None => return None,
        Some(Keyword::Code) => obo::complete_code(snapshot, typed),
        Some(keyword) => paths::field(&context, keyword).or_else(|| words::field(&context, keyword))?,
    };
    // The rest of the word under the cursor is replaced too.
    let rest = &line[at.column as usize..];
    let rest = rest.find(|letter: char| !letter.is_alphanumeric() && !"-\"".contains(letter)).unwrap_or(rest.len());
    Some(Completions { span: Span { line: at.line, start: start as u32, end: at.column + rest as u32 }, items })
}

/// Where the last item of `before` begins, and the sign that parts it from the one before.
fn item_start(before: &str, from: usize, keyword: Option<Keyword>) -> (usize, Option<char>) {
    let (mut start, mut after, mut quoted) = (from, None, false);
    for (at, letter) in before.char_indices().skip_while(|&(at, _)| at < from) {
        quoted ^= letter == '"' && !before[..at].ends_with('\\');
        let parts = match letter {
            '/' | '|' => true,
            ':' => matches!(keyword, None | Some(Keyword::Implies)),
            '<' | '>' => matches!(keyword, Some(Keyword::Match | Keyword::Branch)),
            _ => false,
        };
        if parts && !quoted {
            (start, after) = (at + 1, Some(letter));
        }
    }
    if keyword == Some(Keyword::Via) {
        start = before.rfind(" Case").map_or(start, |case| case.max(start));
    }
    (before.len() - before[start..].trim_start().len(), after)
}

impl Context<'_> {
    /// The concepts that fit what was typed, by name or by synonym.
    fn concepts(&self, candidates: &[ConceptId], insert: impl Fn(ConceptId) -> String) -> Vec<Completion> {
        let ontology = self.snapshot.ontology();
        let completion = |(id, label): (ConceptId, &Label)| {
            let concept = &ontology[id];
            let place = concept.home.map_or_else(|| concept.kind().to_string(), |home| ontology.path_ending(home, 2));
            Completion {
                label: concept.name().to_owned(),
                kind: CompletionKind::Symbol(SymbolKind::of(concept.kind())),
                detail: Some(if label.key == concept.key() { place } else { format!("= {}", label.text) }),
                insert: insert(id),
                snippet: None,
            }
        };
        fuzzy::concepts(ontology, self.typed, candidates).into_iter().map(completion).collect()
    }

    /// One path segment for each name among the concepts.
    fn segments(&self, mut candidates: Vec<ConceptId>) -> Vec<Completion> {
        let (ontology, mut seen) = (self.snapshot.ontology(), rustc_hash::FxHashSet::default());
        candidates.retain(|&id| seen.insert(ontology[id].key()));
        self.concepts(&candidates, |id| quote(ontology[id].name()).into_owned())
    }

    /// The items that fit what was typed.
    fn among(&self, items: &[Completion]) -> Vec<Completion> {
        fuzzy::items(self.typed, items, |item| &item.label).into_iter().cloned().collect()
    }
}

impl Completion {
    pub(super) fn word(word: impl Into<String>) -> Self {
        let label = word.into();
        Self { insert: label.clone(), label, kind: CompletionKind::Word, detail: None, snippet: None }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::ide::fixture;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        let inserted = |found: Completions| found.items.iter().map(|item| item.insert.trim()).join(", ");
        fixture::check(
            "z.rules",
            text,
            |snapshot, at| complete(snapshot, at).map(inserted).unwrap_or_default(),
            expected,
        );
    }

    #[test]
    fn a_pattern_is_completed_segment_by_segment() {
        check("attach a\n  head $0", "Body, Complaints, *, **");
        check("attach a\n  head Complaints/$0", "Nausea, Pains, *, **");
        check("attach a\n  head Body | Complaints/Pains/*/Localization/K$0", "Knee");
        check("attach a\n  head Complaints/Pa$0/Pain", "Pains");
    }

    #[test]
    fn a_concept_is_found_by_a_synonym_or_despite_a_typo() {
        check("attach a\n  tail Body/backb$0", "Spine");
        check("attach a\n  head Comlpaints$0", "Complaints");
    }

    #[test]
    fn a_pattern_may_begin_with_any_concept() {
        check("attach a\n  tail Intens$0", "Complaints/Pains/Intensity");
    }

    #[test]
    fn a_reference_takes_only_what_can_stand_there() {
        check("symptom Rash\n  use $0", "Body, Knee, Spine, Significant");
        check("symptom Rash\n  use Body/$0", "Knee, Spine");
        check("symptom Gonalgia\n  is Pain\n  implies Localization: $0", "Knee, Spine");
    }

    #[test]
    fn keywords_depend_on_the_line_above() {
        check("attach a\n  tail-k$0", "tail-kind, tail-word");
        check("values V\n  valu$0", "value");
    }

    #[test]
    fn fields_offer_their_fixed_words() {
        check("attach a\n  via in Case=L$0", "Case=Loc, Case=Nom, Case=Gen, Case=Dat, Case=Acc, Case=Ins");
        check("preposition athwart\nattach a\n  via in | ath$0", "athwart");
        check("attach a\n  order $0", "before, after");
        check("symptom Rash\n  role s$0", "site");
    }

    #[test]
    fn an_expectation_offers_findings_then_their_values() {
        check("> ache\n  absent: feeling$0", "Nausea");
        check("> ache\n  Pain\n    $0", "Localization:, Intensity:");
        check("> ache\n  Pain\n    Localization: $0", "Knee, Spine");
    }

    #[test]
    fn free_text_has_no_completion() {
        check("> pain in $0", "");
        check("attach a # hea$0", "");
        check("symptom Pa$0", "");
        fixture::check("a.samples", "ache\n$0", |snapshot, at| format!("{:?}", complete(snapshot, at)), "None");
    }
}
