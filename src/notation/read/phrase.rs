//! A phrase is the words of one line, or of one innermost list. This file says what it amounts to.
//!
//! A phrase is all marks, all numbers or all chess squares, or else it is prose. Prose that holds
//! too much of a board is an error, so that no part of a board is ever dropped in silence.

use std::mem::take;

use super::limits::{MAX_COLUMNS, MAX_DRAWN};
use super::marks::{self, QUEEN};
use super::piece::{Kind, Spelling};
use super::source::Place;
use super::word::{Topic, Word};
use crate::Error;
use crate::board::NO_QUEEN;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    /// This many of the phrase's numbers.
    Numbers(usize),
    /// This many of the phrase's cells.
    Marks(usize),
    Square(u32, u32),
}

#[derive(Default)]
pub(super) struct Phrase {
    pub(super) place: Place,
    pub(super) cells: Vec<u8>,
    /// What follows the last word of prose.
    items: Vec<Item>,
    numbers: Vec<u32>,
    /// The last number that was written in digits, in full.
    numeral: Option<u64>,
    quoted: bool,
    /// Whether a comma or colon came since the last number.
    joined: bool,
    /// Whether numbers were joined otherwise than two by two.
    unpaired: bool,
    /// Whether the numbers are the keys and values of a dictionary.
    keyed: bool,
    prose: Prose,
}

/// A summary of the prose so far, and of the items that stood before its last word.
#[derive(Default)]
struct Prose {
    words: usize,
    /// Numbers, chess squares and single marks.
    parts: usize,
    /// Whether it holds a drawn row, or enough numbers in a row to be a board.
    has_row: bool,
    names_solutions: bool,
    names_total: bool,
    ends_in_size: bool,
    denies: bool,
    /// The last number that stood alone.
    number: Option<u64>,
    /// That number, when "solutions" came.
    total: Option<u64>,
}

impl Phrase {
    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty() && self.prose.words == 0
    }

    pub(super) fn has_prose(&self) -> bool {
        self.prose.words > 0
    }

    /// How many numbers, words of marks and chess squares follow the last prose.
    pub(super) fn len(&self) -> usize {
        self.numbers.len() + self.items.iter().filter(|item| !matches!(item, Item::Numbers(_))).count()
    }

    pub(super) fn is_one_number(&self) -> bool {
        self.items == [Item::Numbers(1)]
    }

    pub(super) fn names_a_total(&self) -> bool {
        self.prose.names_total || self.prose.names_solutions
    }

    /// Whether this is the `n` of `n = 8`.
    pub(super) fn names_the_size(&self) -> bool {
        self.prose.ends_in_size && self.items.is_empty()
    }

    pub(super) fn join(&mut self) {
        self.joined = true;
    }

    /// Takes a colon as that of `{0: 1}`, if a key is what came before it.
    pub(super) fn try_key(&mut self) -> bool {
        self.keyed = !self.has_prose() && matches!(self.items[..], [Item::Numbers(count)] if count % 2 == 1);
        self.keyed
    }

    #[inline]
    pub(super) fn push_quoted(&mut self, marks: usize) -> Result<(), Error> {
        self.quoted = true;
        self.push_item(Item::Marks(marks))
    }

    #[inline]
    pub(super) fn push(&mut self, word: Word) -> Result<(), Error> {
        match word {
            Word::Number(number) | Word::Ordinal(number) => {
                self.numeral = Some(number);
                self.push_number(number.min(u64::from(NO_QUEEN - 1)) as u32)
            }
            Word::Boolean(value) => self.push_number(value.into()),
            Word::Nothing => self.push_number(NO_QUEEN),
            Word::Square(file, rank) => self.push_item(Item::Square(file, rank)),
            Word::Marks(marks) => self.push_item(Item::Marks(marks)),
            Word::Prose(topic) | Word::Question(topic) => {
                self.push_prose(topic);
                Ok(())
            }
            Word::Numbering | Word::Smudge => Ok(()),
        }
    }

    #[inline]
    fn push_number(&mut self, number: u32) -> Result<(), Error> {
        if self.numbers.len() == MAX_COLUMNS {
            return Err(self.place.unreadable(format!("a list has more than {MAX_COLUMNS} numbers")));
        }
        self.unpaired |= take(&mut self.joined) != (self.numbers.len() % 2 == 1);
        self.numbers.push(number);
        if let Some(Item::Numbers(count)) = self.items.last_mut() {
            *count += 1;
            return Ok(());
        }
        self.push_item(Item::Numbers(1))
    }

    #[inline]
    fn push_item(&mut self, item: Item) -> Result<(), Error> {
        self.items.push(item);
        // Two more for the coordinates on either side.
        let fits = self.items.len() <= MAX_DRAWN + 2 && self.cells.len() <= MAX_DRAWN * MAX_DRAWN;
        if fits { Ok(()) } else { Err(too_large(&self.place)) }
    }

    fn push_prose(&mut self, topic: Topic) {
        self.fold_into_prose();
        if topic == Topic::Solutions {
            self.prose.total = self.prose.number;
        }
        self.prose.names_solutions |= topic == Topic::Solutions;
        self.prose.names_total |= topic == Topic::Total;
        self.prose.ends_in_size = topic == Topic::Size;
        self.prose.denies |= topic == Topic::Denial;
        self.prose.words += 1;
    }

    fn fold_into_prose(&mut self) {
        // `8 x 8` is a size, and `---` or `* *` may adorn a heading.
        if !self.is_a_size() {
            let marks = self.cells.iter().filter(|mark| b"Q._x".contains(mark)).count();
            let single_marks = self.items.iter().filter(|&&item| item == Item::Marks(1)).count();
            let squares = self.items.iter().filter(|item| matches!(item, Item::Square(..))).count();
            self.prose.parts += self.numbers.len() + squares + marks.min(single_marks);
            self.prose.has_row |=
                self.cells.len() >= 3 && self.cells.contains(&QUEEN) || self.numbers.len() >= 4;
            if self.numbers.len() == 1 {
                self.prose.number = self.numeral;
            }
        }
        self.clear_items();
    }

    fn is_a_size(&self) -> bool {
        self.cells == b"x" && self.items == [Item::Numbers(1), Item::Marks(1), Item::Numbers(1)]
    }

    fn clear_items(&mut self) {
        self.items.clear();
        self.cells.clear();
        self.numbers.clear();
        (self.numeral, self.quoted, self.joined, self.unpaired, self.keyed) = Default::default();
    }

    /// Ends the phrase as a label or as prose, which must hold no part of a board.
    pub(super) fn discard(&mut self) -> Result<Kind, Error> {
        self.fold_into_prose();
        let prose = take(&mut self.prose);
        if prose.has_row || prose.parts > 2 * prose.words.max(1) {
            return Err(self.place.unreadable("this looks like part of a board, but other text is mixed in"));
        }
        let denied = (prose.denies && prose.names_solutions && prose.parts <= 1).then_some(0);
        // As in `Total solutions 92`.
        let named =
            prose.number.filter(|_| prose.names_total && prose.names_solutions && !prose.ends_in_size);
        Ok(prose.total.or(named).or(denied).map_or(Kind::Heading, Kind::Total))
    }

    /// Ends the phrase, which is not empty, and says what it is.
    pub(super) fn finish(&mut self, in_brackets: bool) -> Result<Kind, Error> {
        if self.is_a_size() || self.has_prose() && !self.ends_in_a_board() {
            return self.discard();
        }
        self.prose = Prose::default();
        let kind = match self.items[..] {
            [Item::Numbers(1)] if !in_brackets => Ok(self.numeral.map_or(Kind::Heading, Kind::Lone)),
            [Item::Numbers(count)] if count % 2 == 0 && (self.keyed || count > 2 && !self.unpaired) => {
                Ok(Kind::Pairs(take(&mut self.numbers)))
            }
            [Item::Numbers(_)] => Ok(Kind::Numbers(self.take_numbers())),
            // A bullet, or the corner of a table.
            [Item::Marks(1), Item::Numbers(3..)] if self.cells != [QUEEN] && self.has_large_numbers() => {
                Ok(Kind::Numbers(self.take_numbers()))
            }
            _ if self.items.iter().any(|item| matches!(item, Item::Square(..))) => self.squares(),
            _ => self.drawing(in_brackets),
        };
        self.clear_items();
        kind
    }

    /// Whether this is a label without a colon and then plainly a board's part, as in `row 0 .Q..`.
    fn ends_in_a_board(&self) -> bool {
        let squares = self.items.iter().filter(|item| matches!(item, Item::Square(..))).count();
        let drawn = self.cells.len() >= 3 && self.cells.contains(&QUEEN)
            || self.items.len() >= 3 && self.cells.len() >= 3 && self.cells.iter().all(|&cell| cell == b'.');
        // In `Solution 1 3 0 2`, the 1 may or may not belong to the board.
        !self.prose.has_row && self.prose.parts == 0 && (drawn || squares >= 3)
    }

    fn has_large_numbers(&self) -> bool {
        self.numbers.iter().any(|&number| marks::of_number(number) == marks::COORDINATE)
    }

    /// The next list is probably as long, unless this one is huge.
    fn take_numbers(&mut self) -> Vec<u32> {
        let next = Vec::with_capacity(self.numbers.len().min(MAX_DRAWN));
        std::mem::replace(&mut self.numbers, next)
    }

    fn squares(&self) -> Result<Kind, Error> {
        let square = |item: &Item| match *item {
            Item::Square(file, rank) => Some((file, rank)),
            _ => None,
        };
        let squares = self.items.iter().map(square).collect::<Option<_>>();
        squares
            .map(Kind::Squares)
            .ok_or_else(|| self.place.unreadable("chess squares are mixed with other text"))
    }

    /// One row or a list of rows, from marks that may have numbers among them.
    fn drawing(&mut self, in_brackets: bool) -> Result<Kind, Error> {
        let width = |item: &Item| if let Item::Marks(width) = *item { Some(width) } else { None };
        let widths: Vec<_> = self.items.iter().filter_map(width).collect();
        if widths.iter().any(|&width| width > MAX_DRAWN) {
            return Err(too_large(&self.place));
        }
        let apart = widths.iter().all(|&width| width == 1);
        if apart || widths.len() == 1 && !self.is_in_bits(widths[0]) {
            let spelling = match (apart && self.len() > 1, self.quoted) {
                (true, _) => Spelling::Apart,
                (false, true) => Spelling::Quoted,
                (false, false) => Spelling::Word,
            };
            return Ok(Kind::Row(self.spell(|number, row| row.push(marks::of_number(number))), spelling));
        }
        if self.is_in_bits(widths[0]) {
            let cells = self.spell(|number, cells| cells.extend(number.to_string().bytes()));
            let widths = self.items.iter().flat_map(|item| match *item {
                Item::Numbers(count) => vec![widths[0]; count],
                _ => Vec::from_iter(width(item)),
            });
            return Ok(Kind::Rows(cells, widths.collect()));
        }
        let is_a_list = in_brackets || self.quoted || widths.iter().all(|&width| width == widths.len());
        if is_a_list && self.numbers.is_empty() {
            return Ok(Kind::Rows(self.cells.clone(), widths));
        }
        if self.cells.iter().any(|mark| b"Q.1".contains(mark)) || self.numbers.len() > 2 {
            return Err(self.place.unreadable("this is neither one row of squares nor a whole board"));
        }
        Ok(Kind::Heading)
    }

    /// Whether the numbers are really rows like their neighbours, as 1000 is in `[0100, 1000]`.
    fn is_in_bits(&self, width: usize) -> bool {
        let is_row = |text: String| text.len() == width && text.bytes().all(|digit| digit <= b'1');
        (1..=MAX_DRAWN).contains(&self.numbers.len())
            && self.numbers.iter().all(|number| is_row(number.to_string()))
    }

    /// The marks in order, with each number as `spell_number` adds it.
    fn spell(&self, spell_number: impl Fn(u32, &mut Vec<u8>)) -> Vec<u8> {
        let mut all = Vec::with_capacity(self.cells.len());
        let (mut cells, mut numbers) = (self.cells.iter(), self.numbers.iter());
        for &item in &self.items {
            match item {
                Item::Marks(count) => all.extend(cells.by_ref().take(count)),
                Item::Numbers(count) => numbers.by_ref().take(count).for_each(|&n| spell_number(n, &mut all)),
                Item::Square(..) => {}
            }
        }
        all
    }
}

pub(super) fn too_large(place: &Place) -> Error {
    place.unreadable(format!("a drawn board is larger than {MAX_DRAWN} x {MAX_DRAWN}"))
}
