//! Cuts the text into brackets, separators and words. Quotes, bars and comments go no further.

use super::limits::MAX_WORD;
use super::marks::{self, Class, QUEEN};
use super::source::{Place, Source};
use super::word::{self, Word};
use crate::Error;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    /// An opening bracket, named by the one that will close it.
    Open(u8),
    Close(u8),
    Comma,
    Semicolon,
    Colon,
    Word(Word),
    /// This many marks in quotes, which were added to the cells.
    Quoted(usize),
    LineEnd,
    End,
}

/// How one value in a list may start: `np.int64(3)` and `np.True_` in NumPy, or `Some(3)` in Rust.
const WRAPPERS: [&[u8]; 7] =
    [b"np.int", b"np.uint", b"np.float", b"np.str_(", b"np.True_", b"np.False_", b"Some("];

pub(super) struct Tokens<'a> {
    source: Source<'a>,
    /// The length of the last token, which stays in the window so that an error can quote it.
    last: usize,
    last_ended_a_line: bool,
    /// Whether a word ends just before the window, so that a quote there closes and does not open.
    touches_word: bool,
    /// Whether this line has had a comma, after which `100,200` is taken for two numbers.
    in_a_list: bool,
    /// Whether the next closing bracket is that of one of the [`WRAPPERS`].
    in_a_wrapper: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        Self {
            source,
            last: 0,
            last_ended_a_line: false,
            touches_word: false,
            in_a_list: false,
            in_a_wrapper: false,
        }
    }

    /// Where the last token starts.
    pub(super) fn place(&self) -> Place {
        self.source.place()
    }

    /// Whether only spaces and punctuation follow the last token on its line.
    pub(super) fn is_last_on_line(&self) -> bool {
        let mut rest = self.source.window()[self.last..].iter().take(MAX_WORD);
        rest.find(|byte| !b" \t,;".contains(byte)).is_none_or(|byte| b"\r\n".contains(byte))
    }

    /// The next token. Marks are added to `cells`.
    #[inline]
    pub(super) fn next(&mut self, in_brackets: bool, cells: &mut Vec<u8>) -> Result<Token, Error> {
        self.source.advance(std::mem::take(&mut self.last));
        if std::mem::take(&mut self.last_ended_a_line) {
            self.source.line += 1;
            self.in_a_list = false;
        }
        loop {
            self.source.fill()?;
            let text = self.source.window();
            let touches_word = std::mem::take(&mut self.touches_word);
            let (class, bytes) = marks::first(text);
            let (token, length) = match class {
                Class::Space | Class::Invisible => (None, bytes),
                Class::Comma => (Some(Token::Comma), bytes),
                Class::Semicolon => (Some(Token::Semicolon), bytes),
                Class::Colon => (Some(Token::Colon), bytes),
                Class::Close if std::mem::take(&mut self.in_a_wrapper) => (None, bytes),
                Class::Close => (Some(Token::Close(text[0])), bytes),
                Class::Open => opening(text, in_brackets, cells),
                // A code fence, which is no empty string.
                Class::Quote if text.starts_with(b"```") => (None, 3),
                Class::Quote if touches_word => (None, bytes),
                Class::Quote => quoted_marks(text, bytes, cells).unwrap_or((None, bytes)),
                Class::Bar => after_bar(text, bytes, cells),
                Class::Backslash => (None, if matches!(text, [_, b'n' | b'r' | b't', ..]) { 2 } else { 1 }),
                Class::Null => {
                    return Err(self.place().unreadable("this is not text in UTF-8 or marked UTF-16"));
                }
                Class::LineEnd if text.is_empty() => (Some(Token::End), 0),
                Class::LineEnd => {
                    self.last_ended_a_line = true;
                    (Some(Token::LineEnd), if text.starts_with(b"\r\n") { 2 } else { bytes })
                }
                Class::Letter if text.starts_with(b"//") => {
                    self.skip_comment()?;
                    continue;
                }
                Class::Letter if in_brackets && WRAPPERS.iter().any(|start| text.starts_with(start)) => {
                    let (length, opens) = wrapper(text);
                    self.in_a_wrapper = opens;
                    (None, length)
                }
                Class::Mark(_) | Class::Ellipsis | Class::Letter => {
                    let total = if in_brackets || self.in_a_list { None } else { grouped_number(text) };
                    let (word, length) = total.unwrap_or_else(|| word::read(text, cells));
                    if length > MAX_WORD {
                        return Err(self
                            .place()
                            .unreadable(format!("a word is longer than {MAX_WORD} bytes")));
                    }
                    self.touches_word = true;
                    (Some(Token::Word(word)), length)
                }
            };
            if let Some(token) = token {
                self.last = length;
                self.in_a_list |= token == Token::Comma;
                return Ok(token);
            }
            self.source.advance(length);
        }
    }

    fn skip_comment(&mut self) -> Result<(), Error> {
        while marks::first(self.source.window()).0 != Class::LineEnd {
            self.source.advance(1);
            self.source.fill()?;
        }
        Ok(())
    }
}

/// A token, or `None` for text to pass over, and its length in bytes.
type Scanned = (Option<Token>, usize);

fn square(mark: u8, length: usize, cells: &mut Vec<u8>) -> Scanned {
    cells.push(mark);
    (Some(Token::Word(Word::Marks(1))), length)
}

/// The length of one of the [`WRAPPERS`] up to its value, and whether it has opened a bracket.
fn wrapper(text: &[u8]) -> (usize, bool) {
    let name =
        text.iter().take(16).take_while(|&&byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
    match name.count() {
        length if text.get(length) == Some(&b'(') => (length + 1, true),
        _ => ("np.".len(), false),
    }
}

fn opening(text: &[u8], in_brackets: bool, cells: &mut Vec<u8>) -> Scanned {
    match *text {
        // A type in Go or Java, such as `[][]string`.
        [b'[', b']', b'a'..=b'z', ..] | [b'[', b']', b'[', b']', b'a'..=b'z', ..] => (None, 2),
        // A row drawn as `[ ][Q][ ][ ]`.
        [b'[', mark @ (b' ' | b'.' | b'_' | b'-' | QUEEN), b']', ..] if !in_brackets => {
            square(mark, 3, cells)
        }
        [b'[', ..] => (Some(Token::Open(b']')), 1),
        [b'{', ..] => (Some(Token::Open(b'}')), 1),
        _ => (Some(Token::Open(b')')), 1),
    }
}

/// A bar is part of a frame, but spaces between two bars are an empty square.
fn after_bar(text: &[u8], bar: usize, cells: &mut Vec<u8>) -> Scanned {
    let spaces = text[bar..].iter().take(MAX_WORD).take_while(|&&byte| byte == b' ').count();
    match marks::first(&text[bar + spaces..]).0 {
        Class::Bar if spaces > 0 => square(b' ', bar + spaces, cells),
        _ => (None, bar),
    }
}

/// Reads a string that holds only marks and spaces. Any other is left to be read word by word.
#[inline]
fn quoted_marks(text: &[u8], quote: usize, cells: &mut Vec<u8>) -> Option<Scanned> {
    let (start, mut length) = (cells.len(), quote);
    // The quick way through the usual row.
    length += text[quote..].iter().take(MAX_WORD).take_while(|&&byte| byte == b'.' || byte == QUEEN).count();
    cells.extend_from_slice(&text[quote..length]);
    if length > quote && text.get(length) == Some(&b'"') {
        return Some((Some(Token::Quoted(length - quote)), length + 1));
    }
    while length <= MAX_WORD {
        let (class, bytes) = marks::first(&text[length..]);
        length += bytes;
        match class {
            Class::Mark(mark) => cells.push(mark),
            Class::Ellipsis => cells.extend(b"..."),
            Class::Space => cells.push(b' '),
            Class::Invisible => {}
            Class::Quote if !is_numeric(&cells[start..]) => {
                close_up(cells, start);
                return Some((Some(Token::Quoted(cells.len() - start)), length));
            }
            _ => break,
        }
    }
    cells.truncate(start);
    None
}

/// Whether quoted marks are rather a short number or a chess square, as `"10"` and `"q1"` are.
fn is_numeric(marks: &[u8]) -> bool {
    matches!(marks, [b'0' | b'1'] | [_, b'0' | b'1'] | [b'o' | b'x' | QUEEN, b'1', b'0' | b'1'])
}

/// Takes the spaces out of `". Q . ."` and `" Q "`, but not out of `" Q  "`. `""` is one square.
fn close_up(cells: &mut Vec<u8>, start: usize) {
    let row = &cells[start..];
    let marks: Vec<_> = row.iter().copied().filter(|&cell| cell != b' ').collect();
    let only_queens = marks.iter().all(|&mark| mark == QUEEN);
    if !only_queens || row == b" Q " || row == b"Q " || row.is_empty() {
        cells.truncate(start);
        cells.extend(if marks.is_empty() { b" " } else { &marks[..] });
    }
}

/// A total such as `14,200`.
#[inline]
fn grouped_number(text: &[u8]) -> Option<(Word, usize)> {
    let head = text.iter().take(4).position(|byte| !byte.is_ascii_digit()).filter(|&head| head > 0)?;
    let is_group = |group: &&[u8]| group[0] == b',' && group[1..].iter().all(u8::is_ascii_digit);
    let groups = text[head..].chunks_exact(4).take(4).take_while(is_group).count();
    let (number, rest) = text.split_at(head + 4 * groups);
    if groups == 0 || !matches!(rest, [] | [b'\r' | b'\n' | b'.', ..] | [b' ', b'a'..=b'z', ..]) {
        return None;
    }
    let digits = number.iter().filter(|&&byte| byte != b',');
    Some((Word::Number(digits.fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))), number.len()))
}
