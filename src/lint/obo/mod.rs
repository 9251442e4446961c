//! The checks of OBO files. Most are those of ROBOT's `report`, under its names.
//!
//! A check that reads one stanza at a time is run once for each block, and its findings move with the block. The
//! others run at every edit, over hashes.

mod codes;
mod declarations;
mod definitions;
mod duplicates;
mod header;
mod identifiers;
mod labels;
mod logic;
mod obsolete;
mod parents;
mod references;
mod synonyms;

use rayon::prelude::*;

use super::{Check, Lint};
use crate::ontology::obo::{Clause, Part, Placed, Stanza, StanzaKind, Tag};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Span};

const TOPIC: &str = "OBO";

pub const REFERENCES: Check = Check { topic: TOPIC, lints: references::LINTS, run: references::check };
pub const DUPLICATES: Check = Check { topic: TOPIC, lints: duplicates::LINTS, run: duplicates::check };
pub const CODES: Check = Check { topic: TOPIC, lints: codes::LINTS, run: codes::check };
pub const HEADER: Check = Check { topic: TOPIC, lints: header::LINTS, run: header::check };
pub const DECLARATIONS: Check = Check { topic: TOPIC, lints: declarations::LINTS, run: declarations::check };
pub const PARENTS: Check = Check { topic: TOPIC, lints: parents::LINTS, run: parents::check };
pub const LABELS: Check = Check { topic: TOPIC, lints: labels::LINTS, run: |it| each_stanza(it, labels::LINTS) };
pub const DEFINITIONS: Check =
    Check { topic: TOPIC, lints: definitions::LINTS, run: |it| each_stanza(it, definitions::LINTS) };
pub const SYNONYMS: Check = Check { topic: TOPIC, lints: synonyms::LINTS, run: |it| each_stanza(it, synonyms::LINTS) };
pub const OBSOLETE: Check = Check { topic: TOPIC, lints: obsolete::LINTS, run: |it| each_stanza(it, obsolete::LINTS) };
pub const LOGIC: Check = Check { topic: TOPIC, lints: logic::LINTS, run: |it| each_stanza(it, logic::LINTS) };
pub const IDENTIFIERS: Check =
    Check { topic: TOPIC, lints: identifiers::LINTS, run: |it| each_stanza(it, identifiers::LINTS) };

const STANZA_CHECKS: [fn(&Entity, &mut Vec<Diagnostic>); 6] =
    [labels::check, definitions::check, synonyms::check, obsolete::check, logic::check, identifiers::check];

const WARNING: Lint = Lint { file: "example.obo", ..Lint::WARNING };
const INFO: Lint = Lint { file: WARNING.file, ..Lint::INFO };

/// A stanza with its lines read, once for all checks.
struct Entity<'a> {
    stanza: Stanza<'a>,
    clauses: &'a [Clause<'a>],
}

impl<'a> Entity<'a> {
    fn tagged(&self, tag: Tag) -> impl Iterator<Item = &'a Clause<'a>> + Clone {
        self.clauses.iter().filter(move |clause| clause.tag == tag)
    }

    fn problem(&self, code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.stanza.place(span), message)
    }

    /// Each of these lines but the first.
    fn repeats(&self, code: &'static str, tag: Tag) -> impl Iterator<Item = Diagnostic> {
        let mut clauses = self.tagged(tag);
        let first = clauses.next().map(|first| self.stanza.place(first.span()));
        let repeat = move |clause: &Clause| {
            let problem = self.problem(code, clause.span(), format!("this stanza already has a `{}`", tag.name()));
            Some(problem.with_related(first?, "the first one"))
        };
        clauses.filter_map(repeat)
    }

    /// It has an id and is in use.
    fn is_current(&self) -> bool {
        !self.stanza.is_obsolete() && self.stanza.has(Tag::Id)
    }
}

/// What the checks of single stanzas find, of these lints.
fn each_stanza(snapshot: &Snapshot, lints: &[Lint]) -> Vec<Diagnostic> {
    let blocks: Vec<Placed> = snapshot.obo().documents().iter().flat_map(|document| document.blocks()).collect();
    let found = blocks.par_iter().with_min_len(8).flat_map_iter(|&placed| {
        let wanted = placed.findings(check_block).iter().filter(|it| lints.iter().any(|lint| lint.name == it.code));
        wanted.map(move |diagnostic| moved(diagnostic.clone(), placed.line))
    });
    found.collect()
}

fn check_block(placed: Placed) -> Vec<Diagnostic> {
    let (mut found, mut clauses) = (Vec::new(), Vec::new());
    for stanza in placed.stanzas().filter(|stanza| stanza.kind() != StanzaKind::Header) {
        clauses.clear();
        clauses.extend(stanza.clauses().filter(|clause| clause.fault.is_none()));
        let entity = Entity { stanza, clauses: &clauses };
        match stanza.kind() {
            StanzaKind::Other => found.push(identifiers::unknown_stanza(stanza)),
            _ => STANZA_CHECKS.iter().for_each(|check| check(&entity, &mut found)),
        }
    }
    found
}

fn moved(mut diagnostic: Diagnostic, lines: u32) -> Diagnostic {
    diagnostic.place.span.line += lines;
    diagnostic.related.iter_mut().for_each(|(place, _)| place.span.line += lines);
    for edit in diagnostic.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
        edit.range.start.0 += lines;
        edit.range.end.0 += lines;
    }
    diagnostic
}

/// The problem, with a fix that puts `text` in its place. It gets none if `part`, which it is about, is continued
/// with `\`: a place ends with its line, so the rest would be left behind.
fn replacing(problem: Diagnostic, part: Part, title: &str, text: impl Into<String>, safe: bool) -> Diagnostic {
    let fix = Fix { safe, ..Fix::safe(title, Edit::replace(problem.place, text)) };
    Diagnostic { fix: (!part.raw.contains(['\n', '\r'])).then_some(fix), ..problem }
}

#[cfg(test)]
mod tests {
    use ropey::Rope;

    use crate::lint::check;
    use crate::lint::fixture::{fixed, found_in, project};
    use crate::syntax::LineEdit;

    pub fn found(lint: &str, text: &str) -> Vec<String> {
        found_in(lint, &project(&[("x.obo", text)]))
    }

    #[test]
    fn a_comment_silences_its_own_stanza() {
        let text = "[Term]\nid: X:1\n\n[Term]\nid: X:2\n\n! ontolens: allow(missing-label)\n[Term]\nid: X:3\n";
        assert_eq!(found("missing-label", text).len(), 2);
    }

    #[test]
    fn no_fix_breaks_a_file() {
        for lines in [
            "name:   Dry \\\ncough",
            "name: Dry\\t\\\ncough",
            "is_a: X:1 ! old \\\nname",
            "alt_id: X:9\nis_a: X:9",
            "is_a: X:9\n[Term]\nalt_id: X:9",
        ] {
            let text = format!("[Term]\nid: X:1\nname: Pain\n[Term]\nid: X:2\n{lines}\n");
            assert_eq!(fixed(&project(&[("x.obo", &text)]), "x.obo"), text);
        }
    }

    #[test]
    fn findings_move_with_their_lines() {
        let text = (1..9).map(|id| format!("[Term]\nid: X:{id}\nname: n{id} \nname: b\n")).collect::<String>();
        let (before, longer) = (project(&[("x.obo", &text)]), format!("ontology: x\n\n{text}"));
        check(&before);
        let file = before.own_files().next().unwrap().id;
        let edited = before.edited(file, Rope::from_str(&longer), &LineEdit { old: 0..0, new: 2 });
        assert_eq!(check(&edited), check(&project(&[("x.obo", &longer)])));
    }
}
