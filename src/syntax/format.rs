//! The formatter. It changes only white space and stray separators, line by line, so no comment can be lost.

use std::ops::Range;

use itertools::Itertools;
use ropey::Rope;

use super::{Body, Edit, Name, Node, Outline, Path, Target, line_text};

const INDENT: &str = "  ";

impl Outline {
    /// `None` if the file has a syntax error, since its indentation may then not say what is meant.
    pub fn format(&self, text: &Rope) -> Option<Vec<Edit>> {
        if !self.diagnostics(text).is_empty() {
            return None;
        }
        let count = text.len_lines() as u32;
        let is_blank = |line: u32| self.node(line).is_none();
        let last = (0..count).rfind(|&line| !is_blank(line));
        let mut edits = Vec::new();
        let (mut before, mut ahead) = (None, self.nodes().filter(|&node| !is_comment(node)).peekable());
        for line in 0..count {
            before = ahead.next_if(|node| node.line == line).or(before);
            let next = ahead.peek().copied();
            let old = line_text(text, line as usize);
            let mut replace = |end, new: String| edits.push(Edit { file: self.file, range: (line, 0)..end, text: new });
            let is_spare = is_blank(line) && (line == 0 || is_blank(line - 1) || last.is_none_or(|last| line > last));
            if is_spare && line + 1 < count {
                replace((line + 1, 0), String::new());
                continue;
            }
            let depth = |node| if is_comment(node) { comment_depth(node, before, next) } else { depth(node) };
            let mut new = self.node(line).map(|node| formatted(node, &old, depth(node))).unwrap_or_default();
            if line + 1 == count && !new.is_empty() {
                new.push('\n');
            }
            if new != old {
                replace((line, old.len() as u32), new);
            }
        }
        Some(edits)
    }
}

fn formatted(node: Node, line: &str, depth: usize) -> String {
    let mark = if node.line == 0 && line.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let comment = node.statement.comment.as_ref().map(|comment| slice(line, comment).to_owned());
    let parts = [statement(node, line)].into_iter().chain(comment).filter(|part| !part.is_empty());
    format!("{mark}{}{}", INDENT.repeat(depth), parts.format(" "))
}

/// A comment goes with the statement after it, unless it is indented further, and so ends the block before.
fn comment_depth(comment: Node, before: Option<Node>, next: Option<Node>) -> usize {
    let least = next.map_or(0, depth);
    if comment.indent() <= next.map_or(0, Node::indent) {
        return least;
    }
    let mut open = before.into_iter().flat_map(|before| std::iter::once(before).chain(before.ancestors()));
    let above = open.find(|node| node.indent() <= comment.indent());
    above.map_or(0, |above| depth(above) + usize::from(above.indent() < comment.indent())).max(least)
}

fn is_comment(node: Node) -> bool {
    node.statement.columns.is_empty()
}

/// A `>>` line stands level with its sample.
fn depth(node: Node) -> usize {
    node.ancestors().count().saturating_sub(matches!(node.statement.body, Body::Continuation(_)).into())
}

fn statement(node: Node, line: &str) -> String {
    let written = |name: &Name| slice(line, &name.columns).to_owned();
    let list = |names: &[Name]| names.iter().map(written).join(" | ");
    let path = |path: &Path| path.segments.iter().map(|segment| slice(line, &segment.columns())).join("/");
    let target = |target: &Target| match target {
        Target::Path(it) => path(it),
        Target::Regex(source) => written(source),
    };
    let parts: Vec<String> = match &node.statement.body {
        Body::Empty => Vec::new(),
        Body::Declaration { name, synonyms } => {
            let synonyms = (!synonyms.is_empty()).then(|| format!("= {}", list(synonyms)));
            name.iter().map(written).chain(synonyms).collect()
        }
        Body::Synonyms(names) => vec!["=".into(), list(names)],
        Body::List(names) => vec![list(names)],
        Body::Reference(targets) => vec![targets.iter().map(target).join(" | ")],
        Body::Setting(value) | Body::Pattern { raw: value, .. } => value.iter().map(written).collect(),
        Body::Via { prepositions, case } => {
            let prepositions = prepositions.iter().sorted_by_key(|name| name.columns.start).map(written).join(" | ");
            [prepositions].into_iter().chain(case.iter().map(written)).collect()
        }
        Body::Labelled { label, path: value } => {
            label.iter().map(|label| path(label) + ":").chain(value.iter().map(path)).collect()
        }
        Body::Sample(text) if *text == node.statement.columns => vec![slice(line, text).into()],
        Body::Sample(text) => vec![">".into(), slice(line, text).into()],
        Body::Continuation(text) => vec![">>".into(), slice(line, text).into()],
    };
    let keyword = node.keyword().map(|keyword| keyword.to_string());
    keyword.into_iter().chain(parts).filter(|part| !part.is_empty()).join(" ")
}

fn slice<'a>(line: &'a str, columns: &Range<u32>) -> &'a str {
    &line[columns.start as usize..columns.end as usize]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lint::fix::apply;
    use crate::syntax::FileId;

    fn format(text: &str, bare_samples: bool) -> Option<String> {
        let text = Rope::from_str(text);
        Some(apply(&text, &Outline::new(FileId(0), &text, bare_samples).format(&text)?))
    }

    #[test]
    fn spacing_and_indentation_are_made_regular() {
        let messy = "\n\ngroup  A=a|b |\n\tsymptom \"N/V\"   # why  \n\t\t\timplies Site :Body / Knee\n \n\n\nattach a\n via *|in   Case=Loc";
        let neat = "group A = a | b\n  symptom \"N/V\" # why\n    implies Site: Body/Knee\n\nattach a\n  via * | in Case=Loc\n";
        assert_eq!(format(messy, false).unwrap(), neat);
    }

    #[test]
    fn samples_keep_their_text_and_files_their_line_ends() {
        let messy = "  pain  in a=b|c \r\n>pain # 2\r\n   >>more\r\n     Pain\r\n\r\n\r\n";
        assert_eq!(format(messy, true).unwrap(), "pain  in a=b|c\r\n> pain # 2\r\n>> more\r\n  Pain\r\n");
    }

    #[test]
    fn a_comment_stays_with_its_block() {
        let messy = "group A\n# of B\n    symptom B\n    # symptom C\n# of D\ngroup D\n";
        assert_eq!(format(messy, false).unwrap(), "group A\n  # of B\n  symptom B\n  # symptom C\n# of D\ngroup D\n");
    }

    #[test]
    fn a_broken_file_is_left_alone() {
        assert_eq!(format("group   A\n  symtpom B\n", false), None);
    }

    /// Each line's parent, and its text without blanks and bars.
    fn meaning(text: &str, bare_samples: bool) -> Vec<(Option<usize>, String)> {
        let text = Rope::from_str(text);
        let outline = Outline::new(FileId(0), &text, bare_samples);
        let index = |node: Node| outline.nodes().position(|it| it.line == node.line).unwrap();
        let letters = |node: Node| line_text(&text, node.line as usize).replace([' ', '\t', '|'], "");
        outline.nodes().map(|node| (node.parent().map(index), letters(node))).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(3000) })]

        #[test]
        fn formatting_keeps_the_meaning_and_is_idempotent(
            text in r"([ \t]{0,3}(symptom  ?я( ?= ?a ?\|? ?b)?( ?# c)?|> ?x|>> ?y|# d|P ?: ?a ?/b|)(\n|\r\n)){0,7}",
            bare_samples: bool,
        ) {
            if let Some(once) = format(&text, bare_samples) {
                prop_assert_eq!(meaning(&once, bare_samples), meaning(&text, bare_samples));
                prop_assert_eq!(format(&once, bare_samples), Some(once));
            }
        }
    }
}
