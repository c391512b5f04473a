//! What the marks of a drawn grid mean. No single row can tell, so the first few thousand vote.
//!
//! ```text
//! . X . .      X X Q X      2 . Q . . 2      # . Q . . #
//! X is queen   X is empty   coordinates      a frame
//! ```

use super::marks::{BLANKS, COORDINATE, QUEEN};
use super::piece::Spelling;

pub(super) struct Style {
    /// The mark that is a queen, besides `Q`.
    queen: u8,
    /// The marks that stand in rows with a queen.
    in_use: Vec<u8>,
    /// The length of the first row with a queen.
    pub(super) width: Option<usize>,
    /// The marks that are a coordinate or a frame at the start of a row, and at its end.
    margins: [Vec<u8>; 2],
}

/// What a line of marks is.
#[derive(PartialEq)]
pub(super) enum Role {
    Row,
    Rule,
    /// `----` among rows like `-Q--`: an empty row within a board, and a rule between two.
    Either,
}

impl Style {
    pub(super) fn of(rows: &[&[u8]]) -> Self {
        let mut style = Self { queen: QUEEN, in_use: Vec::new(), width: None, margins: margins(rows) };
        let rows: Vec<_> = rows.iter().map(|row| style.trim(row)).collect();
        if !rows.iter().any(|row| row.contains(&QUEEN)) {
            style.queen = rarest_mark(&rows).unwrap_or(b'1');
        }
        let with_queens: Vec<_> = rows.into_iter().filter(|row| style.shows_a_queen(row)).collect();
        style.width = with_queens.first().map(|row| row.len());
        style.in_use = with_queens.concat();
        style.in_use.sort_unstable();
        style.in_use.dedup();
        style
    }

    #[inline]
    pub(super) fn is_queen(&self, mark: u8) -> bool {
        mark == QUEEN || mark == self.queen
    }

    /// `*****` shows none, even where `*` is the queen.
    fn shows_a_queen(&self, row: &[u8]) -> bool {
        row.contains(&QUEEN) || row.contains(&self.queen) && (self.queen == b'1' || is_mixed(row))
    }

    /// The row without its coordinates or frame.
    pub(super) fn trim<'a>(&self, mut row: &'a [u8]) -> &'a [u8] {
        if let [first, rest @ ..] = row
            && self.margins[0].contains(first)
        {
            row = rest;
        }
        if let [rest @ .., last] = row
            && self.margins[1].contains(last)
        {
            row = rest;
        }
        row
    }

    /// `among_numbers` says that the text gives its boards as numbers, so that `- - - -` is a rule.
    pub(super) fn role(&self, row: &[u8], spelling: Spelling, among_numbers: bool) -> Role {
        let plainly_empty = row.iter().all(|mark| b".0".contains(mark));
        if self.shows_a_queen(row) || plainly_empty || spelling == Spelling::Quoted {
            return Role::Row;
        }
        match self.width {
            Some(width) if row.len() == width && row.iter().all(|mark| self.in_use.contains(mark)) => {
                if spelling == Spelling::Apart {
                    Role::Row
                } else {
                    Role::Either
                }
            }
            None if spelling == Spelling::Apart && row.len() > 3 && !among_numbers => Role::Row,
            _ => Role::Rule,
        }
    }
}

fn is_mixed(row: &[u8]) -> bool {
    row.iter().any(|&mark| mark != row[0])
}

fn rarest_mark(rows: &[&[u8]]) -> Option<u8> {
    let mut counts = [0_usize; 256];
    for &mark in rows.iter().filter(|row| is_mixed(row)).copied().flatten() {
        counts[usize::from(mark)] += 1;
    }
    let seen = (0..=u8::MAX).filter(|&mark| counts[usize::from(mark)] > 0 && !BLANKS.contains(&mark));
    seen.min_by_key(|&mark| counts[usize::from(mark)])
}

fn margins(rows: &[&[u8]]) -> [Vec<u8>; 2] {
    let frame = b"#*+".iter().find(|&&frame| {
        let is_framed = |row: &&[u8]| {
            matches!(row, [first, inside @ .., last] if [*first, *last] == [frame; 2] && !inside.contains(&frame))
        };
        let mut with_queens = rows.iter().filter(|row| row.contains(&QUEEN) && row.len() > 3).peekable();
        with_queens.peek().is_some() && with_queens.all(is_framed)
    });
    [<[u8]>::first, <[u8]>::last].map(|end| {
        // One stray number is a fault to report. Coordinates stand on every row.
        let numbered = rows.iter().filter(|row| end(row).is_some_and(u8::is_ascii_digit)).count();
        let has_coordinates = numbered >= 2 && rows.iter().any(|row| end(row) == Some(&COORDINATE));
        if has_coordinates { vec![b'0', b'1', COORDINATE] } else { frame.copied().into_iter().collect() }
    })
}
