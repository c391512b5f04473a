//! A sliding window over the input, as UTF-8 and without a terminal's colour codes.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::MAX_WORD;
use crate::Error;

/// The window always shows this much, so that no word is cut in two.
const LOOKAHEAD: usize = MAX_WORD + 16;

/// Large enough that sliding the window costs little, and small enough to stay in the cache.
const CAPACITY: usize = 16 * LOOKAHEAD;

const ESCAPE: u8 = 0x1b;

pub(super) struct Source<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    colour_code: ColourCode,
    /// The line of the window's first byte, counted from 1.
    pub(super) line: u64,
}

/// How far into an `ESC [ 1 ; 31 m` the last byte was.
#[derive(Clone, Copy, PartialEq)]
enum ColourCode {
    Outside,
    Begun,
    Inside,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let (input, buffer) = (Box::new(input), vec![0; CAPACITY]);
        Self { input, buffer, start: 0, end: 0, ended: false, colour_code: ColourCode::Outside, line: 1 }
    }

    /// Makes the window hold more than the longest word, or all that is left.
    #[inline]
    pub(super) fn fill(&mut self) -> io::Result<()> {
        if self.end - self.start < LOOKAHEAD && !self.ended { self.slide() } else { Ok(()) }
    }

    #[inline]
    pub(super) fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub(super) fn advance(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub(super) fn place(&self) -> Place {
        let mut text = [b'\n'; Place::BYTES];
        let shown = self.window().len().min(Place::BYTES);
        text[..shown].copy_from_slice(&self.window()[..shown]);
        Place { line: self.line, text }
    }

    #[cold]
    fn slide(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < 2 * LOOKAHEAD && !self.ended {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.accept(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Adds the `count` bytes just read to the window, less any colour codes.
    fn accept(&mut self, count: usize) {
        let new = self.end..self.end + count;
        if self.colour_code == ColourCode::Outside && !self.buffer[new.clone()].contains(&ESCAPE) {
            self.end = new.end;
            return;
        }
        for index in new {
            self.colour_code = match (self.colour_code, self.buffer[index]) {
                (_, ESCAPE) => ColourCode::Begun,
                (ColourCode::Begun, b'[') | (ColourCode::Inside, b' '..=b'?') => ColourCode::Inside,
                (ColourCode::Inside, b'@'..=b'~') => ColourCode::Outside,
                (_, byte) => {
                    self.buffer[self.end] = byte;
                    self.end += 1;
                    ColourCode::Outside
                }
            };
        }
    }
}

/// A line's number and a little of its text, kept in case an error has to name them.
#[derive(Clone, Copy)]
pub(super) struct Place {
    line: u64,
    text: [u8; Self::BYTES],
}

impl Default for Place {
    fn default() -> Self {
        Self { line: 1, text: [b'\n'; Self::BYTES] }
    }
}

impl Place {
    const BYTES: usize = 48;

    pub(super) fn unreadable(&self, problem: impl Into<String>) -> Error {
        Error::Input { line: self.line, text: self.excerpt(), problem: problem.into() }
    }

    pub(super) fn ambiguous(&self, problem: impl Into<String>) -> Error {
        Error::Ambiguous { line: self.line, text: self.excerpt(), problem: problem.into() }
    }

    fn excerpt(&self) -> String {
        let text = String::from_utf8_lossy(&self.text);
        match text.split_once(['\n', '\r']) {
            Some((line, _)) => line.trim().to_owned(),
            None => format!("{}…", text.trim_end_matches(char::REPLACEMENT_CHARACTER).trim()),
        }
    }
}
