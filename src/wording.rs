//! Wording that the editor and the commands share.

use std::fmt::Display;

/// "1 sample", "2 samples".
pub fn counted(count: impl Display, noun: &str) -> String {
    let mut text = format!("{count} {noun}");
    text.extend((!text.starts_with("1 ")).then_some('s'));
    text
}
