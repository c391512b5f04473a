//! The last step of the sparse kernel: from a few set bits among many zeros to entries of the table.
//!
//! No branch could foretell where the bits are, so each pass is a straight loop over a small buffer:
//!
//! ```text
//! placement    its fits, in 8 words    mark        places
//! 0            . . . x . . . .         ...1....    3
//! 1            . . . . . . . .         ........
//! 2            x . . . . x . .         1....1..    16 21
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x8, u64x8};

use super::cells::Placement;
use super::planes::{Bits, KEYS_PER_BLOCK, Spared};
use super::table::{STRIP, Table};

/// Placements that are tested before their fits are looked at.
pub(super) const BATCH: usize = 128;

/// Placements that are passed over together if none has a fit.
const GROUP: usize = 16;

/// The 64-bit words of a batch.
const WORDS: usize = 8 * BATCH;

/// The numbers of each byte's set bits.
const SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        at += 1;
    }
    table
};

/// For a bit of a block, counted through its 64-bit words, the number of its key.
const KEY_OF_BIT: [u16; KEYS_PER_BLOCK] = {
    let mut table = [0; _];
    let mut at = 0;
    while at < KEYS_PER_BLOCK {
        table[at] = (16 * (at % 32) + at / 32) as u16;
        at += 1;
    }
    table
};

pub(super) struct Fits {
    bits: [Bits; BATCH],
    /// For each placement, which of its words have a fit.
    marks: [u8; BATCH],
    /// The numbers of those words in the whole batch.
    places: [u16; WORDS + 8],
    was_barren: bool,
}

impl Default for Fits {
    fn default() -> Self {
        Self { bits: [Bits::default(); _], marks: [0; _], places: [0; _], was_barren: false }
    }
}

impl Fits {
    /// Adds 1 to the table for each key of a block that fits with a placement of `batch`.
    #[inline(always)]
    pub(super) fn add<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        spared: &Spared,
        batch: &[Placement],
        even_cells: &[u32; KEYS_PER_BLOCK],
        table: &mut Table,
    ) {
        self.mark::<S, PAIRS>(simd, spared, batch);
        let mut listed = self.list(simd);
        if listed > 0 {
            let mut odd_positions = [0; BATCH];
            for (position, placement) in odd_positions.iter_mut().zip(batch) {
                *position = table.position(0, placement.cell()) as u32;
            }
            while listed > 0 {
                listed = self.add_lowest_bits(listed, even_cells, &odd_positions, table.entries_mut());
            }
        }
    }

    #[inline(always)]
    fn mark<S: Simd, const PAIRS: usize>(&mut self, simd: S, spared: &Spared, batch: &[Placement]) {
        self.marks = [0; _];
        let buffers =
            self.bits.as_chunks_mut::<GROUP>().0.iter_mut().zip(self.marks.as_chunks_mut::<GROUP>().0);
        for (group, (bits, marks)) in batch.chunks(GROUP).zip(buffers) {
            // Groups without any fit come in long runs, and a quicker look is enough for those.
            if self.was_barren && is_barren::<S, PAIRS>(simd, spared, group) {
                continue;
            }
            let mut any = 0;
            for ((placement, bits), mark) in group.iter().zip(bits).zip(marks) {
                let fitting = spared.fitting::<S, PAIRS>(simd, &placement.pairs());
                fitting.store_array(bytemuck::cast_mut(bits));
                *mark = !fitting.bitcast::<u64x8<S>>().simd_eq(0).to_bitmask() as u8;
                any |= *mark;
            }
            self.was_barren = any == 0;
        }
    }

    /// Lists the marked words, and returns their number.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S) -> usize {
        let mut listed = 0;
        for (group, marks) in self.marks.as_chunks::<GROUP>().0.iter().enumerate() {
            if *marks == [0; GROUP] {
                continue;
            }
            let places: &mut [u16; 8 * GROUP + 8] =
                self.places[listed..].first_chunk_mut().expect("room for all");
            let (mut first_word, mut len) = (u16x8::splat(simd, (8 * GROUP * group) as u16), 0);
            for &mark in marks {
                let words = first_word + u16x8::load_array_ref(simd, &SET_BITS[usize::from(mark)]);
                words.store_slice(&mut places[len..][..8]);
                len += mark.count_ones() as usize;
                first_word += 8;
            }
            listed += len;
        }
        listed
    }

    /// Adds and clears one bit of each listed word. Those that have more stay listed, and their
    /// number is returned.
    #[inline(always)]
    fn add_lowest_bits(
        &mut self,
        listed: usize,
        even_cells: &[u32; KEYS_PER_BLOCK],
        odd_positions: &[u32; BATCH],
        entries: &mut [u32],
    ) -> usize {
        let words: &mut [[u32; 2]; WORDS] = bytemuck::cast_mut(&mut self.bits);
        let mut left = 0;
        for index in 0..listed.min(WORDS) {
            let place = usize::from(self.places[index]) % WORDS;
            let word = u64::from(words[place][0]) | u64::from(words[place][1]) << 32;
            let key = KEY_OF_BIT[(64 * place + word.trailing_zeros() as usize) % KEYS_PER_BLOCK];
            let even = even_cells[usize::from(key) % KEYS_PER_BLOCK];
            let entry = &mut entries[(odd_positions[place / 8] + even * STRIP as u32) as usize];
            // No bound is proved beyond eight queens, but real entries stay far below this one.
            *entry = entry.checked_add(1).expect("a table entry fits in 32 bits");
            let rest = word & word.wrapping_sub(1);
            words[place] = [rest as u32, (rest >> 32) as u32];
            self.places[left % WORDS] = place as u16;
            left += usize::from(rest != 0);
        }
        left
    }
}

#[inline(always)]
fn is_barren<S: Simd, const PAIRS: usize>(simd: S, spared: &Spared, group: &[Placement]) -> bool {
    let mut any = u8x64::splat(simd, 0);
    for placement in group {
        any |= spared.fitting::<S, PAIRS>(simd, &placement.pairs());
    }
    any.simd_eq(0).all_true()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "fits in 32 bits"]
    fn an_entry_never_wraps() {
        let mut fits = Fits::default();
        fits.bits[0].0[0] = 1;
        fits.add_lowest_bits(1, &[0; _], &[0; _], &mut [u32::MAX]);
    }
}
