//! Restores terms that share their first or last words: "dorsal and lumbar spine", "dorsal aorta and artery".

use super::atom::{Atom, Boundary, Class};
use super::chance::has_denied_attribute;
use super::lexicon::{Lexicon, Sense};
use super::lookup::lookup;
use super::matching::{Match, Positions, Senses};
use crate::ontology::Kind;
use crate::text::{Case, Cells, Grammar};

/// The most words that a member of a list can have of its own.
const OWN_WORDS: usize = 3;

pub fn restore(lexicon: &Lexicon, atoms: &[Atom], matches: &mut Vec<Match>) {
    let list = List { lexicon, atoms };
    let mut replacement = Replacement::default();
    for (at, full) in matches.iter().enumerate() {
        let is_gone = || replacement.gone.iter().rev().take(OWN_WORDS).any(|&it| it >= at);
        if full.atoms.len() > 1 && full.has_concept() && !is_gone() {
            list.follow(matches, full, at, -1, &mut replacement);
            list.follow(matches, full, at, 1, &mut replacement);
        }
    }
    replacement.apply(matches);
}

/// Restores the members of lists whose last one makes no OBO term: "renal and craniofacial anomalies".
pub fn restore_open(lexicon: &Lexicon, atoms: &[Atom], matches: &mut Vec<Match>) {
    let list = List { lexicon, atoms };
    let mut replacement = Replacement::default();
    for at in 0..matches.len() {
        if let Some(open) = list.open(&matches[..=at]) {
            list.follow(matches, &open, at - 1, -1, &mut replacement);
        }
    }
    replacement.apply(matches);
}

#[derive(Default)]
struct Replacement {
    /// The matches that the restored ones replace.
    gone: Vec<usize>,
    restored: Vec<Match>,
}

impl Replacement {
    fn apply(self, matches: &mut Vec<Match>) {
        let Self { gone, mut restored } = self;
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
}

struct List<'a> {
    lexicon: &'a Lexicon,
    atoms: &'a [Atom],
}

impl List<'_> {
    /// Restores the members of the list of `full`, going by `step` from the match `last`.
    fn follow(&self, matches: &[Match], full: &Match, mut last: usize, step: isize, replacement: &mut Replacement) {
        let member = |last| self.member(matches, full, last, step);
        while let Some((members, found)) = member(last).or_else(|| member(self.stranger(matches, full, last, step)?)) {
            // The same member can be reached from the full term on its other side.
            if step < 0 && replacement.gone.iter().rev().take(2 * OWN_WORDS).any(|it| members.contains(it)) {
                break;
            }
            last = members[members.len() - 1];
            replacement.gone.extend(members);
            replacement.restored.push(found);
        }
    }

    /// The last two matches as one, if they are the last member of a list and its noun. One of the words around the
    /// conjunction must be an adjective, since "affects the skin and causes tumors" is no list.
    fn open(&self, matches: &[Match]) -> Option<Match> {
        let [before @ .., conjunction, last, noun] = matches else { return None };
        if !conjunction.senses.contains(&Sense::Conjunction) || last.atoms.len() > 1 {
            return None;
        }
        let atom = |found: &Match| &self.atoms[found.own.start as usize];
        let is_plain = |found: &Match| atom(found).class == Class::Word && atom(found).boundary == Boundary::None;
        let member = before.iter().rev().take(2).find(|it| !atom(it).is_sign())?;
        (is_plain(last) && is_plain(noun) && (atom(last).is_attributive || atom(member).is_attributive)).then(|| {
            Match {
                atoms: last.atoms.iter().chain(&noun.atoms).copied().collect(),
                own: last.own.start..noun.own.end,
                head: noun.head,
                senses: Senses::new(),
            }
        })
    }

    /// It is an OBO term, or the [open](Self::open) end of a list of them.
    fn is_obo(&self, full: &Match) -> bool {
        full.senses.first().is_none_or(|&sense| self.lexicon.kind(sense) == Some(Kind::Term))
    }

    /// The next member of the list of `full`, going by `step` from the member `last`, and the matches that it replaces.
    fn member(&self, matches: &[Match], full: &Match, last: usize, step: isize) -> Option<(Vec<usize>, Match)> {
        let onward = std::iter::successors(last.checked_add_signed(step), |at| at.checked_add_signed(step));
        let mut onward = onward.take_while(|&at| at < matches.len()).take(4 * OWN_WORDS).peekable();
        let (mut listed, mut stops) = (false, 0);
        while let Some(at) = onward.next_if(|&at| self.is_between(&matches[at], listed)) {
            listed |= self.is_separator(&matches[at]);
            stops += usize::from(self.atoms[matches[at].head as usize].class == Class::Sign(Boundary::Clause));
        }
        // One of two stops is a bracket, which ends the list: "(with a dermal thymus), ocular anomalies".
        if stops > 1 && self.is_obo(full) {
            return None;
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
        let shared = &self.atoms[full.atoms[if step < 0 { full.atoms.len() - 1 } else { 0 }] as usize];
        let words = onward.take_while(|&at| {
            let head = &self.atoms[matches[at].head as usize];
            !head.is_sign() && self.lexicon.may_accompany(&head.words, &shared.words)
        });
        let members: smallvec::SmallVec<[usize; OWN_WORDS]> = words.take(OWN_WORDS).collect();
        (1..=members.len()).rev().find_map(|count| {
            let found = self.complete(full, members[..count].iter().map(|&at| &matches[at]), step)?;
            Some((members[..count].to_vec(), found))
        })
    }

    /// A member of one word that makes no OBO term, and need not end its list: "branchial, orofacial and renal
    /// anomalies", "tumors of the brain, spine and skin".
    fn stranger(&self, matches: &[Match], full: &Match, last: usize, step: isize) -> Option<usize> {
        let separator = last.checked_add_signed(step)?;
        let word = separator.checked_add_signed(step).filter(|&at| at < matches.len())?;
        // Onward, only an "of" or an "is" shows that the words which follow are a list.
        let is_led = || matches!(self.atoms[full.own.end as usize - 2].class, Class::Optional | Class::Filler);
        let is_list =
            self.is_obo(full) && (step < 0 || full.own.len() > 2 && is_led()) && self.is_separator(&matches[separator]);
        let class = self.atoms[matches[word].head as usize].class;
        (is_list && class == Class::Word && matches[word].senses.is_empty()).then_some(word)
    }

    /// A plain word before an OBO term may describe its head, as "long" does in "long narrow face". A site or a
    /// qualifier there more often belongs to the next word or to the whole.
    fn is_stacked(&self, member: &Match, full: &Match) -> bool {
        let atom = &self.atoms[member.head as usize];
        self.is_obo(full)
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
        // A filler that only hides an OBO term can be a member: "anomalies of the kidney or collecting system".
        let is_filler = found.senses[..] == [Sense::Filler] && (found.atoms.len() == 1 || !self.lexicon.has_obo_terms);
        self.is_separator(found) || class == Class::Silent || listed && is_filler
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
            let denied = has_denied_attribute(self.lexicon, self.atoms, places[0], head, senses[0]);
            (!whole && !apart && !denied && !full.senses.contains(&senses[0])).then(|| Match {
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
        let grammar =
            |at: u32| self.atoms.get(at as usize).filter(|it| it.boundary == Boundary::None).map(|it| it.grammar);
        let is_sure_noun = |at| grammar(at).is_some_and(|it| it.adjective == Cells::case(Case::Gen));
        match (step < 0, is_adjective(last)) {
            // A noun can't take an adjective's place: "other anomalies, short neck".
            (true, false) if is_sure_noun(last.own.end - 1) && full.atoms.contains(&(shared[0] - 1)) => true,
            // The member begins a phrase of its own: "short fingers and nail changes".
            (false, false) if is_sure_noun(last.own.end) => true,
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
