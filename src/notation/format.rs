//! The output formats and their limits.

use crate::Error;
use crate::choice::choice;

choice! {
    /// A way to write a list of boards. The examples show the first solution for n = 4.
    #[derive(Default)]
    pub enum Format {
        /// A line per row, `.Q..` `...Q` `Q...` `..Q.`, and a blank line between boards.
        #[default]
        Board = "board",
        /// One compact array: `[[".Q..","...Q","Q...","..Q."],...]`.
        Json = "json",
        /// A board per line: `[".Q..","...Q","Q...","..Q."]`.
        Jsonl = "jsonl",
        /// A board per line, as each row's column: `1 3 0 2`.
        Columns = "columns",
        /// A board per line, as chess squares by file: `a2 b4 c1 d3`. For n up to 26.
        Chess = "chess",
        /// One sheet of up to 1,000 drawn boards.
        Svg = "svg",
    }
}

/// The text around and between the boards of a list.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) open: &'static [u8],
    pub(crate) between: &'static [u8],
    pub(crate) close: &'static [u8],
}

impl Format {
    /// The largest board that is drawn square by square. Its text is already a megabyte.
    pub const MAX_DRAWN: usize = 1000;

    /// Refuses a size that this format cannot write.
    pub(crate) fn check_size(self, n: usize) -> Result<(), Error> {
        match self {
            Self::Columns => Ok(()),
            Self::Chess => Error::check_size(n, 26, "chess notation"),
            Self::Board | Self::Json | Self::Jsonl | Self::Svg => {
                Error::check_size(n, Self::MAX_DRAWN, "a drawn board")
            }
        }
    }

    pub(crate) fn frame(self) -> Frame {
        match self {
            Self::Board => Frame { open: b"", between: b"\n", close: b"" },
            Self::Json => Frame { open: b"[", between: b",", close: b"]\n" },
            _ => Frame { open: b"", between: b"", close: b"" },
        }
    }
}
