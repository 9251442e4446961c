//! A language server and CLI for clinical ontologies and the rules that parse patient text.
//!
//! Load a [`project::Snapshot`], make a [`parser::Parser`] of its model for each thread, and read each
//! [`extract::Analysis`] directly or as a [`extract::Record`]:
//!
//! ```
//! use ontolens::{extract::Record, parser::Parser, project::Snapshot, rules::Status, text::Language};
//!
//! let pack = Snapshot::bundled(Language::English);
//! let mut parser = Parser::new(pack.model());
//! let text = "Severe pain in the left knee. No fever.";
//! let analysis = parser.analyze(text);
//! let record = Record::new(pack.model(), "1", text, &analysis);
//!
//! let findings = Vec::from_iter(record.findings.iter());
//! assert_eq!(findings[0].concept, "Complaints/Pains/Pain");
//! assert!(findings[0].values.iter().any(|value| value.role == "site"));
//! assert_eq!(findings[1].status, Status::Absent);
//! ```

pub mod cli;
pub mod convert;
pub mod extract;
pub mod ide;
mod json;
pub mod learn;
pub mod lint;
pub mod lsp;
pub mod ontology;
pub mod parser;
pub mod project;
pub mod rules;
mod sift;
pub mod syntax;
pub mod table;
pub mod terms;
pub mod text;
mod wording;
