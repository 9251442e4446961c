//! Learns `extract` rules from seeds by bootstrapping, after DARE (Krieger et al., section 3.2).

mod bootstrap;
mod mention;
mod seed;

use std::fmt;

use itertools::Itertools;
pub use seed::{SeedError, Seeds};

use self::mention::Mention;
use super::{Corpus, LearnError};
use crate::parser::{Model, Parser};
use crate::syntax::quote;

/// What a rule must show to be kept.
#[derive(Clone, Copy, Debug)]
pub struct Demands {
    /// How many different instances it must find.
    pub support: usize,
    pub confidence: f32,
}

/// What was learned of one relation.
#[derive(Debug)]
pub struct Learned {
    /// The most trusted first.
    pub rules: Vec<LearnedRule>,
    /// The seeds that occur, then the rest by confidence.
    pub instances: Vec<LearnedInstance>,
    pub rounds: usize,
    /// The indices of the seeds that no sentence holds.
    pub unseen_seeds: Vec<usize>,
}

/// It prints as it would be written.
#[derive(Debug)]
pub struct LearnedRule {
    name: String,
    makes: String,
    branches: Vec<String>,
    /// How many different instances it finds in the corpus.
    pub support: usize,
    pub confidence: f32,
    /// The index of a text that shows it, and the bytes from its first argument to its last.
    pub example: (usize, std::ops::Range<usize>),
}

#[derive(Debug)]
pub struct LearnedInstance {
    /// For each role, the name of a concept, or else words of the corpus.
    pub args: Vec<String>,
    pub confidence: f32,
}

/// One result for each set of seeds.
pub fn relations(model: &Model, corpus: Corpus, seeds: &[Seeds], demands: Demands) -> Result<Vec<Learned>, LearnError> {
    let analyses = corpus.read(|| Parser::new(model), |parser, text| parser.analyze(text))?;
    let learned =
        seeds.iter().map(|seeds| learn(model, seeds, &mention::all(model, seeds, corpus.texts, &analyses), demands));
    let learned = learned.collect_vec();
    match (learned.iter().all(|it| it.instances.is_empty()), learned.iter().all(|it| it.rules.is_empty())) {
        (true, _) => Err(LearnError::SeedsNeverOccur),
        (_, true) => Err(LearnError::TooLittle(demands.support)),
        _ => Ok(learned),
    }
}

fn learn(model: &Model, seeds: &Seeds, mentions: &[Mention], demands: Demands) -> Learned {
    let fillers = mentions.iter().map(|it| &it.fillers).sorted().dedup().collect_vec();
    let by_shape = mentions.iter().into_group_map_by(|it| &it.branches);
    let shapes = by_shape.keys().copied().sorted().collect_vec();
    let pair =
        |it: &Mention| Some((shapes.binary_search(&&it.branches).ok()?, fillers.binary_search(&&it.fillers).ok()?));
    let is_seed = |fillers: &[seed::Filler]| seeds.instances.iter().any(|seed| seed::covers(model, seed, fillers));
    let evidence = bootstrap::Evidence {
        pairs: mentions.iter().filter_map(pair).sorted().dedup().collect(),
        seeds: fillers.iter().map(|it| is_seed(it)).collect(),
        priors: shapes.iter().map(|shape| mention::prior(&by_shape[shape])).collect(),
    };
    let trust = bootstrap::run(&evidence, demands);
    let stem = seeds.makes.replace(['{', '}'], "");
    let rule = |(rank, &bootstrap::Rule { index, support, confidence }): (usize, &bootstrap::Rule)| {
        let shown = by_shape[shapes[index]].iter().min_by_key(|it| it.bytes.len())?;
        let (name, makes, example) =
            (format!("learned-{stem}-{}", rank + 1), seeds.makes.clone(), (shown.text, shown.bytes.clone()));
        Some(LearnedRule { name, makes, branches: shapes[index].clone(), support, confidence, example })
    };
    let trusted = fillers.iter().zip(trust.instances).filter(|(_, confidence)| *confidence > 0.0);
    let instances = trusted.map(|(fillers, confidence)| LearnedInstance {
        args: fillers.iter().map(|it| it.name(model)).collect(),
        confidence,
    });
    Learned {
        rules: trust.rules.iter().enumerate().filter_map(rule).collect(),
        instances: instances.sorted_by(|a, b| b.confidence.total_cmp(&a.confidence)).collect(),
        rounds: trust.rounds,
        unseen_seeds: seeds
            .instances
            .iter()
            .positions(|seed| !fillers.iter().any(|it| seed::covers(model, seed, it)))
            .collect(),
    }
}

impl fmt::Display for LearnedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "extract {}\n  makes {}", quote(&self.name), quote(&self.makes))?;
        self.branches.iter().try_for_each(|branch| writeln!(f, "  branch {branch}"))?;
        writeln!(f, "  support {}\n  confidence {:.2}", self.support, self.confidence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::fixture::project;

    const LINKS: &str = "attach any\n  head-kind finding\n  tail-kind value\n  via in | on | of | after\n";

    fn learned(roles: &[&str], seeds: &[&[&str]], texts: &[&str]) -> Result<Learned, LearnError> {
        let snapshot = project(LINKS);
        let mut set = Seeds::new("r", roles.iter().map(|&it| it.to_owned()).collect()).unwrap();
        seeds.iter().for_each(|seed| set.add(snapshot.model(), seed).unwrap());
        let demands = Demands { support: 2, confidence: 0.3 };
        relations(snapshot.model(), Corpus::new(texts), &[set], demands).map(|mut it| it.remove(0))
    }

    fn arguments(learned: &Learned, text: &str) -> Vec<String> {
        let snapshot = project(&format!("{LINKS}{}", learned.rules.iter().join("")));
        let analysis = Parser::new(snapshot.model()).analyze(text);
        analysis.relations.iter().map(|it| it.args.iter().map(|arg| arg.text(&analysis.tree, text)).join(" ")).collect()
    }

    #[test]
    fn new_instances_are_the_seeds_of_the_next_round() {
        let texts = [
            "Pain in knee.",
            "Rash in chest.",
            "Swelling in ankle.",
            "Swelling in elbow.",
            "Swelling of ankle.",
            "Swelling of elbow.",
            "Nausea after belly.",
            "Nausea after chest.",
        ];
        let learned = learned(&["problem", "site"], &[&["pain", "knee"], &["rash", "chest"]], &texts).unwrap();
        assert_eq!((learned.rules.len(), learned.rounds), (2, 2));
        assert!(learned.rules[0].confidence > learned.rules[1].confidence);
        assert_eq!(arguments(&learned, "Pain of belly. Pain after knee."), ["Pain belly"]);
    }

    #[test]
    fn a_relation_can_have_three_arguments() {
        let texts = ["Pain in knee on walking.", "Swelling in ankle on running."];
        let seeds: [&[&str]; 2] = [&["pain", "knee", "walking"], &["swelling", "ankle", "running"]];
        let learned = learned(&["problem", "site", "trigger"], &seeds, &texts).unwrap();
        assert_eq!(arguments(&learned, "Rash in chest on running. Rash in chest."), ["Rash chest running"]);
    }

    #[test]
    fn a_general_word_is_no_mention_of_a_narrower_seed() {
        let result = learned(&["problem", "site"], &[&["pain", "knee"]], &["Pain in limb.", "Rash in limb."]);
        assert_eq!(result.unwrap_err(), LearnError::SeedsNeverOccur);
    }
}
