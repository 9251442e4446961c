//! `.onto`. A concept is nested in its first parent, and names the others with `is`.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::obo_fields::{self, GENERATED_IDS};
use crate::convert::{Entry, Field, Report, Vocabulary};
use crate::ontology::Kind;
use crate::ontology::obo::{Clause, prefix};
use crate::syntax::{Key, quote};

pub fn onto(vocabulary: &Vocabulary, report: &mut Report) -> String {
    super::lose_obo_frame(vocabulary, report);
    let writer = Writer::new(vocabulary, report);
    let children = (0..vocabulary.entries.len()).into_group_map_by(|&at| vocabulary.home(&vocabulary.entries[at]));
    let below = |home, depth| children.get(&home).into_iter().flatten().rev().map(move |&at| (at, depth));
    let (mut text, mut pending) = (String::new(), below(None, 0).collect_vec());
    while let Some((at, depth)) = pending.pop() {
        if depth == 0 && !text.is_empty() {
            text.push('\n');
        }
        let lines = std::iter::once((depth, writer.declaration(at)));
        for (depth, line) in lines.chain(writer.properties(at, report).into_iter().map(|line| (depth + 1, line))) {
            text.extend(["  ".repeat(depth), line, "\n".to_owned()]);
        }
        pending.extend(below(Some(at), depth + 1));
    }
    text
}

struct Writer<'a> {
    vocabulary: &'a Vocabulary,
    /// No two children of one parent have the same.
    names: Vec<String>,
    namesakes: FxHashMap<Key, usize>,
    /// The prefix of ids that mean nothing to anyone.
    generated: Option<&'a str>,
}

impl<'a> Writer<'a> {
    fn new(vocabulary: &'a Vocabulary, report: &mut Report) -> Self {
        let mut taken = FxHashSet::default();
        let name = |entry: &Entry| {
            let top = vocabulary.home(entry).is_none().then_some(None);
            let parents = vocabulary.parents(entry).map(Some).chain(top).collect_vec();
            let plain = entry.name().split_whitespace().join(" ");
            let suffixes = entry.own_id().map(String::from).into_iter().chain((2..).map(|it: u32| it.to_string()));
            let mut names = std::iter::once(plain.clone()).chain(suffixes.map(|suffix| format!("{plain} ({suffix})")));
            let is_free = |name: &String| parents.iter().all(|&parent| !taken.contains(&(parent, Key::of(name))));
            let name = names.find(is_free).unwrap_or_default();
            if name != plain {
                report.lose("a name that a sibling has too, which became a synonym", &entry.place);
            }
            taken.extend(parents.iter().map(|&parent| (parent, Key::of(&name))));
            name
        };
        let names = vocabulary.entries.iter().map(name).collect_vec();
        let header = vocabulary.obo_header.iter().filter_map(|line| Clause::parse(line));
        let mut marks = header.filter(|clause| clause.words.first().is_some_and(|word| word.raw == GENERATED_IDS));
        let namesakes = names.iter().map(|name| Key::of(name)).counts().into_iter().collect();
        Self { vocabulary, names, namesakes, generated: marks.next().map(|clause| clause.content().raw) }
    }

    fn declaration(&self, at: usize) -> String {
        let (entry, name) = (&self.vocabulary.entries[at], &self.names[at]);
        let mut line = match entry.kind() {
            Kind::Number => format!("number {}", setting(name)),
            Kind::Value if entry.is_flagged("normal") => format!("normal {}", quote(name)),
            kind => format!("{kind} {}", quote(name)),
        };
        let displaced = Some(entry.name()).filter(|it| Key::of(it) != Key::of(name));
        let mut synonyms =
            displaced.into_iter().chain(entry.all(&Field::Synonyms).iter().map(String::as_str)).peekable();
        if synonyms.peek().is_some() {
            line = format!("{line} = {}", synonyms.map(|synonym| quote(synonym.trim())).join(" | "));
        }
        line.extend(entry.one(&Field::Comment).map(|comment| format!("  # {}", comment.split_whitespace().join(" "))));
        line
    }

    fn properties(&self, at: usize, report: &mut Report) -> Vec<String> {
        let entry = &self.vocabulary.entries[at];
        let id = entry.own_id().filter(|id| Some(prefix(id)) != self.generated);
        let mut lines = id.map(|id| format!("code {}", setting(id))).into_iter().collect_vec();
        for (field, values) in entry.fields() {
            for value in values {
                if value.contains('\n') {
                    report.lose("line breaks inside a text", &entry.place);
                }
                match self.property(entry, field, value) {
                    Ok(line) => lines.extend(line),
                    Err(loss) => report.lose(loss, &entry.place),
                }
            }
        }
        let surplus = entry.obo.iter().filter_map(|line| obo_fields::surplus(&Clause::parse(line)?));
        surplus.for_each(|what| report.lose(what, &entry.place));
        lines
    }

    /// The line for one value of a field, if it needs one. The error says what is lost.
    fn property(&self, entry: &Entry, field: &Field, value: &str) -> Result<Option<String>, String> {
        let path = |id: &str| self.path(id).ok_or_else(|| format!("`{field}` that are not in the file"));
        let replacement = || entry.all(&Field::ReplacedBy).iter().find(|id| self.vocabulary.find(id).is_some());
        Ok(match field {
            Field::Name | Field::Kind | Field::Synonyms | Field::Comment => None,
            Field::Parents if self.vocabulary.home(entry).is_some_and(|it| self.vocabulary.find(value) == Some(it)) => {
                None
            }
            Field::Parents => Some(format!("is {}", path(value)?)),
            Field::Uses => Some(format!("use {}", path(value)?)),
            Field::Implies => Some(match value.split_once(Entry::IMPLIES) {
                Some((holder, id)) if !holder.is_empty() => format!("implies {}: {}", quote(holder), path(id)?),
                _ => format!("implies {}", path(value.trim_start_matches(Entry::IMPLIES))?),
            }),
            Field::Codes => Some(format!("code {}", setting(value))),
            Field::Definition | Field::Role | Field::Interval => Some(format!("{field} {}", setting(value))),
            Field::Flags => matches!(value, "neutral" | "required").then(|| value.to_owned()),
            Field::Obsolete => Some(
                replacement()
                    .map_or(Ok("deprecated".to_owned()), |id| path(id).map(|it| format!("deprecated {it}")))?,
            ),
            Field::ReplacedBy
                if entry.one(&Field::Obsolete).is_some() && replacement().is_some_and(|id| id == value) =>
            {
                None
            }
            Field::Other(heading) => return Err(format!("the column `{heading}`")),
            _ => return Err(field.to_string().replace('_', " ")),
        })
    }

    /// Its name if no other concept has that, or else its whole path.
    fn path(&self, id: &str) -> Option<String> {
        let at = self.vocabulary.find(id)?;
        let length = if self.namesakes[&Key::of(&self.names[at])] == 1 { 1 } else { usize::MAX };
        let homes = std::iter::successors(Some(at), |&at| self.vocabulary.home(&self.vocabulary.entries[at]));
        Some(homes.take(length).collect_vec().iter().rev().map(|&at| quote(&self.names[at])).join("/"))
    }
}

/// The rest of a line, which needs quotes less often than a name does.
fn setting(text: &str) -> String {
    if text.contains(['#', '"', '\n', '\r']) { quote(text).into_owned() } else { text.trim().to_owned() }
}
