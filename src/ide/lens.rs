//! Lenses: what each sample parses to, and how many samples use each rule and concept.

use itertools::Itertools;
use rayon::prelude::*;

use super::parse::{TermKind, failures, node_of};
use super::usage;
use crate::extract::{Analysis, Line, bare_lines, relation_line};
use crate::ontology::Ontology;
use crate::parser::{Model, Tree};
use crate::project::{File, Snapshot};
use crate::syntax::{FileId, Place, Sample, Span};
use crate::wording::counted;

#[derive(Debug)]
pub struct Lens {
    pub span: Span,
    pub title: String,
    pub action: LensAction,
}

#[derive(Debug)]
pub enum LensAction {
    /// With the term that the lens is about.
    ShowParse(Span),
    ShowPlaces(Vec<Place>),
}

/// Editors clip long titles.
const MOST_LEFT_OVER: usize = 6;

/// In bytes.
const USUAL_TITLE: usize = 128;

pub fn lenses(snapshot: &Snapshot, file: FileId) -> Vec<Lens> {
    let of_sample = |&(sample, analysis): &(&Sample, &Analysis)| {
        let lens = |(title, term): (String, Option<usize>)| {
            let focus = term.map_or(sample.place.span, |term| usage::term_span(sample, &analysis.tree, term));
            Lens { span: sample.place.span, title, action: LensAction::ShowParse(focus) }
        };
        sample_titles(snapshot, sample, analysis).into_iter().map(lens).collect_vec()
    };
    let samples = snapshot.samples(file).collect_vec();
    let mut lenses: Vec<Lens> = samples.par_iter().with_min_len(32).flat_map_iter(of_sample).collect();
    if snapshot.own_files().any(|file| !file.samples.is_empty()) {
        lenses.extend(rule_lenses(snapshot, snapshot.file(file)));
        lenses.extend(concept_lenses(snapshot, snapshot.file(file)));
    }
    lenses.sort_by_key(|lens| lens.span.line);
    lenses
}

/// Each with the term that it is about.
fn sample_titles(snapshot: &Snapshot, sample: &Sample, analysis: &Analysis) -> Vec<(String, Option<usize>)> {
    let model = snapshot.model();
    let found = bare_lines(model, &sample.text, analysis);
    let differences = node_of(snapshot, sample).and_then(|node| failures(model, node, &sample.text, analysis));
    let mut titles = Vec::with_capacity(found.len() + 2);
    titles.extend(differences.map(|differences| match differences.len() {
        0 => ("✓ as expected".to_owned(), None),
        count => (format!("✗ {}", counted(count, "difference")), None),
    }));
    for line in &found {
        let mut title = String::with_capacity(USUAL_TITLE);
        title.extend(line.label.iter().flat_map(|status| [status, ": "]));
        titles.push((titled(title, &model.ontology, line), Some(line.term)));
    }
    titles.extend(found.is_empty().then(|| ("no finding".to_owned(), None)));
    // Things such as numbers would crowd out the findings.
    let relations = analysis.relations.iter().filter(|it| !it.rule(model).is_entity);
    let relations = relations.map(|it| relation_line(model, &sample.text, analysis, it));
    titles.extend(relations.map(|line| (titled(String::new(), &model.ontology, &line), Some(line.term))));
    let left = left_over(model, &analysis.tree);
    if let Some(&first) = left.first() {
        let words = left.iter().map(|&term| analysis.tree.terms[term].text(&analysis.tree.tokens, &sample.text));
        let more = if left.len() > MOST_LEFT_OVER { ", …" } else { "" };
        titles.push((format!("left over: {}{more}", words.take(MOST_LEFT_OVER).join(", ")), Some(first)));
    }
    titles
}

/// `Pain (Significant, Knee (Left))`, after what `title` has already.
fn titled(mut title: String, ontology: &Ontology, line: &Line) -> String {
    title += line.concept.map_or(&*line.name, |concept| ontology[concept].name());
    for (index, child) in line.children.iter().enumerate() {
        title = titled(title + if index == 0 { " (" } else { ", " }, ontology, child);
    }
    title + if line.children.is_empty() { "" } else { ")" }
}

/// The unknown words, and the terms that no link reaches.
fn left_over(model: &Model, tree: &Tree) -> Vec<usize> {
    let mut used = vec![false; tree.terms.len()];
    tree.links.iter().flat_map(|link| [link.head, link.tail]).for_each(|term| used[term] = true);
    let counts = |kind| matches!(kind, TermKind::Value | TermKind::Characteristic | TermKind::Unknown);
    tree.terms.iter().zip(used).positions(|(term, used)| !used && counts(TermKind::of(model, term, None))).collect()
}

fn rule_lenses(snapshot: &Snapshot, file: &File) -> Vec<Lens> {
    if !file.has_rules() {
        return Vec::new();
    }
    let mut fired = usage::by_rule(snapshot);
    let here = usage::counted_rules(snapshot.rules()).filter(|rule| rule.place.file == file.id);
    here.map(|rule| counting("fires in", rule.place.span, fired.remove(&rule.place).unwrap_or_default())).collect()
}

/// Only for concepts that are in use: a lens on every line would double the file's height.
fn concept_lenses(snapshot: &Snapshot, file: &File) -> Vec<Lens> {
    if file.sites.is_empty() {
        return Vec::new();
    }
    let lens = |(concept, places)| {
        let site = snapshot.ontology()[concept].sites.iter().find(|site| site.file == file.id)?;
        Some(counting("used in", site.place(site.declaration.name.span).span, places))
    };
    usage::by_concept(snapshot).into_iter().filter_map(lens).collect()
}

fn counting(verb: &str, span: Span, places: Vec<Place>) -> Lens {
    Lens { span, title: format!("{verb} {}", counted(places.len(), "sample")), action: LensAction::ShowPlaces(places) }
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
