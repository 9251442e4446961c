//! The attachment score of Geltser et al.: a tree of words is reduced to the gold terms, and its links are counted.

use itertools::Itertools;

use super::{Case, Scores};
use crate::parser::Dependency;

/// A gold term, once however many findings share it.
struct Node<'a> {
    spans: &'a [[u32; 2]],
    tokens: Vec<usize>,
    /// Any of them is right. `None` is the root.
    heads: Vec<Option<usize>>,
}

pub fn score(case: &Case, scores: &mut Scores) {
    let mut nodes: Vec<Node> = Vec::new();
    let mut node_of: Vec<usize> = Vec::new();
    for term in &case.gold.terms {
        let known = nodes.iter().position(|node| node.spans == term.spans && !term.spans.is_empty());
        let at = known.unwrap_or_else(|| {
            nodes.push(Node {
                spans: &term.spans,
                tokens: Case::overlapped(&case.offsets, &term.spans),
                heads: Vec::new(),
            });
            nodes.len() - 1
        });
        nodes[at].heads.push(term.head.map(|head| node_of[head]));
        node_of.push(at);
    }
    let words = case.analysis.tree.dependencies(case.model);
    let right =
        (0..nodes.len()).filter(|&at| heads(&nodes, at, &words).iter().any(|it| nodes[at].heads.contains(it))).count();
    scores.links.right += right;
    scores.links.total += nodes.len();
    scores.trees.right += usize::from(!nodes.is_empty() && right == nodes.len());
    scores.trees.total += usize::from(!nodes.is_empty());
}

/// The gold terms that the parser hung a term from. A conjunct has the head of its first conjunct.
fn heads(nodes: &[Node], at: usize, words: &[Dependency]) -> Vec<Option<usize>> {
    let tokens = &nodes[at].tokens;
    let is_shared =
        |token: &&usize| nodes.iter().enumerate().any(|(other, node)| other != at && node.tokens.contains(token));
    let own =
        Some(tokens.iter().filter(|token| !is_shared(token)).copied().collect_vec()).filter(|own| !own.is_empty());
    let climb = |word: usize| std::iter::successors(Some(word), |&word| words[word].head.map(|head| head as usize));
    let Some(top) = own.as_ref().unwrap_or(tokens).iter().copied().min_by_key(|&token| climb(token).count()) else {
        return Vec::new();
    };
    let mut others =
        (0..nodes.len()).filter(|&other| !nodes[other].tokens.iter().any(|it| tokens.contains(it))).collect_vec();
    for (word, head) in climb(top).tuple_windows() {
        let holders = others.extract_if(.., |other| nodes[*other].tokens.contains(&head)).map(Some).collect_vec();
        if !holders.is_empty() && !matches!(words[word].relation, "conj" | "parataxis" | "list") {
            return holders;
        }
    }
    vec![None]
}
