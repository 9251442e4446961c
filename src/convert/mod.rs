//! From one format of ontology to another. Every reader gives a [`Vocabulary`] and every writer takes one, and both
//! say in a [`Report`] what they could not carry.

mod obo_fields;
pub mod read;
mod report;
mod vocabulary;
pub mod write;

pub use report::Report;
pub use vocabulary::{Entry, Field, Vocabulary};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Table(#[from] crate::table::Error),
    #[error("it is not JSON")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    /// `place` is a line of a table, or a concept of a JSON file.
    #[error("{place}: {message}")]
    Invalid { place: String, message: String },
    #[error("{0}")]
    Layout(String),
}

impl Error {
    fn at(place: &str, message: impl Into<String>) -> Self {
        Self::Invalid { place: place.to_owned(), message: message.into() }
    }
}
