//! The eight symmetries of the square: four turns, each with or without a mirror.
//!
//! Three simple moves make all eight: mirror left to right, flip top to bottom, and transpose.

use super::Columns;

/// Fills the first n entries of `images` for a board with one queen in each row and column.
///
/// The board itself comes first. If a turn leaves it unchanged, its distinct images come first.
#[inline]
pub(crate) fn images(n: usize, board: &Columns, images: &mut [Columns; 8]) {
    for (row, &col) in board[..n].iter().enumerate() {
        let col = usize::from(col);
        let (far_row, far_col) = (n - 1 - row, n - 1 - col);
        images[0][row] = col as u8;
        images[MIRROR][row] = far_col as u8;
        images[2][col] = row as u8;
        images[QUARTER_TURN][col] = far_row as u8;
        images[4][far_row] = col as u8;
        images[HALF_TURN][far_row] = far_col as u8;
        images[6][far_col] = row as u8;
        images[7][far_col] = far_row as u8;
    }
}

const MIRROR: usize = 1;
const QUARTER_TURN: usize = 3;
const HALF_TURN: usize = 5;

/// How many of a solution's [`images`] are distinct: 8, 4 or 2, and 1 for n below 2.
#[inline]
pub(crate) fn distinct(images: &[Columns; 8]) -> usize {
    // From n = 2 no reflection leaves a solution unchanged, so only the turns need a look.
    // The top row alone settles nearly every case.
    let differs = |image: usize| images[image][0] != images[0][0] || images[image] != images[0];
    [(HALF_TURN, 8), (QUARTER_TURN, 4), (MIRROR, 2)]
        .into_iter()
        .find(|&(image, _)| differs(image))
        .map_or(1, |(_, count)| count)
}
