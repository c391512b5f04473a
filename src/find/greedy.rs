//! A random solution in linear time, by greedy placement and swaps, after Sosic and Gu.
//!
//! Every row without a queen is paired with a column without one, so only diagonals can clash.
//!
//! 1. Shuffle the columns. Wherever a pair's square is open, place a queen. Shift the columns that
//!    are left by one row, and pass over them again, until that places no more.
//! 2. A few dozen pairs are left, whatever the size. Each takes the column of a random placed queen,
//!    which must then look for a place itself.
//!
//! The cost of a large board is cache misses. So the work goes in runs: a first loop only looks
//! at the diagonals, which lets the processor wait for many misses at once, and a second acts.

use std::ops::Range;

use rand::RngExt;

use super::bits::Diagonals;
use super::remainder::free_lines;
use super::{Random, Watch};
use crate::Error;
use crate::board::{Puzzle, Square};

/// Greedy placement ends after this many passes in a row that place nothing.
const IDLE_PASSES: usize = 32;

/// The swaps give up after this many tries for each free row. The empty board needs some thousand
/// tries in all, and a huge one with 99% of its queens fixed some million.
const TRIES_PER_ROW: usize = 200;

/// The tries end within a few seconds on any board.
const MAX_TRIES: usize = 100_000_000;

/// Pairs per run. What the first loop touches must stay in the nearest cache.
const RUN: usize = 128;

/// The column of each row's queen, or `None` if this method fails. The puzzle has no obstacle.
pub(super) fn columns(
    puzzle: &Puzzle,
    random: &mut Random,
    watch: &Watch,
) -> Result<Option<Vec<usize>>, Error> {
    let [rows, cols] = free_lines(puzzle);
    let diagonals = Diagonals::new(puzzle.n(), puzzle.queens());
    let mut pairs = Pairs { puzzle, unplaced: rows.len(), rows, cols, diagonals };
    shuffle(&mut pairs.cols, random, watch)?;
    pairs.place_greedily(watch)?;
    pairs.place_by_swaps(random, watch)?;
    Ok((pairs.unplaced == 0).then(|| {
        let mut columns = vec![0; puzzle.n()];
        let placed = (0..pairs.rows.len()).map(|at| pairs.square(at, at));
        puzzle.queens().chain(placed).for_each(|queen| columns[queen.row] = queen.col);
        columns
    }))
}

/// The rows and columns without a fixed queen, paired by their index.
struct Pairs<'a> {
    puzzle: &'a Puzzle,
    rows: Vec<u32>,
    cols: Vec<u32>,
    /// The pairs from this index on have their queens.
    unplaced: usize,
    diagonals: Diagonals,
}

impl Pairs<'_> {
    /// Where the row of one pair crosses the column of another.
    #[inline]
    fn square(&self, row_of: usize, col_of: usize) -> Square {
        Square::new(self.rows[row_of] as usize, self.cols[col_of] as usize)
    }

    #[inline]
    fn is_open(&self, square: Square) -> bool {
        self.diagonals.spare(square) && !self.puzzle.is_blocked(square)
    }

    fn place_greedily(&mut self, watch: &Watch) -> Result<(), Error> {
        let mut idle_passes = 0;
        while idle_passes < IDLE_PASSES.min(self.unplaced) {
            let before = self.unplaced;
            self.cols[..before].rotate_left(1);
            for (step, start) in (0..before).step_by(RUN).rev().enumerate() {
                watch.check_at(step)?;
                self.place_run(start..before.min(start + RUN));
            }
            idle_passes = if self.unplaced == before { idle_passes + 1 } else { 0 };
        }
        Ok(())
    }

    /// Places the queens of a run whose squares are open. The pairs above it have had their pass.
    fn place_run(&mut self, run: Range<usize>) {
        let (mut spared, mut count) = ([false; RUN], 0);
        for (at, spared) in run.clone().zip(&mut spared) {
            *spared = self.diagonals.spare(self.square(at, at));
        }
        // Gathering them without a branch saves a misprediction for each third pair.
        let mut hopeful = [0; RUN];
        for (at, spared) in run.zip(spared) {
            hopeful[count] = at;
            count += usize::from(spared);
        }
        for &at in hopeful[..count].iter().rev() {
            // A queen of this same run may have come in the way.
            if self.is_open(self.square(at, at)) {
                self.diagonals.toggle(self.square(at, at));
                self.unplaced -= 1;
                self.rows.swap(at, self.unplaced);
                self.cols.swap(at, self.unplaced);
            }
        }
    }

    /// Goes on until every pair has its queen, or the tries are spent.
    fn place_by_swaps(&mut self, random: &mut Random, watch: &Watch) -> Result<(), Error> {
        let pairs = self.rows.len();
        for tried in 0..pairs.saturating_mul(TRIES_PER_ROW).min(MAX_TRIES) {
            watch.check_at(tried)?;
            let Some(last) = self.unplaced.checked_sub(1) else { break };
            if self.is_open(self.square(last, last)) {
                self.diagonals.toggle(self.square(last, last));
                self.unplaced = last;
            } else if self.unplaced < pairs {
                let other = random.random_range(self.unplaced as u32..pairs as u32) as usize;
                if self.is_open(self.square(last, other)) {
                    self.diagonals.toggle(self.square(other, other));
                    self.diagonals.toggle(self.square(last, other));
                    self.rows.swap(last, other);
                }
            }
        }
        Ok(())
    }
}

/// The shuffle of Fisher and Yates, which draws the numbers for a run before it swaps.
fn shuffle(items: &mut [u32], random: &mut Random, watch: &Watch) -> Result<(), Error> {
    for (step, start) in (0..items.len()).step_by(RUN).enumerate() {
        watch.check_at(step)?;
        let (run, mut others) = (start..items.len().min(start + RUN), [0; RUN]);
        run.clone().zip(&mut others).for_each(|(at, other)| *other = random.random_range(0..=at as u32));
        run.zip(others).for_each(|(at, other)| items.swap(at, other as usize));
    }
    Ok(())
}
