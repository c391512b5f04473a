//! What the lists of numbers in a text mean. As with marks, the first few thousand vote.
//!
//! ```text
//! 1 3 0 2          2 4 1 3          0 1 0 0        (0, 1) (1, 3)
//! columns from 0   columns from 1   a drawn row    pairs
//! ```

use super::Form;
use super::marks::{self, COORDINATE};
use super::piece::{Kind, Piece};
use crate::Error;
use crate::board::NO_QUEEN;

pub(super) struct Numbers {
    /// What a list is part of. `None` if the sample has no lists.
    pub(super) form: Option<Form>,
    /// The number of the first column.
    pub(super) base: u32,
    /// Whether rows of 0 and 1 start with a coordinate.
    numbered: bool,
    /// The reading that was taken where the text left it open. No board is valid in any reading.
    pub(super) assumed: Option<Form>,
}

impl Numbers {
    pub(super) fn of(sample: &[Piece], n: Option<usize>, told: Option<Form>) -> Result<Self, Error> {
        let lists: Vec<_> = sample.iter().filter_map(list).collect();
        let rows: Vec<_> = lists.iter().copied().filter(|list| !counts_up(list)).collect();
        let numbered = are_numbered_rows(&rows);
        let mostly_drawn = 2 * rows.iter().filter(|list| is_drawn(list)).count() > rows.len();
        let (told, base) = told.map(Form::split).unzip();
        let mut assumed = None;
        let form = match sample.iter().position(|piece| list(piece).is_some()) {
            _ if told.is_some() => told,
            None => None,
            Some(first) if 2 * lists.iter().filter(|list| list.len() == 2).count() > lists.len() => {
                Some(pairs_unless_ambiguous(&lists, &sample[first], n)?)
            }
            Some(first) if numbered || mostly_drawn => {
                let grid = is_a_grid(&sample[first..]);
                assumed = (!grid && lists[0].len() > 1).then_some(Form::ColumnsFrom0);
                Some(if grid { Form::Grid } else { Form::Columns })
            }
            Some(_) => Some(Form::Columns),
        };
        let voters = lists.iter().copied().filter(|list| form != Some(Form::Grid) || !is_drawn(list));
        let base = base.flatten().or_else(|| vote_on_base(voters, n));
        let places_a_queen = |list: &&[u32]| list.iter().any(|&number| number != NO_QUEEN);
        if form == Some(Form::Columns) && base.is_none() && rows.iter().any(places_a_queen) {
            assumed = Some(Form::ColumnsFrom0);
        }
        Ok(Self { form, base: base.unwrap_or(0), numbered, assumed })
    }

    /// The marks of `list`, if it is a drawn row.
    pub(super) fn as_row(&self, list: &[u32]) -> Option<Vec<u8>> {
        let is_row = self.form == Some(Form::Grid) && (self.numbered && !counts_up(list) || is_drawn(list));
        let highest = if self.numbered { u32::MAX } else { 1 };
        is_row.then(|| list.iter().map(|&number| marks::of_number(number.min(highest))).collect())
    }
}

fn list(piece: &Piece) -> Option<&[u32]> {
    if let Kind::Numbers(numbers) = &piece.kind { Some(numbers) } else { None }
}

/// Whether `list` is `0 1 2 ...` or `1 2 3 ...`, as the coordinates above a grid are.
pub(super) fn counts_up(list: &[u32]) -> bool {
    list.len() > 2 && list[0] <= 1 && list.iter().zip(list[0]..).all(|(&number, next)| number == next)
}

/// Whether `list` looks like a row of squares: 0 and 1, or zeros around a queen's own number.
fn is_drawn(list: &[u32]) -> bool {
    let has_one_queen =
        || list.iter().filter(|&&number| number != 0).count() == 1 && !list.contains(&NO_QUEEN);
    list.iter().all(|&number| number <= 1) || list.len() > 3 && has_one_queen()
}

/// Whether the lists are rows of 0 and 1 behind coordinates that count up or down.
fn are_numbered_rows(lists: &[&[u32]]) -> bool {
    let has_bits_inside = |list: &&[u32]| {
        list.len() > 4 && list[1..list.len() - 1].iter().all(|&number| marks::of_number(number) != COORDINATE)
    };
    lists.len() > 3
        && lists.iter().all(has_bits_inside)
        && lists[..4].windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) == 1)
}

fn pairs_unless_ambiguous(lists: &[&[u32]], first: &Piece, n: Option<usize>) -> Result<Form, Error> {
    let fits_two = lists.iter().copied().flatten().all(|&number| number <= 2);
    let three_rows = lists.iter().any(|list| list[0] == 0) && lists.iter().any(|list| list[0] == 2);
    let one_queen = matches!(lists, [[0, 0] | [1, 1]]);
    if n == Some(2) || n.is_none() && fits_two && !three_rows && !one_queen {
        return Err(first
            .place
            .ambiguous("two numbers may be a square, a drawn row or a 2 x 2 board's columns"));
    }
    Ok(Form::Pairs)
}

/// Whether lists of 0 and 1 are a grid. The same list over and over, in no square, is rather a
/// list of columns that was saved without a copy.
fn is_a_grid(from_first: &[Piece]) -> bool {
    let block: Vec<_> = from_first.iter().map_while(list).collect();
    let (depth, width) = (from_first[0].depth, block[0].len());
    let all_the_same = from_first.iter().filter_map(list).all(|list| list == block[0]);
    let is_square = if depth == 2 { block.len() == width } else { block.len() % width == 0 };
    depth > 2 || width > 1 && (is_square || !all_the_same)
}

/// A valid board counted from 0 holds a 0, and one counted from 1 holds n instead.
fn vote_on_base<'a>(lists: impl Iterator<Item = &'a [u32]>, n: Option<usize>) -> Option<u32> {
    let (mut from_0, mut from_1) = (0, 0);
    for list in lists {
        if list.contains(&0) {
            from_0 += 1;
        } else if list.iter().any(|&number| number as usize == list.len() || Some(number as usize) == n) {
            from_1 += 1;
        }
    }
    (from_0 + from_1 > 0).then_some(u32::from(from_1 > from_0))
}
