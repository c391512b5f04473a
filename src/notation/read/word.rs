//! What one word is: a number, a chess square, a row of marks, or prose.

use super::limits::MAX_WORD;
use super::marks::{self, Class, QUEEN};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Number(u64),
    /// `3.`, which numbers a line or is NumPy's way to print 3.
    Ordinal(u64),
    /// `#3`.
    Numbering,
    Boolean(bool),
    /// `-1`, `None` and the like: no queen.
    Nothing,
    /// A chess square's file and rank, from 0.
    Square(u32, u32),
    /// This many marks, which were added to the cells.
    Marks(usize),
    Prose(Topic),
    /// The last word of a prompt such as `How many queens?`.
    Question(Topic),
    /// Nearly a row, such as `.Q?.`.
    Smudge,
}

/// The few words that tell a total, or "no solution", from other prose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Solutions,
    Total,
    Size,
    Denial,
    /// As in `... 252 more items`.
    More,
    Other,
}

/// Reads the word at the start of `text`, and returns it with its length in bytes.
#[inline]
pub(super) fn read(text: &[u8], cells: &mut Vec<u8>) -> (Word, usize) {
    if let Some(number) = plain_number(text) {
        return number;
    }
    let start = cells.len();
    let (mut length, mut letters) = (0, 0);
    while length <= MAX_WORD {
        let (class, bytes) = marks::first(&text[length..]);
        match class {
            Class::Mark(mark) => cells.push(mark),
            Class::Ellipsis => cells.extend(b"..."),
            Class::Letter if length > 0 && text[length..].starts_with(b"//") => break,
            Class::Letter => letters += 1,
            Class::Colon if is_in_a_time(text, length) => letters += 1,
            Class::Invisible => {}
            _ => break,
        }
        length += bytes;
    }
    let word = classify(&text[..length], &cells[start..], letters);
    if !matches!(word, Word::Marks(_)) {
        cells.truncate(start);
    }
    (word, length)
}

/// The quick way for the usual number: a few digits, no leading zero, and a separator.
#[inline]
fn plain_number(text: &[u8]) -> Option<(Word, usize)> {
    let mut number = 0;
    for (length, &byte) in text.iter().enumerate().take(10) {
        match byte {
            b'0'..=b'9' if length == 0 || number > 0 => number = number * 10 + u64::from(byte - b'0'),
            b' ' | b',' | b'\n' | b']' if length > 0 => return Some((Word::Number(number), length)),
            _ => break,
        }
    }
    None
}

/// Whether the colon at `index` is that of `12:30`.
fn is_in_a_time(text: &[u8], index: usize) -> bool {
    let after = text[index + 1..].iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
    text[index] == b':' && index >= 2 && text[index - 2..index].iter().all(u8::is_ascii_digit) && after == 2
}

/// `marks` are the word's marks, and `letters` counts its other characters.
fn classify(text: &[u8], marks: &[u8], letters: usize) -> Word {
    if letters == 0 && !marks.iter().any(u8::is_ascii_digit) {
        return Word::Marks(marks.len());
    }
    // `0100` is a row, but `1000` may be a number: its neighbours will tell.
    let only_bits = letters == 0 && marks.iter().all(u8::is_ascii_digit);
    if only_bits && marks.len() >= 3 && (marks[0] == b'0' || marks.len() > 9) {
        return Word::Marks(marks.len());
    }
    let Ok(text) = str::from_utf8(text) else { return prose_or_smudge("", marks, letters) };
    if let Some(word) = numeral(text).or_else(|| chess_square(text)) {
        return word;
    }
    // With a single digit among other marks, it is not a time or a version.
    let digits = marks.iter().filter(|mark| mark.is_ascii_digit()).count();
    if letters == 0 && (marks.contains(&QUEEN) || digits == 1 && marks.len() > 2 || is_row_of_ones(marks)) {
        return Word::Marks(marks.len());
    }
    prose_or_smudge(text, marks, letters)
}

fn is_row_of_ones(marks: &[u8]) -> bool {
    marks.len() > 3 && !marks.contains(&b'0')
}

fn numeral(text: &str) -> Option<Word> {
    let digits = |text: &str| {
        let all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        all_digits.then(|| text.parse().unwrap_or(u64::MAX))
    };
    if let Some(rest) = text.strip_prefix(['-', '−']) {
        return digits(rest.strip_suffix(".0").or(rest.strip_suffix('.')).unwrap_or(rest))
            .map(|_| Word::Nothing);
    }
    if let Some(rest) = text.strip_prefix('#') {
        return digits(rest).map(|_| Word::Numbering);
    }
    match text.split_once('.') {
        None => digits(text).map(Word::Number),
        Some((whole, "")) => digits(whole).map(Word::Ordinal),
        Some((whole, fraction)) => digits(whole).filter(|_| digits(fraction) == Some(0)).map(Word::Number),
    }
}

/// `a1` to `z26`, in either case and perhaps after a `Q`.
fn chess_square(text: &str) -> Option<Word> {
    let (name, rank) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    let (&[file] | &[b'Q', file]) = name.as_bytes() else { return None };
    let rank = rank.parse::<u32>().ok().filter(|rank| (1..=26).contains(rank))?;
    file.is_ascii_alphabetic().then(|| Word::Square(u32::from(file.to_ascii_lowercase() - b'a'), rank - 1))
}

fn prose_or_smudge(text: &str, marks: &[u8], letters: usize) -> Word {
    let has_queen = marks.contains(&QUEEN);
    let is_solid = |mark: &&u8| b"Q._".contains(mark) || has_queen && b"-#*0".contains(mark);
    let solid = marks.iter().filter(is_solid).count();
    let rest = marks.len() - solid + letters;
    if solid >= 3 * rest || has_queen && solid >= rest.max(2) {
        return Word::Smudge;
    }
    let topic = match text.trim_end_matches(['.', '!', '?', '_']).to_ascii_lowercase().as_str() {
        "true" => return Word::Boolean(true),
        "false" => return Word::Boolean(false),
        "none" | "null" | "nil" | "undefined" => return Word::Nothing,
        "solution" | "solutions" | "ways" => Topic::Solutions,
        "total" | "count" | "answer" | "output" | "result" => Topic::Total,
        "n" | "size" => Topic::Size,
        "no" | "not" => Topic::Denial,
        "more" => Topic::More,
        _ => Topic::Other,
    };
    if text.ends_with('?') { Word::Question(topic) } else { Word::Prose(topic) }
}
