//! Writes millions of boards of one size, from ready-made text.
//!
//! All solutions of one size have texts of one length, since they use the same columns in another
//! order. So a drawing is an empty board with n letters poked in, and chess squares are a few
//! short words from a table.

use super::{Format, digits, text};
use crate::board::{Columns, MAX_N, Solution, Square};
use crate::run::{Level, at_level};

/// The ready text for one format and size. A board's text starts with the list's separator.
pub(crate) struct Stencil {
    n: usize,
    /// The text of a board, with every `Q` rubbed out.
    blank: Vec<u8>,
    kind: Kind,
}

enum Kind {
    /// The place of each row's first square in the text.
    Drawing(Vec<usize>),
    /// The vector level for their [`digits`].
    Columns(Level),
    /// The text of every square, at index `col + 32 * row`.
    Chess(Box<Words>),
}

/// Up to seven bytes of text each, and their number in the eighth.
type Words = [[u8; 8]; MAX_N * MAX_N];

/// Room for the longest line, and for a whole word to be copied at any `u8` position.
type LineRoom = [u8; 256 + 8];

impl Stencil {
    /// `format` is a text format that fits n, and n is at most [`MAX_N`].
    pub(crate) fn new(format: Format, n: usize, level: Level) -> Self {
        let mut blank = format.frame().between.to_vec();
        text::write_board(format, &Solution::new((0..n).collect()), &mut blank)
            .expect("a Vec takes any text");
        let kind = match format {
            Format::Columns => Kind::Columns(level),
            Format::Chess => Kind::Chess(chess_squares(n)),
            _ => {
                // The sample has row r's queen in column r.
                let queens: Vec<_> = (0..blank.len()).filter(|&at| blank[at] == b'Q').collect();
                queens.iter().for_each(|&at| blank[at] = b'.');
                Kind::Drawing(queens.iter().enumerate().map(|(row, at)| at - row).collect())
            }
        };
        Self { n, blank, kind }
    }

    /// The length of every board's text.
    pub(crate) fn len(&self) -> usize {
        self.blank.len()
    }

    /// Writes `boards` into `buffer` from `start` on, and returns where their text ends. What
    /// follows it is rubbish: a reused buffer is never cleared.
    pub(crate) fn write(&self, boards: &[Columns], buffer: &mut Vec<u8>, start: usize) -> usize {
        let end = start + boards.len() * self.len();
        let room = end + size_of::<LineRoom>().max(digits::ROOM);
        if buffer.len() < room {
            buffer.resize(room, 0);
        }
        let (n, len) = (self.n, self.len());
        let places = boards.iter().zip((start..).step_by(len));
        match &self.kind {
            Kind::Drawing(row_starts) => places.for_each(|(board, at)| {
                let out = &mut buffer[at..][..len];
                out.copy_from_slice(&self.blank);
                for (row_start, &col) in row_starts.iter().zip(board) {
                    out[row_start + usize::from(col)] = b'Q';
                }
            }),
            Kind::Columns(level) => {
                at_level!(*level, simd => digits::write_columns(simd, n, boards, len, &mut buffer[start..]));
            }
            Kind::Chess(words) => places.for_each(|(board, at)| {
                let mut rows = Columns::default();
                (0..).zip(&board[..n]).for_each(|(row, &col)| rows[usize::from(col)] = row);
                write_line(
                    (0..).zip(&rows[..n]).map(|(col, &row)| word(words, col, row)),
                    len,
                    &mut buffer[at..],
                );
            }),
        }
        end
    }
}

fn chess_squares(n: usize) -> Box<Words> {
    let mut words = Box::new([[0; 8]; MAX_N * MAX_N]);
    for (row, col) in (0..n).flat_map(|row| (0..n).map(move |col| (row, col))) {
        let text: String =
            text::chess_squares(n, [Square { row, col }].into_iter()).map(|name| name + " ").collect();
        let word = &mut words[col + MAX_N * row];
        word[..text.len()].copy_from_slice(text.as_bytes());
        word[7] = text.len() as u8;
    }
    words
}

#[inline(always)]
fn word(words: &Words, col: u8, row: u8) -> &[u8; 8] {
    &words[(usize::from(col) + MAX_N * usize::from(row)) % words.len()]
}

/// Copies all eight bytes of every word, and lets what follows overwrite the excess.
#[inline(always)]
fn write_line<'a>(words: impl Iterator<Item = &'a [u8; 8]>, len: usize, out: &mut [u8]) {
    let out: &mut LineRoom = out.first_chunk_mut().expect("the buffer has room for one more line");
    // The longest line is chess at n = 26, with 95 bytes.
    let mut at = 0_u8;
    for word in words {
        out[usize::from(at)..][..8].copy_from_slice(word);
        at += word[7];
    }
    out[len - 1] = b'\n';
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{SeedableRng, seq::SliceRandom};

    use super::*;

    #[test]
    fn the_stencil_writes_what_the_plain_writer_does() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut buffer = Vec::new();
        for &format in Format::ALL.iter().filter(|&&format| format != Format::Svg) {
            for n in (0..=MAX_N).filter(|&n| format.check_size(n).is_ok()) {
                let (mut boards, mut expected) = (Vec::new(), Vec::new());
                for _ in 0..5 {
                    let mut columns: Vec<usize> = (0..n).collect();
                    columns.shuffle(&mut rng);
                    boards.push(std::array::from_fn(|row| columns.get(row).map_or(0, |&col| col as u8)));
                    expected.extend(format.frame().between);
                    text::write_board(format, &Solution::new(columns), &mut expected).unwrap();
                }
                for simd in crate::Simd::available() {
                    buffer.fill(0);
                    let end = Stencil::new(format, n, simd.level().unwrap()).write(&boards, &mut buffer, 3);
                    assert_eq!(buffer[3..end], expected, "{format} at n = {n} on {simd}");
                }
            }
        }
    }
}
