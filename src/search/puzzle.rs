//! All solutions of a puzzle: by the vector search up to n = 32, and by propagation above.

use std::cell::Cell;
use std::io::Write;

use super::Search;
use crate::Error;
use crate::backtrack::Method;
use crate::board::MAX_N;
use crate::find::{self, Pool, Watch};
use crate::list::Order;
use crate::notation::{Format, write_batches};

impl Search {
    /// The number of solutions of a puzzle that is not empty.
    pub(crate) fn count_puzzle(&self) -> Result<u128, Error> {
        if self.method == Some(Method::Split) {
            return Err(Error::Invalid(
                "the split method needs the empty board's symmetry, which a puzzle lacks".into(),
            ));
        }
        if self.needs_propagation() { self.pool()?.total() } else { self.listing()?.count() }
    }

    /// Whether the puzzle is beyond the row-by-row searches. If the options ask for one of those
    /// all the same, it is left to refuse them.
    pub(super) fn needs_propagation(&self) -> bool {
        self.puzzle.n() > MAX_N && !self.puzzle.is_empty() && self.method.is_none()
    }

    pub(super) fn pool_to_list(&self) -> Result<Pool, Error> {
        if self.order == Order::Lex && !self.unique {
            Error::check_size(self.puzzle.n(), MAX_N, "a sorted list of a puzzle's solutions")?;
        }
        self.pool()
    }

    pub(super) fn write_propagated(&self, format: Format, out: impl Write) -> Result<u128, Error> {
        format.check_size(self.puzzle.n())?;
        let mut pool = self.pool_to_list()?;
        let left = &Cell::new(self.limit.unwrap_or(u64::MAX));
        let batches = std::iter::from_fn(|| if left.get() > 0 { pool.next() } else { None }).map(|batch| {
            let (batch, error) = batch.map_or_else(|error| (None, Some(error)), |batch| (Some(batch), None));
            let wanted = batch.into_iter().flatten().take(left.get().try_into().unwrap_or(usize::MAX));
            wanted.inspect(|_| left.set(left.get() - 1)).map(Ok).chain(error.map(Err))
        });
        write_batches(format, &self.puzzle, batches, out)
    }

    fn pool(&self) -> Result<Pool, Error> {
        if self.unique {
            return Err(Error::Invalid(
                "unique boards need the empty board's symmetry, which a puzzle lacks".into(),
            ));
        }
        Error::check_size(self.puzzle.n(), find::MAX_N, "a puzzle")?;
        Pool::for_all(&self.puzzle, Watch::new(&self.runner, None)?)
    }
}
