//! A diff for a terminal, and for a pull request.

use std::io::{self, Write};

use annotate_snippets::renderer::{DEFAULT_ADDITION_STYLE, DEFAULT_EMPHASIS_STYLE, DEFAULT_REMOVAL_STYLE};
use itertools::Itertools;

use super::Diff;
use super::concepts::{Edit, Lines};
use super::findings::{Corpus, Counts, Row};
use crate::cli::output::printable;
use crate::wording::counted;

/// Makes users' text safe to print.
type Quote = fn(&str) -> String;

/// A concept or a rule.
struct Item<'a> {
    change: Edit,
    kind: &'a str,
    from: Option<&'a str>,
    name: &'a str,
    lines: &'a Lines,
}

pub fn human(out: &mut impl Write, diff: &Diff, limit: usize) -> io::Result<()> {
    let (bold, red, green) = (DEFAULT_EMPHASIS_STYLE, DEFAULT_REMOVAL_STYLE, DEFAULT_ADDITION_STYLE);
    writeln!(out, "{}", headline(diff, printable))?;
    diff.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
    for (title, items) in sections(diff) {
        writeln!(out, "\n{bold}{title}{bold:#}")?;
        for item in items.iter().take(limit) {
            writeln!(out, "  {:8} {}", item.change, item.title(printable))?;
            item.lines.removed.iter().try_for_each(|it| writeln!(out, "    {red}- {}{red:#}", printable(it)))?;
            item.lines.added.iter().try_for_each(|it| writeln!(out, "    {green}+ {}{green:#}", printable(it)))?;
        }
        more(items.len(), limit).iter().try_for_each(|more| writeln!(out, "  {more}"))?;
    }
    let Some(corpus) = &diff.corpus else { return Ok(()) };
    writeln!(out, "\n{bold}{}{bold:#}", affected(corpus))?;
    for (name, Counts { lost, gained, changed }) in totals(corpus) {
        writeln!(out, "  {name}: {lost} lost, {gained} gained, {changed} changed")?;
    }
    for row in corpus.changes.iter().take(limit) {
        writeln!(out, "\n  {:8} {} ({})", row.subject.change, subject(row, printable), row.count)?;
        writeln!(
            out,
            "    in {}",
            records(row, limit, printable).join(if row.texts.is_some() { "\n    in " } else { ", " })
        )?;
    }
    more(corpus.changes.len(), limit).iter().try_for_each(|more| writeln!(out, "\n  {more}"))
}

pub fn markdown(out: &mut impl Write, diff: &Diff, limit: usize) -> io::Result<()> {
    writeln!(out, "## ontolens diff\n\n{}", headline(diff, code))?;
    diff.warnings.iter().try_for_each(|warning| writeln!(out, "\n> **Warning:** {warning}"))?;
    if let Some(corpus) = &diff.corpus {
        writeln!(out, "\n### {}", affected(corpus))?;
        let totals = totals(corpus).map(|(name, it)| format!("{name} | {} | {} | {}", it.lost, it.gained, it.changed));
        table(out, &["", "lost", "gained", "changed"], totals.collect(), usize::MAX)?;
        let row = |row: &Row| {
            let records = records(row, limit, cell).join(", ");
            format!("{} | {} | {} | {records}", row.subject.change, subject(row, cell), row.count)
        };
        table(out, &["change", "what", "count", "records"], corpus.changes.iter().map(row).collect(), limit)?;
    }
    for (title, items) in sections(diff) {
        let row = |item: &Item| {
            let signed =
                |sign: &str, lines: &[String]| lines.iter().map(|it| format!("{sign} {}", cell(it))).collect_vec();
            let lines = [signed("−", &item.lines.removed), signed("+", &item.lines.added)].concat().join("<br>");
            format!("{} | {} | {lines}", item.change, item.title(cell))
        };
        writeln!(out, "\n### {title}")?;
        table(out, &["change", "what", "lines"], items.iter().map(row).collect(), limit)?;
    }
    Ok(())
}

fn table(out: &mut impl Write, header: &[&str], rows: Vec<String>, limit: usize) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n| {} |\n|{}", header.join(" | "), " --- |".repeat(header.len()))?;
    rows.iter().take(limit).try_for_each(|row| writeln!(out, "| {row} |"))?;
    more(rows.len(), limit).iter().try_for_each(|more| writeln!(out, "\n{more}"))
}

fn headline(diff: &Diff, quote: Quote) -> String {
    let (concepts, rules) = (counted(diff.concepts.len(), "concept"), counted(diff.rules.len(), "rule"));
    format!("Against {} ({:.10}), the working tree changes {concepts} and {rules}.", quote(&diff.revision), diff.commit)
}

fn sections(diff: &Diff) -> impl Iterator<Item = (&str, Vec<Item<'_>>)> {
    let concepts = diff.concepts.iter().map(|it| Item {
        change: it.change,
        kind: &it.kind,
        from: it.from.as_deref(),
        name: &it.concept,
        lines: &it.lines,
    });
    let rules = diff.rules.iter().map(|it| Item {
        change: it.change,
        kind: it.kind,
        from: None,
        name: &it.name,
        lines: &it.lines,
    });
    [("Concepts", concepts.collect_vec()), ("Rules", rules.collect_vec())].into_iter().filter(|it| !it.1.is_empty())
}

impl Item<'_> {
    fn title(&self, quote: Quote) -> String {
        format!("{} {}", self.kind, self.from.into_iter().chain([self.name]).map(quote).join(" → "))
    }
}

fn affected(corpus: &Corpus) -> String {
    format!("Records that parse differently: {} of {}", corpus.affected, corpus.records)
}

fn totals(corpus: &Corpus) -> impl Iterator<Item = (&str, &Counts)> {
    let all = [("findings", &corpus.findings), ("values", &corpus.values), ("relations", &corpus.relations)];
    all.into_iter().filter(|(_, it)| it.lost + it.gained + it.changed > 0)
}

fn subject(Row { subject, .. }: &Row, quote: Quote) -> String {
    format!("{} {}", subject.what, [&subject.concept].into_iter().chain(&subject.detail).map(|it| quote(it)).join(": "))
}

fn records(row: &Row, limit: usize, quote: Quote) -> Vec<String> {
    let record = |(at, id): (usize, &String)| {
        [id].into_iter().chain(row.texts.iter().map(|texts| &texts[at])).map(|it| quote(it)).join(": ")
    };
    row.records.iter().enumerate().take(limit).map(record).chain(more(row.records.len(), limit)).collect()
}

fn more(count: usize, limit: usize) -> Option<String> {
    (count > limit).then(|| format!("and {} more (--limit 0 lists all)", count - limit))
}

/// A code span, in which nothing is markup, a link or a mention.
fn code(text: &str) -> String {
    let text = printable(text);
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

/// In a table, a bar ends the cell even inside a code span. Some readers let a backslash undo its escape.
fn cell(text: &str) -> String {
    code(&text.replace("\\|", "\\ |")).replace('|', "\\|")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_in_a_table() {
        assert_eq!(cell("<b>@all</b> | [a](b)\n"), r"`<b>@all</b> \| [a](b)\n`");
        assert_eq!(cell("`a``"), "``` `a`` ```");
    }
}
