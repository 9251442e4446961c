//! One file, lowered on its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ropey::Rope;

use super::CONFIG_FILE;
use crate::ontology::{Site, obo, onto};
use crate::parser::hybrid::Trained;
use crate::syntax::{Diagnostic, FileId, Keyword, LineEdit, Outline, Place, Sample, Span, line_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Config,
    Onto,
    Obo,
    Rules,
    Samples,
    /// A model of the German parser. It is not text.
    Model,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "onto" => Some(Self::Onto),
            "obo" => Some(Self::Obo),
            "rules" => Some(Self::Rules),
            "samples" => Some(Self::Samples),
            "model" => Some(Self::Model),
            _ => (path.file_name()? == CONFIG_FILE).then_some(Self::Config),
        }
    }

    pub fn is_ontology(self) -> bool {
        matches!(self, Self::Onto | Self::Obo)
    }
}

/// A file's text, from a disk, an editor or a git revision.
#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    pub format: Format,
    pub text: Rope,
    /// Some of its bytes were not UTF-8, and are U+FFFD in `text`.
    pub garbled: bool,
    /// What a file holds that is not text. Its `text` is then empty.
    pub bytes: Arc<[u8]>,
}

impl Input {
    pub fn new(path: PathBuf, format: Format, text: &str) -> Self {
        Self { path, format, text: Rope::from_str(text), garbled: false, bytes: Arc::default() }
    }

    pub fn decode(path: PathBuf, format: Format, bytes: &[u8]) -> Self {
        if format == Format::Model {
            return Self { bytes: bytes.into(), ..Self::new(path, format, "") };
        }
        let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        Self { garbled, ..Self::new(path, format, &text) }
    }
}

#[derive(Debug)]
pub struct File {
    pub id: FileId,
    pub path: Arc<Path>,
    pub format: Format,
    pub text: Rope,
    pub bytes: Arc<[u8]>,
    /// It is in a bundled pack that the project extends. It is not on the disk, and its samples are not read.
    pub inherited: bool,
    pub content: Content,
    /// None for an OBO file, whose terms are lowered only if the concept graph is asked for.
    pub sites: Vec<Site>,
    pub samples: Vec<Sample>,
    /// What is wrong with it, whatever the other files hold.
    pub problems: Vec<Diagnostic>,
}

#[derive(Debug)]
pub enum Content {
    Config,
    Outline(Outline),
    Obo(obo::Document),
    /// `None` if it can't be read, which is among the file's problems.
    Model(Option<Arc<Trained>>),
}

impl File {
    pub(super) fn new(id: FileId, input: Input, inherited: bool) -> Self {
        let Input { path, format, text, garbled, bytes } = input;
        let model = (format == Format::Model).then(|| Trained::from_bytes(&bytes).map(Arc::new));
        let content = match format {
            Format::Config => Content::Config,
            Format::Model => Content::Model(model.clone().and_then(Result::ok)),
            Format::Obo => Content::Obo(obo::Document::new(id, &text)),
            _ => Content::Outline(Outline::new(id, &text, format == Format::Samples)),
        };
        let mut file = Self { bytes, ..Self::lowered(id, path.into(), format, text, inherited, content) };
        let start = Place { file: id, span: Span::default() };
        file.problems.extend(
            model.and_then(Result::err).map(|error| Diagnostic::new("invalid-model", start, error.to_string())),
        );
        file.problems.extend(garbled.then(|| garbling(id, &file.text)).flatten());
        file
    }

    pub(super) fn edited(&self, text: Rope, edit: &LineEdit) -> Self {
        let content = match &self.content {
            Content::Config => Content::Config,
            Content::Model(model) => Content::Model(model.clone()),
            Content::Obo(document) => Content::Obo(document.edited(&text, edit)),
            Content::Outline(outline) => Content::Outline(outline.edited(&text, edit)),
        };
        let mut file = Self::lowered(self.id, Arc::clone(&self.path), self.format, text, self.inherited, content);
        onto::keep_unchanged(&mut file.sites, &self.sites);
        Self { bytes: Arc::clone(&self.bytes), ..file }
    }

    fn lowered(id: FileId, path: Arc<Path>, format: Format, text: Rope, inherited: bool, content: Content) -> Self {
        let (mut sites, mut samples, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        if let Content::Outline(outline) = &content {
            sites = onto::read(outline, &mut problems);
            if !inherited {
                problems.extend(outline.diagnostics(&text));
                samples = outline.samples(&text);
            }
        }
        if let Content::Obo(document) = &content {
            problems.extend(document.problems());
        }
        Self { id, path, format, text, bytes: Arc::default(), inherited, content, sites, samples, problems }
    }

    pub fn outline(&self) -> Option<&Outline> {
        match &self.content {
            Content::Outline(outline) => Some(outline),
            Content::Config | Content::Obo(_) | Content::Model(_) => None,
        }
    }

    pub fn obo(&self) -> Option<&obo::Document> {
        if let Content::Obo(document) = &self.content { Some(document) } else { None }
    }

    pub fn has_rules(&self) -> bool {
        self.outline().is_some_and(|outline| outline.roots().any(|node| node.keyword().is_some_and(Keyword::is_rule)))
    }

    /// A line without its line break.
    pub fn line(&self, line: u32) -> std::borrow::Cow<'_, str> {
        line_text(&self.text, line as usize)
    }
}

fn garbling(file: FileId, text: &Rope) -> Option<Diagnostic> {
    let byte = text.char_to_byte(text.chars().position(|letter| letter == char::REPLACEMENT_CHARACTER)?);
    let line = text.byte_to_line(byte);
    let start = (byte - text.line_to_byte(line)) as u32;
    let span = Span { line: line as u32, start, end: start + char::REPLACEMENT_CHARACTER.len_utf8() as u32 };
    Some(Diagnostic::new("syntax", Place { file, span }, "this file is not in UTF-8; save it as UTF-8"))
}
