//! A classifier's weights while they are learned, by AdaGrad.

use rustc_hash::FxHashMap;

use crate::parser::hybrid::classifier::{Classifier, Scores};
use crate::parser::hybrid::feature::FeatureKey;

pub struct Learner {
    rate: f32,
    rows: FxHashMap<u32, Vec<Weight>>,
    snapshots: f32,
}

/// Only the classes that a feature has had a say in get a weight.
struct Weight {
    class: u8,
    value: Adaptive,
    /// Its values at all the snapshots, added up.
    sum: f32,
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
        Learner { rate, rows: FxHashMap::default(), snapshots: 0.0 }
    }

    pub fn update(&mut self, features: &[FeatureKey], gradient: &Scores) {
        for (class, &gradient) in (0u8..).zip(gradient).filter(|(_, gradient)| gradient.abs() > Self::LEAST_GRADIENT) {
            for feature in features {
                let row = self.rows.entry(feature.short()).or_default();
                let index = row.iter().position(|weight| weight.class == class).unwrap_or_else(|| {
                    row.push(Weight { class, value: Adaptive::default(), sum: 0.0 });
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

    pub fn snapshot(&mut self) {
        self.rows.values_mut().flatten().for_each(|weight| weight.sum += weight.value.value);
        self.snapshots += 1.0;
    }

    /// The mean of the snapshots, which is steadier than any one of them. It leaves out the weights below `least`, and
    /// the features that then have none.
    pub fn finish(self, least: f32) -> Classifier {
        Classifier::new(self.rows.into_iter().filter_map(|(feature, weights)| {
            let mut row: Scores = [0.0; _];
            for weight in weights.iter().filter(|weight| weight.sum.abs() / self.snapshots >= least) {
                row[usize::from(weight.class)] = weight.sum / self.snapshots;
            }
            row.iter().any(|&weight| weight != 0.0).then_some((feature, row))
        }))
    }
}
