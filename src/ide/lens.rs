//! Lenses: what each sample parses to, and how many samples use each rule and concept.

use std::borrow::Cow;

use itertools::Itertools;
use rayon::prelude::*;

use super::parse::{failures, node_of};
use super::{Position, usage};
use crate::extract::Summary;
use crate::ontology::Concept;
use crate::project::{File, Snapshot};
use crate::syntax::{FileId, Place, Sample, Span};
use crate::wording::counted;

#[derive(Debug)]
pub struct Lens<'a> {
    pub span: Span,
    pub title: Cow<'a, str>,
    pub action: LensAction,
    /// The term, the rule or the concept that it is about.
    pub focus: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum LensAction {
    ShowParse,
    ShowSamples,
}

pub fn lenses(snapshot: &Snapshot, file: FileId) -> Vec<Lens<'_>> {
    let samples = snapshot.summaries(file).collect_vec();
    let of_sample = |(sample, summary)| sample_lenses(snapshot, sample, summary);
    let mut lenses: Vec<Lens> = samples.into_par_iter().with_min_len(32).flat_map_iter(of_sample).collect();
    if snapshot.own_files().any(|file| !file.samples.is_empty()) {
        lenses.extend(counts(snapshot, snapshot.file(file)).map(|(verb, span, places)| {
            let title = format!("{verb} {}", counted(places.len(), "sample")).into();
            Lens { span, title, action: LensAction::ShowSamples, focus: span }
        }));
    }
    lenses.sort_by_key(|lens| lens.span.line);
    lenses
}

fn sample_lenses<'a>(
    snapshot: &Snapshot,
    sample: &'a Sample,
    summary: &'a Summary,
) -> impl Iterator<Item = Lens<'a>> + use<'a> {
    let node = node_of(snapshot, sample).filter(|node| node.expects_anything());
    let differences = node.and_then(|it| failures(snapshot.model(), it, &sample.text, snapshot.analysis(sample)));
    let verdict = differences.map(|differences| match differences.len() {
        0 => "✓ as expected".into(),
        count => format!("✗ {}", counted(count, "difference")).into(),
    });
    let span = sample.place.span;
    let lens = move |title, focus| Lens { span, title, action: LensAction::ShowParse, focus };
    let titles = summary
        .titles
        .iter()
        .map(move |(title, term)| lens(title.into(), term.clone().map_or(span, |bytes| sample.span_of(bytes))));
    verdict.map(|title| lens(title, span)).into_iter().chain(titles)
}

/// One place in each of the samples that the lens on a line counts. The lens lacks them, since they may be thousands.
pub fn counted_samples(snapshot: &Snapshot, at: Position) -> Vec<Place> {
    let mut counts = counts(snapshot, snapshot.file(at.file));
    counts.find(|(_, span, _)| span.line == at.line).map(|(.., places)| places).unwrap_or_default()
}

/// A verb, the name of a rule or a concept, and its samples.
type Count = (&'static str, Span, Vec<Place>);

fn counts(snapshot: &Snapshot, file: &File) -> impl Iterator<Item = Count> {
    of_rules(snapshot, file).into_iter().chain(of_concepts(snapshot, file))
}

fn of_rules(snapshot: &Snapshot, file: &File) -> Vec<Count> {
    if !file.has_rules() {
        return Vec::new();
    }
    let mut fired = usage::by_rule(snapshot);
    let here = usage::counted_rules(snapshot.rules()).filter(|rule| rule.place.file == file.id);
    here.map(|rule| ("fires in", rule.place.span, fired.remove(&rule.identity).unwrap_or_default())).collect()
}

/// Only those that are in use: a lens on every line would double the file's height.
fn of_concepts(snapshot: &Snapshot, file: &File) -> Vec<Count> {
    if file.sites.is_empty() {
        return Vec::new();
    }
    let (ontology, mut used) = (snapshot.ontology(), usage::by_concept(snapshot));
    let count = |concept: &Concept| {
        let places = used.remove(&concept.identity())?;
        let site = concept.sites.iter().find(|site| site.file == file.id)?;
        Some(("used in", site.place(site.declaration.name.span).span, places))
    };
    ontology.ids().map(|id| &ontology[id]).filter_map(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture;

    #[track_caller]
    fn check(name: &str, text: &str, expected: &str) {
        let titles = |snapshot: &Snapshot, file| lenses(snapshot, file).iter().map(|it| &it.title).join(" | ");
        fixture::check(name, text, |snapshot, at| titles(snapshot, at.file), expected);
    }

    #[test]
    fn a_sample_has_a_lens_for_each_finding() {
        check("a.samples", "severe ache in the knee, no nausea", "Pain (Significant, Knee) | absent: Nausea");
    }

    #[test]
    fn unknown_words_and_unlinked_terms_are_left_over() {
        check("a.samples", "knee wobbles", "no finding | left over: knee, wobbles");
    }

    #[test]
    fn chunk_rules_and_expected_chunks_have_lenses() {
        let text = "chunk größe\n  makes np\n  level 0\n  match \"sehr\" _\n> sehr müde\n  chunks [ap sehr müde]\n";
        let input = crate::project::Input::new("a.rules".into(), crate::project::Format::Rules, text);
        let snapshot =
            Snapshot::with_config(crate::project::Config::new(crate::text::Language::German, None), vec![input]);
        let lenses = lenses(&snapshot, snapshot.own_files().next().unwrap().id);
        assert_eq!([&lenses[0].title, &lenses[1].title], ["fires in 1 sample", "✗ 1 difference"]);
    }

    #[test]
    fn an_expectation_holds_or_not() {
        check("a.samples", "> ache\n  Pain\n> ache\n  Nausea", "✓ as expected | Pain | ✗ 2 differences | Pain");
    }

    #[test]
    fn a_relation_has_a_lens_and_counts_for_its_rule() {
        let text = "extract a\n  makes sited\n  match a:finding _ _ b:value\n> ache in the knee\n  no relation: sited";
        check("a.rules", text, "fires in 1 sample | ✗ 1 difference | Pain (Knee) | sited (ache, knee)");
    }

    #[test]
    fn rules_and_concepts_count_their_samples() {
        let text =
            "symptom Rash\nsymptom Itch\ncue hedge\n  status possible\n  before reportedly\n> reportedly rash; rash";
        check("a.onto", text, "used in 1 sample | fires in 1 sample | possible: Rash | Rash");
    }
}
