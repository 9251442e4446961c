//! A number with no unit fits many scales, so the words around it must say what it measures.

use crate::ontology::Flag;
use crate::parser::{Model, Tree};
use crate::terms::Meaning;
use crate::text::Cells;

/// How many terms may stand between a number with no unit and its head.
const FURTHEST_NUMBER: usize = 24;

impl Model {
    /// The number at `at` has no unit, and a word between it and the head names something else that it may measure:
    /// "ожирение, ТТГ 1,78".
    pub(crate) fn measures_other(&self, text: &str, tree: &Tree, head: usize, at: usize) -> bool {
        let (terms, clause) = (&tree.terms, tree.terms[at].clause);
        if terms[at].quantity.as_ref().is_none_or(|it| it.unit.is_some() || it.over.is_some()) {
            return false;
        }
        let (between, is_apart) = (head.min(at) + 1..head.max(at), terms[head].clause != clause);
        let is_preposition = |it: usize| matches!(terms[it].meaning, Meaning::Preposition(_));
        let is_light = |it: usize| is_preposition(it) || terms[it].meaning == Meaning::Filler;
        // A preposition ties it to the head, unless its clause has a subject of its own: "по ВАШ 5", but "норма до 5".
        let mut before = (0..at).rev().take(FURTHEST_NUMBER).take_while(|&it| terms[it].clause == clause);
        let is_tied = at > 0 && is_preposition(at - 1) && (!is_apart || before.all(is_light));
        let is_measure = |it: usize| {
            let (term, grammar) = (&terms[it], terms[it].grammar);
            let is_capitalised = || tree.tokens[term.head as usize].text(text).starts_with(char::is_uppercase);
            // Where any word can be a noun, it may be a verb: "temperature reached 102".
            let is_name = || grammar.noun != Cells::ALL || is_capitalised() || is_apart && it + 1 == at;
            let is_foreign = matches!(term.meaning, Meaning::Unknown | Meaning::Cue) && grammar.is_noun();
            let is_neutral = |finding| self.rules.fit(finding).flags.contains(Flag::Neutral);
            !is_preposition(it - 1)
                && (is_foreign && !is_tied && is_name() || is_apart && self.finding_in(term).is_some_and(is_neutral))
        };
        between.len() > FURTHEST_NUMBER || between.into_iter().any(is_measure)
    }
}
