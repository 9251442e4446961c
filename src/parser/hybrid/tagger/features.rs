//! What the tagger sees of a word and its surroundings.

use crate::parser::hybrid::Word;
use crate::parser::hybrid::classes::class_as_noun;
use crate::parser::hybrid::feature::{FeatureKey, numbered};
use crate::text::german::{Shape, Tag, Tags, looks_attributive};

/// What the training data says of a word.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// Its tags when written as it is here.
    own: Tags,
    /// Its tags when its first letter has the other case.
    recased: Tags,
    stem: Tags,
    /// The tags of the longest noun that it ends in.
    compound: Tags,
}

/// The keys under which a word's tags are filed: as it is written, and by its stem.
pub fn entry_keys(word: &Word) -> [FeatureKey; 2] {
    let is_lower = word.shape == Shape::Lower;
    [word.key.with(is_lower), word.stem().with(2 + u8::from(is_lower))]
}

impl Entry {
    /// A word that can have only one tag needs none.
    pub fn new(word: &Word, look_up: impl Fn(FeatureKey) -> Tags) -> Entry {
        if word.allowed.only().is_some() {
            return Entry::default();
        }
        let [own, stem] = entry_keys(word).map(&look_up);
        let mut heads = (4..word.folded.len().saturating_sub(1).min(14))
            .rev()
            .map(|length| look_up(word.suffix(length).with(false)));
        let is_new_noun = own.is_empty() && word.shape == Shape::Capitalised;
        let compound = if is_new_noun { heads.find(|tags| !tags.is_empty()).unwrap_or_default() } else { Tags::NONE };
        Entry { own, recased: look_up(word.key.with(word.shape != Shape::Lower)), stem, compound }
    }
}

pub struct Features<'a> {
    words: &'a [Word],
    entries: Vec<Entry>,
    views: Vec<View>,
}

/// A word as its neighbours see it, and its place in the clause.
#[derive(Clone, Copy, Default)]
struct View {
    key: FeatureKey,
    class: FeatureKey,
    ending: FeatureKey,
    shape: u8,
    /// Its class of meaning as a noun or a name, if it has a capital.
    sense: u8,
    /// How the clause opened, and which finite verb it has had.
    left: u8,
    /// The last finite auxiliary or modal of the sentence, in whichever clause.
    auxiliary: u8,
    /// What kind of word closes the clause.
    right: u8,
}

impl<'a> Features<'a> {
    pub fn new(words: &'a [Word], entries: Vec<Entry>) -> Self {
        let classes: Vec<Tags> = words
            .iter()
            .zip(&entries)
            .enumerate()
            .map(|(at, (word, entry))| class(word, entry, is_initial(words, at)))
            .collect();
        let mut views: Vec<View> = words.iter().zip(&classes).map(|(word, &class)| View::new(word, class)).collect();
        look_left(&mut views, words, &classes);
        look_right(&mut views, &classes);
        Features { words, entries, views }
    }

    /// The features of the word `at`.
    pub fn of(&self, at: usize) -> [FeatureKey; 39] {
        let (word, entry, own) = (&self.words[at], &self.entries[at], &self.views[at]);
        let view =
            |offset| at.checked_add_signed(offset).and_then(|at| self.views.get(at)).copied().unwrap_or_default();
        let (second_last, last, next, second_next) = (view(-2), view(-1), view(1), view(2));
        let shape = FeatureKey::new(own.shape.into()).with(is_initial(self.words, at));
        let is_lower = word.shape == Shape::Lower;
        let bytes = word.folded.as_bytes();
        let has = |pair: &[u8; 2]| bytes.array_windows().skip(1).any(|it| it == pair);
        let features = [
            shape,
            own.key,
            own.key.with(shape),
            shape.with(word.possible.bits()),
            shape.with(entry.own.bits()),
            shape.with(entry.recased.bits()).with(entry.own.is_empty()),
            FeatureKey::new(entry.stem.bits()).with(own.ending),
            FeatureKey::new(entry.compound.bits())
                .with(entry.own.is_empty())
                .with(bytes.len().min(12) as u8 / 2)
                .with(own.shape),
            word.suffix(1).with(shape),
            own.ending,
            word.suffix(3).with(is_lower),
            word.suffix(4).with(is_lower),
            word.suffix(5).with(is_lower),
            FeatureKey::of(&bytes[..bytes.len().min(3)]).with(is_lower),
            FeatureKey::of(&bytes[..bytes.len().min(2)]).with(own.ending),
            own.ending.with(has(b"ge")).with(has(b"zu")).with(bytes.contains(&b'-')),
            shape.with(looks_attributive(&word.folded)).with(next.shape),
            shape.with(own.sense).with(next.shape),
            shape.with(last.sense).with(entry.own.is_empty()),
            last.key,
            next.key,
            last.class,
            next.class,
            second_last.class,
            second_next.class,
            last.ending.with(own.shape),
            next.ending.with(own.ending),
            own.class.with(last.class),
            own.class.with(next.class),
            own.key.with(next.class),
            own.key.with(last.key),
            own.key.with(next.key),
            next.class.with(second_next.shape),
            shape.with(last.shape).with(next.shape).with(second_next.shape),
            own.class.with(own.left).with(own.right == 0),
            own.ending.with(own.left).with(own.right == 0),
            own.class.with(own.auxiliary).with(own.left % 4),
            own.class.with(own.right).with(last.shape == Shape::Sign as u8 + 1).with(next.shape),
            FeatureKey::new(own.left.into()).with(own.right),
        ];
        numbered(0, features)
    }
}

impl View {
    /// Without its place in the clause.
    fn new(word: &Word, class: Tags) -> View {
        let shape = word.shape as u8 + 1;
        let ending = word.suffix(2).with(shape);
        View {
            key: word.key,
            class: if class.is_empty() { ending } else { FeatureKey::new(class.bits()) },
            ending,
            shape,
            sense: if matches!(word.shape, Shape::Capitalised | Shape::Capitals) { class_as_noun(word) } else { 0 },
            ..View::default()
        }
    }
}

const MARKS: Tags = Tags::of(&[Tag::Comma, Tag::Stop]);
const FINITE_AUXILIARIES: Tags = Tags::of(&[Tag::Vafin, Tag::Vmfin]);

/// Sets each view's `left` and `auxiliary`.
fn look_left(views: &mut [View], words: &[Word], classes: &[Tags]) {
    // What opened the clause, and its finite verb. Both are 0 if there is none yet.
    const MARK: u8 = 1;
    const SUBJUNCTION: u8 = 2;
    const RELATIVE: u8 = 3;
    const MODAL: u8 = 1;
    const AUXILIARY: u8 = 2;
    const FULL_VERB: u8 = 3;
    let (mut opener, mut verb, mut auxiliary) = (0, 0, 0);
    for (at, (view, &class)) in views.iter_mut().zip(classes).enumerate() {
        (view.left, view.auxiliary) = (opener * 4 + verb, auxiliary);
        let follows_break = at == 0 || ends_clause(classes[at - 1]);
        if class.meets(MARKS) {
            (opener, verb) = (MARK, 0);
        } else if follows_break && class.meets(Tags::of(&[Tag::Kous, Tag::Koui, Tag::Pws, Tag::Pwav])) {
            (opener, verb) = (SUBJUNCTION, 0);
        } else if follows_break && at > 0 && Tag::Prels.is(class) {
            opener = RELATIVE;
        } else if class.meets(FINITE_AUXILIARIES) {
            verb = if Tag::Vmfin.is(class) || words[at].folded.starts_with("wue") { MODAL } else { AUXILIARY };
            auxiliary = verb;
        } else if verb == 0 && Tag::Vvfin.is(class) && !class.meets(Tags::DETERMINER | Tag::Adja.into()) {
            verb = FULL_VERB;
        }
    }
}

/// Sets each view's `right`, which is 0 for the last word of a clause.
fn look_right(views: &mut [View], classes: &[Tags]) {
    let kinds = [FINITE_AUXILIARIES, Tag::Vvpp.into(), Tag::Vvinf.into(), Tag::Vvfin.into(), Tags::ANY];
    let mut right = 0;
    for (view, &class) in views.iter_mut().zip(classes).rev() {
        view.right = right;
        if class.meets(MARKS) {
            right = 0;
        } else if right == 0 {
            right = kinds.iter().position(|&kind| class.meets(kind)).unwrap_or(kinds.len()) as u8 + 1;
        }
    }
}

/// The best guess at a word's tags without its context.
fn class(word: &Word, entry: &Entry, is_initial: bool) -> Tags {
    let is_lower = word.shape == Shape::Lower;
    if word.allowed.only().is_some() {
        word.allowed
    } else if (is_lower || is_initial) && !word.possible.is_empty() {
        word.possible
    } else if is_initial {
        entry.own | entry.recased
    } else {
        entry.own
    }
}

fn ends_clause(class: Tags) -> bool {
    class.meets(Tags::PUNCTUATION | Tag::Kon.into())
}

/// Whether a capital says nothing here.
fn is_initial(words: &[Word], at: usize) -> bool {
    at == 0 || words[at - 1].allowed.meets(Tags::of(&[Tag::Stop, Tag::Bracket]))
}
