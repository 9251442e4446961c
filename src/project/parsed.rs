//! What is known of one sample. Each part is worked out when it is first asked for.

use std::sync::{Arc, OnceLock};

use crate::extract::{Analysis, Summary};
use crate::parser::{Model, Parser};
use crate::syntax::Key;
use crate::terms::Kept;

#[derive(Clone, Debug)]
pub struct Parsed {
    pub terms: Kept,
    pub analysis: OnceLock<Arc<Analysis>>,
    pub summary: OnceLock<Based>,
    /// The latest summary in another model, which may hold in this one.
    pub earlier: Option<Based>,
}

/// A summary and its [basis](Model::basis).
pub type Based = (Arc<Summary>, Option<Key>);

impl Parsed {
    pub fn new(terms: Kept) -> Self {
        Self { terms, analysis: OnceLock::new(), summary: OnceLock::new(), earlier: None }
    }

    /// The text must be its own, and the parser's model one that its terms are up to date for.
    pub fn analysis(&self, parser: &mut Parser, text: &str) -> &Analysis {
        self.analysis.get_or_init(|| {
            let tree = parser.link(text, self.terms.sequence());
            Arc::new(parser.read(text, tree))
        })
    }

    pub fn summary(&self, parser: &mut Parser, text: &str) -> &Summary {
        let model: &Model = parser.model();
        let summarize = || {
            let basis = model.basis(self.terms.concepts());
            let earlier = self.earlier.clone().filter(|(_, earlier)| basis.is_some() && *earlier == basis);
            earlier.unwrap_or_else(|| (Summary::new(model, text, self.analysis(parser, text)).into(), basis))
        };
        &self.summary.get_or_init(summarize).0
    }
}
