//! Reading the `match` lines of any kind of rule.

use rustc_hash::FxHashMap;

use super::Compiler;
use super::pattern::{self, Atom, Expr, PatternError, Refusal};
use crate::ontology::PatternId;
use crate::syntax::{Diagnostic, Key, Keyword, Node};

/// What the patterns of some rules can refer to. A vocabulary answers `<path>` and `@rule` from it.
#[derive(Default)]
pub struct Library {
    /// The name and the sound patterns of each rule that can be called.
    rules: FxHashMap<Key, (Box<str>, Vec<Expr>)>,
    /// The path patterns that each text between `<` and `>` stands for.
    paths: FxHashMap<String, Vec<PatternId>>,
}

impl Library {
    pub fn rule(&self, name: &str) -> Result<&[Expr], Refusal> {
        let known = self.rules.get(&Key::of(name)).map(|(_, patterns)| &patterns[..]);
        known.ok_or_else(|| {
            let mut names: Vec<&str> = self.rules.values().map(|(name, _)| &**name).collect();
            names.sort_unstable();
            Refusal::unknown(format!("there is no rule `{name}` to call"), name, names)
        })
    }

    pub fn path(&self, written: &str) -> Result<&[PatternId], Refusal> {
        let known = self.paths.get(written).filter(|patterns| !patterns.is_empty());
        known.map(Vec::as_slice).ok_or_else(|| "expected a path pattern, as in <Body/**>".into())
    }
}

impl Compiler {
    /// Gathers the patterns of `rules`, of which those that begin with `callable` can be called.
    pub(super) fn library<'a>(&mut self, rules: impl Iterator<Item = Node<'a>>, callable: Keyword) -> Library {
        let mut library = Library::default();
        for rule in rules {
            let mut patterns = Vec::new();
            for (keyword, field) in rule.fields().filter(|(it, _)| matches!(it, Keyword::Match | Keyword::Branch)) {
                // Its faults are reported when it is compiled.
                let Some(Ok(expr)) = parsed(field) else { continue };
                for (atom, range) in expr.atoms() {
                    let Atom::Path(written) = atom else { continue };
                    let targets =
                        field.targets().iter().filter(|target| range.contains(&(target.columns().start as usize)));
                    library
                        .paths
                        .insert(written.clone(), targets.filter_map(|target| self.pattern(field, target)).collect());
                }
                patterns.extend((keyword == Keyword::Match).then_some(expr));
            }
            if let Some(name) = rule.name().filter(|_| rule.keyword() == Some(callable)) {
                library.rules.insert(name.key, (name.text.clone(), patterns));
            }
        }
        library
    }

    /// What `compile` makes of a `match` line. A fault is reported at its place.
    pub(super) fn compiled<T>(
        &mut self,
        field: Node,
        compile: impl FnOnce(&Expr) -> Result<T, PatternError>,
    ) -> Option<T> {
        parsed(field)?.and_then(|expr| compile(&expr)).map_err(|error| self.faulty(field, error)).ok()
    }

    pub(super) fn faulty(&mut self, field: Node, PatternError { range, message, guess }: PatternError) {
        // What is missing at the end of the line is shown on the whole line.
        let start = if range.is_empty() { field.statement.columns.start } else { range.start as u32 };
        self.problems
            .push(Diagnostic::new("invalid-rule", field.place(&(start..range.end as u32)), message).with_guess(guess));
    }
}

fn parsed(field: Node) -> Option<Result<Expr, PatternError>> {
    field.raw().map(|raw| pattern::parse(&raw.text, raw.columns.start as usize))
}
