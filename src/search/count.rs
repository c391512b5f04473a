//! The number of solutions.

use super::Search;
use crate::Error;

impl Search {
    /// The number of solutions.
    pub fn count(&self) -> Result<u128, Error> {
        if !self.puzzle.is_empty() {
            return self.count_puzzle();
        }
        if self.unique {
            return Ok(self.solutions()?.count() as u128);
        }
        self.listing()?.count()
    }
}
