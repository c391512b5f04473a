//! Gathers (row, column) pairs or chess squares into boards. They may come in any order.

use std::mem::take;

use super::Form;
use super::limits::MAX_SQUARES;
use super::source::Place;
use crate::Error;
use crate::board::{Grid, NO_QUEEN, Square};

/// The squares that belong to no board yet.
#[derive(Default)]
pub(super) struct Squares {
    /// Row and column, or file and rank.
    pending: Vec<(u32, u32)>,
    chess: bool,
    place: Place,
    /// Whether each square had a line of its own, so that only their number parts the boards.
    one_per_line: bool,
    /// The number of the first row. The first board settles it: from 0, it has a row 0.
    base: Option<u32>,
    told_base: Option<u32>,
    n: Option<usize>,
}

impl Squares {
    pub(super) fn new(n: Option<usize>, told_base: Option<u32>) -> Self {
        Self { n, told_base, ..Self::default() }
    }

    pub(super) fn push(&mut self, square: (u32, u32), form: Form, place: Place) -> Result<(), Error> {
        if self.pending.is_empty() {
            (self.chess, self.place, self.one_per_line) = (form == Form::Chess, place, true);
        }
        if self.chess != (form == Form::Chess) {
            return Err(place.unreadable("chess squares are mixed with pairs of numbers"));
        }
        if self.pending.len() == MAX_SQUARES {
            return Err(self.place.unreadable(format!("a board has more than {MAX_SQUARES} pairs")));
        }
        self.pending.push(square);
        Ok(())
    }

    /// Says that a bracket or a line's end will end the board, however many squares it has.
    pub(super) fn enclose(&mut self) {
        self.one_per_line = false;
    }

    /// Ends the board, or the run of boards.
    pub(super) fn end(&mut self) -> Result<Vec<(Grid, Form, Place)>, Error> {
        let given = take(&mut self.pending);
        if given.is_empty() {
            return Ok(Vec::new());
        }
        let base = if self.chess { 0 } else { self.base_of(&given)? };
        let shift = |number: u32| number.checked_sub(base).filter(|_| number != NO_QUEEN);
        let squares: Vec<_> =
            given.iter().filter_map(|&(row, col)| Some((shift(row)?, shift(col)?))).collect();
        let (form, size) = (if self.chess { Form::Chess } else { Form::Pairs }, extent(&squares));
        if self.one_per_line && size > 0 && squares.len() > size && squares.len().is_multiple_of(size) {
            return Ok(squares.chunks(size).map(|board| (self.board(board, 0), form, self.place)).collect());
        }
        // A pair that names no square, such as `(2, -1)`, still claims a row.
        let least_n = if squares.len() < given.len() { given.len() } else { 0 };
        Ok(vec![(self.board(&squares, least_n), form, self.place)])
    }

    fn base_of(&mut self, pairs: &[(u32, u32)]) -> Result<u32, Error> {
        let has_zero = pairs.iter().any(|&(row, col)| row == 0 || col == 0);
        match self.told_base.unwrap_or_else(|| *self.base.get_or_insert(u32::from(!has_zero))) {
            1 if has_zero && self.told_base.is_none() => Err(self
                .place
                .ambiguous("this board has a 0 (pairs0), but the first seemed to count from 1 (pairs1)")),
            base => Ok(base),
        }
    }

    fn board(&self, squares: &[(u32, u32)], least_n: usize) -> Grid {
        // The board's size is not written down. It is never taken to be far above the number of
        // queens, so that one huge number cannot claim a huge board.
        let (queens, extent) = (squares.len(), extent(squares));
        let given = self.n.filter(|&n| n >= extent && queens != extent);
        let n = given.into_iter().chain([extent]).find(|&n| n <= 2 * queens + 26).unwrap_or(queens);
        let n = n.max(least_n);
        let square = |&(first, second): &(u32, u32)| match self.chess {
            true => Square::new(n - 1 - second as usize, first as usize),
            false => Square::new(first as usize, second as usize),
        };
        Grid::from_squares(n, squares.iter().map(square).collect())
    }
}

/// The size of the smallest board that holds `squares`.
fn extent(squares: &[(u32, u32)]) -> usize {
    squares.iter().map(|&(first, second)| first.max(second) as usize + 1).max().unwrap_or(0)
}
