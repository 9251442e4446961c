//! Renaming a concept or a rule. It must leave every parse as it was.

use itertools::Itertools;

use super::callee::Callee;
use super::mentions::{self, Mention, Use};
use super::{Position, after_edits, concepts_at, obo};
use crate::lint::{self, Problem, Severity};
use crate::ontology::{Concept, ConceptId, Kind};
use crate::project::Snapshot;
use crate::syntax::{Edit, Key, Place, Span, Target, quote};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("there is no concept here to rename")]
    Nothing,
    #[error("`{0}` comes from a bundled pack, and can't be renamed; give it a synonym")]
    Inherited(String),
    #[error("`{0}` is the name of a rule of a bundled pack, so the change would alter parses")]
    BundledRule(String),
    #[error("a rule that can be called has only letters, digits, `-` and `_` in its name")]
    Uncallable,
    #[error("a name can't be empty")]
    Empty,
    #[error("the new name would cause an error: {0}")]
    Breaks(String),
}

/// The text under the cursor, and the name that would be changed.
pub fn prepare_rename(snapshot: &Snapshot, at: Position) -> Result<(Span, String), RenameError> {
    if let Some(prepared) = obo::prepare_rename(snapshot, at) {
        return Ok(prepared);
    }
    if let Some(callee) = Callee::at(snapshot, at) {
        return callee.refuse_bundled(snapshot, callee.name).map(|()| (callee.span, callee.name.to_owned()));
    }
    let ontology = snapshot.ontology();
    let mention = mentions::at(snapshot, at).into_iter().find(|it| ontology[it.concept].kind() != Kind::Number);
    let mention = mention.ok_or(RenameError::Nothing)?;
    refuse_inherited(snapshot, &[mention.concept])?;
    Ok((mention.place.span, ontology[mention.concept].name().to_owned()))
}

pub fn rename(snapshot: &Snapshot, at: Position, name: &str) -> Result<Vec<Edit>, RenameError> {
    if let Some(renamed) = obo::rename(snapshot, at, name) {
        return renamed;
    }
    prepare_rename(snapshot, at)?;
    match Callee::at(snapshot, at) {
        Some(callee) => unless_breaking(snapshot, callee.renamed(snapshot, name.trim().trim_start_matches('@'))?),
        None => rename_concepts(snapshot, concepts_at(snapshot, at), name),
    }
}

/// The concepts have one name.
pub fn rename_concepts(
    snapshot: &Snapshot,
    mut concepts: Vec<ConceptId>,
    name: &str,
) -> Result<Vec<Edit>, RenameError> {
    let (ontology, name) = (snapshot.ontology(), &name.split_whitespace().join(" "));
    let old = &ontology[*concepts.first().ok_or(RenameError::Nothing)?];
    if name.is_empty() {
        return Err(RenameError::Empty);
    }
    let mut edits = in_regexes(snapshot, old.name(), name);
    if !edits.is_empty() {
        concepts = ontology.named(old.key()).to_vec();
    }
    let found = with_namesakes(snapshot, &mut concepts);
    refuse_inherited(snapshot, &concepts)?;
    for Mention { place, concept, usage } in found.into_iter().unique_by(|mention| mention.place) {
        let file = snapshot.file(place.file);
        let is_id = ontology[concept]
            .id()
            .is_some_and(|id| id.key == Key::of(&file.line(place.span.line)[place.span.columns()]));
        match usage {
            Use::Declaration | Use::Path if is_id => {}
            Use::Declaration if file.outline().is_none() => edits.extend(obo::relabel(snapshot, place, name)),
            Use::Declaration if place == ontology[concept].place() => {
                edits.extend(declaration(&ontology[concept], name))
            }
            Use::Declaration | Use::Path => edits.push(Edit::replace(place, quote(name))),
            Use::Alias | Use::Text => {}
        }
    }
    unless_breaking(snapshot, edits)
}

fn unless_breaking(snapshot: &Snapshot, edits: Vec<Edit>) -> Result<Vec<Edit>, RenameError> {
    // A collision is only a warning, but one concept would take the texts of the other.
    let breaks = |it: &Problem| it.severity == Severity::Error || it.diagnostic.code == "colliding-terms";
    let errors = |snapshot: &Snapshot| lint::check(snapshot).into_iter().filter(breaks);
    let mut known = errors(snapshot).counts_by(|problem| problem.diagnostic.code);
    let mut is_new = |code| known.get_mut(code).filter(|count| **count > 0).map(|count| *count -= 1).is_none();
    match errors(&after_edits(snapshot, &edits)).find(|problem| is_new(problem.diagnostic.code)) {
        Some(problem) => Err(RenameError::Breaks(problem.diagnostic.message)),
        None => Ok(edits),
    }
}

/// Their mentions. A pattern such as `**/Site` names every `Site`, so those are added, to be renamed together.
fn with_namesakes(snapshot: &Snapshot, concepts: &mut Vec<ConceptId>) -> Vec<Mention> {
    let ontology = snapshot.ontology();
    let all = mentions::of(snapshot, ontology.named(ontology[concepts[0]].key()));
    let tied = all.chunk_by(|a, b| a.place == b.place).filter(|it| it.len() > 1 && it[0].usage == Use::Path);
    let is_split =
        |group: &[Mention], concepts: &[ConceptId]| !group.iter().map(|it| concepts.contains(&it.concept)).all_equal();
    while let Some(group) = tied.clone().find(|group| is_split(group, concepts)) {
        concepts.extend(group.iter().map(|mention| mention.concept));
    }
    all.into_iter().filter(|mention| concepts.contains(&mention.concept)).collect()
}

fn refuse_inherited(snapshot: &Snapshot, concepts: &[ConceptId]) -> Result<(), RenameError> {
    let ontology = snapshot.ontology();
    let inherited = concepts.iter().find(|&&id| snapshot.file(ontology[id].place().file).inherited);
    inherited.map_or(Ok(()), |&id| Err(RenameError::Inherited(ontology.path(id))))
}

/// A name that is looked for in text stays as a synonym, or texts that have it would lose their finding.
fn declaration(concept: &Concept, name: &str) -> Vec<Edit> {
    let (site, old, key) = (&concept.sites[0], quote(concept.name()), Key::of(name));
    let renamed = Edit::replace(concept.place(), quote(name));
    let synonyms = &site.declaration.synonyms;
    if !concept.is_term() || key == concept.key() || synonyms.iter().any(|it| it.key == concept.key()) {
        return vec![renamed];
    }
    match (synonyms.iter().find(|it| it.key == key), synonyms.iter().rfind(|it| it.span.line == 0)) {
        (Some(same), _) => vec![renamed, Edit::replace(site.place(same.span), old)],
        (None, Some(last)) => {
            vec![renamed, Edit::replace(site.place(Span { start: last.span.end, ..last.span }), format!(" | {old}"))]
        }
        (None, None) => vec![Edit { text: format!("{} = {old}", renamed.text), ..renamed }],
    }
}

/// The segments of regular expressions that spell the name out.
fn in_regexes(snapshot: &Snapshot, old: &str, new: &str) -> Vec<Edit> {
    let escape =
        |letter| if r#"\.+*?()|[]{}^$""#.contains(letter) { format!("\\{letter}") } else { format!("{letter}") };
    let (old, new): (String, String) = (old.chars().map(escape).collect(), new.chars().map(escape).collect());
    let mut edits = Vec::new();
    for node in snapshot.own_files().filter_map(|file| file.outline()).flat_map(|outline| outline.nodes()) {
        for target in node.targets().iter().filter(|target| matches!(target, Target::Regex(_))) {
            let Place { file, span } = node.place(&target.columns());
            let source = &snapshot.file(file).line(span.line)[span.columns()];
            let is_whole = |&at: &usize| {
                source[..at].ends_with(['/', '"', '(', '|'])
                    && source[at + old.len()..].starts_with(['/', '"', ')', '|'])
            };
            let starts = source.match_indices(&old).map(|(at, _)| at).filter(is_whole).map(|at| span.start + at as u32);
            edits.extend(starts.map(|start| Edit::replace(node.place(&(start..start + old.len() as u32)), &new)));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{self, changed_lines};

    #[track_caller]
    fn check(text: &str, name: &str, expected: &str) {
        let renamed = |snapshot: &Snapshot, at| match rename(snapshot, at, name) {
            Ok(edits) => changed_lines(snapshot, &edits),
            Err(error) => error.to_string(),
        };
        fixture::check("z.rules", text, renamed, expected);
    }

    #[test]
    fn paths_patterns_and_regular_expressions_follow() {
        check(
            "attach a\n  head regex \".+/Pains\"\n  tail Body/*\nsymptom Colic\n  is Pai$0ns/Pain",
            "Aches (all)",
            "base.onto:   group Aches (all)\nbase.rules:   head Complaints/Aches (all)/*\n\
             z.rules:   head regex \".+/Aches \\(all\\)\"\nz.rules:   is Aches (all)/Pain",
        );
    }

    #[test]
    fn the_old_name_is_still_found_in_text() {
        let text = "> pain in the knee\n  Pain\n    Localization: Kn$0ee";
        check(text, "Knee/leg", "base.onto:   value \"Knee/leg\" = Knee\nz.rules:     Localization: \"Knee/leg\"");
        check("> pa$0in\n  Pain", "Ache", "base.onto:     symptom Ache = Pain\nz.rules:   Ache");
        check("> pa$0in", "Hurt", "base.onto:     symptom Hurt = ache | Pain");
    }

    #[test]
    fn namesakes_that_one_pattern_names_are_renamed_together() {
        check(
            "symptom Rash\n  characteristic Local$0ization\n    value Skin",
            "Site",
            "base.onto:     characteristic Site = Localization\nbase.rules:   tail **/Site/**\n\
             z.rules:   characteristic Site = Localization",
        );
    }

    #[test]
    fn a_name_that_is_taken_is_refused() {
        let taken = "the new name would cause an error: `Spine` is already declared here as a value";
        check("> kn$0ee", "Spine", taken);
        check("> kn$0ee", " ", "a name can't be empty");
        check("> wob$0bly", "A", "there is no concept here to rename");
    }

    #[test]
    fn a_name_that_would_take_the_texts_of_another_concept_is_refused() {
        let is_refused =
            |snapshot: &Snapshot, at| matches!(rename(snapshot, at, "Ache"), Err(RenameError::Breaks(_))).to_string();
        fixture::check("z.rules", "> nau$0sea", is_refused, "true");
    }

    #[test]
    fn a_rule_takes_its_calls_along() {
        let text = "extract side\n  match \"left\"\nextract b\n  match \"@side\" (@Side | x:@side) # @side";
        let renamed = "z.rules: extract hand\nz.rules:   match \"@side\" (@hand | x:@hand) # @side";
        check(&text.replace("extract side", "extract si$0de"), "hand", renamed);
        check(&text.replace("x:@side", "x:@si$0de"), "hand", renamed);
    }

    #[test]
    fn a_rule_keeps_a_name_that_can_be_called_and_is_its_own() {
        let text = "extract $0a\n  match word\nextract b\n  match @a";
        let bundled = RenameError::BundledRule("duration".into()).to_string();
        check(text, "b", "the new name would cause an error: there is already a rule `b`");
        check(text, "c d", &RenameError::Uncallable.to_string());
        check(text, "duration", &bundled);
        check("extract dur$0ation\n  match word", "c", &bundled);
    }
}
