//! Whether a word that no dictionary has is a form of a known one, misspelt.

use smallvec::SmallVec;

use super::{Language, Word};
use crate::sift;

/// A folded word that may be misspelt.
pub struct Typed<'a> {
    pub text: &'a str,
    pub letters: SmallVec<[char; 24]>,
    set: Letters,
}

/// One form of a word of a term.
#[derive(Debug)]
pub(super) struct Inflection {
    text: Box<str>,
    length: u32,
    set: Letters,
}

/// A set of letters, some of which share a bit. It rules most words out in a few instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letters(u32);

impl FromIterator<char> for Letters {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        Self(letters.into_iter().fold(0, |set, letter| set | 1 << (letter as u32 % 32)))
    }
}

impl Letters {
    pub const COUNT: usize = u32::BITS as usize;

    /// The bits of its letters.
    pub fn places(self) -> impl Iterator<Item = usize> {
        sift::ones(self.0.into())
    }

    /// At most one of them is not in `other`.
    pub fn are_nearly_in(self, other: Self) -> bool {
        let foreign = self.0 & !other.0;
        foreign & foreign.wrapping_sub(1) == 0
    }
}

impl Inflection {
    fn new(text: String) -> Self {
        Self { length: text.chars().count() as u32, set: text.chars().collect(), text: text.into() }
    }
}

impl<'a> Typed<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, letters: text.chars().collect(), set: text.chars().collect() }
    }

    /// The form of `word` that it is nearest to, if it is a slip of the fingers away, and how bad that slip is.
    pub fn nearest_form<'w>(&self, language: Language, word: &'w Word) -> Option<(usize, &'w str)> {
        let morphology = language.morphology();
        let forms = word.forms.get_or_init(|| morphology.forms(&word.text).into_iter().map(Inflection::new).collect());
        let near = forms.iter().filter(|form| {
            (self.letters.len().abs_diff(form.length as usize) <= 1)
                & self.set.are_nearly_in(form.set)
                & form.set.are_nearly_in(self.set)
        });
        let slips = near.filter_map(|form| Some((self.slips(form)?, &*form.text)));
        slips.filter(|(_, form)| morphology.may_be_slip(self.text, form)).min()
    }

    /// Swapped letters are the commonest slip, and a wrong one the rarest.
    fn slips(&self, form: &Inflection) -> Option<usize> {
        let (length, other) = (self.letters.len(), form.length as usize);
        // A leading "a" reverses the meaning: "afebrile", "асимметрия".
        let negated = |word: &str, form: &str| word.strip_prefix(['a', 'а']) == Some(form);
        if negated(self.text, &form.text) || negated(&form.text, self.text) {
            return None;
        }
        let (typed, known) = differing(self.text, &form.text);
        let mut rest: SmallVec<[char; 24]> = typed.chars().collect();
        let mut is_foreign =
            |letter: &char| rest.iter().position(|it| it == letter).map(|at| rest.swap_remove(at)).is_none();
        let changed = known.chars().filter(|letter| is_foreign(letter)).count().max(rest.len());
        if changed > 1 {
            return None;
        }
        match (strsim::osa_distance(typed, known), changed) {
            (1, 0) => Some(0),
            (1, _) if length.max(other) > 4 => Some(1 + usize::from(length == other)),
            // Two slips are taken only if one is a swap: "гиперестезия" is two letters from "гипестезия".
            (2, _) if length >= 8 => Some(3 + changed),
            _ => None,
        }
    }
}

/// Two words without the beginning and the ending that they share.
fn differing<'a>(a: &'a str, b: &'a str) -> (&'a str, &'a str) {
    let start = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let (a, b) = (&a[start..], &b[start..]);
    let shared = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    let ending = a.len() - a.ceil_char_boundary(a.len() - shared);
    (&a[..a.len() - ending], &b[..b.len() - ending])
}
