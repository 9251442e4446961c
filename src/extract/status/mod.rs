//! The scope of cues: which findings a word such as "no" covers.

mod backward;
mod contrast;
mod form;
mod forward;
mod heading;
mod layout;
mod list;
mod scope;

use rustc_hash::FxHashSet;

use self::scope::Scope;
use crate::parser::{Link, Model, Tree};
use crate::rules::{CueRole, Status};

/// What the cues say of a term.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verdict {
    pub status: Status,
    pub cue: Option<usize>,
    /// It is a value or a characteristic that is denied, as in "без иррадиации", while its finding stands.
    pub denies_value: bool,
}

/// One for each term, or none at all if the text has no cue.
pub fn verdicts(model: &Model, text: &str, tree: &Tree, own: &[Option<&Link>]) -> Vec<Verdict> {
    let mut order: Vec<usize> = (0..tree.cues.len()).filter(|&at| tree.cues[at].role.gives_status()).collect();
    if order.is_empty() {
        return Vec::new();
    }
    // A word that can stand on either side is tried after its finding first: "тошноты нет рвота была".
    order.sort_by_key(|&at| (tree.cues[at].tokens.start, tree.cues[at].role.looks_ahead()));
    let mut verdicts = vec![Verdict::default(); tree.terms.len()];
    let (mut spent, excepted) = (None, excepted(model, tree));
    order.retain(|&at| !excepted.contains(&(tree.cues[at].tokens.start, model.rules[tree.cues[at].cue].status)));
    for index in order {
        let (cue, scope) = (&tree.cues[index], Scope::new(model, text, tree, own, index));
        let covered = match cue.role {
            CueRole::Before if spent != Some(&cue.tokens) => scope.following(),
            CueRole::Leading if spent != Some(&cue.tokens) && scope.leads_clause() => scope.following(),
            CueRole::After if !scope.yields() => scope.preceding(),
            CueRole::Answer if scope.is_answer => scope.preceding(),
            CueRole::Within => scope.tree.term_at(cue.tokens.start).into_iter().collect(),
            _ => continue,
        };
        let is_used = !covered.is_empty() || scope.is_answer && scope.ends_line();
        if is_used && !cue.role.looks_ahead() && !scope.joins_findings() {
            spent = Some(&cue.tokens);
        }
        let status = scope.rule.status;
        for at in covered {
            if !scope.is_finding(at) {
                verdicts[at].denies_value |= scope.denies();
            } else if let Some(values) = scope.opposed_values(at) {
                values.into_iter().for_each(|value| verdicts[value].denies_value = true);
            } else if status > verdicts[at].status && !excepted.contains(&(tree.terms[at].own.start, status)) {
                (verdicts[at].status, verdicts[at].cue) = (status, Some(index));
            }
        }
    }
    verdicts
}

/// Each token of an `except`, with the status that is neither given nor taken there.
fn excepted(model: &Model, tree: &Tree) -> FxHashSet<(u32, Status)> {
    let excepts = tree.cues.iter().filter(|it| it.role == CueRole::Except);
    excepts.flat_map(|it| it.tokens.clone().map(|token| (token, model.rules[it.cue].status))).collect()
}
