//! A step per line, for programs. The lines are the same under every method.

use std::io::{self, Write};

use n_queens::{Action, Attack, Square, Step};

pub fn write(step: &Step, out: &mut impl Write) -> io::Result<()> {
    write_action(&step.action, out)?;
    out.write_all(b"\n")
}

/// Only numbers and fixed words go into the object, so nothing needs escaping.
pub fn write_action(action: &Action, out: &mut impl Write) -> io::Result<()> {
    match action {
        Action::Place(Square { row, col }) => write!(out, r#"{{"step":"place","row":{row},"col":{col}}}"#),
        Action::Remove(Square { row, col }) => write!(out, r#"{{"step":"remove","row":{row},"col":{col}}}"#),
        Action::Reject(Square { row, col }, Attack { queen, line, .. }) => write!(
            out,
            r#"{{"step":"reject","row":{row},"col":{col},"by":{{"row":{},"col":{},"line":"{line}"}}}}"#,
            queen.row, queen.col,
        ),
        Action::Solution(solution) => {
            write!(out, r#"{{"step":"solution","columns":{}}}"#, serde_json::json!(solution.columns()))
        }
    }
}
