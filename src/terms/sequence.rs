//! From matches to terms: what each one means, and the clause and the sentence that it is in.

use super::atom::{Atom, Boundary, Class};
use super::definition::Definition;
use super::forms::Forms;
use super::inquiry::Inquiry;
use super::lexicon::Lexicon;
use super::matching::{Match, one};
use super::quantity::{Read, Reader};
use super::{CueMatch, Meaning, Term, nested};
use crate::ontology::NO_CONCEPTS;
use crate::rules::CueRole;
use crate::text::{Grammar, Pos, Token};

/// No quantity has more parts than this.
const LONGEST_QUANTITY: usize = 14;

/// Replaces what `terms` holds.
pub fn terms(
    lexicon: &Inquiry,
    forms: &Forms,
    text: &str,
    tokens: &[Token],
    atoms: &[Atom],
    matches: &[Match],
    terms: &mut Vec<Term>,
) {
    terms.clear();
    terms.reserve(matches.len());
    let (mut at, mut boundary, mut clause, mut sentence) = (0, Boundary::None, 0, 0);
    while let Some(found) = matches.get(at) {
        let first = &atoms[found.own.start as usize];
        boundary = boundary.max(first.boundary);
        if first.is_sign() & found.senses.is_empty() {
            if let Class::Sign(sign) | Class::Doubtful(sign) = first.class {
                boundary = boundary.max(sign);
            }
            at += 1;
            continue;
        }
        if first.may_begin_clause && terms.last().is_some_and(|last| last.meaning == Meaning::Concept) {
            boundary = boundary.max(Boundary::Clause);
        }
        clause += u32::from(boundary >= Boundary::Clause);
        sentence += u32::from(boundary == Boundary::Sentence);
        boundary = Boundary::None;
        let (head, of_phrase) = (&atoms[found.head as usize], found.atoms.len() > 1);
        let definition = if of_phrase {
            &Definition::new(lexicon, &found.senses, first, head)
        } else {
            &forms.alone(head).definition
        };
        // Unlike `push`, this builds the term in its place.
        terms.resize_with(terms.len() + 1, || single(head, definition, clause, sentence));
        let [.., term] = &mut terms[..] else { break };
        if of_phrase {
            widen(term, lexicon, atoms, found);
        }
        let quantity = definition.may_begin_quantity.then(|| {
            let same_line = |it: &&Match| atoms[it.own.start as usize].boundary != Boundary::Sentence;
            let rest =
                &matches[at..=at + matches[at + 1..].iter().take(LONGEST_QUANTITY).take_while(same_line).count()];
            Reader { lexicon, text, tokens, atoms, rest }.read()
        });
        match quantity.flatten().filter(|read| !read.quantity.bare || !read.concepts.is_empty()) {
            Some(read) => {
                at += read.length;
                quantify(term, lexicon, read, atoms, &matches[at - 1]);
            }
            None => at += 1,
        }
    }
}

/// A word of a cue that means nothing else is no unknown word. Where cues overlap, the first counts.
pub fn mark_cues(cues: &[CueMatch], terms: &mut [Term]) {
    let mut reached = 0;
    for cue in cues
        .iter()
        .filter(|it| matches!(it.role, CueRole::Before | CueRole::After | CueRole::Until | CueRole::Contrast))
    {
        let first = terms.partition_point(|term| term.own.start < cue.tokens.start.max(reached));
        for term in terms[first..].iter_mut().take_while(|term| term.own.start < cue.tokens.end) {
            // A filler that can end a scope is still a filler to the parser.
            if term.meaning == Meaning::Unknown || term.meaning == Meaning::Filler && cue.role.gives_status() {
                term.meaning = Meaning::Cue;
            }
        }
        reached = cue.tokens.end.max(reached);
    }
}

/// A term of one atom.
fn single(atom: &Atom, definition: &Definition, clause: u32, sentence: u32) -> Term {
    Term {
        meaning: definition.meaning,
        concepts: definition.concepts.clone(),
        kinds: definition.kinds,
        concept: None,
        qualifiers: NO_CONCEPTS,
        nested: Vec::new(),
        quantity: None,
        tokens: one(atom.token),
        own: atom.token..atom.token + 1,
        head: atom.token,
        grammar: atom.grammar,
        repair: atom.repair,
        clause,
        sentence,
    }
}

/// Extends the term from its head to all the words of its match.
fn widen(term: &mut Term, lexicon: &Lexicon, atoms: &[Atom], found: &Match) {
    term.nested = nested::find(lexicon, atoms, found);
    term.tokens = found.tokens(atoms);
    term.own = atoms[found.own.start as usize].token..atoms[found.own.end as usize - 1].token + 1;
    for &at in &found.atoms {
        let atom = &atoms[at as usize];
        term.repair = term.repair.max(atom.repair);
        if at < found.head {
            term.grammar = term.grammar.after(atom.grammar);
        }
    }
}

fn quantify(term: &mut Term, lexicon: &Lexicon, read: Read, atoms: &[Atom], last: &Match) {
    // A unit alone may be a value too: "днём", "неделя".
    if !read.quantity.bare {
        term.concepts.clear();
        term.grammar = Grammar { pos: Pos::Num.into(), ..Grammar::default() };
        term.own.end = atoms[last.own.end as usize - 1].token + 1;
        term.tokens = term.own.clone().collect();
        if read.quantity.unit.is_some() {
            term.head = atoms[last.head as usize].token;
        }
    }
    term.meaning = Meaning::Concept;
    term.kinds |= lexicon.kinds_of(&read.concepts);
    match term.concepts.is_empty() {
        true => term.concepts = read.concepts,
        false => term.concepts.extend(read.concepts),
    }
    term.quantity = Some(Box::new(read.quantity));
}
