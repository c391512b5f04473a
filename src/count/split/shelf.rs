//! Lists of placements, made once and then shared by all threads for as long as there is room.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::cells::{Cells, Placements};
use super::lines::Lines;
use crate::run::Level;

/// Placements in the form that a kernel wants.
pub(super) trait List {
    fn new(level: Level, placements: Placements) -> Self;
    fn bytes(&self) -> usize;
}

/// The lists of one small board, by their rows. Reading one takes no lock.
pub(super) struct Shelf<L> {
    lists: Vec<OnceLock<L>>,
    /// Bytes that may still be added. Each thread can overdraw it by one list.
    room: AtomicUsize,
}

/// A thread's latest list that had no room on the shelf.
pub(super) type InHand<L> = Option<(Lines, L)>;

impl<L: List> Shelf<L> {
    /// For row sets out of `lines` lines.
    pub(super) fn new(lines: usize, room: usize) -> Self {
        let slots = if room == 0 { 0 } else { 1 << lines };
        Self { lists: (0..slots).map(|_| OnceLock::new()).collect(), room: room.into() }
    }

    pub(super) fn get<'a>(
        &'a self,
        level: Level,
        cells: &Cells,
        rows: Lines,
        hand: &'a mut InHand<L>,
    ) -> &'a L {
        let make = || L::new(level, cells.placements(rows));
        match self.lists.get(usize::from(rows)) {
            Some(slot) if slot.get().is_some() || self.room.load(Relaxed) > 0 => slot.get_or_init(|| {
                let list = make();
                let _ =
                    self.room.fetch_update(Relaxed, Relaxed, |room| Some(room.saturating_sub(list.bytes())));
                list
            }),
            _ => {
                hand.take_if(|(held, _)| *held != rows);
                &hand.get_or_insert_with(|| (rows, make())).1
            }
        }
    }
}
