//! What the rescorer knows of each seed: its words, its neighbours and its place in the clause.

use super::clause::{Place, places, verb_class};
use crate::parser::hybrid::classes::{Prepositions, listed};
use crate::parser::hybrid::feature::FeatureKey;
use crate::parser::hybrid::grammar::Head;
use crate::parser::hybrid::seeds::Seed;
use crate::parser::hybrid::{Chunked, Word};
use crate::text::german::{Tag, Tags};
use crate::text::{Case, Cells, Deprel};

#[derive(Debug, Clone, Copy, Default)]
pub struct Sketch {
    /// Its category and the class of its head.
    pub coarse: FeatureKey,
    /// That with the tag, the kind of auxiliary, and whether it is a genitive.
    pub fine: FeatureKey,
    /// That with the preposition, or with the word itself if it is a function word.
    pub marked: FeatureKey,
    /// Its coarse class with its class of meaning, or with a suffix that makes nouns of verbs.
    pub sense: FeatureKey,
    pub word: FeatureKey,
    pub ending: FeatureKey,
    pub determiner: FeatureKey,
    /// Its tag, and the one that the tagger liked next.
    pub doubt: FeatureKey,
    /// The words next to it.
    pub word_before: FeatureKey,
    pub word_after: FeatureKey,
    pub preposition: Prepositions,
    /// The prepositions that its head asks for.
    pub governs: Prepositions,
    /// Its cases, if it is nominal.
    pub case: u64,
    /// Empty if it could have any.
    pub cells: Cells,
    /// All the cells of its cases, and all those of its genders.
    pub widened: [Cells; 2],
    /// The neighbouring seeds' coarse classes, and the punctuation between.
    pub before: FeatureKey,
    pub after: FeatureKey,
    /// The same neighbours more closely, and the coarse classes of the next ones out.
    pub neighbours: [FeatureKey; 4],
    pub gap_before: FeatureKey,
    pub gap_after: FeatureKey,
    /// The conjunction or punctuation that last came before it, and how long ago.
    pub opening: FeatureKey,
    /// The verbs of its clause, on either side.
    pub left_verb: u8,
    pub right_verb: u8,
    /// The last finite verb in second position, in whichever clause.
    pub main_verb: u8,
    pub is_verb: bool,
    pub is_in_main_clause: bool,
    /// The landmarks before its first word and before the word after it.
    pub counts: [Landmarks; 2],
    pub cuts: [u16; 2],
}

impl Sketch {
    /// Whether two seeds can have the same case, and the same gender and number.
    #[inline]
    pub fn concord(&self, other: &Sketch) -> u8 {
        let [case, gender] = self.widened;
        let is_known = !self.cells.is_empty() && !other.cells.is_empty();
        u8::from(is_known) * (1 + u8::from(case.meets(other.cells)) + 2 * u8::from(gender.meets(other.cells)))
    }

    pub fn asks_for(&self, dependent: &Sketch) -> bool {
        self.governs.meets(dependent.preposition)
    }
}

/// How many words there are of each kind that links seldom cross, one count to a byte.
#[derive(Debug, Clone, Copy, Default)]
pub struct Landmarks([u8; 8]);

impl Landmarks {
    const KINDS: [Tags; 8] = [
        Tags::FINITE,
        Tags::of(&[Tag::Vvinf, Tag::Vvizu, Tag::Vvpp]),
        Tags::of(&[Tag::Comma]),
        Tags::of(&[Tag::Kon]),
        Tags::of(&[Tag::Kous, Tag::Koui, Tag::Prels, Tag::Prelat, Tag::Pws, Tag::Pwav]),
        Tags::of(&[Tag::Stop, Tag::Bracket]),
        Tags::NOUN,
        Tags::PREPOSITION,
    ];

    /// The counts from here to `later`, none above 2.
    #[inline]
    pub fn until(self, later: Landmarks) -> [u8; 8] {
        let mut counts = later.0;
        counts.iter_mut().zip(self.0).for_each(|(count, earlier)| *count = count.wrapping_sub(earlier).min(2));
        counts
    }
}

pub fn sketches(sentence: &Chunked, seeds: &[Seed]) -> Vec<Sketch> {
    let words = &sentence.words;
    let mut counts = vec![Landmarks::default(); words.len() + 1];
    for (at, word) in words.iter().enumerate() {
        counts[at + 1].0 =
            std::array::from_fn(|kind| counts[at].0[kind].wrapping_add(word.tag.is(Landmarks::KINDS[kind]).into()));
    }
    let places = places(sentence);
    let mut sketches: Vec<Sketch> = seeds.iter().map(|seed| sketch(sentence, seed, &counts, &places)).collect();
    // At each cut, a seed that ends there and one that begins there.
    let mut beside = vec![[None; 2]; seeds.iter().map(|seed| seed.cuts.end + 1).max().unwrap_or(0)];
    for (index, seed) in seeds.iter().enumerate() {
        (beside[seed.cuts.end][0], beside[seed.cuts.start][1]) = (Some(index), Some(index));
    }
    let step = |seed: Option<usize>, side: usize| beside[[seeds[seed?].cuts.start, seeds[seed?].cuts.end][side]][side];
    for index in 0..seeds.len() {
        let near = [0, 1].map(|side| step(Some(index), side));
        let [before, after] =
            near.map(|seed| seed.map_or_else(Default::default, |seed| (sketches[seed].coarse, sketches[seed].marked)));
        let far = [0, 1].map(|side| step(near[side], side).map_or(FeatureKey::default(), |seed| sketches[seed].coarse));
        let own = &mut sketches[index];
        (own.before, own.after) = (before.0.with(own.gap_before), after.0.with(own.gap_after));
        own.neighbours = [before.1, after.1, far[0], far[1]];
    }
    sketches
}

fn sketch(sentence: &Chunked, seed: &Seed, counts: &[Landmarks], places: &[Place]) -> Sketch {
    let (words, span) = (&sentence.words, sentence.span(seed.item));
    let head = &words[seed.head];
    let (mut preposition, mut determiner, mut auxiliary) = (FeatureKey::default(), FeatureKey::default(), 0);
    sentence.inner_links(seed.item, &mut |at, link| match link.function {
        Deprel::Case => preposition = plain_preposition(&words[at]),
        Deprel::Det => determiner = FeatureKey::of(&words[at].folded.as_bytes()[..1]).with(words[at].tag as u8),
        Deprel::Aux => auxiliary = verb_class(&words[at]),
        _ => {}
    });
    let cells = sentence.cells(seed.item);
    let is_nominal = matches!(seed.core.head, Head::Noun | Head::Name | Head::Pronoun);
    let is_genitive = is_nominal
        && preposition == FeatureKey::default()
        && cells.meets(Cells::case(Case::Gen))
        && !cells.meets(Cells::case(Case::Nom));
    let is_open_class =
        matches!(seed.core.head, Head::Noun | Head::Name | Head::Number | Head::Attribute | Head::Predicate)
            || head.tag.is(Tags::FULL_VERB);
    let coarse = FeatureKey::new(seed.core.category() as u64).with(seed.core.head as u8);
    let fine = FeatureKey::new(seed.core.index() as u64)
        .with(head.tag as u8)
        .with(verb_class(head))
        .with(auxiliary)
        .with(is_genitive);
    let listed = listed(head);
    let is_verb = head.tag.is(Tags::VERB);
    let (first, last) = (places[span.start], places[span.end - 1]);
    Sketch {
        coarse,
        fine,
        marked: fine.with(if is_open_class || is_verb || preposition != FeatureKey::default() {
            preposition
        } else {
            head.key
        }),
        sense: coarse
            .with(listed.class)
            .with(head.tag == Tag::Nn && ["ung", "ungen", "ion"].iter().any(|it| head.folded.ends_with(it))),
        word: if is_verb { head.verb_stem() } else { head.key },
        ending: head.suffix(3).with(seed.core.head as u8),
        determiner,
        case: if is_nominal { cells.any_gender().bits().into() } else { 0 },
        cells: if cells == Cells::ALL { Cells::NONE } else { cells },
        widened: [cells.any_gender(), cells.any_case()],
        doubt: FeatureKey::new(head.tag as u64).with(head.rival.map_or(u8::MAX, |tag| tag as u8)),
        word_before: words[..span.start].last().map_or_else(FeatureKey::default, |word| word.key),
        word_after: words.get(span.end).map_or_else(FeatureKey::default, |word| word.key),
        preposition: if preposition == FeatureKey::default() {
            Prepositions::default()
        } else {
            Prepositions::only(preposition)
        },
        governs: listed.governs,
        gap_before: gap(words[..span.start].iter().rev()),
        gap_after: gap(words[span.end..].iter()),
        opening: FeatureKey::new(first.opener as u64).with(first.position.min(3)),
        left_verb: first.left_verb,
        right_verb: last.right_verb,
        main_verb: first.main_verb,
        is_verb,
        is_in_main_clause: !last.opener.is_subordinate(),
        counts: [counts[span.start], counts[span.end]],
        cuts: [seed.cuts.start as u16, seed.cuts.end as u16],
        ..Sketch::default()
    }
}

/// *im* and *ins* count as *in*.
fn plain_preposition(word: &Word) -> FeatureKey {
    match (word.tag, word.folded.as_str()) {
        (Tag::Apprart, "im") => FeatureKey::of("in"),
        (Tag::Apprart, "am") => FeatureKey::of("an"),
        (Tag::Apprart, "vom") => FeatureKey::of("von"),
        (Tag::Apprart, contraction) => FeatureKey::of(&contraction.as_bytes()[..contraction.len().saturating_sub(1)]),
        _ => word.key,
    }
}

/// The punctuation that `words` begin with, with all quotation marks alike.
fn gap<'a>(words: impl Iterator<Item = &'a Word>) -> FeatureKey {
    let kind = |word: &Word| match word.folded.as_str() {
        "," => 1u8,
        "(" | "[" => 2,
        ")" | "]" => 3,
        ":" => 4,
        "-" | "–" | "--" | "—" => 5,
        "/" => 6,
        _ if word.tag == Tag::Stop => 7,
        _ => 8,
    };
    FeatureKey::new(
        words.take_while(|word| word.is_punctuation()).take(2).fold(0, |kinds, word| kinds | 1 << kind(word)),
    )
}
