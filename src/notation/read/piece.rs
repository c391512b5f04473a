//! The pieces that boards are put together from: what a line or an innermost list turned out to be.

use super::source::Place;

pub(super) struct Piece {
    pub(super) kind: Kind,
    /// How many brackets are around it.
    pub(super) depth: usize,
    pub(super) place: Place,
}

pub(super) enum Kind {
    /// One drawn row, or a rule that looks like one.
    Row(Vec<u8>, Spelling),
    /// A list of drawn rows: their marks end to end, and their lengths.
    Rows(Vec<u8>, Vec<usize>),
    /// A board's columns, a (row, column) pair, a row of 0 and 1, or the coordinates above a grid.
    Numbers(Vec<u32>),
    /// A board's rows and columns in turn, from `0,1 1,3` or `{0: 1, 1: 3}`.
    Pairs(Vec<u32>),
    /// Chess squares, as file and rank from 0.
    Squares(Vec<(u32, u32)>),
    /// `[]` by itself: no boards, or the one board of n = 0.
    EmptyList,
    /// `[]` in a list of its own kind.
    EmptyBoard,
    /// A line with one number and nothing else.
    Lone(u64),
    /// Prose that states a number of solutions.
    Total(u64),
    /// Any other prose.
    Heading,
    /// A blank line or a rule, which may stand between boards or between rows.
    Gap,
    /// The end of a list of lists.
    Closed,
    /// The end of a line that held several lists.
    LineOfLists,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// `.Q..`
    Word,
    /// `". Q . ."`
    Quoted,
    /// `. Q . .` or `[".", "Q", ".", "."]`
    Apart,
}

impl Kind {
    /// How many marks or numbers it holds. Pieces that hold no part of a board have none.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Row(cells, _) | Self::Rows(cells, _) => cells.len(),
            Self::Numbers(numbers) | Self::Pairs(numbers) => numbers.len(),
            Self::Squares(squares) => squares.len(),
            _ => 0,
        }
    }
}

/// Cuts `cells` into rows of the given `widths`.
pub(super) fn split<'a>(
    mut cells: &'a [u8],
    widths: &'a [usize],
) -> impl ExactSizeIterator<Item = &'a [u8]> + Clone {
    widths.iter().map(move |&width| {
        let (row, rest) = cells.split_at(width);
        cells = rest;
        row
    })
}
