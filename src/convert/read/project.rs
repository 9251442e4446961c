//! `.onto` and `.obo` files, as the rest of ontolens reads them.

use itertools::Itertools;

use crate::convert::{Entry, Field, Report, Vocabulary};
use crate::ontology::{Concept, ConceptId, Flag, Kind, Ontology, Relation};
use crate::project::{File, Snapshot};
use crate::syntax::{FileId, Keyword, Node};

/// The ontologies in these files of a project that has no errors.
pub fn project(snapshot: &Snapshot, files: &[FileId], report: &mut Report) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    let chosen = || files.iter().map(|&id| snapshot.file(id));
    if chosen().any(|file| !file.sites.is_empty()) {
        concepts(snapshot, files, &mut vocabulary);
    }
    for file in chosen() {
        file.obo().into_iter().for_each(|document| super::obo::read(file, document, &mut vocabulary, report));
        for node in file.outline().into_iter().flat_map(|outline| outline.nodes()) {
            uncarried(node).into_iter().for_each(|what| report.lose(what, &place(file, node.line)));
        }
    }
    vocabulary
}

pub(super) fn place(file: &File, line: u32) -> String {
    format!("{}:{}", file.path.file_name().unwrap_or_default().display(), line + 1)
}

fn uncarried(node: Node) -> Option<&'static str> {
    match node.keyword() {
        _ if node.is_sample() => Some("samples"),
        Some(keyword) if keyword.is_rule() => Some("rules"),
        keyword if node.statement.comment.is_some() && !keyword.is_some_and(Keyword::is_concept) => {
            Some("comments that are not on a concept's line")
        }
        _ => None,
    }
}

fn concepts(snapshot: &Snapshot, files: &[FileId], vocabulary: &mut Vocabulary) {
    let ontology = snapshot.ontology();
    let is_chosen = |it: &Concept| it.kind() != Kind::Term && it.sites.iter().any(|site| files.contains(&site.file));
    let chosen = ontology.ids().filter(|&id| is_chosen(&ontology[id])).collect_vec();
    let ids = ids(ontology, &chosen);
    for id in chosen {
        let concept = &ontology[id];
        let entry =
            vocabulary.entry(&ids[id.index()], || place(snapshot.file(concept.place().file), concept.sites[0].line));
        describe(concept, entry);
        relate(ontology, id, &ids, entry);
        for site in &concept.sites {
            let file = snapshot.file(site.file);
            let comment = file.outline().and_then(|outline| outline.node(site.line)?.statement.comment.clone());
            let text = comment.map(|it| file.line(site.line)[it.start as usize + 1..it.end as usize].trim().to_owned());
            entry.add(Field::Comment, text.unwrap_or_default());
        }
    }
}

/// Where most concepts have a first code of their own, as after a conversion, those are their ids.
fn ids(ontology: &Ontology, chosen: &[ConceptId]) -> Vec<String> {
    let code = |id: ConceptId| ontology[id].codes().next().filter(|code| !code.starts_with('/'));
    let uses = ontology.ids().filter_map(code).counts();
    let own = |id: ConceptId| code(id).filter(|code| uses[code] == 1);
    let are_ids = 2 * chosen.iter().filter_map(|&id| own(id)).count() > chosen.len();
    let id = |id: ConceptId| match (ontology[id].id(), own(id)) {
        (Some(id), _) => id.text.to_string(),
        (None, Some(code)) if are_ids => code.to_owned(),
        _ => format!("/{}", ontology.path(id)),
    };
    ontology.ids().map(id).collect()
}

fn describe(concept: &Concept, entry: &mut Entry) {
    let id = entry.id.clone();
    let mut add = |field: Field, values: Vec<&str>| values.into_iter().for_each(|it| _ = entry.add(field.clone(), it));
    add(Field::Name, vec![concept.name()]);
    add(Field::Kind, vec![&concept.kind().to_string()]);
    add(Field::Synonyms, concept.synonyms().map(|label| &*label.text).collect());
    add(Field::Codes, concept.codes().filter(|&code| code != id).collect());
    add(Field::Definition, concept.definition().into_iter().collect());
    add(Field::Role, concept.declarations().rev().filter_map(|it| it.role.as_deref()).collect());
    let interval = concept.numeric().filter(|_| concept.kind() != Kind::Number).map(ToString::to_string);
    add(Field::Interval, interval.as_deref().into_iter().collect());
    add(Field::Obsolete, concept.has(Flag::Deprecated).then_some("true").into_iter().collect());
    let is_top = concept.home.is_none() && !concept.parents.is_empty();
    let flags = [concept.has(Flag::Normal), concept.has(Flag::Neutral), concept.has(Flag::Required), is_top];
    add(
        Field::Flags,
        Entry::FLAGS.into_iter().zip(flags).filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect(),
    );
}

fn relate(ontology: &Ontology, id: ConceptId, ids: &[String], entry: &mut Entry) {
    let replacement = ontology.replacement(id);
    let related = [
        (Field::Parents, &ontology[id].parents[..]),
        (Field::Uses, ontology.uses(id)),
        (Field::ReplacedBy, replacement.as_slice()),
    ];
    for (field, targets) in related {
        targets.iter().for_each(|target| _ = entry.add(field.clone(), &ids[target.index()]));
    }
    let mut references = ontology[id].declarations().flat_map(|declaration| &declaration.references);
    if references.any(|reference| matches!(reference.relation, Relation::Implies { .. })) {
        for implied in ontology.implied(id) {
            let (holder, value) = (ontology[implied.holder].name(), &ids[implied.value.index()]);
            entry.add(Field::Implies, format!("{holder}{}{value}", Entry::IMPLIES));
        }
    }
}
