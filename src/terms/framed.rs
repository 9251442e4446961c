//! Restores OBO terms that share both their first and their last words: "defects of the middle and inner ear".

use std::ops::Range;

use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense};
use super::matching::{Match, Positions, candidates};
use crate::ontology::Kind;

/// How many atoms on each side of a list its members may share.
const FRAME: usize = 8;

const LONGEST_LIST: usize = 8;

pub fn restore(lexicon: &Lexicon, atoms: &[Atom], matches: &mut [Match]) {
    for at in 0..matches.len() {
        if !matches[at].senses.contains(&Sense::Conjunction) {
            continue;
        }
        let Some(members) = members(atoms, &matches[at].own) else { continue };
        let list = members[0].start..members[members.len() - 1].end;
        // A noun may end a phrase of its own, and then lends nothing: "facial dysmorphism and sparse hair".
        let mut is_list = atoms[members[0].end - 1].is_attributive
            || list.start.checked_sub(1).is_some_and(|before| atoms[before].class == Class::Optional);
        for member in members {
            let Some(owner) = owner(matches, member.start as u32) else { break };
            let found = completed(lexicon, atoms, &list, member, &matches[owner]);
            match found.filter(|it| !ends_inside_another(matches, it)) {
                Some(found) => (matches[owner], is_list) = (found, true),
                None if is_list => {}
                None => break,
            }
        }
    }
}

/// The match at whose own place the atom is.
fn owner(matches: &[Match], atom: u32) -> Option<usize> {
    let at = matches.partition_point(|it| it.own.end <= atom);
    matches.get(at)?.own.contains(&atom).then_some(at)
}

/// "carcinomas and benign skin tumors" has no carcinoma of the skin.
fn ends_inside_another(matches: &[Match], found: &Match) -> bool {
    let last = found.atoms[found.atoms.len() - 1];
    owner(matches, last).is_some_and(|at| matches[at].own.end > last + 1)
}

/// The words that a conjunction and the commas before it make a list of, in the order of the text.
fn members(atoms: &[Atom], conjunction: &Range<u32>) -> Option<Vec<Range<usize>>> {
    let class = |at: usize| atoms.get(at).map(|it| it.class);
    // "5th" is two atoms.
    let ending_at = |at: usize| {
        let is_ordinal = at > 0 && class(at - 1) == Some(Class::Number);
        (class(at) == Some(Class::Word)).then(|| at - usize::from(is_ordinal)..at + 1)
    };
    let is_parting = |at: &usize| matches!(atoms[*at].class, Class::Sign(Boundary::Clause) | Class::Silent);
    let next = conjunction.end as usize;
    let next = next + usize::from(class(next) == Some(Class::Optional));
    let next = next + usize::from(class(next) == Some(Class::Number));
    let (mut members, mut start) = (vec![ending_at(next)?], conjunction.start as usize);
    while members.len() < LONGEST_LIST {
        let signs = (0..start).rev().take(2).take_while(is_parting).count();
        let is_listed = signs > 0 || members.len() == 1;
        let Some(member) = start.checked_sub(signs + 1).filter(|_| is_listed).and_then(ending_at) else { break };
        start = member.start;
        members.push(member);
    }
    members.reverse();
    // What follows an "of" may belong to the last member alone.
    (members.len() > 1 && class(next + 1) == Some(Class::Word)).then_some(members)
}

/// The term that the member makes with words on both sides of its list, if that holds all of the member's `owner`.
fn completed(
    lexicon: &Lexicon,
    atoms: &[Atom],
    list: &Range<usize>,
    member: Range<usize>,
    owner: &Match,
) -> Option<Match> {
    let (before, after) = (list.start.saturating_sub(FRAME)..list.start, list.end..atoms.len().min(list.end + FRAME));
    let places: Vec<usize> = before.chain(member).chain(after).collect();
    let alone: Vec<Atom> = places.iter().map(|&at| atoms[at]).collect();
    let place = |at: u32| places[at as usize] as u32;
    let terms = candidates(lexicon, &alone).into_iter().filter(|it| lexicon.kind(it.sense) == Some(Kind::Term));
    terms.into_iter().find_map(|term| {
        let own: Positions = term.atoms.iter().map(|&at| place(at)).collect();
        let is_framed = (own[0] as usize) < list.start && own[own.len() - 1] as usize >= list.end;
        let is_longer = own.len() > owner.atoms.len() && owner.atoms.iter().all(|at| own.contains(at));
        (is_framed && is_longer).then(|| Match {
            atoms: own,
            own: owner.own.clone(),
            head: place(term.head),
            senses: tinyvec::tiny_vec!(_ => term.sense),
        })
    })
}
