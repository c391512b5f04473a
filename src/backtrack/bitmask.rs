//! Pack the flags into three machine words, and test a whole row at once.
//!
//! Bit `c` of each word says whether column `c` of the current row is attacked along one kind of
//! line. One row down, the diagonals' attacks move one column aside. With a queen on 0,1:
//!
//! ```text
//!          cols      diag1     diag2     open
//! row 1    . x . .   . . x .   x . . .   . . . o
//! row 2    . x . .   . . . x   . . . .   o . o .
//! ```
//!
//! The words turn instead of shifting, so no bit is lost and undoing is turning back. With 64
//! bits and at most 32 rows and columns, a bit that leaves the board never comes round to it.

use super::skeleton::State;
use crate::board::{low_bits, set_bits};

#[derive(Default)]
pub(super) struct Bitmask {
    cols: u64,
    diag1: u64,
    diag2: u64,
}

impl State for Bitmask {
    fn new(_n: usize) -> Self {
        Self::default()
    }

    fn candidates(&self, n: usize, _row: usize) -> impl Iterator<Item = usize> + use<> {
        set_bits(u64::from(low_bits(n)) & !(self.cols | self.diag1 | self.diag2))
    }

    /// The candidates are exactly the safe squares.
    fn is_safe(&self, _row: usize, _col: usize) -> bool {
        true
    }

    fn place(&mut self, _row: usize, col: usize) {
        let queen = 1 << col;
        self.cols |= queen;
        self.diag1 = (self.diag1 | queen).rotate_left(1);
        self.diag2 = (self.diag2 | queen).rotate_right(1);
    }

    fn remove(&mut self, _row: usize, col: usize) {
        let queen = 1 << col;
        self.cols &= !queen;
        self.diag1 = self.diag1.rotate_right(1) & !queen;
        self.diag2 = self.diag2.rotate_left(1) & !queen;
    }
}
