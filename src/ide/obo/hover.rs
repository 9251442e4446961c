//! What a term is, and where it stands.

use itertools::Itertools;

use super::target;
use crate::ide::hover::fact;
use crate::ide::{Block, Hover, Position};
use crate::ontology::obo::{Clause, Graph, NodeId, Scope, Tag};
use crate::project::Snapshot;

pub fn hover(snapshot: &Snapshot, at: Position) -> Option<Hover> {
    let target = target(snapshot, at)?;
    Some(Hover { span: target.place.span, blocks: describe(snapshot.obo(), target.node) })
}

fn describe(graph: &Graph, node: NodeId) -> Vec<Block> {
    let stanza = graph.stanza(node);
    let mut blocks = vec![Block::Title(stanza.label().into_owned())];
    blocks.extend(stanza.id().map(|id| Block::Text(format!("`{}`", id.raw))));
    blocks.extend(stanza.is_obsolete().then(|| Block::Text("Obsolete".to_owned())));
    blocks.extend(stanza.tagged(Tag::Def | Tag::Comment).map(|it| Block::Text(it.content().text().into_owned())));
    let listed = |title: &str, items: Vec<String>| fact(title, items.iter().map(String::as_str));
    let name = |id: &str| {
        graph.find(stanza.heading().file, id).map_or_else(|| id.to_owned(), |it| graph.stanza(it).label().into_owned())
    };
    let named = |clause: Clause| clause.words.iter().map(|id| name(&id.text())).join(" ");
    let synonyms = enumset::EnumSet::<Scope>::all().iter().map(|scope| {
        let texts = stanza.tagged(Tag::Synonym).filter(|it| it.scope() == scope).map(|it| it.content().text().into());
        listed(&format!("Synonyms ({})", scope.name().to_lowercase()), texts.collect())
    });
    let links = [
        ("Replaced by", Tag::ReplacedBy),
        ("Consider", Tag::Consider),
        ("Is a", Tag::IsA),
        ("Defined as", Tag::IntersectionOf),
        ("Relations", Tag::Relationship),
        ("Xrefs", Tag::Xref),
    ];
    let links = links.map(|(title, tag)| listed(title, stanza.tagged(tag).map(named).collect()));
    let children = graph.edges().filter(|edge| edge.target == Some(node) && edge.link.tag == Tag::IsA);
    let children = listed("Narrower", children.map(|edge| graph.stanza(edge.source).label().into()).collect());
    let facts = synonyms.chain(links).chain([children]).flatten().collect_vec();
    blocks.extend((!facts.is_empty()).then_some(Block::List(facts)));
    blocks
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::ide::{hover, obo::tests::check};

    #[test]
    fn a_term_is_shown_with_its_neighbours() {
        check(
            "name: Migraine\nis_a: HP:$00002315",
            |snapshot, at| hover(snapshot, at).unwrap().blocks.iter().join("\n"),
            "Headache\n`HP:0002315`\nPain in the head.\n- Synonyms (related): Cephalgia\n- Is a: Soreness\n- Narrower: Migraine",
        );
    }
}
