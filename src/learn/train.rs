//! Trains the hybrid parser. The same treebanks and rules always give the same model.

mod classifier;
mod example;
mod functions;
mod grammar;
mod network;
mod rescorer;
mod tagger;

use std::sync::Arc;

use fastrand::Rng;

use self::example::{Example, Source, Tree, make_projective};
use super::treebank::{Sentence, Treebank};
use crate::parser::hybrid::repair::{self, ErrorModel};
use crate::parser::hybrid::{Models, Trained, Word, chunker};
use crate::parser::{Model, Parser};
use crate::rules::Rules;

/// How much the grammar's log probabilities and the network's count beside the linear model, which is trained to a
/// margin and so has a smaller scale.
const GRAMMAR_WEIGHT: f32 = 0.1;
const NETWORK_WEIGHT: f32 = 0.3;

/// The parser learns from tags that were given by a tagger which had not seen the sentence. There are this many of those.
const FOLDS: usize = 3;
/// Neighbouring sentences share their words, so they go into the same fold.
const FOLD_RUN: usize = 8;

/// A corrected sample is of the project's own kind of text, so it counts as this many sentences of a treebank.
const CORRECTION_WEIGHT: u32 = 10;

/// What to train on.
pub struct Training<'a> {
    pub treebanks: &'a [Treebank],
    /// The project whose chunk and repair rules the model is for.
    pub model: &'a Model,
    /// Texts, each with the chunks that it should have, as a sample's `chunks` line writes them.
    pub corrected: &'a [(String, String)],
    pub credit: String,
    /// Without rescoring, the PCFG decides alone, as in the paper.
    pub rescores: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Tagger,
    Grammar,
    Network,
    Rescorer,
    Functions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    #[error("the treebanks have no STTS tags, and no universal ones to derive them from")]
    NoTags,
    #[error("the treebanks have no trees; give at least one in CoNLL-U or in brackets")]
    NoTrees,
}

/// `begin` is told of each stage as it starts.
pub fn train(training: Training, mut begin: impl FnMut(Stage)) -> Result<Trained, TrainError> {
    let sentences = sourced(training.treebanks);
    if sentences.iter().flat_map(|(sentence, _)| &sentence.tags).all(|tags| tags.is_empty()) {
        return Err(TrainError::NoTags);
    }
    if sentences.iter().all(|(sentence, _)| sentence.links.is_none()) {
        return Err(TrainError::NoTrees);
    }
    let (rules, rng) = (&*training.model.rules, &mut Rng::with_seed(1));

    begin(Stage::Tagger);
    let tagged: Vec<_> = sentences
        .iter()
        .map(|&(sentence, source)| tagger::Example::new(sentence, source == Source::Automatic))
        .collect();
    let tagger = tagger::train(&tagged.iter().collect::<Vec<_>>(), tagger::EPOCHS, rng);

    begin(Stage::Grammar);
    let mut trees = trees(&sentences, &tagged, rules, rng);
    let errors = weigh_repairs(&mut trees, rules);
    let grammar = grammar::estimate(&trees);
    let (network, rescorer, functions) = Default::default();
    let mut trained =
        Trained { credit: training.credit, tagger, errors, grammar, grammar_weight: 1.0, network, rescorer, functions };

    if training.rescores {
        let examples: Vec<Example> = trees.iter().filter_map(Example::new).collect();
        begin(Stage::Network);
        trained.network = network::train(&examples, NETWORK_WEIGHT, rng);
        begin(Stage::Rescorer);
        trained.grammar_weight = GRAMMAR_WEIGHT;
        trained.rescorer = rescorer::train(&examples, &trained.grammar, GRAMMAR_WEIGHT, rng);
        begin(Stage::Functions);
        trained.functions = functions::train(&examples, &trained.grammar, rng);
    }
    trained.errors = corrected_errors(&trained, training.model, training.corrected);
    Ok(trained)
}

fn sourced(treebanks: &[Treebank]) -> Vec<(&Sentence, Source)> {
    let first = treebanks.iter().position(|treebank| treebank.sentences.iter().any(|it| it.links.is_some()));
    let sentences = treebanks.iter().enumerate().flat_map(|(index, treebank)| {
        let source = match treebank.is_automatic {
            true => Source::Automatic,
            false if Some(index) == first => Source::First,
            false => Source::Later,
        };
        treebank.sentences.iter().map(move |sentence| (sentence, source))
    });
    sentences.collect()
}

fn trees(sentences: &[(&Sentence, Source)], tagged: &[tagger::Example], rules: &Rules, rng: &mut Rng) -> Vec<Tree> {
    let fold_of = |index: usize| index / FOLD_RUN % FOLDS;
    let taggers: [_; FOLDS] = std::array::from_fn(|fold| {
        // A treebank too small to have folds is tagged by a tagger that knows it.
        let others =
            tagged.iter().enumerate().filter(|&(index, _)| fold_of(index) != fold || tagged.len() < FOLDS * FOLD_RUN);
        tagger::train(&others.map(|(_, example)| example).collect::<Vec<_>>(), tagger::EPOCHS / 2, rng)
    });
    let trees = sentences.iter().enumerate().filter_map(|(index, &(sentence, source))| {
        let mut links = sentence.links.clone()?;
        make_projective(&mut links);
        let mut words: Vec<Word> = sentence.forms.iter().map(|form| Word::new(form)).collect();
        taggers[fold_of(index)].tag(&mut words, &[]);
        Some(Tree { sentence: chunker::chunk(words, &[], rules), repairs: Vec::new(), links, source })
    });
    trees.collect()
}

/// Counts how often each repair mends the chunks of a tree, and gives the trees their repairs with those odds.
fn weigh_repairs(trees: &mut [Tree], rules: &Rules) -> ErrorModel {
    let mut errors = ErrorModel::default();
    for tree in trees.iter_mut() {
        tree.repairs = repair::repair(&mut tree.sentence, &[], rules, &errors);
        tree.repairs.iter().for_each(|repair| errors.observe(repair, tree.is_better(repair), 1));
    }
    trees.iter_mut().flat_map(|tree| &mut tree.repairs).for_each(|repair| errors.weigh(repair));
    errors
}

/// The error model, once it has also counted the repairs that corrected samples bear out.
fn corrected_errors(trained: &Trained, model: &Model, corrected: &[(String, String)]) -> ErrorModel {
    let (mut errors, models) = (trained.errors.clone(), Models::new(Arc::new(trained.clone()), Vec::new()));
    let mut parser = Parser::new(model).with_models(&models);
    for (text, chunks) in corrected {
        let tree = parser.parse(text);
        for notation in tree.notations(text) {
            for repair in &notation.sentence.repairs {
                errors.observe(repair, chunks.contains(&notation.brackets(&repair.chunks)), CORRECTION_WEIGHT);
            }
        }
    }
    errors
}
