//! Tests one placement against 512 keys at once. Both kernels are built on this.
//!
//! The keys are transposed into a *plane* per diagonal, with a bit for each key. A square of the
//! other small board lies on two diagonals, and *spares* the keys that take neither:
//!
//! ```text
//!                            key a b c d e f g h ...
//! its diagonal                   1 0 0 1 0 0 0 1
//! its anti-diagonal              0 0 1 1 0 1 0 0
//! spared by the square           0 1 0 0 1 0 1 0
//! spared by a second square      1 1 0 1 0 0 1 1
//! spared by the pair             0 1 0 0 0 0 1 0    kept in a table per two rows
//! ```
//!
//! A placement of six queens then costs three loads and two ANDs, and the bits left are the keys
//! that it fits with.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::cells::Placement;
use crate::board::set_bits;

pub(super) const KEYS_PER_BLOCK: usize = 512;

/// The most queens that [`Spared`] can take.
pub(super) const MAX_TESTED: usize = 8;

/// A mask that fills a block up. It takes every diagonal, even number 31, which no real key does.
pub(super) const PADDING: u32 = u32::MAX;

/// Two columns that no placement has in one pair. They spare nothing.
pub(super) const NO_PAIR: u8 = 0xff;

/// A bit for each key of a block. Key `16 * bit + word` is in bit `bit` of word `word`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bits(pub(super) [u32; 16]);

/// A block of keys, transposed.
#[derive(Clone, Default)]
pub(super) struct Planes {
    diagonals: [Bits; 32],
    anti_diagonals: [Bits; 32],
}

impl Planes {
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, diagonals: &[u32], anti_diagonals: &[u32]) {
        for (masks, planes) in [(diagonals, &mut self.diagonals), (anti_diagonals, &mut self.anti_diagonals)]
        {
            transpose(simd, masks.first_chunk().expect("a whole block"), planes);
        }
    }
}

/// Transposes sixteen 32 x 32 bit matrices side by side, by swapping ever smaller corners.
#[inline(always)]
fn transpose<S: Simd>(simd: S, masks: &[u32; KEYS_PER_BLOCK], planes: &mut [Bits; 32]) {
    let lanes = S::u32s::LEN;
    for word in (0..16).step_by(lanes) {
        let mut rows = [S::u32s::splat(simd, 0); 32];
        for (row, masks) in rows.iter_mut().zip(masks.as_chunks::<16>().0) {
            *row = S::u32s::from_slice(simd, &masks[word..][..lanes]);
        }
        swap_corners::<S>(&mut rows, 16, 0x0000_ffff);
        swap_corners::<S>(&mut rows, 8, 0x00ff_00ff);
        swap_corners::<S>(&mut rows, 4, 0x0f0f_0f0f);
        swap_corners::<S>(&mut rows, 2, 0x3333_3333);
        swap_corners::<S>(&mut rows, 1, 0x5555_5555);
        for (row, plane) in rows.iter().zip(planes.iter_mut()) {
            row.store_slice(&mut plane.0[word..][..lanes]);
        }
    }
}

#[inline(always)]
fn swap_corners<S: Simd>(rows: &mut [S::u32s; 32], size: usize, low_bits: u32) {
    for pair in 0..16 {
        let top = pair + pair / size * size;
        let differences = ((rows[top] >> size as u32) ^ rows[top + size]) & low_bits;
        rows[top] ^= differences << size as u32;
        rows[top + size] ^= differences;
    }
}

/// Where the placements' small board lies, seen from that of the keys.
#[derive(Clone, Copy)]
pub(super) struct Overlap<'a> {
    /// The row of each queen of a placement.
    pub(super) rows: &'a [usize],
    /// How far its row 0 is below that of the keys, on the real board. That is an odd number, and
    /// its column 0 is always one to the right.
    pub(super) drop: isize,
}

impl Overlap<'_> {
    /// The bits of a key that clash with `queen` in `col`. Bit 31 stands for none.
    #[inline(always)]
    pub(super) fn diagonals(&self, queen: usize, col: usize) -> [usize; 2] {
        let (row, col) = (self.rows[queen] as isize, col as isize);
        [col - row + 15 + (1 - self.drop) / 2, col + row + (1 + self.drop) / 2]
            .map(|bit| (bit as usize).min(31))
    }

    /// The columns where `other` would be attacked by `queen` in `col`.
    #[inline(always)]
    pub(super) fn attacked(&self, other: usize, queen: usize, col: usize) -> u32 {
        let (bit, distance) = (1 << col, self.rows[other].abs_diff(self.rows[queen]));
        bit | bit << distance | bit >> distance
    }
}

/// The columns that each queen may have, in the placements about to be tested.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    /// The queens from this one on are dealt with, or do not exist, and have one column each.
    pub(super) tested: usize,
    open: [u32; MAX_TESTED],
}

impl Choices {
    /// For placements on `columns` that agree with `example` from queen `tested` on.
    pub(super) fn new(overlap: &Overlap, columns: u32, example: Placement, tested: usize) -> Self {
        let open = std::array::from_fn(|other| {
            if other >= tested {
                return 1 << example.column(other);
            }
            let fixed = tested..overlap.rows.len();
            fixed.fold(columns, |open, queen| open & !overlap.attacked(other, queen, example.column(queen)))
        });
        Self { tested, open }
    }
}

/// For each two queens and their two columns, the keys of a block that both spare.
pub(super) struct Spared {
    /// Narrow boards leave gaps. The five spare entries stagger those across the cache's sets.
    tables: [[Bits; 256 + 5]; MAX_TESTED / 2],
}

impl Spared {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { tables: [[Bits::default(); _]; _] })
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        planes: &Planes,
        overlap: &Overlap,
        choices: &Choices,
    ) {
        let mut by_first = [u32x16::splat(simd, 0); 16];
        for (pair, table) in self.tables[..PAIRS].iter_mut().enumerate() {
            let (first, second) = (2 * pair, 2 * pair + 1);
            for col in set_bits(choices.open[first]) {
                by_first[col % 16] = spared_by(simd, planes, overlap, choices, first, col);
            }
            for second_col in set_bits(choices.open[second]) {
                let by_second = spared_by(simd, planes, overlap, choices, second, second_col);
                let attacked =
                    if second < choices.tested { overlap.attacked(first, second, second_col) } else { 0 };
                for col in set_bits(choices.open[first] & !attacked) {
                    let entry = &mut table[second_col % 16 * 16 + col % 16];
                    (by_first[col % 16] & by_second).store_array(&mut entry.0);
                }
            }
        }
    }

    /// Those of the block's keys that fit with a placement, for the words from `word` on.
    #[inline(always)]
    pub(super) fn fitting<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        pairs: &[u8; 4],
        word: usize,
    ) -> S::u32s {
        let mut fitting = S::u32s::splat(simd, u32::MAX);
        for (table, &pair) in self.tables[..PAIRS].iter().zip(pairs) {
            fitting &= S::u32s::from_slice(simd, &table[usize::from(pair)].0[word..][..S::u32s::LEN]);
        }
        fitting
    }

    #[inline(always)]
    pub(super) fn all_fitting<S: Simd, const PAIRS: usize>(&self, simd: S, pairs: &[u8; 4]) -> u32x16<S> {
        let mut fitting = u32x16::splat(simd, u32::MAX);
        for (table, &pair) in self.tables[..PAIRS].iter().zip(pairs) {
            fitting &= u32x16::load_array_ref(simd, &table[usize::from(pair)].0);
        }
        fitting
    }
}

#[inline(always)]
fn spared_by<S: Simd>(
    simd: S,
    planes: &Planes,
    overlap: &Overlap,
    choices: &Choices,
    queen: usize,
    col: usize,
) -> u32x16<S> {
    let [diagonal, anti_diagonal] =
        if queen < choices.tested { overlap.diagonals(queen, col) } else { [31, 31] };
    !(u32x16::load_array_ref(simd, &planes.diagonals[diagonal].0)
        | u32x16::load_array_ref(simd, &planes.anti_diagonals[anti_diagonal].0))
}
