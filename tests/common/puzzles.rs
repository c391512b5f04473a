//! Random puzzles of the published families, and a plain judge of their solutions.

use n_queens::{Puzzle, Square};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// Whether `columns` is a solution of `puzzle`, in linear time.
pub fn solves(columns: &[usize], puzzle: &Puzzle) -> bool {
    let n = puzzle.n();
    let mut taken = [vec![false; n], vec![false; 2 * n], vec![false; 2 * n]];
    let mut take = |kind: usize, line: usize| !std::mem::replace(&mut taken[kind][line], true);
    let mut queens = columns.iter().enumerate();
    columns.len() == n
        && queens.all(|(row, &col)| col < n && take(0, col) && take(1, row + col) && take(2, n + row - col))
        && puzzle.queens().all(|queen| columns[queen.row] == queen.col)
        && puzzle.blocked().all(|square| columns[square.row] != square.col)
}

/// The board on a line of the `columns` format.
pub fn parse_columns(line: &str) -> Vec<usize> {
    line.split_whitespace().map(|col| col.parse().unwrap()).collect()
}

/// Every square, in reading order.
pub fn squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n * n).map(move |at| Square::new(at / n, at % n))
}

/// The puzzle that blocks the squares for which `is_blocked` holds.
pub fn blocking(n: usize, mut is_blocked: impl FnMut(Square) -> bool) -> Puzzle {
    let mut puzzle = Puzzle::new(n);
    squares(n).filter(|&square| is_blocked(square)).for_each(|square| puzzle.block(square).unwrap());
    puzzle
}

/// A board on which only `open` random squares are not blocked.
pub fn random_blocked(n: usize, open: usize, seed: u64) -> Puzzle {
    let mut is_blocked: Vec<_> = (0..n * n).map(|at| at >= open).collect();
    is_blocked.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    blocking(n, |square| is_blocked[square.row * n + square.col])
}

/// A board with `count` random diagonals blocked.
pub fn random_diagonals(n: usize, count: usize, seed: u64) -> Puzzle {
    let mut is_blocked: Vec<_> = (0..2 * (2 * n - 1)).map(|at| at < count).collect();
    is_blocked.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    blocking(n, |Square { row, col }| is_blocked[row + col] || is_blocked[3 * n - 2 + row - col])
}

/// A board with `count` fixed queens, each on a random square that those before it spare.
pub fn random_completion(n: usize, count: usize, seed: u64) -> Puzzle {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut queens: Vec<Square> = Vec::new();
    while queens.len() < count {
        let square = Square::new(random.random_range(0..n), random.random_range(0..n));
        if queens.iter().all(|&queen| queen != square && queen.line_to(square).is_none()) {
            queens.push(square);
        }
    }
    let mut puzzle = Puzzle::new(n);
    queens.into_iter().for_each(|queen| puzzle.fix(queen).unwrap());
    puzzle
}

/// The puzzle as a parameter file.
pub fn parameter_text(puzzle: &Puzzle) -> String {
    let init: Vec<_> = puzzle.queens().map(|queen| [queen.row, queen.col]).collect();
    let blocks: Vec<_> = puzzle.blocked().map(|square| [square.row + 1, square.col + 1]).collect();
    format!("letting n = {}\nletting init = {init:?}\nletting blocks = {blocks:?}\n", puzzle.n())
}
