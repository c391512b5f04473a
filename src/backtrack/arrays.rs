//! Give the diagonals flags too. Any square then costs at most three looks.
//!
//! ```text
//! diag1[row - col + n - 1]    diag2[row + col]
//!         3 2 1 0                 0 1 2 3
//!         4 3 2 1                 1 2 3 4
//!         5 4 3 2                 2 3 4 5
//!         6 5 4 3                 3 4 5 6
//! ```

use super::skeleton::State;

pub(super) struct Arrays {
    n: usize,
    cols: Vec<bool>,
    diag1: Vec<bool>,
    diag2: Vec<bool>,
}

impl Arrays {
    fn mark(&mut self, row: usize, col: usize, taken: bool) {
        self.cols[col] = taken;
        self.diag1[row + self.n - 1 - col] = taken;
        self.diag2[row + col] = taken;
    }
}

impl State for Arrays {
    fn new(n: usize) -> Self {
        let diagonals = (2 * n).saturating_sub(1);
        Self { n, cols: vec![false; n], diag1: vec![false; diagonals], diag2: vec![false; diagonals] }
    }

    fn is_safe(&self, row: usize, col: usize) -> bool {
        !self.cols[col] && !self.diag1[row + self.n - 1 - col] && !self.diag2[row + col]
    }

    fn place(&mut self, row: usize, col: usize) {
        self.mark(row, col, true);
    }

    fn remove(&mut self, row: usize, col: usize) {
        self.mark(row, col, false);
    }
}
