//! The flags that choose a project, for every command that parses text.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::check::human;
use crate::lint;
use crate::parser::{Model, Strategy};
use crate::project::{CONFIG_FILE, Config, Snapshot, disk};
use crate::text::Language;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Project")]
pub struct Source {
    /// The project's folder [default: the project around the current folder]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["lang", "ontology"])]
    pub project: Option<PathBuf>,
    /// Use the bundled pack of this language
    #[arg(long, value_parser = languages())]
    pub lang: Option<Language>,
    /// Use this ontology in place of the pack's ontology and the rules that name it
    #[arg(long, value_name = "FILE")]
    pub ontology: Vec<PathBuf>,
}

impl Source {
    /// Refuses a project that has errors, and prints them.
    pub fn load(&self) -> Result<Snapshot> {
        let snapshot = self.read()?;
        refuse_errors(&snapshot)?;
        Ok(snapshot)
    }

    /// As `load`, but a model may be missing or outdated: training is how that is mended.
    pub fn load_for_training(&self) -> Result<Snapshot> {
        let snapshot = self.read()?;
        if lint::blockers(&snapshot).iter().any(|error| error.diagnostic.code != "invalid-model") {
            refuse_errors(&snapshot)?;
        }
        Ok(snapshot)
    }

    fn read(&self) -> Result<Snapshot> {
        if !self.ontology.is_empty() {
            let inputs = self.ontology.iter().cloned().map(disk::read).collect::<Result<Vec<_>, _>>()?;
            let inputs = crate::project::with_imports(inputs)?;
            let config = self.lang.map_or_else(|| Config::implied(&inputs), |language| Config::new(language, None));
            return Ok(Snapshot::with_config(config, inputs));
        }
        if let Some(language) = self.lang {
            return Ok(Snapshot::bundled(language));
        }
        let here = std::env::current_dir().context("can't tell the current folder")?;
        let Some(root) = self.project.as_deref().or_else(|| disk::root_of(&here)) else {
            bail!(
                "there is no {CONFIG_FILE} here or above; name a bundled pack with --lang, or a project with --project"
            );
        };
        let root = root.parent().filter(|_| root.ends_with(CONFIG_FILE)).unwrap_or(root);
        let snapshot = disk::load(&Path::new(".").join(root))?;
        ensure!(
            snapshot.own_files().next().is_some(),
            "there is no project in {}; `ontolens init` starts one",
            root.display()
        );
        Ok(snapshot)
    }
}

pub fn refuse_errors(snapshot: &Snapshot) -> Result<()> {
    let errors = lint::blockers(snapshot);
    for error in &errors {
        anstream::eprintln!("{}\n", human::render(snapshot, error));
    }
    ensure!(errors.is_empty(), "the project can't be used until its errors are mended");
    Ok(())
}

pub fn ensure_available(model: &Model, strategy: Strategy) -> Result<()> {
    ensure!(strategy != Strategy::Hybrid || model.trained.is_some(), "the hybrid strategy is for German only");
    Ok(())
}

pub fn languages() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::VARIANTS).try_map(|code| code.parse::<Language>())
}
