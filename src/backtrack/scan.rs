//! Keep the board itself, and look along the three lines that lead up from a square.
//!
//! The rows below are still empty, and so is the square's own row.

use super::skeleton::State;

pub(super) struct Scan {
    grid: Vec<Vec<char>>,
}

impl State for Scan {
    fn new(n: usize) -> Self {
        Self { grid: vec![vec!['.'; n]; n] }
    }

    fn is_safe(&self, row: usize, col: usize) -> bool {
        let n = self.grid.len();
        let column = (0..row).rev().map(|above| (above, col));
        let up_left = (0..row).rev().zip((0..col).rev());
        let up_right = (0..row).rev().zip(col + 1..n);
        column.chain(up_left).chain(up_right).all(|(row, col)| self.grid[row][col] != 'Q')
    }

    fn place(&mut self, row: usize, col: usize) {
        self.grid[row][col] = 'Q';
    }

    fn remove(&mut self, row: usize, col: usize) {
        self.grid[row][col] = '.';
    }
}
