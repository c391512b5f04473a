//! A puzzle drawn square by square, with its size on a line above it or not.
//!
//! ```text
//! 4
//! . Q . .
//! . . . .
//! . . # .
//! . . . .
//! ```

use super::{Piece, is_space, parameters};
use crate::Error;
use crate::board::Puzzle;

pub(super) fn read<'a>(first: Piece<'a>, rest: impl Iterator<Item = Piece<'a>>) -> Result<Puzzle, Error> {
    let given = parameters::size_line(first)?;
    let n = given.unwrap_or_else(|| squares(first).count());
    let reason = match given {
        Some(_) => format!("line {} gives the size {n}", first.line),
        None => format!("the first row has {}", counted(n, "square")),
    };

    let mut puzzle = Puzzle::new(n);
    let (mut rows, mut last) = (0, first);
    for line in given.is_none().then_some(first).into_iter().chain(rest) {
        if let Some(letter) = squares(line).find(|&letter| meaning(letter).is_none()) {
            let key = "Q is a queen, . is open, * # and x are blocked, and $ starts a comment";
            return Err(line.error(format!("{letter:?} is not a square ({key})")));
        }
        let width = squares(line).count();
        if width != n {
            return Err(line.error(format!("this row has {}, but {reason}", counted(width, "square"))));
        }
        if rows == n {
            return Err(line.error(format!("the grid has more than {}, but {reason}", counted(n, "row"))));
        }
        for (col, letter) in squares(line).enumerate() {
            match meaning(letter) {
                Some(Meaning::Queen) => puzzle.fix((rows, col))?,
                Some(Meaning::Blocked) => puzzle.block((rows, col))?,
                _ => {}
            }
        }
        (rows, last) = (rows + 1, line);
    }
    if rows < n {
        return Err(last.error(format!("the grid ends here after {}, but {reason}", counted(rows, "row"))));
    }
    Ok(puzzle)
}

enum Meaning {
    Queen,
    Open,
    Blocked,
}

fn meaning(letter: char) -> Option<Meaning> {
    match letter {
        'Q' | 'q' | '♕' | '♛' => Some(Meaning::Queen),
        '.' | '·' => Some(Meaning::Open),
        '*' | '#' | 'x' | 'X' => Some(Meaning::Blocked),
        _ => None,
    }
}

fn squares(line: Piece<'_>) -> impl Iterator<Item = char> {
    line.text.chars().filter(|&letter| !is_space(letter))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
