//! Symmetry classes: search only where the least board of a class can be, and keep those that are.
//!
//! Each of the four border lines has one queen, and some image brings each of them to the top row,
//! counted from either end. So in the least image, the top row's queen is at least as near a
//! corner as any other border queen. With it in column 2:
//!
//! ```text
//! . . Q . . . . .
//! # . . . . . . #
//! . . . . . . . .
//!       ...
//! . . . . . . . .
//! # . . . . . . #
//! # # . . . . # #
//! ```

use crate::board::{Columns, Region, Square, low_bits, symmetry};

/// Disjoint regions, in the order of their boards, that hold the least board of every class.
pub(super) fn regions(n: usize) -> Vec<Region> {
    if n < 2 {
        return vec![Region::whole(n)];
    }
    let corner = (2..n).map(|col| corner_region(n, col));
    corner.chain((1..n / 2).map(|col| edge_region(n, col))).collect()
}

/// A queen in the corner ties with its own transpose, so row 1 decides: its queen's column must be
/// less than the row of column 1's queen.
fn corner_region(n: usize, second_col: usize) -> Region {
    let mut region = Region::whole(n);
    region.place(Square::new(0, 0));
    region.place(Square::new(1, second_col));
    (2..=second_col).for_each(|row| region.restrict(row, !(1 << 1)));
    region
}

fn edge_region(n: usize, top_col: usize) -> Region {
    let mut region = Region::whole(n);
    region.place(Square::new(0, top_col));
    let sides = 1 | 1 << (n - 1);
    (0..top_col).chain(n - top_col..n).for_each(|row| region.restrict(row, !sides));
    region.restrict(n - 1, low_bits(n - top_col) & !low_bits(top_col));
    region
}

/// Whether `board`, which lies in one of the [`regions`], is the least of its images.
pub(super) fn is_least(n: usize, board: &Columns) -> bool {
    let near = usize::from(board[0]);
    if near == 0 {
        return true;
    }
    // Only another border queen as near a corner can give a smaller image.
    let far = n - 1 - near;
    let on_side = |row: usize| board[row] == 0 || usize::from(board[row]) == n - 1;
    let tie = on_side(near) || on_side(far) || usize::from(board[n - 1]) == far;
    !tie || {
        let mut images = [Columns::default(); 8];
        symmetry::images(n, board, &mut images);
        images.iter().all(|image| image.iter().ge(board))
    }
}

/// Appends the distinct images of `board` to `boards`.
pub(super) fn push_images(n: usize, board: &Columns, boards: &mut Vec<Columns>) {
    let start = boards.len();
    boards.extend([Columns::default(); 8]);
    let images = boards.last_chunk_mut().expect("eight boards were just added");
    symmetry::images(n, board, images);
    let distinct = symmetry::distinct(images);
    boards.truncate(start + distinct);
}
