//! A random solution in linear time, by greedy placement and swaps, after Sosic and Gu.
//!
//! Every row without a queen is paired with a column without one, so only diagonals can clash.
//!
//! 1. Shuffle the columns. Wherever a pair's square is open, place a queen. Shift the columns that
//!    are left by one row, and pass over them again, until that places no more.
//! 2. A few dozen pairs are left, whatever the size. Each takes the column of a random placed queen,
//!    which must then look for a place itself.
//!
//! The cost of a large board is cache misses. The pairs of one pass do not depend on each other,
//! and no branch depends on the board, so the processor can wait for many misses at once.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::bits::Diagonals;
use super::remainder::free_lines;
use super::{Random, Watch};
use crate::Error;
use crate::board::{Puzzle, Square};

/// Greedy placement ends after this many passes in a row that place nothing.
const IDLE_PASSES: usize = 32;

/// The swaps give up after this many tries, and as many more as there are free rows. The empty
/// board needs some thousand.
const SWAP_TRIES: usize = 20_000;

/// The column of each row's queen, or `None` if this method fails. The puzzle has no obstacle.
pub(super) fn columns(
    puzzle: &Puzzle,
    random: &mut Random,
    watch: &Watch,
) -> Result<Option<Vec<usize>>, Error> {
    let n = puzzle.n();
    let mut board = Board { puzzle, columns: vec![0; n], diagonals: Diagonals::new(n, puzzle.queens()) };
    puzzle.queens().for_each(|queen| board.columns[queen.row] = queen.col);
    let unplaced = board.place_greedily(random, watch)?;
    Ok(board.place_by_swaps(unplaced, random, watch)?.then_some(board.columns))
}

struct Board<'a> {
    puzzle: &'a Puzzle,
    /// Each row's column: that of its queen, or that with which it is paired.
    columns: Vec<usize>,
    diagonals: Diagonals,
}

impl Board<'_> {
    #[inline]
    fn is_open(&self, square: Square) -> bool {
        self.diagonals.spare(square) & !self.puzzle.is_blocked(square)
    }

    /// Returns the rows that are left without a queen, in order.
    fn place_greedily(&mut self, random: &mut Random, watch: &Watch) -> Result<Vec<u32>, Error> {
        let [mut rows, mut cols] = free_lines(self.puzzle);
        shuffle(&mut cols, random, watch)?;
        let mut idle_passes = 0;
        while idle_passes < IDLE_PASSES.min(rows.len()) {
            cols.rotate_left(1);
            let mut left = 0;
            for at in 0..rows.len() {
                watch.check_at(at)?;
                let square = Square::new(rows[at] as usize, cols[at] as usize);
                let is_open = self.is_open(square);
                self.diagonals.toggle_if(square, is_open);
                self.columns[square.row] = square.col;
                (rows[left], cols[left]) = (rows[at], cols[at]);
                left += usize::from(!is_open);
            }
            idle_passes = if left == rows.len() { idle_passes + 1 } else { 0 };
            rows.truncate(left);
            cols.truncate(left);
        }
        Ok(rows)
    }

    /// Returns whether every row got its queen.
    fn place_by_swaps(
        &mut self,
        mut unplaced: Vec<u32>,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<bool, Error> {
        let n = self.puzzle.n();
        let mut tries = 0..SWAP_TRIES + n;
        while let Some(row) = unplaced.pop() {
            let mut in_hand = Square::new(row as usize, self.columns[row as usize]);
            while !self.is_open(in_hand) {
                let Some(tried) = tries.next() else { return Ok(false) };
                watch.check_at(tried)?;
                let row = random.random_range(0..n as u32);
                let other = Square::new(row as usize, self.columns[row as usize]);
                let target = Square::new(in_hand.row, other.col);
                if self.is_open(target)
                    && !self.puzzle.is_fixed(other)
                    && unplaced.binary_search(&row).is_err()
                {
                    self.diagonals.toggle(other);
                    self.diagonals.toggle(target);
                    self.columns.swap(in_hand.row, other.row);
                    in_hand.row = other.row;
                }
            }
            self.diagonals.toggle(in_hand);
        }
        Ok(true)
    }
}

/// Shuffles a piece at a time, because a hundred million items take seconds.
fn shuffle(mut items: &mut [u32], random: &mut Random, watch: &Watch) -> Result<(), Error> {
    while !items.is_empty() {
        watch.check()?;
        (_, items) = items.partial_shuffle(random, 1 << 16);
    }
    Ok(())
}
