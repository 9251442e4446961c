//! The bits of the screen that each token of a text has.

use super::view::View;
use crate::parser::Tree;
use crate::rules::extract::{Class, Marks, Screen};

/// Fills `marks` with each token's own, and those of the terms and cues that begin at it.
pub fn fill(screen: &Screen, tree: &Tree, marks: &mut Vec<Marks>) {
    marks.clone_from(&tree.marks);
    for term in &tree.terms {
        let class = Class::of_term(term).map_or(0, |class| screen.class(class));
        marks[term.own.start as usize] |= term.concepts.iter().fold(class, |marks, &it| marks | screen.concept(it));
    }
    for cue in tree.cues.iter().filter(|it| it.role.gives_status()) {
        marks[cue.tokens.start as usize] |= screen.cue(cue.cue).1;
    }
}

pub fn add_findings(view: View, marks: &mut [Marks]) {
    let screen = &*view.model.rules.screen;
    for finding in view.findings {
        marks[view.tree.terms[finding.term].own.start as usize] |= screen.class(Class::Finding);
    }
}

/// The tokens of each sentence, and all their marks together.
pub fn sentences(view: View, marks: &[Marks]) -> impl Iterator<Item = (std::ops::Range<usize>, Marks)> {
    let firsts = view.tree.terms.chunk_by(|a, b| a.sentence == b.sentence).map(|terms| terms[0].own.start as usize);
    let ends = firsts.skip(1).chain((!view.tree.terms.is_empty()).then_some(marks.len()));
    let ranges = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    ranges.map(|tokens| (tokens.clone(), marks[tokens].iter().fold(0, |all, it| all | it)))
}
