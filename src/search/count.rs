use super::Search;
use crate::Error;
use crate::count::*;

impl Search {
    /// The number of solutions.
    pub fn count(&self) -> Result<u128, Error> {
        if !self.puzzle.is_empty() {
            return self.count_puzzle();
        }
        if self.unique {
            return Ok(self.solutions()?.count() as u128);
        }
        Counter::new(&Plan::new(self.puzzle.n()), Route::Fastest, &self.runner)?.total()
    }
}
