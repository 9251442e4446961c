//! Words that are no concept: prepositions, conjunctions, units and the like.

use strum::{EnumString, IntoEnumIterator, VariantNames};

use super::{Compiler, Origin};
use crate::ontology::{Label, Numeric};
use crate::syntax::{Key, Keyword, Name, Node};
use crate::text::Case;

#[derive(Debug)]
pub struct Words {
    pub origin: Origin,
    pub function: Function,
    /// The phrases that have the function. For all but numerals and bounds, the name is the first.
    pub phrases: Vec<Label>,
    /// The cases of a preposition. Empty if it doesn't say.
    pub governs: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    /// With the key by which `via` knows it.
    Preposition(Key),
    Conjunction,
    Filler,
    /// The other phrases may stand for the first in any term.
    Variants,
    Unit,
    Numeral(Numeric),
    Bound(Bound),
    Abbreviation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Bound {
    /// The number is the least value: "more than".
    Min,
    Max,
    /// It stands between the ends of a range.
    To,
    /// It stands between the two numbers of a blood pressure.
    Over,
    /// It is a unit in which numbers with an "x" between them are the dimensions of one size.
    Size,
}

impl Compiler {
    pub(super) fn read_words(&mut self, node: Node) {
        let words = self.words_of(node);
        self.words.extend(words);
    }

    fn words_of(&mut self, node: Node) -> Option<Words> {
        let (origin, name) = (Origin::of(node)?, node.name()?);
        let function = match node.keyword()? {
            Keyword::Preposition => Function::Preposition(name.key),
            Keyword::Conjunction => Function::Conjunction,
            Keyword::Filler => Function::Filler,
            Keyword::Word => Function::Variants,
            Keyword::Unit => Function::Unit,
            Keyword::Bound => Function::Bound(self.choice(node)?),
            Keyword::Numeral => {
                let numeric = name.text.parse::<Numeric>().ok().filter(|numeric| numeric.unit.is_none());
                if numeric.is_none() {
                    self.invalid(origin.place, "a numeral is named by its value, as in `numeral 2 = two`");
                }
                Function::Numeral(numeric?)
            }
            _ => Function::Abbreviation,
        };
        let named = !matches!(function, Function::Numeral(_) | Function::Bound(_));
        let phrases = named.then_some((node, name)).into_iter().chain(node.synonyms());
        let phrases: Vec<Label> = phrases.map(|(at, name)| Label::recurring(name, at.line, self.language)).collect();
        Some(Words { origin, function, phrases, governs: self.governed(node) })
    }

    fn governed(&mut self, node: Node) -> Vec<Case> {
        let cases: Vec<&str> = Case::iter().map(<&str>::from).collect();
        let fields = node.fields().filter(|(keyword, _)| *keyword == Keyword::Governs);
        let names = fields.flat_map(|(_, field)| field.list().iter().map(move |name| (field, name)));
        names
            .filter_map(|(field, name)| name.text.parse().map_err(|_| self.not_among(field, name, &cases)).ok())
            .collect()
    }

    /// The key of the preposition that a rule names. One that no `preposition` line lists is declared by the rule.
    pub(super) fn preposition(&mut self, field: Node, name: &Name) -> Key {
        let listed = self.words.iter().find_map(|words| match words.function {
            Function::Preposition(key) if words.phrases.iter().any(|phrase| phrase.key == name.key) => Some(key),
            _ => None,
        });
        listed.unwrap_or_else(|| {
            self.words.push(Words {
                origin: Origin::at(field, name),
                function: Function::Preposition(name.key),
                phrases: vec![Label::of(name, field.line)],
                governs: Vec::new(),
            });
            name.key
        })
    }
}
