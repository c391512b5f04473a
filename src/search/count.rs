use super::Search;
use crate::Error;
use crate::count::*;

impl Search {
    /// The number of solutions.
    pub fn count(&self) -> Result<u128, Error> {
        Counter::new(&Plan::new(self.puzzle.n()), Route::Fastest, &self.runner)?.total()
    }
}
