//! Rules, compiled against the ontology. A broken rule is reported and left out, and the rest keep working.

pub mod alphabet;
mod attach;
mod chunk;
mod cue;
pub mod extract;
mod fields;
mod index;
mod matches;
pub mod pattern;
mod repair;
mod section;
mod words;

use std::sync::{Arc, OnceLock};

pub use alphabet::ChunkKind;
pub use attach::{Action, End, Preposition, Rule, Via};
pub use chunk::{ChunkPattern, ChunkRule, Role};
pub use cue::{Cue, CueRole, Status};
pub use fields::{Reach, Sharing, Side};
pub use index::{Fit, RuleSet};
use itertools::Itertools;
pub use matches::Library;
pub use repair::{Bracket, Piece, RepairRule};
use rustc_hash::{FxHashMap, FxHashSet};
pub use section::{Section, SectionId};
pub use words::{Bound, Function, Words};

use crate::ontology::{ConceptId, Label, Matches, Ontology, Pattern, PatternId};
use crate::syntax::{Diagnostic, Digest, Key, Keyword, Name, Node, Outline, Place, Target};
use crate::text::{Language, german};

/// An `attach` or a `join` rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RuleId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CueId(pub u32);

/// The statements of one file.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub outline: &'a Outline,
    /// It comes from a pack that the project extends. The project may replace its rules.
    pub inherited: bool,
}

#[derive(Debug)]
pub struct Rules {
    /// In the order in which they are written, which is the order in which they are tried.
    pub links: Vec<Rule>,
    pub vias: index::Vias,
    pub cues: Vec<Cue>,
    pub words: Vec<Words>,
    /// In the order of their levels.
    pub chunks: Vec<ChunkRule>,
    pub repairs: Vec<RepairRule>,
    pub sections: Vec<Section>,
    pub extracts: Vec<extract::ExtractRule>,
    /// One of `extracts` has a `branch`.
    pub has_branches: bool,
    pub screen: Arc<extract::Screen>,
    /// The patterns of all rules, matched against the ontology.
    pub matches: Arc<Matches>,
    /// Where each pattern is written.
    pub pattern_places: Vec<Place>,
    pub problems: Vec<Diagnostic>,
    /// What all but the `attach` and `join` rules and the lists of words say.
    pub gist: Key,
    /// How many patterns the `attach` and `join` rules have. They come first.
    link_patterns: u32,
    fits: Vec<Fit>,
    /// For each pattern, whether it matches each concept.
    matched: Vec<OnceLock<Vec<bool>>>,
    /// Folded as German is.
    abbreviations: FxHashSet<String>,
}

/// A rule's name and where it is written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub name: Box<str>,
    pub place: Place,
    /// It stands for its keyword and its name. Unlike its number and its place, it outlives the edits of other rules.
    pub identity: Key,
}

impl Origin {
    fn of(node: Node) -> Option<Self> {
        node.name().map(|name| Self::at(node, name))
    }

    fn at(node: Node, name: &Name) -> Self {
        let identity = Digest::of((name.key, node.keyword())).key();
        Self { name: name.text.clone(), place: node.place(&name.columns), identity }
    }
}

impl Rules {
    /// Inherited sources come first. `earlier` are other rules for the same ontology, whose paths may be the same.
    pub fn compile(sources: &[Source], ontology: &Ontology, language: Language, earlier: Option<&Self>) -> Self {
        let mut compiler =
            Compiler { language, patterns: Vec::new(), places: Vec::new(), words: Vec::new(), problems: Vec::new() };
        let blocks = compiler.blocks(sources);
        let of =
            |wanted: fn(Keyword) -> bool| blocks.iter().copied().filter(move |it| it.keyword().is_some_and(wanted));
        of(Keyword::is_words).for_each(|node| compiler.read_words(node));
        let links: Vec<Rule> = of(Keyword::is_link).filter_map(|node| compiler.rule(node)).collect();
        let link_patterns = compiler.patterns.len() as u32;
        let gist = Digest::of_all(of(|it| !it.is_words() && !it.is_link()).map(Node::gist));
        let for_chunks = compiler.library(of(|it| matches!(it, Keyword::Chunk | Keyword::Repair)), Keyword::Chunk);
        let for_extracts = compiler.library(of(|it| matches!(it, Keyword::Extract | Keyword::Cue)), Keyword::Extract);
        // Those have gathered the last paths, which another thread matches while this one compiles the rest.
        let (patterns, mut index) = (std::mem::take(&mut compiler.patterns), None);
        let (chunks, repairs, mut extracts, mut cues) = rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let known = earlier.map(|it| &it.matches).filter(|it| it.are_of(&patterns)).cloned();
                let matches = known.unwrap_or_else(|| Arc::new(Matches::new(ontology, patterns)));
                index = Some((index::fits(ontology, &links, &matches), matches));
            });
            let names = alphabet::Names(for_chunks);
            let chunks = of(|it| it == Keyword::Chunk).filter_map(|node| compiler.chunk_rule(node, &names));
            let chunks = chunks.sorted_by_key(|rule| rule.level).collect();
            let repairs = of(|it| it == Keyword::Repair).filter_map(|it| compiler.repair_rule(it, &names)).collect();
            let names = extract::Names::for_extracts(for_extracts, language, of(|it| it == Keyword::Extract));
            let extracts = compiler.extract_rules(of(|it| it == Keyword::Extract), &names);
            let names = names.for_cues(of(|it| it == Keyword::Cue));
            let cues = of(|it| it == Keyword::Cue).filter_map(|node| compiler.cue(node, &names)).collect_vec();
            (chunks, repairs, extracts, cues)
        });
        let (fits, matches) = index.expect("the scope has waited for them");
        let sections = of(|it| it == Keyword::Section).filter_map(|node| compiler.section(node)).collect();
        let screen = Arc::new(extract::Screen::new(&mut extracts, &mut cues, ontology, &matches));
        let Compiler { places: pattern_places, words, problems, .. } = compiler;
        let matched = pattern_places.iter().map(|_| OnceLock::new()).collect();
        let abbreviations = words.iter().filter(|it| it.function == Function::Abbreviation).flat_map(|it| &it.phrases);
        let abbreviations = abbreviations.map(|it| german::fold(it.text.trim_end_matches('.'))).collect();
        Self {
            vias: index::Vias::new(&links),
            has_branches: extracts.iter().any(|rule| !rule.branches.is_empty()),
            links,
            cues,
            words,
            chunks,
            repairs,
            sections,
            extracts,
            screen,
            matches,
            pattern_places,
            problems,
            gist,
            link_patterns,
            fits,
            matched,
            abbreviations,
        }
    }

    /// Whether a pattern matches a concept, by any path.
    pub fn is_match(&self, pattern: PatternId, concept: ConceptId) -> bool {
        let matched = self.matched[pattern.0 as usize].get_or_init(|| {
            let mut matched = vec![false; self.fits.len()];
            self.matches.matched(pattern).for_each(|it| matched[it.index()] = true);
            matched
        });
        matched[concept.index()]
    }

    /// The paths that stand inside `match` and `branch` lines.
    pub fn inner_patterns(&self) -> impl Iterator<Item = PatternId> + use<> {
        (self.link_patterns..self.pattern_places.len() as u32).map(PatternId)
    }

    /// Some rule is compiled otherwise for a concept that has this name than for one that has another.
    pub fn may_spell(&self, name: Key) -> bool {
        let spells = |id| match self.matches.pattern(PatternId(id)) {
            Pattern::Glob(path) => path.segments.iter().any(|segment| segment.key() == Some(name)),
            Pattern::Regex(_) => true,
        };
        (0..self.pattern_places.len() as u32).any(spells)
            || self.links.iter().flat_map(|rule| &rule.filed_as).any(|label| label.key == name)
    }

    /// Whether a folded German word keeps the full stop after it.
    pub fn is_abbreviation(&self, word: &str) -> bool {
        self.abbreviations.contains(word)
    }

    /// The first section that a folded word names, or with `in_compounds` ends in the name of.
    pub fn section_named(&self, word: &str, in_compounds: bool) -> Option<SectionId> {
        let first = |in_compounds| self.sections.iter().position(|section| section.is_named(word, in_compounds));
        first(false).or_else(|| in_compounds.then(|| first(true))?).map(|index| SectionId(index as u32))
    }

    pub fn ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.links.len() as u32).map(RuleId)
    }

    pub fn prefetch(&self, concept: ConceptId) {
        prefetch_index::prefetch_index(&self.fits, concept.index());
        prefetch_index::prefetch_index(std::slice::from_ref(&self.fit(concept).holders), 0);
        self.screen.prefetch(concept);
    }

    pub fn fit(&self, concept: ConceptId) -> &Fit {
        &self.fits[concept.index()]
    }
}

impl std::ops::Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.links[id.0 as usize]
    }
}

impl std::ops::Index<SectionId> for Rules {
    type Output = Section;

    fn index(&self, id: SectionId) -> &Section {
        &self.sections[id.0 as usize]
    }
}

impl std::ops::Index<CueId> for Rules {
    type Output = Cue;

    fn index(&self, id: CueId) -> &Cue {
        &self.cues[id.0 as usize]
    }
}

/// What the readers of all kinds of rule share.
struct Compiler {
    language: Language,
    patterns: Vec<Pattern>,
    places: Vec<Place>,
    words: Vec<Words>,
    problems: Vec<Diagnostic>,
}

impl Compiler {
    /// The rules in force. One that replaces an inherited rule takes its place in the order.
    fn blocks<'a>(&mut self, sources: &[Source<'a>]) -> Vec<Node<'a>> {
        let mut blocks: Vec<Node> = Vec::new();
        let mut named: FxHashMap<(Keyword, Key), (usize, bool)> = FxHashMap::default();
        for source in sources {
            for node in source.outline.roots() {
                let (Some(keyword), Some(name)) = (node.keyword().filter(|it| it.is_rule()), node.name()) else {
                    continue;
                };
                match named.get_mut(&(keyword, name.key)) {
                    Some((at, inherited)) if *inherited && !source.inherited => {
                        (blocks[*at], *inherited) = (node, false)
                    }
                    // Lists of words add up.
                    Some(_) if keyword.is_words() => blocks.push(node),
                    Some(&mut (at, _)) => {
                        let message = format!("there is already a rule `{}`", name.text);
                        let duplicate = Diagnostic::new("duplicate-rule", node.place(&name.columns), message);
                        self.problems.push(duplicate.with_related(blocks[at].whole(), "first written here"));
                    }
                    None => {
                        named.insert((keyword, name.key), (blocks.len(), source.inherited));
                        blocks.push(node);
                    }
                }
            }
        }
        blocks
    }

    fn pattern(&mut self, node: Node, target: &Target) -> Option<PatternId> {
        let place = node.place(&target.columns());
        let pattern = match target {
            Target::Path(path) => Pattern::Glob(path.clone()),
            Target::Regex(source) => Pattern::regex(&source.text)
                .map_err(|cause| self.invalid(place, format!("this regular expression can't be used: {cause}")))
                .ok()?,
        };
        self.patterns.push(pattern);
        self.places.push(place);
        Some(PatternId(self.patterns.len() as u32 - 1))
    }

    fn invalid(&mut self, place: Place, message: impl Into<String>) {
        self.problems.push(Diagnostic::new("invalid-rule", place, message));
    }
}

/// The items of a field, each with the line that it is on.
fn labels(field: Node<'_>, language: Language) -> impl Iterator<Item = Label> {
    field.list().iter().map(move |name| Label::recurring(name, field.line, language))
}
