//! The placements of a small board: one queen on each of some rows, none attacking another.
//!
//! A small board is a quarter of the real one, such as its even rows and odd columns, and has at
//! most 16 lines a side. A *cell* is its placements on one set of columns.

use std::cmp::Reverse;

use super::lines::{self, Lines};
use super::planes::Pair;
use crate::board::set_bits;

/// A placement has at most this many queens. No colour has room for more, up to n = 32.
pub(super) const MAX_QUEENS: usize = 12;

/// The diagonals that a placement takes: bit `col - row + 15`, and bit `col + row`. Bit 31 is free.
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    pub(super) diagonals: u32,
    pub(super) anti_diagonals: u32,
}

/// Where the queens stand, four bits each, and the number of their cell in the top 16 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement(u64);

impl Placement {
    /// The column of the queen on `Placements::rows[queen]`, or 0 if there is no such queen.
    #[inline(always)]
    pub(super) fn column(self, queen: usize) -> usize {
        (self.0 >> (4 * queen)) as usize % 16
    }

    /// The columns of the first eight queens, two by two.
    #[inline(always)]
    pub(super) fn pairs(self) -> [Pair; 4] {
        (self.0 as u32).to_le_bytes().map(Pair::new)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        (self.0 >> (4 * MAX_QUEENS)) as usize
    }
}

/// The placements on one set of rows.
pub(super) struct Placements {
    /// The row of each queen, from the outermost to the most central.
    pub(super) rows: Vec<usize>,
    /// Sorted by the last queen's column, then by the one before, and so on.
    pub(super) all: Vec<(Placement, Key)>,
    /// In order of cells, cell `c` would be `starts[c]..starts[c + 1]`.
    pub(super) starts: Vec<usize>,
}

impl Placements {
    /// Each placement with its position if they were in order of cells, cell `c` from `starts[c]` on.
    pub(super) fn positions(&self, starts: &[usize]) -> impl Iterator<Item = (usize, Placement, Key)> {
        let mut next = starts.to_vec();
        self.all.iter().map(move |&(placement, key)| {
            next[placement.cell()] += 1;
            (next[placement.cell()] - 1, placement, key)
        })
    }

    /// The `starts` with each cell's length rounded up to a multiple of `step`.
    pub(super) fn padded_starts(&self, step: usize) -> Vec<usize> {
        starts(self.starts.windows(2).map(|cell| (cell[1] - cell[0]).next_multiple_of(step)))
    }
}

/// Some numbered sets of columns, all of one size.
pub(super) struct Cells {
    /// The [`lines::spread`] of each cell's columns.
    pub(super) spreads: Vec<i64>,
    /// Indexed by a set of columns: those that it may gain and still grow into a cell.
    may_gain: Vec<Lines>,
    /// Indexed by a cell's columns.
    numbers: Vec<u16>,
}

impl Cells {
    /// Cells among the even (`parity` 0) or the odd (1) columns of an n x n board.
    /// The idle ones get no placements.
    pub(super) fn new(n: usize, parity: usize, sets: &[Lines], is_idle: impl Fn(usize) -> bool) -> Self {
        let subsets = 1 << lines::halves(n)[parity];
        let (mut may_gain, mut numbers) = (vec![0; subsets], vec![u16::MAX; subsets]);
        for (number, &set) in sets.iter().enumerate().filter(|&(number, _)| !is_idle(number)) {
            numbers[usize::from(set)] = number as u16;
        }
        for set in (0..subsets).rev() {
            if may_gain[set] != 0 || numbers[set] != u16::MAX {
                set_bits(set as u64).for_each(|col| may_gain[set ^ 1 << col] |= 1 << col);
            }
        }
        let spreads = sets.iter().map(|&set| lines::spread(lines::weave(set, 0) << parity, n)).collect();
        Self { spreads, may_gain, numbers }
    }

    /// Finds the placements on `rows`, which are as many as a cell has columns.
    pub(super) fn placements(&self, rows: Lines) -> Placements {
        let mut rows: Vec<_> = set_bits(rows).collect();
        assert!(rows.len() <= MAX_QUEENS);
        let (sum, count) = (rows.iter().sum::<usize>(), rows.len());
        rows.sort_by_key(|row| Reverse((row * count).abs_diff(sum)));

        let mut all = Vec::new();
        self.extend(&rows, 0, 0, Key::default(), &mut all);
        let mut lengths = vec![0; self.spreads.len()];
        all.iter().for_each(|(placement, _)| lengths[placement.cell()] += 1);
        Placements { rows, all, starts: starts(lengths.into_iter()) }
    }

    /// Plain backtracking, from the last of `rows` to the first.
    fn extend(&self, rows: &[usize], taken: usize, columns: u64, key: Key, all: &mut Vec<(Placement, Key)>) {
        let Some((&row, rest)) = rows.split_last() else {
            return all.push((Placement(u64::from(self.numbers[taken]) << (4 * MAX_QUEENS) | columns), key));
        };
        let attacked = key.diagonals >> (15 - row) | key.anti_diagonals >> row;
        for col in set_bits(u32::from(self.may_gain[taken]) & !attacked) {
            let key = Key {
                diagonals: key.diagonals | 1 << (col + 15 - row),
                anti_diagonals: key.anti_diagonals | 1 << (col + row),
            };
            self.extend(rest, taken | 1 << col, columns << 4 | col as u64, key, all);
        }
    }
}

fn starts(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let ends = lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    std::iter::once(0).chain(ends).collect()
}
