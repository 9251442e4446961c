//! The German parser's models: the project's `.model` files, and the bundled one.

use std::sync::Arc;

use super::{Content, File, Pack, Snapshot};
use crate::parser::hybrid::{Models, Trained};
use crate::syntax::{Diagnostic, Key, closest};
use crate::text::Language;

/// A project's file of this name takes the place of the bundled model.
const DEFAULT: &str = "de";

impl Snapshot {
    /// `None` unless the project is German, so that no other language pays for reading a model.
    pub(super) fn models(&self) -> Option<Models> {
        if self.language() != Language::German {
            return None;
        }
        let own = self.own_files().filter_map(|file| Some((Key::of(file.model_name()?), Arc::clone(file.trained()?))));
        let own: Vec<_> = own.collect();
        let default = own.iter().find(|(name, _)| *name == Key::of(DEFAULT)).map(|(_, model)| Arc::clone(model));
        Some(Models::new(default.or_else(Pack::german_model)?, own))
    }

    /// The sections that name a model which is not there.
    pub fn missing_models(&self) -> Vec<Diagnostic> {
        let known = || self.own_files().filter_map(File::model_name).chain([DEFAULT]);
        let sections = self.own_files().any(File::has_rules).then(|| &self.rules().sections).into_iter().flatten();
        let missing = sections.filter_map(|section| {
            let name = section.model.as_ref().filter(|name| !known().any(|known| Key::of(known) == name.key))?;
            let message = format!("the project has no file `{}.model`", name.text);
            Some(
                Diagnostic::new("invalid-model", section.model_place, message).with_guess(closest(&name.text, known())),
            )
        });
        missing.collect()
    }
}

impl File {
    fn model_name(&self) -> Option<&str> {
        matches!(self.content, Content::Model(_)).then(|| self.path.file_stem()?.to_str())?
    }

    fn trained(&self) -> Option<&Arc<Trained>> {
        if let Content::Model(model) = &self.content { model.as_ref() } else { None }
    }
}
