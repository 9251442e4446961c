//! Trains the network to pick each seed's head, by AdaGrad on the likelihood.

use fastrand::Rng;

use super::example::{Example, schedule};
use crate::parser::hybrid::rescore::network::{Network, Part, ROWS, WIDTH, pair_rows, seed_rows};

const EPOCHS: usize = 36;
/// The model is the mean of the weights after each of the last so many epochs.
const AVERAGED: usize = 8;
const RATE: f32 = 0.02;
/// How often a feature is hidden. Words are hidden three times as often, since most are new to the parser.
const DROPOUT: f32 = 0.1;
/// The weight of each hidden unit in the score.
const OUTPUT: f32 = 0.2;

type Vector = [f32; WIDTH];

/// The network's scores come out multiplied by `share`.
pub fn train(examples: &[Example], share: f32, rng: &mut Rng) -> Network {
    let mut learner = Learner { rows: vec![[0.0; WIDTH]; ROWS], squares: vec![0.3; ROWS] };
    // Units that start alike stay alike, so the rows of the coarsest features start at random.
    for sketch in examples.iter().flat_map(|example| &example.sketches) {
        for row in [Part::Head, Part::Dependent].map(|part| seed_rows(sketch, part)).iter().flat_map(|rows| &rows[2..4])
        {
            if learner.rows[*row] == [0.0; WIDTH] {
                learner.rows[*row] = std::array::from_fn(|_| (rng.f32() - 0.5) * 0.4);
            }
        }
    }
    let mut mean = vec![0.0; ROWS * WIDTH];
    for epoch in 0..EPOCHS {
        for example in schedule(examples, epoch, EPOCHS, rng) {
            learner.learn(example, rng);
        }
        if epoch + AVERAGED >= EPOCHS {
            mean.iter_mut()
                .zip(learner.rows.as_flattened())
                .for_each(|(mean, weight)| *mean += weight / AVERAGED as f32);
        }
    }
    Network::new(&mean, OUTPUT * share)
}

struct Learner {
    rows: Vec<Vector>,
    squares: Vec<f32>,
}

/// A seed as a head or as a dependent.
struct Side {
    rows: Vec<usize>,
    sum: Vector,
    gradient: Vector,
}

/// A head that a seed could have.
struct Candidate {
    head: usize,
    rows: [usize; 4],
    hidden: Vector,
    score: f32,
    is_right: bool,
}

impl Learner {
    fn learn(&mut self, example: &Example, rng: &mut Rng) {
        let sketches = &example.sketches;
        let [mut heads, mut dependents] = [Part::Head, Part::Dependent].map(|part| {
            let shown = |sketch| {
                (0..)
                    .zip(seed_rows(sketch, part))
                    .filter(|&(index, _)| rng.f32() > DROPOUT * if index < 2 { 3.0 } else { 1.0 })
                    .map(|(_, row)| row)
                    .collect()
            };
            sketches.iter().map(shown).map(|rows| self.side(rows)).collect::<Vec<_>>()
        });
        heads.push(self.side(Vec::new()));
        for (index, dependent) in dependents.iter_mut().enumerate() {
            let candidates = (0..heads.len()).filter(|&head| head != index).map(|head| {
                let rows = pair_rows(sketches.get(head), &sketches[index]);
                let hidden = self.add(&rows, std::array::from_fn(|unit| heads[head].sum[unit] + dependent.sum[unit]));
                let score = hidden.iter().enumerate().map(|(unit, value)| value.abs() * output(unit)).sum();
                let is_right = example.is_right((head < sketches.len()).then_some(head), index);
                Candidate { head, rows, hidden, score, is_right }
            });
            let candidates: Vec<Candidate> = candidates.collect();
            let all = log_sum(candidates.iter());
            let right = log_sum(candidates.iter().filter(|candidate| candidate.is_right));
            for Candidate { head, rows, hidden, score, is_right } in
                candidates.into_iter().filter(|_| right.is_finite())
            {
                let wanted = if is_right { (score - right).exp() } else { 0.0 };
                let error = (wanted - (score - all).exp()) * example.tree.weight();
                if error.abs() < 0.005 {
                    continue;
                }
                let gradient: Vector = std::array::from_fn(|unit| hidden[unit].signum() * error * output(unit));
                self.step(&rows, &gradient);
                for side in [&mut heads[head], dependent] {
                    side.gradient.iter_mut().zip(gradient).for_each(|(sum, part)| *sum += part);
                }
            }
        }
        for side in heads.iter().chain(&dependents) {
            self.step(&side.rows, &side.gradient);
        }
    }

    fn side(&self, rows: Vec<usize>) -> Side {
        Side { sum: self.add(&rows, [0.0; WIDTH]), rows, gradient: [0.0; WIDTH] }
    }

    fn add(&self, rows: &[usize], mut sum: Vector) -> Vector {
        for &row in rows {
            sum.iter_mut().zip(&self.rows[row]).for_each(|(sum, weight)| *sum += weight);
        }
        sum
    }

    fn step(&mut self, rows: &[usize], gradient: &Vector) {
        let square = gradient.iter().map(|part| part * part).sum::<f32>() / WIDTH as f32;
        for &row in rows {
            self.squares[row] += square;
            let rate = RATE / self.squares[row].sqrt();
            self.rows[row].iter_mut().zip(gradient).for_each(|(weight, part)| *weight += rate * part);
        }
    }
}

/// The logarithm of the sum of their exponentials, which would overflow if they were taken as they are.
fn log_sum<'a>(candidates: impl Iterator<Item = &'a Candidate> + Clone) -> f32 {
    let best = candidates.clone().map(|candidate| candidate.score).fold(f32::MIN, f32::max);
    best + candidates.map(|candidate| (candidate.score - best).exp()).sum::<f32>().ln()
}

fn output(unit: usize) -> f32 {
    if unit < WIDTH / 2 { OUTPUT } else { -OUTPUT }
}
