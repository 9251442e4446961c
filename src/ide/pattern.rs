//! The names in the pattern of a `chunk`, `repair`, `extract` or `cue` rule: what can be written there, and what it means.

use enumset::EnumSet;
use itertools::Itertools;
use strum::{EnumMessage, IntoEnumIterator, VariantNames};

use super::{Block, Completion, Completions, Hover, Position, fuzzy};
use crate::project::Snapshot;
use crate::rules::extract::{Class, Feature};
use crate::rules::{ChunkKind, CueRole, alphabet};
use crate::syntax::{Key, Keyword, Node, Place, Span};
use crate::text::Pos;
use crate::text::german::Tag;

/// A name under the cursor.
struct Spot {
    span: Span,
    name: String,
    slot: Slot,
    /// The kind of rule that it can call.
    family: Keyword,
    is_in_cue: bool,
}

enum Slot {
    Symbol,
    Call,
    Feature,
    /// Of the feature with this name.
    Value(String),
}

pub fn complete(snapshot: &Snapshot, at: Position) -> Option<Completions> {
    let spot = spot(snapshot, at)?;
    let (names, typed) = (names(snapshot, &spot), &spot.name[..(at.column - spot.span.start) as usize]);
    let items = fuzzy::items(typed, &names, |item| &item.label).into_iter().cloned().collect();
    Some(Completions { span: spot.span, items })
}

pub fn hover(snapshot: &Snapshot, at: Position) -> Option<Hover> {
    let spot = spot(snapshot, at)?;
    let block = match called(snapshot, &spot) {
        Some(rule) => {
            let file = snapshot.file(rule.whole().file);
            Block::Code(rule.lines().map(|line| file.line(line)).join("\n"))
        }
        None => Block::Text(names(snapshot, &spot).into_iter().find(|it| it.label == spot.name)?.detail?),
    };
    Some(Hover { span: spot.span, blocks: vec![block] })
}

/// The name in the call under the cursor, and the rule that it calls.
pub fn call_at(snapshot: &Snapshot, at: Position) -> Option<(Span, Node<'_>)> {
    let spot = spot(snapshot, at)?;
    Some((spot.span, called(snapshot, &spot)?))
}

/// The names in the calls of a rule, in the project's own files.
pub fn calls(snapshot: &Snapshot, rule: Node) -> Vec<Place> {
    let is_its_call = |spot: &Spot| {
        matches!(spot.slot, Slot::Call) && Some(spot.family) == rule.keyword() && is_named(rule, &spot.name)
    };
    let mut calls = Vec::new();
    for node in snapshot.own_files().filter_map(|file| file.outline()).flat_map(|outline| outline.nodes()) {
        let (Some(raw), file) = (node.raw(), node.whole().file) else { continue };
        let columns = raw.text.match_indices('@').map(|(at, _)| raw.columns.start + at as u32 + 1);
        let spots = columns.filter_map(|column| spot(snapshot, Position { file, line: node.line, column }));
        calls.extend(spots.filter(is_its_call).map(|spot| Place { file, span: spot.span }));
    }
    calls
}

/// The rules of a kind that have a name. The last is in force, since a project's rule replaces an inherited one.
pub fn rules_named<'a>(snapshot: &'a Snapshot, family: Keyword, name: &str) -> Vec<Node<'a>> {
    rules(snapshot, family).filter(|&rule| is_named(rule, name)).collect()
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// `None` outside a pattern, and in its words and paths.
fn spot(snapshot: &Snapshot, at: Position) -> Option<Spot> {
    let node = at.node(snapshot).filter(|it| matches!(it.keyword(), Some(Keyword::Match | Keyword::Branch)))?;
    let line = snapshot.file(at.file).line(at.line);
    let from = node.statement.columns.start as usize + node.keyword()?.as_str().len() + 1;
    let before = line.get(from..at.column as usize)?.trim_end_matches(is_in_name);
    let (start, end) =
        (from + before.len(), line.len() - line[at.column as usize..].trim_start_matches(is_in_name).len());
    let unquoted = before.replace("\\\"", "");
    let signs: String = unquoted.split('"').step_by(2).collect();
    let inside = |open, close| signs.rsplit_once(open).map(|(_, rest)| rest).filter(|rest| !rest.contains(close));
    if unquoted.matches('"').count() % 2 == 1
        || inside('<', '>').is_some()
        || signs.contains('#')
        || signs.ends_with('$')
    {
        return None;
    }
    let slot = match inside('[', ']').and_then(|tests| tests.rsplit(',').next()).map(|test| test.split_once('=')) {
        Some(Some((feature, _))) => Slot::Value(feature.trim_matches([' ', '!']).to_owned()),
        Some(None) => Slot::Feature,
        None if signs.ends_with('@') => Slot::Call,
        None => Slot::Symbol,
    };
    let rule = node.parent()?.keyword()?;
    let family = if matches!(rule, Keyword::Extract | Keyword::Cue) { Keyword::Extract } else { Keyword::Chunk };
    let span = Span { line: at.line, start: start as u32, end: end as u32 };
    Some(Spot { span, name: line[start..end].to_owned(), slot, family, is_in_cue: rule == Keyword::Cue })
}

fn rules(snapshot: &Snapshot, family: Keyword) -> impl Iterator<Item = Node<'_>> {
    let roots = snapshot.files().filter_map(|file| file.outline()).flat_map(|outline| outline.roots());
    roots.filter(move |node| node.keyword() == Some(family))
}

fn is_named(rule: Node, name: &str) -> bool {
    rule.name().is_some_and(|it| it.key == Key::of(name))
}

fn called<'a>(snapshot: &'a Snapshot, spot: &Spot) -> Option<Node<'a>> {
    matches!(spot.slot, Slot::Call).then(|| rules_named(snapshot, spot.family, &spot.name).pop())?
}

fn names(snapshot: &Snapshot, spot: &Spot) -> Vec<Completion> {
    let is_extract = spot.family == Keyword::Extract;
    match &spot.slot {
        Slot::Call => rules(snapshot, spot.family)
            .filter_map(|it| Some(&*it.name()?.text))
            .unique()
            .map(Completion::word)
            .collect(),
        Slot::Symbol if spot.is_in_cue => [term_symbols(), cues_and_labels(snapshot), tags_and_chunks()].concat(),
        Slot::Symbol if is_extract => [term_symbols(), things(snapshot), tags_and_chunks()].concat(),
        Slot::Symbol => tags_and_chunks(),
        Slot::Feature if is_extract => Feature::iter().map(|it| explained(it.into(), it.get_documentation())).collect(),
        Slot::Feature => alphabet::Feature::VARIANTS.iter().copied().map(Completion::word).collect(),
        Slot::Value(name) if is_extract => {
            name.parse().into_iter().flat_map(Feature::values).map(|it| Completion::word(it.0)).collect()
        }
        Slot::Value(name) => {
            name.parse().into_iter().flat_map(alphabet::Feature::values).map(|it| Completion::word(it.0)).collect()
        }
    }
}

fn term_symbols() -> Vec<Completion> {
    let classes = Class::iter().map(|it| explained(it.into(), it.get_documentation()));
    let parts = EnumSet::<Pos>::all().iter().map(|it| explained(&it.to_string(), Some("A part of speech.")));
    classes.chain(parts).collect()
}

fn things(snapshot: &Snapshot) -> Vec<Completion> {
    let things = snapshot.rules().extracts.iter().filter(|it| it.is_entity).map(|it| &*it.makes).unique();
    things.map(|it| explained(it, Some("A thing that a rule finds."))).collect()
}

fn cues_and_labels(snapshot: &Snapshot) -> Vec<Completion> {
    let cues = snapshot.rules().cues.iter().map(|it| explained(&it.origin.name, Some("A phrase of this cue.")));
    let label = |it: Keyword| Completion { insert: format!("{it}:"), ..explained(it.as_str(), Some(it.doc())) };
    CueRole::FIELDS.iter().map(|&(keyword, _)| label(keyword)).chain(cues).collect()
}

fn tags_and_chunks() -> Vec<Completion> {
    let chunk = |name: &&str| explained(name, name.parse::<ChunkKind>().ok().and_then(|it| it.get_documentation()));
    ChunkKind::VARIANTS
        .iter()
        .map(chunk)
        .chain(Tag::ALL.iter().map(|it| explained(it.name(), Some(it.meaning()))))
        .collect()
}

fn explained(name: &str, meaning: Option<&str>) -> Completion {
    Completion { detail: meaning.map(str::to_owned), ..Completion::word(name) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::{self, fixture};

    #[track_caller]
    fn check(rule: &str, expected: &str) {
        let first = |snapshot: &Snapshot, at| {
            ide::complete(snapshot, at).iter().flat_map(|it| it.items.first()).map(|it| &it.label).join("")
        };
        fixture::check("z.rules", rule, first, expected);
    }

    #[test]
    fn each_place_in_a_pattern_has_its_own_names() {
        check("extract a\n  match \"<\" site:sympt$0", "symptom");
        check("extract a\n  match @dur$0", "duration");
        check("extract a\n  branch a:finding _[via=in, do$0", "down");
        check("extract a\n  branch a:finding _[down!=amod|nm$0", "nmod");
        check("extract a\n  branch a:<Body/Kn$0>", "Knee");
        check("chunk a\n  match ADJA[number=pl$0]", "plur");
        check("cue a\n  match unti$0", "until");
        check("cue a\n  match except:relati$0", "relative");
        check("cue a\n  match after:@dur$0", "duration");
    }

    #[test]
    fn a_call_shows_its_rule_and_a_name_its_meaning() {
        let shown = |snapshot: &Snapshot, at| ide::hover(snapshot, at).iter().flat_map(|it| &it.blocks).join("\n");
        fixture::check("z.rules", "extract a\n  match word\nextract b\n  match @$0a", shown, "extract a\n  match word");
        fixture::check("z.rules", "extract a\n  match dig$0its", shown, "A token of digits.");
    }
}
