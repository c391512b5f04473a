//! One way to place the queens.

use std::fmt;

use super::Square;

/// A board of n queens, none attacking another. Solutions sort by their columns, top row first.
///
/// ```
/// let first = n_queens::solutions(4)?.next().unwrap();
/// assert_eq!(first.columns(), [1, 3, 0, 2]);
/// assert_eq!(first.to_string(), ".Q..\n...Q\nQ...\n..Q.");
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    columns: Vec<usize>,
}

impl Solution {
    /// The caller vouches that no two of the queens attack each other.
    pub(crate) fn new(columns: Vec<usize>) -> Self {
        Self { columns }
    }

    /// The size of the board.
    pub fn n(&self) -> usize {
        self.columns.len()
    }

    /// The column of each row's queen, top row first.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The queens' squares, top row first.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.columns.iter().enumerate().map(|(row, &col)| Square { row, col })
    }

    /// Each row drawn with `Q` and `.`, top row first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        self.columns
            .iter()
            .map(|&queen| (0..self.n()).map(|col| if col == queen { 'Q' } else { '.' }).collect())
    }
}

/// Draws the board, a line per row, with no newline after the last.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, text) in self.rows().enumerate() {
            write!(f, "{}{text}", if row == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}
