//! The eight symmetries of the square: four turns, each with or without a mirror.
//!
//! Three simple moves make all eight: mirror left to right, flip top to bottom, and transpose.

use super::Columns;

/// The eight images of a board that has one queen in each row and column, itself first.
#[inline]
pub(crate) fn images(n: usize, board: &Columns) -> [Columns; 8] {
    let mut images = [Columns::default(); 8];
    for (row, &col) in board[..n].iter().enumerate() {
        let col = usize::from(col);
        let (far_row, far_col) = (n - 1 - row, n - 1 - col);
        images[0][row] = col as u8;
        images[1][row] = far_col as u8;
        images[2][far_row] = col as u8;
        images[3][far_row] = far_col as u8;
        images[4][col] = row as u8;
        images[5][col] = far_row as u8;
        images[6][far_col] = row as u8;
        images[7][far_col] = far_row as u8;
    }
    images
}

/// How many of a solution's [`images`] are distinct, and which: 8, 4 or 2, and 1 for n below 2.
#[inline]
pub(crate) fn distinct(images: &[Columns; 8]) -> &'static [usize] {
    // From n = 2 no mirror leaves a solution unchanged, so only the turns need a look.
    const MIRROR: usize = 1;
    const HALF_TURN: usize = 3;
    const QUARTER_TURN: usize = 5;
    if images[HALF_TURN] != images[0] {
        &[0, 1, 2, 3, 4, 5, 6, 7]
    } else if images[QUARTER_TURN] != images[0] {
        &[0, 1, 4, 5]
    } else if images[MIRROR] != images[0] {
        &[0, 1]
    } else {
        &[0]
    }
}
