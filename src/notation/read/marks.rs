//! What each character can be. All the ways to draw a square are folded into a few ASCII marks.
//!
//! `Q` is always a queen, and the [`BLANKS`] never are. Whether `x`, `*`, `#`, `o`, `@` or `1` is
//! one depends on the company it keeps, which the [`Style`](super::style::Style) settles.

pub(super) const QUEEN: u8 = b'Q';

/// The mark for a number above 1 in a drawn row, which can only be a coordinate.
pub(super) const COORDINATE: u8 = b'9';

/// The mark for a piece of a frame, which is never a square.
pub(super) const FRAME: u8 = b'=';

/// Marks that never stand for a queen.
pub(super) const BLANKS: &[u8] = b"._-+~0 =9";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// One square, perhaps.
    Mark(u8),
    /// Three dots that an editor has made into one character.
    Ellipsis,
    /// Any other part of a word.
    Letter,
    /// A character with no width, such as the one that asks for an emoji.
    Invisible,
    Space,
    LineEnd,
    Open,
    Close,
    Quote,
    Comma,
    Semicolon,
    /// Ends a label, as in `Solution 1:`, `q =` and `>>>`.
    Colon,
    Bar,
    Backslash,
    Null,
}

/// The class and the length in bytes of the first character. The end of the text counts as a line's.
#[inline(always)]
pub(super) fn first(text: &[u8]) -> (Class, usize) {
    match text.first() {
        Some(&byte) if byte.is_ascii() => (ASCII[usize::from(byte)], 1),
        Some(_) => first_beyond_ascii(text),
        None => (Class::LineEnd, 0),
    }
}

fn first_beyond_ascii(text: &[u8]) -> (Class, usize) {
    let letter =
        text[..text.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    letter.map_or((Class::Letter, 1), |letter| (class(letter), letter.len_utf8()))
}

static ASCII: [Class; 128] = {
    let mut table = [Class::Letter; 128];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] = class(byte as u8 as char);
        byte += 1;
    }
    table
};

const fn class(letter: char) -> Class {
    match letter {
        'Q' | 'q' | '♛' | '♕' | '👑' | '👸' | 'Ｑ' => Class::Mark(QUEEN),
        '.' | '·' | '∙' | '⋅' | '・' | '．' => Class::Mark(b'.'),
        '_' | '□' | '◻' | '▢' | '☐' | '▫' | '⬜' | '░' | '▒' => Class::Mark(b'_'),
        '-' | '–' | '—' | '−' => Class::Mark(b'-'),
        'x' | 'X' | '×' | '✗' | '❌' => Class::Mark(b'x'),
        'o' | 'O' | '○' | '◯' => Class::Mark(b'o'),
        '#' | '■' | '◼' | '▪' | '⬛' | '█' | '▓' => Class::Mark(b'#'),
        '*' | '•' | '★' => Class::Mark(b'*'),
        '@' | '●' => Class::Mark(b'@'),
        '+' | '~' | '0' | '1' => Class::Mark(letter as u8),
        '…' => Class::Ellipsis,
        '|' | '│' | '┃' | '║' | '¦' => Class::Bar,
        '\u{2500}'..='\u{257f}' => Class::Mark(FRAME),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => Class::Invisible,
        '\n' | '\r' | '\u{2028}' => Class::LineEnd,
        '[' | '(' | '{' => Class::Open,
        ']' | ')' | '}' => Class::Close,
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '„' => Class::Quote,
        ',' | '，' => Class::Comma,
        ';' => Class::Semicolon,
        ':' | '=' | '>' | '→' | '：' => Class::Colon,
        '\\' => Class::Backslash,
        '\0' => Class::Null,
        // The last is the end-of-file mark of DOS.
        _ if letter.is_whitespace() || letter == '\u{1a}' => Class::Space,
        _ => Class::Letter,
    }
}

/// The mark for a number that stands among marks.
pub(super) fn of_number(number: u32) -> u8 {
    match number {
        0 | crate::board::NO_QUEEN => b'0',
        1 => b'1',
        _ => COORDINATE,
    }
}
