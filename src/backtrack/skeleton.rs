//! The search that all six plain methods share: choose, recurse, undo.
//!
//! Every row needs exactly one queen, so the search fills the rows from the top. When it works on
//! a row, the state holds one queen in each row above it, and none of them attacks another.

use super::Method;
use super::{
    arrays::Arrays, bitmask::Bitmask, columns::ColumnFlags, pairwise::Pairwise, scan::Scan, sets::Sets,
};
use crate::board::{Columns, Region};

/// What a method remembers about the queens placed so far.
pub(super) trait State {
    /// An empty n x n board.
    fn new(n: usize) -> Self;

    /// The columns of `row` that are worth testing, from left to right.
    fn candidates(&self, n: usize, _row: usize) -> impl Iterator<Item = usize> + use<Self> {
        0..n
    }

    /// Whether no queen in the rows above attacks this square.
    fn is_safe(&self, row: usize, col: usize) -> bool;

    fn place(&mut self, row: usize, col: usize);

    /// Undoes `place` exactly.
    fn remove(&mut self, row: usize, col: usize);
}

/// Passes every solution within `region` to `found`, sorted by columns. `method` is a plain one.
pub(crate) fn for_each_solution(method: Method, region: &Region, found: impl FnMut(&Columns)) {
    match method {
        Method::Scan => Walk::<Scan, _>::new(region, found).fill(0),
        Method::Sets => Walk::<Sets, _>::new(region, found).fill(0),
        Method::Pairwise => Walk::<Pairwise, _>::new(region, found).fill(0),
        Method::Columns => Walk::<ColumnFlags, _>::new(region, found).fill(0),
        Method::Arrays => Walk::<Arrays, _>::new(region, found).fill(0),
        Method::Bitmask => Walk::<Bitmask, _>::new(region, found).fill(0),
        Method::Vector | Method::Split => unreachable!("{method} has an engine of its own"),
    }
}

struct Walk<'a, S, Found> {
    allowed: &'a [u32],
    state: S,
    chosen: Columns,
    found: Found,
}

impl<'a, S: State, Found: FnMut(&Columns)> Walk<'a, S, Found> {
    fn new(region: &'a Region, found: Found) -> Self {
        Self { allowed: region.rows(), state: S::new(region.n()), chosen: Columns::default(), found }
    }

    /// Finds every way to fill `row` and the rows below it.
    fn fill(&mut self, row: usize) {
        let n = self.allowed.len();
        if row == n {
            return (self.found)(&self.chosen);
        }
        for col in self.state.candidates(n, row) {
            if self.allowed[row] & (1 << col) != 0 && self.state.is_safe(row, col) {
                self.chosen[row] = col as u8;
                self.state.place(row, col); // choose
                self.fill(row + 1); // recurse
                self.state.remove(row, col); // undo
            }
        }
    }
}
