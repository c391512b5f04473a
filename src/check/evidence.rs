//! The shapes of a list's invalid boards, as counts, so that the boards need not be kept.

use std::collections::{BTreeMap, BTreeSet};

use super::clashes::{self, Clashes};
use crate::board::{Grid, Puzzle, Square};

/// Larger boards leave no evidence: no one lists them with a first solver.
const MAX_N: usize = clashes::MAX_N;

#[derive(Default)]
pub(super) struct Evidence {
    /// Boards with one queen in each row, and boards with one in each column, transposed.
    pub(super) clashes: [Clashes; 2],
    first: Option<Grid>,
    /// Boards equal to the first invalid one.
    pub(super) like_first: u64,
    pub(super) without_queens: u64,
    /// Boards whose rows are all the same, with several queens.
    pub(super) rows_alike: u64,
    /// Boards that lack only the queen of their top, bottom, left or right line.
    pub(super) one_short: [u64; 4],
    /// Boards with more than n queens, and one at least in every row and column.
    pub(super) crowded: u64,
    fullest: BTreeSet<Square>,
    /// Whether some crowded board is neither part of the fullest so far, nor holds all of it.
    pub(super) queens_come_and_go: bool,
    /// The heights above n that boards have.
    pub(super) too_tall: BTreeSet<usize>,
    /// How many solutions there are of each other size.
    pub(super) other_sizes: BTreeMap<usize, u64>,
}

impl Evidence {
    pub(super) fn add(&mut self, grid: &Grid, n: usize) {
        if n > MAX_N {
            return;
        }
        // A list of columns that is never shortened grows far beyond the board.
        if grid.n() > n && self.too_tall.len() < 1 << 20 {
            self.too_tall.insert(grid.n());
        }
        if grid.n() > MAX_N {
            return;
        }
        let queens: Vec<_> = grid.queens().collect();
        self.like_first += u64::from(self.first.get_or_insert_with(|| grid.clone()) == grid);
        self.without_queens += u64::from(queens.is_empty());
        if grid.n() != n && grid.fault(&Puzzle::new(grid.n())).is_none() {
            *self.other_sizes.entry(grid.n()).or_default() += 1;
        }
        if grid.n() > n || queens.iter().any(|queen| queen.row >= n || queen.col >= n) {
            return;
        }
        self.add_one_short(&queens, n);
        if grid.n() == n && grid.is_square() {
            self.add_square(grid, &queens);
        }
    }

    fn add_one_short(&mut self, queens: &[Square], n: usize) {
        let edges: [fn(Square, usize) -> bool; 4] = [
            |queen, _| queen.row == 0,
            |queen, n| queen.row == n - 1,
            |queen, _| queen.col == 0,
            |queen, n| queen.col == n - 1,
        ];
        // In a list of columns, the last row may still have the 0 that it started with.
        let unset = |queen: &Square| queens.len() == n && *queen == Square::new(n - 1, 0);
        let placed = queens.split_last().filter(|(last, _)| unset(last)).map_or(queens, |(_, rest)| rest);
        let peaceful = |(index, queen): (usize, &Square)| {
            placed[..index].iter().all(|other| other.line_to(*queen).is_none())
        };
        if placed.len() + 1 == n && placed.iter().enumerate().all(peaceful) {
            for (count, on_edge) in self.one_short.iter_mut().zip(edges) {
                *count += u64::from(!placed.iter().any(|&queen| on_edge(queen, n)));
            }
        }
    }

    fn add_square(&mut self, grid: &Grid, queens: &[Square]) {
        let n = grid.n();
        if queens.len() == n {
            for (clashes, view) in self.clashes.iter_mut().zip([grid, &grid.transposed()]) {
                view.columns().inspect(|columns| clashes.add(columns));
            }
        }
        if queens.len() <= n {
            return;
        }
        let mut rows = vec![0_u64; n];
        queens.iter().for_each(|queen| rows[queen.row] |= 1 << queen.col);
        self.rows_alike += u64::from(rows.iter().all(|&row| row == rows[0]));
        let columns_in_use = rows.iter().fold(0, |all, row| all | row).count_ones() as usize;
        if columns_in_use == n && !rows.contains(&0) {
            self.crowded += 1;
            let (before, shared) =
                (self.fullest.len(), queens.iter().filter(|queen| self.fullest.contains(queen)).count());
            self.queens_come_and_go |= shared < before.min(queens.len());
            self.fullest.extend(queens);
        }
    }

    /// The most queens on one crowded board, if each holds those before it.
    pub(super) fn most_queens(&self) -> usize {
        self.fullest.len()
    }
}

/// Which edges of an odd board have their queen in the middle, as bits: top, bottom, left, right.
pub(super) fn middle_edges(columns: &[u32]) -> u8 {
    let (n, middle) = (columns.len(), columns.len() / 2);
    if n % 2 == 0 {
        return 0;
    }
    let tests = [(0, middle), (n - 1, middle), (middle, 0), (middle, n - 1)];
    (0..).zip(tests).map(|(edge, (row, col))| u8::from(columns[row] as usize == col) << edge).sum()
}
