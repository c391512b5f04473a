//! Wording that the text, the table and the page share.

use std::fmt::{self, Display};

use n_queens::{Entry, FailedTest, Line, Square};

/// The test that a square failed, as the method's code would put it.
pub struct TestInWords(pub Square, pub FailedTest);

impl Display for TestInWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Square { row, col }, FailedTest { entry, attack, .. }) = *self;
        let (name, queen) = (entry.name(), attack.queen);
        match entry {
            Entry::Queen { .. } if attack.line == Line::Column => write!(f, "{name}[{}] == {col}", queen.row),
            Entry::Queen { .. } => write!(f, "|{name}[{0}] - {col}| == {row} - {0}", queen.row),
            Entry::Cell { mark, .. } => write!(f, "{name}[{}][{}] == '{mark}'", queen.row, queen.col),
            Entry::Flag { index, .. } => write!(f, "{name}[{index}] is true"),
            Entry::Word { .. } => write!(f, "bit {col} of {name} is set"),
            _ => entry.fmt(f),
        }
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 step`, or `2,000 steps`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The part of the search that was asked for: `the 8 x 8 board, below the start 1 3`.
pub fn scope(args: &super::Args) -> String {
    let mut scope = format!("the {0} x {0} board", args.n);
    if !args.start().is_empty() {
        let columns: Vec<_> = args.start().iter().map(ToString::to_string).collect();
        scope += &format!(", below the start {}", columns.join(" "));
    }
    if args.first {
        scope += ", up to the first solution";
    }
    scope
}
