//! The ways in which a text can give a board.

use std::collections::VecDeque;

use super::source::Place;
use crate::Error;
use crate::board::Grid;
use crate::choice::choice;

choice! {
    /// How a text gives its boards. A [`Reader`](crate::Reader) needs to be told only where the
    /// text could mean two things.
    pub enum Form {
        /// Drawn square by square, also with 0 and 1 or booleans.
        Grid = "grid",
        /// The column of each row's queen, counted from 0 or from 1.
        Columns = "columns",
        /// The same, counted from 0.
        ColumnsFrom0 = "columns0",
        /// The same, counted from 1.
        ColumnsFrom1 = "columns1",
        /// A row and a column for each queen, counted from 0 or from 1.
        Pairs = "pairs",
        /// The same, counted from 0.
        PairsFrom0 = "pairs0",
        /// The same, counted from 1.
        PairsFrom1 = "pairs1",
        /// Chess squares, with `a1` at the bottom left.
        Chess = "chess",
    }
}

impl Form {
    /// The form without its first number, and that number if it has one.
    pub(super) fn split(self) -> (Self, Option<u32>) {
        match self {
            Self::ColumnsFrom0 => (Self::Columns, Some(0)),
            Self::ColumnsFrom1 => (Self::Columns, Some(1)),
            Self::PairsFrom0 => (Self::Pairs, Some(0)),
            Self::PairsFrom1 => (Self::Pairs, Some(1)),
            _ => (self, None),
        }
    }
}

/// Keeps a text to one form. A program may print each board twice, as numbers and drawn.
pub(super) struct Forms {
    /// The only form to read, if the caller named one.
    pub(super) told: Option<Form>,
    first: Option<Form>,
    /// The last board, while it has not been given in a second form.
    last: Option<Grid>,
    /// The first board that was passed over for not being in the form named.
    skipped: Option<(Form, Place)>,
}

/// No program draws a larger board beside its numbers, so none is kept for comparison.
const MAX_RESTATED: usize = 64;

impl Forms {
    pub(super) fn new(told: Option<Form>) -> Self {
        Self { told, first: None, last: None, skipped: None }
    }

    /// Refuses a text whose boards were all passed over.
    pub(super) fn finish(&self) -> Result<(), Error> {
        match (self.first, self.told, self.skipped) {
            (None, Some(told), Some((form, place))) => {
                Err(place.unreadable(format!("this is written as {form}, and no board as {told}")))
            }
            _ => Ok(()),
        }
    }

    /// Adds `grid` to `out`, unless it only restates the last board.
    pub(super) fn admit(
        &mut self,
        grid: Grid,
        form: Form,
        place: &Place,
        out: &mut VecDeque<Grid>,
    ) -> Result<(), Error> {
        if self.told.is_some_and(|told| told != form) {
            self.skipped.get_or_insert((form, *place));
            return Ok(());
        }
        let first = *self.first.get_or_insert(form);
        if form == first {
            self.last = (grid.n() <= MAX_RESTATED).then(|| grid.clone());
            out.push_back(grid);
            return Ok(());
        }
        match self.last.take() {
            Some(last) if last == grid || last.transposed() == grid => Ok(()),
            _ => Err(place.ambiguous(format!("this is written as {form}, but the boards above as {first}"))),
        }
    }
}
