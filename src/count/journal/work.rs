//! Counts the blocks that a journal lacks, or counts some of those that it has again.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::line::Header;
use super::writer::Writer;
use super::{Journal, Place, Shard, random};
use crate::Error;
use crate::count::split::{Counter, PLAN_VERSION, Route, Task};
use crate::run::Runner;

impl Journal {
    /// Counts and records the missing blocks of `shard`. `n` is the journal's own, if it has one.
    pub(crate) fn resume(&mut self, n: usize, shard: Shard, runner: &Runner) -> Result<(), Error> {
        if self.n.is_none() {
            self.start(n)?;
        }
        let task = |(block, record): (usize, &Option<_>)| match record {
            _ if Shard::of_block(block, shard.parts()) != shard => Task::Skip,
            Some(_) => Task::Done,
            None => Task::Count,
        };
        let tasks: Vec<_> = self.records.iter().enumerate().map(task).collect();
        let counter = Counter::new(&self.plan, Route::Fastest, runner)?;
        // An empty folder gets a header in any case, so that a merge learns what is being counted.
        if !tasks.contains(&Task::Count) && !self.runs_by_parts.is_empty() {
            return Ok(());
        }

        let mut writer =
            Writer::create(&self.folder, Header { n, plan: PLAN_VERSION, blocks: tasks.len(), shard })?;
        let mut place = Place { file: self.files.len(), line: 1 };
        self.files.push(writer.path.clone());
        *self.runs_by_parts.entry(shard.parts()).or_default() += 1;
        let end = counter.run(&tasks, |subtotals| {
            writer.append(subtotals)?;
            for &(block, subtotal) in subtotals {
                place.line += 1;
                self.records[block] = Some((subtotal, place));
            }
            Ok(())
        });
        writer.sync().and(end)
    }

    /// Counts up to `blocks` random ones of the recorded blocks with the other kernels, and
    /// returns how many it took.
    pub(crate) fn recount(&self, blocks: usize, runner: &Runner) -> Result<usize, Error> {
        let recorded = (0..self.blocks()).filter(|&block| self.records[block].is_some());
        let chosen =
            recorded.sample(&mut Xoshiro256PlusPlus::seed_from_u64(random()), blocks.min(self.blocks()));
        let mut tasks = vec![Task::Skip; self.blocks()];
        chosen.iter().for_each(|&block| tasks[block] = Task::Count);

        Counter::new(&self.plan, Route::Other, runner)?.run(&tasks, |subtotals| {
            subtotals.iter().try_for_each(|&(block, again)| match self.records[block] {
                Some((first, place)) if first != again => Err(self
                    .refusal(place, format_args!("block {block} is {first} here, but {again} in a recount"))),
                _ => Ok(()),
            })
        })?;
        Ok(chosen.len())
    }
}
