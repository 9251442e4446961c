//! The samples of a snapshot, parsed when they are first asked for. Like [`Snapshot::model`], none of this may first be
//! asked for from rayon.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::Snapshot;
use super::memory::{LEAST_SHARE, Linking, Memory};
use super::parsed::Parsed;
use super::snapshot::Lazy;
use crate::extract::{Analysis, Summary};
use crate::parser::Parser;
use crate::syntax::{FileId, Sample};

#[derive(Clone, Debug)]
pub(super) struct Parses {
    by_file: Arc<[Lazy<OfFile>]>,
    /// Set once every file has been searched, so that two threads that need it don't both do the work.
    searched: Lazy<()>,
    pub linking: Linking,
    /// Shared by all snapshots that come of one another. It changes how soon an analysis is there, and never what it is.
    memory: Arc<Mutex<Arc<Memory>>>,
}

#[derive(Debug, Default)]
struct OfFile {
    parsed: Vec<Arc<Parsed>>,
    /// Each is set once all of `parsed` have that part.
    analyzed: OnceLock<()>,
    summarized: OnceLock<()>,
}

impl Parses {
    pub fn new(files: usize) -> Self {
        let (searched, linking, memory) = Default::default();
        Self { by_file: (0..files).map(|_| Lazy::default()).collect(), searched, linking, memory }
    }

    pub fn forget(&mut self, is_stale: impl Fn(FileId) -> bool) {
        let files = (0..).map(FileId).zip(Arc::make_mut(&mut self.by_file));
        files.filter(|(file, _)| is_stale(*file)).for_each(|(_, parses)| *parses = Lazy::default());
        self.searched = Lazy::default();
    }
}

impl Snapshot {
    /// The samples of a file, each with its analysis.
    pub fn samples(&self, id: FileId) -> impl Iterator<Item = (&Sample, &Analysis)> {
        self.parts(id, |file| &file.analyzed, Parsed::analysis)
    }

    /// The same with their summaries. After an edit, these are there far sooner.
    pub fn summaries(&self, id: FileId) -> impl Iterator<Item = (&Sample, &Summary)> {
        self.parts(id, |file| &file.summarized, Parsed::summary)
    }

    /// The analysis of one of its samples.
    pub fn analysis(&self, sample: &Sample) -> &Analysis {
        let id = sample.place.file;
        let index = self.file(id).samples.partition_point(|it| it.place < sample.place);
        self.searched(id).parsed[index].analysis(&mut Parser::new(self.model()), &sample.text)
    }

    fn parts<'a, T: 'a>(
        &'a self,
        id: FileId,
        done: fn(&OfFile) -> &OnceLock<()>,
        part: for<'p> fn(&'p Parsed, &mut Parser, &str) -> &'p T,
    ) -> impl Iterator<Item = (&'a Sample, &'a T)> {
        let samples = &self.file(id).samples;
        let parts = (!samples.is_empty()).then(|| {
            let (file, model) = (self.searched(id), self.model());
            done(file).get_or_init(|| {
                let all = file.parsed.par_iter().zip(samples).with_min_len(LEAST_SHARE);
                all.for_each_init(|| Parser::new(model), |parser, (it, sample)| _ = part(it, parser, &sample.text));
            });
            let mut parser = Parser::new(model);
            samples.iter().zip(&file.parsed).map(move |(sample, it)| (sample, part(it, &mut parser, &sample.text)))
        });
        parts.into_iter().flatten()
    }

    fn searched(&self, id: FileId) -> &OfFile {
        let file = &self.parses.by_file[id.0 as usize];
        if file.get().is_none() {
            self.parses.searched.get_or_init(|| self.search());
        }
        file.wait()
    }

    /// The samples of every file at once, so that each thread looks a word up only once.
    fn search(&self) {
        let (model, Parses { by_file, linking, memory, .. }) = (self.model(), &self.parses);
        let pending: Vec<_> = self.files().zip(by_file.iter()).filter(|(_, done)| done.get().is_none()).collect();
        let wanted: Vec<&str> = pending.iter().flat_map(|(file, _)| &file.samples).map(|it| &*it.text).collect();
        let memory = || memory.lock().unwrap_or_else(PoisonError::into_inner);
        let texts: Vec<&str> = self.files().flat_map(|file| &file.samples).map(|sample| &*sample.text).collect();
        let earlier = Arc::clone(&memory());
        let mut kept = earlier.kept(model, linking, &texts);
        let mut parsed = kept.search(model, &wanted).into_iter();
        *memory() = Arc::new(kept);
        for (file, done) in &pending {
            // A snapshot that shares the file may have been quicker, with the same result.
            _ = done.set(OfFile { parsed: parsed.by_ref().take(file.samples.len()).collect(), ..OfFile::default() });
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::project::{Config, Format, Input, Snapshot};
    use crate::syntax::LineEdit;
    use crate::text::Language;

    const PROJECT: &str = "\
values Body
  value Knee
  value Hip
values Sides
  value Left
group Complaints
  characteristic Site
    required
    use Body
  characteristic Trigger
    value Rest
  characteristic Score
    number 0..10
  symptom Pain = ache
    symptom Gonalgia
      implies Knee
  symptom Swelling
  symptom Sleep
    neutral
    normal Sound
symptom Nausea
join side
  head Body/*
  part Sides/*
attach near
  head Complaints/Pain
  tail Complaints/*/Site/*
  tail-word hip
  via in
attach site
  head Complaints/*
  tail Complaints/*/Site/*
  via in
  order after
  reach clause
attach trigger
  head Complaints/Pain
  tail-kind unknown
  as Trigger
  via with
conjunction and
filler the
cue hedge
  status possible
  before reportedly
extract paired
  makes paired
  match a:<Complaints/Pain/*> \"and\" b:finding
> swelling and ache in the left knee
> pain in the hip with jogging
> in the knee, swelling
> swelling, today, in the hip
> gonalgia and nausea
> reportedly nausea
> sound sleep
> sleep
> pain 7
> nausea
";

    fn project(text: &str) -> Snapshot {
        let input = Input::new("a.onto".into(), Format::Onto, text);
        Snapshot::with_config(Config::new(Language::English, Some(Vec::new())), vec![input])
    }

    fn edited(old: &Snapshot, text: &str) -> Snapshot {
        let (file, text) = (old.own_files().next().unwrap(), text.into());
        let edit = LineEdit::between(&file.text, &text);
        old.edited(file.id, text, &edit)
    }

    fn summaries(snapshot: &Snapshot) -> Vec<&crate::extract::Summary> {
        snapshot.summaries(snapshot.own_files().next().unwrap().id).map(|(_, summary)| summary).collect()
    }

    #[test]
    fn a_summary_outlives_the_edits_of_other_concepts_and_rules() {
        let old = project(PROJECT);
        let redone = |from: &str, to: &str| {
            let (before, new) = (summaries(&old), edited(&old, &PROJECT.replace(from, to)));
            let redone = before.into_iter().zip(summaries(&new)).positions(|(old, new)| !std::ptr::eq(old, new));
            let redone = redone.collect_vec();
            summaries(&edited(&new, PROJECT));
            redone
        };
        assert_eq!(redone("  value Hip\n", "  value Toe\n  value Hip\n"), [0; 0]);
        assert_eq!(redone("  symptom Swelling\n", "  symptom Rash\n  symptom Swelling\n"), [0; 0]);
        assert_eq!(redone("order after", "order afte"), [0, 1, 2, 3]);
    }

    #[test]
    fn summaries_are_those_of_a_fresh_start_after_an_edit_of_any_line() {
        let (lines, mut snapshot) = (PROJECT.lines().collect_vec(), project(PROJECT));
        for (at, line) in lines.iter().enumerate().take_while(|(_, line)| !line.starts_with('>')) {
            let last_word = line.rfind(' ').map_or("", |at| &line[..at]);
            for new in ["", &format!("{line}x"), &format!("{last_word} Rest"), &format!("  {line}"), line.trim_start()]
            {
                summaries(&snapshot);
                let text = [&lines[..at], &[new], &lines[at + 1..]].concat().join("\n");
                snapshot = edited(&snapshot, &text);
                assert_eq!(summaries(&snapshot), summaries(&project(&text)), "`{line}` as `{new}`");
                snapshot = edited(&snapshot, PROJECT);
            }
        }
    }
}
