//! The formats with one word to a line.

use super::{Sentence, TreebankError, is_forest, tags, tiger};
use crate::parser::hybrid::WordLink;
use crate::text::Deprel;
use crate::text::german::{Tag, Tags};

pub fn read(text: &str) -> Result<Vec<Sentence>, TreebankError> {
    let (mut sentences, mut rows) = (Vec::new(), Vec::<Vec<&str>>::new());
    for (index, line) in text.lines().chain([""]).enumerate() {
        let line = line.trim_end();
        let is_markup = line.starts_with('<') && line.ends_with('>') && !line.contains('\t');
        if line.is_empty() || is_markup {
            if !rows.is_empty() {
                sentences.push(if rows.iter().all(|row| is_conll(row)) { conll(&rows) } else { vertical(&rows) });
            }
            rows.clear();
            continue;
        }
        let row: Vec<&str> = line.split(if line.contains('\t') { '\t' } else { ' ' }).collect();
        let is_tagged = line.contains('\t') || row.get(1).is_some_and(|tag| Tag::from_name(tag).is_some());
        let is_comment = line.starts_with("# text =") || line.starts_with('#') && !is_tagged;
        if is_comment {
            continue;
        }
        let error = |message| Err(TreebankError { line: index + 1, message });
        if row.len() < 2 || row[0].is_empty() {
            return error("expected the columns of CoNLL-U, or a word and its tag");
        }
        // The whole sentence would be read as words and tags, with its numbers for words.
        if rows.last().is_some_and(|last| is_conll(last) != is_conll(&row) && last.len() != row.len()) {
            return error("this row and the one before it have different numbers of columns");
        }
        rows.push(row);
    }
    Ok(sentences)
}

const ID: usize = 0;
const FORM: usize = 1;
const UPOS: usize = 3;
const XPOS: usize = 4;
const FEATS: usize = 5;
const HEAD: usize = 6;
const DEPREL: usize = 7;

fn is_conll(row: &[&str]) -> bool {
    row.len() > DEPREL
        && row[ID].starts_with(|char: char| char.is_ascii_digit())
        && tags::stts(row[FORM]).is_none_or(|_| row.len() >= 10)
}

fn conll(rows: &[Vec<&str>]) -> Sentence {
    let is_stts = |row: &Vec<&str>| row[XPOS] == "_" || tags::stts(row[XPOS]).is_some();
    let has_stts = rows.iter().all(is_stts) || rows.iter().all(|row| row[UPOS] == "_");
    let mut sentence = Sentence::default();
    // The word that each numbered row is part of, and the row that speaks for each word.
    let (mut words, mut speakers, mut contraction_end) = (Vec::new(), Vec::new(), 0);
    for row in rows {
        if let Some((_, last)) = row[ID].split_once('-') {
            contraction_end = last.parse().unwrap_or(0);
            sentence.forms.push(row[FORM].to_owned());
        } else if let Ok(id) = row[ID].parse::<usize>() {
            if id > contraction_end {
                sentence.forms.push(row[FORM].to_owned());
            }
            if speakers.len() < sentence.forms.len() {
                speakers.push(row);
                let stts = tags::stts(row[XPOS]).filter(|_| has_stts);
                sentence.tags.push(match stts {
                    _ if id <= contraction_end && row[UPOS] == "ADP" => Tag::Apprart.into(),
                    Some(tag) => tag.into(),
                    None => tags::from_universal(row[FORM], row[UPOS], row[XPOS], row[FEATS], row[DEPREL]),
                });
            }
            words.push(sentence.forms.len().saturating_sub(1));
        }
    }
    sentence.forms.truncate(speakers.len());
    let head = |row: &&Vec<&str>| match row[HEAD].parse::<usize>().ok()? {
        0 => Some(None),
        id => words.get(id - 1).map(|&word| Some(word)),
    };
    let heads = speakers.iter().map(head).collect::<Option<Vec<_>>>().filter(|heads| is_forest(heads));
    let labels: Vec<&str> = speakers.iter().map(|row| row[DEPREL]).collect();
    sentence.links = heads.and_then(|heads| match labels.contains(&"root") {
        true => Some(
            heads.iter().zip(&labels).map(|(&head, label)| WordLink { head, function: universal(label) }).collect(),
        ),
        false => tiger::to_universal(&sentence, heads, &labels),
    });
    sentence
}

fn universal(label: &str) -> Deprel {
    if label == "iobj" { Deprel::Dative } else { label.parse().unwrap_or(Deprel::Dep) }
}

fn vertical(rows: &[Vec<&str>]) -> Sentence {
    let mut sentence = Sentence::default();
    for (at, row) in rows.iter().enumerate() {
        sentence.forms.push(row[0].to_owned());
        sentence.tags.push(tags::stts(row[1]).map_or(Tags::NONE, Tags::from));
        match (row.get(2).and_then(|chunk| chunk.split_once('-')), sentence.chunks.last_mut()) {
            (Some(("I", label)), Some((open, words))) if open == label && words.end == at => words.end += 1,
            (Some(("B" | "I", label)), _) => sentence.chunks.push((label.to_owned(), at..at + 1)),
            _ => {}
        }
    }
    sentence
}
