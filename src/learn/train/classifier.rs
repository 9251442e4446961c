//! A classifier's weights while they are learned, by AdaGrad.

use rustc_hash::FxHashMap;

use crate::parser::hybrid::weights::{Classifier, FeatureKey, Scores};

pub struct Learner {
    rate: f32,
    rows: FxHashMap<u32, Vec<Weight>>,
}

/// Only the classes that a feature has had a say in get a weight.
struct Weight {
    class: u8,
    value: Adaptive,
}

/// A weight whose steps shrink as its gradients add up.
#[derive(Clone, Copy, Default)]
pub struct Adaptive {
    pub value: f32,
    squares: f32,
}

impl Adaptive {
    pub fn step(&mut self, gradient: f32, rate: f32) {
        self.squares += gradient * gradient;
        self.value += rate * gradient / (self.squares + 0.3).sqrt();
    }
}

impl Learner {
    /// Smaller gradients are not worth a step.
    const LEAST_GRADIENT: f32 = 0.01;

    pub fn new(rate: f32) -> Learner {
        Learner { rate, rows: FxHashMap::default() }
    }

    pub fn update(&mut self, features: &[FeatureKey], gradient: &Scores) {
        for (class, &gradient) in (0u8..).zip(gradient).filter(|(_, gradient)| gradient.abs() > Self::LEAST_GRADIENT) {
            for feature in features {
                let row = self.rows.entry(feature.short()).or_default();
                let index = row.iter().position(|weight| weight.class == class).unwrap_or_else(|| {
                    row.push(Weight { class, value: Adaptive::default() });
                    row.len() - 1
                });
                row[index].value.step(gradient, self.rate);
            }
        }
    }

    pub fn scores(&self, features: &[FeatureKey]) -> Scores {
        let mut scores = [0.0; _];
        for weight in features.iter().filter_map(|feature| self.rows.get(&feature.short())).flatten() {
            scores[usize::from(weight.class)] += weight.value.value;
        }
        scores
    }

    /// Leaves out the weights below `least`, and the features that then have none.
    pub fn finish(self, least: f32) -> Classifier {
        Classifier::new(self.rows.into_iter().filter_map(|(feature, weights)| {
            let mut row: Scores = [0.0; _];
            for weight in weights.iter().filter(|weight| weight.value.value.abs() >= least) {
                row[usize::from(weight.class)] = weight.value.value;
            }
            row.iter().any(|&weight| weight != 0.0).then_some((feature, row))
        }))
    }
}
