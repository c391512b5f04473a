//! Faulty solvers, run to see whether they would print what a list holds.
//!
//! A few wrong boards can look like a missing test by chance. A list with just as many boards, and
//! as many attacks of each kind, as the faulty solver's cannot.

use super::clashes::{Clashes, Reach, lines};

/// No list of a faulty solver is complete above this size.
const MAX_N: usize = 16;

/// A replay gives up after this many placements for each board of the list, and a few more.
const STEPS_PER_BOARD: u64 = 200;

#[derive(Clone, Copy)]
pub(super) enum Solver {
    /// Tests the column, the diagonal and the anti-diagonal this far back.
    Testing([Reach; 3]),
    /// Marks a queen's lines on a map of booleans, and wipes them when she is lifted.
    AttackMap(Marks),
}

/// The part of the map that a queen marks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    RowsBelow,
    OtherRows,
    AllRows,
}

impl Solver {
    /// Whether this solver's list for `n` has the same figures as `given`.
    pub(super) fn prints(self, n: usize, given: &Clashes) -> bool {
        let steps_left = (given.boards + 100).saturating_mul(STEPS_PER_BOARD);
        let mut replay =
            Replay { solver: self, n, given, steps_left, found: Clashes::default(), attacked: [0; MAX_N] };
        n <= MAX_N && replay.search(&mut Vec::new()).is_some() && replay.found.matches(given)
    }
}

struct Replay<'a> {
    solver: Solver,
    n: usize,
    given: &'a Clashes,
    steps_left: u64,
    found: Clashes,
    /// The attack map, a mask for each row.
    attacked: [u32; MAX_N],
}

impl Replay<'_> {
    /// `None` as soon as the lists cannot be the same.
    fn search(&mut self, queens: &mut Vec<u32>) -> Option<()> {
        let row = queens.len();
        if row == self.n {
            self.found.add(queens);
            return (self.found.boards <= self.given.boards).then_some(());
        }
        for col in 0..self.n as u32 {
            if self.allows(queens, col) {
                self.steps_left = self.steps_left.checked_sub(1)?;
                queens.push(col);
                self.mark(row, col, |mask, attack| mask | attack);
                self.search(queens)?;
                self.mark(row, col, |mask, attack| mask & !attack);
                queens.pop();
            }
        }
        Some(())
    }

    fn allows(&self, queens: &[u32], col: u32) -> bool {
        let row = queens.len();
        let Solver::Testing(reach) = self.solver else { return self.attacked[row] >> col & 1 == 0 };
        queens.iter().enumerate().all(|(other_row, &other_col)| {
            let needed = if other_row + 1 == row { Reach::RowAbove } else { Reach::AllRows };
            (0..3).all(|kind| {
                reach[kind] < needed || lines(row, col)[kind] != lines(other_row, other_col)[kind]
            })
        })
    }

    fn mark(&mut self, row: usize, col: u32, change: impl Fn(u32, u32) -> u32) {
        let Solver::AttackMap(marks) = self.solver else { return };
        let queen = 1 << col;
        let first = if marks == Marks::RowsBelow { row + 1 } else { 0 };
        for (other, mask) in self.attacked[..self.n].iter_mut().enumerate().skip(first) {
            let distance = other.abs_diff(row);
            let whole_row = distance == 0 && marks == Marks::AllRows;
            *mask = change(*mask, if whole_row { !0 } else { queen | queen << distance | queen >> distance });
        }
    }
}
