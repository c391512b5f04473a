//! A board with some queens fixed and some squares blocked.

use std::collections::BTreeSet;

use super::Square;
use crate::Error;

/// A board on which some queens are already fixed and some squares may hold none.
///
/// ```
/// use n_queens::{Puzzle, Search};
///
/// let mut puzzle = Puzzle::new(8);
/// puzzle.fix((1, 2))?;
/// assert_eq!(Search::puzzle(puzzle).solutions()?.count(), 14);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    n: usize,
    queens: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
}

impl Puzzle {
    /// An n x n board with nothing fixed or blocked.
    pub fn new(n: usize) -> Self {
        Self { n, queens: BTreeSet::new(), blocked: BTreeSet::new() }
    }

    /// Fixes a queen on `square`.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the square is off the board.
    pub fn fix(&mut self, square: impl Into<Square>) -> Result<(), Error> {
        self.queens.insert(self.on_board(square.into())?);
        Ok(())
    }

    /// Keeps every queen off `square`. Attacks still pass through it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the square is off the board.
    pub fn block(&mut self, square: impl Into<Square>) -> Result<(), Error> {
        self.blocked.insert(self.on_board(square.into())?);
        Ok(())
    }

    /// The size of the board.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The fixed queens, in reading order.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.queens.iter().copied()
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + '_ {
        self.blocked.iter().copied()
    }

    /// Whether a queen is fixed on `square`.
    pub fn is_fixed(&self, square: Square) -> bool {
        self.queens.contains(&square)
    }

    /// Whether `square` is blocked.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(&square)
    }

    /// Whether nothing is fixed or blocked.
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    fn on_board(&self, square: Square) -> Result<Square, Error> {
        let n = self.n;
        if square.row < n && square.col < n {
            return Ok(square);
        }
        Err(Error::Invalid(format!(
            "square {square} is off the {n} x {n} board; rows and columns count from 0"
        )))
    }
}
