//! Restores terms that share their first or last words: "dorsal and lumbar spine", "dorsal aorta and artery".

use super::atom::{Atom, Boundary, Class};
use super::lexicon::{Lexicon, Sense};
use super::matching::{Match, Positions, lookup};
use crate::ontology::Kind;
use crate::text::{Cells, Grammar};

/// The most words that a member of a list can have of its own.
const OWN_WORDS: usize = 3;

pub fn restore(lexicon: &Lexicon, atoms: &[Atom], matches: &mut Vec<Match>) {
    let list = List { lexicon, atoms };
    let (mut gone, mut restored) = (Vec::new(), Vec::new());
    for at in 0..matches.len() {
        if matches[at].atoms.len() < 2
            || !matches[at].has_concept()
            || gone.iter().rev().take(OWN_WORDS).any(|&it| it >= at)
        {
            continue;
        }
        for step in [-1, 1] {
            let mut last = at;
            let next = |last| {
                let member = |last| list.member(matches, &matches[at], last, step);
                member(last).or_else(|| member(list.stranger(matches, &matches[at], last, step)?))
            };
            while let Some((members, found)) = next(last) {
                // The same member can be reached from the full term on its other side.
                if members.iter().any(|member| gone.iter().rev().take(2 * OWN_WORDS).any(|it| it == member) && step < 0)
                {
                    break;
                }
                last = members[members.len() - 1];
                gone.extend(members);
                restored.push(found);
            }
        }
    }
    if restored.is_empty() {
        return;
    }
    let mut kept = vec![true; matches.len()];
    gone.into_iter().for_each(|at| kept[at] = false);
    let mut kept = kept.into_iter();
    matches.retain(|_| kept.next() == Some(true));
    matches.append(&mut restored);
    matches.sort_by_key(|found| found.own.start);
    matches.dedup_by_key(|found| found.own.start);
}

struct List<'a> {
    lexicon: &'a Lexicon,
    atoms: &'a [Atom],
}

impl List<'_> {
    /// The next member of the list of `full`, going by `step` from the member `last`, and the matches that it replaces.
    fn member(&self, matches: &[Match], full: &Match, last: usize, step: isize) -> Option<(Vec<usize>, Match)> {
        let onward = std::iter::successors(last.checked_add_signed(step), |at| at.checked_add_signed(step));
        let mut onward = onward.take_while(|&at| at < matches.len()).take(4 * OWN_WORDS).peekable();
        let mut listed = false;
        while let Some(at) = onward.next_if(|&at| self.is_between(&matches[at], listed)) {
            listed |= self.is_separator(&matches[at]);
        }
        let first = &self.atoms[matches[*onward.peek()?].head as usize];
        let edge = &self.atoms[matches[if step < 0 { last } else { *onward.peek()? }].own.start as usize];
        // Adjectives are listed with no comma too, and the parts of "neck/back pain" have no sign of their own.
        let is_adjective = first.grammar.is_adjective() && !first.grammar.is_noun();
        let is_stacked = !listed && self.is_stacked(&matches[*onward.peek()?], full);
        let bare = step < 0 && (is_adjective || is_stacked);
        if edge.boundary == Boundary::Sentence || !(listed || bare || edge.boundary == Boundary::Clause) {
            return None;
        }
        let words = onward.take_while(|&at| !self.atoms[matches[at].head as usize].is_sign());
        let members: smallvec::SmallVec<[usize; OWN_WORDS]> = words.take(OWN_WORDS).collect();
        (1..=members.len()).rev().find_map(|count| {
            let found = self.complete(full, members[..count].iter().map(|&at| &matches[at]), step)?;
            Some((members[..count].to_vec(), found))
        })
    }

    /// A member of one word that makes no OBO term, and need not end its list: "branchial, orofacial and renal anomalies".
    fn stranger(&self, matches: &[Match], full: &Match, last: usize, step: isize) -> Option<usize> {
        let (separator, word) = (last.checked_sub(1)?, last.checked_sub(2)?);
        let is_list =
            step < 0 && self.lexicon.kind(full.senses[0]) == Some(Kind::Term) && self.is_separator(&matches[separator]);
        let class = self.atoms[matches[word].head as usize].class;
        (is_list && class == Class::Word && matches[word].senses.is_empty()).then_some(word)
    }

    /// A plain word before an OBO term may describe its head, as "long" does in "long narrow face". A site or a
    /// qualifier there more often belongs to the next word or to the whole.
    fn is_stacked(&self, member: &Match, full: &Match) -> bool {
        let atom = &self.atoms[member.head as usize];
        self.lexicon.kind(full.senses[0]) == Some(Kind::Term)
            && member.own.end == full.own.start
            && full.atoms.last() == Some(&full.head)
            && member.senses.is_empty()
            && atom.class == Class::Word
            && !atom.is_attributive
    }

    fn is_separator(&self, found: &Match) -> bool {
        let sign = matches!(self.atoms[found.head as usize].class, Class::Sign(Boundary::Clause | Boundary::None));
        sign || found.senses.contains(&Sense::Conjunction)
    }

    fn is_between(&self, found: &Match, listed: bool) -> bool {
        let class = self.atoms[found.head as usize].class;
        self.is_separator(found) || class == Class::Silent || listed && found.senses[..] == [Sense::Filler]
    }

    /// The term that the members make with some of the words of `full`.
    fn complete<'a>(
        &self,
        full: &Match,
        members: impl Iterator<Item = &'a Match> + Clone,
        step: isize,
    ) -> Option<Match> {
        let mut own = Positions::new();
        members.clone().flat_map(|member| &member.atoms).for_each(|&at| own.push(at));
        if own.len() > OWN_WORDS || own.iter().any(|&at| self.atoms[at as usize].words.is_empty()) {
            return None;
        }
        own.sort_unstable();
        let grammar = |at: u32| self.atoms[at as usize].grammar;
        (1..full.atoms.len()).find_map(|split| {
            let (before, after) = full.atoms.split_at(split);
            let (parts, parallel) = match step {
                ..0 => ([&own[..], after], are_parallel(grammar(own[own.len() - 1]), grammar(before[split - 1]))),
                _ => ([before, &own[..]], are_parallel(grammar(own[0]), grammar(after[0]))),
            };
            let mut places = Positions::new();
            parallel.then_some(parts)?.into_iter().flatten().for_each(|&at| places.push(at));
            let (senses, head) = lookup(self.lexicon, self.atoms, &places)?;
            // "headache, pain in the neck" holds no second headache, and a term that is whole needs nothing more.
            let whole = step > 0 && members.clone().any(|member| member.senses.contains(&senses[0]));
            let apart = self.lexicon.kind(senses[0]) == Some(Kind::Term)
                && self.stands_apart(full, members.clone(), if step < 0 { after } else { before }, step);
            (!whole && !apart && !full.senses.contains(&senses[0])).then(|| Match {
                atoms: places,
                own: own[0]..own[own.len() - 1] + 1,
                head,
                senses,
            })
        })
    }

    /// The member takes none of the `shared` words, though it would spell an OBO term with them.
    fn stands_apart<'a>(
        &self,
        full: &Match,
        members: impl Iterator<Item = &'a Match>,
        shared: &[u32],
        step: isize,
    ) -> bool {
        let is_adjective = |it: &Match| self.atoms[it.own.end as usize - 1].is_attributive;
        let Some(last) = members.max_by_key(|it| it.own.start) else { return false };
        let shares_head = shared.contains(&full.head);
        match (step < 0, is_adjective(last)) {
            // "myoclonus and atonic seizures", but "alcohol and drug use" and "ataxia and spasticity of the limbs".
            (true, false) => last.has_concept() && shares_head && !self.fits_as_written(last, shared),
            (true, true) => false,
            // "chronic sinusitis and bronchitis", but "joint swelling and pain".
            (false, false) => last.has_concept() && !shares_head && self.is_qualifier(shared),
            // "ectopic calcifications, ovarian and cardiac fibromas"
            (false, true) => !is_adjective(full),
        }
    }

    /// The member spells a term with the `shared` words after it, and stands for no other word to do so.
    fn fits_as_written(&self, member: &Match, shared: &[u32]) -> bool {
        let mut atoms: Vec<Atom> = member.atoms.iter().chain(shared).map(|&at| self.atoms[at as usize]).collect();
        atoms[..member.atoms.len()].iter_mut().for_each(|atom| atom.words.truncate(1));
        lookup(self.lexicon, &atoms, &(0..atoms.len() as u32).collect::<Positions>()).is_some()
    }

    /// An ontology has "severe" or "chronic" as a term, and a site such as "joint" only as a word of others.
    fn is_qualifier(&self, places: &[u32]) -> bool {
        let &[at] = places else { return false };
        let words = self.atoms[at as usize].words.iter();
        words.flat_map(|&word| self.lexicon.senses(word)).any(|it| matches!(it, Sense::Concept(_)))
    }
}

/// The members of a list are in the same case.
fn are_parallel(a: Grammar, b: Grammar) -> bool {
    a.cells() == Cells::NONE || b.cells() == Cells::NONE || a.cells().any_gender().meets(b.cells())
}
