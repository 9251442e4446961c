//! What the user should know of a conversion.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug, Default)]
pub struct Report {
    /// How the input was understood, where it could have been meant otherwise.
    pub notes: Vec<String>,
    /// For each kind of loss, how many there are and where the first one is.
    losses: BTreeMap<String, (usize, String)>,
}

impl Report {
    pub fn lose(&mut self, what: impl Into<String>, place: &str) {
        self.losses.entry(what.into()).or_insert_with(|| (0, place.to_owned())).0 += 1;
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        self.losses.iter().try_for_each(|(what, (count, place))| match count {
            1 => writeln!(f, "not carried: {what} (at {place})"),
            _ => writeln!(f, "not carried: {what} ({count} times, first at {place})"),
        })
    }
}
