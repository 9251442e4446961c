//! `attach` rules, the tuple of Geltser et al., and `join` rules, which have the same shape.

use enumset::EnumSet;
use strum::IntoEnumIterator;

use super::{Compiler, Origin, Reach, Sharing, Side, labels};
use crate::ontology::{Kind, Label, PatternId};
use crate::syntax::{Body, Key, Keyword, Name, Node};
use crate::text::{Case, Cells};

#[derive(Debug)]
pub struct Rule {
    pub origin: Origin,
    pub action: Action,
    pub head: End,
    pub tail: End,
    /// Alternatives; never empty.
    pub via: Vec<Via>,
    /// The characteristic that the tail is filed under, though it is not one of its values.
    pub filed_as: Option<Label>,
    pub order: Option<Side>,
    pub reach: Reach,
    pub shared: Option<Sharing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Attach,
    /// One term is made of the two, and the tail is kept as a qualifier.
    JoinPart,
    /// One term is made of the two, and the tail is dropped.
    JoinFrame,
}

/// The word, the path and the kind of one end of a link. What is empty allows anything.
#[derive(Debug, Default)]
pub struct End {
    pub words: Vec<Label>,
    /// The keys of the words of `words`.
    pub word_keys: Vec<Key>,
    pub patterns: Vec<PatternId>,
    pub kinds: EnumSet<Kind>,
    /// A noun that the ontology lacks fits too.
    pub unknown: bool,
}

/// A preposition and a case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Via {
    pub preposition: Preposition,
    pub case: Option<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Preposition {
    None,
    Any,
    /// The key of its first name, and the word as the rule writes it.
    Word(Key, Box<str>),
}

impl End {
    pub const KINDS: [&str; 9] =
        ["group", "finding", "symptom", "factor", "disease", "characteristic", "value", "number", "unknown"];

    fn is_empty(&self) -> bool {
        self.words.is_empty() && self.patterns.is_empty() && self.kinds.is_empty() && !self.unknown
    }
}

impl Via {
    pub fn takes(&self, preposition: Option<Key>) -> bool {
        match self.preposition {
            Preposition::None => preposition.is_none(),
            Preposition::Any => preposition.is_some(),
            Preposition::Word(key, _) => preposition == Some(key),
        }
    }

    /// A word that doesn't decline is in any case.
    pub fn governs(&self, cells: Cells) -> bool {
        cells.is_empty() || self.case.is_none_or(|case| cells.has(case))
    }
}

impl Rule {
    pub fn allows(&self, preposition: Option<Key>, cells: Cells) -> bool {
        self.via.iter().any(|via| via.takes(preposition) && via.governs(cells))
    }
}

impl Compiler {
    pub(super) fn rule(&mut self, node: Node) -> Option<Rule> {
        let faults = self.problems.len();
        let mut rule = Rule {
            origin: Origin::of(node)?,
            action: Action::Attach,
            head: End::default(),
            tail: End::default(),
            via: Vec::new(),
            filed_as: None,
            order: None,
            reach: Reach::Record,
            shared: None,
        };
        for (keyword, field) in node.fields() {
            match keyword {
                Keyword::Head | Keyword::HeadWord | Keyword::HeadKind => self.end(&mut rule.head, field),
                Keyword::Tail | Keyword::TailWord | Keyword::TailKind => self.end(&mut rule.tail, field),
                Keyword::Part | Keyword::Frame => {
                    let action = if keyword == Keyword::Part { Action::JoinPart } else { Action::JoinFrame };
                    if ![Action::Attach, action].contains(&std::mem::replace(&mut rule.action, action)) {
                        self.invalid(field.whole(), "a rule has either `part` or `frame`; write two rules");
                    }
                    self.end(&mut rule.tail, field);
                }
                Keyword::Via => rule.via.extend(self.via(field)),
                Keyword::As => rule.filed_as = labels(field, self.language).next(),
                Keyword::Order => rule.order = self.choice(field),
                Keyword::Reach => rule.reach = self.choice(field).unwrap_or(rule.reach),
                Keyword::Shared if field.name().is_none() => rule.shared = Some(Sharing::Conjoined),
                Keyword::Shared => rule.shared = self.choice(field),
                _ => {}
            }
        }
        if rule.via.is_empty() {
            rule.via.push(Via { preposition: Preposition::None, case: None });
        }
        let tail = if node.keyword() == Some(Keyword::Join) { "`part` or a `frame`" } else { "`tail`" };
        let lacks = [
            (rule.head.is_empty(), "`head`"),
            (rule.tail.is_empty(), tail),
            (rule.tail.unknown && rule.filed_as.is_none(), "line `as`, since its tail may be unknown"),
        ];
        // A field that is there but broken has been reported.
        let sound = self.problems.len() == faults && node.children().all(|child| child.statement.invalid.is_none());
        if let Some((_, part)) = lacks.iter().find(|(lacks, _)| *lacks && sound) {
            self.invalid(rule.origin.place, format!("the rule `{}` needs a {part}", rule.origin.name));
        }
        (sound && self.problems.len() == faults).then_some(rule)
    }

    fn end(&mut self, end: &mut End, field: Node) {
        match field.keyword() {
            Some(Keyword::HeadWord | Keyword::TailWord) => {
                for label in labels(field, self.language) {
                    let phrase = label.phrase(self.language);
                    end.word_keys.extend(phrase.words.get(phrase.head).map(|word| word.key));
                    end.words.push(label);
                }
            }
            Some(keyword @ (Keyword::HeadKind | Keyword::TailKind)) => {
                let choices = &End::KINDS[..End::KINDS.len() - usize::from(keyword == Keyword::HeadKind)];
                for name in field.list() {
                    match &*name.text {
                        kind if !choices.contains(&kind) => self.not_among(field, name, choices),
                        "unknown" => end.unknown = true,
                        "finding" => end.kinds |= Kind::FINDINGS,
                        kind => end.kinds.extend(kind.parse::<Kind>()),
                    }
                }
            }
            _ => end.patterns.extend(field.targets().iter().filter_map(|target| self.pattern(field, target))),
        }
    }

    pub(super) fn via(&mut self, field: Node) -> Vec<Via> {
        let Body::Via { prepositions, case } = &field.statement.body else { return Vec::new() };
        let case = case.as_ref().and_then(|written| {
            let cases: Vec<String> = Case::iter().map(|case| format!("Case={case}")).collect();
            let case = written.text.trim_start_matches("Case=").parse();
            case.map_err(|_| self.not_among(field, written, &cases.iter().map(String::as_str).collect::<Vec<_>>())).ok()
        });
        let mut read = |name: &Name| match &*name.text {
            "none" => Preposition::None,
            "*" => Preposition::Any,
            _ => Preposition::Word(self.preposition(field, name), name.text.clone()),
        };
        let none = prepositions.is_empty().then_some(Preposition::None);
        prepositions.iter().map(&mut read).chain(none).map(|preposition| Via { preposition, case }).collect()
    }
}
