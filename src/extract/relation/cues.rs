//! The `match` lines of `cue` rules. What they label counts as if the rule listed it in the field of that name.

use itertools::Itertools;

use super::local::Sentence;
use super::view::{Memo, View};
use super::{Extractor, marks};
use crate::extract::Finding;
use crate::parser::{Model, Tree};
use crate::rules::extract::{Class, Marks, PatternPlace, Purpose};
use crate::rules::{CueId, CueRole, Reach, Status};
use crate::terms::{CueMatch, Meaning};

impl Extractor {
    pub(in crate::extract) fn add_cues(&mut self, model: &Model, text: &str, tree: &mut Tree) {
        marks::fill(&model.rules.screen, tree, &mut self.marks);
        self.present = self.marks.iter().fold(model.rules.screen.class(Class::Finding), |all, it| all | it);
        let giving = model.rules.screen.patterns(Purpose::Cues, self.present);
        if giving.is_empty() && !tree.cues.iter().any(|it| it.role.gives_status()) {
            return;
        }
        let shaping = model.rules.screen.patterns(Purpose::Scopes, self.present);
        if giving.is_empty() && shaping.iter().all(|&it| is_idle(model, it, tree.cues.iter())) {
            return;
        }
        let findings = mentioned(model, tree);
        let memo = Some(&Memo::new());
        let found = self.matches(
            View { model, text, tree, findings: &findings, verdicts: &[], memo },
            giving.into_iter().chain(shaping),
        );
        // An unknown word in a cue is no member of a list.
        for cue in found.iter().filter(|it| matches!(it.role, CueRole::Before | CueRole::After)) {
            let first = tree.next_term(cue.tokens.start);
            let own = tree.terms[first..].iter_mut().take_while(|term| term.own.start < cue.tokens.end);
            own.filter(|term| term.meaning == Meaning::Unknown).for_each(|term| term.meaning = Meaning::Cue);
        }
        tree.cues.extend(found);
        tree.cues.sort_by_key(|cue| cue.tokens.start);
    }

    fn matches(&mut self, view: View, patterns: impl Iterator<Item = PatternPlace>) -> Vec<CueMatch> {
        marks::add_findings(view, &mut self.marks);
        let (marks, mut found) = (&self.marks, Vec::new());
        let (sentences, record) = (marks::sentences(view, marks).collect_vec(), [(0..marks.len(), Marks::MAX)]);
        for place in patterns {
            if is_idle(view.model, place, view.tree.cues.iter().chain(&found)) {
                continue;
            }
            let cue = CueId(place.rule);
            let rule = &view.model.rules[cue];
            let pattern = &rule.patterns[place.index as usize];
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

/// The pattern gives no status, and none of the `cues` gives one that it could bound or take away.
fn is_idle<'a>(model: &Model, place: PatternPlace, cues: impl Iterator<Item = &'a CueMatch>) -> bool {
    let rule = &model.rules[CueId(place.rule)];
    let roles = || CueRole::all_of(&rule.patterns[place.index as usize]);
    let is_concerned = |it: &CueMatch| {
        it.cue.0 == place.rule || model.rules[it.cue].status == rule.status && !roles().all(CueRole::bounds)
    };
    !roles().any(CueRole::gives_status) && !cues.filter(|it| it.role.gives_status()).any(is_concerned)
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
