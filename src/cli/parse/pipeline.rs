//! Spreads records over threads and gathers the results in order, holding only a few batches at a time.

use std::ops::RangeInclusive;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use anyhow::Result;

use crate::cli::records::{Raw, Raws};

/// The first batches are small, so that every thread gets some. They grow until handing them over costs nothing.
const BATCH_BYTES: RangeInclusive<usize> = 32 << 10..=192 << 10;
const BATCH_RECORDS: usize = 1024;

/// How many batches may wait for each thread, and how many of its results for their turn.
const QUEUE: usize = 2;

/// How many records came before, and the records.
type Batch = Result<(u64, Vec<Raw>)>;

/// Each thread does its `work` with a `state` of its own. `gather` gets the results in the order of the input.
pub fn run<S, T: Send>(
    raws: Raws,
    jobs: usize,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64, Vec<Raw>) -> Result<T> + Sync,
    mut gather: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (inlets, queues): (Vec<_>, Vec<_>) = (0..jobs).map(|_| sync_channel::<Batch>(QUEUE)).unzip();
    // It is not waited for: after a failure it may be stuck on a stdin that never ends.
    thread::Builder::new().spawn(move || deal(raws, &inlets))?;
    thread::scope(|scope| {
        let mut outlets = Vec::new();
        for queue in queues {
            let (sender, outlet) = sync_channel(QUEUE);
            let (state, work) = (&state, &work);
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut state = state();
                let mut results =
                    queue.iter().map(|batch| batch.and_then(|(first, raws)| work(&mut state, first, raws)));
                _ = results.try_for_each(|result| sender.send(result));
            })?;
            outlets.push(outlet);
        }
        outlets.iter().cycle().map_while(|outlet| outlet.recv().ok()).try_for_each(|result| gather(result?))
    })
}

/// Deals the batches to the threads in turn, until the input ends or fails, or no one listens.
fn deal(mut raws: Raws, inlets: &[SyncSender<Batch>]) {
    let (mut first, mut dealt, mut failure) = (0, 0, None);
    for inlet in inlets.iter().cycle() {
        if let Some(failure) = failure {
            return drop(inlet.send(Err(failure)));
        }
        let (mut batch, mut bytes, mut full) = (Vec::new(), 0, false);
        let most = (dealt / (8 * inlets.len())).clamp(*BATCH_BYTES.start(), *BATCH_BYTES.end());
        while !full {
            let Some(raw) = raws.next().and_then(|raw| raw.map_err(|error| failure = Some(error)).ok()) else { break };
            bytes += raw.size();
            full = raw.is_last_at_hand || bytes >= most || batch.len() + 1 == BATCH_RECORDS;
            batch.push(raw);
        }
        let count = batch.len() as u64;
        if inlet.send(Ok((first, batch))).is_err() || !full && failure.is_none() {
            return;
        }
        (first, dealt) = (first + count, dealt + bytes);
    }
}
