//! What the records of a corpus gain and lose.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::pairing::Pairing;
use crate::extract::{FindingRecord, Record, Relation, ValueRecord};
use crate::parser::{Model, Parser};

#[derive(Serialize, JsonSchema)]
pub struct Corpus {
    /// How many were parsed.
    pub records: usize,
    /// How many of them parse differently.
    pub affected: usize,
    pub findings: Counts,
    /// Of the findings that both versions have.
    pub values: Counts,
    pub relations: Counts,
    /// Losses first, and then the most frequent.
    pub changes: Vec<Row>,
}

#[derive(Serialize, JsonSchema)]
pub struct Counts {
    pub lost: usize,
    pub gained: usize,
    pub changed: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Row {
    #[serde(flatten)]
    pub subject: Subject,
    /// How often it happens. It may happen twice in a record.
    pub count: usize,
    /// Their ids, in the order of the corpus.
    pub records: Vec<String>,
    /// With `--show-text`, the words that it is about in each of `records`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texts: Option<Vec<String>>,
}

/// It is all in the project's words, and has none of a record's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Subject {
    pub change: Change,
    pub what: What,
    /// The finding's path, as in the working tree if it is still there; or the type of a relation.
    pub concept: String,
    /// The role of a value, or the old and the new status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Change {
    Lost,
    /// A finding has another status, or the same words are another value.
    Changed,
    Gained,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum What {
    Finding,
    Value,
    Relation,
}

type Span = [u32; 2];

/// How many records have their parses in memory at once, for each pair of threads.
const BATCH: usize = 512;

/// `records` are ids and texts.
pub fn compare(models: [&Model; 2], pairing: &Pairing, records: &[(String, String)], show_text: bool) -> Corpus {
    let [old, new] = models;
    let paths = pairing.pairs().map(|(before, after)| (old.path(before), new.path(after)));
    let renamed: FxHashMap<&str, &str> = paths.filter(|(before, after)| before != after).collect();
    // Half of parsing is looking up new words, which each parser does for itself. So the threads divide the two
    // versions first, and the records only then.
    let shares = records.par_chunks(records.len().div_ceil(rayon::current_num_threads().div_ceil(2)).max(1));
    let differences = shares.flat_map_iter(|records| {
        let (mut parsers, renamed) = (models.map(Parser::new), &renamed);
        records.chunks(BATCH).flat_map(move |batch| differences(&mut parsers, renamed, batch))
    });
    tally(records, differences.collect(), show_text)
}

/// For each record, what differs and where.
fn differences(
    [old, new]: &mut [Parser; 2],
    renamed: &FxHashMap<&str, &str>,
    batch: &[(String, String)],
) -> Vec<Vec<(Subject, Span)>> {
    let analyze = |parser: &mut Parser| batch.iter().map(|(_, text)| parser.analyze(text)).collect_vec();
    let (before, after) = rayon::join(|| analyze(old), || analyze(new));
    let (old, new) = (old.model(), new.model());
    let compared = batch.par_iter().zip(before).zip(after).map(|(((id, text), before), after)| {
        let mut comparison = Comparison { renamed, found: Vec::new() };
        comparison.records(&Record::new(old, id, text, &before), &Record::new(new, id, text, &after));
        comparison.found
    });
    compared.collect()
}

fn tally(records: &[(String, String)], differences: Vec<Vec<(Subject, Span)>>, show_text: bool) -> Corpus {
    let affected = differences.iter().filter(|found| !found.is_empty()).count();
    let mut places: BTreeMap<Subject, Vec<(usize, Span)>> = BTreeMap::new();
    for (record, found) in differences.into_iter().enumerate() {
        found.into_iter().for_each(|(subject, span)| places.entry(subject).or_default().push((record, span)));
    }
    let words = |&(record, [start, end]): &(usize, Span)| {
        records[record].1.chars().take(end as usize).skip(start as usize).collect::<String>()
    };
    let row = |(subject, places): (Subject, Vec<(usize, Span)>)| {
        let by_record = || places.chunk_by(|a, b| a.0 == b.0);
        Row {
            subject,
            count: places.len(),
            records: by_record().map(|places| records[places[0].0].0.clone()).collect(),
            texts: show_text.then(|| by_record().map(|places| places.iter().map(words).join(" … ")).collect()),
        }
    };
    let mut changes = places.into_iter().map(row).collect_vec();
    changes.sort_by_key(|row| (row.subject.change, row.subject.what, std::cmp::Reverse(row.count)));
    let [findings, values, relations] = [What::Finding, What::Value, What::Relation].map(|what| {
        let rows = changes.iter().filter(|row| row.subject.what == what);
        let count = |change| rows.clone().filter(|row| row.subject.change == change).map(|row| row.count).sum();
        Counts { lost: count(Change::Lost), gained: count(Change::Gained), changed: count(Change::Changed) }
    });
    Corpus { records: records.len(), affected, findings, values, relations, changes }
}

/// Two parses of one record.
struct Comparison<'a> {
    /// The paths of moved and renamed concepts, which alone change no record.
    renamed: &'a FxHashMap<&'a str, &'a str>,
    found: Vec<(Subject, Span)>,
}

impl Comparison<'_> {
    fn records(&mut self, old: &Record, new: &Record) {
        let [before, after] = [old.findings.iter().collect_vec(), new.findings.iter().collect_vec()];
        let mut findings = Unpaired::new(&before, &after);
        let same = |a: &FindingRecord, b: &FindingRecord| self.path(a.concept) == b.concept;
        let mut pairs = findings.take(|a, b| same(a, b) && a.spans == b.spans);
        pairs.extend(findings.take(|a, b| same(a, b) && overlap(&a.spans, &b.spans)));
        pairs.extend(findings.take(same));
        for (change, finding) in findings.rest() {
            self.note(change, What::Finding, finding.concept, None, &finding.spans);
        }
        for (before, after) in pairs {
            if before.status != after.status {
                let statuses = format!("{} → {}", before.status, after.status);
                self.note(Change::Changed, What::Finding, after.concept, Some(statuses), &after.spans);
            }
            self.values(before, after);
        }
        self.relations(&old.relations.iter().collect_vec(), &new.relations.iter().collect_vec());
    }

    fn values(&mut self, old: &FindingRecord, new: &FindingRecord) {
        let [before, after] = [old.values.iter().collect_vec(), new.values.iter().collect_vec()];
        let mut values = Unpaired::new(&before, &after);
        let same = |a: &ValueRecord, b: &ValueRecord| {
            let qualifiers = a.qualifiers.iter().map(|it| self.path(it)).eq(b.qualifiers.iter().copied());
            let meaning = (a.role, a.concept.map(|it| self.path(it)), a.number) == (b.role, b.concept, b.number);
            // A noun that the ontology lacks is known only by its place.
            meaning && qualifiers && (a.concept.is_some() || a.number.is_some() || overlap(&a.spans, &b.spans))
        };
        values.take(|a, b| same(a, b) && overlap(&a.spans, &b.spans));
        values.take(same);
        let changed = values.take(|a, b| overlap(&a.spans, &b.spans));
        for (change, value) in changed.into_iter().map(|(_, after)| (Change::Changed, after)).chain(values.rest()) {
            let concept = if change == Change::Lost { old.concept } else { new.concept };
            self.note(change, What::Value, concept, Some(value.role.to_owned()), &value.spans);
        }
    }

    fn relations<'r>(&mut self, old: &[Relation<'r>], new: &[Relation<'r>]) {
        let mut relations = Unpaired::new(old, new);
        let pairs = relations.take(|a, b| {
            let mut arguments = a.args.iter().zip(&b.args);
            a.kind == b.kind && a.args.len() == b.args.len() && arguments.all(|(a, b)| overlap(&a.spans, &b.spans))
        });
        let changed =
            pairs.into_iter().filter(|(a, b)| a.status != b.status).map(|(_, after)| (Change::Changed, after));
        for (change, relation) in changed.chain(relations.rest()) {
            let spans = relation.args.iter().flat_map(|argument| argument.spans.iter().copied()).collect_vec();
            self.note(change, What::Relation, &relation.kind, None, &spans);
        }
    }

    /// What a path of the revision is in the working tree.
    fn path<'p>(&'p self, old: &'p str) -> &'p str {
        self.renamed.get(old).copied().unwrap_or(old)
    }

    fn note(&mut self, change: Change, what: What, concept: &str, detail: Option<String>, spans: &[Span]) {
        let concept = if change == Change::Lost && what != What::Relation { self.path(concept) } else { concept };
        let (start, end) = spans.iter().flatten().copied().minmax().into_option().unwrap_or_default();
        self.found.push((Subject { change, what, concept: concept.to_owned(), detail }, [start, end]));
    }
}

/// What is left of two lists once pairs are taken out.
struct Unpaired<'a, T> {
    old: Vec<&'a T>,
    new: Vec<&'a T>,
}

impl<'a, T> Unpaired<'a, T> {
    fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old: old.iter().collect(), new: new.iter().collect() }
    }

    fn take(&mut self, fits: impl Fn(&T, &T) -> bool) -> Vec<(&'a T, &'a T)> {
        let mut pairs = Vec::new();
        self.old.retain(|&old| {
            let partner = self.new.iter().position(|new| fits(old, new));
            pairs.extend(partner.map(|at| (old, self.new.remove(at))));
            partner.is_none()
        });
        pairs
    }

    fn rest(self) -> impl Iterator<Item = (Change, &'a T)> {
        let lost = self.old.into_iter().map(|it| (Change::Lost, it));
        lost.chain(self.new.into_iter().map(|it| (Change::Gained, it)))
    }
}

fn overlap(a: &[Span], b: &[Span]) -> bool {
    a.iter().any(|a| b.iter().any(|b| a[0] < b[1] && b[0] < a[1]))
}
