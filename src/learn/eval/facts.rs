//! Findings with their status, and (finding, role, value) triples. Terms are paired by the words that they share.

use itertools::Itertools;

use super::{Case, Mistake, Scores};
use crate::extract::{FindingRecord, Record};
use crate::rules::Status;

/// A parsed term may be this many words longer than the gold one.
const SPARE_WORDS: usize = 4;

/// A finding or a value, of either side.
struct Item<'a> {
    spans: Vec<[u32; 2]>,
    words: Vec<usize>,
    /// A value's role, or a finding's status.
    label: &'a str,
    rule: &'a str,
    values: Vec<Item<'a>>,
}

pub fn score(case: &Case, scores: &mut Scores) {
    let words = words(&case.gold.text);
    let record = Record::new(case.model, "", &case.gold.text, &case.analysis);
    let wanted = gold_findings(case, &words);
    let got = record.findings.iter().map(|finding| parsed_finding(&finding, &words)).collect_vec();
    let is_absent = |item: &Item| item.label == <&str>::from(Status::Absent);
    let mut tally = Tally { case, scores };
    tally.scores.findings.gold += wanted.len();
    tally.scores.findings.parsed += got.len();
    tally.scores.absent.gold += wanted.iter().filter(|it| is_absent(it)).count();
    tally.scores.absent.parsed += got.iter().filter(|it| is_absent(it)).count();
    for (want, have) in pair_up(&wanted.iter().collect_vec(), &got.iter().collect_vec()) {
        match (want, have) {
            (Some(want), Some(have)) if is_absent(want) == is_absent(have) => {
                tally.scores.findings.right += 1;
                tally.scores.absent.right += usize::from(is_absent(want));
                tally.values(want, have);
                continue;
            }
            (Some(want), Some(have)) => tally.note(format!("wrong status: {} for {}", have.label, want.label), &[want]),
            (Some(want), None) => tally.note(format!("missed finding: {}", case.fate(&want.spans)), &[want]),
            (None, have) => tally.note("extra finding".to_owned(), have.as_slice()),
        }
        want.iter().flat_map(|it| &it.values).for_each(|value| tally.count(value.label, true, false));
        have.iter().flat_map(|it| &it.values).for_each(|value| tally.count(value.label, false, true));
    }
}

struct Tally<'a> {
    case: &'a Case<'a>,
    scores: &'a mut Scores,
}

impl Tally<'_> {
    fn values(&mut self, want: &Item, have: &Item) {
        for role in want.values.iter().chain(&have.values).map(|value| value.label).unique() {
            for (wanted, got) in pair_up(&want.values_beside(have, role), &have.values_beside(want, role)) {
                self.count(role, wanted.is_some(), got.is_some());
                match (wanted, got) {
                    (Some(value), None) => {
                        self.note(format!("missed {role}: {}", self.case.fate(&value.spans)), &[want, value])
                    }
                    (None, Some(value)) => {
                        self.note(format!("extra {role}: linked by `{}`", value.rule), &[have, value])
                    }
                    _ => {}
                }
            }
        }
    }

    fn count(&mut self, role: &str, gold: bool, parsed: bool) {
        for counts in [&mut self.scores.facts, self.scores.roles.entry(role.to_owned()).or_default()] {
            counts.gold += usize::from(gold);
            counts.parsed += usize::from(parsed);
            counts.right += usize::from(gold && parsed);
        }
    }

    fn note(&mut self, cause: String, items: &[&Item]) {
        let words = items.iter().map(|item| self.case.words(&item.spans)).join(" > ");
        self.scores.mistakes.push(Mistake { record: self.case.gold.id.clone(), cause, words });
    }
}

impl<'a> Item<'a> {
    fn new(spans: &[[u32; 2]], label: &'a str, rule: &'a str, words: &[[u32; 2]]) -> Self {
        Self { spans: spans.to_vec(), words: Case::overlapped(words, spans), label, rule, values: Vec::new() }
    }

    /// A value that the other side folds into the finding's name counts for neither.
    fn values_beside(&self, other: &Self, role: &str) -> Vec<&Self> {
        let is_folded =
            |value: &Self| !value.words.is_empty() && value.words.iter().all(|word| other.words.contains(word));
        self.values.iter().filter(|value| value.label == role && !is_folded(value)).collect()
    }
}

/// The runs of letters and digits, in code points.
fn words(text: &str) -> Vec<[u32; 2]> {
    let letters = (0..).zip(text.chars()).filter(|(_, letter)| letter.is_alphanumeric() || *letter == '_');
    letters
        .map(|(at, _)| [at, at + 1])
        .coalesce(|a, b| if a[1] == b[0] { Ok([a[0], b[1]]) } else { Err((a, b)) })
        .collect()
}

fn gold_findings<'a>(case: &'a Case, words: &[[u32; 2]]) -> Vec<Item<'a>> {
    let (mut findings, mut owners): (Vec<Item>, Vec<usize>) = Default::default();
    for term in &case.gold.terms {
        let item = Item::new(&term.spans, &term.label, "", words);
        owners.push(term.head.map_or(findings.len(), |head| owners[head]));
        match term.head {
            None => findings.push(item),
            Some(_) if term.label == "characteristic" => {}
            Some(head) => findings[owners[head]].values.push(item),
        }
    }
    findings
}

fn parsed_finding<'a>(finding: &FindingRecord<'a>, words: &[[u32; 2]]) -> Item<'a> {
    let values = finding.values.iter().map(|value| Item::new(&value.spans, value.role, value.rule, words)).collect();
    Item { values, ..Item::new(&finding.spans, finding.status.into(), "", words) }
}

type Pair<'a, 'b> = (Option<&'a Item<'b>>, Option<&'a Item<'b>>);

/// One-to-one pairs of overlapping items, the closest first, and then the items that are left.
fn pair_up<'a, 'b>(wanted: &[&'a Item<'b>], got: &[&'a Item<'b>]) -> Vec<Pair<'a, 'b>> {
    let closeness = |(want, have): (usize, usize)| {
        let (a, b) = (&wanted[want].words, &got[have].words);
        let common = a.iter().filter(|word| b.contains(word)).count();
        (common > 0 && b.len() - common <= SPARE_WORDS)
            .then(|| (common as f64 / (a.len() + b.len() - common) as f64, want, have))
    };
    let candidates = (0..wanted.len()).cartesian_product(0..got.len()).filter_map(closeness);
    let (mut wanted_left, mut got_left) =
        (wanted.iter().copied().map(Some).collect_vec(), got.iter().copied().map(Some).collect_vec());
    let mut pairs = Vec::new();
    for (_, want, have) in candidates.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        if wanted_left[want].is_some() && got_left[have].is_some() {
            pairs.push((wanted_left[want].take(), got_left[have].take()));
        }
    }
    pairs.extend(wanted_left.into_iter().flatten().map(|want| (Some(want), None)));
    pairs.extend(got_left.into_iter().flatten().map(|have| (None, Some(have))));
    pairs
}
