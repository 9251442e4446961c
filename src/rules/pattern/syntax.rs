//! The text of a pattern, read into a tree whose nodes know their ranges.

use std::ops::Range;

use super::PatternError;

/// Deeper nesting is refused, so that no input can exhaust the stack.
const MAX_DEPTH: usize = 32;

/// Reads a pattern that starts at byte `offset` of its file.
pub fn parse(text: &str, offset: usize) -> Result<Expr, PatternError> {
    let mut reader = Reader { text, at: 0, offset, depth: 0 };
    let expr = reader.choice()?;
    match reader.peek() {
        None => Ok(expr),
        Some(_) => Err(reader.error_here("this `)` closes nothing")),
    }
}

/// A pattern as written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expr {
    pub(super) kind: ExprKind,
    pub range: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum ExprKind {
    Atom(Atom),
    Sequence(Vec<Expr>),
    Choice(Vec<Expr>),
    Repeat { body: Box<Expr>, min: usize, max: Option<usize> },
    Labelled { label: Name, body: Box<Expr> },
    Tested { body: Box<Expr>, tests: Vec<Test> },
    Ahead { body: Box<Expr>, wanted: bool },
}

/// A leaf of a pattern.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Atom {
    /// `NN`, `$,` or `np`: a tag, a chunk, or whatever else the vocabulary names.
    Name(String),
    /// `"und"`
    Word(String),
    /// `<Body/**>`: a term whose concept matches the path pattern.
    Path(String),
    /// `@side`: the patterns of another rule.
    Call(String),
    /// `_`
    Any,
}

/// A label, feature, value or variable, and where it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub range: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Test {
    pub feature: Name,
    pub operand: Operand,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Operand {
    Values { values: Vec<Name>, wanted: bool },
    Variable(Name),
}

impl Expr {
    /// The leaves from left to right, each with its range: what an editor hovers over, completes and renames.
    pub fn atoms(&self) -> Vec<(&Atom, Range<usize>)> {
        match &self.kind {
            ExprKind::Atom(atom) => vec![(atom, self.range.clone())],
            ExprKind::Sequence(parts) | ExprKind::Choice(parts) => parts.iter().flat_map(Expr::atoms).collect(),
            ExprKind::Repeat { body, .. }
            | ExprKind::Labelled { body, .. }
            | ExprKind::Tested { body, .. }
            | ExprKind::Ahead { body, .. } => body.atoms(),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    offset: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn choice(&mut self) -> Result<Expr, PatternError> {
        let mut parts = vec![self.sequence()?];
        while self.eat('|') {
            parts.push(self.sequence()?);
        }
        Ok(join(parts, ExprKind::Choice))
    }

    fn sequence(&mut self) -> Result<Expr, PatternError> {
        let mut parts = vec![self.prefixed()?];
        while !matches!(self.peek(), None | Some('|' | ')')) {
            parts.push(self.prefixed()?);
        }
        Ok(join(parts, ExprKind::Sequence))
    }

    fn prefixed(&mut self) -> Result<Expr, PatternError> {
        let first = self.peek();
        let start = self.at;
        if self.eat('&') || self.eat('!') {
            let body = Box::new(self.suffixed()?);
            return Ok(self.node(start, ExprKind::Ahead { body, wanted: first == Some('&') }));
        }
        if let Some(label) = self.name()
            && self.eat(':')
        {
            let body = Box::new(self.suffixed()?);
            return Ok(self.node(start, ExprKind::Labelled { label, body }));
        }
        self.at = start;
        self.suffixed()
    }

    fn suffixed(&mut self) -> Result<Expr, PatternError> {
        self.peek();
        let start = self.at;
        let mut expr = self.primary()?;
        if self.eat('[') {
            let tests = self.tests()?;
            expr = self.node(start, ExprKind::Tested { body: Box::new(expr), tests });
        }
        if let Some((min, max)) = self.repetition()? {
            expr = self.node(start, ExprKind::Repeat { body: Box::new(expr), min, max });
        }
        Ok(expr)
    }

    fn primary(&mut self) -> Result<Expr, PatternError> {
        let start = self.at;
        let atom = match self.peek() {
            Some('(') => return self.group(),
            Some('"') => Atom::Word(self.quoted()?),
            Some('<') => Atom::Path(self.path()?),
            Some('@') => {
                self.at += 1;
                Atom::Call(self.expect_name("the name of a rule")?.text)
            }
            // The three punctuation tags of STTS.
            Some('$') if self.rest()[1..].starts_with([',', '.', '(']) => {
                self.at += 2;
                Atom::Name(self.text[start..self.at].to_owned())
            }
            _ => match self.expect_name("a tag, a chunk, a \"word\", a <path>, a @rule or `(`")?.text {
                name if name == "_" => Atom::Any,
                name => Atom::Name(name),
            },
        };
        Ok(self.node(start, ExprKind::Atom(atom)))
    }

    fn group(&mut self) -> Result<Expr, PatternError> {
        let start = self.at;
        if self.depth == MAX_DEPTH {
            return Err(self.error_here("brackets are nested too deeply; move a part into a rule of its own"));
        }
        self.at += 1;
        self.depth += 1;
        let inner = self.choice()?;
        self.depth -= 1;
        if !self.eat(')') {
            return Err(PatternError::new(self.offset + start..self.offset + start + 1, "this `(` is never closed"));
        }
        Ok(inner)
    }

    fn repetition(&mut self) -> Result<Option<(usize, Option<usize>)>, PatternError> {
        for (sign, bounds) in [('?', (0, Some(1))), ('*', (0, None)), ('+', (1, None))] {
            if self.eat(sign) {
                return Ok(Some(bounds));
            }
        }
        if !self.eat('{') {
            return Ok(None);
        }
        let start = self.at - 1;
        let inside = self.rest().split_once('}').map(|(inside, _)| inside);
        self.at += inside.map_or(0, |inside| inside.len() + 1);
        let bounds = inside.and_then(bounds);
        let message = "write a count as {2}, {2,} or {1,3}, the smaller number first";
        bounds.map(Some).ok_or_else(|| PatternError::new(self.since(start), message))
    }

    fn tests(&mut self) -> Result<Vec<Test>, PatternError> {
        let mut tests = vec![self.test()?];
        while self.eat(',') {
            tests.push(self.test()?);
        }
        if self.eat(']') { Ok(tests) } else { Err(self.error_here("expected `,` or `]`")) }
    }

    fn test(&mut self) -> Result<Test, PatternError> {
        let feature = self.expect_name("a feature, as in [case=gen]")?;
        let wanted = !self.eat('!');
        if !self.eat('=') {
            return Err(self.error_here("expected `=` or `!=`"));
        }
        if wanted && self.eat('$') {
            return Ok(Test { feature, operand: Operand::Variable(self.expect_name("the name of a variable")?) });
        }
        let mut values = vec![self.value()?];
        while self.eat('|') {
            values.push(self.value()?);
        }
        Ok(Test { feature, operand: Operand::Values { values, wanted } })
    }

    fn value(&mut self) -> Result<Name, PatternError> {
        if self.peek() != Some('"') {
            return self.expect_name("a value");
        }
        let start = self.at;
        Ok(Name { text: self.quoted()?, range: self.since(start) })
    }

    fn quoted(&mut self) -> Result<String, PatternError> {
        let start = self.at;
        let mut word = String::new();
        let mut chars = self.rest().char_indices().skip(1);
        while let Some((index, char)) = chars.next() {
            match char {
                '"' => {
                    self.at += index + 1;
                    return match word.is_empty() {
                        true => Err(PatternError::new(self.since(start), "a word can't be empty")),
                        false => Ok(word),
                    };
                }
                '\\' => word.extend(chars.next().map(|(_, escaped)| escaped)),
                _ => word.push(char),
            }
        }
        self.at = self.text.len();
        Err(PatternError::new(self.since(start), "this `\"` is never closed"))
    }

    fn path(&mut self) -> Result<String, PatternError> {
        let mut in_quotes = false;
        let end = self.rest().find(|char| {
            in_quotes ^= char == '"';
            char == '>' && !in_quotes
        });
        let end = end.ok_or_else(|| self.error_here("this `<` is never closed"))?;
        let path = self.rest()[1..end].to_owned();
        self.at += end + 1;
        Ok(path)
    }

    fn expect_name(&mut self, what: &str) -> Result<Name, PatternError> {
        self.name().ok_or_else(|| self.error_here(format!("expected {what}")))
    }

    fn name(&mut self) -> Option<Name> {
        self.peek()?;
        let (start, rest) = (self.at, self.rest());
        let length =
            rest.find(|char: char| !char.is_alphanumeric() && char != '-' && char != '_').unwrap_or(rest.len());
        let text = rest[..length].to_owned();
        self.at += length;
        (length > 0).then(|| Name { text, range: self.since(start) })
    }

    /// Takes `wanted` if it comes next. If not, white space stays unread, so that no range ends in it.
    fn eat(&mut self, wanted: char) -> bool {
        let Some(rest) = self.rest().trim_start().strip_prefix(wanted) else { return false };
        self.at = self.text.len() - rest.len();
        true
    }

    fn peek(&mut self) -> Option<char> {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn since(&self, start: usize) -> Range<usize> {
        self.offset + start..self.offset + self.at
    }

    fn node(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, range: self.since(start) }
    }

    fn error_here(&mut self, message: impl Into<String>) -> PatternError {
        let length = self.peek().map_or(0, char::len_utf8);
        PatternError::new(self.offset + self.at..self.offset + self.at + length, message)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }
}

fn join(mut parts: Vec<Expr>, kind: fn(Vec<Expr>) -> ExprKind) -> Expr {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    Expr { range: parts[0].range.start..parts[parts.len() - 1].range.end, kind: kind(parts) }
}

/// Reads what stands between the braces of `{2}`, `{2,}` or `{1,3}`.
fn bounds(text: &str) -> Option<(usize, Option<usize>)> {
    let (min, max) = text.split_once(',').unwrap_or((text, text));
    let min = min.trim().parse().ok()?;
    match max.trim() {
        "" => Some((min, None)),
        max => max.parse().ok().filter(|&max| max >= min.max(1)).map(|max| (min, Some(max))),
    }
}
