//! Hover: on a word of a sample, a pattern, a concept, a rule or a keyword.

use itertools::Itertools;

use super::mentions::{self, Use};
use super::parse::sample_at;
use super::{Position, usage};
use crate::ontology::{ConceptId, Flag};
use crate::project::{File, Snapshot};
use crate::rules::RuleSet;
use crate::syntax::{Node, Place, Span, fold};
use crate::text::TokenKind;
use crate::wording::counted;

#[derive(Debug)]
pub struct Hover {
    pub span: Span,
    pub blocks: Vec<Block>,
}

/// Plain text, but for code between backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Title(String),
    Text(String),
    List(Vec<String>),
    /// Preformatted lines.
    Code(String),
}

/// More would fill the screen.
const MOST_LISTED: usize = 8;
const MOST_NAMED: usize = 20;

pub fn hover(snapshot: &Snapshot, at: Position) -> Option<Hover> {
    let on_term = super::obo::hover(snapshot, at);
    if on_term.is_some() || snapshot.file(at.file).obo().is_some() {
        return on_term;
    }
    on_word(snapshot, at)
        .or_else(|| on_path(snapshot, at))
        .or_else(|| super::pattern::hover(snapshot, at))
        .or_else(|| on_statement(snapshot, at))
}

/// A concept's path, synonyms and codes, and the rules and samples that use it.
pub fn describe(snapshot: &Snapshot, id: ConceptId) -> Vec<Block> {
    let (ontology, concept) = (snapshot.ontology(), &snapshot.ontology()[id]);
    let names = |ids: &[ConceptId]| ids.iter().map(|&id| ontology[id].name()).collect_vec();
    let mut blocks = vec![Block::Title(format!("{} {}", concept.kind(), concept.name()))];
    blocks.push(Block::Text(format!("`{}`", ontology.path(id))));
    if concept.has(Flag::Deprecated) {
        let replacement = ontology.replacement(id).map(|it| format!("; use `{}`", ontology.path(it)));
        blocks.push(Block::Text(format!("Deprecated{}", replacement.unwrap_or_default())));
    }
    blocks.extend(concept.definition().map(|definition| Block::Text(definition.to_owned())));
    let home = snapshot.file(concept.place().file);
    let mut facts = vec![
        fact("Synonyms", concept.synonyms().map(|synonym| &*synonym.text)),
        fact("Codes", concept.codes()),
        fact("Role", concept.declarations().rev().find_map(|it| it.role.as_deref())),
        fact("Is", names(&concept.parents[usize::from(concept.home.is_some())..])),
        fact("Uses", names(ontology.uses(id))),
        fact("Implies", ontology.implied(id).iter().map(|implied| ontology[implied.value].name())),
        fact("Characteristics", names(&ontology.characteristics(id))),
        fact("Inherited from", home.inherited.then(|| home.path.to_str()).flatten()),
    ];
    if snapshot.own_files().any(|file: &File| file.outline().is_some()) {
        let rules = snapshot.rules();
        let named = |set: &RuleSet| set.iter().map(|rule| &*rules[rule].origin.name).collect_vec();
        facts.extend([fact("Head in", named(&rules.fit(id).heads)), fact("Tail in", named(&rules.fit(id).tails))]);
    }
    let facts = facts.into_iter().flatten().collect_vec();
    blocks.extend((!facts.is_empty()).then_some(Block::List(facts)));
    let samples = usage::summaries(snapshot).filter(|(_, it)| it.concepts.iter().any(|it| it.0 == concept.identity()));
    let samples = samples.map(|(sample, _)| &*sample.text).collect_vec();
    if !samples.is_empty() {
        blocks.extend(listed("Used in", "sample", &samples, |text| text.to_string()));
    }
    blocks
}

fn on_word(snapshot: &Snapshot, at: Position) -> Option<Hover> {
    let (sample, analysis) = sample_at(snapshot, at)?;
    let (model, tree) = (snapshot.model(), &analysis.tree);
    let (index, span) = usage::term_at(sample, tree, at)?;
    let (term, offset) = (&tree.terms[index], sample.offset_of(at.line, at.column)?);
    let mut blocks = vec![
        Block::Title(term.text(&tree.tokens, &sample.text)),
        Block::Text(model.explain(&sample.text, analysis, index).to_string()),
    ];
    let word = tree.tokens.iter().rfind(|it| it.kind == TokenKind::Word && (it.start..=it.end).contains(&offset));
    let token = tree.tokens.partition_point(|it| it.start <= offset).saturating_sub(1) as u32;
    let syntax = tree.explain_word(&model.rules, &sample.text, token);
    if !syntax.is_empty() {
        blocks.push(Block::List(syntax));
    } else if let Some(word) = word.map(|token| token.text(&sample.text)) {
        let readings = &model.language().word(&fold(word)).readings;
        let readings = readings.iter().map(|it| format!("{} {} {}", it.lemma, it.pos, it.features()).trim().to_owned());
        blocks.push(Block::Text(format!("Readings of \"{word}\":")));
        blocks.push(Block::List(readings.unique().take(MOST_LISTED).collect()));
    }
    let qualifiers = term.qualifiers.iter().map(|&id| model.ontology[id].name());
    let concept = term.likeliest().map(|id| &model.ontology[id]);
    blocks.extend(fact("Qualifiers", qualifiers).map(Block::Text));
    blocks.extend(concept.and_then(|concept| fact("Codes", concept.codes())).map(Block::Text));
    blocks.extend(concept.and_then(|concept| concept.definition()).map(|it| Block::Text(it.to_owned())));
    Some(Hover { span, blocks })
}

/// The concept that a segment names, and what its whole pattern matches.
fn on_path(snapshot: &Snapshot, at: Position) -> Option<Hover> {
    let ontology = snapshot.ontology();
    let mut named = mentions::at(snapshot, at);
    named.retain(|mention| mention.usage != Use::Text);
    let mut blocks = match &named[..] {
        [] => Vec::new(),
        [only] => describe(snapshot, only.concept),
        several => listed("Names", "concept", several, |it| format!("`{}`", ontology.path(it.concept))),
    };
    let targets = at.node(snapshot).into_iter().flat_map(|node| node.targets().iter().map(move |it| (node, it)));
    let written = targets.map(|(node, target)| node.place(&target.columns())).find(|&place| at.touches(place));
    if let Some(pattern) = written.and_then(|place| mentions::pattern_at(snapshot, place)) {
        let matched = snapshot.rules().matches.concepts(pattern);
        blocks
            .splice(0..0, listed("The pattern matches", "concept", &matched, |&id| format!("`{}`", ontology.path(id))));
    }
    let place = named.first().map(|mention| mention.place).or(written)?;
    (!blocks.is_empty()).then_some(Hover { span: place.span, blocks })
}

fn on_statement(snapshot: &Snapshot, at: Position) -> Option<Hover> {
    let node = at.node(snapshot)?;
    let (keyword, start) = (node.keyword()?, node.statement.columns.start);
    let place = node.place(&(start..start + keyword.as_str().len() as u32));
    if at.touches(place) {
        return Some(Hover { span: place.span, blocks: vec![Block::Text(keyword.doc().to_owned())] });
    }
    on_rule(snapshot, node, usage::rule_at(snapshot, at)?)
}

fn on_rule(snapshot: &Snapshot, node: Node, rule: Place) -> Option<Hover> {
    let fired = usage::fired_in(snapshot, rule);
    let line = |place: &Place| snapshot.file(place.file).line(place.span.line).trim_matches(['>', ' ']).to_owned();
    let mut blocks = vec![Block::Title(format!("{} {}", node.keyword()?, node.name()?.text))];
    blocks.extend(listed("Fires in", "sample", &fired, line));
    Some(Hover { span: rule.span, blocks })
}

/// `Synonyms: a, b`, unless there are none.
pub(super) fn fact<'a>(title: &str, items: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut items = items.into_iter();
    let first = items.by_ref().take(MOST_NAMED).join(", ");
    let more = if items.next().is_some() { ", …" } else { "" };
    (!first.is_empty()).then(|| format!("{title}: {first}{more}"))
}

/// How many there are, and the first few.
fn listed<T>(verb: &str, noun: &str, items: &[T], show: impl Fn(&T) -> String) -> Vec<Block> {
    let more = (items.len() > MOST_LISTED).then(|| "…".to_owned());
    let list = Block::List(items.iter().take(MOST_LISTED).map(show).chain(more).collect());
    let count = Block::Text(format!("{verb} {}", counted(items.len(), noun)));
    [count].into_iter().chain((!items.is_empty()).then_some(list)).collect()
}

impl std::fmt::Display for Block {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Title(text) | Self::Text(text) | Self::Code(text) => f.write_str(text),
            Self::List(items) => items.iter().map(|item| format!("- {item}")).format("\n").fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        let shown = |snapshot: &Snapshot, at| hover(snapshot, at).iter().flat_map(|it| &it.blocks).join("\n");
        fixture::check("z.rules", text, shown, expected);
    }

    /// The wording of an explanation is tested where it is made.
    #[track_caller]
    fn check_has(text: &str, parts: &[&str]) {
        let lacking = |snapshot: &Snapshot, at| {
            let shown = hover(snapshot, at).unwrap().blocks.iter().join("\n");
            if parts.iter().all(|part| shown.contains(part)) { String::new() } else { shown }
        };
        fixture::check("z.rules", text, lacking, "");
    }

    #[test]
    fn a_concept_shows_its_rules_and_samples() {
        check(
            "> ache\n  Pa$0in",
            "symptom Pain\n`Complaints/Pains/Pain`\n- Synonyms: ache\n- Codes: HP:0012531\n\
             - Characteristics: Localization, Intensity\n- Head in: pain-site\nUsed in 1 sample\n- ache",
        );
    }

    #[test]
    fn a_pattern_shows_what_it_matches() {
        check("attach a\n  tail Body/*$0", "The pattern matches 2 concepts\n- `Body/Knee`\n- `Body/Spine`");
    }

    #[test]
    fn a_word_shows_its_readings_and_why_it_is_linked_or_not() {
        check_has("> ache in the kn$0ee", &["Body/Knee", "by the rule `pain-site`", "NOUN"]);
        check_has("> ache under the kn$0ee", &["not linked", "needs the preposition \"in\""]);
        check_has("> ache in the el$0bow", &["not in the ontology"]);
    }

    #[test]
    fn a_keyword_shows_its_meaning_and_a_rule_its_samples() {
        check("attach a\n  v$0ia in", "The preposition and the case.");
        check(
            "cue he$0dge\n  status possible\n  before reportedly\n> reportedly ache",
            "cue hedge\nFires in 1 sample\n- reportedly ache",
        );
    }
}
