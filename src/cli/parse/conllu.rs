//! CoNLL-U.

use std::io::{Result, Write};

use itertools::Itertools;

use super::tree::{Read, on_one_line};
use crate::extract::code_points;
use crate::parser::Model;
use crate::parser::hybrid::Sentence;
use crate::text::{Gap, Pos, Token, TokenKind, normal};

pub fn write(out: &mut Vec<u8>, model: &Model, id: &str, read: Read) -> Result<()> {
    let id = on_one_line(id);
    writeln!(out, "# newdoc id = {id}")?;
    let (text, tree) = match read {
        Ok((text, analysis)) => (text, &analysis.tree),
        Err(error) => return writeln!(out, "# error = {}", on_one_line(error)),
    };
    let (dependencies, offsets) = (tree.dependencies(model), code_points(text, &tree.tokens));
    for (block, number) in tree.blocks().into_iter().zip(1..) {
        let tokens = &tree.tokens[block.start as usize..block.end as usize];
        let spaced =
            tokens.iter().map(|it| format!("{}{}", if it.gap == Gap::None { "" } else { " " }, it.text(text))).join("");
        writeln!(
            out,
            "# sent_id = {}-{number}\n# text = {}",
            id.replace(char::is_whitespace, "_"),
            spaced.trim_start()
        )?;
        if let Some(sentence) = tree.sentences.get(number - 1) {
            write_words(out, text, &tree.tokens, &offsets, sentence)?;
            continue;
        }
        for (token, at) in tokens.iter().zip(block.start as usize..) {
            let (form, dependency) = (token.text(text), dependencies[at]);
            let (lemma, pos, features) = match token.kind {
                TokenKind::Word => {
                    let word = model.language().word(&normal(form));
                    let wanted = if dependency.relation == "amod" { Pos::Adj } else { word.readings[0].pos };
                    let reading = word.readings.iter().find(|it| it.pos == wanted).unwrap_or(&word.readings[0]);
                    (reading.lemma.to_string(), reading.pos, reading.features())
                }
                TokenKind::Number => (form.to_owned(), Pos::Num, String::new()),
                TokenKind::Sign(_) => {
                    (form.to_owned(), if dependency.relation == "punct" { Pos::Punct } else { Pos::Sym }, String::new())
                }
            };
            let (index, head) = (at as u32 - block.start + 1, dependency.head.map_or(0, |head| head - block.start + 1));
            let glued = tree.tokens.get(at + 1).is_some_and(|next| next.gap == Gap::None);
            let ([start, end], space) = (offsets[at], if glued { "SpaceAfter=No|" } else { "" });
            let (lemma, features, relation) = (or_blank(&lemma), or_blank(&features), dependency.relation);
            writeln!(
                out,
                "{index}\t{form}\t{lemma}\t{pos}\t_\t{features}\t{head}\t{relation}\t_\t{space}TokenRange={start}:{end}"
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The hybrid parser's words, which may have several tokens, with their STTS tags. It knows no lemmas.
fn write_words(
    out: &mut Vec<u8>,
    text: &str,
    tokens: &[Token],
    offsets: &[[u32; 2]],
    sentence: &Sentence,
) -> Result<()> {
    for ((index, word), link) in (1..).zip(sentence.words()).zip(&sentence.best().links) {
        let (form, tag, pos, features) = (&text[word.bytes(tokens)], word.tag, word.tag.pos(), word.features());
        let (head, function) = (link.head.map_or(0, |head| head + 1), link.function);
        let (start, end) = (offsets[word.tokens.start as usize][0], offsets[word.tokens.end as usize - 1][1]);
        let glued = tokens.get(word.tokens.end as usize).is_some_and(|next| next.gap == Gap::None);
        let (features, space) = (or_blank(&features), if glued { "SpaceAfter=No|" } else { "" });
        writeln!(
            out,
            "{index}\t{form}\t_\t{pos}\t{tag}\t{features}\t{head}\t{function}\t_\t{space}TokenRange={start}:{end}"
        )?;
    }
    writeln!(out)
}

fn or_blank(field: &str) -> &str {
    if field.is_empty() { "_" } else { field }
}
