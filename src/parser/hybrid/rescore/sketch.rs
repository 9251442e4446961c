//! What the rescorer knows of each seed: its words, its neighbours and its place in the clause.

use super::classes::class;
use crate::parser::hybrid::grammar::Head;
use crate::parser::hybrid::seeds::Seed;
use crate::parser::hybrid::weights::FeatureKey;
use crate::parser::hybrid::{Chunked, Item, Word};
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
    pub case: u64,
    pub cells: Option<Cells>,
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
    pub fn until(self, later: Landmarks) -> [u8; 8] {
        std::array::from_fn(|kind| later.0[kind].wrapping_sub(self.0[kind]).min(2))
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
            .with(class(head))
            .with(head.tag == Tag::Nn && ["ung", "ungen", "ion"].iter().any(|it| head.folded.ends_with(it))),
        word: if is_verb { head.stem() } else { head.key },
        ending: head.suffix(3).with(seed.core.head as u8),
        determiner,
        case: if is_nominal { cells.any_gender().bits().into() } else { 0 },
        cells: (cells != Cells::ALL).then_some(cells),
        gap_before: gap(words[..span.start].iter().rev()),
        gap_after: gap(words[span.end..].iter()),
        opening: FeatureKey::new(first.opener.into()).with(first.position.min(3)),
        left_verb: first.left_verb,
        right_verb: last.right_verb,
        main_verb: first.main_verb,
        is_verb,
        is_in_main_clause: last.opener < SUBORDINATE,
        counts: [counts[span.start], counts[span.end]],
        cuts: [seed.cuts.start as u16, seed.cuts.end as u16],
        ..Sketch::default()
    }
}

/// The [`Place::opener`] of a subordinate clause is at least this.
const SUBORDINATE: u8 = 4;

/// A rough stand-in for the topological fields of the German clause.
#[derive(Clone, Copy, Default)]
struct Place {
    /// What came last of the start of the sentence, a comma, a stop, a conjunction, a subjunction and a relative pronoun.
    opener: u8,
    /// How many chunks have come since the opener.
    position: u8,
    left_verb: u8,
    right_verb: u8,
    main_verb: u8,
}

fn places(sentence: &Chunked) -> Vec<Place> {
    let words = &sentence.words;
    let ends_clause = |word: &Word| matches!(word.tag, Tag::Comma | Tag::Stop);
    let (mut places, mut place) = (Vec::with_capacity(words.len()), Place::default());
    for &item in &sentence.items {
        for word in &words[sentence.span(item)] {
            places.push(place);
            match word.tag {
                Tag::Comma if item == Item::Word(places.len() - 1) => {
                    place = Place { opener: 1, main_verb: place.main_verb, ..Place::default() }
                }
                Tag::Stop => place = Place { opener: 2, ..Place::default() },
                Tag::Kon if item == Item::Word(places.len() - 1) && place.opener < SUBORDINATE => {
                    (place.opener, place.position) = (3, 0)
                }
                Tag::Kous | Tag::Koui => (place.opener, place.left_verb) = (SUBORDINATE, 0),
                tag if tag.is(Tags::RELATIVE) => (place.opener, place.left_verb) = (SUBORDINATE + 1, 0),
                tag if tag.is(Tags::FINITE) && place.opener < SUBORDINATE => {
                    (place.left_verb, place.main_verb) = (verb_class(word), verb_class(word))
                }
                tag if tag.is(Tags::VERB) => place.left_verb = verb_class(word),
                _ => {}
            }
        }
        place.position = place.position.saturating_add(matches!(item, Item::Chunk(_)).into());
    }
    let mut right_verb = 0;
    for (place, word) in places.iter_mut().zip(words).rev() {
        place.right_verb = right_verb;
        right_verb = if ends_clause(word) {
            0
        } else if word.tag.is(Tags::VERB) {
            verb_class(word)
        } else {
            right_verb
        };
    }
    places
}

/// *sein* may be a copula and *haben* a full verb, so the auxiliaries are told apart. It is 0 for what is no verb.
fn verb_class(word: &Word) -> u8 {
    let starts_with = |stems: &[&str]| stems.iter().any(|stem| word.folded.starts_with(stem));
    let lemma = match word.tag {
        Tag::Vvfin | Tag::Vvimp | Tag::Vvinf | Tag::Vvizu => 1,
        Tag::Vvpp => 2,
        Tag::Vmfin | Tag::Vminf | Tag::Vmpp => 3,
        tag if !tag.is(Tags::AUXILIARY) => return 0,
        _ if starts_with(&["wuerd"]) => 3,
        _ if starts_with(&["h", "geh"]) => 4,
        _ if starts_with(&["we", "wi", "wu", "wo", "gewo"]) => 5,
        _ => 6,
    };
    lemma * 2 + u8::from(word.tag.is(Tags::FINITE))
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
