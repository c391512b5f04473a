//! Follows lines and brackets, and turns each phrase between them into a piece.
//!
//! Outside brackets a line is a phrase. Inside, line ends mean nothing, so lists may be wrapped in
//! any way. A colon makes a label of what came before it.

use std::collections::VecDeque;
use std::mem::take;

use super::limits::MAX_DEPTH;
use super::phrase::Phrase;
use super::piece::{Kind, Piece};
use super::source::{Place, Source};
use super::tokens::{Token, Tokens};
use super::word::{Topic, Word};
use crate::Error;

pub(super) struct Pieces<'a> {
    tokens: Tokens<'a>,
    phrase: Phrase,
    /// Whether the phrase has its place yet.
    begun: bool,
    label: Option<Label>,
    /// Whether semicolons stand between the items of this phrase, and so do not end it.
    semicolons: bool,
    open: Vec<List>,
    line: Line,
    ready: VecDeque<Piece>,
    ended: bool,
}

/// What stands before a phrase and its colon.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Total,
    /// `Total for n`: the size comes first, and the total after another colon.
    SizeThenTotal,
    Other,
}

/// A bracket that is still open.
struct List {
    closer: u8,
    place: Place,
    has_lists: bool,
    follows_prose: bool,
}

/// What the current line has held outside brackets.
#[derive(Default)]
struct Line {
    has_data: bool,
    lists: usize,
    prose: Option<Place>,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        Self {
            tokens: Tokens::new(source),
            phrase: Phrase::default(),
            begun: false,
            label: None,
            semicolons: false,
            open: Vec::new(),
            line: Line::default(),
            ready: VecDeque::new(),
            ended: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Piece>, Error> {
        while self.ready.is_empty() && !self.ended {
            let token = self.tokens.next(!self.open.is_empty(), &mut self.phrase.cells)?;
            let is_separator = token == Token::Comma || token == Token::LineEnd && !self.open.is_empty();
            if !self.begun && !is_separator {
                (self.phrase.place, self.begun) = (self.tokens.place(), true);
            }
            self.take(token)?;
        }
        Ok(self.ready.pop_front())
    }

    #[inline]
    fn take(&mut self, token: Token) -> Result<(), Error> {
        match token {
            Token::Quoted(marks) => self.phrase.push_quoted(marks)?,
            Token::Comma => self.phrase.join(),
            Token::Word(Word::Smudge) => {
                return Err(self.tokens.place().unreadable("this looks like a row, but has an unknown mark"));
            }
            Token::Word(Word::Ordinal(_)) if self.starts_a_line() => self.end_label()?,
            Token::Word(Word::Numbering) if self.phrase.has_prose() || self.phrase.is_empty() => {
                self.end_label()?
            }
            Token::Word(Word::Prose(Topic::More)) if !self.open.is_empty() && self.phrase.cells == b"..." => {
                return Err(self.phrase.place.unreadable(
                    "the list was cut short when it was printed; print all of it, as JSON.stringify does",
                ));
            }
            Token::Word(word @ Word::Question(_)) => {
                self.phrase.push(word)?;
                self.end_label()?;
            }
            // As in `Total: 92, time: 3 ms`.
            Token::Word(word @ Word::Prose(_))
                if self.label == Some(Label::Total) && self.is_a_bare_number() =>
            {
                self.end_phrase(false)?;
                self.phrase.push(word)?;
            }
            Token::Word(word) => self.phrase.push(word)?,
            Token::Colon if !self.open.is_empty() && self.phrase.try_key() => {}
            Token::Colon => self.end_label()?,
            Token::Semicolon if self.semicolons || self.phrase.len() == 1 => {
                self.semicolons = true;
                self.phrase.join();
            }
            Token::Semicolon => self.end_phrase(!self.open.is_empty())?,
            Token::Open(closer) => self.open_list(closer)?,
            Token::Close(closer) => self.close_list(closer)?,
            Token::LineEnd => self.end_line(true)?,
            Token::End => {
                self.end_line(false)?;
                if let Some(list) = self.open.last() {
                    return Err(list.place.unreadable("the input ends before this bracket is closed"));
                }
                self.ended = true;
            }
        }
        Ok(())
    }

    fn starts_a_line(&self) -> bool {
        self.open.is_empty() && self.phrase.is_empty() && self.label.is_none()
    }

    fn is_a_bare_number(&self) -> bool {
        self.phrase.is_one_number() && !self.phrase.has_prose()
    }

    fn end_label(&mut self) -> Result<(), Error> {
        if !self.phrase.is_empty() {
            let is_total = self.phrase.names_a_total() || self.label == Some(Label::SizeThenTotal);
            self.label = Some(match (is_total, self.phrase.names_the_size()) {
                (true, false) => Label::Total,
                (true, true) => Label::SizeThenTotal,
                (false, _) => Label::Other,
            });
            let prose = self.phrase.discard()?;
            self.emit(prose);
        }
        self.label.get_or_insert(Label::Other);
        Ok(())
    }

    /// Ends the phrase. `as_list` says that it is the contents of a bracket.
    fn end_phrase(&mut self, as_list: bool) -> Result<(), Error> {
        let label = self.label.take();
        if !self.phrase.is_empty() {
            // In `{"count": 2}` the number is not a list of one.
            let kind = match (self.phrase.finish(as_list && label.is_none())?, label) {
                (Kind::Lone(total), Some(Label::Total)) => Kind::Total(total),
                (Kind::Lone(_), Some(_)) => Kind::Heading,
                (kind, _) => kind,
            };
            self.emit(kind);
        }
        (self.begun, self.semicolons) = (false, false);
        Ok(())
    }

    /// Prose is held back: it parts boards only if the line turns out to have nothing else.
    fn emit(&mut self, kind: Kind) {
        if let Kind::Heading = kind {
            self.line.prose.get_or_insert(self.phrase.place);
        } else {
            self.line.has_data = true;
            self.ready.push_back(Piece { kind, depth: self.open.len(), place: self.phrase.place });
        }
    }

    fn open_list(&mut self, closer: u8) -> Result<(), Error> {
        let place = self.tokens.place();
        if self.open.len() == MAX_DEPTH {
            return Err(place.unreadable(format!("brackets are nested more than {MAX_DEPTH} deep")));
        }
        let follows_prose = self.phrase.has_prose();
        self.end_beside_list()?;
        if let Some(outer) = self.open.last_mut() {
            outer.has_lists = true;
        }
        self.open.push(List { closer, place, has_lists: false, follows_prose });
        (self.phrase.place, self.begun) = (place, true);
        Ok(())
    }

    /// Ends a phrase that stands beside a list. One number, dash or dot there is only a label.
    fn end_beside_list(&mut self) -> Result<(), Error> {
        if self.phrase.len() == 1 && self.phrase.cells.len() <= 1 {
            self.end_label()?;
        }
        self.end_phrase(false)
    }

    fn close_list(&mut self, closer: u8) -> Result<(), Error> {
        let Some(list) = self.open.last().filter(|list| list.closer == closer) else {
            // As in `1) 1 3 0 2`, or after a bracket that prose left open.
            if closer == b')' && self.open.is_empty() {
                return self.end_label();
            }
            return Err(self.tokens.place().unreadable("this bracket closes nothing"));
        };
        let outermost = self.open.len() == 1;
        if list.has_lists {
            self.end_beside_list()?;
            self.emit(Kind::Closed);
        } else if self.phrase.is_empty() {
            let nested =
                matches!(&self.open[..], [.., outer, _] if outer.closer == b']' || outer.closer == closer);
            // Neither `solve()` nor `(n=)` is a list.
            if self.label.take().is_none() && !list.follows_prose && (nested || closer != b')') {
                self.emit(if nested { Kind::EmptyBoard } else { Kind::EmptyList });
            }
        } else if outermost && self.is_a_numbering(list) {
            self.end_label()?;
        } else {
            // An item of a list of lists stands where a board's part would.
            let is_an_item = matches!(&self.open[..], [.., outer, _] if outer.closer == b']');
            let (place, pieces) = (list.place, self.ready.len());
            self.end_phrase(true)?;
            if is_an_item && self.ready.len() == pieces {
                return Err(place.unreadable("this item of a list is no row, square or board"));
            }
        }
        self.open.pop();
        self.line.lists += usize::from(outermost);
        self.begun = false;
        Ok(())
    }

    /// Whether the list is that of `Solution (1)` or `[1] 2 4 1 3`.
    fn is_a_numbering(&self, list: &List) -> bool {
        self.phrase.is_one_number() && (list.follows_prose || !self.tokens.is_last_on_line())
    }

    /// `in_full` is false at the end of the input, where nothing at all is not a blank line.
    fn end_line(&mut self, in_full: bool) -> Result<(), Error> {
        // Prose may leave a bracket open, as in `no luck :(`.
        if let [List { closer: b')', has_lists: false, .. }] = self.open[..]
            && (self.phrase.has_prose() || self.phrase.is_empty() && self.line.prose.is_some())
        {
            self.open.clear();
        }
        if !self.open.is_empty() {
            return Ok(());
        }
        if self.line.lists > 0 {
            self.end_beside_list()?
        } else {
            self.end_phrase(false)?
        }
        let line = take(&mut self.line);
        let (kind, place) = match line.prose {
            _ if line.has_data && line.lists > 1 => (Kind::LineOfLists, self.phrase.place),
            Some(place) if !line.has_data => (Kind::Heading, place),
            None if !line.has_data && in_full => (Kind::Gap, self.phrase.place),
            _ => return Ok(()),
        };
        self.ready.push_back(Piece { kind, depth: 0, place });
        Ok(())
    }
}
