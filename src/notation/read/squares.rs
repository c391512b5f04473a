//! Gathers (row, column) pairs or chess squares into boards. They may come in any order.

use std::mem::take;

use super::Form;
use super::limits::MAX_SQUARES;
use super::source::Place;
use crate::Error;
use crate::board::{Grid, Square};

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
    n: Option<usize>,
}

impl Squares {
    pub(super) fn new(n: Option<usize>, base: Option<u32>) -> Self {
        Self { n, base, ..Self::default() }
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
    pub(super) fn end(&mut self) -> Vec<(Grid, Form, Place)> {
        let mut squares = take(&mut self.pending);
        if squares.is_empty() {
            return Vec::new();
        }
        if !self.chess {
            let has_zero = squares.iter().any(|&(row, col)| row == 0 || col == 0);
            let base = *self.base.get_or_insert(u32::from(!has_zero));
            let shift = |number: u32| number.checked_sub(base).filter(|_| number != crate::board::NO_QUEEN);
            squares = squares.iter().filter_map(|&(row, col)| Some((shift(row)?, shift(col)?))).collect();
        }
        let (form, size) = (if self.chess { Form::Chess } else { Form::Pairs }, extent(&squares));
        if self.one_per_line && size > 0 && squares.len() > size && squares.len().is_multiple_of(size) {
            return squares.chunks(size).map(|board| (self.board(board), form, self.place)).collect();
        }
        vec![(self.board(&squares), form, self.place)]
    }

    fn board(&self, squares: &[(u32, u32)]) -> Grid {
        // The board's size is not written down. It is never taken to be far above the number of
        // queens, so that one huge number cannot claim a huge board.
        let (queens, extent) = (squares.len(), extent(squares));
        let given = self.n.filter(|&n| n >= extent && queens != extent);
        let n = given.into_iter().chain([extent]).find(|&n| n <= 2 * queens + 26).unwrap_or(queens);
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
