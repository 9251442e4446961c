//! The trained parts of the parser, and their file.
//!
//! A file is [`MAGIC`], the format's version, a CRC-32 of the rest and the [`fingerprint`] of the features (four bytes
//! each, little-endian), and then the model in the `postcard` encoding, which begins with the credit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::classifier::Classifier;
use super::fingerprint::fingerprint;
use super::grammar::Grammar;
use super::repair::ErrorModel;
use super::rescore::network::Network;
use super::tagger::{Tagger, Transitions};
use super::weights::Weights;
use crate::syntax::Key;

const MAGIC: &[u8] = b"ontolens model\n";

/// Raise it with any change to the layout, and train the bundled model again.
const FORMAT: u32 = 2;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trained {
    /// What it was trained on, and under which licences.
    pub credit: String,
    pub(crate) tagger: Tagger,
    pub(crate) errors: ErrorModel,
    pub(crate) grammar: Grammar,
    /// How much the grammar counts beside the rescorer.
    pub(crate) grammar_weight: f32,
    pub(crate) network: Network,
    pub(crate) rescorer: Weights,
    pub(crate) functions: Classifier,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TrainedError {
    #[error("this is not an ontolens model; make one with `ontolens train`")]
    NotAModel,
    #[error("the model has format {0}, and this ontolens reads format {FORMAT}; make it again with `ontolens train`")]
    Format(u32),
    #[error(
        "the model was trained with the features of another version of ontolens; make it again with `ontolens train`"
    )]
    Stale,
    #[error("the model is damaged or cut short; restore it, or make it again with `ontolens train`")]
    Damaged,
}

impl Trained {
    pub fn from_bytes(bytes: &[u8]) -> Result<Trained, TrainedError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(TrainedError::NotAModel)?;
        let (&format, rest) = rest.split_first_chunk().ok_or(TrainedError::Damaged)?;
        if u32::from_le_bytes(format) != FORMAT {
            return Err(TrainedError::Format(u32::from_le_bytes(format)));
        }
        let (_, body) = rest
            .split_first_chunk()
            .filter(|&(&sum, body)| u32::from_le_bytes(sum) == crc32fast::hash(body))
            .ok_or(TrainedError::Damaged)?;
        let body = body.strip_prefix(&fingerprint().to_le_bytes()).ok_or(TrainedError::Stale)?;
        let is_whole =
            |model: &Trained| model.grammar.has_all_rules() && model.tagger.transitions.0.len() == Transitions::COUNT;
        postcard::from_bytes(body).ok().filter(is_whole).ok_or(TrainedError::Damaged)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_extend(self, fingerprint().to_le_bytes().to_vec())
            .expect("every collection of a model knows its length");
        [MAGIC, &FORMAT.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

/// The models of a project: the one for any text, and those that its sections name.
#[derive(Debug, Clone)]
pub struct Models {
    default: Arc<Trained>,
    named: Vec<(Key, Arc<Trained>)>,
}

impl Models {
    pub fn new(default: Arc<Trained>, named: Vec<(Key, Arc<Trained>)>) -> Self {
        Self { default, named }
    }

    /// The model of this name, or else the default.
    pub fn named(&self, name: Option<Key>) -> &Arc<Trained> {
        self.named.iter().find(|(known, _)| Some(*known) == name).map_or(&self.default, |(_, model)| model)
    }
}
