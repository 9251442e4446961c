//! `section` rules: the headings of a letter.

use super::{Compiler, Origin, Status};
use crate::syntax::{Keyword, Name, Node, Place};
use crate::text::german::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SectionId(pub u32);

#[derive(Debug)]
pub struct Section {
    pub origin: Origin,
    /// Each of its lines is an item, even if it begins in lower case.
    pub is_list: bool,
    /// The least status of its findings.
    pub status: Status,
    /// The `.model` file that parses it, without the extension, and where that is written.
    pub model: Option<Name>,
    pub model_place: Place,
    /// Folded.
    headings: Vec<String>,
}

impl Section {
    /// So short a heading would end too many words by chance.
    const SHORTEST_COMPOUND_HEAD: usize = 5;

    /// Whether a folded word is one of its headings, in any inflection, or with `in_compounds` ends in one.
    pub(super) fn is_named(&self, word: &str, in_compounds: bool) -> bool {
        let forms = ["", "n", "e", "en"].iter().filter_map(|ending| word.strip_suffix(ending));
        forms.flat_map(|form| self.headings.iter().map(move |heading| (form, heading))).any(|(form, heading)| {
            form == heading || in_compounds && heading.len() >= Self::SHORTEST_COMPOUND_HEAD && form.ends_with(heading)
        })
    }
}

impl Compiler {
    pub(super) fn section(&mut self, node: Node) -> Option<Section> {
        let origin = Origin::of(node)?;
        let mut headings = Vec::new();
        for (line, name) in node.name().map(|name| (node, name)).into_iter().chain(node.synonyms()) {
            if name.text.contains(char::is_whitespace) {
                self.invalid(line.place(&name.columns), "a heading is known by one word; give its most telling one");
            }
            headings.push(fold(&name.text));
        }
        let mut section = Section {
            is_list: false,
            status: Status::Present,
            model: None,
            model_place: origin.place,
            headings,
            origin,
        };
        for (keyword, field) in node.fields() {
            match (keyword, field.name()) {
                (Keyword::Lines, _) => section.is_list = true,
                (Keyword::Status, _) => section.status = self.choice(field).unwrap_or_default(),
                (Keyword::Model, Some(name)) => {
                    (section.model, section.model_place) = (Some(name.clone()), field.place(&name.columns))
                }
                _ => {}
            }
        }
        Some(section)
    }
}
