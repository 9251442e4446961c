//! The concepts that can come next in a pattern, a reference or an expectation.

use enumset::EnumSet;
use itertools::Itertools;
use strum::VariantNames;

use super::{Completion, Context};
use crate::extract::Line;
use crate::ide::mentions::{declared_at, named_by, pattern_at};
use crate::ontology::{ConceptId, Kind};
use crate::rules::Status;
use crate::syntax::{Body, Keyword, Node, Path, Segment, Target, quote};

/// `None` if the field takes no path.
pub fn field(context: &Context, keyword: Keyword) -> Option<Vec<Completion>> {
    let ontology = context.snapshot.ontology();
    let of_kinds = |kinds: EnumSet<Kind>| ontology.ids().filter(|&id| kinds.contains(ontology[id].kind())).collect();
    let owner = || declared_at(context.snapshot, context.at.file, context.parent?.line);
    Some(match keyword {
        Keyword::Use => reference(context, of_kinds(Kind::Values | Kind::Value | Kind::Term)),
        Keyword::Is => reference(context, of_kinds(parent_kinds(ontology[owner()?].kind()))),
        Keyword::Deprecated => reference(context, ontology.ids().collect()),
        Keyword::Implies => value(context, owner()?),
        Keyword::As => context.segments(of_kinds(Kind::Characteristic.into())),
        _ => match context.node?.statement.body {
            Body::Reference(_) => pattern(context),
            Body::Pattern { .. } if matches!(context.after, Some('<' | '/')) => pattern(context),
            _ => return None,
        },
    })
}

pub fn expectation(context: &Context) -> Vec<Completion> {
    let (ontology, rules) = (context.snapshot.ontology(), context.snapshot.rules());
    let of = |wanted: &dyn Fn(ConceptId) -> bool| ontology.ids().filter(|&id| wanted(id)).collect_vec();
    if context.parent.is_some_and(Node::is_sample) {
        let statuses = Status::VARIANTS.iter().filter(|&&it| it != "ignored").map(|status| format!("{status}: "));
        let words = statuses.chain([Line::NOTHING.to_owned()]).filter(|_| context.after.is_none());
        let words = context.among(&words.map(Completion::word).collect_vec());
        return [words, reference(context, of(&|id| rules.fit(id).is_finding))].concat();
    }
    let above = context.parent.and_then(|parent| labelled(parent).1).map(|path| named_by(ontology, &path.segments));
    match above.into_iter().flatten().find(|&id| rules.fit(id).is_finding) {
        Some(finding) => value(context, finding),
        None => reference(context, of(&|id| ontology[id].kind() == Kind::Value)),
    }
}

/// A finding's characteristics, and after the colon their values.
fn value(context: &Context, finding: ConceptId) -> Vec<Completion> {
    let ontology = context.snapshot.ontology();
    let characteristics = ontology.characteristics(finding);
    let label = context.node.and_then(|node| labelled(node).0).filter(|label| label.columns.end < context.start);
    let Some(name) = label.and_then(|label| label.segments.last()?.key()) else {
        let labels = context.concepts(&characteristics, |id| format!("{}: ", quote(ontology[id].name())));
        let own = ontology.values(finding).into_iter().filter(|&id| ontology[id].kind() == Kind::Value);
        return [labels, reference(context, own.collect())].concat();
    };
    let holders = characteristics.into_iter().filter(|&holder| ontology[holder].key() == name);
    let values = holders.flat_map(|holder| ontology.values(holder));
    reference(context, values.filter(|&id| ontology[id].kind() != Kind::Number).collect())
}

/// A path's ending: any of the candidates, or after a slash whatever is under the segment before.
fn reference(context: &Context, candidates: Vec<ConceptId>) -> Vec<Completion> {
    let ontology = context.snapshot.ontology();
    match before(context) {
        Some((_, segments)) => {
            let above = named_by(ontology, segments);
            context.segments(above.iter().flat_map(|&id| &ontology[id].children).copied().collect())
        }
        None => context.concepts(&candidates, |id| ontology.short_path(id, |rival| candidates.contains(&rival))),
    }
}

fn pattern(context: &Context) -> Vec<Completion> {
    let (ontology, rules) = (context.snapshot.ontology(), context.snapshot.rules());
    let mut found = match before(context) {
        Some((path, segments)) => {
            let compiled = context.node.and_then(|node| pattern_at(context.snapshot, node.place(&path.columns)));
            let above = compiled.into_iter().flat_map(|id| rules.matches.prefix(id, segments.len()));
            context.segments(above.flat_map(|id| ontology.members(id).into_owned()).collect())
        }
        None => context.segments(ontology.roots().collect()),
    };
    // People know a concept's name better than its path.
    if found.is_empty() && context.after != Some('/') {
        found = context.concepts(&ontology.ids().collect_vec(), |id| ontology.path(id));
    }
    let wildcard = |(sign, detail): (&str, &str)| Completion { detail: Some(detail.into()), ..Completion::word(sign) };
    found.extend(context.among(&[("*", "any one segment"), ("**", "one or more segments")].map(wildcard)));
    found
}

/// After a slash, the path and its segments so far.
fn before<'a>(context: &Context<'a>) -> Option<(&'a Path, &'a [Segment])> {
    let node = context.node.filter(|_| context.after == Some('/'))?;
    let targets = node.targets().iter().filter_map(|it| if let Target::Path(path) = it { Some(path) } else { None });
    let (label, path) = labelled(node);
    let path = targets.chain(label).chain(path).take_while(|path| path.columns.start < context.start).last()?;
    Some((path, &path.segments[..path.segments.partition_point(|it| it.columns().end < context.start)]))
}

fn labelled(node: Node<'_>) -> (Option<&Path>, Option<&Path>) {
    match &node.statement.body {
        Body::Labelled { label, path } => (label.as_ref(), path.as_ref()),
        _ => (None, None),
    }
}

fn parent_kinds(kind: Kind) -> EnumSet<Kind> {
    if Kind::FINDINGS.contains(kind) { Kind::FINDINGS | Kind::Group } else { kind | Kind::Values }
}
