//! Trains the choice of functions, on the links that the best possible tree of each sentence has right.

use fastrand::Rng;

use super::classifier::Learner;
use super::example::Example;
use crate::parser::hybrid::classifier::Classifier;
use crate::parser::hybrid::feature::FeatureKey;
use crate::parser::hybrid::grammar::Grammar;
use crate::parser::hybrid::rescore::network::Network;
use crate::parser::hybrid::rescore::{Rescorer, features};
use crate::parser::hybrid::weights::Weights;
use crate::text::Deprel;

const EPOCHS: usize = 4;
const RATE: f32 = 0.2;
/// Smaller weights are left out of the model.
const LEAST_WEIGHT: f32 = 0.2;

struct Case {
    features: Vec<FeatureKey>,
    function: Deprel,
    weight: f32,
}

pub fn train(examples: &[Example], grammar: &Grammar, rng: &mut Rng) -> Classifier {
    let mut cases: Vec<Case> = examples.iter().flat_map(|example| cases(example, grammar)).collect();
    let mut learner = Learner::new(RATE);
    for _ in 0..EPOCHS {
        rng.shuffle(&mut cases);
        for Case { features, function, weight } in &cases {
            let mut scores = learner.scores(features);
            let masses = &mut scores[..Deprel::ALL.len()];
            masses.iter_mut().for_each(|score| *score = score.exp());
            let total: f32 = masses.iter().sum();
            masses.iter_mut().for_each(|mass| *mass *= -weight / total);
            scores[*function as usize] += weight;
            learner.update(features, &scores);
        }
        learner.snapshot();
    }
    learner.finish(LEAST_WEIGHT)
}

fn cases(example: &Example, grammar: &Grammar) -> Vec<Case> {
    let untrained = Weights::default();
    let rescorer = Rescorer::new(&example.sketches, &Network::default(), &untrained, super::GRAMMAR_WEIGHT);
    let Some((chart, root)) = example.best_tree(grammar, &rescorer) else { return Vec::new() };
    let attachments = chart.attachments(root);
    let right = attachments.iter().filter(|(head, _, it)| example.is_right(Some(head.head.into()), it.head.into()));
    let cases = right.map(|&(head, side, dependent)| {
        let suggested = grammar.function(head.state, side, dependent.state);
        Case {
            features: features::function(&example.sketches, &attachments, (head, side, dependent), suggested).into(),
            function: example.tree.outer_link(example.seeds[usize::from(dependent.head)].item).function,
            weight: example.tree.weight(),
        }
    });
    cases.collect()
}
