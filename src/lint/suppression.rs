//! Comments that silence lints: `# ontolens: allow(NAME, …)` and `# ontolens: allow-file(NAME, …)`.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use memchr::memmem::Finder;
use ropey::Rope;
use rustc_hash::FxHashMap;

use super::{Lint, blocks, fix, settings};
use crate::project::{File, Format, Level, Snapshot};
use crate::syntax::{Diagnostic, Fix, Key, Place, Span};

pub const LINTS: &[Lint] = &[Lint {
    name: "unused-suppression",
    summary: "A comment silences a lint that finds nothing there.",
    reason: "It would hide a new problem at the same place. `--fix` removes it.",
    bad: "symptom Cough # ontolens: allow(failed-expectation)\n",
    good: "symptom Cough\n",
    ..Lint::WARNING
}];

const MARK: &str = "ontolens:";

/// One name in one comment.
struct Allowance {
    name: String,
    place: Place,
    /// What to take out when it is unused.
    removable: Option<Place>,
    lines: Range<u32>,
    used: bool,
}

/// Takes out what the comments silence, and adds what is wrong with the comments.
pub fn apply(snapshot: &Snapshot, found: &mut Vec<Diagnostic>) {
    // A broken line hides the problems that it would have had.
    let broken = found.iter().any(blocks);
    let mut allowances = Vec::new();
    for file in snapshot.own_files().filter(|file| file.format != Format::Config) {
        let marked = file.obo().map_or_else(|| marked_lines(&file.text), |document| document.directives());
        let mut latest = 0..0;
        let comments = marked.into_iter().filter_map(|line| read(file, line, &mut latest));
        comments.for_each(|comment| match comment {
            Ok(names) => allowances.extend(names),
            Err(malformed) => found.push(*malformed),
        });
    }
    silence(&mut allowances, found);
    for allowance in allowances.iter().filter(|it| !it.used) {
        let is_on = Lint::named(&allowance.name).is_some_and(|lint| lint.level(snapshot) != Level::Off);
        let invalid = settings::fault(&allowance.name, Level::Off, allowance.place);
        found.extend(invalid.or_else(|| (is_on && !broken).then(|| unused(snapshot, allowance))));
    }
}

/// Each diagnostic uses the innermost allowance around it. Their lines nest, so one sweep finds those.
fn silence(allowances: &mut [Allowance], found: &mut Vec<Diagnostic>) {
    if allowances.is_empty() {
        return;
    }
    allowances.sort_by_key(|it| (it.place.file, it.lines.start, Reverse((it.lines.end, it.place))));
    found.sort_by_key(|diagnostic| diagnostic.place);
    let mut ahead = allowances.iter_mut().peekable();
    let mut open: FxHashMap<_, Vec<&mut Allowance>> = FxHashMap::default();
    found.retain(|diagnostic| {
        let Place { file, span } = diagnostic.place;
        while let Some(begun) = ahead.next_if(|it| (it.place.file, it.lines.start) <= (file, span.line)) {
            open.entry((begun.place.file, Key::exact(&begun.name))).or_default().push(begun);
        }
        let Some(around) = open.get_mut(&(file, Key::exact(diagnostic.code))) else { return true };
        while around.pop_if(|it| it.lines.end <= span.line).is_some() {}
        around.last_mut().filter(|_| !blocks(diagnostic)).map(|it| it.used = true).is_none()
    });
}

fn unused(snapshot: &Snapshot, allowance: &Allowance) -> Diagnostic {
    let message = format!("`{}` finds nothing here", allowance.name);
    let fix = allowance.removable.map(|place| Fix::safe("Remove the suppression", fix::removal(snapshot, place)));
    Diagnostic { fix, ..Diagnostic::new("unused-suppression", allowance.place, message) }
}

/// The lines that hold the mark. The text may be large, so it is searched in place.
fn marked_lines(text: &Rope) -> Vec<u32> {
    let finder = Finder::new(MARK);
    let (mut bytes, mut seam, mut start) = (Vec::new(), Vec::new(), 0);
    for chunk in text.chunks().map(str::as_bytes) {
        let (before, edge) = (seam.len(), chunk.len().min(MARK.len() - 1));
        seam.extend(&chunk[..edge]);
        bytes.extend(finder.find(&seam).map(|at| start - before + at));
        bytes.extend(finder.find_iter(chunk).map(|at| start + at));
        seam.clear();
        seam.extend(&chunk[chunk.len() - edge..]);
        start += chunk.len();
    }
    bytes.into_iter().map(|byte| text.byte_to_line(byte) as u32).dedup().collect()
}

/// `None` if the mark doesn't begin a comment. `latest` is the scope of the comment before.
fn read(file: &File, line: u32, latest: &mut Range<u32>) -> Option<Result<Vec<Allowance>, Box<Diagnostic>>> {
    let text = file.line(line);
    let place = |part: Range<usize>| Place {
        file: file.id,
        span: Span { line, start: part.start as u32, end: part.end as u32 },
    };
    let mark = text.rfind(MARK)?;
    let sign = text[..mark].trim_end().strip_suffix(if file.outline().is_some() { '#' } else { '!' })?.len();
    let comment = match file.outline() {
        Some(outline) => outline.node(line)?.statement.comment.as_ref()?.start as usize,
        None => sign,
    };
    let directive = text[mark + MARK.len()..].trim_start();
    if sign < comment || !directive.starts_with("allow") {
        return None;
    }
    let parts = directive.split_once('(').and_then(|(verb, rest)| Some((verb.trim_end(), rest.split_once(')')?)));
    let Some((verb @ ("allow" | "allow-file"), (names, reason))) = parts else {
        let message = "write `ontolens: allow(NAME)` or `ontolens: allow-file(NAME)`";
        return Some(Err(Box::new(Diagnostic::new("invalid-lint", place(mark..text.len()), message))));
    };
    // A run of comments shares one scope.
    if verb == "allow" && latest.start <= line {
        *latest = scope(file, line, text[..comment].trim().is_empty());
    }
    let lines = if verb == "allow" { latest.clone() } else { 0..u32::MAX };
    let mut next = text.len() - reason.len() - 1 - names.len();
    let allowance = |(index, written): (usize, &str)| {
        let item = next..next + written.len();
        next = item.end + 1;
        let start = item.end - written.trim_start().len();
        let removable = match (index, names.contains(',')) {
            // A reason is the author's text, and may still be worth keeping.
            (_, false) => reason.trim().is_empty().then_some(sign..text.len()),
            (0, true) => Some(item.start..text.len() - text[next..].trim_start().len()),
            (_, true) => Some(item.start - 1..item.end),
        };
        let name = written.trim().to_owned();
        let (place, removable) = (place(start..start + name.len()), removable.map(place));
        Allowance { name, place, removable, lines: lines.clone(), used: false }
    };
    Some(Ok(names.split(',').enumerate().map(allowance).collect()))
}

/// The statement that the comment is on, or else the next one, with all that belongs to it.
fn scope(file: &File, comment: u32, stands_alone: bool) -> Range<u32> {
    let end = file.text.len_lines() as u32;
    let mut lines = comment + u32::from(stands_alone)..end;
    if let Some(outline) = file.outline() {
        let node = lines.filter_map(|line| outline.node(line)).find(|node| !node.statement.columns.is_empty());
        return node.map_or(end..end, |node| node.lines());
    }
    let first = |line: u32| file.line(line).trim_start().chars().next();
    match lines.find(|&line| first(line).is_some_and(|letter| letter != '!')) {
        Some(header) if first(header) == Some('[') => {
            header..lines.find(|&line| first(line) == Some('[')).unwrap_or(end)
        }
        Some(line) => line..line + 1,
        None => end..end,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lint::fixture::{fixed, found, project};

    const FAILING: &str = "> cough\n  nothing\n";

    #[test]
    fn a_comment_covers_the_next_statement_and_no_other() {
        let text = format!("symptom Cough\n# ontolens: allow(failed-expectation) to do\n\n{FAILING}{FAILING}");
        assert_eq!(found("failed-expectation", &text), ["6 «> cough» extra `Cough`"]);
        assert_eq!(found("unused-suppression", &text), [""; 0]);
    }

    #[test]
    fn a_comment_can_cover_its_file() {
        let text = format!("symptom Cough\n{FAILING}{FAILING}# ontolens: allow-file(failed-expectation)");
        assert_eq!(found("failed-expectation", &text), [""; 0]);
    }

    #[test]
    fn of_several_comments_the_innermost_and_first_is_used() {
        let allow = "# ontolens: allow(failed-expectation)\n";
        let text = format!("# ontolens: allow-file(failed-expectation)\nsymptom Cough\n{allow}{allow}{FAILING}");
        let unused = |text: &str| found("unused-suppression", text).iter().map(|it| &it[..1]).join(" ");
        assert_eq!(unused(&text), "1 4");
        assert_eq!(unused(&format!("{text}{FAILING}{allow}")), "4 9");
    }

    #[test]
    fn the_text_of_a_sample_is_no_comment() {
        let text = "symptom Cough\n> cough # ontolens: allow(failed-expectation)\n  nothing";
        assert_eq!(found("failed-expectation", text).len(), 1);
    }

    #[test]
    fn a_blocker_is_not_silenced() {
        let text = "symptom A\nsymptom A # ontolens: allow(duplicate-concept, sintax)";
        assert_eq!(found("duplicate-concept", text).len(), 1);
        assert_eq!(
            found("invalid-lint", text),
            [
                "2 «duplicate-concept» `duplicate-concept` is always an error, since it would make parses wrong",
                "2 «sintax» there is no lint `sintax`; did you mean `syntax`?"
            ]
        );
    }

    #[test]
    fn only_the_unused_part_is_removed() {
        let fix = |text: &str| fixed(&project(&[("a.onto", text)]), "a.onto");
        assert_eq!(fix("symptom A # why # ontolens: allow(invalid-lint)\n"), "symptom A # why\n");
        assert_eq!(fix("# ontolens: allow(invalid-lint, failed-expectation)\nsymptom A\n"), "symptom A\n");
        assert_eq!(
            fix(&format!("symptom Cough\n# ontolens: allow(invalid-lint, failed-expectation)\n{FAILING}")),
            format!("symptom Cough\n# ontolens: allow(failed-expectation)\n{FAILING}")
        );
    }

    #[test]
    fn a_mark_is_found_across_chunks() {
        let text = Rope::from_str(&"# ontolens:\n".repeat(2000));
        assert_eq!(marked_lines(&text).len(), 2000);
    }
}
