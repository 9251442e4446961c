//! Completion of tags, of their fixed words, and of ids by name.

use enumset::EnumSet;
use itertools::Itertools;

use super::search::search;
use crate::ide::{Completion, CompletionKind, Completions, Position, SymbolKind, fuzzy};
use crate::ontology::obo::{Clause, Document, Graph, Named, Placed, Scope, Stanza, StanzaKind, Tag, prefix};
use crate::project::Snapshot;
use crate::syntax::Span;

pub fn complete(snapshot: &Snapshot, document: &Document, at: Position) -> Option<Completions> {
    let (line, stanza) = (snapshot.file(at.file).line(at.line), document.stanza_at(at.line));
    let (before, after) = line.split_at(at.column as usize);
    let word_end = before.len() + after.find([' ', ':', '[', '{', '!']).unwrap_or(after.len());
    let span = |start: usize, end: usize| Span { line: at.line, start: start as u32, end: end as u32 };
    let Some(clause) = Clause::parse(before) else {
        let typed = before.trim_start();
        let items = words(typed, line_starts(document, stanza, after.contains(':')));
        return Some(Completions { span: span(before.len() - typed.len(), word_end), items });
    };
    if clause.comment.is_some() || before.contains('{') {
        return None;
    }
    // An id is completed from words of its name, so the item runs from where the id belongs to the cursor.
    let value = before[before.find(':')? + 1..].trim_start();
    let gap = if before.ends_with(':') && value.is_empty() { " " } else { "" };
    let (typed, mut items, end) = if Tag::REFERENCES.contains(clause.tag) {
        let end = after.find('{').map_or(line.len(), |brace| before.len() + after[..brace].trim_end().len());
        let (typed, items) = ids(snapshot.obo(), stanza, clause.tag, value, end == line.len());
        (typed, items, end)
    } else {
        let typed = value.rsplit([' ', '"']).next()?;
        (typed, words(typed, fixed_words(document, &clause, typed)?), word_end)
    };
    items.iter_mut().for_each(|item| item.insert.insert_str(0, gap));
    Some(Completions { span: span(before.len() - typed.len(), end), items })
}

/// For a `code` line of an `.onto` file.
pub fn complete_code(snapshot: &Snapshot, typed: &str) -> Vec<Completion> {
    stanzas(snapshot.obo(), typed, StanzaKind::Term, None, false)
}

fn words(typed: &str, candidates: Vec<Completion>) -> Vec<Completion> {
    fuzzy::items(typed, &candidates, |item| &item.label).into_iter().cloned().collect()
}

fn line_starts(document: &Document, stanza: Stanza, has_colon: bool) -> Vec<Completion> {
    let tag = |tag: Tag| Completion {
        kind: CompletionKind::Keyword,
        insert: format!("{}{}", tag.name(), if has_colon { "" } else { ": " }),
        snippet: match tag {
            Tag::Def if !has_colon => Some("def: \"$1\" [$2]".to_owned()),
            Tag::Synonym if !has_colon => Some("synonym: \"$1\" ${2:EXACT} [$3]".to_owned()),
            _ => None,
        },
        ..Completion::word(tag.name())
    };
    let term = format!("[Term]\nid: {}\nname: ", next_id(document).unwrap_or_default());
    let headings = [Completion { insert: term, ..Completion::word("[Term]") }, Completion::word("[Typedef]")];
    Tag::of(stanza.kind()).iter().map(tag).chain(headings.into_iter().filter(|_| !has_colon)).collect()
}

/// One more than the highest id with the file's own prefix, `alt_id`s included.
fn next_id(document: &Document) -> Option<String> {
    let own = document.own().prefix;
    let ids = document.stanzas().flat_map(|stanza| stanza.tagged(Tag::Id | Tag::AltId)).map(|it| it.value.raw);
    let numbers = ids.filter(|id| prefix(id) == own).filter_map(|id| id.get(own.len() + 1..));
    let (highest, width) = numbers.filter_map(|digits| Some((digits.parse::<u64>().ok()?, digits.len()))).max()?;
    Some(format!("{own}:{:0width$}", highest.checked_add(1)?))
}

/// `None` where the text is free.
fn fixed_words(document: &Document, clause: &Clause, typed: &str) -> Option<Vec<Completion>> {
    let declared = |tag| document.header().tagged(tag).filter_map(|it| Some(it.words.first()?.raw)).collect_vec();
    let is_first_word = clause.words.len() == usize::from(!typed.is_empty());
    let words = match clause.tag {
        Tag::Id => return Some(next_id(document).map(Completion::word).into_iter().collect()),
        Tag::Subset => declared(Tag::Subsetdef),
        Tag::Synonym if clause.quoted.is_none() || clause.xrefs.is_some() || clause.fault.is_some() => return None,
        Tag::Synonym if is_first_word => EnumSet::<Scope>::all().iter().map(Scope::name).collect(),
        Tag::Synonym => declared(Tag::Synonymtypedef),
        tag if tag.is_boolean() => vec!["true", "false"],
        _ => return None,
    };
    Some(words.into_iter().map(Completion::word).collect())
}

/// The part of `value` that is being completed, and the ids for it.
fn ids<'a>(graph: &Graph, stanza: Stanza, tag: Tag, value: &'a str, ends_line: bool) -> (&'a str, Vec<Completion>) {
    let of = |kind, typed, with_name| stanzas(graph, typed, kind, Some(stanza), with_name);
    let own_kind = match (tag, stanza.kind()) {
        (Tag::Domain | Tag::Range | Tag::InstanceOf, _) => StanzaKind::Term,
        (_, kind) => kind,
    };
    let is_relation = |word: &str| {
        let known = graph.find(stanza.heading().file, word).map(|node| graph.node(node).kind == StanzaKind::Typedef);
        known.unwrap_or_else(|| word.contains([':', '_']))
    };
    match (tag, value.split_once(' ').filter(|(first, _)| is_relation(first))) {
        (Tag::Relationship | Tag::IntersectionOf | Tag::HoldsOverChain | Tag::EquivalentToChain, Some((_, rest))) => {
            (rest.trim_start(), of(own_kind, rest, ends_line))
        }
        (Tag::Relationship | Tag::HoldsOverChain | Tag::EquivalentToChain, None) => {
            (value, of(StanzaKind::Typedef, value, false))
        }
        (Tag::IntersectionOf, None) => {
            (value, [of(StanzaKind::Typedef, value, false), of(own_kind, value, ends_line)].concat())
        }
        _ => (value, of(own_kind, value, ends_line)),
    }
}

fn stanzas(graph: &Graph, typed: &str, kind: StanzaKind, except: Option<Stanza>, with_name: bool) -> Vec<Completion> {
    let except = except.map(Stanza::first_line);
    let completion = |(placed, named): (Placed, &Named)| {
        let stanza = Some(placed.stanza(named.stanza as usize)).filter(|it| Some(it.first_line()) != except)?;
        let id = stanza.id()?.raw;
        let synonym = placed.clause(named.line).filter(|_| named.is_synonym).map(|it| it.content().text());
        Some(Completion {
            label: stanza.comment(),
            kind: CompletionKind::Symbol(if kind == StanzaKind::Typedef {
                SymbolKind::Characteristic
            } else {
                SymbolKind::Finding
            }),
            detail: Some(synonym.map_or_else(|| id.to_owned(), |synonym| format!("{id} = {synonym}"))),
            insert: if with_name { stanza.reference() } else { id.to_owned() },
            snippet: None,
        })
    };
    search(graph, typed, kind).into_iter().filter_map(completion).collect()
}

#[cfg(test)]
mod tests {
    use crate::ide::{self, Position};
    use crate::project::Snapshot;

    /// The cursor's line after the best item is taken.
    #[track_caller]
    fn check(line: &str, expected: &str) {
        let completed = |snapshot: &Snapshot, at: Position| {
            let mut line = snapshot.file(at.file).line(at.line).into_owned();
            if let Some(found) = ide::complete(snapshot, at).filter(|found| !found.items.is_empty()) {
                line.replace_range(found.span.columns(), &found.items[0].insert);
            }
            line
        };
        ide::obo::tests::check(line, completed, expected);
    }

    #[test]
    fn a_name_a_synonym_a_typo_or_an_id_gives_the_reference() {
        for typed in [" head", " cephal", " Haedache", " HP:00023"] {
            check(&format!("is_a:{typed}$0"), "is_a: HP:0002315 ! Headache");
        }
        check("is_a:$0", "is_a: HP:0012531 ! Soreness");
    }

    #[test]
    fn the_old_reference_is_replaced_and_its_qualifiers_are_kept() {
        check("is_a: head$0HP:0012531 ! Soreness", "is_a: HP:0002315 ! Headache");
        check("is_a: head$0 {by=\"me\"}", "is_a: HP:0002315 {by=\"me\"}");
    }

    #[test]
    fn a_relation_comes_before_its_term() {
        check("relationship: pa$0", "relationship: part_of");
        check("relationship: part_of head$0", "relationship: part_of HP:0002315 ! Headache");
    }

    #[test]
    fn tags_and_their_words() {
        check("is_o$0", "is_obsolete: ");
        check("subset: $0", "subset: core");
        check("synonym: \"a\" BR$0 []", "synonym: \"a\" BROAD []");
        check("[T$0", "[Term]\nid: HP:0012532\nname: ");
        check("name: hea$0", "name: hea");
        check("synonym: \"EX$0", "synonym: \"EX");
    }
}
