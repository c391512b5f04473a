//! Writes millions of boards of one size, from ready-made text.
//!
//! All solutions of one size have texts of one length, since they use the same columns in another
//! order. So a drawing is an empty board with n letters poked in, and a line is a few
//! short words from a table.

use super::{Format, text};
use crate::board::{Columns, MAX_N, Solution};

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
    /// The text of every two columns in a row, at index `first + 32 * second`.
    Columns(Box<Words>),
    /// The text of every square, at index `col + 32 * row`.
    Chess(Box<Words>),
}

/// Up to seven bytes of text each, and their number in the eighth.
type Words = [[u8; 8]; MAX_N * MAX_N];

/// Room for the longest line, and for a whole word to be copied at any `u8` position.
type LineRoom = [u8; 256 + 8];

impl Stencil {
    /// `format` is a text format that fits n, and n is at most [`MAX_N`].
    pub(crate) fn new(format: Format, n: usize) -> Self {
        let mut blank = format.frame().between.to_vec();
        text::write_board(format, &Solution::new((0..n).collect()), &mut blank)
            .expect("a Vec takes any text");
        let kind = match format {
            Format::Columns => Kind::Columns(words(n, |first, second| format!("{first} {second} "))),
            Format::Chess => {
                Kind::Chess(words(n, |col, row| format!("{}{} ", char::from(b'a' + col as u8), n - row)))
            }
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
        let room = end + size_of::<LineRoom>();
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
            // An odd n ends with half a pair. The other half falls outside the line.
            Kind::Columns(words) => places.for_each(|(board, at)| {
                let pairs = board.as_chunks().0[..n.div_ceil(2)].iter();
                write_line(pairs.map(|&[first, second]| word(words, first, second)), len, &mut buffer[at..]);
            }),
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

fn words(n: usize, text: impl Fn(usize, usize) -> String) -> Box<Words> {
    let mut words = Box::new([[0; 8]; MAX_N * MAX_N]);
    for (low, high) in (0..n).flat_map(|low| (0..n).map(move |high| (low, high))) {
        let (text, word) = (text(low, high), &mut words[low + MAX_N * high]);
        word[..text.len()].copy_from_slice(text.as_bytes());
        word[7] = text.len() as u8;
    }
    words
}

#[inline(always)]
fn word(words: &Words, low: u8, high: u8) -> &[u8; 8] {
    &words[(usize::from(low) + MAX_N * usize::from(high)) % words.len()]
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
                let end = Stencil::new(format, n).write(&boards, &mut buffer, 3);
                assert_eq!(buffer[3..end], expected, "{format} at n = {n}");
            }
        }
    }
}
