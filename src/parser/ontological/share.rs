//! Values that belong to several findings of a list: "дискомфорт и боли в пояснице".

use crate::ontology::{ConceptId, Flag};
use crate::parser::{Link, Model, PerTerm, Reason, Tree};
use crate::rules::Sharing;
use crate::terms::Meaning;
use crate::text::Pos;

/// How many findings can share one value.
const LONGEST_LIST: usize = 8;

pub fn values(model: &Model, tree: &mut Tree) {
    if tree.links.is_empty() {
        return;
    }
    leading_lists(model, tree);
    let shared = shared(model, tree);
    tree.links.extend(shared);
}

fn shared(model: &Model, tree: &Tree) -> Vec<Link> {
    let (own, mut findings, mut shared) = (tree.own_links(), PerTerm::new(), Vec::new());
    let list = List { model, tree, own: &own };
    tree.findings(model, &own).for_each(|(at, _)| findings.push(at));
    for link in tree.links.iter().filter(|link| link.holder.is_some()) {
        let Ok(index) = findings.binary_search(&link.head) else { continue };
        if link.tail > link.head {
            list.backwards(link, &findings[index.saturating_sub(LONGEST_LIST)..=index], &mut shared);
        } else {
            list.forwards(link, &findings[index..findings.len().min(index + LONGEST_LIST)], &mut shared);
        }
    }
    shared
}

/// The values that are listed with one before its finding belong to it too: "neck and back pain", "sharp, severe pain".
fn leading_lists(model: &Model, tree: &mut Tree) {
    let linked = &mut PerTerm::from_elem(false, tree.terms.len())[..];
    tree.links.iter().for_each(|link| (linked[link.tail], linked[link.head]) = (true, true));
    for index in 0..tree.links.len() {
        let link = tree.links[index];
        let leads = link.holder.is_some() && link.tail < link.head && link.preposition.is_none();
        let Some(owner) = tree.terms[link.head].concept.filter(|_| leads) else { continue };
        let mut closed = tree.terms[link.tail..link.head].iter().any(|it| it.meaning == Meaning::Conjunction);
        for at in (0..link.tail).rev().take(LONGEST_LIST) {
            let (term, next) = (&tree.terms[at], &tree.terms[at + 1]);
            closed |= term.meaning == Meaning::Conjunction || term.own.end > next.own.start;
            if term.meaning == Meaning::Conjunction {
                continue;
            }
            // With commas alone, a word that ends another phrase is no member: "normal heart, chest pain".
            let ends_phrase = tree.terms[..at].last().is_some_and(|before| {
                before.clause == term.clause && matches!(before.meaning, Meaning::Concept | Meaning::Unknown)
            });
            let is_free = !linked[at] && term.quantity.is_none() && model.finding_in(term).is_none();
            let listed =
                is_free && term.sentence == next.sentence && (closed || !ends_phrase && term.grammar.is_adjective());
            let licence =
                || model.membership(owner, term, Reason::Agreement, |_, holder| !closed || Some(holder) == link.holder);
            let Some(licence) = listed.then(licence).flatten() else { break };
            tree.link(link.head, at, None, licence);
            linked[at] = true;
        }
    }
}

struct List<'a> {
    model: &'a Model,
    tree: &'a Tree,
    own: &'a [Option<&'a Link>],
}

impl List<'_> {
    /// A value after the last finding goes to those before it that have nothing after them.
    fn backwards(&self, link: &Link, findings: &[usize], shared: &mut Vec<Link>) {
        let sharing = self.sharing(link);
        let mut conjoined = false;
        for pair in findings.windows(2).rev() {
            let (earlier, later) = (pair[0], pair[1]);
            let between = || (earlier + 1..later).map(|at| (&self.tree.terms[at], self.own[at]));
            let bare = between().all(|(term, link)| match link {
                Some(link) => link.head == later,
                None if term.grammar.pos == Pos::Aux => false,
                None => !term.grammar.is_noun() || term.meaning == Meaning::Filler,
            });
            if !bare
                || self.tree.terms[earlier].sentence != self.tree.terms[later].sentence
                || between().any(|(it, _)| it.meaning == Meaning::Cue)
            {
                return;
            }
            conjoined =
                between().any(|(term, _)| term.meaning == Meaning::Conjunction) || conjoined && self.is_needy(earlier);
            let Some(holder) = self.holder(link, earlier) else { return };
            let required = self.model.rules.fit(holder).flags.contains(Flag::Required);
            if !(required || sharing == Some(Sharing::List) || sharing.is_some() && conjoined) {
                return;
            }
            if !self.has(earlier, holder) {
                shared.push(Link { head: earlier, holder: Some(holder), shared: true, ..*link });
            }
        }
    }

    /// A value before the first finding goes to those after it, until one has such a value of its own.
    fn forwards(&self, link: &Link, findings: &[usize], shared: &mut Vec<Link>) {
        let terms = &self.tree.terms;
        for (index, pair) in findings.windows(2).enumerate() {
            let conjoined = pair[0] + 2 == pair[1] && terms[pair[0] + 1].meaning == Meaning::Conjunction;
            let listed = terms[pair[0]].sentence == terms[pair[1]].sentence
                && (conjoined || self.sharing(link) == Some(Sharing::List));
            let wanted = |holder: &ConceptId| {
                listed && (self.sharing(link).is_some() || self.model.rules.fit(*holder).flags.contains(Flag::Required))
            };
            let Some(holder) = self.holder(link, pair[1]).filter(wanted) else { return };
            // A finding that is told of at length is no mere member of a list.
            let end = findings.get(index + 2).copied().unwrap_or(terms.len()).min(pair[1] + 2 * LONGEST_LIST);
            let values = || {
                self.own[pair[0] + 1..end].iter().flatten().filter(|it| pair.contains(&it.head) && it.tail != link.tail)
            };
            if !conjoined && values().count() > 3 || values().any(|it| it.holder == Some(holder)) {
                return;
            }
            shared.push(Link { head: pair[1], holder: Some(holder), shared: true, ..*link });
        }
    }

    fn sharing(&self, link: &Link) -> Option<Sharing> {
        if let Reason::Rule(rule) = link.reason { self.model.rules[rule].shared } else { None }
    }

    /// The characteristic of `finding` that has the name of the link's, and can have its value.
    fn holder(&self, link: &Link, finding: usize) -> Option<ConceptId> {
        let (rules, finding) = (&self.model.rules, self.tree.terms[finding].concept?);
        let holder = rules.fit(finding).holder_named(self.model.ontology[link.holder?].key())?;
        let filed = matches!(link.reason, Reason::Rule(rule) if rules[rule].filed_as.is_some());
        let fits =
            filed || self.tree.terms[link.tail].concept.is_some_and(|value| rules.fit(value).slot(holder).is_some());
        (fits && !rules.fit(finding).flags.contains(Flag::Neutral)).then_some(holder)
    }

    fn is_needy(&self, finding: usize) -> bool {
        let holders = self.tree.terms[finding].concept.into_iter().flat_map(|it| &self.model.rules.fit(it).holders);
        holders.into_iter().any(|&holder| self.model.rules.fit(holder).flags.contains(Flag::Required))
    }

    /// The finding has a value of its own for the characteristic, among the attributes before it.
    fn has(&self, finding: usize, holder: ConceptId) -> bool {
        self.own[..finding]
            .iter()
            .rev()
            .take(LONGEST_LIST)
            .flatten()
            .any(|it| it.head == finding && it.holder == Some(holder))
    }
}
