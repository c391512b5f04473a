//! Keep only each queen's column, and compare a square with every earlier queen.
//!
//! Two squares share a diagonal when they are as many rows apart as columns.

use super::skeleton::State;

pub(super) struct Pairwise {
    /// `queens[row] = col`, for the rows filled so far.
    queens: Vec<usize>,
}

impl State for Pairwise {
    fn new(n: usize) -> Self {
        Self { queens: Vec::with_capacity(n) }
    }

    fn is_safe(&self, row: usize, col: usize) -> bool {
        self.queens
            .iter()
            .enumerate()
            .all(|(queen_row, &queen_col)| queen_col != col && queen_col.abs_diff(col) != row - queen_row)
    }

    fn place(&mut self, _row: usize, col: usize) {
        self.queens.push(col);
    }

    fn remove(&mut self, _row: usize, _col: usize) {
        self.queens.pop();
    }
}
