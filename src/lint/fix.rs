//! Applying edits to text. Nothing here touches the disk.

use itertools::Itertools;
use ropey::Rope;

use super::{Problem, check};
use crate::project::Snapshot;
use crate::syntax::{Edit, Fix, LineEdit, Place, Span, line_text};

/// One fix can uncover another. The bound only guards against two that undo each other.
const ROUNDS: usize = 10;

pub struct Mended {
    pub snapshot: Snapshot,
    pub fixes: usize,
}

/// The project after the fixes of the problems that `wanted` takes.
pub fn mend(snapshot: &Snapshot, wanted: impl Fn(&Problem) -> bool) -> Mended {
    let mut mended = Mended { snapshot: snapshot.clone(), fixes: 0 };
    for _ in 0..ROUNDS {
        let problems = check(&mended.snapshot);
        let offered = problems.iter().filter(|it| wanted(it));
        let fixes = compatible(offered.filter_map(|problem| problem.diagnostic.fix.as_ref()));
        if fixes.is_empty() {
            break;
        }
        mended.fixes += fixes.len();
        for (id, edits) in fixes.iter().flat_map(|fix| &fix.edits).cloned().into_group_map_by(|edit| edit.file) {
            let old = &mended.snapshot.file(id).text;
            let text = Rope::from_str(&apply(old, &edits));
            let edit = LineEdit { old: 0..old.len_lines(), new: text.len_lines() };
            mended.snapshot = mended.snapshot.edited(id, text, &edit);
        }
    }
    mended
}

/// The fixes that touch no line of an earlier one. The others wait for the next round.
fn compatible<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<&'a Fix> {
    let lines = |edit: &Edit| {
        let (file, (start, _), (end, column)) = (edit.file, edit.range.start, edit.range.end);
        (start..=(end - u32::from(column == 0 && end > start))).map(move |line| (file, line))
    };
    let mut touched = rustc_hash::FxHashSet::default();
    let mut is_free = |fix: &Fix| {
        let free = !fix.edits.iter().flat_map(lines).any(|line| touched.contains(&line));
        touched.extend(fix.edits.iter().flat_map(lines).filter(|_| free));
        free
    };
    fixes.filter(|fix| is_free(fix)).collect()
}

/// The text after edits that don't overlap. A new line ends as the line that the edit begins on does.
pub fn apply(text: &Rope, edits: &[Edit]) -> String {
    let offset = |(line, column): (u32, u32)| {
        text.try_line_to_byte(line as usize).map_or(text.len_bytes(), |start| start + column as usize)
    };
    let (mut result, mut done) = (String::with_capacity(text.len_bytes()), 0);
    for edit in edits.iter().sorted_by_key(|edit| (edit.range.start, edit.range.end)) {
        result.extend(text.byte_slice(done..offset(edit.range.start)).chunks());
        result.push_str(&edit.text.replace('\n', &line_end(text, edit.range.start.0 as usize)));
        done = offset(edit.range.end);
    }
    result.extend(text.byte_slice(done..).chunks());
    result
}

/// The last line has no end of its own, and takes that of the line before it.
pub fn line_end(text: &Rope, line: usize) -> String {
    let Some(last_ended) = text.len_lines().checked_sub(2) else { return "\n".into() };
    let line = line.min(last_ended);
    text.line(line).byte_slice(line_text(text, line).len()..).to_string()
}

/// Takes out a range and the blanks before it, and its whole line if nothing else is on it.
pub fn removal(snapshot: &Snapshot, Place { file, span }: Place) -> Edit {
    let line = snapshot.file(file).line(span.line);
    let start = line[..span.start as usize].trim_end().len() as u32;
    if start == 0 && line[span.end as usize..].trim().is_empty() {
        return Edit { file, range: (span.line, 0)..(span.line + 1, 0), text: String::new() };
    }
    Edit::replace(Place { file, span: Span { start: if start == 0 { span.start } else { start }, ..span } }, "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::FileId;

    fn edited(text: &str, range: std::ops::Range<(u32, u32)>, new: &str) -> String {
        apply(&Rope::from_str(text), &[Edit { file: FileId(0), range, text: new.into() }])
    }

    #[test]
    fn new_lines_end_as_the_old_ones_do() {
        assert_eq!(edited("a\r\nb", (1, 1)..(1, 1), "\nc"), "a\r\nb\r\nc");
        assert_eq!(edited("a\rb\r", (0, 0)..(1, 0), "x\ny\n"), "x\ry\rb\r");
        assert_eq!(edited("a", (0, 1)..(0, 1), "\nb"), "a\nb");
    }

    #[test]
    fn an_edit_may_reach_past_the_last_line() {
        assert_eq!(edited("a\nb", (1, 0)..(2, 0), ""), "a\n");
    }
}
