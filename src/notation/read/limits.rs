//! What the reader refuses, so that no input can take unbounded memory. A line may be of any length.

/// Brackets inside brackets. Real output needs five.
pub(super) const MAX_DEPTH: usize = 64;

/// Bytes in one word, such as a row without spaces.
pub(super) const MAX_WORD: usize = 16_384;

/// Rows of a drawn board, and squares in each.
pub(super) const MAX_DRAWN: usize = 4096;

/// Numbers in one list: the largest board that this crate can build.
pub(super) const MAX_COLUMNS: usize = 100_000_000;

/// Queens of one board that is given square by square.
pub(super) const MAX_SQUARES: usize = 10_000_000;
