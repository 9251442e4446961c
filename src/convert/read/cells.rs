//! What one cell of a table says.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::convert::Field;
use crate::syntax::{fold, is_invisible};
use crate::table::restored;

/// The values that a cell gives a field, or what is wrong with it.
pub fn values(field: &Field, cell: &str, split_commas: bool) -> Result<Vec<String>, String> {
    Ok(match field {
        Field::Name => vec![cell.split_whitespace().join(" ")],
        Field::Kind => vec![cell.to_lowercase()],
        Field::Obsolete => vec![obsolete(cell)?.to_owned()],
        _ if field.is_list() => items(cell, split_commas),
        _ => vec![cell.to_owned()],
    })
}

/// The value of [`Field::Obsolete`]: `true`, or else empty.
pub fn obsolete(written: &str) -> Result<&'static str, String> {
    match &*fold(written) {
        "true" | "yes" | "y" | "1" | "x" | "да" | "истина" | "ja" | "wahr" => Ok("true"),
        "" | "false" | "no" | "n" | "0" | "-" | "нет" | "ложь" | "nein" | "falsch" => Ok(""),
        _ => Err(format!("`{written}` doesn't say whether the concept is obsolete; write `true` or `false`")),
    }
}

/// A `\` before a separator or another `\` keeps it as text.
pub fn items(cell: &str, split_commas: bool) -> Vec<String> {
    let (mut items, mut item, mut letters) = (Vec::new(), String::new(), cell.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => item.push(letters.next_if(|&next| "|;,\\\n".contains(next)).unwrap_or('\\')),
            '|' | ';' | '\n' => items.push(std::mem::take(&mut item)),
            ',' if split_commas => items.push(std::mem::take(&mut item)),
            _ => item.push(letter),
        }
    }
    items.iter().chain([&item]).map(|item| item.trim().to_owned()).collect()
}

/// Without what a spreadsheet or a paste has added.
pub fn tidy(cell: &str) -> String {
    /// Persian words and emoji need these.
    const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
    let letters = restored(cell).nfc().filter(|&letter| !is_invisible(letter) || JOINERS.contains(&letter));
    letters.map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect::<String>().trim().to_owned()
}
