//! Spreads records over threads and gathers the results in order, holding only a few batches at a time.
//!
//! Each thread reads, works and gathers for itself, so that a batch and its result stay in the cache of one core.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::cli::records::{Raw, Raws};

/// The output of a far larger batch would push the lexicon out of the cache.
const BATCH_BYTES: usize = 12 << 10;
const BATCH_RECORDS: usize = 256;

/// How many results may wait for their turn, for each thread.
const QUEUE: usize = 16;

/// Where the results go, in the order of the input.
pub trait Sink: Send + 'static {
    type Result: Default + Send;

    /// It leaves `result` empty, to be filled again.
    fn gather(&mut self, result: &mut Self::Result) -> Result<()>;
}

/// Each thread gets a function from `worker`, which it calls with how many records came before a batch, the batch, and
/// the result to fill.
pub fn run<S: Sink, W>(raws: Raws, jobs: usize, sink: S, worker: impl Fn() -> W) -> Result<S>
where
    W: FnMut(u64, &[Raw], &mut S::Result) -> Result<()> + Send + 'static,
{
    let pipeline = Arc::new(Pipeline {
        input: Mutex::new(Input { raws: Some(raws), batches: 0, records: 0 }),
        output: Mutex::new(Output { sink: Some(sink), turn: 0, waiting: BTreeMap::new(), spare: Vec::new() }),
        moved_on: Condvar::new(),
        queue: QUEUE * jobs,
    });
    let (sender, endings) = mpsc::channel();
    // They are not joined: after a failure one may be stuck on a stdin that never ends.
    let spawn = |_| {
        let (pipeline, sender, work) = (Arc::clone(&pipeline), sender.clone(), worker());
        let serve = move || catch_unwind(AssertUnwindSafe(|| pipeline.serve(work)));
        let end = move || sender.send(serve().unwrap_or_else(|_| Err(anyhow!("a bug in ontolens; please report it"))));
        thread::Builder::new().spawn(end).map(drop).context("can't start a thread")
    };
    let ending = (0..jobs).try_for_each(spawn).and_then(|()| endings.iter().take(jobs).collect::<Result<()>>());
    let sink = lock(&pipeline.output).sink.take();
    ending.map(|()| sink.expect("only a failure takes it"))
}

struct Pipeline<S: Sink> {
    input: Mutex<Input>,
    output: Mutex<Output<S>>,
    /// Wakes the threads that are `queue` batches ahead of the turn.
    moved_on: Condvar,
    queue: usize,
}

struct Input {
    /// `None` once it has ended or failed.
    raws: Option<Raws>,
    /// How many have been dealt.
    batches: u64,
    records: u64,
}

struct Output<S: Sink> {
    /// `None` once the run is over.
    sink: Option<S>,
    /// The number of the batch that is to be gathered next.
    turn: u64,
    /// Each with the failure that comes after it, if one does.
    waiting: BTreeMap<u64, (S::Result, Result<()>)>,
    spare: Vec<S::Result>,
}

impl<S: Sink> Pipeline<S> {
    fn serve(&self, mut work: impl FnMut(u64, &[Raw], &mut S::Result) -> Result<()>) -> Result<()> {
        let (mut batch, mut result) = (Vec::new(), S::Result::default());
        loop {
            batch.clear();
            let Some((number, first, read)) = lock(&self.input).deal(&mut batch) else { return Ok(()) };
            let outcome = work(first, &batch, &mut result).and(read);
            let is_ahead = |output: &mut Output<S>| number - output.turn >= self.queue as u64;
            let output = self.moved_on.wait_while(lock(&self.output), is_ahead);
            result = output.unwrap_or_else(PoisonError::into_inner).hand_in(number, result, outcome)?;
            self.moved_on.notify_all();
        }
    }
}

impl Input {
    /// Fills a batch, and gives its number, how many records came before it, and the failure that ended it.
    fn deal(&mut self, batch: &mut Vec<Raw>) -> Option<(u64, u64, Result<()>)> {
        let (mut raws, mut bytes) = (self.raws.take()?, 0);
        let read = loop {
            let raw = match raws.next() {
                Some(Ok(raw)) => batch.push_mut(raw),
                ending => break ending.transpose().map(drop),
            };
            bytes += raw.size();
            if raw.is_last_at_hand || bytes >= BATCH_BYTES || batch.len() == BATCH_RECORDS {
                self.raws = Some(raws);
                break Ok(());
            }
        };
        let dealt = (self.batches, self.records, read);
        (self.batches, self.records) = (self.batches + 1, self.records + batch.len() as u64);
        Some(dealt)
    }
}

impl<S: Sink> Output<S> {
    /// Gathers all results whose turn has come, and gives an empty one: this one, unless it has to wait.
    fn hand_in(&mut self, number: u64, result: S::Result, outcome: Result<()>) -> Result<S::Result> {
        let (sink, mut own) = (self.sink.as_mut().context("the run is over")?, None);
        self.waiting.insert(number, (result, outcome));
        while let Some((mut result, outcome)) = self.waiting.remove(&self.turn) {
            sink.gather(&mut result).and(outcome)?;
            if self.turn == number {
                own = Some(result)
            } else {
                self.spare.push(result)
            }
            self.turn += 1;
        }
        Ok(own.or_else(|| self.spare.pop()).unwrap_or_default())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Sink for mpsc::Sender<u64> {
        type Result = Vec<u64>;

        fn gather(&mut self, result: &mut Vec<u64>) -> Result<()> {
            Ok(result.drain(..).try_for_each(|it| self.send(it))?)
        }
    }

    const RECORDS: u64 = 200 * BATCH_RECORDS as u64;

    fn records() -> impl Iterator<Item = Result<Raw>> {
        (0..RECORDS).map(|line| Ok(Raw::literal("", line)))
    }

    fn count(first: u64, batch: &[Raw], result: &mut Vec<u64>) -> Result<()> {
        result.extend((first..).take(batch.len()));
        Ok(())
    }

    #[test]
    fn all_before_a_failure_of_the_input_is_gathered_in_order() {
        let (sink, gathered) = mpsc::channel();
        let raws = records().chain([Err(anyhow!("unreadable"))]).chain(records());
        assert_eq!(run(Box::new(raws), 5, sink, || count).unwrap_err().to_string(), "unreadable");
        assert!(gathered.iter().eq(0..RECORDS));
    }

    #[test]
    fn a_failure_does_not_wait_for_more_input() {
        let (_open, stdin) = mpsc::channel();
        let (sink, _) = mpsc::channel();
        assert!(run(Box::new(records().take(BATCH_RECORDS).chain(stdin)), 2, sink, || count).is_err());
    }

    #[test]
    fn a_panic_ends_the_run() {
        let (sink, _gathered) = mpsc::channel();
        let work = |first, _: &[Raw], _: &mut Vec<u64>| if first == 0 { panic!("a bug") } else { Ok(()) };
        assert!(run(Box::new(records()), 3, sink, || work).is_err());
    }
}
