//! Runs the searches of a puzzle in rounds, on all threads and with one result.
//!
//! In a round every task has a turn of fixed length, and the results are read in the tasks' order.
//! Between rounds the branches fork until the pool is full. Neither the clock nor the number of
//! threads has a say, so the same puzzle always gives the same boards in the same order.
//!
//! Taking turns pays on one thread too: a bad first choice may hide an hour of dead ends, and here
//! it holds up only its own branch. No square is tried twice, so a proof costs no more.

use std::ops::ControlFlow;
use std::sync::Arc;

use rand::SeedableRng;

use super::branch::{Branch, Found, Turn};
use super::matching::rooks_fit;
use super::remainder::Remainder;
use super::repair::Repair;
use super::table::Table;
use super::tally::Tally;
use super::{Random, Watch};
use crate::Error;
use crate::board::{Puzzle, Solution};
use crate::run::in_order;

/// The most branches at one time, and so the most threads that find work.
const MAX_BRANCHES: usize = 256;

/// Queens that a branch places in a turn: half a millisecond's worth, with a table.
const PLACEMENTS: usize = 1 << 14;

/// A listing branch ends its turn when its solutions hold this many queens, to bound the memory.
const LISTED_QUEENS: usize = 1 << 13;

/// Repairs hold a table of diagonals each. Together they stay near this many rows' worth.
const REPAIRED_ROWS: usize = 1 << 22;

fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

enum Task<'a> {
    Search(&'a mut Branch),
    Repair(&'a mut Repair),
}

/// The state of a puzzle's search between rounds.
pub(crate) struct Pool {
    remainder: Arc<Remainder>,
    table: Option<Table>,
    branches: Vec<Branch>,
    repairs: Vec<Repair>,
    /// The fixed queens fill the board, and that solution has not come out yet.
    is_solved_as_given: bool,
    /// The estimated share of the tree that has been searched.
    done: f64,
    watch: Watch,
}

impl Pool {
    /// The search for every solution.
    pub(crate) fn for_all(puzzle: &Puzzle, watch: Watch) -> Result<Self, Error> {
        let mut random = Random::seed_from_u64(0);
        if puzzle.obstacle().is_some() {
            // Nothing is left to search, and nothing has been found.
            return Ok(Self { is_solved_as_given: false, ..Self::new(&Puzzle::new(0), &mut random, watch)? });
        }
        Self::new(puzzle, &mut random, watch)
    }

    /// The puzzle has no obstacle.
    pub(super) fn new(puzzle: &Puzzle, random: &mut Random, watch: Watch) -> Result<Self, Error> {
        let remainder = Remainder::new(puzzle, random, &watch)?;
        let (table, first) = if !rooks_fit(&remainder, &watch)? {
            (None, None)
        } else if let Some(table) = Table::new(&remainder) {
            let first = table.first(&remainder);
            (Some(table), first)
        } else {
            (None, Tally::new(&remainder).tightest())
        };
        Ok(Self {
            is_solved_as_given: remainder.lines() == 0,
            remainder: Arc::new(remainder),
            table,
            branches: first.map(Branch::root).into_iter().collect(),
            repairs: Vec::new(),
            done: 0.0,
            watch,
        })
    }

    /// The columns of the first solution that a branch or a repair finds.
    pub(super) fn first(mut self, random: &mut Random) -> Result<Option<Vec<usize>>, Error> {
        let mut queens = None;
        while queens.is_none() && !self.is_finished() {
            let wanted = self
                .branches
                .len()
                .div_ceil(knob("BPR", 8))
                .min(REPAIRED_ROWS.div_ceil(self.remainder.n.max(1)));
            self.repairs.resize_with(wanted, || Repair::new(&self.remainder, Random::from_rng(random)));
            self.round(Some(1), |found| {
                if found.count == 0 {
                    return ControlFlow::Continue(());
                }
                queens = Some(found.queens);
                ControlFlow::Break(())
            })?;
        }
        Ok(queens.map(|queens| self.remainder.columns(queens.into_iter())))
    }

    /// The number of solutions.
    pub(crate) fn total(mut self) -> Result<u128, Error> {
        let mut total = 0;
        while !self.is_finished() {
            self.round(None, |found| {
                total += u128::from(found.count);
                ControlFlow::Continue(())
            })?;
        }
        Ok(total)
    }

    /// The solutions of one round.
    fn batch(&mut self) -> Result<Batch, Error> {
        let mut batch = Batch { remainder: Arc::clone(&self.remainder), found: Found::default(), taken: 0 };
        let most = LISTED_QUEENS.div_ceil(self.remainder.free_rows().max(1));
        self.round(Some(most as u64), |found| {
            batch.found.count += found.count;
            batch.found.queens.extend(found.queens);
            ControlFlow::Continue(())
        })?;
        Ok(batch)
    }

    fn is_finished(&self) -> bool {
        self.branches.is_empty() && !self.is_solved_as_given
    }

    /// Gives every task a turn, and passes what each found to `take` until that breaks.
    fn round(
        &mut self,
        solutions: Option<u64>,
        mut take: impl FnMut(Found) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if std::mem::take(&mut self.is_solved_as_given) {
            let _ = take(Found { count: 1, queens: Vec::new() });
        }
        let (remainder, table, watch) = (&*self.remainder, &self.table, &self.watch);
        // A turn starts by replaying its path, which must stay a small part of it.
        let turn = Turn { placements: PLACEMENTS.max(4 * remainder.free_rows()), solutions };
        let take_turn = |task: Task| -> Result<Found, Error> {
            let mut found = Found::default();
            match (task, table) {
                (Task::Search(branch), Some(table)) => table.advance(branch, turn, &mut found, watch)?,
                (Task::Search(branch), None) => {
                    branch.advance(Tally::new(remainder), turn, &mut found, watch)?
                }
                (Task::Repair(repair), _) => {
                    let moves = if table.is_some() { knob("MOVES", 1024) } else { 4 * turn.placements };
                    if let Some(queens) = repair.advance(remainder, moves, watch)? {
                        found = Found { count: 1, queens };
                    }
                }
            }
            Ok(found)
        };
        let new_worker = || |task: Task, result: &mut Option<_>| *result = Some(take_turn(task));

        let count = self.repairs.len() + self.branches.len();
        let tasks =
            self.repairs.iter_mut().map(Task::Repair).chain(self.branches.iter_mut().map(Task::Search));
        let end = in_order(watch.threads.min(count), count.max(1), tasks, new_worker, |result| match result
            .take()
            .expect("every turn has a result")
        {
            Ok(found) => take(found).map_break(Ok),
            Err(error) => ControlFlow::Break(Err(error)),
        });
        end.break_value().unwrap_or_else(|| {
            self.regroup();
            Ok(())
        })
    }

    /// Drops the finished branches, and forks those that have the largest parts to give away.
    fn regroup(&mut self) {
        self.branches.retain(|branch| !branch.is_finished());
        self.branches.sort_by_cached_key(|branch| branch.fork_depth().unwrap_or(usize::MAX));
        let room = MAX_BRANCHES - self.branches.len();
        let forks: Vec<_> = self.branches.iter_mut().filter_map(Branch::fork).take(room).collect();
        self.branches.extend(forks);
        self.done = self.done.max(1.0 - self.branches.iter().map(Branch::share_left).sum::<f64>());
        self.watch.runner.report(self.done);
    }
}

/// Lists the solutions, a round at a time. An error is the last item.
impl Iterator for Pool {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.is_finished()).then(|| self.batch().inspect_err(|_| self.branches.clear()))
    }
}

/// The solutions of one round. Each board is written out only when it is asked for.
pub(crate) struct Batch {
    remainder: Arc<Remainder>,
    found: Found,
    taken: usize,
}

impl Iterator for Batch {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.found.count = self.found.count.checked_sub(1)?;
        let queens = &self.found.queens[self.taken..][..self.remainder.free_rows()];
        self.taken += queens.len();
        Some(Solution::new(self.remainder.columns(queens.iter().copied())))
    }
}
