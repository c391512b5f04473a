//! The parameter files of CSPLib's problems 79 and 80: names, each with a number or a list of pairs.
//!
//! ```text
//! letting n = 8
//! letting init = [[4, 1], [3, 3]]     fixed queens, counted from 0
//! letting blocks = [[1, 1],]          blocked squares, counted from 1
//! numdiags = 2
//! diags = [[3, 1], [7, 0]]            [k, 1] blocks row + col = k; [k, 0] blocks row - col + n - 1 = k
//! ```

use std::collections::BTreeSet;

use super::{Piece, is_space};
use crate::Error;
use crate::board::Puzzle;

/// A few bytes of `diags` can block any number of squares. This many take about 200 MB.
const MAX_DIAGONAL_SQUARES: usize = 5_000_000;

/// Whether `line` opens with a word of a parameter file.
pub(super) fn may_start(line: Piece) -> bool {
    let words = ["language", "letting", "n", "init", "blocks", "numdiags", "diags"];
    tokens(line).next().is_some_and(|token| words.iter().any(|word| token.is(word)))
}

/// The size, if `line` holds nothing else: `8`, `n = 8` or `letting n = 8`.
pub(super) fn size_line(line: Piece) -> Result<Option<usize>, Error> {
    let mut words =
        tokens(line).skip_while(|token| ["letting", "n", "=", "be"].iter().any(|word| token.is(word)));
    match (words.next(), words.next()) {
        (Some(size), None) if size.text.bytes().all(|byte| byte.is_ascii_digit()) => number(size).map(Some),
        _ => Ok(None),
    }
}

/// `first` is the first of `lines`.
pub(super) fn read<'a>(first: Piece<'a>, lines: impl Iterator<Item = Piece<'a>>) -> Result<Puzzle, Error> {
    let is_header = |line: &Piece| tokens(*line).next().is_some_and(|token| token.is("language"));
    let mut parser = Parser { tokens: lines.skip_while(is_header).flat_map(tokens), last: first };
    let (mut n, mut numdiags, mut init, mut blocks, mut diags) = (None, None, None, None, None);
    while let Some(name) = parser.name()? {
        let is_repeated = match name.text.to_ascii_lowercase().as_str() {
            "n" => n.replace(parser.value(Parser::number)?).is_some(),
            "numdiags" => numdiags.replace((name, parser.value(Parser::number)?)).is_some(),
            "init" => init.replace(parser.value(Parser::list)?).is_some(),
            "blocks" => blocks.replace(parser.value(Parser::list)?).is_some(),
            "diags" => diags.replace(parser.value(Parser::list)?).is_some(),
            _ => return Err(name.error("expected n, init, blocks, numdiags or diags")),
        };
        if is_repeated {
            return Err(name.error("this name is given twice"));
        }
    }

    let n = n.ok_or_else(|| first.error("the size is missing; add a line such as `n = 8`"))?;
    let mut puzzle = Puzzle::new(n);
    for pair in init.unwrap_or_default() {
        puzzle.fix(pair.square(n, "init", 0)?)?;
    }
    for pair in blocks.unwrap_or_default() {
        puzzle.block(pair.square(n, "blocks", 1)?)?;
    }
    let diags = diags.unwrap_or_default();
    if let Some((name, count)) = numdiags.filter(|&(_, count)| count != diags.len()) {
        return Err(name.error(format!("this is {count}, but diags lists {}", diags.len())));
    }
    block_diagonals(&mut puzzle, &diags)?;
    Ok(puzzle)
}

fn block_diagonals(puzzle: &mut Puzzle, diags: &[Pair]) -> Result<(), Error> {
    let n = puzzle.n();
    let (mut distinct, mut squares) = (BTreeSet::new(), 0_usize);
    // The rows that diagonal k crosses are the same for both kinds.
    let rows = |k: usize| k.saturating_sub(n - 1)..k.min(n - 1) + 1;
    for pair @ &Pair { numbers: [k, kind], .. } in diags {
        if kind > 1 {
            return Err(pair.error("a diagonal's second number must be 0 or 1".into()));
        }
        if n == 0 || rows(k).is_empty() {
            return Err(pair.error(format!("this diagonal is off the {n} x {n} board; diags counts from 0")));
        }
        if distinct.insert((k, kind)) {
            squares = squares.saturating_add(rows(k).len());
        }
        if squares > MAX_DIAGONAL_SQUARES {
            return Err(pair.error(format!("the diagonals may block at most {MAX_DIAGONAL_SQUARES} squares")));
        }
    }
    distinct.into_iter().try_for_each(|(k, kind)| {
        rows(k).try_for_each(|row| puzzle.block((row, if kind == 1 { k - row } else { n - 1 - (k - row) })))
    })
}

/// An entry of a list.
struct Pair {
    line: u64,
    numbers: [usize; 2],
}

impl Pair {
    /// The row and column from 0, for a `list` that counts from `base`.
    fn square(&self, n: usize, list: &str, base: usize) -> Result<(usize, usize), Error> {
        let [row, col] = self.numbers.map(|number| number.checked_sub(base).filter(|&number| number < n));
        row.zip(col).ok_or_else(|| {
            self.error(format!("this square is off the {n} x {n} board; {list} counts from {base}"))
        })
    }

    fn error(&self, problem: String) -> Error {
        Error::Input { line: self.line, text: format!("{:?}", self.numbers), problem }
    }
}

struct Parser<'a, Tokens> {
    tokens: Tokens,
    /// The token that was taken last.
    last: Piece<'a>,
}

impl<'a, Tokens: Iterator<Item = Piece<'a>>> Parser<'a, Tokens> {
    /// The name that the next statement sets, or `None` at the end.
    fn name(&mut self) -> Result<Option<Piece<'a>>, Error> {
        let Some(token) = self.tokens.find(|token| !token.is(";")) else { return Ok(None) };
        self.last = token;
        if token.is("letting") { self.next("a name").map(Some) } else { Ok(Some(token)) }
    }

    /// What follows a name: `=` or `be`, and then what `read` takes.
    fn value<T>(&mut self, read: fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.one_of(&["=", "be"])?;
        read(self)
    }

    fn number(&mut self) -> Result<usize, Error> {
        number(self.next("a number")?)
    }

    /// `[[1, 2], [3, 4]]`, which may be empty or have a comma at the end.
    fn list(&mut self) -> Result<Vec<Pair>, Error> {
        let mut pairs = Vec::new();
        self.one_of(&["["])?;
        while self.one_of(&["[", "]"])? == "[" {
            let (line, first) = (self.last.line, self.number()?);
            self.one_of(&[","])?;
            pairs.push(Pair { line, numbers: [first, self.number()?] });
            self.one_of(&["]"])?;
            if self.one_of(&[",", "]"])? == "]" {
                break;
            }
        }
        Ok(pairs)
    }

    fn one_of(&mut self, words: &[&'static str]) -> Result<&'static str, Error> {
        let expected = || format!("`{}`", words.join("` or `"));
        let Some(token) = self.tokens.next() else { return Err(self.early_end(&expected())) };
        self.last = token;
        let word = words.iter().copied().find(|word| token.is(word));
        word.ok_or_else(|| token.error(format!("expected {}", expected())))
    }

    fn next(&mut self, expected: &str) -> Result<Piece<'a>, Error> {
        self.last = self.tokens.next().ok_or_else(|| self.early_end(expected))?;
        Ok(self.last)
    }

    fn early_end(&self, expected: &str) -> Error {
        self.last.error(format!("the text ends too soon; expected {expected} after this"))
    }
}

impl Piece<'_> {
    fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }
}

/// The marks of punctuation on `line`, and the words between them and the spaces.
fn tokens(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    const MARKS: [char; 5] = ['[', ']', ',', '=', ';'];
    let pieces = line.text.split(is_space).flat_map(|word| word.split_inclusive(MARKS));
    let tokens = pieces.flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(MARKS).len())));
    tokens.filter(|text| !text.is_empty()).map(move |text| Piece { text, ..line })
}

fn number(token: Piece) -> Result<usize, Error> {
    token.text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => token.error("this number is far too large"),
        _ => token.error("expected a whole number from 0 up"),
    })
}
