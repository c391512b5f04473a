//! Whether even rooks would fit: a queen per row and column, whatever the diagonals.
//!
//! If twenty rows have open squares in only nineteen columns, backtracking tries every way to seat
//! nineteen of them before it gives up. A matching of rows to columns shows the fault at once.

use super::Watch;
use super::bits::Bits;
use super::remainder::Remainder;
use crate::Error;

/// Seats the rows one by one. A row that finds its columns taken moves others along a path that
/// ends in a free column (Kuhn's method).
pub(super) fn rooks_fit(remainder: &Remainder, watch: &Watch) -> Result<bool, Error> {
    let lines = remainder.lines();
    let (mut taken, mut row_of) = (Bits::new(lines), vec![0; lines]);
    for new_row in 0..remainder.free_rows() {
        watch.check()?;
        let mut seen = Bits::new(lines);
        // Each column on the path goes to the row that now has the one before it.
        let mut path: Vec<usize> = Vec::new();
        while path.last().is_none_or(|&col| taken.contains(col)) {
            let open = remainder.open(path.last().map_or(new_row, |&col| row_of[col]));
            if let Some(col) = open.first_outside(&taken).or_else(|| open.first_outside(&seen)) {
                seen.insert(col);
                path.push(col);
            } else if path.pop().is_none() {
                return Ok(false);
            }
        }
        let mut row = new_row;
        for col in path {
            taken.insert(col);
            std::mem::swap(&mut row, &mut row_of[col]);
        }
    }
    Ok(true)
}
