//! The colours that a grammar can't give: a sample's words by what they were taken for, and declared names by kind.

use itertools::Itertools;

use super::SymbolKind;
use crate::extract::Analysis;
use crate::extract::TermKind;
use crate::parser::Model;
use crate::project::Snapshot;
use crate::syntax::{FileId, Sample, Span};
use crate::terms::Meaning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Group,
    Finding,
    Characteristic,
    /// With the number of its role, in the order in which the ontology declares roles.
    Value(usize),
    Cue,
    Unknown,
}

/// In order, and none overlaps another.
pub fn colours(snapshot: &Snapshot, file: FileId) -> Vec<(Span, Colour)> {
    let sites = snapshot.files().flat_map(|file| &file.sites);
    let roles = sites.filter_map(|site| site.declaration.role.as_deref()).unique().collect_vec();
    let declared = snapshot.file(file).sites.iter().map(|site| {
        let colour = match SymbolKind::of(site.declaration.kind) {
            SymbolKind::Folder => Colour::Group,
            SymbolKind::Characteristic => Colour::Characteristic,
            SymbolKind::Value => Colour::Value(0),
            _ => Colour::Finding,
        };
        (site.place(site.declaration.name.span).span, colour)
    });
    let words = snapshot.samples(file).flat_map(|(sample, parse)| of_words(snapshot.model(), &roles, sample, parse));
    declared.chain(words).filter(|(span, _)| span.start < span.end).sorted_by_key(|&(span, _)| span).collect()
}

fn of_words(model: &Model, roles: &[&str], sample: &Sample, Analysis { tree, .. }: &Analysis) -> Vec<(Span, Colour)> {
    let mut colours = vec![None; tree.tokens.len()];
    for (term, link) in tree.terms.iter().zip(tree.own_links()) {
        let role = link.and_then(|link| link.holder).map(|holder| model.ontology[holder].role());
        let colour = match TermKind::of(model, term, link) {
            TermKind::Finding => Colour::Finding,
            TermKind::Value => Colour::Value(roles.iter().position(|&it| Some(it) == role).unwrap_or(0)),
            TermKind::Characteristic => Colour::Characteristic,
            TermKind::Group => Colour::Group,
            TermKind::Function if term.meaning == Meaning::Cue => Colour::Cue,
            TermKind::Function => continue,
            TermKind::Unknown => Colour::Unknown,
        };
        term.tokens.iter().for_each(|&token| _ = colours[token as usize].get_or_insert(colour));
    }
    let coloured = tree.tokens.iter().zip(colours);
    coloured.filter_map(|(token, colour)| Some((sample.span_of(token.start..token.end), colour?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::check;

    #[test]
    fn words_are_coloured_by_role() {
        let shown = |snapshot: &Snapshot, at: crate::ide::Position| {
            let text = |span: Span| snapshot.file(at.file).line(span.line)[span.columns()].to_owned();
            colours(snapshot, at.file).iter().map(|&(span, colour)| format!("{} {colour:?}", text(span))).join(", ")
        };
        check(
            "z.onto",
            "symptom Stool\n  role form\n  value Loose\n> loose stool, no ache in\n>> knee wobbles",
            shown,
            "Stool Finding, Loose Value(0), loose Value(1), stool Finding, no Cue, ache Finding, knee Value(0), \
             wobbles Unknown",
        );
    }
}
