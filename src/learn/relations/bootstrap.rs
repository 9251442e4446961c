//! The loop in which trusted instances vouch for rules, and trusted rules for instances.
//!
//! Three things keep it from drifting. Trust only flows outwards from the seeds, so no rule can vouch for itself. It
//! fades with each round. And a rule must owe its known instances to more than its size.

use itertools::Itertools;

use super::Demands;

/// What is left of a rule's confidence in an instance that it finds.
const FADE: f32 = 0.9;
/// So much trust must stand behind a rule for it to be believed halfway.
const HALF_BELIEF: f32 = 0.5;
/// The trust that any instance of any pattern can be expected to have.
const BY_CHANCE: f32 = 0.02;

pub struct Evidence {
    /// Each rule with each instance that it finds, sorted.
    pub pairs: Vec<(usize, usize)>,
    /// For each instance, whether it is a seed.
    pub seeds: Vec<bool>,
    /// For each rule, how far its form alone can be trusted.
    pub priors: Vec<f32>,
}

pub struct Trust {
    /// The most trusted first.
    pub rules: Vec<Rule>,
    /// The confidence of each instance.
    pub instances: Vec<f32>,
    /// How many rounds gave a rule.
    pub rounds: usize,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub index: usize,
    pub support: usize,
    pub confidence: f32,
}

pub fn run(evidence: &Evidence, demands: Demands) -> Trust {
    let mut trust =
        Trust { rules: Vec::new(), instances: evidence.seeds.iter().map(|&it| f32::from(it)).collect(), rounds: 0 };
    let mut pending =
        evidence.pairs.chunk_by(|a, b| a.0 == b.0).filter(|found| found.len() >= demands.support).collect_vec();
    loop {
        let confidence = |found: &[(usize, usize)]| evidence.priors[found[0].0] * belief(found, &trust.instances);
        let accepted = pending.extract_if(.., |found| confidence(found) >= demands.confidence.max(f32::MIN_POSITIVE));
        let accepted = accepted.map(|found| (found, confidence(found))).collect_vec();
        if accepted.is_empty() {
            trust.rules.sort_by(|a, b| b.confidence.total_cmp(&a.confidence).then(b.support.cmp(&a.support)));
            return trust;
        }
        for (found, confidence) in accepted {
            trust.rules.push(Rule { index: found[0].0, support: found.len(), confidence });
            for &(_, instance) in found {
                trust.instances[instance] = trust.instances[instance].max(FADE * confidence);
            }
        }
        trust.rounds += 1;
    }
}

/// From 0 to 1: the trust in a rule's instances, against what one of its size would gather by chance. One
/// wrong instance more is assumed than it has, which weighs on small rules.
fn belief(found: &[(usize, usize)], instances: &[f32]) -> f32 {
    let gathered: f32 = found.iter().map(|&(_, instance)| instances[instance]).sum();
    let size = found.len() as f32;
    gathered / (gathered + HALF_BELIEF + BY_CHANCE * size) * size / (size + 1.0)
}
