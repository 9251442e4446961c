//! Writes or widens the rule that would link a term of a sample.

use super::{Action, insert};
use crate::extract::{Analysis, Cause};
use crate::ide::{Position, after_edits, usage};
use crate::ontology::{ConceptId, Ontology};
use crate::parser::{Model, Parser, Reason, Tree};
use crate::project::{File, Format, Snapshot};
use crate::rules::{Function, RuleId};
use crate::syntax::{Body, Edit, Key, Keyword, Sample, quote};
use crate::terms::Meaning;

/// For the term at either end of the selection. Each action is tried, and offered only if it makes the link.
pub fn actions<'a>(
    snapshot: &Snapshot,
    sample: &Sample,
    analysis: &Analysis,
    start: Position,
    end: Position,
) -> Vec<Action<'a>> {
    let (model, tree) = (snapshot.model(), &analysis.tree);
    let unlinked = [end, start].into_iter().find_map(|at| {
        let (tail, _) = usage::term_at(sample, tree, at)?;
        match model.explain(&sample.text, analysis, tail).cause {
            Cause::OtherPreposition { head, rule } => Some((head, tail, Some(rule))),
            Cause::NoRule { head, .. } | Cause::OtherCase { head, .. } | Cause::Closed { head, .. } => {
                Some((head, tail, None))
            }
            _ => None,
        }
    });
    let Some((head, tail, near)) = unlinked else { return Vec::new() };
    let words = |term: usize| tree.terms[term].text(&tree.tokens, &sample.text);
    let via = preposition_term(tree, tail).map_or("none".to_owned(), |(term, key)| {
        // As the sample spells it, if a rule can name it so.
        let phrases =
            model.rules.words.iter().filter(|it| it.function == Function::Preposition(key)).flat_map(|it| &it.phrases);
        let spelt = phrases.min_by_key(|phrase| phrase.key != Key::of(&words(term)));
        spelt.map_or_else(|| words(term), |phrase| quote(&phrase.text).into_owned())
    });
    let widened = near.and_then(|rule| {
        let title = format!("Let the rule {} take \"{via}\"", model.rules[rule].origin.name);
        Some(Action::new(title, widen(snapshot, rule, &via)?))
    });
    let created = written(model, tree, head, tail, &via).zip(home(snapshot, sample, near)).map(|(text, file)| {
        Action::new(
            format!("Create a rule that links \"{}\" to \"{}\"", words(tail), words(head)),
            insert::block(file, &text),
        )
    });
    let links = |action: &Action| {
        let edited = after_edits(snapshot, &action.edits);
        let after = Parser::new(edited.model()).parse(&sample.text);
        after.links.iter().any(|link| after.terms[link.tail].own.contains(&tree.terms[tail].own.start))
    };
    widened.into_iter().chain(created).filter(links).collect()
}

/// The preposition before a term and its attributes.
pub fn preposition(tree: &Tree, term: usize) -> Option<Key> {
    preposition_term(tree, term).map(|(_, key)| key)
}

fn preposition_term(tree: &Tree, term: usize) -> Option<(usize, Key)> {
    let is_attribute =
        |meaning, is_adjective| meaning == Meaning::Filler || meaning == Meaning::Unknown && is_adjective;
    let before = tree.terms[..term].iter().rposition(|it| !is_attribute(it.meaning, it.grammar.is_adjective()))?;
    match tree.terms[before].meaning {
        Meaning::Preposition(key) => Some((before, key)),
        _ => None,
    }
}

fn written(model: &Model, tree: &Tree, head: usize, tail: usize, via: &str) -> Option<String> {
    let (ontology, term) = (&*model.ontology, &tree.terms[tail]);
    let concept = tree.terms[head].concept?;
    let owner = tree.own_links()[head]
        .filter(|_| !model.rules.fit(concept).is_finding)
        .and_then(|it| tree.terms[it.head].concept);
    let owner = owner.unwrap_or(concept);
    let (named, tails) = match model.membership(owner, term, Reason::Agreement, |_, _| true).and_then(|it| it.holder) {
        Some(holder) => (holder, pattern(ontology, holder) + "/**"),
        None => term.likeliest().map(|concept| (concept, pattern(ontology, concept)))?,
    };
    let stem = format!("{} {}", ontology[concept].name(), ontology[named].name()).to_lowercase().replace(' ', "-");
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    let name = names.find(|name| model.rules.links.iter().all(|rule| Key::of(&rule.origin.name) != Key::of(name)))?;
    let order = if tail < head { "\n  order before" } else { "" };
    Some(format!("attach {}\n  head {}\n  tail {tails}\n  via {via}{order}", quote(&name), pattern(ontology, concept)))
}

fn pattern(ontology: &Ontology, id: ConceptId) -> String {
    let anywhere = if ontology[id].id().is_some() && !ontology[id].parents.is_empty() { "**/" } else { "" };
    format!("{anywhere}{}", ontology.path(id))
}

/// The file for a new rule: the sample's own, or else one with rules like it.
fn home<'a>(snapshot: &'a Snapshot, sample: &Sample, near: Option<RuleId>) -> Option<&'a File> {
    let rules = snapshot.rules();
    let alike = near.into_iter().chain(rules.ids()).map(|rule| rules[rule].origin.place.file);
    let mut files = [sample.place.file].into_iter().chain(alike).map(|file| snapshot.file(file));
    let with_rules = files.find(|file| !file.inherited && file.format == Format::Rules);
    with_rules.or_else(|| insert::first_file(snapshot, &[Format::Rules, Format::Onto]))
}

fn widen(snapshot: &Snapshot, rule: RuleId, via: &str) -> Option<Edit> {
    let place = snapshot.rules()[rule].origin.place;
    let node = Some(snapshot.file(place.file)).filter(|file| !file.inherited)?.outline()?.node(place.span.line)?;
    let mut lines = node.children().filter(|field| field.keyword() == Some(Keyword::Via)).peekable();
    let default = if lines.peek().is_none() { "none | " } else { "" };
    Some(match lines.find(|field| matches!(field.statement.body, Body::Via { case: None, .. })) {
        Some(field) => {
            Edit::replace(field.place(&(field.statement.columns.end..field.statement.columns.end)), format!(" | {via}"))
        }
        None => insert::field(snapshot, node, &format!("via {default}{via}")),
    })
}
