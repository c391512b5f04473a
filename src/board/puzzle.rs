//! A board with some queens fixed and some squares blocked.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::{Line, Square};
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
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(&square)
    }

    /// Whether nothing is fixed or blocked.
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// A reason why the puzzle has no solution, if one shows without a search.
    ///
    /// ```
    /// let mut puzzle = n_queens::Puzzle::new(8);
    /// puzzle.fix((0, 0))?;
    /// assert_eq!(puzzle.obstacle(), None);
    /// puzzle.fix((5, 5))?;
    /// assert_eq!(puzzle.obstacle().unwrap().to_string(), "the fixed queens on 0,0 and 5,5 share a diagonal");
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.attack()
            .or_else(|| self.queens.intersection(&self.blocked).next().copied().map(Obstacle::BlockedQueen))
            .or_else(|| self.blocked_line(|square| square.row).map(Obstacle::BlockedRow))
            .or_else(|| self.blocked_line(|square| square.col).map(Obstacle::BlockedColumn))
    }

    /// The first fixed queen that an earlier one attacks.
    fn attack(&self) -> Option<Obstacle> {
        let mut holders = HashMap::new();
        self.queens().find_map(|second @ Square { row, col }| {
            let lines = [
                (Line::Row, row),
                (Line::Column, col),
                (Line::Diagonal, row.wrapping_sub(col)),
                (Line::AntiDiagonal, row.wrapping_add(col)),
            ];
            let first = lines.into_iter().find_map(|line| holders.insert(line, second))?;
            Some(Obstacle::Attack(first, second, first.line_to(second)?))
        })
    }

    /// The first row or column whose squares are all blocked.
    fn blocked_line(&self, line_of: fn(Square) -> usize) -> Option<usize> {
        let mut lines: Vec<_> = self.blocked().map(line_of).collect();
        lines.sort_unstable();
        lines.chunk_by(|a, b| a == b).find(|squares| squares.len() == self.n).map(|squares| squares[0])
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

/// A plain reason why a puzzle has no solution. It prints as a clause that names the squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Two fixed queens, in reading order, attack each other along this line.
    Attack(Square, Square, Line),
    /// A queen is fixed on this blocked square.
    BlockedQueen(Square),
    /// Every square of this row is blocked.
    BlockedRow(usize),
    /// Every square of this column is blocked.
    BlockedColumn(usize),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Attack(first, second, line) => {
                let article = if line == Line::AntiDiagonal { "an" } else { "a" };
                write!(f, "the fixed queens on {first} and {second} share {article} {line}")
            }
            Self::BlockedQueen(square) => write!(f, "the fixed queen on {square} stands on a blocked square"),
            Self::BlockedRow(row) => write!(f, "every square of row {row} is blocked"),
            Self::BlockedColumn(col) => write!(f, "every square of column {col} is blocked"),
        }
    }
}
