//! `ontolens learn relations`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use super::{Shared, create, refuse_existing};
use crate::cli::read::NOT_UTF_8;
use crate::cli::write::Readers;
use crate::learn::{self, Demands, Learned, Seeds};
use crate::parser::Model;
use crate::syntax::Key;
use crate::table::{self, Table};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A CSV or TSV file of known instances: a column `relation`, and one for each role
    #[arg(long, value_name = "FILE")]
    seeds: PathBuf,
    /// How many different instances a rule must find
    #[arg(long, value_name = "N", default_value_t = 2)]
    min_support: usize,
    /// How far a rule must be trusted, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.45, value_parser = share)]
    min_confidence: f32,
    /// Also write the instances that were found, ranked, to this new CSV file
    #[arg(long, value_name = "FILE")]
    instances: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

const HEADING: &str =
    "# Learned by `ontolens learn relations`. Support is the number of different instances in the corpus.\n";
const RELATION: &str = "relation";
/// A file of instances has this column too, and can serve as seeds.
const CONFIDENCE: &str = "confidence";

fn share(written: &str) -> Result<f32, &'static str> {
    written.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or("expected a number from 0 to 1")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (shared, path) = (&arguments.shared, &arguments.seeds);
    arguments.instances.iter().try_for_each(|path| refuse_existing(path))?;
    shared.run(|model, corpus| {
        let (seeds, lines) =
            read_seeds(model, path).with_context(|| format!("can't read the seeds in {}", path.display()))?;
        let demands = Demands { support: arguments.min_support, confidence: arguments.min_confidence };
        let learned = learn::relations(model, corpus, &seeds, demands)?;
        for line in
            learned.iter().zip(&lines).flat_map(|(it, lines)| it.unseen_seeds.iter().map(|&seed| lines[seed])).sorted()
        {
            anstream::eprintln!("warning: {}:{line}: no sentence of the corpus holds this seed", path.display());
        }
        if let Some(path) = &arguments.instances {
            create(Readers::Owner, path, &instances(&seeds, &learned)?)?;
        }
        let rules = learned.iter().flat_map(|it| &it.rules);
        let blocks = rules
            .map(|rule| format!("\n{rule}{}", shared.sample(&corpus.texts[rule.example.0][rule.example.1.clone()])))
            .join("");
        let summary = |(seeds, it): (&Seeds, &Learned)| {
            let (rules, instances) = (counted(it.rules.len(), "rule"), counted(it.instances.len(), "instance"));
            format!("{}: {rules} and {instances} in {}", seeds.makes, counted(it.rounds, "round"))
        };
        Ok((format!("{HEADING}{blocks}"), seeds.iter().zip(&learned).map(summary).join("; ")))
    })
}

/// The seeds of each relation, and the line of each seed. A relation has the roles that its first seed fills.
fn read_seeds(model: &Model, path: &Path) -> Result<(Vec<Seeds>, Vec<Vec<u64>>)> {
    let column = |cells: &[String], name: &str| cells.iter().position(|cell| Key::of(cell) == Key::of(name));
    let table =
        match Table::delimited(table::decoded(File::open(path)?, None), |cells| column(cells, RELATION).is_some()) {
            Err(table::Error::NoHeader) => bail!("it needs a header such as `{RELATION},problem,site`"),
            table => table.map_err(unreadable)?,
        };
    let header = table.header.cells.clone();
    let (makes, confidence) = (column(&header, RELATION), column(&header, CONFIDENCE));
    let (mut sets, mut lines): (Vec<Seeds>, Vec<Vec<u64>>) = Default::default();
    for row in table {
        let row = row.map_err(unreadable)?;
        let cells = row.cells.iter().map(|cell| table::restored(cell.trim())).zip(&header).enumerate();
        let filled = cells.filter(|(at, (cell, _))| !cell.is_empty() && ![makes, confidence].contains(&Some(*at)));
        let (words, roles): (Vec<&str>, Vec<String>) =
            filled.map(|(_, (cell, role))| (cell, role.trim().to_owned())).unzip();
        let mut add = || {
            let name = makes.and_then(|at| row.cells.get(at)).map_or("", |name| name.trim());
            ensure!(!name.is_empty(), "the seed names no relation");
            let is_named = |seeds: &Seeds| Key::of(&seeds.makes) == Key::of(name);
            if !sets.iter().any(is_named) {
                sets.push(Seeds::new(name, roles.clone())?);
                lines.push(Vec::new());
            }
            let (set, lines) =
                sets.iter_mut().zip(&mut lines).find(|(it, _)| is_named(it)).context("no such relation")?;
            ensure!(set.roles == roles, "a seed of `{name}` has the roles {}", set.roles.join(", "));
            lines.push(row.line);
            Ok(set.add(model, &words)?)
        };
        add().with_context(|| format!("line {}", row.line))?;
    }
    ensure!(!sets.is_empty(), "it has no seeds");
    Ok((sets, lines))
}

/// `--encoding` is about the corpus, so it is no advice for the seeds.
fn unreadable(error: table::Error) -> anyhow::Error {
    match error {
        table::Error::Row { line, fault: table::Fault::Encoding, .. } => anyhow!("line {line}: {NOT_UTF_8}"),
        error => error.into(),
    }
}

fn instances(seeds: &[Seeds], learned: &[Learned]) -> Result<String> {
    let roles = seeds.iter().flat_map(|it| &it.roles).map(String::as_str).unique().collect_vec();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([&[RELATION], &roles[..], &[CONFIDENCE]].concat())?;
    for (seeds, instance) in
        seeds.iter().zip(learned).flat_map(|(seeds, it)| it.instances.iter().map(move |it| (seeds, it)))
    {
        let cell = |role: &&str| seeds.roles.iter().position(|it| it == role).map_or("", |at| &instance.args[at]);
        let confidence = format!("{:.2}", instance.confidence);
        let cells = [seeds.makes.as_str()].into_iter().chain(roles.iter().map(cell)).chain([confidence.as_str()]);
        writer.write_record(cells.map(|cell| table::inert(cell).into_owned()))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
