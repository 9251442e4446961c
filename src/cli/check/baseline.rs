//! The problems that a project had when it took up the tool, so that only new ones fail.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::report::Report;
use super::targets::{Target, resolve};
use crate::cli::{output, write};

pub struct Baseline {
    path: PathBuf,
    folder: PathBuf,
    known: Known,
}

/// The problems that `check` leaves out. It holds no text of a sample.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Known {
    /// By the file's path from the baseline's folder, then by lint, then by fingerprint: how many there are.
    files: BTreeMap<String, BTreeMap<String, BTreeMap<String, usize>>>,
}

impl Baseline {
    pub fn read(path: &Path, may_be_new: bool) -> Result<Self> {
        let name = path.display();
        let known = if may_be_new && !path.exists() {
            Known::default()
        } else {
            let bytes = std::fs::read(path)
                .with_context(|| format!("can't read the baseline {name}, which --update-baseline writes"))?;
            serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
                .with_context(|| format!("{name} is not a baseline; mend it, or delete it and use --update-baseline"))?
        };
        let folder = resolve(Path::new(".").join(path).parent().unwrap_or(path))?;
        Ok(Self { path: path.to_owned(), folder, known })
    }

    /// Lists the present problems of the files that were checked. Other files keep their entries while they exist.
    pub fn update(&mut self, targets: &[Target], reports: &[Report]) -> Result<()> {
        for file in targets.iter().flat_map(Target::files) {
            self.known.files.remove(&self.name(&file.path));
        }
        self.known.files.retain(|name, _| self.folder.join(name).exists());
        for report in reports {
            let lints = self.known.files.entry(self.name(&report.file().path)).or_default();
            *lints.entry(report.code.into()).or_default().entry(report.fingerprint.clone()).or_default() += 1;
        }
        let mut text = Vec::new();
        output::json(&mut text, &self.known)?;
        write::bytes(&self.path, &text)
    }

    /// Takes out the problems that it lists. It counts those, and the ones that it lists but that are gone.
    pub fn filter(&self, targets: &[Target], reports: &mut Vec<Report>) -> (usize, usize) {
        let (mut left, before) = (self.known.files.clone(), reports.len());
        let mut is_known = |report: &Report| {
            let count =
                left.get_mut(&self.name(&report.file().path))?.get_mut(report.code)?.get_mut(&report.fingerprint)?;
            count.checked_sub(1).map(|fewer| *count = fewer)
        };
        reports.retain(|report| is_known(report).is_none());
        let checked = targets.iter().flat_map(Target::files).filter_map(|file| left.get(&self.name(&file.path)));
        (before - reports.len(), checked.flat_map(BTreeMap::values).flat_map(BTreeMap::values).sum())
    }

    /// The same wherever the repository is checked out, and from whatever folder the command is run.
    fn name(&self, file: &Path) -> String {
        let common = file.components().zip(self.folder.components()).take_while(|(a, b)| a == b).count();
        let up = self.folder.components().skip(common).map(|_| Component::ParentDir);
        up.chain(file.components().skip(common)).map(|part| part.as_os_str().to_string_lossy()).join("/")
    }
}
