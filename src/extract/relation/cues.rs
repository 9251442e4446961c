//! The `match` lines of `cue` rules. What they label counts as if the rule listed it in the field of that name.

use itertools::Itertools;

use super::local::Sentence;
use super::view::View;
use super::{Extractor, marks};
use crate::extract::Finding;
use crate::parser::{Model, Tree};
use crate::rules::extract::{Class, Marks, Purpose};
use crate::rules::{CueId, CueRole, Reach, Status};
use crate::terms::{CueMatch, Meaning};

impl Extractor {
    pub(in crate::extract) fn add_cues(&mut self, model: &Model, text: &str, tree: &mut Tree) {
        marks::fill(&model.rules.screen, tree, &mut self.marks);
        self.present = self.marks.iter().fold(model.rules.screen.class(Class::Finding), |all, it| all | it);
        let mut patterns = model.rules.screen.patterns(Purpose::Cues, self.present);
        if patterns.iter().all(|&it| is_idle(model, it, tree.cues.iter())) {
            return;
        }
        // Those that give no status come last, since they are idle unless another has.
        patterns.sort_by_key(|&it| is_idle(model, it, std::iter::empty()));
        let findings = mentioned(model, tree);
        let found = self.matches(View { model, text, tree, findings: &findings }, &patterns);
        // An unknown word in a cue is no member of a list.
        for cue in found.iter().filter(|it| matches!(it.role, CueRole::Before | CueRole::After)) {
            let first = tree.terms.partition_point(|term| term.own.start < cue.tokens.start);
            let own = tree.terms[first..].iter_mut().take_while(|term| term.own.start < cue.tokens.end);
            own.filter(|term| term.meaning == Meaning::Unknown).for_each(|term| term.meaning = Meaning::Cue);
        }
        tree.cues.extend(found);
        tree.cues.sort_by_key(|cue| cue.tokens.start);
    }

    fn matches(&mut self, view: View, patterns: &[(usize, usize)]) -> Vec<CueMatch> {
        marks::add_findings(view, &mut self.marks);
        let (marks, mut found) = (&self.marks, Vec::new());
        let (sentences, record) = (marks::sentences(view, marks).collect_vec(), [(0..marks.len(), Marks::MAX)]);
        for &(cue, index) in patterns {
            if is_idle(view.model, (cue, index), view.tree.cues.iter().chain(&found)) {
                continue;
            }
            let cue = CueId(cue as u32);
            let rule = &view.model.rules[cue];
            let pattern = &rule.patterns[index];
            let stretches = if rule.reach == Reach::Record { &record[..] } else { &sentences };
            for (tokens, present) in stretches.iter().filter(|(_, present)| pattern.needs.are_met(*present)) {
                Sentence::new(view, marks, tokens.clone(), *present).scan(pattern, &mut self.matcher, |matched| {
                    found.extend(matched.captures.iter().filter(|it| !it.span.is_empty()).map(|it| {
                        let (_, role) = CueRole::FIELDS[pattern.roles[it.label.index()]];
                        CueMatch { cue, role, tokens: it.span.start as u32..it.span.end as u32 }
                    }));
                });
            }
        }
        found
    }
}

/// The pattern only bounds the scopes of its rule, and none of the `cues` opens one.
fn is_idle<'a>(model: &Model, (cue, index): (usize, usize), mut cues: impl Iterator<Item = &'a CueMatch>) -> bool {
    model.rules.cues[cue].patterns[index].roles.iter().all(|&role| CueRole::FIELDS[role].1.bounds())
        && !cues.any(|it| it.cue.0 as usize == cue && it.role.gives_status())
}

/// Every term that names a finding, before anything is known of its status.
fn mentioned(model: &Model, tree: &Tree) -> Vec<Finding> {
    let finding = |(term, concept)| Finding {
        term,
        nested: None,
        concept,
        status: Status::Present,
        cue: None,
        values: Vec::new(),
    };
    tree.findings(model, &tree.own_links()).map(finding).collect()
}
