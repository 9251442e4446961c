//! Makes a lexicon of an ontology's labels and the words of its rules.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Anchored, Entry, Lexicon, Sense, Source, Stored, WordId};
use crate::ontology::{ConceptId, Flag, Kind, Label, Ontology};
use crate::rules::{Bound, CueId, Function, Rules};
use crate::syntax::{Key, Span};
use crate::terms::Unit;
use crate::terms::lists::Lists;
use crate::terms::scale::Scale;
use crate::terms::{denied, rewording};
use crate::text::{Language, Phrase, PhraseWord, Word};

impl Lexicon {
    /// This thread asks for the rules, and may compile them, while another reads the ontology.
    pub fn new<'a>(ontology: &Ontology, rules: impl FnOnce() -> &'a Rules, language: Language) -> Self {
        let mut lexicon = None;
        let rules = rayon::in_place_scope(|scope| {
            scope.spawn(|_| lexicon = Some(Self::without_rules(ontology, language)));
            rules()
        });
        lexicon.expect("the scope has waited for it").with_rules(ontology, rules)
    }

    /// The lexicon of the same ontology with other rules.
    pub fn renewed(&self, ontology: &Ontology, rules: &Rules) -> Self {
        let (words, phrases) = (&self.words[..self.of_concepts.0], &self.phrases[..self.of_concepts.1]);
        let mut lexicon = Self { phrases: phrases.to_vec(), ..Self::blank(ontology, self.language) };
        lexicon.ids = words.iter().map(|entry| entry.key).zip((0..).map(WordId)).collect();
        let bare = |it: &Entry| Entry { is_ending: it.is_ending, ..Entry::new(it.key, &it.word, it.inflects) };
        lexicon.words = words.iter().map(bare).collect();
        phrases.iter().flat_map(|phrase| &phrase.words).for_each(|word| lexicon.words[word.index()].uses += 1);
        lexicon.with_rules(ontology, rules)
    }

    fn blank(ontology: &Ontology, language: Language) -> Self {
        Self {
            language,
            words: Vec::new(),
            ids: FxHashMap::default(),
            phrases: Vec::new(),
            of_concepts: (0, 0),
            senses: Lists::default(),
            anchored: Lists::default(),
            companions: Vec::new(),
            screen: Arc::default(),
            prepositions: Vec::new(),
            kinds: ontology.ids().map(|id| ontology[id].kind()).collect(),
            has_obo_terms: ontology.ids().any(|id| ontology[id].kind() == Kind::Term),
            concepts: ontology.ids().map(|id| (id, ontology[id].key())).collect(),
            identities: ontology.ids().map(|id| ontology[id].identity()).collect(),
            neutral: ontology.ids().map(|id| ontology[id].has(Flag::Neutral)).collect(),
            units: Vec::new(),
            numerals: Vec::new(),
            scales: Vec::new(),
            speller: OnceLock::new(),
            onsets: OnceLock::new(),
            forms: Default::default(),
        }
    }

    fn without_rules(ontology: &Ontology, language: Language) -> Self {
        let mut lexicon = Self::blank(ontology, language);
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
            if let Some(word) = label.phrase(language).only_word() {
                let id = lexicon.intern(word);
                lexicon.words[id.0 as usize].is_ending = true;
            }
        }
        lexicon
    }

    fn with_rules(mut self, ontology: &Ontology, rules: &Rules) -> Self {
        self.of_concepts = (self.words.len(), self.phrases.len());
        self.screen = Arc::clone(&rules.screen);
        for (id, cue) in (0..).map(CueId).zip(&rules.cues) {
            cue.phrases.iter().for_each(|(role, label)| self.add(label.phrase(self.language), Sense::Cue(id, *role)));
        }
        let units = self.add_words(rules);
        self.add_scales(ontology, units);
        denied::fused(&self, rules).into_iter().for_each(|(phrase, sense)| self.add(phrase, sense));
        self.add_rewordings(rules);
        self.anchor();
        self.note_companions();
        self
    }

    pub(in crate::terms) fn intern(&mut self, word: &PhraseWord) -> WordId {
        *self.ids.entry(word.key).or_insert_with(|| {
            self.words.push(Entry::new(word.key, &word.word, word.inflects));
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
            needs_filler: false,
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
                Function::Variants => {
                    let mut words = phrases.map(|it| it.only_word());
                    let Some(name) = words.next().flatten().map(|it| self.intern(it)) else { continue };
                    for word in words.flatten() {
                        let id = self.intern(word);
                        self.words[id.index()].stands_for.extend((id != name).then_some(name));
                    }
                    continue;
                }
                Function::Abbreviation => {
                    for word in phrases.flat_map(|it| it.words.last()) {
                        let id = self.intern(word);
                        self.words[id.index()].is_abbreviation = true;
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
        self.units.push(Unit { key: Key::of(name), name: name.into(), is_length: false });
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

    fn note_companions(&mut self) {
        self.companions = vec![0; self.words.len()];
        for phrase in self.phrases.iter().filter(|it| matches!(it.sense, Sense::Concept(_))) {
            let bits = phrase.words.iter().fold(0, |bits, word| bits | word.bit());
            phrase.words.iter().for_each(|word| self.companions[word.index()] |= bits);
        }
    }
}

impl Entry {
    fn new(key: Key, word: &Arc<Word>, inflects: bool) -> Self {
        let (uses, stands_for, is_filler, is_abbreviation, is_ending) = Default::default();
        Self { key, word: Arc::clone(word), inflects, uses, stands_for, is_filler, is_abbreviation, is_ending }
    }
}
