//! Writes millions of boards of one size, from ready-made text.
//!
//! All solutions of one size have texts of one length, since they use the same columns in another
//! order. So a drawing is an empty board with n letters poked in, and a line of numbers is n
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
    /// Each column's number and a space.
    Columns(Box<Words>),
    /// Each row's rank and a space, after a gap for the file's letter.
    Chess(Box<Words>),
}

/// Words of up to three bytes, or four for chess, with their lengths. Any `u8` is a valid index.
type Words = [([u8; 4], u8); 256];

/// Room for the longest line, and for a whole word to be copied at any `u8` position.
type LineRoom = [u8; 256 + 4];

impl Stencil {
    /// `format` is a text format that fits n, and n is at most [`MAX_N`].
    pub(crate) fn new(format: Format, n: usize) -> Self {
        let mut blank = format.frame().between.to_vec();
        text::write_board(format, &Solution::new((0..n).collect()), &mut blank)
            .expect("a Vec takes any text");
        let kind = match format {
            Format::Columns if n > 0 => Kind::Columns(words(n, |col| format!("{col} "))),
            Format::Chess if n > 0 => Kind::Chess(words(n, |row| format!("?{} ", n - row))),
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
        for (index, board) in boards.iter().enumerate() {
            let (board, out) = (&board[..self.n], &mut buffer[start + index * self.len()..]);
            match &self.kind {
                Kind::Drawing(row_starts) => {
                    out[..self.len()].copy_from_slice(&self.blank);
                    for (row_start, &col) in row_starts.iter().zip(board) {
                        out[row_start + usize::from(col)] = b'Q';
                    }
                }
                Kind::Columns(words) => write_line(board.iter().map(|&col| words[usize::from(col)]), out),
                Kind::Chess(words) => {
                    let mut by_file = [([0; 4], 0); MAX_N];
                    for (&col, &([_, a, b, c], len)) in board.iter().zip(words.iter()) {
                        by_file[usize::from(col)] = ([b'a' + col, a, b, c], len);
                    }
                    write_line(by_file[..self.n].iter().copied(), out);
                }
            }
        }
        end
    }
}

fn words(n: usize, word: impl Fn(usize) -> String) -> Box<Words> {
    let mut words = Box::new([([0; 4], 0); 256]);
    for (index, (bytes, len)) in words[..n].iter_mut().enumerate() {
        let word = word(index);
        bytes[..word.len()].copy_from_slice(word.as_bytes());
        *len = word.len() as u8;
    }
    words
}

/// Copies four bytes for every word, and lets the next word overwrite the excess.
#[inline(always)]
fn write_line(words: impl Iterator<Item = ([u8; 4], u8)>, out: &mut [u8]) {
    let out: &mut LineRoom = out.first_chunk_mut().expect("the buffer has room for one more line");
    // The longest line is chess at n = 26, with 95 bytes.
    let mut at = 0_u8;
    for (bytes, len) in words {
        out[usize::from(at)..][..4].copy_from_slice(&bytes);
        at += len;
    }
    out[usize::from(at - 1)] = b'\n';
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
