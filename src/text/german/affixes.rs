//! Lists of prefixes and of suffixes. Every word is tried against many, so they are indexed by their outer letter.

pub type Prefixes = Affixes<false>;
pub type Suffixes = Affixes<true>;

/// At most 64 affixes, none of them empty.
pub struct Affixes<const AT_END: bool> {
    pub all: &'static [&'static str],
    /// For each outer letter, a bit for each affix that has it.
    by_letter: [u64; 32],
}

impl<const AT_END: bool> Affixes<AT_END> {
    pub const fn new(all: &'static [&'static str]) -> Self {
        let (mut by_letter, mut index) = ([0; 32], 0);
        while index < all.len() {
            by_letter[Self::outer_letter(all[index])] |= 1 << index;
            index += 1;
        }
        Self { all, by_letter }
    }

    /// What is left of the word without each affix that it has, in the order of the list.
    pub fn stems<'a>(&self, word: &'a str) -> impl Iterator<Item = &'a str> {
        let mut untried = if word.is_empty() { 0 } else { self.by_letter[Self::outer_letter(word)] };
        std::iter::from_fn(move || {
            loop {
                let affix = self.all.get(untried.trailing_zeros() as usize)?;
                untried &= untried - 1;
                if let Some(stem) = Self::strip(word, affix) {
                    return Some(stem);
                }
            }
        })
    }

    /// The word has one of the affixes, and at least `shortest_stem` bytes besides.
    pub fn marks(&self, word: &str, shortest_stem: usize) -> bool {
        self.stems(word).any(|stem| stem.len() >= shortest_stem)
    }

    /// It compares in place, since a call to `memcmp` costs more than these few bytes do.
    fn strip<'a>(word: &'a str, affix: &str) -> Option<&'a str> {
        let rest = word.len().checked_sub(affix.len())?;
        let (start, stem) = if AT_END { (rest, 0..rest) } else { (0, affix.len()..word.len()) };
        word.as_bytes()[start..].iter().zip(affix.as_bytes()).all(|(a, b)| a == b).then(|| &word[stem])
    }

    const fn outer_letter(word: &str) -> usize {
        word.as_bytes()[if AT_END { word.len() - 1 } else { 0 }] as usize % 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_stems_in_the_order_of_the_list() {
        assert!(Suffixes::new(&["en", "e", "n", "ionen"]).stems("ödemen").eq(["ödem", "ödeme"]));
        assert!(Prefixes::new(&["hin", "her", "hinaus"]).stems("hinausgehen").eq(["ausgehen", "gehen"]));
        assert!(!Suffixes::new(&["en"]).marks("", 0) && !Suffixes::new(&["en"]).marks("den", 2));
    }
}
