//! From matches to terms: what each one means, and the clause and the sentence that it is in.

use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense};
use super::matching::Match;
use super::quantity::{Read, Reader};
use super::{CueMatch, Meaning, Term, nested};
use crate::ontology::Concepts;
use crate::rules::CueRole;
use crate::text::{Grammar, Pos, Token};

/// No quantity has more parts than this.
const LONGEST_QUANTITY: usize = 14;

pub fn terms(
    lexicon: &Lexicon,
    text: &str,
    tokens: &[Token],
    atoms: &[Atom],
    matches: &[Match],
    cues: &[CueMatch],
) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::with_capacity(matches.len().next_power_of_two());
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
        if terms.last().is_some_and(|last| last.meaning == Meaning::Concept)
            && lexicon.language.morphology().begins_clause(tokens[first.token as usize].text(text), first.grammar)
        {
            boundary = boundary.max(Boundary::Clause);
        }
        clause += u32::from(boundary >= Boundary::Clause);
        sentence += u32::from(boundary == Boundary::Sentence);
        boundary = Boundary::None;
        terms.push(term(lexicon, atoms, found));
        let last = terms.len() - 1;
        let term = &mut terms[last];
        (term.clause, term.sentence) = (clause, sentence);
        let numeric = first.class == Class::Number
            || found.senses.iter().any(|it| matches!(it, Sense::Unit(_) | Sense::Numeral(_) | Sense::Bound(_)));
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
    terms
}

fn term(lexicon: &Lexicon, atoms: &[Atom], found: &Match) -> Term {
    let atom = |at: u32| &atoms[at as usize];
    let (head, mut concepts, mut preposition) = (atom(found.head), Concepts::new(), None);
    for &sense in &found.senses {
        match sense {
            Sense::Concept(concept) => concepts.push(concept),
            Sense::Preposition(index) => preposition = preposition.or(Some(lexicon.prepositions[index as usize])),
            _ => {}
        }
    }
    let grammatical =
        head.grammar.pos.is_subset(Pos::Det | Pos::Aux | Pos::Pron | Pos::Part) && !head.grammar.pos.is_empty();
    let meaning = match preposition {
        Some(key) => Meaning::Preposition(key),
        None if !concepts.is_empty() => Meaning::Concept,
        None if found.senses.contains(&Sense::Conjunction) => Meaning::Conjunction,
        None if found.senses.contains(&Sense::Filler) || grammatical => Meaning::Filler,
        None => Meaning::Unknown,
    };
    Term {
        meaning,
        concepts: if meaning == Meaning::Concept { concepts } else { Concepts::new() },
        concept: None,
        qualifiers: Concepts::new(),
        nested: if found.atoms.len() > 1 { nested::find(lexicon, atoms, found) } else { Vec::new() },
        quantity: None,
        tokens: found.tokens(atoms),
        own: atom(found.own.start).token..atom(found.own.end - 1).token + 1,
        head: head.token,
        grammar: found
            .atoms
            .iter()
            .filter(|&&at| at < found.head)
            .fold(head.grammar, |noun, &at| noun.after(atom(at).grammar)),
        repair: found.atoms.iter().map(|&at| atom(at).repair).max().unwrap_or_default(),
        clause: 0,
        sentence: 0,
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
