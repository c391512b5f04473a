//! Choices that change only the speed and memory of a count, and the model of cost behind them.

use super::lines::{EVEN, ODD, halves};
use super::plan::{Block, Family};
use super::planes::MAX_TESTED;
use super::slice::{DARK, LIGHT};
use super::table::MAX_CELLS;

/// The most bytes of lists on one shelf. That holds all of them up to n = 22.
pub(super) const SHELF_BYTES: usize = 192 << 20;

/// The placements that a list should have at most. The sparse kernel gains from long lists.
const PLACEMENTS_PER_SLICE: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kernel {
    Dense,
    Sparse,
}

/// Which kernel makes each table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    Fastest,
    /// The one that `Fastest` does not use, if that can take the table. For checking a result.
    Other,
}

pub(super) fn kernel(family: &Family, colour: usize, route: Route) -> Kernel {
    let q = queens(family, colour);
    let fits_dense = q.iter().all(|&queens| queens <= MAX_TESTED);
    let limit: f64 = std::env::var("CROWD").map_or(3.5, |v| v.parse().unwrap());
    let dense_is_faster = ((q[0] * q[1]) as f64 / (family.n as f64 / 2.0)) < limit;
    if fits_dense && dense_is_faster == (route == Route::Fastest) { Kernel::Dense } else { Kernel::Sparse }
}

pub(super) fn cells_per_slice(family: &Family, side: usize) -> usize {
    let largest = cell_size(family, LIGHT, side).max(cell_size(family, DARK, side));
    ((PLACEMENTS_PER_SLICE / largest) as usize).clamp(1, MAX_CELLS)
}

pub(super) fn cost(_family: &Family, block: &Block) -> f64 {
    (block.patterns() * block.reach.end[EVEN] * block.reach.end[ODD]) as f64
}

/// How many queens of a colour stand on the even columns, and on the odd.
fn queens(family: &Family, colour: usize) -> [usize; 2] {
    let lines = halves(family.n);
    if colour == LIGHT { family.queens } else { [EVEN, ODD].map(|side| lines[side] - family.queens[side]) }
}

/// About how many placements a cell has: each pair of queens rules out a share of the orders.
fn cell_size(family: &Family, colour: usize, side: usize) -> f64 {
    let (queens, lines) = (queens(family, colour)[side], halves(family.n)[side].max(1) as f64);
    (0..queens).map(|placed| (placed + 1) as f64 * (-1.6 * placed as f64 / lines).exp()).product()
}

pub(super) fn memory(_family: &Family, _threads: usize) -> u64 {
    0
}
