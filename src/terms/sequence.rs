//! From matches to terms: what each one means, and the clause and the sentence that it is in.

use super::atom::{Atom, Boundary, Class};
use super::inquiry::Inquiry;
use super::lexicon::{Lexicon, Sense};
use super::matching::{Match, one};
use super::quantity::{Read, Reader};
use super::{CueMatch, Meaning, Term, nested};
use crate::ontology::Concepts;
use crate::rules::CueRole;
use crate::text::{Grammar, Pos, Token};

/// No quantity has more parts than this.
const LONGEST_QUANTITY: usize = 14;

/// Replaces what `terms` holds.
pub fn terms(
    lexicon: &Inquiry,
    text: &str,
    tokens: &[Token],
    atoms: &[Atom],
    matches: &[Match],
    cues: &[CueMatch],
    terms: &mut Vec<Term>,
) {
    terms.clear();
    terms.reserve(matches.len());
    let (mut at, mut boundary, mut clause, mut sentence) = (0, Boundary::None, 0, 0);
    let mut cues =
        cues.iter().filter(|it| matches!(it.role, CueRole::Before | CueRole::After | CueRole::Until)).peekable();
    while let Some(found) = matches.get(at) {
        let first = &atoms[found.own.start as usize];
        boundary = boundary.max(first.boundary);
        if first.is_sign() && found.senses.is_empty() {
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
        // Unlike `push`, this builds the term in its place.
        terms.resize_with(terms.len() + 1, || unknown(&atoms[found.head as usize], clause, sentence));
        let [.., term] = &mut terms[..] else { break };
        let numeric = define(term, lexicon, &found.senses) || first.class == Class::Number;
        if found.atoms.len() > 1 {
            widen(term, lexicon, atoms, found);
        }
        let quantity = numeric.then(|| {
            let same_line = |it: &&Match| atoms[it.own.start as usize].boundary != Boundary::Sentence;
            let rest =
                &matches[at..=at + matches[at + 1..].iter().take(LONGEST_QUANTITY).take_while(same_line).count()];
            Reader { lexicon, text, tokens, atoms, rest }.read()
        });
        match quantity.flatten().filter(|read| !read.quantity.bare || !read.concepts.is_empty()) {
            Some(read) => {
                at += read.length;
                quantify(term, read, atoms, &matches[at - 1]);
            }
            None => at += 1,
        }
        while cues.next_if(|cue| cue.tokens.end <= term.own.start).is_some() {}
        // A filler that can end a scope is still a filler to the parser.
        let claims = |cue: &CueMatch| {
            term.meaning == Meaning::Unknown || term.meaning == Meaning::Filler && cue.role != CueRole::Until
        };
        if cues.peek().is_some_and(|cue| cue.tokens.contains(&term.own.start) && claims(cue)) {
            term.meaning = Meaning::Cue;
        }
    }
}

/// An atom as a term that means nothing yet.
fn unknown(atom: &Atom, clause: u32, sentence: u32) -> Term {
    Term {
        meaning: Meaning::Unknown,
        concepts: Concepts::new(),
        concept: None,
        qualifiers: Concepts::new(),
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

/// Gives the term its meaning, and says whether a quantity may begin with it.
fn define(term: &mut Term, lexicon: &Lexicon, senses: &[Sense]) -> bool {
    let pos = term.grammar.pos;
    let (mut conjoins, mut numeric) = (false, false);
    let mut fills = pos.is_subset(Pos::Det | Pos::Aux | Pos::Pron | Pos::Part) && !pos.is_empty();
    let mut preposition = None;
    for &sense in senses {
        match sense {
            Sense::Concept(concept) => term.concepts.push(concept),
            Sense::Preposition(index) => preposition = preposition.or(Some(lexicon.prepositions[index as usize])),
            Sense::Conjunction => conjoins = true,
            Sense::Filler => fills = true,
            Sense::Unit(_) | Sense::Numeral(_) | Sense::Bound(_) => numeric = true,
            Sense::Cue(..) => {}
        }
    }
    term.meaning = match preposition {
        Some(key) => {
            term.concepts.clear();
            Meaning::Preposition(key)
        }
        None if !term.concepts.is_empty() => Meaning::Concept,
        None if conjoins => Meaning::Conjunction,
        None if fills => Meaning::Filler,
        None => Meaning::Unknown,
    };
    numeric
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

fn quantify(term: &mut Term, read: Read, atoms: &[Atom], last: &Match) {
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
    term.concepts.extend(read.concepts);
    term.quantity = Some(Box::new(read.quantity));
}
