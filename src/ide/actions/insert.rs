//! Edits that add lines or words to the project's own files.

use itertools::Itertools;

use crate::ontology::{Concept, ConceptId, Flag};
use crate::project::{File, Format, Snapshot};
use crate::syntax::{Edit, Node, quote};

/// Past this many characters, synonyms go on a line of their own.
const WIDTH: usize = 120;

pub fn synonym(snapshot: &Snapshot, concept: ConceptId, text: &str) -> Option<Edit> {
    let text = quote(text);
    let Some(node) = own_node(snapshot, concept) else { return reopened(snapshot, concept, &format!("= {text}")) };
    let file = snapshot.file(node.whole().file);
    let (last, end, sign) = match node.synonyms().last() {
        Some((last, name)) => (last, name.columns.end, '|'),
        None => (node, node.name()?.columns.end, '='),
    };
    Some(if file.line(last.line).chars().count() + text.chars().count() + 3 <= WIDTH {
        // Any stray separator after the last name goes.
        Edit::replace(last.place(&(end..last.statement.columns.end)), format!(" {sign} {text}"))
    } else {
        after_line(file, last.line, &format!("{}= {text}", child_indent(file, node)))
    })
}

/// One more statement at the end of a concept's block.
pub fn child(snapshot: &Snapshot, concept: ConceptId, statement: &str) -> Option<Edit> {
    own_node(snapshot, concept)
        .map(|node| field(snapshot, node, statement))
        .or_else(|| reopened(snapshot, concept, statement))
}

pub fn field(snapshot: &Snapshot, node: Node, statement: &str) -> Edit {
    let file = snapshot.file(node.whole().file);
    after_line(file, node.lines().end - 1, &format!("{}{statement}", child_indent(file, node)))
}

/// A block at the end of a file, after a blank line.
pub fn block(file: &File, text: &str) -> Edit {
    match (0..file.text.len_lines() as u32).rfind(|&line| !file.line(line).trim().is_empty()) {
        Some(last) => after_line(file, last, &format!("\n{text}")),
        None => Edit { file: file.id, range: (0, 0)..(0, 0), text: format!("{text}\n") },
    }
}

/// The first file in the first of these formats that the project has.
pub fn first_file<'a>(snapshot: &'a Snapshot, formats: &[Format]) -> Option<&'a File> {
    formats.iter().find_map(|&format| snapshot.own_files().find(|file| file.format == format))
}

fn own_node(snapshot: &Snapshot, concept: ConceptId) -> Option<Node<'_>> {
    let mut own = snapshot.ontology()[concept].sites.iter().filter(|site| !snapshot.file(site.file).inherited);
    own.find_map(|site| snapshot.file(site.file).outline()?.node(site.line))
}

/// A project adds to an inherited concept by declaring it again, under the same parents.
fn reopened(snapshot: &Snapshot, concept: ConceptId, statement: &str) -> Option<Edit> {
    let ontology = snapshot.ontology();
    if ontology[concept].id().is_some() {
        return None;
    }
    let missing = ontology.homes(concept).take_while(|&id| own_node(snapshot, id).is_none()).collect_vec();
    let lines = missing.iter().rev().map(|&id| declaration(&ontology[id])).chain([statement.to_owned()]);
    let lines = lines.enumerate().map(|(depth, line)| "  ".repeat(depth) + &line).collect_vec();
    match ontology[*missing.last()?].home.and_then(|home| own_node(snapshot, home)) {
        Some(node) => {
            let indent = child_indent(snapshot.file(node.whole().file), node);
            Some(field(snapshot, node, &lines.join(&format!("\n{indent}"))))
        }
        None => Some(block(first_file(snapshot, &[Format::Onto, Format::Rules])?, &lines.join("\n"))),
    }
}

fn declaration(concept: &Concept) -> String {
    let keyword = if concept.has(Flag::Normal) { "normal".to_owned() } else { concept.kind().to_string() };
    format!("{keyword} {}", quote(concept.name()))
}

fn child_indent(file: &File, node: Node) -> String {
    let indent = |node: Node| file.line(node.line)[..node.statement.columns.start as usize].replace('\u{feff}', "");
    node.children().last().map_or_else(|| indent(node) + "  ", indent)
}

fn after_line(file: &File, line: u32, text: &str) -> Edit {
    let end = (line, file.line(line).len() as u32);
    Edit { file: file.id, range: end..end, text: format!("\n{text}") }
}
