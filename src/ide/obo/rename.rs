//! Renaming a stanza's name, with the `!` comments that repeat it, or its id, with all that refer to it.

use itertools::Itertools;

use super::{concept, has_outlines, target, uses};
use crate::ide::mentions::{self, Use};
use crate::ide::{Position, RenameError, rename_concepts};
use crate::ontology::obo::{NodeId, Part, Stanza, StanzaKind, Tag, escape, quoted};
use crate::project::Snapshot;
use crate::syntax::{Edit, Key, Place, Span, quote};

/// `None` unless the cursor is on an OBO stanza's id or name.
pub fn prepare_rename(snapshot: &Snapshot, at: Position) -> Option<(Span, String)> {
    let target = target(snapshot, at)?;
    let stanza = snapshot.obo().stanza(target.node);
    Some((target.place.span, if target.is_id { stanza.id()?.text() } else { stanza.label() }.into_owned()))
}

/// On an id, `new` is the new id if it looks like one, and else the new name.
pub fn rename(snapshot: &Snapshot, at: Position, new: &str) -> Option<Result<Vec<Edit>, RenameError>> {
    let (target, new) = (target(snapshot, at)?, new.split_whitespace().join(" "));
    let stanza = snapshot.obo().stanza(target.node);
    let looks_like_id = !new.contains(' ') && (new.contains(':') || !stanza.id()?.raw.contains(':'));
    Some(match concept(snapshot, target.node, has_outlines(snapshot) && stanza.name().is_some()) {
        _ if new.is_empty() => Err(RenameError::Empty),
        _ if target.is_id && looks_like_id => change_id(snapshot, target.node, &new),
        Some(concept) => rename_concepts(snapshot, vec![concept], &new),
        None => Ok(relabel(snapshot, stanza.heading(), &new)),
    })
}

/// The edits in OBO files that give a new name to the stanza at a place.
pub fn relabel(snapshot: &Snapshot, place: Place, name: &str) -> Vec<Edit> {
    let graph = snapshot.obo();
    let Some(stanza) = snapshot.file(place.file).obo().map(|it| it.stanza_at(place.span.line)) else {
        return Vec::new();
    };
    let Some(node) = stanza.id().and_then(|id| graph.find(place.file, &id.text())) else { return Vec::new() };
    let mut edits = vec![match stanza.first(Tag::Name) {
        Some(clause) => Edit::replace(stanza.place(clause.value.span), escape(name)),
        None => after_line(stanza, stanza.heading().span.line, &format!("name: {}", escape(name))),
    }];
    edits.extend(kept_as_synonym(snapshot, node, name));
    let old = stanza.comment();
    for edge in graph.edges().filter(|edge| edge.target == Some(node)) {
        let Some(clause) = edge.placed.clause(edge.link.line) else { continue };
        // The comment of a relationship may be the relation's name and then the term's.
        let span = |Part { raw, span }: Part| match (edge.link.is_relation, clause.words.len()) {
            (true, _) => {
                raw.strip_prefix(&old)?.starts_with(' ').then(|| Span { end: span.start + old.len() as u32, ..span })
            }
            (false, 1) => (raw == old).then_some(span),
            (false, _) => {
                let before = raw.strip_suffix(&old).filter(|before| before.is_empty() || before.ends_with(' '))?;
                Some(Span { start: span.start + before.len() as u32, ..span })
            }
        };
        edits.extend(clause.comment.and_then(span).map(|span| Edit::replace(edge.placed.place(span), name)));
    }
    edits
}

/// A sample that has the old name must keep its finding.
fn kept_as_synonym(snapshot: &Snapshot, node: NodeId, new: &str) -> Option<Edit> {
    let stanza = snapshot.obo().stanza(node);
    let (name, concept) = (stanza.name()?, concept(snapshot, node, has_outlines(snapshot))?);
    let is_sampled = mentions::of(snapshot, &[concept]).iter().any(|mention| mention.usage == Use::Text);
    let mut terms = snapshot.ontology()[concept].synonyms().map(|synonym| synonym.key).chain([Key::of(new)]);
    let is_kept = terms.contains(&Key::of(&name.text()));
    let last = stanza.tagged(Tag::Name | Tag::Def | Tag::Synonym).last()?.name.span.line;
    (is_sampled && !is_kept).then(|| after_line(stanza, last, &format!("synonym: {} EXACT []", quoted(&name.text()))))
}

fn after_line(stanza: Stanza, line: u32, text: &str) -> Edit {
    let end = stanza.line(line).len() as u32;
    Edit::replace(stanza.place(Span { line, start: end, end }), format!("\n{text}"))
}

fn change_id(snapshot: &Snapshot, node: NodeId, new: &str) -> Result<Vec<Edit>, RenameError> {
    let graph = snapshot.obo();
    let (stanza, old) = (graph.stanza(node), graph.stanza(node).id().unwrap_or_default().raw);
    if let Some(other) = graph.find(stanza.heading().file, new).filter(|&other| other != node) {
        return Err(RenameError::Breaks(format!("`{}` has that id", graph.stanza(other).reference())));
    }
    if new.contains(['!', '{', '"', '\\', '#']) {
        return Err(RenameError::Breaks("an id can't hold any of `! { \" \\ #`".to_owned()));
    }
    let stanzas = graph.repeated.iter().filter(|&&(_, first)| first == node).map(|&(later, _)| later).chain([node]);
    let places = stanzas.map(|it| graph.stanza(it).heading()).chain(uses(snapshot, node));
    let mut edits = places.chain(in_annotations(snapshot, old)).map(|place| Edit::replace(place, new)).collect_vec();
    let concept = concept(snapshot, node, has_outlines(snapshot));
    for mention in mentions::of(snapshot, concept.as_slice()).iter().filter(|it| it.usage == Use::Path) {
        let line = snapshot.file(mention.place.file).line(mention.place.span.line);
        let written = &line[mention.place.span.columns()];
        // An id of the same form as one that needed no quotes needs none.
        let shape =
            |id: &str| id.chars().map(|it| (it.is_ascii_uppercase(), it.is_ascii_digit())).dedup().collect_vec();
        let text = if written == old && shape(old) == shape(new) { new.into() } else { quote(new) };
        edits.extend(written.trim_matches('"').eq_ignore_ascii_case(old).then(|| Edit::replace(mention.place, text)));
    }
    Ok(edits)
}

/// Where an id is the value of a property or a qualifier.
fn in_annotations(snapshot: &Snapshot, id: &str) -> Vec<Place> {
    let (mut places, in_quotes) = (Vec::new(), format!("\"{id}\""));
    for stanza in snapshot.obo().documents().iter().flat_map(|document| document.stanzas()) {
        for clause in stanza.lines().filter(|&line| stanza.line(line).contains(id)).filter_map(|it| stanza.clause(it)) {
            let is_link = usize::from(stanza.kind() != StanzaKind::Header);
            let values =
                clause.words.iter().skip(is_link).filter(|it| clause.tag == Tag::PropertyValue && it.raw == id);
            places.extend(values.map(|value| stanza.place(value.span)));
            let Part { raw, span } = clause.qualifiers.unwrap_or_default();
            let starts = raw.match_indices(&in_quotes).map(|(at, _)| span.start + at as u32 + 1);
            places.extend(starts.map(|start| stanza.place(Span { start, end: start + id.len() as u32, ..span })));
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use crate::ide::{self, fixture::changed_lines};

    #[track_caller]
    fn check(lines: &str, name: &str, expected: &str) {
        let renamed = |snapshot: &_, at| match ide::rename(snapshot, at, name) {
            Ok(edits) => changed_lines(snapshot, &edits),
            Err(error) => error.to_string(),
        };
        ide::obo::tests::check(lines, renamed, expected);
    }

    #[test]
    fn a_name_takes_its_comments_along_and_nothing_else() {
        check(
            "relationship: part_of HP:0012531 {a=\"b\"} ! part of Sore$0ness\nconsider: HP:0012531 ! see this",
            "Ouch {!}",
            "x.obo: name: Ouch \\{\\!\\}\nx.obo: is_a: HP:0012531 ! Ouch {!}\n\
             x.obo: relationship: part_of HP:0012531 {a=\"b\"} ! part of Ouch {!}",
        );
    }

    #[test]
    fn the_end_of_another_word_is_not_the_name() {
        let lines = "name: he$0ad\n[Term]\nid: HP:1\nrelationship: part_of HP:0002076 ! part of forehead";
        check(lines, "skull", "x.obo: name: skull");
    }

    #[test]
    fn an_id_is_changed_in_every_file() {
        check(
            "is_a: HP:00$012531 {gci_filler=\"HP:0012531\"}",
            "HP:9",
            "base.onto:       code HP:9\nx.obo: id: HP:9\nx.obo: is_a: HP:9 ! Soreness\n\
             x.obo: is_a: HP:9 {gci_filler=\"HP:9\"}",
        );
        check(
            "is_a: HP:00$012531",
            "HP:0002315",
            "the new name would cause an error: `HP:0002315 ! Headache` has that id",
        );
    }
}
