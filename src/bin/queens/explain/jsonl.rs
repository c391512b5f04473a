//! A step per line, for programs. The lines are the same under every method.

use std::fmt::{self, Display};

use n_queens::{Action, Attack, Square};

/// An action as a JSON object. It holds only numbers and fixed words, so nothing needs escaping.
pub struct Json<'a>(pub &'a Action);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Place(Square { row, col }) => write!(f, r#"{{"step":"place","row":{row},"col":{col}}}"#),
            Action::Remove(Square { row, col }) => {
                write!(f, r#"{{"step":"remove","row":{row},"col":{col}}}"#)
            }
            Action::Reject(Square { row, col }, Attack { queen, line, .. }) => write!(
                f,
                r#"{{"step":"reject","row":{row},"col":{col},"by":{{"row":{},"col":{},"line":"{line}"}}}}"#,
                queen.row, queen.col,
            ),
            Action::Solution(solution) => {
                write!(f, r#"{{"step":"solution","columns":{}}}"#, serde_json::json!(solution.columns()))
            }
        }
    }
}
