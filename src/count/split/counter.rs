//! Counts blocks on all threads, and hands each result to the calling thread as soon as it is known.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::plan::{Block, Family, Plan};
use super::slice::Slice;
use super::tuning::{self, Route};
use super::worker::Worker;
use crate::Error;
use crate::run::{Cancel, Level, Runner};

/// The longest that the calling thread sleeps, and so the longest before it sees a cancel.
const TICK: Duration = Duration::from_millis(50);

/// A block's number, and the solutions that it stands for.
pub(crate) type Subtotal = (usize, u128);

/// What is to become of a block.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    Count,
    /// It was counted before, which shows in the progress.
    Done,
    Skip,
}

/// A count whose options have been checked.
pub(crate) struct Counter<'a> {
    pub(super) plan: &'a Plan,
    pub(super) level: Level,
    pub(super) threads: usize,
    pub(super) route: Route,
    pub(super) runner: &'a Runner,
}

impl<'a> Counter<'a> {
    pub(crate) fn new(plan: &'a Plan, route: Route, runner: &'a Runner) -> Result<Self, Error> {
        Ok(Self { plan, level: runner.simd.level()?, threads: runner.threads()?, route, runner })
    }

    pub(crate) fn total(&self) -> Result<u128, Error> {
        let mut total = 0;
        self.run(&vec![Task::Count; self.plan.block_count()], |subtotals| {
            total += subtotals.iter().map(|&(_, subtotal)| subtotal).sum::<u128>();
            Ok(())
        })?;
        Ok(total)
    }

    /// Does each block's task. Calls `record` with the newly finished blocks, if any, at least once a [`TICK`].
    pub(crate) fn run(
        &self,
        tasks: &[Task],
        mut record: impl FnMut(&[Subtotal]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let cost_of = |wanted: Task| -> f64 {
            let costs = self.plan.families.iter().flat_map(|family| {
                family
                    .blocks()
                    .filter(|block| tasks[block.number] == wanted)
                    .map(|block| tuning::cost(family, &block))
            });
            costs.sum()
        };
        let mut done = cost_of(Task::Done);
        let all = done + cost_of(Task::Count);
        for family in &self.plan.families {
            let blocks: Vec<_> = family.blocks().filter(|block| tasks[block.number] == Task::Count).collect();
            let mut subtotals = Vec::new();
            self.run_family(family, &blocks, |finished| {
                subtotals.clear();
                for (block, subtotal) in finished {
                    subtotals.push((block.number, subtotal));
                    done += tuning::cost(family, block);
                }
                self.runner.report(done / all);
                record(&subtotals)
            })?;
        }
        self.runner.cancel.check()
    }

    fn run_family<'b>(
        &self,
        family: &Family,
        blocks: &'b [Block<'b>],
        mut finish: impl FnMut(&mut dyn Iterator<Item = (&'b Block<'b>, u128)>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if blocks.is_empty() {
            return Ok(());
        }
        let whole = Slice::whole(family, self.route);
        let (taken, stop) = (AtomicUsize::new(0), Cancel::new());
        let work = |results: mpsc::Sender<_>| {
            let _stop = StopOnPanic(&stop);
            let mut worker = Worker::new(self.level, self.route, &stop);
            // The last blocks are the largest. Taking them first keeps all threads busy to the end.
            while let Some(block) = blocks.iter().nth_back(taken.fetch_add(1, Relaxed)) {
                let Ok(subtotal) = worker.count(family, whole.as_ref(), block) else { break };
                let _ = results.send((block, subtotal));
            }
        };
        std::thread::scope(|scope| {
            let _stop = StopOnExit(&stop);
            let (sender, results) = mpsc::channel();
            for (thread, sender) in vec![sender; self.threads.min(blocks.len())].into_iter().enumerate() {
                match std::thread::Builder::new().spawn_scoped(scope, || work(sender)) {
                    Err(error) if thread == 0 => return Err(error.into()),
                    // If the system has no more threads to give, the others do their share.
                    _ => {}
                }
            }
            loop {
                let first = match results.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    first => first.ok(),
                };
                finish(&mut first.into_iter().chain(results.try_iter()))?;
                self.runner.cancel.check()?;
            }
        })
    }
}

/// Stops the workers however the calling thread leaves.
struct StopOnExit<'a>(&'a Cancel);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Stops the other workers if one panics. They would otherwise go on for days before that shows.
struct StopOnPanic<'a>(&'a Cancel);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}
