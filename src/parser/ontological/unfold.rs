//! "increased pain" speaks of a pain that has been named. Where none has, it names one itself.

use crate::ontology::Kind;
use crate::parser::{Model, Tree};
use crate::terms::Term;
use crate::text::Grammar;

/// How many terms back the finding may have been named.
const LOOK_BACK: usize = 40;

pub fn characteristics(model: &Model, tree: &mut Tree) {
    let folds = |term: &Term| !term.nested.is_empty() && model.concept_in(term, Kind::Characteristic).is_some();
    let terms = &mut tree.terms;
    let Some(first) = terms.iter().position(folds) else { return };
    for mut term in terms.drain(first..).collect::<Vec<_>>() {
        let inner = folds(&term).then(|| term.nested.remove(0)).filter(|inner| {
            let mut sentence = terms.iter().rev().take(LOOK_BACK).take_while(|it| it.sentence == term.sentence);
            let names = |it: &Term| it.concepts.iter().any(|&it| model.ontology.lineage(it).contains(&inner.concept));
            term.own.start < inner.tokens[0] && term.tokens.ends_with(&inner.tokens) && !sentence.any(names)
        });
        let Some(inner) = inner else {
            terms.push(term);
            continue;
        };
        let (start, length) = (inner.tokens[0], term.tokens.len() - inner.tokens.len());
        let concepts = tinyvec::tiny_vec!(_ => inner.concept);
        let finding = Term {
            concepts,
            kinds: model.rules.fit(inner.concept).kind.into(),
            tokens: inner.tokens,
            own: start..term.own.end,
            head: start,
            grammar: Grammar::NOUN,
            ..term.clone()
        };
        term.tokens.truncate(length);
        terms.extend([Term { own: term.own.start..start, head: term.tokens[0], ..term }, finding]);
    }
}
