//! The reader of our own format: an outline to declarations.

use std::sync::Arc;

use super::{Declaration, Flag, Kind, Label, Numeric, Reference, Relation, Site};
use crate::syntax::{Body, Diagnostic, Key, Keyword, Name, Node, Outline, Path, Target};

/// The declarations of a file, each after the one that it is nested in.
pub fn read(outline: &Outline, problems: &mut Vec<Diagnostic>) -> Vec<Site> {
    let mut sites = Vec::new();
    let top = outline.roots().filter(|node| node.keyword().is_some_and(|keyword| keyword.fits_under(None)));
    let mut pending: Vec<(Node, Option<u32>)> = top.map(|node| (node, None)).collect();
    pending.reverse();
    while let Some((node, parent)) = pending.pop() {
        let Some(declaration) = declaration(node, problems) else { continue };
        let first = pending.len();
        pending.extend(node.fields().map(|(_, child)| (child, Some(sites.len() as u32))));
        pending[first..].reverse();
        sites.push(Site { file: outline.file, line: node.line, parent, declaration: Arc::new(declaration) });
    }
    sites
}

/// Takes over the declarations before and after an edit, whose words have been analysed already.
pub fn keep_unchanged(new: &mut [Site], old: &[Site]) {
    let keep = |(new, old): (&mut Site, &Site)| {
        (new.declaration == old.declaration).then(|| new.declaration = Arc::clone(&old.declaration))
    };
    let before = new.iter_mut().zip(old).map_while(keep).count();
    new[before..].iter_mut().rev().zip(old.iter().rev()).map_while(keep).for_each(drop);
}

/// Each name that was changed, with its new key. `None` if they differ in more than names, synonyms, and what is only
/// printed.
pub fn renamings(old: &[Site], new: &[Site]) -> Option<Vec<(Key, Key)>> {
    let mut renamings = Vec::new();
    let mut is_alike = |(old, new): (&Site, &Site)| {
        let Declaration { kind, name, id, numeric, flags, references, synonyms: _, codes: _, definition: _, role: _ } =
            &*old.declaration;
        let other = &*new.declaration;
        renamings.extend((name.text != other.name.text).then_some((name.key, other.name.key)));
        (old.parent, kind, id, flags) == (new.parent, &other.kind, &other.id, &other.flags)
            && (numeric, references) == (&other.numeric, &other.references)
    };
    (old.len() == new.len() && old.iter().zip(new).all(&mut is_alike)).then_some(renamings)
}

fn declaration(node: Node, problems: &mut Vec<Diagnostic>) -> Option<Declaration> {
    let kind = match node.keyword()? {
        Keyword::Group => Kind::Group,
        Keyword::Symptom => Kind::Symptom,
        Keyword::Factor => Kind::Factor,
        Keyword::Disease => Kind::Disease,
        Keyword::Characteristic => Kind::Characteristic,
        Keyword::Values => Kind::Values,
        Keyword::Value | Keyword::Normal => Kind::Value,
        Keyword::Number => Kind::Number,
        _ => return None,
    };
    let mut declaration = Declaration::new(kind, Label::of(node.name()?, 0));
    let label = |at: Node, name: &Name| Label::of(name, at.line - node.line);
    declaration.synonyms = node.synonyms().map(|(at, name)| label(at, name)).collect();
    match node.keyword()? {
        Keyword::Normal => declaration.flags |= Flag::Normal,
        Keyword::Number => declaration.numeric = Some(numeric(node, problems)?),
        _ => {}
    }
    for (keyword, field) in node.fields() {
        let text = || field.name().map(|name| name.text.clone());
        let mut refer = |relation: &dyn Fn() -> Relation| {
            let paths = paths(field, problems).into_iter();
            let path = |names: Vec<&Name>| names.into_iter().map(|name| label(field, name)).collect();
            declaration.references.extend(paths.map(|names| Reference { relation: relation(), path: path(names) }));
        };
        match keyword {
            Keyword::Is => refer(&|| Relation::Is),
            Keyword::Use => refer(&|| Relation::Use),
            Keyword::Implies => {
                let Body::Labelled { label: path, .. } = &field.statement.body else { continue };
                let name = path.as_ref().and_then(|path| path.segments.last()?.name());
                refer(&|| Relation::Implies { characteristic: name.map(|name| Box::new(label(field, name))) });
            }
            Keyword::Deprecated => {
                refer(&|| Relation::ReplacedBy);
                declaration.flags |= Flag::Deprecated;
            }
            Keyword::Code => declaration.codes.extend(field.name().map(|name| label(field, name))),
            Keyword::Definition => declaration.definition = text(),
            Keyword::Role => declaration.role = text(),
            Keyword::Interval => declaration.numeric = numeric(field, problems),
            Keyword::Neutral => declaration.flags |= Flag::Neutral,
            Keyword::Required => declaration.flags |= Flag::Required,
            _ => {}
        }
    }
    Some(declaration)
}

fn numeric(node: Node, problems: &mut Vec<Diagnostic>) -> Option<Box<Numeric>> {
    let name = node.name()?;
    let report =
        |error: super::NumericError| Diagnostic::new("bad-range", node.place(&name.columns), error.to_string());
    name.text.parse().map(Box::new).map_err(|error| problems.push(report(error))).ok()
}

/// The paths on a line, which must name concepts and not match them.
fn paths<'a>(field: Node<'a>, problems: &mut Vec<Diagnostic>) -> Vec<Vec<&'a Name>> {
    let names = |path: &'a Path| path.segments.iter().map(|segment| segment.name()).collect::<Option<Vec<_>>>();
    let written: Vec<_> = match &field.statement.body {
        Body::Labelled { path, .. } => path.iter().map(|path| (names(path), path.columns.clone())).collect(),
        _ => (field.targets().iter())
            .map(|target| (if let Target::Path(path) = target { names(path) } else { None }, target.columns()))
            .collect(),
    };
    for (_, columns) in written.iter().filter(|(names, _)| names.is_none()) {
        problems.push(Diagnostic::new(
            "syntax",
            field.place(columns),
            "a path is needed here; only rules take patterns",
        ));
    }
    written.into_iter().filter_map(|(names, _)| names).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::FileId;

    #[test]
    fn only_names_and_labels_may_differ_in_a_renaming() {
        let sites = |text: &str| read(&Outline::new(FileId(0), &text.into(), false), &mut Vec::new());
        let renamed = |text| renamings(&sites("group A\n  symptom B = c\n"), &sites(text));
        assert_eq!(renamed("# a\ngroup A # b\n\n  symptom B = c\n> b\n  B"), Some(vec![]));
        assert_eq!(renamed("group A\n  symptom B = c | d\n"), Some(vec![]));
        assert_eq!(renamed("group A\n> b\n  symptom B = c\n"), None);
        assert_eq!(renamed("group A\n  symptom D = c\n"), Some(vec![(Key::of("B"), Key::of("D"))]));
    }
}
