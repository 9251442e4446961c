//! What is known of one sample. Each part is worked out when it is first asked for.

use std::sync::{Arc, OnceLock};

use crate::extract::{Analysis, Summary};
use crate::parser::Parser;
use crate::syntax::Key;
use crate::terms::Kept;

#[derive(Debug)]
pub struct Parsed {
    pub terms: Kept,
    analysis: OnceLock<Box<Analysis>>,
    summary: OnceLock<Based>,
    /// The latest summary in another model, which may hold in this one.
    earlier: Option<Based>,
}

/// A summary and its [basis](crate::parser::Model::basis).
type Based = (Arc<Summary>, Option<Key>);

impl Parsed {
    pub fn new(terms: Kept) -> Self {
        Self { terms, analysis: OnceLock::new(), summary: OnceLock::new(), earlier: None }
    }

    /// The same sample in another model, for which `terms` are its own brought up to date.
    pub fn renewed(&self, terms: Kept) -> Self {
        Self { earlier: self.summary.get().or(self.earlier.as_ref()).cloned(), ..Self::new(terms) }
    }

    /// The text must be its own, and the parser's model one that its terms are up to date for.
    pub fn analysis(&self, parser: &mut Parser, text: &str) -> &Analysis {
        self.analysis.get_or_init(|| self.analyze(parser, text).into())
    }

    pub fn summary(&self, parser: &mut Parser, text: &str) -> &Summary {
        let summarize = || {
            let (model, basis) = (parser.model(), parser.model().basis(self.terms.concepts()));
            let summary = match &self.earlier {
                // Without a basis it is the hybrid parser's, which is too slow to run twice.
                _ if basis.is_none() => Summary::new(model, text, self.analysis(parser, text)),
                Some(earlier) if earlier.1 == basis => return earlier.clone(),
                // To keep the analysis would cost as much as to make it again, and few are asked for.
                _ => Summary::new(model, text, &self.analyze(parser, text)),
            };
            (summary.into(), basis)
        };
        &self.summary.get_or_init(summarize).0
    }

    fn analyze(&self, parser: &mut Parser, text: &str) -> Analysis {
        let tree = parser.link(text, self.terms.sequence());
        parser.read(text, tree)
    }
}
