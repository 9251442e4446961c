//! Places in files, and what is wrong there.

use std::ops::Range;

/// A file of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A part of one line. Lines count from 0, and columns are bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub line: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(line: u32, columns: &Range<u32>) -> Self {
        Self { line, start: columns.start, end: columns.end }
    }

    pub fn columns(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

/// A problem. Its severity is the project's to decide, by `code`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The name of the lint.
    pub code: &'static str,
    pub place: Place,
    pub message: String,
    pub related: Vec<(Place, String)>,
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn new(code: &'static str, place: Place, message: impl Into<String>) -> Self {
        Self { code, place, message: message.into(), related: Vec::new(), fix: None }
    }

    pub fn with_related(mut self, place: Place, note: impl Into<String>) -> Self {
        self.related.push((place, note.into()));
        self
    }

    /// Asks "did you mean", and offers the answer in place of the diagnostic's range.
    pub fn with_guess(mut self, guess: Option<impl AsRef<str>>) -> Self {
        let Some(guess) = guess else { return self };
        let guess = guess.as_ref();
        self.message = format!("{}; did you mean `{guess}`?", self.message);
        self.fix = Some(Fix::suggested(format!("Replace with `{guess}`"), Edit::replace(self.place, guess)));
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// It keeps the file's meaning, so it may be applied unseen.
    pub safe: bool,
}

impl Fix {
    /// One that keeps the file's meaning.
    pub fn safe(title: impl Into<String>, edit: Edit) -> Self {
        Self { title: title.into(), edits: vec![edit], safe: true }
    }

    /// One that a person should look at.
    pub fn suggested(title: impl Into<String>, edit: Edit) -> Self {
        Self { safe: false, ..Self::safe(title, edit) }
    }
}

/// New text for a range of (line, byte column) positions. Its line breaks are `\n`, whatever the file's are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub file: FileId,
    pub range: Range<(u32, u32)>,
    pub text: String,
}

impl Edit {
    pub fn replace(Place { file, span }: Place, text: impl Into<String>) -> Self {
        Self { file, range: (span.line, span.start)..(span.line, span.end), text: text.into() }
    }
}
