//! One self-contained page, with no script: the commonest findings and unparsed words, and the first records.

use std::cmp::Reverse;
use std::io::{Result, Write};

use indicatif::HumanCount;
use itertools::Itertools;
use quick_xml::escape::escape;
use rustc_hash::FxHashMap;

use super::Counts;
use super::tree::Read;
use crate::extract::{Analysis, Line, lines};
use crate::ontology::ConceptId;
use crate::parser::Model;
use crate::rules::Status;
use crate::terms::Meaning;
use crate::text::{Language, Pos, normal};

/// More would make the page too heavy to open. The counts are over all records.
const SHOWN_RECORDS: u64 = 1000;
const SHOWN_ROWS: usize = 20;

#[derive(Default)]
pub struct Tally {
    /// How often each is present, and how often it has another status.
    findings: FxHashMap<ConceptId, [u64; 2]>,
    unparsed: FxHashMap<Box<str>, u64>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        for (concept, [present, others]) in other.findings {
            let counts = self.findings.entry(concept).or_default();
            *counts = [counts[0] + present, counts[1] + others];
        }
        other.unparsed.into_iter().for_each(|(word, count)| *self.unparsed.entry(word).or_default() += count);
    }

    fn count(&mut self, text: &str, analysis: &Analysis) {
        for finding in &analysis.findings {
            self.findings.entry(finding.concept).or_default()[usize::from(finding.status != Status::Present)] += 1;
        }
        let content = Pos::Noun | Pos::Adj | Pos::Verb | Pos::Adv | Pos::X;
        for term in analysis
            .tree
            .terms
            .iter()
            .filter(|it| it.meaning == Meaning::Unknown && !it.grammar.pos.is_disjoint(content))
        {
            let word = normal(analysis.tree.tokens[term.head as usize].text(text));
            *self.unparsed.entry(word.into()).or_default() += 1;
        }
    }
}

pub fn opening(language: Language) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>ontolens report</title>\n\
         <style>\n{}</style>\n<main lang=\"{language}\">\n",
        include_str!("report.css")
    )
}

pub fn write(out: &mut Vec<u8>, model: &Model, id: &str, read: Read, index: u64, tally: &mut Tally) -> Result<()> {
    read.iter().for_each(|(text, analysis)| tally.count(text, analysis));
    if index >= SHOWN_RECORDS {
        return Ok(());
    }
    let body = match read {
        Ok((text, analysis)) => {
            let findings = lines(model, text, analysis);
            format!("<p>{}</p>{}", highlighted(text, analysis, &findings), list(&findings))
        }
        Err(error) => format!("<p class=\"error\">{}</p>", escape(error)),
    };
    writeln!(out, "<article><h3>{}</h3>{body}</article>", escape(id))
}

fn highlighted(text: &str, analysis: &Analysis, findings: &[Line]) -> String {
    let tree = &analysis.tree;
    let mut marks: Vec<Option<(&str, &Line)>> = vec![None; tree.tokens.len()];
    for (finding, line) in analysis.findings.iter().zip(findings) {
        let own = if finding.status == Status::Present { "finding" } else { "other" };
        for (depth, line) in line.outline() {
            for &token in &tree.terms[line.term].tokens {
                marks[token as usize].get_or_insert((if depth == 0 { own } else { "value" }, line));
            }
        }
    }
    let (mut page, mut written) = (String::new(), 0);
    for (mark, run) in &tree.tokens.iter().zip(marks).chunk_by(|(_, mark)| *mark) {
        let (Some((class, line)), Some((start, end))) =
            (mark, run.map(|(it, _)| (it.start, it.end)).reduce(|a, b| (a.0, b.1)))
        else {
            continue;
        };
        let (before, words) = (escape(&text[written..start as usize]), escape(&text[start as usize..end as usize]));
        page += &format!("{before}<mark class=\"{class}\" title=\"{}\">{words}</mark>", escape(line.to_string()));
        written = end as usize;
    }
    page + &escape(&text[written..])
}

fn list(lines: &[Line]) -> String {
    let item = |line: &Line| {
        let label = line.label.iter().map(|label| format!("<i>{}:</i> ", escape(label))).join("");
        format!("<li>{label}{}{}</li>", escape(&line.name), list(&line.children))
    };
    if lines.is_empty() { String::new() } else { format!("<ul>{}</ul>", lines.iter().map(item).join("")) }
}

/// The summary is known last, and the style sheet puts it first.
pub fn closing(model: &Model, counts: &Counts, tally: &Tally) -> String {
    let findings = tally
        .findings
        .iter()
        .k_smallest_by_key(SHOWN_ROWS, |&(concept, [present, others])| (Reverse(present + others), concept));
    let findings = findings.map(|(&concept, counts)| row(model.ontology[concept].name(), counts)).join("");
    let words = tally.unparsed.iter().k_smallest_by_key(SHOWN_ROWS, |&(word, count)| (Reverse(count), word));
    let words = words.map(|(word, &count)| row(word, &[count])).join("");
    let shown = if counts.records > SHOWN_RECORDS {
        format!("The first {} records", HumanCount(SHOWN_RECORDS))
    } else {
        "Records".into()
    };
    format!(
        "</main>\n<header>\n<h1>ontolens report</h1>\n<p>{counts}.</p>\n<div>\n\
         <table><tr><th>Commonest findings<th>present<th>other status\n{findings}</table>\n\
         <table><tr><th>Commonest unparsed words<th>count\n{words}</table>\n</div>\n<h2>{shown}</h2>\n\
         <p><mark class=\"finding\">present finding</mark> <mark class=\"other\">absent, possible, hypothetical or \
         another person's</mark> <mark class=\"value\">value</mark></p>\n</header>\n</html>\n"
    )
}

fn row(name: &str, counts: &[u64]) -> String {
    format!("<tr><td>{}{}\n", escape(name), counts.iter().map(|&count| format!("<td>{}", HumanCount(count))).join(""))
}
