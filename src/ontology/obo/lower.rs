//! Terms as declarations of the concept graph.

use std::sync::Arc;

use enumset::EnumSet;
use rayon::prelude::*;

use super::{Document, Part, Placed, Scope, Stanza, StanzaKind, Tag};
use crate::ontology::{Declaration, Flag, Kind, Label, Reference, Relation, Site};
use crate::syntax::Span;

impl Document {
    /// Its terms, with their synonyms of these scopes. Each block is lowered once, so a document has one `scopes`.
    pub fn sites(&self, scopes: EnumSet<Scope>) -> Vec<Site> {
        let lower = |placed: Placed| {
            let stanzas = Placed { line: 0, ..placed }.stanzas().filter(|stanza| stanza.kind() == StanzaKind::Term);
            stanzas.filter_map(|it| Some((it.lines().start, Arc::new(declaration(it, scopes)?)))).collect()
        };
        let blocks: Vec<Placed> = self.blocks().collect();
        let sites = blocks.par_iter().flat_map_iter(|&placed| {
            placed.block.declarations.get_or_init(|| lower(placed)).iter().map(move |(line, declaration)| Site {
                file: placed.file,
                line: placed.line + line,
                parent: None,
                declaration: Arc::clone(declaration),
            })
        });
        sites.collect()
    }
}

fn declaration(stanza: Stanza, scopes: EnumSet<Scope>) -> Option<Declaration> {
    let label = |part: Part| Label::new(part.text(), Span { line: part.span.line - stanza.lines().start, ..part.span });
    let id = stanza.id()?;
    let mut declaration = Declaration::new(Kind::Term, label(stanza.name().unwrap_or(id)));
    declaration.id = Some(label(id));
    if stanza.is_obsolete() {
        declaration.flags |= Flag::Deprecated;
    }
    for clause in stanza.tagged(Tag::Synonym | Tag::Def | Tag::IsA | Tag::ReplacedBy) {
        let refer = |relation| clause.words.first().map(|&id| Reference { relation, path: vec![label(id)] });
        match clause.tag {
            Tag::Synonym if scopes.contains(clause.scope()) => declaration.synonyms.extend(clause.quoted.map(label)),
            Tag::Def => declaration.definition = clause.quoted.map(|text| text.text().into()),
            Tag::IsA => declaration.references.extend(refer(Relation::Is)),
            Tag::ReplacedBy => declaration.references.extend(refer(Relation::ReplacedBy)),
            _ => {}
        }
    }
    Some(declaration)
}
