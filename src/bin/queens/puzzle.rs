//! The flags that turn the empty board into a puzzle.

use anyhow::Context;
use n_queens::{Puzzle, Square};

use crate::args::whole;

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// Fix a queen on row R, column C, counted from 0 (repeatable)
    #[arg(long, value_name = "R,C", value_parser = square, allow_hyphen_values = true)]
    queen: Vec<Square>,

    /// Keep queens off row R, column C (repeatable)
    #[arg(long, value_name = "R,C", value_parser = square, allow_hyphen_values = true)]
    block: Vec<Square>,
}

impl PuzzleArgs {
    /// Reads what the flags name. `n` is the size given on the command line, if any.
    pub fn load(self, n: Option<usize>) -> anyhow::Result<Constraints> {
        Ok(Constraints { n, args: self })
    }
}

/// A puzzle whose size may still be unknown.
pub struct Constraints {
    n: Option<usize>,
    args: PuzzleArgs,
}

impl Constraints {
    /// The size, if the command line gave it.
    pub fn n(&self) -> Option<usize> {
        self.n
    }

    /// The puzzle, for a command that needs to be told its size.
    pub fn puzzle(&self) -> anyhow::Result<Puzzle> {
        Ok(self.on_board(self.n().context("the size of the board is missing; give N, such as 8")?)?)
    }

    /// The puzzle on an n x n board. `n` is [`Constraints::n`] if that is known.
    pub fn on_board(&self, n: usize) -> Result<Puzzle, n_queens::Error> {
        let mut puzzle = Puzzle::new(n);
        self.args.queen.iter().try_for_each(|&square| puzzle.fix(square))?;
        self.args.block.iter().try_for_each(|&square| puzzle.block(square))?;
        Ok(puzzle)
    }
}

fn square(text: &str) -> Result<Square, &'static str> {
    let parsed =
        text.split_once(',').and_then(|(row, col)| Some(Square::new(whole(row).ok()?, whole(col).ok()?)));
    parsed.ok_or("expected a row and a column, counted from 0, such as 1,2")
}
