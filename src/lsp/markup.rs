//! A hover as Markdown in which the user's text stays text.

use itertools::Itertools;

use crate::ide::Block;

pub fn markdown(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Title(text) => format!("**{}**", escaped(text.trim())),
        Block::Text(text) => inline(text),
        Block::List(items) => items.iter().map(|item| format!("- {}", inline(item))).join("\n"),
        Block::Code(text) => format!("```text\n{}\n```", text.replace("```", "'''")),
    };
    blocks.iter().map(block).join("\n\n")
}

/// Backticks that pair off plainly mark code, in which nothing is markup.
fn inline(text: &str) -> String {
    let text = text.trim().replace(char::is_control, " ");
    if text.matches('`').count() % 2 == 1 || text.contains("``") {
        return escaped(&text);
    }
    text.split('`').enumerate().map(|(at, part)| if at % 2 == 1 { part.to_owned() } else { escaped(part) }).join("`")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        escaped.extend("\\`*_[]<>&~#$".contains(letter).then_some('\\'));
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_markup() {
        let text = |text: &str| markdown(&[Block::Text(text.to_owned())]);
        assert_eq!(text("![a](b) <i> `A/**`"), r"!\[a\](b) \<i\> `A/**`");
        assert_eq!(text("``[a](b)` `"), r"\`\`\[a\](b)\` \`");
    }
}
