//! One colour's table: for each set of even columns and each set of odd ones, in how many ways its
//! queens can stand on them. Two tables, multiplied entry by entry, count whole solutions.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lines::{EVEN, ODD};
use super::planes::Bits;
use crate::run::{Level, at_level};

/// The most cells that a table has on either side.
pub(super) const MAX_CELLS: usize = 1 << 10;

/// Odd cells to a strip.
pub(super) const STRIP: usize = 16;

/// Entries are stored in strips, each with a line of sixteen odd cells for every even cell.
#[derive(Default)]
pub(super) struct Table {
    pub(super) cells: [usize; 2],
    pub(super) lines: Vec<Bits>,
}

impl Table {
    /// Makes this a table of zeros for that many even and odd cells.
    pub(super) fn reset(&mut self, cells: [usize; 2]) {
        assert!(cells.iter().all(|&count| (1..=MAX_CELLS).contains(&count)));
        self.cells = cells;
        self.lines.clear();
        self.lines.resize(cells[EVEN] * cells[ODD].div_ceil(STRIP), Bits::default());
    }

    pub(super) fn entry(&self, even: usize, odd: usize) -> u32 {
        self.lines[odd / STRIP * self.cells[EVEN] + even].0[odd % STRIP]
    }
}

/// How often each entry counts: its even cell's weight, 1 or 2, and twice that if both its cells
/// are among the first `lower`.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    pub(super) even: &'a [u32],
    pub(super) lower: [usize; 2],
}

/// The weighted sum of the products of two tables' entries.
pub(super) fn multiply(level: Level, tables: [&Table; 2], weights: Weights) -> u128 {
    at_level!(level, simd => multiply_in_lanes(simd, tables, weights))
        .unwrap_or_else(|| multiply_plainly(tables, weights))
}

/// Each term is below 2^66, and there are at most 2^20.
fn multiply_plainly([light, dark]: [&Table; 2], weights: Weights) -> u128 {
    let entries = (0..light.cells[EVEN]).flat_map(|even| (0..light.cells[ODD]).map(move |odd| (even, odd)));
    let term = |(even, odd): (usize, usize)| {
        let weight = weights.even[even] << u32::from(even < weights.lower[EVEN] && odd < weights.lower[ODD]);
        u128::from(weight) * u128::from(light.entry(even, odd)) * u128::from(dark.entry(even, odd))
    };
    entries.map(term).sum()
}

/// Entries below this keep a lane's sum below 2^10 cells x 2 x 2^26 x 2^26 = 2^63.
const LANE_LIMIT: u32 = 1 << 26;

/// The same with a 64-bit sum per odd cell, or `None` if one of those could have wrapped.
#[simd]
fn multiply_in_lanes<S: Simd>(_: S, [light, dark]: [&Table; 2], weights: Weights) -> Option<u128> {
    let (height, lower) = (light.cells[EVEN], weights.lower[EVEN]);
    let (mut total, mut seen) = (0, [0; STRIP]);
    for (strip, (light, dark)) in light.lines.chunks(height).zip(dark.lines.chunks(height)).enumerate() {
        let lower_sums = add_products(&light[..lower], dark, weights.even, &mut seen);
        let upper_sums = add_products(&light[lower..], &dark[lower..], &weights.even[lower..], &mut seen);
        let doubled = weights.lower[ODD].saturating_sub(strip * STRIP).min(STRIP);
        for sums in [&lower_sums[..doubled], &lower_sums, &upper_sums] {
            total += sums.iter().map(|&sum| u128::from(sum)).sum::<u128>();
        }
    }
    seen.iter().all(|&bits| bits < LANE_LIMIT).then_some(total)
}

/// Also ORs every entry into `seen`.
#[inline(always)]
fn add_products(light: &[Bits], dark: &[Bits], weights: &[u32], seen: &mut [u32; STRIP]) -> [u64; STRIP] {
    let mut sums = [0_u64; STRIP];
    for ((light, dark), &weight) in light.iter().zip(dark).zip(weights) {
        for lane in 0..STRIP {
            let (light, dark) = (light.0[lane], dark.0[lane]);
            seen[lane] |= light | dark;
            sums[lane] = sums[lane].wrapping_add(u64::from(light.wrapping_mul(weight)) * u64::from(dark));
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_tables_multiply_exactly_on_both_sides_of_the_lane_limit() {
        let weights = Weights { even: &[2; MAX_CELLS], lower: [MAX_CELLS; 2] };
        for entry in [LANE_LIMIT - 1, LANE_LIMIT, 2 * LANE_LIMIT, u32::MAX] {
            let mut table = Table::default();
            table.reset([MAX_CELLS; 2]);
            table.lines.fill(Bits([entry; STRIP]));
            for simd in crate::Simd::available() {
                let product = multiply(simd.level().unwrap(), [&table; 2], weights);
                assert_eq!(product, 4 * (MAX_CELLS as u128 * u128::from(entry)).pow(2), "{entry} on {simd}");
            }
        }
    }
}
