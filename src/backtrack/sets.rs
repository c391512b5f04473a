//! Give every line a number, and keep the numbers of the taken lines in three hash sets.
//!
//! Down a diagonal, row and column both grow, so `row - col` stays the same. Down an
//! anti-diagonal, one grows as the other shrinks, so `row + col` does.

use std::collections::HashSet;

use super::skeleton::State;

#[derive(Default)]
pub(super) struct Sets {
    cols: HashSet<usize>,
    sums: HashSet<usize>,
    differences: HashSet<isize>,
}

fn difference(row: usize, col: usize) -> isize {
    row as isize - col as isize
}

impl State for Sets {
    fn new(_n: usize) -> Self {
        Self::default()
    }

    fn is_safe(&self, row: usize, col: usize) -> bool {
        !self.cols.contains(&col)
            && !self.sums.contains(&(row + col))
            && !self.differences.contains(&difference(row, col))
    }

    fn place(&mut self, row: usize, col: usize) {
        self.cols.insert(col);
        self.sums.insert(row + col);
        self.differences.insert(difference(row, col));
    }

    fn remove(&mut self, row: usize, col: usize) {
        self.cols.remove(&col);
        self.sums.remove(&(row + col));
        self.differences.remove(&difference(row, col));
    }
}
