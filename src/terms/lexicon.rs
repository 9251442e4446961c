//! Every phrase of a project, indexed by its rarest word.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::lists::Lists;
use super::rewording;
use super::scale::{Scale, Unit};
use super::speller::Speller;
use crate::ontology::{ConceptId, Flag, Kind, Label, Numeric, Ontology};
use crate::rules::extract::Screen;
use crate::rules::{Bound, CueId, CueRole, Function, Rules};
use crate::syntax::{Key, Span};
use crate::text::{Language, Phrase, PhraseWord, Word};

/// [`Changes`](super::Changes) must compare whatever in it decides how a text is read.
#[derive(Debug)]
pub struct Lexicon {
    pub(super) language: Language,
    pub(super) words: Vec<Entry>,
    /// While a text is read, only an [`Inquiry`](super::inquiry::Inquiry) may look here.
    pub(super) ids: FxHashMap<Key, WordId>,
    pub(super) phrases: Vec<Stored>,
    /// What each word means on its own.
    senses: Lists<Sense>,
    /// The longer phrases whose rarest word it is.
    anchored: Lists<Anchored>,
    pub(super) screen: Arc<Screen>,
    pub(super) prepositions: Vec<Key>,
    /// By concept.
    pub(super) kinds: Vec<Kind>,
    pub(super) has_obo_terms: bool,
    /// Each concept with the key of its name.
    pub(super) concepts: Vec<(ConceptId, Key)>,
    /// By concept: it is a finding that says nothing without a value.
    pub(super) neutral: Vec<bool>,
    pub(super) units: Vec<Unit>,
    pub(super) numerals: Vec<Numeric>,
    /// Intervals first, since they say more. As with `ids`, only an `Inquiry` may look here.
    pub(super) scales: Vec<Scale>,
    pub(super) speller: OnceLock<Speller>,
    /// How its words begin, if compounds are split.
    pub(super) onsets: OnceLock<FxHashSet<[char; 3]>>,
    pub(super) forms: super::forms::Shared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct WordId(pub u32);

impl WordId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(super) struct Entry {
    pub key: Key,
    pub word: Arc<Word>,
    pub inflects: bool,
    /// How many phrases have it.
    pub uses: u32,
    /// The words that a `word` rule lets it stand for.
    pub stands_for: SmallVec<[WordId; 2]>,
    pub is_filler: bool,
    /// Its full stop ends no sentence.
    pub is_abbreviation: bool,
    /// It is declared with a hyphen before it, as "-itis" is, and so ends compounds whatever their first part.
    pub is_ending: bool,
}

#[derive(Clone, Copy, Debug)]
struct Anchored {
    phrase: u32,
    /// Its next rarest word. Most texts lack it, so the phrase itself need not be looked at.
    partner: WordId,
}

#[derive(Debug)]
pub(super) struct Stored {
    pub words: SmallVec<[WordId; 4]>,
    pub head: usize,
    pub anchor: usize,
    pub reorderable: bool,
    pub punctuated: bool,
    pub source: Source,
    /// A word of any kind may stand after an "of" or a "the" in it: "absence of the left kidney".
    pub is_loose: bool,
    pub sense: Sense,
}

/// Where a phrase is from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Name,
    Synonym,
    /// It is a synonym whose words name a term above its own too.
    Shared,
    /// It is a label without its filler.
    Shortened,
    /// A `word` rule made it.
    Reworded,
}

impl Stored {
    /// Of the phrases that fit a text, the least weak wins: the OBO label with the fewest words `changed` for others,
    /// and then a name, since a synonym is evidence only for its very words.
    pub fn weakness(&self, changed: usize) -> usize {
        match self.source {
            Source::Reworded => usize::MAX,
            _ if !self.is_loose => 0,
            Source::Name => 2 * changed,
            Source::Synonym if changed == 0 => 0,
            Source::Synonym | Source::Shared | Source::Shortened => 2 * changed + 1,
        }
    }
}

/// The numbers are indices into the lexicon's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Concept(ConceptId),
    Preposition(u32),
    Conjunction,
    Filler,
    Unit(u32),
    Numeral(u32),
    Bound(Bound),
    Cue(CueId, CueRole),
}

impl Lexicon {
    /// This thread asks for the rules, and may compile them, while another reads the ontology.
    pub fn new<'a>(ontology: &Ontology, rules: impl FnOnce() -> &'a Rules, language: Language) -> Self {
        let mut lexicon = None;
        let rules = rayon::in_place_scope(|scope| {
            scope.spawn(|_| lexicon = Some(Self::of_concepts(ontology, language)));
            rules()
        });
        lexicon.expect("the scope has waited for it").with_rules(ontology, rules)
    }

    fn of_concepts(ontology: &Ontology, language: Language) -> Self {
        let mut lexicon = Self {
            language,
            words: Vec::new(),
            ids: FxHashMap::default(),
            phrases: Vec::new(),
            senses: Lists::default(),
            anchored: Lists::default(),
            screen: Arc::default(),
            prepositions: Vec::new(),
            kinds: ontology.ids().map(|id| ontology[id].kind()).collect(),
            has_obo_terms: ontology.ids().any(|id| ontology[id].kind() == Kind::Term),
            concepts: ontology.ids().map(|id| (id, ontology[id].key())).collect(),
            neutral: ontology.ids().map(|id| ontology[id].has(Flag::Neutral)).collect(),
            units: Vec::new(),
            numerals: Vec::new(),
            scales: Vec::new(),
            speller: OnceLock::new(),
            onsets: OnceLock::new(),
            forms: Default::default(),
        };
        let labels = ontology
            .ids()
            .filter(|&id| ontology[id].is_term())
            .flat_map(|id| ontology[id].labels().map(move |label| (id, label)));
        let labels: Vec<(ConceptId, &Label)> = labels.collect();
        labels.par_iter().with_min_len(512).for_each(|(_, label)| _ = label.phrase(language));
        lexicon.phrases.reserve(labels.len());
        labels.iter().for_each(|&(id, label)| lexicon.add(label.phrase(language), Sense::Concept(id)));
        for (at, _) in labels.iter().enumerate().skip(1).filter(|&(at, label)| label.0 == labels[at - 1].0) {
            lexicon.phrases[at].source = Source::Synonym;
        }
        rewording::yield_to_ancestors(&mut lexicon, ontology);
        for (_, label) in labels.iter().filter(|(_, label)| label.text.starts_with('-')) {
            if let [word] = &label.phrase(language).words[..] {
                let id = lexicon.intern(word);
                lexicon.words[id.0 as usize].is_ending = true;
            }
        }
        lexicon
    }

    fn with_rules(mut self, ontology: &Ontology, rules: &Rules) -> Self {
        self.screen = Arc::clone(&rules.screen);
        for (id, cue) in (0..).map(CueId).zip(&rules.cues) {
            cue.phrases.iter().for_each(|(role, label)| self.add(label.phrase(self.language), Sense::Cue(id, *role)));
        }
        let units = self.add_words(rules);
        self.add_scales(ontology, units);
        super::denied::fused(&self, rules).into_iter().for_each(|(phrase, sense)| self.add(phrase, sense));
        self.add_rewordings(rules);
        self.anchor();
        self
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub(super) fn entry(&self, id: WordId) -> &Entry {
        &self.words[id.index()]
    }

    /// The name by which the unit of a numeric concept is reported.
    pub fn unit_of(&self, concept: ConceptId) -> Option<&Arc<str>> {
        self.scales.iter().find(|scale| scale.concept == concept)?.unit.as_ref().map(|unit| &unit.name)
    }

    pub(super) fn kind(&self, sense: Sense) -> Option<Kind> {
        if let Sense::Concept(concept) = sense { Some(self.kinds[concept.index()]) } else { None }
    }

    /// The word is a finding on its own.
    pub(super) fn is_finding(&self, word: WordId) -> bool {
        self.senses(word).filter_map(|sense| self.kind(sense)).any(|kind| Kind::FINDINGS.contains(kind))
    }

    pub(super) fn is_cue(&self, word: WordId) -> bool {
        self.senses(word).any(|sense| matches!(sense, Sense::Cue(_, CueRole::Before | CueRole::After)))
    }

    /// Starts to load all that the word may be, so that the processor waits for many words at once.
    pub(super) fn prefetch(&self, word: WordId) {
        self.senses.prefetch(word);
        self.anchored.prefetch(word);
    }

    /// What the word means on its own.
    pub(super) fn senses(&self, word: WordId) -> impl Iterator<Item = Sense> {
        self.senses.of(word).iter().copied()
    }

    /// The longer phrases whose rarest word it is, and whose next rarest `is_there`.
    pub(super) fn anchored(&self, word: WordId, is_there: impl Fn(WordId) -> bool) -> impl Iterator<Item = &Stored> {
        let anchored = self.anchored.of(word).iter().filter(move |it| is_there(it.partner));
        anchored.map(|it| &self.phrases[it.phrase as usize])
    }

    pub(super) fn intern(&mut self, word: &PhraseWord) -> WordId {
        *self.ids.entry(word.key).or_insert_with(|| {
            self.words.push(Entry {
                key: word.key,
                word: Arc::clone(&word.word),
                inflects: word.inflects,
                uses: 0,
                stands_for: SmallVec::new(),
                is_filler: false,
                is_abbreviation: false,
                is_ending: false,
            });
            WordId(self.words.len() as u32 - 1)
        })
    }

    fn add(&mut self, phrase: &Phrase, sense: Sense) {
        let mut words = SmallVec::<[WordId; 4]>::new();
        phrase.words.iter().for_each(|word| words.push(self.intern(word)));
        words.iter().for_each(|word| self.words[word.index()].uses += 1);
        if let (Sense::Filler, [word]) = (sense, &words[..]) {
            self.words[word.index()].is_filler = true;
        }
        // "иррадиация боли" names a characteristic, but in "боль иррадиирует" the pain is a finding.
        let reorderable = phrase.reorderable && self.kind(sense).is_some_and(|kind| kind != Kind::Characteristic);
        self.phrases.push(Stored {
            words,
            head: phrase.head,
            anchor: 0,
            reorderable,
            punctuated: phrase.punctuated,
            source: Source::Name,
            is_loose: self.kind(sense) == Some(Kind::Term),
            sense,
        });
    }

    /// Gives each spelling of a unit its index.
    fn add_words(&mut self, rules: &Rules) -> FxHashMap<Key, u32> {
        let (mut units, language) = (FxHashMap::default(), self.language);
        for words in &rules.words {
            let phrases = words.phrases.iter().map(|label| label.phrase(language));
            let sense = match &words.function {
                Function::Preposition(key) => {
                    self.prepositions.push(*key);
                    Sense::Preposition(self.prepositions.iter().position(|it| it == key).unwrap_or_default() as u32)
                }
                Function::Conjunction => Sense::Conjunction,
                Function::Filler => Sense::Filler,
                Function::Bound(Bound::Size) => continue,
                Function::Bound(bound) => Sense::Bound(*bound),
                Function::Numeral(numeric) => {
                    self.numerals.push(numeric.clone());
                    Sense::Numeral(self.numerals.len() as u32 - 1)
                }
                Function::Unit => {
                    let unit = *units.entry(words.phrases[0].key).or_insert_with(|| self.add_unit(&words.origin.name));
                    words.phrases.iter().for_each(|label| _ = units.entry(label.key).or_insert(unit));
                    Sense::Unit(unit)
                }
                Function::Phrases => continue,
                Function::Variants | Function::Abbreviation => {
                    let ids: Vec<WordId> = phrases.flat_map(|it| it.words.last()).map(|it| self.intern(it)).collect();
                    for &id in &ids {
                        let entry = &mut self.words[id.index()];
                        match words.function {
                            Function::Variants => entry.stands_for.extend((id != ids[0]).then_some(ids[0])),
                            _ => entry.is_abbreviation = true,
                        }
                    }
                    continue;
                }
            };
            phrases.for_each(|phrase| self.add(phrase, sense));
        }
        let lengths = rules.words.iter().filter(|it| it.function == Function::Bound(Bound::Size));
        for &unit in lengths.flat_map(|it| &it.phrases).filter_map(|label| units.get(&label.key)) {
            self.units[unit as usize].is_length = true;
        }
        units
    }

    fn add_unit(&mut self, name: &str) -> u32 {
        self.units.push(Unit { key: Key::exact(name), name: name.into(), is_length: false });
        self.units.len() as u32 - 1
    }

    fn add_scales(&mut self, ontology: &Ontology, mut units: FxHashMap<Key, u32>) {
        for concept in ontology.ids() {
            let Some(range) = ontology[concept].numeric() else { continue };
            // A unit that no rule lists is found by its own name.
            let unit = range.unit.as_deref().map(|name| {
                *units.entry(Key::of(name)).or_insert_with(|| {
                    let unit = self.add_unit(name);
                    self.add(Label::new(name, Span::default()).phrase(self.language), Sense::Unit(unit));
                    unit
                })
            });
            let unit = unit.map(|unit| self.units[unit as usize].clone());
            self.scales.push(Scale::new(ontology, concept, range, unit));
        }
        self.scales.sort_by_key(|scale| !scale.is_interval);
    }

    fn add_rewordings(&mut self, rules: &Rules) {
        let swaps = rewording::swaps(self, rules);
        self.phrases.extend(rewording::swapped(self, &swaps));
        self.phrases.extend(rewording::without_fillers(self));
    }

    fn anchor(&mut self) {
        let (mut senses, mut anchored) = (Vec::new(), Vec::new());
        for (id, phrase) in (0..).zip(&mut self.phrases) {
            let rarest = |except| {
                (0..phrase.words.len())
                    .filter(|&at| Some(at) != except)
                    .min_by_key(|&at| self.words[phrase.words[at].index()].uses)
            };
            let Some(anchor) = rarest(None) else { continue };
            let partner = rarest(Some(anchor)).map(|at| phrase.words[at]);
            phrase.anchor = anchor;
            match partner {
                Some(partner) => anchored.push((phrase.words[anchor], Anchored { phrase: id, partner })),
                None => senses.push((phrase.words[anchor], phrase.sense)),
            }
        }
        self.senses = Lists::new(self.words.len(), &senses);
        self.anchored = Lists::new(self.words.len(), &anchored);
    }
}
