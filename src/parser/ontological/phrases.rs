//! What can be told of each term from its neighbours alone, before anything is linked.

use crate::ontology::{ConceptId, Flag, Kind};
use crate::parser::{Model, PerTerm, Reason};
use crate::rules::{Action, Preposition, Rule, Via};
use crate::syntax::Key;
use crate::terms::{Meaning, Term};
use crate::text::{Case, Cells, Pos};

#[derive(Clone, Copy, Debug, Default)]
pub struct Phrase {
    /// The preposition that stands before it, or before its attributes.
    pub preposition: Option<usize>,
    /// The term before it in what may be a list: only commas, conjunctions and modifiers stand between.
    pub follows: Option<usize>,
    /// The noun in the same clause that it is an attribute of.
    pub noun: Option<usize>,
    /// The finding that it names, unless its preposition makes it the circumstance of another.
    pub finding: Option<ConceptId>,
    /// Its clause began with something else than a complaint: an unknown noun or verb, and no finding since.
    pub estranged: bool,
}

/// How many attributes a noun can have.
const MOST_ATTRIBUTES: usize = 6;

/// Adds one for each term to `phrases`, which is empty.
pub fn read(model: &Model, terms: &[Term], phrases: &mut PerTerm<Phrase>) {
    let (mut preposition, mut follows, mut listed_with) = (None, None::<usize>, None);
    for (at, term) in terms.iter().enumerate() {
        if at > 0 && term.sentence != terms[at - 1].sentence {
            (preposition, follows, listed_with) = (None, None, None);
        }
        phrases.push(Phrase { preposition, follows, noun: noun_of(model, terms, at), ..Phrase::default() });
        let phrases = &mut phrases[..];
        match term.meaning {
            // In "на фоне по утрам" the last one counts, and in "по ВАШ до 7" the first.
            Meaning::Preposition(_)
                if preposition.is_some() && terms.get(at + 1).is_some_and(|next| next.quantity.is_some()) => {}
            Meaning::Preposition(_) => preposition = Some(at),
            Meaning::Unknown if term.grammar.pos.contains(Pos::Adp) => preposition = Some(at),
            Meaning::Conjunction | Meaning::Filler => {}
            // An adverb takes no preposition: "на периодически головные боли".
            Meaning::Concept
                if preposition.is_some() && term.grammar.pos.contains(Pos::Adv) && term.grammar.likely.is_empty() =>
            {
                phrases[at].preposition = None;
            }
            Meaning::Cue => (preposition, follows) = (None, None),
            Meaning::Unknown
                if phrases[at].noun.is_some() || !term.grammar.is_noun() && !term.grammar.pos.contains(Pos::Verb) => {}
            Meaning::Unknown | Meaning::Concept => {
                let continues = preposition.is_none() && follows.is_some_and(|last| continues_list(terms, last, at));
                listed_with = if continues {
                    listed_with
                } else {
                    preposition.or(listed_with.filter(|_| phrases[at].noun.is_some()))
                };
                let governor = || key_of(terms, preposition.or(listed_with.filter(|_| continues)));
                let introduced =
                    || follows.is_some_and(|last| model.concept_in(&terms[last], Kind::Characteristic).is_some());
                phrases[at].finding =
                    model.finding_in(term).filter(|_| !is_circumstance(model, term, governor(), introduced));
                follows = Some(at);
                if phrases[at].noun.is_none() || phrases[at].finding.is_some() {
                    preposition = None;
                }
            }
        }
    }
    for at in (0..terms.len()).rev() {
        // "burning" is a finding, but not in "burning pain".
        let owner = phrases[at].noun.and_then(|noun| phrases[noun].finding).filter(|_| phrases[at].finding.is_some());
        if owner.is_some_and(|owner| model.membership(owner, &terms[at], Reason::Agreement, |_, _| true).is_some()) {
            phrases[at].finding = None;
        }
    }
    estrange(model, terms, phrases);
}

pub fn key_of(terms: &[Term], preposition: Option<usize>) -> Option<Key> {
    preposition.map(|at| if let Meaning::Preposition(key) = terms[at].meaning { key } else { Key::exact("") })
}

fn noun_of(model: &Model, terms: &[Term], at: usize) -> Option<usize> {
    let term = &terms[at];
    if !(term.grammar.is_adjective() & matches!(term.meaning, Meaning::Concept | Meaning::Unknown)) {
        return None;
    }
    let mut noun = None;
    for (next, other) in terms.iter().enumerate().skip(at + 1).take(MOST_ATTRIBUTES) {
        let lists = matches!(other.meaning, Meaning::Conjunction | Meaning::Filler)
            && noun.is_none()
            && !term.grammar.is_noun();
        let content = matches!(other.meaning, Meaning::Concept | Meaning::Unknown);
        // "pain in the hand radiating" has no "hand radiation".
        let predicate = term.grammar.noun == Cells::ALL && model.concept_in(other, Kind::Characteristic).is_some();
        if other.clause != term.clause || !lists && !content || predicate {
            break;
        }
        if content && term.grammar.agrees_with(other.grammar) {
            noun = Some(next);
        }
        if content && !other.grammar.adjective.meets(term.grammar.adjective) && !other.grammar.cells().is_empty() {
            break;
        }
        // Where any noun can be an attribute, an unknown word after a term is more likely a verb than its noun.
        let is_last = terms.get(next + 1).is_none_or(|after| after.meaning != Meaning::Concept);
        // A word that is nothing but a finding ends the phrase: "dull chest pain radiating".
        let is_finding = || noun == Some(next) && other.concepts.iter().all(|&it| model.rules.fit(it).is_finding);
        if other.meaning == Meaning::Concept && noun.is_some() && (is_last || is_finding()) {
            break;
        }
    }
    noun.filter(|&noun| {
        terms[noun].meaning == Meaning::Concept || !term.grammar.is_noun() || term.meaning == Meaning::Unknown
    })
}

/// It is in the case of the term before it, and that is not a case in which a new complaint could begin.
pub fn continues_list(terms: &[Term], last: usize, at: usize) -> bool {
    let (last, term) = (&terms[last], &terms[at]);
    if term.grammar.likely == Cells::ALL {
        return last.clause == term.clause && terms[at - 1].meaning == Meaning::Conjunction;
    }
    let direct = term.grammar.likely.has(Case::Nom) || term.grammar.likely.has(Case::Acc);
    term.grammar.likely.any_gender().meets(last.grammar.cells()) && !direct
}

/// Some rule makes a value of the term after this preposition, as in "при кашле", and none a complaint. The first
/// is enough if a characteristic has `introduced` the term: "worse on coughing".
fn is_circumstance(model: &Model, term: &Term, preposition: Option<Key>, introduced: impl Fn() -> bool) -> bool {
    let rules = &*model.rules;
    let fits = || term.concepts.iter().map(|&concept| rules.fit(concept));
    let applies = |rule: &&Rule| {
        let named = |via: &Via| {
            via.preposition != Preposition::Any && via.takes(preposition) && via.governs(term.grammar.cells())
        };
        rule.action == Action::Attach && rule.via.iter().any(named)
    };
    let makes_value = || {
        fits().flat_map(|fit| {
            fit.tails.iter().map(|id| &rules[id]).filter(applies).map(|rule| rule.filed_as.is_some() || !fit.is_finding)
        })
    };
    // A neutral word that is a value too names a function only as a subject: "приступы", but "боли приступами".
    let neutral = fits().any(|fit| fit.flags.contains(Flag::Neutral));
    let oblique = neutral && !term.grammar.likely.has(Case::Nom) && fits().any(|fit| !fit.slots.is_empty());
    oblique
        || preposition.is_some()
            && makes_value().any(|it| it)
            && (neutral || introduced() || makes_value().all(|it| it))
}

/// "Принимает конкор утром" says nothing of the complaint before it.
fn estrange(model: &Model, terms: &[Term], phrases: &mut [Phrase]) {
    let (mut estranged, mut settled, mut sentence_has_finding) = (false, false, false);
    for (at, term) in terms.iter().enumerate() {
        let (before, phrase, grammar) = (&terms[at.saturating_sub(1)], phrases[at], term.grammar);
        let (opens_sentence, opens_clause) = (before.sentence != term.sentence, before.clause != term.clause);
        let (is_finding, is_concept) = (phrase.finding.is_some(), matches!(term.meaning, Meaning::Concept));
        // A sentence with no complaint in it cuts off those after it as well.
        estranged &= !(is_finding | opens_clause & sentence_has_finding);
        settled = settled & !opens_clause | is_finding;
        sentence_has_finding = sentence_has_finding & !opens_sentence | is_finding;
        phrases[at].estranged = estranged;
        // A trigger or a time that is the subject of its clause is no value: "Менопауза 12 лет".
        let may_be_subject = (opens_sentence | (at == 0)) & is_concept & grammar.likely.has(Case::Nom);
        let is_subject = || {
            !grammar.is_adjective()
                && grammar.likely != Cells::ALL
                && term.quantity.is_none()
                && model.concept_in(term, Kind::Value).is_some()
        };
        let is_free = !settled & phrase.preposition.is_none() & phrase.noun.is_none();
        let is_content = grammar.is_noun() | grammar.pos.contains(Pos::Verb);
        if is_free & is_content & (matches!(term.meaning, Meaning::Unknown) | may_be_subject) {
            estranged |=
                (!is_concept || is_subject()) && !phrase.follows.is_some_and(|it| continues_list(terms, it, at));
        }
        settled |= is_concept & model.concept_in(term, Kind::Group).is_none();
    }
}
