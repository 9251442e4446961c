//! One record, as it is in its file and as it is read.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Layout, json};
use crate::table;

/// The most bytes in a record. A long discharge letter has a thousandth of that.
pub(super) const LONGEST_RECORD: usize = 16 << 20;

/// One text, or why it could not be read. An error names its place and never quotes the text.
pub struct Record<'a> {
    pub id: Cow<'a, str>,
    pub text: Result<Cow<'a, str>, String>,
    pub place: &'a Place,
}

pub struct Place {
    origin: Arc<Origin>,
    /// A whole file has none.
    line: Option<u64>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.origin.name)?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))
    }
}

/// A record as it is in its file. Reading it is left to the thread that parses it.
pub struct Raw {
    place: Place,
    body: Body,
    /// No more input is at hand, so this one should not wait for others.
    pub is_last_at_hand: bool,
}

pub(super) enum Body {
    Text(Vec<u8>),
    Json(Vec<u8>),
    Cells { id: Option<String>, text: Result<String, table::Fault> },
}

pub(super) struct Origin {
    pub name: String,
    /// There are other files, so a line number alone is no id.
    pub is_one_of_many: bool,
    pub layout: Layout,
}

impl Raw {
    pub(super) fn new(origin: &Arc<Origin>, line: Option<u64>, body: Body) -> Self {
        Self { place: Place { origin: Arc::clone(origin), line }, body, is_last_at_hand: false }
    }

    pub fn literal(text: &str, number: u64) -> Self {
        let origin = Arc::new(Origin { name: "--text".to_owned(), is_one_of_many: false, layout: Layout::default() });
        Self::new(&origin, Some(number), Body::Text(text.into()))
    }

    pub fn size(&self) -> usize {
        match &self.body {
            Body::Text(bytes) | Body::Json(bytes) => bytes.len(),
            Body::Cells { text, .. } => text.as_ref().map_or(0, String::len),
        }
    }

    pub fn read(&self) -> Record<'_> {
        let Self { place, body, .. } = self;
        let (id, text) = match body {
            _ if self.size() > LONGEST_RECORD => {
                let advice = if place.line.is_none() { "; if each line is one, pass --lines" } else { "" };
                (None, Err(format!("the record is longer than {} MiB{advice}", LONGEST_RECORD >> 20)))
            }
            Body::Text(bytes) => (None, table::text(bytes).map(Cow::from).map_err(|fault| fault.to_string())),
            Body::Json(bytes) => match table::text(bytes) {
                Ok(line) => json::read(line, place.origin.layout.id_column.as_deref(), place.origin.layout.text_key()),
                Err(fault) => (None, Err(fault.to_string())),
            },
            Body::Cells { text: Ok(text), .. } if table::is_error(text) => {
                (None, Err(format!("the cell holds {text}, as a spreadsheet shows text that it took for a formula")))
            }
            Body::Cells { text, .. } => (None, text.as_deref().map(Cow::from).map_err(ToString::to_string)),
        };
        let id = if let Body::Cells { id, .. } = body { id.as_deref().map(Cow::from) } else { id };
        let number = || place.line.filter(|_| !place.origin.is_one_of_many).map(|line| line.to_string());
        let id = id.unwrap_or_else(|| number().unwrap_or_else(|| place.to_string()).into());
        Record { id, text: text.map_err(|fault| format!("{place}: {fault}")), place }
    }
}
