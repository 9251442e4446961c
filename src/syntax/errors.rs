//! Syntax errors: lines that can't be read, lack a part, or stand in the wrong place.

use std::ops::Range;

use ropey::Rope;
use strum::IntoEnumIterator;

use super::{Body, Diagnostic, Keyword, Node, Outline, Statement, Target, closest, line_text};

impl Outline {
    /// At most one error for each line.
    pub fn diagnostics(&self, text: &Rope) -> Vec<Diagnostic> {
        self.nodes().filter_map(|node| node.fault(text)).collect()
    }
}

impl Node<'_> {
    fn fault(self, text: &Rope) -> Option<Diagnostic> {
        let Statement { keyword, body, invalid, columns, .. } = self.statement;
        let error =
            |columns: &Range<u32>, message: String| Some(Diagnostic::new("syntax", self.place(columns), message));
        let parent = self.parent();
        if matches!(body, Body::Labelled { .. }) && keyword.is_none() && !self.ancestors().any(Node::is_sample) {
            let line = line_text(text, self.line as usize);
            let word = line[columns.start as usize..].split_whitespace().next().unwrap_or_default();
            let fitting = Keyword::iter().filter(|keyword| keyword.fits_under(parent.and_then(Node::keyword)));
            let guess = closest(word, fitting.map(Keyword::as_str));
            let place = columns.start..columns.start + word.len() as u32;
            return Some(error(&place, format!("`{word}` is not a keyword"))?.with_guess(guess));
        }
        if let Some(invalid) = invalid {
            let line = line_text(text, self.line as usize);
            let message = match line[invalid.start as usize..].chars().next().unwrap_or('?') {
                '"' => "unexpected quote: put the whole name between two quotes".to_owned(),
                sign @ ('/' | '|' | '=' | '*' | ':') => {
                    format!("unexpected `{sign}`: a name that holds it needs quotes")
                }
                _ => "unexpected text after the statement".to_owned(),
            };
            return error(invalid, message);
        }
        let parent_keyword = parent.and_then(Node::keyword);
        // A line under a broken one is not at fault.
        let orphan = parent_keyword.is_none() && parent.is_some_and(|it| it.list().is_empty());
        let fits =
            |keyword: Keyword| keyword.fits_under(parent_keyword) && parent.is_some() == parent_keyword.is_some();
        match (keyword, body) {
            (Some(Keyword::Chunks), Body::Pattern { raw: Some(_), .. }) if parent.is_some_and(Node::is_sample) => None,
            (Some(keyword), _) if !orphan && !fits(*keyword) => {
                let place = match (parent, parent_keyword) {
                    (_, Some(parent)) => format!("under `{parent}`"),
                    (Some(_), None) => "under a line of synonyms".to_owned(),
                    (None, None) => "at the top of a file".to_owned(),
                };
                error(columns, format!("`{keyword}` can't stand {place}; check its indentation"))
            }
            (Some(keyword), _) => error(columns, format!("`{keyword}` {}", self.lack(*keyword, text)?)),
            (None, Body::Synonyms(_)) if !orphan && !parent_keyword.is_some_and(Keyword::has_synonyms) => {
                error(columns, "synonyms must be indented under the concept or word that they belong to".into())
            }
            (None, Body::Continuation(_)) if !parent.is_some_and(Node::is_sample) => {
                error(columns, "`>>` continues a sample, but there is none above it".into())
            }
            (None, Body::Labelled { path: None, .. }) => error(columns, "a name must follow the colon".into()),
            _ => None,
        }
    }

    /// What is wrong with the words after the keyword.
    fn lack(self, keyword: Keyword, text: &Rope) -> Option<&'static str> {
        let flag = matches!(keyword, Keyword::Neutral | Keyword::Required | Keyword::Shared | Keyword::Lines);
        let unfinished =
            |target: &Target| line_text(text, self.line as usize)[..target.columns().end as usize].ends_with('/');
        match &self.statement.body {
            Body::Declaration { name, .. } if name.as_ref().is_none_or(|name| name.text.trim().is_empty()) => {
                Some("needs a name")
            }
            Body::Declaration { synonyms, .. } if !synonyms.is_empty() && !keyword.has_synonyms() => {
                Some("takes no synonyms")
            }
            Body::Setting(None) if !flag => Some("needs a value"),
            Body::Setting(Some(_)) if flag && keyword != Keyword::Shared => Some("takes no value"),
            Body::Pattern { raw: None, .. } => Some("needs a pattern"),
            Body::List(names) if names.is_empty() => Some("needs at least one word"),
            Body::Reference(targets) if targets.is_empty() && keyword != Keyword::Deprecated => Some("needs a path"),
            Body::Reference(targets) if targets.iter().any(unfinished) => Some("has a path that ends in `/`"),
            Body::Labelled { path: None, .. } => Some("needs a value"),
            Body::Via { prepositions, case: None } if prepositions.is_empty() => Some("needs a preposition or a case"),
            _ => None,
        }
    }
}
