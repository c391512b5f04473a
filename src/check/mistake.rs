//! The mistakes that a list's shape can show, and what to do about each.

use crate::choice::choice;

choice! {
    /// A mistake in a solver, as its output shows it.
    pub enum Mistake {
        /// Neither diagonal is tested.
        NoDiagonalTest = "no-diagonal-test",
        /// Only one direction of diagonal is tested.
        OneDiagonalOnly = "one-diagonal-only",
        /// Columns are not tested, or rows by a solver that goes column by column.
        NoColumnTest = "no-column-test",
        /// Diagonals are compared only with the row above.
        PreviousRowOnly = "previous-row-only",
        /// State is not restored after the recursive call, or there is no base case.
        NoUndo = "no-undo",
        /// The sets are restored, but the `Q` stays.
        CellNotCleared = "cell-not-cleared",
        /// Undoing clears squares that another queen still attacks.
        AttackMapCleared = "attack-map-cleared",
        /// Every saved board is the same live one.
        BoardNotCopied = "board-not-copied",
        /// All rows are one list.
        RowsAliased = "rows-aliased",
        /// The base case is off by one.
        StopsARowEarly = "stops-a-row-early",
        /// The search returns at its first solution.
        FirstOnly = "first-only",
        /// Every square is tried at every depth, so each board comes n! times.
        EveryOrder = "every-order",
        /// The mirror shortcut also mirrors the boards of an odd n's middle column.
        MirrorMiddleDoubled = "mirror-middle-doubled",
        /// The mirror shortcut leaves out an odd n's middle column.
        MirrorMiddleDropped = "mirror-middle-dropped",
        /// A global still holds an earlier n's answer.
        StateKeptBetweenCalls = "state-kept-between-calls",
        /// The boards are right, but their rows are lists of characters. This is only a hint.
        RowsNotJoined = "rows-not-joined",
    }
}

impl Mistake {
    /// What to change in the solver, in a sentence or two.
    ///
    /// ```
    /// assert!(n_queens::Mistake::BoardNotCopied.advice().contains("copy"));
    /// ```
    pub const fn advice(self) -> &'static str {
        match self {
            Self::NoDiagonalTest => {
                "Test the diagonals too: two queens share one when they have the same row - col, or the same \
                 row + col."
            }
            Self::OneDiagonalOnly => {
                "Test both directions: row - col and row + col. If you compare distances, take the absolute \
                 value of each."
            }
            Self::NoColumnTest => "Before you place a queen, test that no earlier queen stands on that line.",
            Self::PreviousRowOnly => {
                "Compare a new queen with every earlier queen, not only with the last one."
            }
            Self::NoUndo => {
                "After the recursive call, undo all that you did before it: take the queen off the board or \
                 the list, and free her column and both diagonals."
            }
            Self::CellNotCleared => {
                "When you take a queen back, set her square to '.' again, as well as freeing her column and \
                 diagonals."
            }
            Self::AttackMapCleared => {
                "Lifting a queen wipes squares that another queen still attacks. Count each square's \
                 attackers (+1 and -1) instead of keeping true or false, or give each call its own map."
            }
            Self::BoardNotCopied => {
                "You save the board that the search goes on changing. Save a copy of it and of each row, \
                 such as [''.join(row) for row in board]."
            }
            Self::RowsAliased => {
                "All the rows are one list, as [['.'] * n] * n makes them. Make each row anew: \
                 [['.'] * n for _ in range(n)]."
            }
            Self::StopsARowEarly => {
                "The base case comes one step too soon. Save the board when row == n, not when row == n - 1."
            }
            Self::FirstOnly => {
                "The search stops at its first success. To list them all, save the board and let the loop go \
                 on, instead of returning true."
            }
            Self::EveryOrder => {
                "Each call tries every square, so the same queens are placed in every order. Give each call \
                 one row, and loop over that row's columns only."
            }
            Self::MirrorMiddleDoubled => {
                "With an odd n, the middle's boards are each other's mirror images. Mirror only those whose \
                 first queen is before the middle, and add the middle's once."
            }
            Self::MirrorMiddleDropped => {
                "With an odd n, half of the first line leaves out its middle square. Search that square too, \
                 and add its boards without mirroring them."
            }
            Self::StateKeptBetweenCalls => {
                "The list of results outlives a call: it is a global, a static or a default argument. Start \
                 each call with a new list."
            }
            Self::RowsNotJoined => {
                "If your judge expects a string for each row, join the characters, as ''.join(row) does."
            }
        }
    }
}
