//! Uses of ids.

use super::{Lint, WARNING, replacing};
use crate::ontology::obo::{Edge, Graph, Node, StanzaKind, Tag};
use crate::project::Snapshot;
use crate::syntax::{Diagnostic, Edit, Fix, Key};

/// The first three are found as the ids are resolved.
pub const LINTS: &[Lint] = &[
    Lint {
        name: "dangling-id",
        summary: "An id has the file's own prefix, but no term has it.",
        reason: "The edge is lost, and with it all that the term would inherit. Ids of other ontologies are not checked.",
        file: WARNING.file,
        bad: "[Term]\nid: X:1\n\n[Term]\nid: X:2\nis_a: X:9\n",
        good: "[Term]\nid: X:1\n\n[Term]\nid: X:2\nis_a: X:1\n",
        ..Lint::BLOCKER
    },
    Lint {
        name: "unknown-id",
        summary: "An id with the file's own prefix names no term, but the graph may be sound.",
        reason: "The file is an excerpt, or has an import that is not at hand, or the id is only in a `consider`.",
        bad: "[Term]\nid: X:1\nis_obsolete: true\nconsider: X:9\n",
        good: "[Term]\nid: X:1\nis_obsolete: true\nconsider: X:9\n\n[Term]\nid: X:9\n",
        ..WARNING
    },
    Lint {
        name: "merged-id",
        summary: "An id is now only the `alt_id` of another term.",
        reason: "Few tools follow an `alt_id`, so the edge is lost. Use the term's current id.",
        bad: "[Term]\nid: X:1\nalt_id: X:9\n\n[Term]\nid: X:2\nis_a: X:9\n",
        good: "[Term]\nid: X:1\nalt_id: X:9\n\n[Term]\nid: X:2\nis_a: X:1\n",
        ..WARNING
    },
    Lint {
        name: "stale-label",
        summary: "The `! comment` after an id is not that term's name.",
        reason: "People read the comment and programs the id. The term was renamed, or the id is mistyped.",
        bad: "[Term]\nid: X:1\nname: Pain\n\n[Term]\nid: X:2\nis_a: X:1 ! Ache\n",
        good: "[Term]\nid: X:1\nname: Pain\n\n[Term]\nid: X:2\nis_a: X:1 ! Pain\n",
        ..WARNING
    },
    Lint {
        name: "deprecated-class-reference",
        summary: "An obsolete term is another's parent or part of its logic, or has logic of its own.",
        reason: "An obsolete term should stand outside the graph. Use the term that replaces it.",
        bad: "[Term]\nid: X:1\nis_obsolete: true\n\n[Term]\nid: X:2\nis_a: X:1\n",
        good: "[Term]\nid: X:1\nis_obsolete: true\n\n[Term]\nid: X:2\n",
        ..WARNING
    },
    Lint {
        name: "deprecated-property-reference",
        summary: "An obsolete relation is used.",
        reason: "Tools that drop it lose the statement. Use the relation that replaces it.",
        bad: "[Term]\nid: X:1\nrelationship: near Y:1\n\n[Typedef]\nid: near\nis_obsolete: true\n",
        good: "[Term]\nid: X:1\nrelationship: near Y:1\n\n[Typedef]\nid: near\n",
        ..WARNING
    },
];

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let (graph, nameless) = (snapshot.obo(), Key::exact(""));
    let mut found = Vec::new();
    graph.edges().for_each(|edge| {
        let target = edge.target.map(|target| graph.node(target));
        let differs = |comment| target.is_some_and(|it| ![it.name, comment].contains(&nameless) && it.name != comment);
        if edge.link.comment.is_some_and(differs) {
            found.extend(stale(graph, edge));
        }
        if graph.node(edge.source).is_obsolete || target.is_some_and(|target| target.is_obsolete) {
            found.extend(deprecated(graph, edge, target));
        }
    });
    found
}

fn stale(graph: &Graph, edge: Edge) -> Option<Diagnostic> {
    let (clause, target) = (edge.placed.clause(edge.link.line)?, graph.stanza(edge.target?));
    let (comment, name) = (clause.comment?, target.comment());
    // The OWL API puts the relation's name first, and some writers escape the comment.
    let has_relation = clause.words.len() > 1;
    let fits =
        |text: &str| text == name || has_relation && text.strip_suffix(&name).is_some_and(|it| it.ends_with(' '));
    if fits(comment.raw) || fits(&comment.text()) {
        return None;
    }
    let relation = graph.find(edge.placed.file, &clause.words[0].text()).filter(|_| has_relation);
    let relation = relation.map(|it| graph.stanza(it).comment() + " ").filter(|it| comment.raw.starts_with(it));
    let message = format!("`{}` is named `{name}`", edge.placed.id(edge.link).raw);
    let problem = Diagnostic::new("stale-label", edge.placed.place(comment.span), message);
    Some(replacing(problem, comment, "Update the comment", relation.unwrap_or_default() + &name, true))
}

fn deprecated(graph: &Graph, edge: Edge, target: Option<&Node>) -> Option<Diagnostic> {
    let (link, source) = (edge.link, graph.node(edge.source));
    let code = |node: &Node| match node.kind {
        StanzaKind::Typedef => "deprecated-property-reference",
        _ => "deprecated-class-reference",
    };
    let is_obsolete = target.is_some_and(|target| target.is_obsolete);
    if matches!(link.tag, Tag::ReplacedBy | Tag::Consider) {
        return None;
    }
    if source.is_obsolete {
        // Obsolete terms are often gathered under one that is there for the purpose.
        let is_filed = link.tag == Tag::IsA && (is_obsolete || edge.placed.id(link).raw.contains("Obsolete"));
        let message = format!("an obsolete stanza should have no `{}`", link.tag.name());
        return (!link.is_relation && !is_filed).then(|| Diagnostic::new(code(source), edge.place(), message));
    }
    let stanza = graph.stanza(edge.target?);
    let replacement = stanza.first(Tag::ReplacedBy).and_then(|clause| clause.words.first().copied());
    let fix =
        replacement.map(|id| Fix::suggested(format!("Replace with `{}`", id.raw), Edit::replace(edge.place(), id.raw)));
    let problem = Diagnostic::new(code(target?), edge.place(), format!("`{}` is obsolete", stanza.reference()));
    Some(Diagnostic { fix, ..problem.with_related(stanza.heading(), "declared here") })
}

#[cfg(test)]
mod tests {
    use crate::lint::fixture::{fixed, found_in, project};
    use crate::lint::obo::tests::found;

    const TERMS: &str = "[Term]\nid: X:1\nname: Arm\n[Typedef]\nid: R:1\nname: part of\n[Term]\nid: X:2\n";

    #[test]
    fn a_fix_changes_only_the_label() {
        let lines =
            |name| format!("{TERMS}is_a: X:1 {{a=\"b\"}}  !  {name}\r\nrelationship: R:1 X:1 ! part of {name}\r\n");
        assert_eq!(fixed(&project(&[("x.obo", &lines("Limb"))]), "x.obo"), lines("Arm"));
    }

    #[test]
    fn only_an_id_of_the_files_own_dangles() {
        let text = format!("{TERMS}is_a: Y:9\nrelationship: R:9 X:9\n");
        assert_eq!(found("dangling-id", &text), ["10 «X:9» no term has the id `X:9`"]);
        assert_eq!(found_in("dangling-id", &project(&[("x.obo", &text), ("y.obo", "[Term]\nid: X:9")])), [""; 0]);
    }

    #[test]
    fn an_excerpt_may_lack_its_parents() {
        let text = "ontology: x\n[Term]\nid: X:1\nis_a: X:9\n";
        assert_eq!((found("dangling-id", text).len(), found("unknown-id", text).len()), (0, 1));
    }

    #[test]
    fn each_edge_of_a_cycle_is_reported_and_no_other() {
        let text = "[Term]\nid: X:1\nis_a: X:2\n[Term]\nid: X:2\nis_a: X:1\n[Term]\nid: X:3\nis_a: X:1\n";
        let lines: Vec<_> = found("cyclic-reference", text).iter().map(|it| it[..1].to_owned()).collect();
        assert_eq!(lines, ["3", "6"]);
    }
}
