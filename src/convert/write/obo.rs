//! OBO 1.4.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::convert::obo_fields::{self, GENERATED_IDS, PREFIX, RELATIONS, Target, word};
use crate::convert::{Entry, Report, Vocabulary};
use crate::ontology::obo::{Clause, quoted};

/// `name` is the ontology's, from which the ids of concepts that have none are made.
pub fn obo(vocabulary: &Vocabulary, name: &str, report: &mut Report) -> String {
    let name = name.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let name = if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("onto{name}") };
    let ids = ids(vocabulary, &name.to_uppercase());
    let terms =
        vocabulary.entries.iter().zip(&ids).map(|(entry, id)| term(vocabulary, entry, id, &ids, report)).collect_vec();
    let mut header = vocabulary.obo_header.clone();
    if header.is_empty() {
        header = vec!["format-version: 1.4".to_owned(), format!("ontology: {name}")];
    }
    if vocabulary.entries.iter().any(|entry| entry.own_id().is_none()) {
        header.push(format!("property_value: {GENERATED_IDS} {} xsd:string", quoted(&name.to_uppercase())));
    }
    let is_used = |relation: &&str| terms.iter().flatten().any(|line| line.split(' ').nth(1) == Some(relation));
    let relations = RELATIONS.into_iter().filter(is_used).map(|id| {
        let name = id.trim_start_matches(PREFIX).replace('_', " ");
        vec!["[Typedef]".to_owned(), format!("id: {id}"), format!("name: {name}")]
    });
    let relations = relations.collect_vec();
    let stanzas = std::iter::once(&header).chain(&terms).chain(&vocabulary.obo_stanzas).chain(&relations);
    stanzas.map(|lines| lines.join("\n") + "\n").join("\n")
}

/// An id that is made up comes from the concept's path, so that it is the same in the next conversion.
fn ids(vocabulary: &Vocabulary, prefix: &str) -> Vec<String> {
    const NUMBERS: u64 = 10_000_000;
    let mut taken: FxHashSet<String> = vocabulary.entries.iter().filter_map(Entry::own_id).map(String::from).collect();
    let id = |entry: &Entry| {
        let mut free = (xxh3_64(entry.id.as_bytes()) % NUMBERS..).map(|number| format!("{prefix}:{number:07}"));
        entry.own_id().map(String::from).or_else(|| free.find(|id| taken.insert(id.clone()))).unwrap_or_default()
    };
    vocabulary.entries.iter().map(id).collect()
}

fn term(vocabulary: &Vocabulary, entry: &Entry, id: &str, ids: &[String], report: &mut Report) -> Vec<String> {
    let target = |id: &str| match vocabulary.find(id).map(|at| (&ids[at], &vocabulary.entries[at])) {
        Some((id, it)) => {
            Target { id: id.clone(), comment: it.name().replace(['\n', '\r'], " "), kind: Some(it.kind()) }
        }
        None => Target { id: id.to_owned(), comment: String::new(), kind: None },
    };
    let meaning = |line: &str| obo_fields::field(&Clause::parse(line)?);
    let mut kept = entry.obo.iter().map(|line| (meaning(line), line)).collect_vec();
    let mut lines = Vec::new();
    for (field, value) in entry.fields().flat_map(|(field, values)| values.iter().map(move |value| (field, value))) {
        let says_it = |(meant, _): &mut (Option<_>, _)| matches!(meant, Some((a, b)) if a == field && b == value);
        let fuller = kept.extract_if(.., says_it).map(|(_, line)| line.clone()).collect_vec();
        lines.extend(if fuller.is_empty() {
            vec![obo_fields::line(entry.kind(), field, value, target)]
        } else {
            fuller
        });
    }
    for (meant, line) in kept {
        match meant {
            None => lines.push(line.clone()),
            Some(_) => report.lose("`obo` lines that the other fields no longer agree with", &entry.place),
        }
    }
    lines.sort_by_cached_key(|line| Clause::parse(line).map(|clause| clause.tag as u8));
    ["[Term]".to_owned(), format!("id: {}", word(id))].into_iter().chain(lines).collect()
}
