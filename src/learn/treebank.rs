//! Annotated sentences, from any of the formats that treebanks come in, in one scheme: STTS and Universal Dependencies.

mod brackets;
mod columns;
mod tags;
mod tiger;

use std::ops::Range;

use crate::parser::hybrid::WordLink;
use crate::text::german::Tags;

#[derive(Debug, Clone, Default)]
pub struct Treebank {
    pub sentences: Vec<Sentence>,
    /// A program made the annotation, so it counts for less and is checked against the lexicon.
    pub is_automatic: bool,
}

/// A contraction such as "im" is one word here, even where the file splits it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    pub forms: Vec<String>,
    /// The tags that each word may have: one, unless the file has another tag set. None if it can't be told.
    pub tags: Vec<Tags>,
    /// `None` unless the file gives a whole tree.
    pub links: Option<Vec<WordLink>>,
    /// Each chunk's label, such as `NC`, and its words.
    pub chunks: Vec<(String, Range<usize>)>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct TreebankError {
    pub line: usize,
    pub message: &'static str,
}

/// Reads CoNLL-U, CoNLL-X, a vertical file of words and tags with or without chunks, or bracketed trees.
pub fn read(text: &str) -> Result<Vec<Sentence>, TreebankError> {
    let text = text.trim_start_matches('\u{feff}');
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['#', '%']));
    let is_bracketed = first.is_some_and(|line| line.starts_with('(') && !line[1..].trim_start().starts_with("$("));
    if is_bracketed { brackets::read(text) } else { columns::read(text) }
}

/// Whether following the heads from any word leads to a root.
fn is_forest(heads: &[Option<usize>]) -> bool {
    let is_inside = heads.iter().flatten().all(|&head| head < heads.len());
    is_inside
        && (0..heads.len())
            .all(|word| std::iter::successors(Some(word), |&word| heads[word]).nth(heads.len()).is_none())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// `expected` has each word as `form/tags/function>head`.
    #[track_caller]
    fn check(text: &str, expected: &str) {
        let sentence = &read(text).unwrap()[0];
        let mut words = sentence.forms.iter().enumerate().map(|(at, form)| {
            let link = sentence.links.as_ref().map_or(String::new(), |links| {
                format!("/{}>{}", links[at].function, links[at].head.map_or("", |head| &sentence.forms[head]))
            });
            format!("{form}/{}{link}", sentence.tags[at].iter().join("|"))
        });
        assert_eq!(words.join(" "), expected);
    }

    fn conll(rows: &[&str]) -> String {
        rows.iter().map(|row| row.replace(' ', "\t") + "\t_\t_\n").collect()
    }

    #[test]
    fn a_split_contraction_becomes_one_word() {
        let rows = [
            "1 Herd _ NOUN NN _ 0 root",
            "2-3 im _ _ _ _ _ _",
            "2 in _ ADP APPR _ 4 case",
            "3 dem _ DET ART _ 4 det",
            "4 Hirn _ NOUN NN _ 1 nmod",
        ];
        check(&conll(&rows), "Herd/NN/root> im/APPRART/case>Hirn Hirn/NN/nmod>Herd");
    }

    #[test]
    fn universal_tags_stand_in_for_another_tag_set() {
        let rows = ["1 Er _ PRON PRP _ 2 nsubj", "2 hustet _ VERB VBC Mood=Ind 0 root"];
        check(&conll(&rows), "Er/PPER/nsubj>hustet hustet/VVFIN/root>");
    }

    #[test]
    fn the_text_in_a_comment_may_hold_a_tab() {
        check(&format!("# text = Puls\t\t!\n{}", conll(&["1 Puls _ NOUN NN _ 0 root"])), "Puls/NN/root>");
    }

    #[test]
    fn bracketed_trees_get_content_words_as_heads() {
        let tree = "(S (NP-SB (ART Die) (NN Wunde)) (VAFIN-HD wurde)
            (VP-OC (PP-MO (APPR-AC mit) (CNP-NK (NN-CJ Salbe) (KON-CD und) (NN-CJ Gaze))) (VVPP-HD versorgt)) ($. .))";
        let expected = "Die/ART/det>Wunde Wunde/NN/nsubj>versorgt wurde/VAFIN/aux>versorgt mit/APPR/case>Salbe Salbe/NN/obl>versorgt \
            und/KON/cc>Gaze Gaze/NN/conj>Salbe versorgt/VVPP/root> ./$./punct>versorgt";
        check(tree, expected);
    }

    #[test]
    fn an_auxiliary_stays_the_head_of_an_infinitive_with_zu() {
        let tree = "(S (PPER-SB Es) (VAFIN-HD ist) (VP-OC (VVIZU-HD abzuklären)))";
        check(tree, "Es/PPER/nsubj>ist ist/VAFIN/root> abzuklären/VVIZU/xcomp>ist");
    }

    #[test]
    fn a_word_with_an_unknown_tag_is_kept_and_a_trace_is_not() {
        check("(S (EIGEN-SB Haut) (*T1* -) (VVFIN-HD juckt))", "Haut//nsubj>juckt juckt/VVFIN/root>");
    }

    #[test]
    fn vertical_files_have_tags_and_chunks() {
        check("<s>\ndaher\tPROAV\tADV\n</s>\n", "daher/PAV");
        let sentence = &read("im APPRART B-PC\nArm NN I-PC\nPuls NN B-NC\n. $. O\n").unwrap()[0];
        assert_eq!(sentence.chunks, [("PC".to_owned(), 0..2), ("NC".to_owned(), 2..3)]);
    }

    #[test]
    fn faults_name_their_line() {
        assert_eq!(read("Arm\tNN\nBein\n").unwrap_err().line, 2);
        assert_eq!(read(&conll(&["1 Er _ PRON PPER _ 2 nsubj", "2 hustet _"])).unwrap_err().line, 2);
        assert_eq!(read("\n(S (NN Arm)").unwrap_err().line, 2);
        assert_eq!(read(&conll(&["1 a _ X XY _ 2 dep", "2 b _ X XY _ 1 dep"])).unwrap()[0].links, None);
    }
}
