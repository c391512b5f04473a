//! Add a flag per column. A taken column then costs one look, and only the diagonals are still
//! compared with every earlier queen.

use super::skeleton::State;

pub(super) struct ColumnFlags {
    /// `queens[row] = col`, for the rows filled so far.
    queens: Vec<usize>,
    cols: Vec<bool>,
}

impl State for ColumnFlags {
    fn new(n: usize) -> Self {
        Self { queens: Vec::with_capacity(n), cols: vec![false; n] }
    }

    fn is_safe(&self, row: usize, col: usize) -> bool {
        !self.cols[col]
            && self
                .queens
                .iter()
                .enumerate()
                .all(|(queen_row, &queen_col)| queen_col.abs_diff(col) != row - queen_row)
    }

    fn place(&mut self, _row: usize, col: usize) {
        self.queens.push(col);
        self.cols[col] = true;
    }

    fn remove(&mut self, _row: usize, col: usize) {
        self.queens.pop();
        self.cols[col] = false;
    }
}
