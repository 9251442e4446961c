//! The packs in `rules/`, embedded in the binary.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use strum::IntoEnumIterator;

use super::{Format, Input};
use crate::parser::hybrid::Trained;
use crate::text::Language;

static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// A bundled pack, or its general rules alone: the cues, numbers and units, which name no concept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Pack {
    pub language: Language,
    pub general_only: bool,
}

impl Pack {
    pub fn whole(language: Language) -> Self {
        Self { language, general_only: false }
    }

    pub fn general(language: Language) -> Self {
        Self { language, general_only: true }
    }

    /// Its ontologies and rules, under paths such as `<bundled>/ru/general/cues.rules`.
    pub fn inputs(self) -> Vec<Input> {
        let mut inputs = Vec::new();
        let mut folders: Vec<&Dir> = PACKS.get_dir(self.to_string()).into_iter().collect();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            inputs.extend(folder.files().filter_map(|file| {
                let format = Format::of(file.path())
                    .filter(|it| !matches!(it, Format::Config | Format::Samples | Format::Model))?;
                Some(Input::new(Path::new("<bundled>").join(file.path()), format, file.contents_utf8()?))
            }));
        }
        inputs
    }

    /// It is read when it is first asked for.
    pub fn german_model() -> Option<Arc<Trained>> {
        static MODEL: LazyLock<Option<Arc<Trained>>> =
            LazyLock::new(|| Trained::from_bytes(PACKS.get_file("de/de.model")?.contents()).ok().map(Arc::new));
        MODEL.clone()
    }
}

impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.language, if self.general_only { "/general" } else { "" })
    }
}

impl TryFrom<String> for Pack {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let packs = || Language::iter().flat_map(|language| [Self::whole(language), Self::general(language)]);
        packs().find(|pack| pack.to_string() == name).ok_or_else(|| {
            let names: Vec<String> = packs().map(|pack| format!("`{pack}`")).collect();
            format!("unknown pack `{name}`, expected one of {}", names.join(", "))
        })
    }
}
