//! Sorts the boards of a list, one at a time, into invalid, repeated and new.

use super::causes::Case;
use super::evidence::{Evidence, middle_edges};
use super::report::{MAX_DRAWN, MAX_LISTED};
use super::seen::{Seen, least_image};
use super::verdict::{Details, Invalid, Verdict};
use crate::Error;
use crate::board::{Grid, Puzzle, Solution};

/// How many boards of each kind a report shows.
const EXAMPLES: usize = 3;

/// What a whole list is compared with.
pub(crate) trait Answers {
    /// How many boards the list should have.
    fn total(&self) -> Result<u128, Error>;

    /// Those boards. Of a symmetry class, the least.
    fn boards(&self) -> Result<impl Iterator<Item = Solution>, Error>;

    /// The number of solutions of a small empty board.
    fn total_for(&self, n: usize) -> Result<u128, Error>;
}

pub(crate) struct Judge {
    verdict: Verdict,
    seen: Seen,
    evidence: Evidence,
}

impl Judge {
    /// With `unique`, the images of a board count as that board.
    pub(crate) fn new(puzzle: Puzzle, unique: bool) -> Self {
        let n = puzzle.n();
        let (invalid, repeated, missing, causes) = Default::default();
        let details = Details { puzzle, unique, is_count: false, invalid, repeated, missing, causes };
        let verdict =
            Verdict { n, boards: 0, expected: None, invalid: 0, repeated: 0, missing: None, details };
        Self { verdict, seen: Seen::new(n), evidence: Evidence::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.verdict.boards == 0
    }

    pub(crate) fn add(&mut self, grid: Grid) -> Result<(), Error> {
        let Verdict { n, boards, invalid, repeated, details, .. } = &mut self.verdict;
        *boards += 1;
        if let Some(fault) = grid.fault(&details.puzzle) {
            *invalid += 1;
            self.evidence.add(&grid, *n);
            if details.invalid.len() < EXAMPLES {
                let is_small = grid.n() <= MAX_DRAWN && (0..grid.n()).all(|row| grid.width(row) <= MAX_DRAWN);
                details.invalid.push(Invalid { number: *boards, fault, grid: is_small.then_some(grid) });
            }
            return Ok(());
        }
        let columns = grid.into_columns();
        let mut start = [0; MAX_LISTED];
        let listed = MAX_LISTED.min(*n);
        start[..listed].copy_from_slice(&columns[..listed]);
        let times = self.seen.add(if details.unique { least_image(columns) } else { columns })?;
        *repeated += u128::from(times > 1);
        if times == 2 && details.repeated.len() < EXAMPLES {
            details.repeated.push((*boards, start[..listed].to_vec()));
        }
        Ok(())
    }

    /// The verdict on the boards that were given, with no regard to those that were not.
    pub(crate) fn finish_partial(self, has_split_rows: bool) -> Verdict {
        self.diagnose(has_split_rows, false, false)
    }

    pub(crate) fn finish(mut self, answers: &impl Answers, has_split_rows: bool) -> Result<Verdict, Error> {
        let expected = answers.total()?;
        let missing = expected.saturating_sub(self.seen.len() as u128);
        (self.verdict.expected, self.verdict.missing) = (Some(expected), Some(missing));
        let lacks_the_middle = missing > 0 && self.find_missing(answers, missing)?;
        let holds_other_answers = self.holds_other_answers(answers)?;
        Ok(self.diagnose(has_split_rows, lacks_the_middle, holds_other_answers))
    }

    /// The verdict on a bare number.
    pub(crate) fn finish_count(mut self, answers: &impl Answers, count: u128) -> Result<Verdict, Error> {
        let expected = answers.total()?;
        let verdict = &mut self.verdict;
        (verdict.boards, verdict.expected, verdict.missing) =
            (count, Some(expected), Some(expected.saturating_sub(count)));
        verdict.details.is_count = true;
        Ok(self.diagnose(false, false, false))
    }

    /// Keeps the first few missing boards. Returns whether the missing ones are exactly those with
    /// a queen in the middle of one edge.
    ///
    /// This looks at about as many boards as were given, however many are missing.
    fn find_missing(&mut self, answers: &impl Answers, mut missing: u128) -> Result<bool, Error> {
        let details = &mut self.verdict.details;
        let may_lack_the_middle = self.verdict.n % 2 == 1 && details.puzzle.is_empty() && !details.unique;
        let mut edges: u8 = if may_lack_the_middle { 0b1111 } else { 0 };
        if edges != 0 {
            self.seen.iter().for_each(|(board, _)| edges &= !middle_edges(&board));
        }
        for solution in answers.boards()? {
            let columns: Vec<_> = solution.columns().iter().map(|&col| col as u32).collect();
            if !self.seen.contains(&columns) {
                missing -= 1;
                edges &= middle_edges(&columns);
                if details.missing.len() < EXAMPLES {
                    details.missing.push(columns);
                }
                if missing == 0 || edges == 0 && details.missing.len() == EXAMPLES {
                    break;
                }
            }
        }
        Ok(edges != 0)
    }

    /// Whether the invalid boards are the whole answers for other sizes, and nothing else.
    fn holds_other_answers(&self, answers: &impl Answers) -> Result<bool, Error> {
        /// No list holds the whole answer for a larger size.
        const MAX_N: usize = 16;
        let others = &self.evidence.other_sizes;
        if others.is_empty() || u128::from(others.values().sum::<u64>()) != self.verdict.invalid {
            return Ok(false);
        }
        for (&n, &boards) in others {
            if n > MAX_N || !u128::from(boards).is_multiple_of(answers.total_for(n)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn diagnose(self, has_split_rows: bool, lacks_the_middle: bool, holds_other_answers: bool) -> Verdict {
        let Self { mut verdict, seen, evidence } = self;
        let (seen, evidence) = (&seen, &evidence);
        let case =
            Case { verdict: &verdict, seen, evidence, has_split_rows, lacks_the_middle, holds_other_answers };
        verdict.details.causes = case.causes();
        verdict
    }
}
