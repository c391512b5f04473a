//! One colour's table: for each set of even columns and each set of odd ones, in how many ways its
//! queens can stand on them. Two tables, multiplied entry by entry, count whole solutions.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};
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

    /// Where an entry lies among all of them.
    #[inline(always)]
    pub(super) fn position(&self, even: usize, odd: usize) -> usize {
        (odd / STRIP * self.cells[EVEN] + even) * STRIP + odd % STRIP
    }

    pub(super) fn entry(&self, even: usize, odd: usize) -> u32 {
        let position = self.position(even, odd);
        self.lines[position / STRIP].0[position % STRIP]
    }

    pub(super) fn entries_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }

    /// Copies to the first position of each pair from the second.
    pub(super) fn copy(&mut self, copies: &[[u32; 2]]) {
        let entries = self.entries_mut();
        copies.iter().for_each(|&[to, from]| entries[to as usize] = entries[from as usize]);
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

/// Entries below this keep a lane's sum below 2^10 cells x 4 x 2^26 x 2^26 = 2^64.
const LANE_LIMIT: u32 = 1 << 26;

/// The same with a 64-bit sum per odd cell, or `None` if one of those could have wrapped.
#[simd]
fn multiply_in_lanes<S: Simd>(simd: S, [light, dark]: [&Table; 2], weights: Weights) -> Option<u128> {
    const LOW_HALF: u64 = u32::MAX as u64;
    let (height, none) = (light.cells[EVEN], u32x16::splat(simd, 0));
    let (mut total, mut seen) = (0, none);
    for (strip, (light, dark)) in light.lines.chunks(height).zip(dark.lines.chunks(height)).enumerate() {
        let is_lower = |lane: usize| strip * STRIP + lane < weights.lower[ODD];
        let mut doubled = u32x16::from_fn(simd, |lane| if is_lower(lane) { u32::MAX } else { 0 });
        let mut sums = [u64x8::splat(simd, 0); 2];
        for (even, ((light, dark), &weight)) in light.iter().zip(dark).zip(weights.even).enumerate() {
            if even == weights.lower[EVEN] {
                doubled = none;
            }
            let (light, dark) =
                (u32x16::load_array_ref(simd, &light.0), u32x16::load_array_ref(simd, &dark.0));
            seen |= light | dark;
            // A 64-bit lane holds two entries, which are multiplied apart.
            let light: u64x8<S> = ((light + (light & doubled)) << (weight / 2)).bitcast();
            let dark: u64x8<S> = dark.bitcast();
            sums[0] += (light & LOW_HALF) * (dark & LOW_HALF);
            sums[1] += (light >> 32) * (dark >> 32);
        }
        total += sums.iter().flat_map(|sums| sums.as_slice()).map(|&sum| u128::from(sum)).sum::<u128>();
    }
    seen.simd_lt(LANE_LIMIT).all_true().then_some(total)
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
