//! A part of a family's column sets that is small enough to hold: up to n = 24, all of them.

use std::ops::Range;

use super::cells::Cells;
use super::lines::{DARK, EVEN, LIGHT, Lines, ODD, halves};
use super::plan::{Family, Reach};
use super::shelf::Shelf;
use super::tuning::{self, Kernel, Route};
use super::twins::Twins;
use super::{dense, sparse};
use crate::board::low_bits;

/// A range of the even column sets and a range of the odd ones.
pub(super) type Ranges = [Range<usize>; 2];

pub(super) struct Slice<'a> {
    pub(super) family: &'a Family,
    pub(super) ranges: Ranges,
    pub(super) colours: [Colour; 2],
}

/// One colour's two small boards: that on the even columns, and that on the odd.
pub(super) struct Colour {
    pub(super) cells: [Cells; 2],
    pub(super) twins: Twins,
    pub(super) shelves: Shelves,
}

pub(super) enum Shelves {
    Dense(Shelf<dense::EvenList>, Shelf<dense::OddList>),
    Sparse(Shelf<sparse::EvenList>, Shelf<sparse::OddList>),
}

impl<'a> Slice<'a> {
    /// The family as one slice for all threads to share, if it is small enough.
    pub(super) fn whole(family: &'a Family, route: Route) -> Option<Self> {
        let mut all = cut(family, family.columns.each_ref().map(Vec::len));
        all.next()
            .filter(|_| all.next().is_none())
            .map(|ranges| Self::new(family, ranges, route, tuning::SHELF_BYTES))
    }

    /// `room` is the most bytes of lists to keep on each of the four shelves.
    pub(super) fn new(family: &'a Family, ranges: Ranges, route: Route, room: usize) -> Self {
        let lines = halves(family.n);
        let colours = [LIGHT, DARK].map(|colour| {
            // The dark queens take the columns that the light ones leave.
            let sets = [EVEN, ODD].map(|side| -> Vec<_> {
                let flip = if colour == DARK { low_bits(lines[side]) as Lines } else { 0 };
                family.columns[side][ranges[side].clone()].iter().map(|set| set ^ flip).collect()
            });
            let twins = match route {
                Route::Fastest => Twins::new(family.n, sets.each_ref().map(Vec::as_slice)),
                Route::Other => Twins::default(),
            };
            let cells = [EVEN, ODD]
                .map(|side| Cells::new(family.n, side, &sets[side], |cell| twins.is_idle(side, cell)));
            let shelves = match tuning::kernel(family, colour, route) {
                Kernel::Dense => Shelves::Dense(Shelf::new(lines[EVEN], room), Shelf::new(lines[EVEN], room)),
                Kernel::Sparse => {
                    Shelves::Sparse(Shelf::new(lines[EVEN], room), Shelf::new(lines[EVEN], room))
                }
            };
            Colour { cells, twins, shelves }
        });
        Self { family, ranges, colours }
    }

    /// The part of `reach` that lies in this slice, counted from the slice's start.
    pub(super) fn clip(&self, reach: Reach) -> Reach {
        let clip = |ends: [usize; 2]| {
            [EVEN, ODD]
                .map(|side| ends[side].saturating_sub(self.ranges[side].start).min(self.ranges[side].len()))
        };
        Reach { lower: clip(reach.lower), end: clip(reach.end) }
    }
}

/// Cuts the first `end` column sets of a family into slices.
pub(super) fn cut(family: &Family, end: [usize; 2]) -> impl Iterator<Item = Ranges> {
    cut_to_size(family, end, [EVEN, ODD].map(|side| tuning::cells_per_slice(family, side)))
}

/// Slices have at `most` so many cells, and end between ranks if they can, so that twins stay together.
pub(super) fn cut_to_size(
    family: &Family,
    end: [usize; 2],
    most: [usize; 2],
) -> impl Iterator<Item = Ranges> {
    let [even, odd] = [EVEN, ODD].map(|side| {
        let (end, most) = (end[side], most[side]);
        let from = move |start: usize| {
            let between_ranks = family.start_of_rank(start + most);
            match start + most {
                limit if limit >= end => start..end,
                _ if between_ranks > start => start..between_ranks,
                limit => start..limit,
            }
        };
        std::iter::successors(Some(from(0)), move |last| (last.end < end).then(|| from(last.end)))
    });
    even.flat_map(move |even| odd.clone().map(move |odd| [even.clone(), odd]))
}
