//! Min-conflicts repair, for puzzles that are too tight for greedy placement.
//!
//! No two queens on the board ever attack each other. A move picks a random empty line, puts a
//! queen on the square where that evicts the least, and lifts the queens that attack her.
//!
//! Counting evictions alone would circle among the same few queens. So a line grows heavier each
//! time that it has to be filled, and a move evicts the least weight: the lines that are hard to
//! fill come to keep their queens, and the easy ones give way.

use rand::RngExt;

use super::bits::diagonals_of;
use super::remainder::{Crossing, Remainder};
use super::{Random, Watch};
use crate::Error;

/// A queen is known by the line of her row. Line numbers fit a `u16`, and none is this large.
const NOBODY: u16 = u16::MAX;

pub(super) struct Repair {
    /// For each line, the line that crosses it under its queen.
    partners: Vec<u16>,
    /// For each diagonal, its queen.
    on_diagonal: Vec<u16>,
    /// The lines without a queen.
    empty: Vec<usize>,
    weights: Vec<u64>,
    random: Random,
}

impl Repair {
    /// Starts with no queen placed. Every line has an open square.
    pub(super) fn new(remainder: &Remainder, random: Random) -> Self {
        Self {
            partners: vec![NOBODY; remainder.lines()],
            on_diagonal: vec![NOBODY; 4 * remainder.n],
            empty: (0..remainder.lines()).collect(),
            weights: vec![1; remainder.lines()],
            random,
        }
    }

    /// Makes up to `moves` moves, and returns the queens if that fills the board.
    pub(super) fn advance(
        &mut self,
        remainder: &Remainder,
        moves: usize,
        watch: &Watch,
    ) -> Result<Option<Vec<Crossing>>, Error> {
        for made in 0..moves {
            watch.check_at(made)?;
            if self.empty.is_empty() {
                let rows = self.partners[..remainder.free_rows()].iter().enumerate();
                return Ok(Some(rows.map(|(row, &col)| [row, col.into()]).collect()));
            }
            let line = self.empty[self.random.random_range(0..self.empty.len() as u32) as usize];
            let queen = self.cheapest_square(remainder, line);
            for row in self.attackers(remainder, queen).into_iter().filter(|&row| row != NOBODY) {
                self.lift(remainder, row.into());
            }
            self.place(remainder, queen);
            self.weights[line] += 1;
        }
        Ok(None)
    }

    /// Chance breaks a tie.
    fn cheapest_square(&mut self, remainder: &Remainder, line: usize) -> Crossing {
        let cheapest = remainder.open(line).iter().min_by_key(|&other| {
            let evicted = self.attackers(remainder, [line, other]).into_iter().filter(|&row| row != NOBODY);
            let lines = evicted.flat_map(|row| [row, self.partners[usize::from(row)]]);
            (lines.map(|line| self.weights[usize::from(line)]).sum::<u64>(), self.random.random::<u32>())
        });
        [line, cheapest.expect("every line has an open square")]
    }

    /// The queens that attack a square of an empty line. They differ, since two lines meet only once.
    fn attackers(&self, remainder: &Remainder, square @ [_, other]: Crossing) -> [u16; 3] {
        let [rising, falling] = diagonals_of(remainder.n, remainder.square(square));
        let partner = self.partners[other];
        let on_other = if partner == NOBODY { NOBODY } else { partner.min(other as u16) };
        [on_other, self.on_diagonal[rising], self.on_diagonal[falling]]
    }

    fn place(&mut self, remainder: &Remainder, queen @ [one, other]: Crossing) {
        (self.partners[one], self.partners[other]) = (other as u16, one as u16);
        self.mark_diagonals(remainder, queen, one.min(other) as u16);
        self.empty.retain(|line| !queen.contains(line));
    }

    fn lift(&mut self, remainder: &Remainder, row: usize) {
        let col = self.partners[row].into();
        (self.partners[row], self.partners[col]) = (NOBODY, NOBODY);
        self.mark_diagonals(remainder, [row, col], NOBODY);
        self.empty.extend([row, col]);
    }

    fn mark_diagonals(&mut self, remainder: &Remainder, square: Crossing, queen: u16) {
        for diagonal in diagonals_of(remainder.n, remainder.square(square)) {
            self.on_diagonal[diagonal] = queen;
        }
    }
}
