//! Entries of a table that equal others, and are copied instead of counted. For even n only.
//!
//! Reflect one colour's queens in a column. They keep their rows and their colour, and still do not
//! attack each other, so two sets of columns have the same entry. Two reflections keep most queens
//! on the board:
//!
//! ```text
//! column        0 1 2 3 4 5 6 7
//! goes to       6 5 4 3 2 1 0 -     if the last column is free; that depends on the odd cell alone
//! or to         - 7 6 5 4 3 2 1     if the first column is free; that depends on the even cell alone
//! ```
//!
//! So an odd cell without the last column has a *twin*, and so has an even cell without the first.
//! One of every two twins is *idle*: it gets no placements. That shortens each list by about a
//! quarter, and spares the kernels nearly half of all pairs.

use std::collections::HashMap;

use super::lines::{self, EVEN, Lines, ODD, reverse};
use super::table::Table;

/// For one colour of a slice.
#[derive(Default)]
pub(super) struct Twins {
    /// The twin of each idle cell.
    of_idle: [Vec<Option<usize>>; 2],
    /// What each cell turns into when a cell of the other side turns into its twin.
    reversed: [Vec<usize>; 2],
}

/// The position of an entry of an idle cell, and that of the counted entry which equals it.
pub(super) type Copies = Vec<[u32; 2]>;

impl Twins {
    /// There are none unless `sets` holds the images of all its members.
    pub(super) fn new(n: usize, sets: [&[Lines]; 2]) -> Self {
        let of_side = |side: usize| -> Option<(Vec<_>, Vec<_>)> {
            let numbers: HashMap<_, _> = sets[side].iter().map(|&set| u32::from(set)).zip(0..).collect();
            // The twin nearer to the middle is counted, since more of its entries are known to be zero.
            let order = |cell: usize| (lines::spread(lines::weave(sets[side][cell], 0) << side, n), cell);
            let images = sets[side].iter().enumerate().map(|(cell, &set)| {
                let reversed = reverse(set.into(), n / 2);
                let has_twin = if side == EVEN { set & 1 == 0 } else { reversed & 1 == 0 };
                let twin = match side {
                    _ if !has_twin => cell,
                    EVEN => *numbers.get(&(reversed << 1))?,
                    _ => *numbers.get(&(reversed >> 1))?,
                };
                Some(((order(twin) < order(cell)).then_some(twin), *numbers.get(&reversed)?))
            });
            images.collect()
        };
        match (n % 2, of_side(EVEN), of_side(ODD)) {
            (0, Some(even), Some(odd)) => Self { of_idle: [even.0, odd.0], reversed: [even.1, odd.1] },
            _ => Self::default(),
        }
    }

    pub(super) fn is_idle(&self, side: usize, cell: usize) -> bool {
        self.twin_of_idle(side, cell).is_some()
    }

    /// What completes a table of this shape.
    pub(super) fn copies(&self, table: &Table) -> Copies {
        let [evens, odds] = table.cells;
        let idle = (0..odds).flat_map(|odd| (0..evens).map(move |even| [even, odd]));
        let idle = idle.filter(|&[even, odd]| self.is_idle(EVEN, even) || self.is_idle(ODD, odd));
        idle.map(|cells| [cells, self.counted(cells)].map(|[even, odd]| table.position(even, odd) as u32))
            .collect()
    }

    /// Reflects until neither cell is idle. The two reflections can only take turns, and together
    /// they move the queens two columns on, so the edge of the board ends this.
    fn counted(&self, [even, odd]: [usize; 2]) -> [usize; 2] {
        match (self.twin_of_idle(EVEN, even), self.twin_of_idle(ODD, odd)) {
            (Some(twin), _) => self.counted([twin, self.reversed[ODD][odd]]),
            (_, Some(twin)) => self.counted([self.reversed[EVEN][even], twin]),
            _ => [even, odd],
        }
    }

    fn twin_of_idle(&self, side: usize, cell: usize) -> Option<usize> {
        self.of_idle[side].get(cell).copied().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::super::lines::weave;
    use super::super::plan::Plan;
    use super::super::slice;
    use super::*;
    use crate::board::MAX_N;

    /// The columns moved to the left edge, the lesser of them and their mirror image, with the
    /// parity of the first.
    fn shape(columns: u32) -> (u32, u32) {
        let (first, last) = (columns.trailing_zeros(), columns.ilog2());
        (columns >> first, first % 2).min((columns.reverse_bits() >> (31 - last), last % 2))
    }

    #[test]
    fn an_entry_is_copied_from_the_same_columns_shifted_or_reflected_at_every_size() {
        for n in (8..=MAX_N).step_by(2) {
            let family = &Plan::new(n).unwrap().families[0];
            let [even, odd] = slice::cut(family, family.columns.each_ref().map(Vec::len)).last().unwrap();
            let sets = [&family.columns[EVEN][even], &family.columns[ODD][odd]];
            let (twins, mut copied) = (Twins::new(n, sets), 0);
            for cells in
                (0..sets[EVEN].len()).flat_map(|even| (0..sets[ODD].len()).map(move |odd| [even, odd]))
            {
                let counted = twins.counted(cells);
                let [to, from] = [cells, counted].map(|[even, odd]| weave(sets[EVEN][even], sets[ODD][odd]));
                assert_eq!(shape(to), shape(from), "n = {n}");
                copied += usize::from(cells != counted);
            }
            assert!(copied > 0, "n = {n}");
        }
    }
}
