//! `ontolens.toml`.

use std::collections::BTreeMap;
use std::ops::Range;

use ignore::gitignore::GitignoreBuilder;
use ropey::Rope;
use serde::Deserialize;

use super::{Format, Input, Pack};
use crate::ontology::obo::Scope;
use crate::syntax::{Diagnostic, FileId, Place, Span, closest, line_text};
use crate::text::Language;

pub const CONFIG_FILE: &str = "ontolens.toml";

/// The settings of a project.
#[derive(Clone, Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The language of the ontology and of the texts.
    pub language: Language,
    /// What the project inherits: a bundled pack such as "ru", or only its general rules, "ru/general".
    /// The default is the general rules of `language`.
    #[serde(default)]
    pub extends: Option<Vec<Pack>>,
    /// Files to leave out, as patterns of a `.gitignore` file.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub exclude: Vec<toml::Spanned<String>>,
    /// The scopes of the OBO synonyms that are looked for in text. The default is `["exact"]`.
    #[serde(default, rename = "obo-synonyms")]
    pub obo_synonyms: Option<Vec<Scope>>,
    /// The level of each lint whose default doesn't suit the project.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Level>")]
    pub lints: BTreeMap<toml::Spanned<String>, Level>,
}

/// How a lint is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize, schemars::JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Info,
    Hint,
    Off,
}

impl Config {
    pub fn new(language: Language, extends: Option<Vec<Pack>>) -> Self {
        Self { language, extends, exclude: Vec::new(), obo_synonyms: None, lints: BTreeMap::new() }
    }

    pub fn read(file: FileId, text: &Rope) -> Result<Self, Box<Diagnostic>> {
        let error = |bytes, message: &str| Box::new(problem(file, text, bytes, message));
        let source = text.to_string();
        let config: Self = toml::from_str(&source).map_err(|it| error(it.span().unwrap_or_default(), it.message()))?;
        for pattern in &config.exclude {
            let mut patterns = GitignoreBuilder::new("");
            patterns.add_line(None, pattern.get_ref()).map_err(|it| error(pattern.span(), &it.to_string()))?;
        }
        match config.packs().iter().find(|pack| pack.language != config.language) {
            Some(pack) => {
                let start = source.find("extends").unwrap_or_default();
                let message = format!("a project in `{}` can't extend `{pack}`", config.language);
                Err(error(start..start + "extends".len(), &message))
            }
            None => Ok(config),
        }
    }

    /// The settings of files that have no config, or a broken one: the language of their letters, and the whole
    /// bundled pack unless they bring an ontology of their own.
    pub fn implied(inputs: &[Input]) -> Self {
        let letters = || inputs.iter().flat_map(|input| input.text.chars().take(20_000));
        let language = if letters().filter(|letter| ('а'..='я').contains(letter)).nth(2).is_some() {
            Language::Russian
        } else if letters().filter(|letter| "äöüß".contains(*letter)).nth(2).is_some()
            && inputs.iter().all(|it| it.format != Format::Config)
        {
            Language::German
        } else {
            Language::English
        };
        let has_ontology = inputs.iter().any(|input| input.format.is_ontology());
        Self::new(language, (!has_ontology).then(|| vec![Pack::whole(language)]))
    }

    pub fn packs(&self) -> Vec<Pack> {
        self.extends.clone().unwrap_or_else(|| vec![Pack::general(self.language)])
    }
}

fn problem(file: FileId, text: &Rope, bytes: Range<usize>, message: &str) -> Diagnostic {
    let line = text.byte_to_line(bytes.start.min(text.len_bytes()));
    let column = |byte: usize| (byte - text.line_to_byte(line)).min(line_text(text, line).len()) as u32;
    let span = Span { line: line as u32, start: column(bytes.start), end: column(bytes.end) };
    // serde's messages quote the unknown name first, and then the known ones.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let guess = quoted.next().filter(|_| message.starts_with("unknown")).and_then(|unknown| closest(unknown, quoted));
    let in_quotes = text.get_byte(bytes.start) == Some(b'"');
    let guess = guess.map(|guess| if in_quotes { format!("\"{guess}\"") } else { guess.to_owned() });
    Diagnostic::new("invalid-config", Place { file, span }, message).with_guess(guess)
}
