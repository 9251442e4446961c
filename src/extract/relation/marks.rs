//! The bits of the screen that each token of a text has.

use rustc_hash::FxHashMap;

use super::view::View;
use crate::rules::extract::{Class, Marks};
use crate::syntax::Key;
use crate::terms::REMEMBERED_FORMS;

/// The marks of the forms that have been met.
#[derive(Default)]
pub struct Forms {
    known: FxHashMap<Key, Marks>,
    marks: Vec<Marks>,
}

impl Forms {
    /// For each token, its own marks and those of the terms that begin at it.
    pub fn marks(&mut self, view: View) -> &[Marks] {
        let (rules, screen) = (&view.model.rules, &view.model.rules.screen);
        if self.known.len() >= REMEMBERED_FORMS {
            self.known.clear();
        }
        self.marks.clear();
        self.marks.extend(view.tree.tokens.iter().map(|token| {
            let written = token.text(view.text);
            *self.known.entry(Key::exact(written)).or_insert_with(|| {
                let own = screen.always | screen.word(view.model.language(), written);
                Class::of_token(token.kind, written).fold(own, |marks, class| marks | screen.class(class))
            })
        }));
        let class = |class: Option<Class>| class.map_or(0, |class| screen.class(class));
        for term in &view.tree.terms {
            let concepts =
                term.concepts.iter().map(|&it| screen.concept(it) | class(Class::of_kind(rules.fit(it).kind)));
            self.marks[term.own.start as usize] |= concepts.fold(class(Class::of_term(term)), |marks, it| marks | it);
        }
        for finding in view.findings {
            self.marks[view.tree.terms[finding.term].own.start as usize] |= screen.class(Class::Finding);
        }
        &self.marks
    }
}

/// The tokens of each sentence, and all their marks together.
pub fn sentences(view: View, marks: &[Marks]) -> impl Iterator<Item = (std::ops::Range<usize>, Marks)> {
    let firsts = view.tree.terms.chunk_by(|a, b| a.sentence == b.sentence).map(|terms| terms[0].own.start as usize);
    let ends = firsts.skip(1).chain((!view.tree.terms.is_empty()).then_some(marks.len()));
    let ranges = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    ranges.map(|tokens| (tokens.clone(), marks[tokens].iter().fold(0, |all, it| all | it)))
}
