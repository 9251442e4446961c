use super::*;

/// Words such as `N12`: a one-letter tag, then the cases that the word allows.
#[derive(Debug)]
struct Toy;

impl Alphabet for Toy {
    type Symbol = String;
    type Feature = ();
    type Value = String;
    type Start = u8;

    fn start(tags: &String) -> u8 {
        tags.chars().filter_map(|tag| "DAN".find(tag)).fold(0, |bits, at| bits | 1 << at)
    }

    fn unify(left: &String, right: &String) -> Option<String> {
        Some(left.chars().filter(|&case| right.contains(case)).collect()).filter(|both: &String| !both.is_empty())
    }
}

impl Start for u8 {
    fn meets(self, other: u8) -> bool {
        self & other != 0
    }
}

struct Rules(Vec<(&'static str, Vec<Expr>)>);

impl Vocabulary<Toy> for Rules {
    fn symbol(&self, atom: &Atom) -> Result<String, Refusal> {
        match atom {
            Atom::Name(tag) if "DAN".contains(tag) => Ok(tag.clone()),
            Atom::Any => Ok("DAN".into()),
            _ => Err("unknown tag".into()),
        }
    }

    fn union(&self, atoms: &[&Atom]) -> Option<String> {
        atoms.iter().map(|atom| self.symbol(atom).ok()).collect()
    }

    fn feature(&self, name: &str) -> Result<(), Refusal> {
        if name == "case" { Ok(()) } else { Err("unknown feature".into()) }
    }

    fn value(&self, (): (), name: &str) -> Result<String, Refusal> {
        Ok(name.into())
    }

    fn rule(&self, name: &str) -> Result<&[Expr], Refusal> {
        self.0.iter().find(|rule| rule.0 == name).map(|rule| &rule.1[..]).ok_or("unknown rule".into())
    }
}

impl<'a> Input<Toy> for Vec<&'a str> {
    type Item = &'a str;

    fn start(&self, at: usize) -> u8 {
        self.get(at).map_or(0, |word| Toy::start(&word[..1].into()))
    }

    fn item(&self, tags: &String, at: usize, nth: usize) -> Option<(&'a str, usize)> {
        self.get(at).filter(|word| nth == 0 && tags.contains(&word[..1])).map(|&word| (word, at + 1))
    }

    fn feature(&self, word: &str, (): ()) -> Option<String> {
        Some(word[1..].to_owned()).filter(|cases| !cases.is_empty())
    }
}

fn compile(pattern: &str) -> Result<Pattern<Toy>, PatternError> {
    let rules = [("phrase", "D[case=$c]? head:N[case=$c]"), ("loop", "A @loop")];
    let rules = Rules(rules.map(|(name, text)| (name, vec![parse(text, 0).unwrap()])).into());
    Pattern::compile(&parse(pattern, 0)?, &rules)
}

/// `expected` is the length of the match, then its captures.
#[track_caller]
fn check(pattern: &str, words: &str, expected: &str) {
    let (pattern, words) = (compile(pattern).unwrap(), words.split(' ').collect::<Vec<_>>());
    let found = Matcher::default().longest(&pattern, &words, 0).map_or("none".into(), |found| {
        let captures =
            found.captures.iter().map(|it| format!(" {}={:?}", pattern.labels()[it.label.index()].text, it.span));
        format!("{}{}", found.span.end, captures.collect::<String>())
    });
    assert_eq!(found, expected);
}

#[track_caller]
fn check_error(pattern: &str, place: &str, message: &str) {
    let error = compile(pattern).unwrap_err();
    assert_eq!(&pattern[error.range], place);
    assert!(error.message.contains(message), "{}", error.message);
}

#[test]
fn takes_the_longest_match() {
    check("D? A* N", "D A A N N", "4");
    check("D | D N", "D N", "2");
    check("(D | A)+ A", "D A A N", "3");
    check("A{2,3}", "A A A A", "3");
    check("A{2,}", "A N", "none");
}

#[test]
fn captures_labels_and_calls() {
    check("first:A* rest:_+", "A A A", "3 first=0..2 rest=2..3");
    check("A owner:@phrase", "A D1 N1", "3 owner=1..3 head=2..3");
}

#[test]
fn looks_ahead_without_taking() {
    check("A+ &N", "A A N", "2");
    check("A+ !N", "A A N", "1");
    check("A !_", "A", "1");
}

#[test]
fn tests_features_of_every_item_in_a_group() {
    check("(A* N?)[case=1|2] _", "A1 A23 N3 D", "3");
    check("N[case!=1]+", "N2 N N12", "2");
}

#[test]
fn variables_narrow_and_are_undone_on_backtracking() {
    check("(D A N)[case=$c]", "D12 A23 N13", "none");
    check("(D[case=$c] | _) N[case=$c]", "D1 N2", "2");
    let pattern = compile("(D N)[case=$c]").unwrap();
    let mut matcher = Matcher::default();
    let found = matcher.longest(&pattern, &vec!["D12", "N23"], 0).unwrap();
    assert_eq!(found.value(pattern.variable("c").unwrap()).unwrap(), "2");
}

#[test]
fn a_called_rule_has_its_own_variables() {
    check("A[case=$c] @phrase", "A1 D2 N2", "3 head=2..3");
}

#[test]
fn an_explosive_pattern_gives_up() {
    check("(A+ | A A)+ N", &["A"; 5000].join(" "), "none");
}

#[test]
fn knows_how_a_match_can_begin() {
    assert_eq!(compile("!N D? x:A N").unwrap().start(), Toy::start(&"AD".into()));
}

#[test]
fn errors_point_at_the_fault() {
    check_error("D (A | Ü) N", "Ü", "unknown tag");
    check_error("D (A N", "(", "never closed");
    check_error("D A) N", ")", "closes nothing");
    check_error("D \"und", "\"und", "never closed");
    check_error("N[kase=1]", "kase", "unknown feature");
    check_error("N[case 1]", "1", "expected `=`");
    check_error("A{3,1} N", "{3,1}", "smaller number first");
    check_error("D (A?)* N", "A?", "can't be repeated");
    check_error("D? A*", "D? A*", "nothing at all");
    check_error("D @loop", "@loop", "calls itself");
    check_error("D A{99999999}", "A", "too large");
    check_error(&"(".repeat(5000), "(", "too deeply");
}

#[test]
fn lists_atoms_with_their_place_in_the_file() {
    let expr = parse("x:$, <Body/**>? @side", 10).unwrap();
    let atoms = [Atom::Name("$,".into()), Atom::Path("Body/**".into()), Atom::Call("side".into())];
    assert_eq!(expr.atoms(), [(&atoms[0], 12..14), (&atoms[1], 15..24), (&atoms[2], 26..31)]);
}

#[test]
fn a_match_needs_what_it_looks_ahead_to() {
    let needs = |pattern| compile(pattern).unwrap().requirements(|tags| Toy::start(tags).into());
    assert_eq!([needs("D &(A? N)"), needs("D !N")], [[0b101], [0b001]]);
}
